// The bodies of libraries are left out, but not the user's code that they call.
// REQUIRES: toolkit
// RUN: %{exits} 1 cuda-tidy --format=concise %s | FileCheck %s --implicit-check-not=warning:
#include <algorithm>
#include <memory>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>

template <class T> T *onDevice() {
  T *values;
  cudaMalloc(&values, 4 * sizeof(T));
  return values;
}

template <class T, int N> struct Peek {
  // CHECK: :[[@LINE+1]]:{{.*}} [cuda-device-pointer-dereference]
  void operator()(T &into) const { into = onDevice<T>()[N]; }
};

struct PeekAny {
  // CHECK: :[[@LINE+1]]:{{.*}} [cuda-device-pointer-dereference]
  template <class T> void operator()(T &into) const { into = *onDevice<typename T::Element>(); }
};

template <class T> struct Owner {
  // CHECK: :[[@LINE+1]]:{{.*}} [cuda-device-pointer-dereference]
  explicit Owner(int) { *onDevice<typename T::Element>() = 0; }
};

struct Cell {
  using Element = float;
  void operator=(float);
};

void run(float *numbers, Cell *cells) {
  thrust::for_each(thrust::host, numbers, numbers + 4, Peek<float, 1>());
  thrust::for_each(thrust::host, cells, cells + 4, PeekAny());
  auto owner = std::make_unique<Owner<Cell>>(1);
}
