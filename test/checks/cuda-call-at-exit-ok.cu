// RUN: %{expect} %s
// RUN: %{expect} --driver-only %s -- -DACCEPTS_ERROR
#include "Inputs/common.h"
#include <memory>

struct Ignores { float *cells; ~Ignores() { cudaFree(cells); } } ignores;
struct Drops { float *cells; ~Drops() { cudaError_t status = cudaFree(cells); (void)status; } } drops;

struct Owner {
  float *cells = nullptr;
  void close() { if (cells) CHECK(cudaFree(cells)); cells = nullptr; }
  ~Owner() { close(); }
} closed, unused;

struct Strict { float *cells = nullptr; ~Strict() { CHECK(cudaFree(cells)); } };
std::unique_ptr<Strict> resetInTime;
Strict *neverDestroyed = nullptr;
Strict &madeOnFirstUse() { static Strict one; return one; }

#ifdef ACCEPTS_ERROR
struct Accepts {
  float *cells;
  ~Accepts() { if (cudaError_t status = cudaFree(cells); status != cudaErrorCudartUnloading) CHECK(status); }
} accepts;
#endif

int main() {
  Strict local;
  cudaMalloc(&closed.cells, 64);
  closed.close();
  resetInTime = std::make_unique<Strict>();
  resetInTime.reset();
  neverDestroyed = new Strict;
  madeOnFirstUse();
}
