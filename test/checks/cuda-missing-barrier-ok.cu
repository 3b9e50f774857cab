// RUN: %{expect} %s --driver-only
#include "Inputs/kernels.h"
#include <cooperative_groups.h>

#define STAGE __shared__ int s[256]; const int t = threadIdx.x; s[t] = v[t]
__global__ void waits(int *v) { STAGE; __syncthreads(); v[t] = s[t ^ 1]; }
__global__ void groupWaits(int *v) { STAGE; cooperative_groups::this_thread_block().sync(); v[t] = s[t ^ 1]; }
__global__ void ownSlot(int *v) { STAGE; s[t] += 1; v[t] = s[t]; }
__global__ void withinWarp(int *v) { STAGE; __syncwarp(); v[t] = s[t ^ 1]; }
__global__ void unseenBetween(int *v) { STAGE; unseenOnDevice(); v[t] = s[t ^ 1]; }
__global__ void assemblyBetween(int *v) { STAGE; asm volatile("bar.sync 0;"); v[t] = s[t ^ 1]; }
__global__ void byData(int *v) { STAGE; v[t] = s[v[t]]; }
__global__ void oldWarpCode(int *v) { STAGE; __syncthreads(); volatile int *w = s; if (t < 32) { w[t] += w[t + 32]; w[t] += w[t + 16]; } }
__global__ void secondHalf(int *v) { STAGE; s[t + 32] = v[t + 32]; v[t] = s[t] + s[t + 32]; }
__global__ void allStoreTheSame(int *v) { __shared__ int first; first = v[0]; v[threadIdx.x + 1] = first; }
__global__ void bothAtomic(int *v) { __shared__ int count; atomicAdd(&count, 1); atomicMax(&count, v[0]); }
__global__ void inTurns(int *v, int n) {
  __shared__ int s[2][64];
  for (int k = 0; k < n; ++k) { s[k % 2][threadIdx.x] = v[k]; __syncthreads(); v[threadIdx.x] += s[k % 2][0]; }
}
__global__ void alone(int *v) { STAGE; v[t] = s[0]; }
void oneThread(int *v) { alone<<<8, 1>>>(v); }
__global__ void mirrorsInOneWarp(int *v) { STAGE; __syncthreads(); s[t] = s[31 - t]; __syncthreads(); v[t] = s[t]; }
void oneWarp(int *v) { mirrorsInOneWarp<<<8, 32>>>(v); }

// No device caps this grid, so the loop makes one round.
__global__ void mirrorsEachTile(int *v, int n) {
  __shared__ int s[64];
  for (int i = INDEX; i < n; i += gridDim.x * blockDim.x) {
    s[threadIdx.x] = v[i];
    __syncthreads();
    v[i] = s[63 - threadIdx.x];
  }
}
void cappedByTheDevice(int *v) {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  mirrorsEachTile<<<min(device.maxGridSize[0], 1 << 14), 64>>>(v, 1 << 20);
}

// In the last round only thread 0 writes, and it alone reads afterwards.
__global__ void totalForFirst(float *v) {
  __shared__ float s[128];
  s[threadIdx.x] = v[threadIdx.x];
  for (int step = 64; step > 0; step /= 2) {
    __syncthreads();
    if (threadIdx.x < step) s[threadIdx.x] += s[threadIdx.x + step];
  }
  if (threadIdx.x == 0) v[0] = s[0] + s[1];
}
void sumUp(float *v) { totalForFirst<<<1, 128>>>(v); }

// The loop ends just after its barrier.
__global__ void leavesAfterBarrier(float *v) {
  __shared__ float s[128];
  s[threadIdx.x] = v[threadIdx.x];
  for (int step = 64; step >= 0; step /= 2) {
    __syncthreads();
    if (step == 0) break;
    if (threadIdx.x < step) s[threadIdx.x] += s[threadIdx.x + step];
  }
  v[threadIdx.x] = s[0];
}

// The padding and the elements that are read lie on either side of the count.
__global__ void padsBeyondCount(const int *counts, float *out) {
  __shared__ float s[64];
  s[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  int count = counts[blockIdx.x];
  if (threadIdx.x >= count) s[threadIdx.x] = 0;
  for (int j = 0; j < count; ++j) out[threadIdx.x] += s[j];
}

// The first warp alone goes on, however the program asks for it.
__global__ void firstTileFolds(int *v) {
  STAGE;
  auto block = cooperative_groups::this_thread_block();
  auto warp = cooperative_groups::tiled_partition<32>(block);
  block.sync();
  if (warp.meta_group_rank() == 0) s[t] += s[t + 32];
}
__global__ void firstByLeadingZeros(int *v) {
  STAGE;
  __syncthreads();
  if (__clz(t) > 26) s[t] += s[t + 32];
}

// The atomic function decides, so the look before it may be stale.
__global__ void raisesByExchange(int *v) {
  __shared__ int most;
  most = 0;
  __syncthreads();
  for (int seen = most, before = -1; seen != before && seen < v[threadIdx.x];)
    seen = atomicCAS(&most, before = seen, v[threadIdx.x]);
}
__global__ void takesTickets(int *v) {
  __shared__ int next;
  next = 0;
  __syncthreads();
  while (next < 100) v[atomicAdd(&next, 1)] = 1;
}

// Each warp counts in its own row, wherever the data points.
__global__ void countsInWideRows(const int *keys) {
  __shared__ int counts[32][64];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  counts[warp][lane] = counts[warp][lane + 32] = 0;
  __syncwarp();
  atomicAdd(&counts[warp][keys[threadIdx.x]], 1);
}
void wideRows(const int *keys) { countsInWideRows<<<1, 1024>>>(keys); }

// The bounds show that this instance runs one row of threads.
template <int Warps> __global__ void __launch_bounds__(32 * Warps) takesFirstRow(float *v) {
  __shared__ float rows[8][32];
  rows[threadIdx.y][threadIdx.x] = *v;
  if (Warps > 1) __syncthreads();
  *v = rows[0][threadIdx.x];
}
template __global__ void takesFirstRow<1>(float *);
