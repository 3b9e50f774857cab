// RUN: %{expect} %s --driver-only | FileCheck %s
#include "Inputs/kernels.h"
#include <cooperative_groups.h>

__global__ void inclusive(float *v, int n) { int i = INDEX; if (i <= n) v[i] = 0; } // expect: cuda-out-of-bounds
// CHECK: warning: with n = 1000, thread 232 of block 3 writes element 1000 of 'v', which has 1000
// CHECK: note: device memory is allocated here
// CHECK: note: launched here with 4 blocks of 256 threads
void anySize(int n) { inclusive<<<blocks(n), 256>>>(buffer(n), n); }

__global__ void plain(int *v) { v[threadIdx.x] = 0; }
void tooManyThreads() { plain<<<1, 64>>>(buffer<int>(16)); } // expect: cuda-out-of-bounds

__global__ void before(float *v, int n) { int i = INDEX; if (i < n) v[i] = v[i - 1]; } // expect: cuda-out-of-bounds
void firstThread(int n) { before<<<blocks(n), 256>>>(buffer(n), n); }

__global__ void volume(float *v, int w, int h, int d) {
  int x = INDEX, y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < w && y < h) v[(z * h + y) * w + x] = 0; // expect: cuda-out-of-bounds
}
void threeAxes(int w, int h, int d) { volume<<<dim3(blocks(w, 8), blocks(h, 8), blocks(d, 16)), dim3(8, 8, 16)>>>(buffer(w * h * d), w, h, d); }

__device__ float at(const float *v, int i) { return v[i]; } // expect: cuda-out-of-bounds
__global__ void strided(float *v, int n) { for (int i = INDEX; i < n; i += gridDim.x * blockDim.x) v[i] = at(v, i + 1); }
void lastRound() { strided<<<2, 64>>>(buffer(5000), 5000); }

__global__ void ranked(float *v, int n) { v[cooperative_groups::this_grid().thread_rank()] = n; } // expect: cuda-out-of-bounds
void cooperative() { float *v = buffer(1000); int n = 1000; void *args[] = {&v, &n}; cudaLaunchCooperativeKernel((void *)ranked, 4, 256, args); }

__global__ void rows(float *m, size_t pitch, int w, int h) { int y = INDEX; if (y <= h) ((float *)((char *)m + y * pitch))[w - 1] = 0; } // expect: cuda-out-of-bounds
void pitched(int w, int h) { float *m; size_t pitch; cudaMallocPitch(&m, &pitch, w * sizeof(float), h); rows<<<blocks(h), 256>>>(m, pitch, w, h); }

__global__ void staged(float *v) { extern __shared__ float s[]; s[threadIdx.x] = v[threadIdx.x]; }
void sharedInElements(float *v) { staged<<<1, 128, 128>>>(v); } // expect: cuda-out-of-bounds

// No allocation is in view, but the grid says how large it is.
__global__ void readsFirst(const float *in, float *out, int n) { int i = INDEX; float x = in[i]; if (i < n) out[i] = x; } // expect: cuda-out-of-bounds
void unseenBuffers(const float *in, float *out, int n) { readsFirst<<<blocks(n), 256>>>(in, out, n); }

// Nor is a launch.
__global__ void ownArray(float *v) { float sums[4]; for (int k = 0; k <= 4; ++k) sums[k] = v[k]; v[0] = sums[1]; } // expect: cuda-out-of-bounds
__constant__ float weights[3];
__global__ void fixedTable(float *v) { v[0] = weights[3]; } // expect: cuda-out-of-bounds

// The wrong size is the one mistake.
void inElements(int n) { float *v; cudaMalloc(&v, n); inclusive<<<blocks(n), 256>>>(v, n - 1); cudaMemset(v, 0, n * sizeof(float)); } // expect: cuda-buffer-size
__global__ void words(double *v, size_t n) { if (INDEX < n) v[INDEX] = 0; }
void bytesAsBound() { size_t bytes = 1 << 30; double *v; cudaMalloc(&v, bytes); words<<<bytes / 8 / 256 + 1, 256>>>(v, bytes); } // expect: cuda-out-of-bounds
void bytesAsBoundInLoop() {
  for (size_t pass = 1; pass <= 2; ++pass) {
    size_t bytes = pass * 2000; double *v; cudaMalloc(&v, bytes);
    words<<<bytes / 8 / 256 + 1, 256>>>(v, bytes); // expect: cuda-out-of-bounds
  }
}

#include <cooperative_groups.h>
__global__ void byRank(float *v) { v[cooperative_groups::this_grid().thread_rank()] = 0; } // expect: cuda-out-of-bounds
void launchByRank(float *v, int n) { byRank<<<(n + 255) / 256, 256>>>(v); }

// CHECK: warning: thread 0 of block 0 reads element 1024 of 'v', which has 1024
__global__ void secondHalf(float *v) { *v = v[threadIdx.x + 1024]; }
void everyThreadIsBeyond() { secondHalf<<<1, 1024>>>(buffer(1024)); } // expect: cuda-out-of-bounds
