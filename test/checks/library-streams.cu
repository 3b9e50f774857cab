// The streams of cuBLAS, Thrust and CUB.
// REQUIRES: cuda-libraries
// RUN: %{expect} --checks='cuda-*' --driver-only %s
#include "Inputs/streams.h"
#include <cub/device/device_reduce.cuh>
#include <cublas_v2.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

static cublasHandle_t blas() { cublasHandle_t h; cublasCreate(&h); return h; }

void handleInDefault(const float *by) {
  cublasHandle_t h = blas();
  float *d = zeros();
  fill<<<1, 64, 0, nonBlocking()>>>(d, 64);
  cublasSscal(h, 64, by, d, 1); // expect: cuda-stream-race
}
void handleInStream(const float *by) {
  cublasHandle_t h = blas();
  cudaStream_t s = nonBlocking();
  float *d = zeros();
  cublasSetStream(h, s);
  fill<<<1, 64, 0, s>>>(d, 64);
  cublasSscal(h, 64, by, d, 1);
}
void unknownHandle(cublasHandle_t h, const float *by, float *d, cudaStream_t s) {
  fill<<<1, 64, 0, s>>>(d, 64);
  cublasSscal(h, 64, by, d, 1);
}

void stridedVector(const float *by) { cublasHandle_t h = blas(); float *v = pinned(); cublasSscal(h, 32, by, v, 2); v[1] = 0; }
void denseVector(const float *by) { cublasHandle_t h = blas(); float *v = pinned(); cublasSscal(h, 32, by, v, 1); v[1] = 0; } // expect: cuda-missing-synchronization

static float product(float beta) {
  float one = 1, *a = zeros(), *c = fresh();
  cublasSgemm(blas(), CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &one, a, 8, a, 8, &beta, c, 8); // expect: cuda-uninitialized-device-memory
  return first(c);
}
float addsToFresh() { return product(1.f); }
float overwritesFresh() {
  float one = 1, zero = 0, *a = zeros(), *c = fresh();
  cublasSgemm(blas(), CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, &one, a, 8, a, 8, &zero, c, 8);
  return first(c);
}

float thrustInDefault(float *d, cudaStream_t s) {
  fill<<<1, 64, 0, s>>>(d, 64);
  return thrust::reduce(thrust::device, d, d + 64); // expect: cuda-stream-race
}
float thrustInStream(float *d, cudaStream_t s) {
  fill<<<1, 64, 0, s>>>(d, 64);
  return thrust::reduce(thrust::cuda::par.on(s), d, d + 64);
}

void cubInDefault(void *scratch, size_t bytes, float *d, float *sum, cudaStream_t s) {
  fill<<<1, 64, 0, s>>>(d, 64);
  cub::DeviceReduce::Sum(nullptr, bytes, d, sum, 64);
  cub::DeviceReduce::Sum(scratch, bytes, d, sum, 64); // expect: cuda-stream-race
}
void cubInStream(void *scratch, size_t bytes, float *d, float *sum, cudaStream_t s) {
  fill<<<1, 64, 0, s>>>(d, 64);
  cub::DeviceReduce::Sum(scratch, bytes, d, sum, 64, s);
}
