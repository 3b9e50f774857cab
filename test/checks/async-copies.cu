// A kernel reads the source of its asynchronous copies.
// Stock clang-tidy does not parse the cooperative groups header.
// REQUIRES: toolkit
// RUN: %{expect} --driver-only %s
#include <cooperative_groups/memcpy_async.h>
#include <cuda_pipeline.h>

__global__ void stageByGroup(const float *in, float *out) {
  __shared__ float tile[32];
  auto block = cooperative_groups::this_thread_block();
  cooperative_groups::memcpy_async(block, tile, in, sizeof tile);
  cooperative_groups::wait(block);
  out[threadIdx.x] = tile[threadIdx.x];
}

__global__ void stageByThread(const float *in, float *out) {
  __shared__ float tile[32];
  __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(float));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  out[threadIdx.x] = tile[threadIdx.x];
}

void stage(float *out) {
  float onHost[32] = {}, *d;
  cudaMalloc(&d, sizeof onHost);
  stageByGroup<<<1, 32>>>(d, out);
  stageByGroup<<<1, 32>>>(onHost, out); // expect: cuda-host-pointer-to-device
  stageByThread<<<1, 32>>>(onHost, out); // expect: cuda-host-pointer-to-device
}
