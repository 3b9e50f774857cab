// RUN: %{expect} %s
#include "Inputs/common.h"
#include <memory>
#include <vector>

void unknownPointer(float *h_values) { fill<<<1, 8>>>(h_values, 8); }
void unknownSource() { fill<<<1, 8>>>(obtain(8), 8); }
__managed__ float managedTable[8];
void managedGlobal() { fill<<<1, 8>>>(managedTable, 8); }

void pinnedAndManaged() {
  float *pinned, *managed;
  cudaMallocHost(&pinned, 32);
  cudaMallocManaged(&managed, 32);
  step<<<1, 8>>>(pinned, managed, 8);
  cudaMemset(pinned, 0, 32);
}

void registered() {
  std::vector<float> v(1024);
  cudaHostRegister(v.data(), 4096, cudaHostRegisterMapped);
  fill<<<1, 8>>>(v.data(), 8);
  cudaDeviceSynchronize();
  cudaHostUnregister(v.data());
}

void registeredAligned() {
  char *raw = (char *)malloc(8192);
  float *aligned = (float *)(((size_t)raw + 4095) & ~(size_t)4095), *mapped;
  cudaHostRegister(aligned, 4096, cudaHostRegisterMapped);
  cudaHostGetDevicePointer(&mapped, aligned, 0);
  fill<<<1, 8>>>(mapped, 8);
  fill<<<1, 8>>>(aligned, 8);
}

struct Pin { Pin(void *p, size_t n) { cudaHostRegister(p, n, 0); } };
void registeredByGuard() {
  float *v = new float[1024];
  Pin pin(v, 4096);
  fill<<<1, 8>>>(v, 8);
}

static float staging[1024];
void registerStaging() { cudaHostRegister(staging, sizeof staging, cudaHostRegisterMapped); }
void registeredElsewhere() { fill<<<1, 8>>>(staging, 8); }

template <class T> struct ManagedAllocator {
  using value_type = T;
  T *allocate(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); return p; }
  void deallocate(T *p, size_t) { cudaFree(p); }
};
void vectorWithAllocator() {
  std::vector<float, ManagedAllocator<float>> v(8);
  fill<<<1, 8>>>(v.data(), 8);
  cudaDeviceSynchronize();
}

struct Managed {
  void *operator new(size_t n);
  void *operator new[](size_t n);
};
struct Cell : Managed {
  float value[8];
  void clear() { forEach<<<1, 8>>>([this] __device__(int i) { value[i] = 0; }); }
};
void classOperatorNew() {
  fill<<<1, 8>>>((new Cell)->value, 8);
  fill<<<1, 8>>>((new Cell[2])[1].value, 8);
  (new Cell)->clear();
}
void madeUnique() {
  auto cell = std::make_unique<Cell>();
  fill<<<1, 8>>>(cell->value, 8);
  cudaDeviceSynchronize();
}

void placementNew() {
  void *raw;
  cudaMallocManaged(&raw, 32);
  fill<<<1, 8>>>(new (raw) float[8], 8);
}

struct Weights { float w[4]; };
__global__ void applyWeights(Weights k, float *v) { v[0] *= k.w[0]; }
void arrayInsideValue(float *v) { applyWeights<<<1, 1>>>(Weights{{1, 2, 3, 4}}, v); }

void arrayCapturedByValue(float *v) {
  float w[4] = {1, 2, 3, 4};
  forEach<<<1, 4>>>([=] __device__(int i) { v[i] = w[i]; });
}

struct Mirror { float *host, *device; };
__global__ void useDeviceHalf(Mirror m) { m.device[0] = 1; }
void hostHalfUnused() {
  Mirror m = {new float[4], nullptr};
  cudaMalloc(&m.device, 16);
  useDeviceHalf<<<1, 1>>>(m);
}

struct Matrix { int n; float *cells; };
__global__ void byPointer(Matrix *m) { m->cells[0] = 0; }
void patchedAfterUpload() {
  Matrix m = {8, new float[8]}, *device;
  float *cells;
  cudaMalloc(&device, sizeof m);
  cudaMalloc(&cells, 32);
  cudaMemcpy(device, &m, sizeof m, cudaMemcpyHostToDevice);
  cudaMemcpy(&device->cells, &cells, sizeof cells, cudaMemcpyHostToDevice);
  byPointer<<<1, 1>>>(device);
}

