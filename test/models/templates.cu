// Thrust's vectors move their elements as they grow, and CUB's algorithms take two calls.
// REQUIRES: toolkit
// RUN: %{expect} %s --driver-only
#include <cub/device/device_reduce.cuh>
#include <thrust/device_vector.h>

using Vector = thrust::device_vector<int>;

void grows(int n) {
  Vector resized(n), assigned(4), pushed(4);
  int *a = resized.data().get(), *b = assigned.data().get(), *c = pushed.data().get();
  resized.resize(2 * n);
  assigned.assign(8, 1);
  pushed.push_back(1);
  cudaMemset(resized.data().get(), 0, sizeof(int));
  cudaMemset(pushed.data().get(), 0, 5 * sizeof(int));
  cudaMemset(a, 0, sizeof(int)); // expect: cuda-use-after-free
  cudaMemset(b, 0, sizeof(int)); // expect: cuda-use-after-free
  cudaMemset(c, 0, sizeof(int)); // expect: cuda-use-after-free
}

void hasRoom(int n, int fewer) {
  Vector shrunk(n), regrown(8), reserved(4);
  reserved.reserve(16);
  regrown.resize(2);
  int *a = shrunk.data().get(), *b = regrown.data().get(), *c = reserved.data().get();
  shrunk.resize(fewer);
  regrown.resize(8);
  reserved.resize(16);
  cudaMemset(a, 0, sizeof(int));
  cudaMemset(b, 0, sizeof(int));
  cudaMemset(c, 0, sizeof(int));
}

void asksTwice(int *in, int *out, int n) {
  void *scratch = nullptr;
  size_t bytes = 0;
  cub::DeviceReduce::Sum(scratch, bytes, in, out, n);
  cub::DeviceReduce::Sum(scratch, bytes, in, out, n); // expect: cuda-lost-allocation
}

void asksTwiceAndRuns(int *in, int *out, int n) {
  void *scratch = nullptr;
  size_t bytes = 0;
  cub::DeviceReduce::Sum(scratch, bytes, in, out, n);
  cub::DeviceReduce::Sum(scratch, bytes, in, out, n);
  cudaMalloc(&scratch, bytes);
  cub::DeviceReduce::Sum(scratch, bytes, in, out, n);
}

size_t asksForTwoSizes(int *in, int *out, int n, int m) {
  size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, in, out, n);
  size_t first = bytes;
  cub::DeviceReduce::Sum(nullptr, bytes, in, out, m);
  return first + bytes;
}
