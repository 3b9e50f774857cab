// RUN: %{expect} %s --driver-only
#include "Inputs/kernels.h"

__global__ void ramp(float *v, int n) { int i = INDEX; if (i < n) v[i] = i; }
static void download(float *h, float *v, int n) { cudaMemcpy(h, v, n * sizeof(float), cudaMemcpyDeviceToHost); }
__global__ void striding(float *v, int n) { for (int i = INDEX; i < n; i += gridDim.x * blockDim.x) v[i] = i; }
__global__ void twoEach(float *v, int n) { int i = INDEX; if (i < n) v[i] = 1; if (i + 512 < n) v[i + 512] = 1; }
__global__ void from(float *v, int first, int n) { int i = first + INDEX; if (i < n) v[i] = 1; }

void roundedUp(float *h, float *v, int n) { ramp<<<blocks(n), 256>>>(v, n); download(h, v, n); }
void wholeBlocksAssumed(float *h, float *v, int n) { ramp<<<n / 256, 256>>>(v, n); download(h, v, n); }
void strides(float *h, float *v) { striding<<<1, 64>>>(v, 1000); download(h, v, 1000); }
void secondAccess(float *h, float *v) { twoEach<<<2, 256>>>(v, 1000); download(h, v, 1000); }
void prefixRead(float *h, float *v) { ramp<<<2, 256>>>(v, 1000); download(h, v, 512); }
void restLater(float *h, float *v) { ramp<<<3, 256>>>(v, 1000); ramp<<<1, 232>>>(v + 768, 232); download(h, v, 1000); }
void restEarlier(float *h, float *v) { from<<<1, 256>>>(v, 768, 1000); from<<<3, 256>>>(v, 0, 1000); download(h, v, 1000); }
void inPieces(float *h, float *v) { for (int first = 0; first < 1000; first += 256) from<<<1, 256>>>(v, first, 1000); download(h, v, 1000); }
void neverRead(float *v) { ramp<<<1, 64>>>(v, 1000); }

__global__ void oneBlock(float *v, int n) { if (threadIdx.x < n) v[threadIdx.x] = 1; }
void smallInputsOnly(float *h, int n) {
  float *d = buffer(n);
  oneBlock<<<1, 256>>>(d, n);
  if (n > 100) cudaMemcpy(h, d, n * sizeof(float), cudaMemcpyDeviceToHost);
}
void readOnlyWithoutTheLaunch(float *h, bool launch) {
  float *d = buffer(512);
  cudaMemset(d, 0, 512 * sizeof(float));
  if (launch) oneBlock<<<1, 256>>>(d, 512);
  if (!launch) cudaMemcpy(h, d, 512 * sizeof(float), cudaMemcpyDeviceToHost);
}
