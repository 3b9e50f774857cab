// RUN: %{expect} %s --checks=cudastrict-leak
#include "Inputs/common.h"
#include <memory>
#include <vector>

static float *device() { float *p; CHECK(cudaMalloc(&p, 64)); return p; }
float *kept;
__device__ float *published;
struct Holder { float *data; };

void freed() { cudaFree(device()); }
void freedThroughAlias() { void *alias = device(); cudaFree(alias); }
void freedInStream(cudaStream_t s) { float *v; cudaMallocAsync(&v, 64, s); cudaFreeAsync(v, s); }
void outParameter(float **out) { cudaMalloc(out, 64); }
void inGlobal() { kept = device(); }
void inStatic() { static float *cache = device(); fill<<<1, 16>>>(cache, 16); }
void inField(Holder &h) { cudaMalloc(&h.data, 64); }
Holder inReturnedStruct() { Holder h; cudaMalloc(&h.data, 64); return h; }
void inContainer(std::vector<float *> &all) { all.push_back(device()); }
void inSmartPointer() { std::shared_ptr<float> owner(device(), cudaFree); }
void inSymbol() { float *v = device(); cudaMemcpyToSymbol(published, &v, sizeof v); }
void givenToUnknown() { load(device(), 16); }
void asInteger(size_t *handle) { *handle = (size_t)device(); }
void reset() { fill<<<1, 16>>>(device(), 16); cudaDeviceReset(); }
void hostHeapIsNotOurs() { use(!malloc(4)); }
void allocationFailed() { float *v; if (cudaMalloc(&v, 64) != cudaSuccess) return; cudaFree(v); }
void underOneFlag(bool b) { float *v; if (b) cudaMalloc(&v, 64); use(0); if (b) cudaFree(v); }
void eachOfMany(int n) { float *v[4]; for (int i = 0; i < n; ++i) cudaMalloc(&v[i], 64); for (int i = 0; i < n; ++i) cudaFree(v[i]); }
void swapped(int n) { float *a = device(), *b = device(); while (n--) std::swap(a, b); cudaFree(a); cudaFree(b); }
void byLambda() { float *v = device(); auto release = [&] { cudaFree(v); }; release(); }

static void release(float *v) { cudaFree(v); }
void byHelper() { release(device()); }

struct Owner { float *data = device(); ~Owner() { cudaFree(data); } };
void byDestructor() { Owner o; fill<<<1, 16>>>(o.data, 16); }

struct Growing {
  float *cells;
  void setUp() {
    cudaMalloc(&cells, 64);
    float *old = cells;
    cudaMalloc(&cells, 128);
    cudaFree(old);
  }
};

void bothSwappedBuffersFreed(int rounds) {
  float *front, *back;
  cudaMalloc(&front, 64);
  cudaMalloc(&back, 64);
  for (int r = 0; r < rounds; ++r) { step<<<1, 16>>>(front, back, 16); float *t = front; front = back; back = t; }
  cudaFree(front);
  cudaFree(back);
}

cudaStream_t returnedStream() { cudaStream_t s; cudaStreamCreate(&s); return s; }
void streamsDestroyedInTurn(int n) {
  cudaStream_t lanes[8];
  for (int i = 0; i < n; ++i) cudaStreamCreate(&lanes[i]);
  for (int i = 0; i < n; ++i) cudaStreamDestroy(lanes[i]);
}
