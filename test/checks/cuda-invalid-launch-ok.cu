// RUN: %{expect} %s --driver-only
#include "Inputs/kernels.h"

__global__ void work(float *v) {}
__global__ void roomy() {}
void atTheLimits(float *v) { work<<<dim3(1 << 30, 65535), dim3(32, 32), 48 << 10>>>(v); }
void given(float *v, int n) { work<<<n / 256, n>>>(v); }
void fromOccupancy(float *v) { int grid, block; cudaOccupancyMaxPotentialBlockSize(&grid, &block, work); work<<<grid, block>>>(v); }
static void unlessEmpty(float *v, int n) { if (n > 0) work<<<blocks(n), 256>>>(v); }
static void capped(float *v, int n) { work<<<1, n < 1024 ? n : 1024>>>(v); }
void callers(float *v) { unlessEmpty(v, 0); capped(v, 5000); }
void optedIn() { cudaFuncSetAttribute(roomy, cudaFuncAttributeMaxDynamicSharedMemorySize, 200 << 10); roomy<<<1, 32, 200 << 10>>>(); }
void commaOnPurpose(float *v, int n) { work<<<(++n, 4), 32>>>(v); }
void halving(float *v) { for (int n = 1024; n > 0; n /= 2) work<<<1, n>>>(v); }

// A count that starts at zero is not a default.
__global__ void idle() {}
int countedFromInput() {
  int n = 0;
  if (getenv("INPUT")) n = unseenSize();
  idle<<<blocks(n), 256>>>();
  return n;
}