__global__ void attach(Matrix *m, float *cells) { m->cells = cells; }
void patchedByKernel(float *cells) {
  Matrix m = {8, new float[8]}, *device;
  cudaMalloc(&device, sizeof m);
  cudaMemcpy(device, &m, sizeof m, cudaMemcpyHostToDevice);
  attach<<<1, 1>>>(device, cells);
  byPointer<<<1, 1>>>(device);
}

void patchedInLoop(int n) {
  Matrix *host = new Matrix[n], *device;
  for (int i = 0; i < n; ++i)
    host[i] = {8, new float[8]};
  cudaMalloc(&device, n * sizeof(Matrix));
  cudaMemcpy(device, host, n * sizeof(Matrix), cudaMemcpyHostToDevice);
  for (int i = 0; i < n; ++i) {
    float *cells;
    cudaMalloc(&cells, 32);
    cudaMemcpy(&device[i].cells, &cells, sizeof cells, cudaMemcpyHostToDevice);
  }
  byPointer<<<1, 1>>>(device);
}

void swappedForTheUpload() {
  Matrix m = {8, new float[8]}, *device;
  float *saved = m.cells;
  cudaMalloc(&m.cells, 32);
  cudaMalloc(&device, sizeof m);
  cudaMemcpy(device, &m, sizeof m, cudaMemcpyHostToDevice);
  m.cells = saved;
  byPointer<<<1, 1>>>(device);
}

__global__ void rebinds(Matrix m, float *cells) { m.cells = cells; m.cells[0] = 1; }
void reboundInKernel(float *cells) { rebinds<<<1, 1>>>(Matrix{8, new float[8]}, cells); }

__global__ void showAddress(const float *p) { printf("%p\n", p); }
void onlyPrinted() { float x; showAddress<<<1, 1>>>(&x); }

__global__ void optional(float *out, const float *bias, bool useBias) { *out = useBias ? *bias : 0; }
void switchedOff(float *out) { float dummy = 0; optional<<<1, 1>>>(out, &dummy, false); }

struct Scaler {
  float factor;
  void copiesObject(float *v) { forEach<<<1, 8>>>([=, *this] __device__(int i) { v[i] *= factor; }); }
  void copiesMember(float *v) { float f = factor; forEach<<<1, 8>>>([=] __device__(int i) { v[i] *= f; }); }
};
void safeCaptures(float *v) { Scaler s{2}; s.copiesObject(v); s.copiesMember(v); }

void reusedPointer(int n) {
  float *v = (float *)calloc(n, sizeof(float)), *host = v;
  cudaMalloc(&v, n * sizeof(float));
  cudaMemcpy(v, host, n * sizeof(float), cudaMemcpyHostToDevice);
  twice<<<1, n>>>(v, n);
}

static void process(float *v, bool gpu) {
  if (gpu) fill<<<1, 8>>>(v, 8);
  else v[0] = 0;
}
void hostPathChosen() { float v[8]; process(v, false); }

void argumentArrayIsHostMemory(float *v) {
  int n = 8;
  void *arguments[] = {&v, &n};
  cudaLaunchKernel((void *)fill, 1, 8, arguments, 0, 0);
}

__device__ void bump(float *p) { *p += 1; }
__global__ void deviceLocals(float *out) {
  float local = 0, *heap = (float *)malloc(4);
  bump(&local);
  *heap = local;
  bump(heap);
  *out = *heap;
  free(heap);
}

void callbackData(cudaStream_t s) {
  static int state;
  cudaLaunchHostFunc(s, [](void *p) { ++*(int *)p; }, &state);
}

// The program asks whether the device can reach pageable memory.
void onlyWithPageableAccess() {
  int supported = 0;
  cudaDeviceGetAttribute(&supported, cudaDevAttrPageableMemoryAccess, 0);
  float *v;
  if (supported) v = (float *)malloc(32);
  else cudaMallocManaged(&v, 32);
  fill<<<1, 8>>>(v, 8);
}

// Neither kernel goes through the host's pointer.
__global__ void loadByMode(const float *near, const float *far, bool isNear, float *out) {
  *out = (isNear ? near : far)[0];
}
__global__ void loadUnlessMarked(const float *data, const float *marker, float *out) {
  bool skip = threadIdx.x % 2;
  const float *mine = skip ? marker : data;
  if (!skip)
    *out = *mine;
}
void chosenButNotUsed(float *out, bool isNear) {
  float onHost[32] = {}, *d;
  cudaMalloc(&d, sizeof onHost);
  loadByMode<<<1, 32>>>(d, onHost, isNear, out);
  loadUnlessMarked<<<1, 32>>>(d, onHost, out);
}
