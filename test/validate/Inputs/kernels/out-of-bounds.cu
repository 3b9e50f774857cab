// WRONG: s/^  out\[i\]/  if (i > n) return;\n&/
// RIGHT: s/^  out\[i\]/  if (i >= n) return;\n&/
// IDLE: s/^  out\[i\]/  if (n > 0) return;\n&/
// SHORT: s/^  out\[i\]/  if (i >= n - 1) return;\n&/
__global__ void scale(const float *in, float *out, float factor, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = factor * in[i];
}

void scaleAll(const float *in, float *out, int n, cudaStream_t stream) {
  scale<<<(n + 255) / 256, 256, 0, stream>>>(in, out, 2.0f, n);
}
