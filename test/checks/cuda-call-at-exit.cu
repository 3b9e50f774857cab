// RUN: %{expect} %s | FileCheck %s
#include "Inputs/common.h"
#include <memory>

// CHECK: warning: 'cudaFree' runs in the destructor of a global, after CUDA has shut down
struct Table { float *cells; ~Table() { CHECK(cudaFree(cells)); } } table; // expect: cuda-call-at-exit

struct Lazy {
  float *cells = nullptr;
  void close() { if (cells) VERIFY(cudaFree(cells)); } // expect: cuda-call-at-exit
  ~Lazy() { close(); }
};
namespace cache { Lazy lazy; }

struct Queue {
  cudaStream_t stream;
  Queue() { cudaStreamCreate(&stream); }
  ~Queue() { CHECK(cudaStreamDestroy(stream)); } // expect: cuda-call-at-exit
};
std::unique_ptr<Queue> queue;

int main() {
  cudaMalloc(&table.cells, 64);
  cudaMalloc(&cache::lazy.cells, 64);
  queue = std::make_unique<Queue>();
}
