// RUN: %{expect} %s
#include "Inputs/common.h"
#include <cuda.h>
#include <memory>
#include <vector>

static float *device() { float *p; cudaMalloc(&p, 64); return p; }
static float *pinned() { float *p; cudaMallocHost(&p, 64); return p; }
static float *managed() { float *p; cudaMallocManaged(&p, 64); return p; }

void matching() { cudaFree(device()); cudaFreeHost(pinned()); cudaFree(managed()); free(malloc(4)); }
void createsContext() { cudaFree(0); cudaFree(nullptr); }
void unknownPointers(float *d_v, float *h_v) { free(d_v); cudaFree(h_v); }
void unknownSource() { cudaFree(obtain(4)); }
void firstElement() { cudaFree(&device()[0]); }
void zeroOffset() { cudaFree(device() + 0); }
void offsetUndone() { float *v = device() + 2; cudaFree(v - 2); }
void haloUndone(int halo) { float *v = device(); v += halo; v -= halo; cudaFree(v); }
void offsetUnknown(int k) { cudaFree(device() + k); }
void oneBased() { float *v = device() - 1; cudaFree(v + 1); }
void orderedToPlain(cudaStream_t s) { float *v; cudaMallocAsync(&v, 64, s); cudaFree(v); }
void plainToOrdered(cudaStream_t s) { cudaFreeAsync(device(), s); }
void acrossApis() { CUdeviceptr v; cuMemAlloc(&v, 64); cudaFree((void *)v); cuMemFree((CUdeviceptr)device()); cuMemFreeHost(pinned()); }
void hostOnlyMismatchIsNotOurs() { free(new int); }
void volume() { cudaPitchedPtr v; cudaMalloc3D(&v, make_cudaExtent(4, 4, 4)); cudaFree(v.ptr); }

struct First { float *pointer; };
void structAtFirstField() { First *s; cudaMalloc(&s, sizeof *s); cudaFree(&s->pointer); }

void unregistered() {
  void *v = malloc(4096);
  cudaHostRegister(v, 4096, 0);
  cudaHostUnregister(v);
  free(v);
}

void pinningMayFail() {
  float *v;
  bool isPinned = cudaMallocHost(&v, 64) == cudaSuccess;
  if (!isPinned)
    v = (float *)malloc(64);
  if (isPinned) cudaFreeHost(v);
  else free(v);
}

struct Options { int mode; };
void modeInStruct(const Options &o) {
  float *v = o.mode == 0 ? device() : o.mode == 1 ? pinned() : new float[16];
  switch (o.mode) {
  case 0: cudaFree(v); break;
  case 1: cudaFreeHost(v); break;
  default: delete[] v;
  }
}

void flagFromCall() {
  float *v = decide() ? pinned() : device();
  if (decide()) cudaFreeHost(v);
  else cudaFree(v);
}

static void release(void *p, bool onDevice) { if (onDevice) cudaFree(p); else cudaFreeHost(p); }
void helperToldWhere() { release(device(), true); release(pinned(), false); }

class Buffer {
  float *data;
  bool locked;
public:
  explicit Buffer(bool pin) : data(pin ? pinned() : new float[16]), locked(pin) {}
  ~Buffer() { if (locked) cudaFreeHost(data); else delete[] data; }
};
void memberFlag() { Buffer a(true), b(false); }

struct Adopting {
  float *data = nullptr;
  bool ours = false;
  void allocate() { cudaMalloc(&data, 64); ours = true; }
  void adopt(float *heap) { data = heap; }
  ~Adopting() { if (ours) cudaFree(data); else free(data); }
};

void smallBufferOnStack(int n) {
  float local[16], *v = local;
  if (n > 16)
    cudaMallocHost(&v, n * sizeof(float));
  if (v != local)
    cudaFreeHost(v);
}

struct Unified {
  void *operator new(size_t n) { void *p; cudaMallocManaged(&p, n); return p; }
  void operator delete(void *p) { cudaFree(p); }
};
void classOperators() { delete new Unified; }

struct Release { void operator()(void *p) const { cudaFree(p); } };
void deleters() {
  std::unique_ptr<float, Release> a(device());
  std::unique_ptr<float, decltype(&cudaFreeHost)> b(pinned(), cudaFreeHost);
  std::shared_ptr<float> c(managed(), [](float *p) { cudaFree(p); });
  c.reset(device(), cudaFree);
}

void hostTableOfDeviceRows() {
  float **rows = new float *[2];
  for (int r = 0; r < 2; ++r) cudaMalloc(rows + r, 64);
  for (int r = 0; r < 2; ++r) cudaFree(rows[r]);
  delete[] rows;
}

void hostStructWithDeviceField() {
  First *s = (First *)malloc(sizeof *s);
  cudaMalloc(&s->pointer, 64);
  cudaFree(s->pointer);
  free(s);
}

void pointerReused() { float *v = pinned(); cudaFreeHost(v); v = device(); cudaFree(v); }
void twoSlots() { float *v[2] = {pinned(), device()}; cudaFreeHost(v[0]); cudaFree(v[1]); }
void cursorIsACopy() { float *v = device(), *at = v; at += 4; fill<<<1, 4>>>(at, 4); cudaFree(v); }
__global__ void deviceHeap() { free(malloc(4)); delete new int; }

static void releaseAndClear(float **p) { cudaFree(*p); *p = nullptr; }
void addressGivenToHelper() { float *v = device(); releaseAndClear(&v); }

void setOnlyIfWanted(bool wanted) {
  float *d;
  if (wanted) cudaMalloc(&d, 64);
  if (wanted) cudaFree(d);
}

void unregisteredUnderItsCondition(bool pin) {
  void *h = malloc(4096);
  if (pin) cudaHostRegister(h, 4096, cudaHostRegisterDefault);
  if (pin) cudaHostUnregister(h);
  free(h);
}
