#include "checkers.h"

#define SAFE(call) do { if ((call) != cudaSuccess) { fputs("failed", stderr); exit(1); } } while (0)
#ifndef NDEBUG
#define DEBUG_ONLY(call) SAFE(call)
#else
#define DEBUG_ONLY(call) ((void)0)
#endif
#define REQUIRE(condition) assert(condition)
#define ASSERTED(call) REQUIRE((call) == cudaSuccess)
#define OPTIONAL(call) do { if (verbose) SAFE(call); } while (0)
#define WANTS_ERROR(call) do { if ((call) != cudaErrorInvalidValue) abort(); } while (0)
#define STORED(call) do { cudaError_t status = (call); assert(status == cudaSuccess); } while (0)
#define TRY(call) do { if ((call) != cudaSuccess) return; } while (0)

extern bool verbose;
void use(int);
__global__ void set(int *v) { *v = 1; }
static void mustFail(cudaError_t status) {
  if (status != cudaSuccess)
    return;
  abort();
}

void start() { SAFE(cudaFree(0)); }

void a(int *debugOnly) {
  DEBUG_ONLY(cudaMalloc(&debugOnly, 4));
  use(*debugOnly);
}
void b(int *asserted) {
  ASSERTED(cudaMalloc(&asserted, 4));
  use(*asserted);
}
void c(int *optional) {
  cudaMalloc(&optional, 4);
  OPTIONAL(cudaDeviceSynchronize());
  use(*optional);
}
void d(int *wantsError) {
  cudaMalloc(&wantsError, 4);
  WANTS_ERROR(cudaSetDevice(-1));
  use(*wantsError);
}
void e(int *returnsEarly) {
  cudaMalloc(&returnsEarly, 4);
  mustFail(cudaSetDevice(-1));
  use(*returnsEarly);
}
void f(int *stored) {
  STORED(cudaMalloc(&stored, 4));
  use(*stored);
}

void g(int *shared) {
  TRY(cudaMalloc(&shared, 4));
#pragma omp parallel
  {
#pragma omp barrier
    use(*shared);
  }
}
void h(int *listed) {
  SAFE(cudaMalloc(&listed, 4));
#pragma omp parallel default(none) shared(listed)
  {
    use(*listed);
  }
}

void i(int *streamed, int *unrelated, cudaStream_t own, cudaStream_t other) {
  SAFE(cudaMalloc(&streamed, 4));
  set<<<1, 1, 0, own>>>(streamed);
  set<<<1, 1, 0, other>>>(unrelated);
  use(*streamed);
  set<<<1, 1, 0, own>>>(streamed);
}

void j() {
  int host[4];
  cudaMemset(host, 0, sizeof host);
  use(host[0]);
}

struct Counter {
  int *member;
  cudaStream_t stream;
  Counter() { SAFE(cudaMalloc(&member, 4)); }
  void start() { set<<<1, 1, 0, stream>>>(member); }
  int get() { return *member; }
};
