// WRONG: s/<<<n \/ 128,/<<<(n - 1) \/ 128,/
// RIGHT: s/<<<n \/ 128,/<<<(n + 127) \/ 128,/
__global__ void square(const float *in, float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] * in[i];
}

void squareTable(const float *values, float *squares) {
  const int n = 1000;
  float *in, *out;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMemcpy(in, values, n * sizeof(float), cudaMemcpyHostToDevice);
  square<<<n / 128, 128>>>(in, out, n);
  cudaMemcpy(squares, out, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);
}
