// WRONG: s/^  values\[t\] =/  __syncwarp();\n&/
// RIGHT: s/^  values\[t\] =/  __syncthreads();\n&/
__global__ void mirror(int *values) {
  __shared__ int held[256];
  int t = threadIdx.x;
  held[t] = values[t] + t;
  values[t] = held[blockDim.x - 1 - t];
}
