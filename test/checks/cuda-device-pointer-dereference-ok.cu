// RUN: %{expect} %s
#include "Inputs/common.h"
#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <vector>

struct Body { float mass; float position[3]; float *trail; static int kind() { return 1; } };
template <class T> T *deviceArray(int n) {
  T *p = nullptr;
  CHECK(cudaMalloc(&p, n * sizeof(T)));
  return p;
}

void unknownPointer(float *d_values) { d_values[0] = 1; }
void unknownSource() { obtain(4)[0] = 1; }
void unknownCallee() { load(deviceArray<float>(4), 4); }
void printsAddress() { printf("%p %s\n", deviceArray<char>(4), "text"); }
void printsWithStar() { printf("%*d %% %p %s\n", 4, 2, deviceArray<char>(4), "text"); }
void staticMethod() { use(deviceArray<Body>(1)->kind()); }

void hostAccessible() {
  float *managed, *pinned, *mapped;
  cudaMallocManaged(&managed, 64);
  cudaMallocHost(&pinned, 64);
  cudaHostAlloc(&mapped, 64, cudaHostAllocMapped);
  managed[0] = pinned[0] = mapped[0] = 1;
}

void addressesOnly(float *out) {
  Body *b = deviceArray<Body>(8);
  cudaMemcpy(out, &b[2].mass, sizeof(b->mass), cudaMemcpyDeviceToHost);
  cudaMemcpy(out, b->position, sizeof b->position, cudaMemcpyDeviceToHost);
  cudaMemcpy(out, &(*b).position[1], sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(out, std::addressof(b[1].mass), sizeof(float), cudaMemcpyDeviceToHost);
  use(std::distance(b, std::next(b, 3)) + (size_t)b % 256);
}

void rowOfArray(float *out) {
  float(*grid)[16];
  cudaMalloc(&grid, 4 * sizeof *grid);
  cudaMemcpy(out, grid[2], sizeof grid[2], cudaMemcpyDeviceToHost);
  fill<<<1, 16>>>(*grid, 16);
}

void referenceOnlyForItsAddress(float *out) {
  Body &b = *deviceArray<Body>(1);
  cudaMemcpy(out, &b.mass, sizeof(float), cudaMemcpyDeviceToHost);
}

template <class T> T fetch(const T &onDevice) {
  T value;
  cudaMemcpy(&value, &onDevice, sizeof(T), cudaMemcpyDeviceToHost);
  return value;
}
void fetchedByReference() { use(fetch(deviceArray<float>(4)[2])); }

__global__ void weigh(Body &b) { b.mass = 1; }
void kernelTakesReference() { weigh<<<1, 1>>>(*deviceArray<Body>(1)); }

struct Inline { float data[8]; float *begin() { return data; } };
void methodOnlyComputesAddress() { fill<<<1, 8>>>(deviceArray<Inline>(1)->begin(), 8); }

struct View { float *base; __host__ __device__ float &operator[](int i) { return base[i]; } };
void addressOfSubscript() {
  View v{deviceArray<float>(8)};
  fill<<<1, 4>>>(&v[4], 4);
}
void sameViewOnBothSides() {
  float local[4] = {};
  View host{local}, device{deviceArray<float>(4)};
  host[0] = 1;
  forEach<<<1, 4>>>([=] __device__(int i) mutable { device[i] = i; });
}

void properDeepCopy(Body host) {
  Body *b = deviceArray<Body>(1);
  float *trail = deviceArray<float>(8);
  cudaMemcpy(b, &host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemcpy(&b->trail, &trail, sizeof trail, cudaMemcpyHostToDevice);
}

void pointerSavedAndRestored(Body *onDevice) {
  Body b = {};
  b.trail = new float[8]();
  float *saved = b.trail;
  cudaMalloc(&b.trail, 32);
  cudaMemcpy(onDevice, &b, sizeof b, cudaMemcpyHostToDevice);
  b.trail = saved;
  b.trail[0] = 1;
}

void shallowCopyGetsItsOwn() {
  Body host = {};
  host.trail = new float[8]();
  Body device = host;
  cudaMalloc(&device.trail, 32);
  host.trail[0] = 1;
}

void structOverwritten(const Body &host) {
  Body b;
  cudaMalloc(&b.trail, 32);
  cudaFree(b.trail);
  memcpy(&b, &host, sizeof b);
  b.trail[0] = 1;
}

void twoSlotsTwoSpaces() {
  float *slots[2];
  slots[0] = (float *)malloc(64);
  cudaMalloc(&slots[1], 64);
  slots[0][0] = 1;
}

void slotsChosenByIndex(int host) {
  float *slots[2];
  slots[host] = (float *)malloc(64);
  cudaMalloc(&slots[1 - host], 64);
  slots[host][0] = 1;
}

void hostContainersOfDevicePointers() {
  std::vector<float *> list{deviceArray<float>(4), deviceArray<float>(4)};
  std::sort(list.begin(), list.end());
  std::map<int, float *> byId{{1, list[0]}};
  float *copy[2];
  memcpy(copy, list.data(), sizeof copy);
  std::fill(copy, copy + 2, list[1]);
  fill<<<1, 4>>>(std::min(byId[1], copy[0]), 4);
}

enum class Place { Host, Device };
void switchOnPlace(Place place) {
  float *v = nullptr;
  switch (place) {
  case Place::Host: v = new float[4]; break;
  case Place::Device: cudaMalloc(&v, 16); break;
  }
  if (place == Place::Host)
    v[0] = 1;
}

void fallsBackToHost() {
  float *v;
  if (cudaMalloc(&v, 64) != cudaSuccess) {
    v = (float *)malloc(64);
    v[0] = 0;
  }
}

static void clear(float *v, bool onDevice) {
  if (onDevice)
    cudaMemset(v, 0, 16);
  else
    memset(v, 0, 16);
}
void helperToldWhere() { clear(deviceArray<float>(4), true); }

template <bool OnDevice> float first(const float *v) {
  if (OnDevice)
    return fetch(*v);
  return *v;
}
void templateToldWhere() { use(first<true>(deviceArray<float>(4))); }

static float firstOfAny(const float *v) {
  cudaPointerAttributes where;
  cudaPointerGetAttributes(&where, v);
  return where.type == cudaMemoryTypeDevice ? fetch(*v) : *v;
}
void helperAsksWhere() { use(firstOfAny(deviceArray<float>(4))); }

static void trace(const float *v, int n) {
  for (int i = 0; i < n; ++i)
    use(v[i]);
}
void helperTouchesNothing() { trace(deviceArray<float>(4), 0); }

class Tensor {
  float *data;
  bool onDevice;
public:
  Tensor(bool gpu) : onDevice(gpu) {
    if (gpu) cudaMalloc(&data, 64);
    else data = new float[16]();
  }
  float at(int i) const { return onDevice ? fetch(data[i]) : data[i]; }
};
void memberFlag() { use(Tensor(true).at(0) + Tensor(false).at(0)); }

class Migrating {
  float *data;
public:
  explicit Migrating(float *host) : data(host) {}
  void set(int i, float x) { data[i] = x; }
  Migrating onDevice() const {
    Migrating copy(nullptr);
    cudaMalloc(&copy.data, 64);
    cudaMemcpy(copy.data, data, 64, cudaMemcpyHostToDevice);
    return copy;
  }
};

// One C struct describes host matrices and device matrices.
struct Grid { int n; float *cells; };
Grid deviceGrid(int n) {
  Grid g = {n, nullptr};
  cudaMalloc(&g.cells, n * sizeof(float));
  return g;
}
float corner(const Grid &g) { return g.cells[0]; }

struct Storage { float *p; virtual float head() { return p[0]; } };
struct DeviceStorage : Storage {
  DeviceStorage() { cudaMalloc(&p, 64); }
  float head() override { return fetch(*p); }
};
static float headOf(Storage &s) { return s.head(); }
void virtualDispatch() {
  DeviceStorage s;
  use(headOf(s));
}

static void bringHome(float **p) {
  float *host = (float *)malloc(16);
  cudaMemcpy(host, *p, 16, cudaMemcpyDeviceToHost);
  cudaFree(*p);
  *p = host;
}
void replacedByHelper() {
  float *v = deviceArray<float>(4);
  bringHome(&v);
  use(v[0]);
}

void exchange(float *&p);
void replacedByUnknown() {
  float *v = deviceArray<float>(4);
  exchange(v);
  use(v[0]);
}

void replacedByCallback(float *host) {
  float *v = deviceArray<float>(4);
  std::function<void()> rebind = [&] { v = host; };
  rebind();
  use(v[0]);
}

void replacedThroughAlias(float *host) {
  float *v = deviceArray<float>(4);
  float **alias = &v;
  *alias = host;
  use(v[0]);
}

void unionMember(float *host) {
  union { float *typed; void *raw; } u;
  cudaMalloc(&u.typed, 16);
  cudaFree(u.raw);
  u.raw = host;
  use(u.typed[0]);
}

namespace reused_global {
static float *work;
void onGpu() { cudaMalloc(&work, 64); fill<<<1, 16>>>(work, 16); cudaFree(work); }
void prepareCpu() { work = new float[16](); }
float onCpu() { return work[0]; }
}

void neverRuns() {
  const bool debug = false;
  float *v = deviceArray<float>(4);
  if (debug)
    use(v[0]);
}

struct DeviceIterator { float *p; float operator*() const { return fetch(*p); } };
void overloadedStar() { use(*DeviceIterator{deviceArray<float>(4)}); }

__global__ void allocatesOnDevice() {
  float *v;
  cudaMalloc((void **)&v, 16);
  v[0] = 1;
  cudaFree(v);
}

// Each element of the array has a mode that suits its pointer.
enum class Placement { Device, Managed };
struct Placed {
  float *data;
  Placement placement;
  int isManaged;

  void allocate(Placement wanted) {
    placement = wanted;
    isManaged = wanted == Placement::Managed;
    if (wanted == Placement::Device)
      cudaMalloc(&data, sizeof(float));
    else
      cudaMallocManaged(&data, sizeof(float));
  }
  void clear() {
    if (placement == Placement::Device)
      cudaMemset(data, 0, sizeof(float));
    else
      *data = 0;
  }
  float peek() const { return isManaged ? *data : 0; }
};
float clearOne(Placed *all, int which) {
  all[which].allocate(Placement::Device);
  all[which].clear();
  return all[which].peek();
}
