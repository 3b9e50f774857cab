// WRONG: s/^    __syncthreads();/    __syncwarp(__activemask());/
// RIGHT: /^    __syncthreads();/d; s/^  out\[t\] =/  __syncthreads();\n&/
template <int Entries> __global__ void lookUp(const int *table, int *out) {
  __shared__ int held[Entries];
  int t = threadIdx.x;
  if (t < Entries) {
    held[t] = table[t];
    __syncthreads();
  }
  out[t] = held[t % Entries];
}

void lookUpAll(const int *table, int *out) { lookUp<48><<<1, 128>>>(table, out); }
