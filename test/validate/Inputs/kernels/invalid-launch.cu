// WRONG: s/<<<threads, blocks>>>/<<<threads, blocks \/ 2>>>/
// RIGHT: s/<<<threads, blocks>>>/<<<blocks, threads>>>/
__global__ void brighten(unsigned char *pixels, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) pixels[i] += 16;
}

void brightenFrame(unsigned char *pixels) {
  const int n = 1280 * 720, threads = 256;
  int blocks = (n + threads - 1) / threads;
  brighten<<<threads, blocks>>>(pixels, n);
}
