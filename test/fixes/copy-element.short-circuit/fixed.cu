#include <stdio.h>
#include <stdlib.h>

static void must(cudaError_t e) { if (e) { puts(cudaGetErrorName(e)); exit(1); } }

__global__ void set(int *v) { v[threadIdx.x] = threadIdx.x; }

// The element must not be read when the index is out of range.
static bool positiveAt(int index) {
  int *v;
  must(cudaMalloc(&v, 4 * sizeof(int)));
  set<<<1, 4>>>(v);
  auto read_v = [&](const void *v_place) {
    int v_host;
    must(cudaMemcpy(&v_host, v_place, sizeof v_host, cudaMemcpyDeviceToHost));
    return v_host;
  };
  bool positive = index < 4 && read_v(&v[index]) > 0;
  must(cudaGetLastError());
  must(cudaFree(v));
  return positive;
}

int main() { printf("%d %d\n", positiveAt(2), positiveAt(1 << 28)); }
