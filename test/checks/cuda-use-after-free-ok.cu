// RUN: %{expect} %s
#include "Inputs/common.h"
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

static float *device() { float *p; CHECK(cudaMalloc(&p, 64)); return p; }

void freedAfterLaunch() { float *v = device(); fill<<<1, 16>>>(v, 16); cudaFree(v); }
void nulled() { float *v = device(); cudaFree(v); v = nullptr; cudaFree(v); }
void reallocated() { float *v = device(); cudaFree(v); cudaMalloc(&v, 64); fill<<<1, 16>>>(v, 16); }
void onlyItsValue() { float *v = device(); cudaFree(v); printf("%p %d\n", v, v != nullptr); }
void twoFromOneHelper() { float *a = device(), *b = device(); cudaFree(a); fill<<<1, 16>>>(b, 16); cudaFree(b); }
void resetFirst() { cudaDeviceReset(); fill<<<1, 16>>>(device(), 16); }
void heapSurvivesReset() { float *h = new float[4](); cudaDeviceReset(); use(h[0]); delete[] h; }
void unknownSurvivesReset(float *h) { cudaDeviceReset(); use(h[0]); }

void resetOfAnotherDevice() {
  cudaSetDevice(0);
  float *v = device();
  cudaSetDevice(1);
  cudaDeviceReset();
  cudaSetDevice(0);
  cudaFree(v);
}

void registeredSurvivesReset() {
  float *h = (float *)calloc(1024, 4);
  cudaHostRegister(h, 4096, 0);
  cudaDeviceReset();
  use(h[0]);
  free(h);
}

void earlyReturn() {
  float *v = device();
  if (decide()) { cudaFree(v); return; }
  fill<<<1, 16>>>(v, 16);
  cudaFree(v);
}

static void die() { cudaDeviceReset(); exit(1); }
void helperNeverReturns() {
  float *v = device();
  if (decide()) { cudaFree(v); die(); }
  cudaFree(v);
}

int gotoCleanUp() {
  float *a = nullptr, *b = nullptr;
  int status = 1;
  if (cudaMalloc(&a, 64)) goto done;
  if (cudaMalloc(&b, 64)) goto freeA;
  step<<<1, 16>>>(a, b, 16);
  status = 0;
  cudaFree(b);
freeA:
  cudaFree(a);
done:
  return status;
}

void exceptions() {
  float *v = device();
  try {
    if (decide()) throw std::runtime_error("failed");
  } catch (...) {
    cudaFree(v);
    throw;
  }
  cudaFree(v);
}

void oppositeConditions(bool early) {
  float *v = device();
  if (early) cudaFree(v);
  use(0);
  if (!early) { fill<<<1, 16>>>(v, 16); cudaFree(v); }
}

void freedOnLastRound(int rounds) {
  float *v = device();
  for (int r = 0; r < rounds; ++r) {
    fill<<<1, 16>>>(v, 16);
    if (r == rounds - 1) cudaFree(v);
  }
}

void oneRound() {
  float *v = device();
  for (int r = 0; r < 1; ++r) { fill<<<1, 16>>>(v, 16); cudaFree(v); }
}

void freedThenBreak() {
  float *v = device();
  while (true) {
    fill<<<1, 16>>>(v, 16);
    if (decide()) { cudaFree(v); break; }
  }
}

void previousGeneration(int rounds) {
  float *current = device();
  for (int r = 0; r < rounds; ++r) {
    float *next;
    cudaMalloc(&next, 64);
    step<<<1, 16>>>(current, next, 16);
    cudaFree(current);
    current = next;
  }
  cudaFree(current);
}

void pingPong(int rounds) {
  float *a = device(), *b = device();
  for (int r = 0; r < rounds; ++r) { step<<<1, 16>>>(a, b, 16); float *t = a; a = b; b = t; }
  cudaFree(a);
  cudaFree(b);
}

void eachElement(int n) {
  std::vector<float *> parts(n);
  for (float *&p : parts) cudaMalloc(&p, 64);
  for (int i = 0; i < n; ++i) { fill<<<1, 16>>>(parts[i], 16); cudaFree(parts[i]); }
}

void elementsByHand() {
  float *v[2];
  for (int i = 0; i < 2; ++i) cudaMalloc(&v[i], 64);
  cudaFree(v[0]);
  fill<<<1, 16>>>(v[1], 16);
  cudaFree(v[1]);
}

void neighbouringElements(float **v, int i) { cudaFree(v[i]); cudaFree(v[i + 1]); i += 2; cudaFree(v[i]); }
void stack(std::vector<float *> &v) { cudaFree(v.back()); v.pop_back(); cudaFree(v.back()); }

struct Link { float *data; Link *next; };
void list(Link *l) { for (; l; l = l->next) cudaFree(l->data); }
void tree(Link *l) { if (!l) return; cudaFree(l->data); tree(l->next); }

void aliasComparedFirst(bool inPlace) {
  float *in = device(), *out = inPlace ? in : device();
  cudaFree(in);
  if (out != in) cudaFree(out);
}

#define SAFE_FREE(p) do { if (p) { cudaFree(p); p = NULL; } } while (0)
void safeMacro() { float *v = device(); SAFE_FREE(v); SAFE_FREE(v); }

struct Growing {
  float *data = nullptr;
  int capacity = 0;
  void reserve(int n) {
    if (n <= capacity) return;
    cudaFree(data);
    cudaMalloc(&data, n * sizeof(float));
    capacity = n;
  }
  void clear() { cudaFree(data); data = nullptr; capacity = 0; }
  ~Growing() { clear(); }
};
void growing() { Growing g; g.reserve(4); g.reserve(8); fill<<<1, 8>>>(g.data, 8); g.clear(); }

struct Closing {
  float *data = device();
  bool open = true;
  void close() { if (open) cudaFree(data); open = false; }
  ~Closing() { close(); }
};
void closedEarly() { Closing c; c.close(); }

struct Counted {
  float *data = device();
  int *references = new int(1);
  Counted() = default;
  Counted(const Counted &o) : data(o.data), references(o.references) { ++*references; }
  ~Counted() { if (--*references == 0) cudaFree(data); }
};
__global__ void clearCounted(Counted c) { c.data[0] = 0; }
void referenceCounted() { Counted c; clearCounted<<<1, 1>>>(c); clearCounted<<<1, 1>>>(c); }

struct Deep {
  float *data = device();
  Deep() = default;
  Deep(const Deep &o) { cudaMemcpy(data, o.data, 64, cudaMemcpyDeviceToDevice); }
  Deep(Deep &&o) : data(nullptr) { std::swap(data, o.data); }
  Deep &operator=(Deep o) { std::swap(data, o.data); return *this; }
  ~Deep() { cudaFree(data); }
};
static Deep make() { Deep d; return d; }
void copiedAndMoved() { Deep a = make(), b = a; a = b; b = make(); fill<<<1, 16>>>(a.data, 16); fill<<<1, 16>>>(b.data, 16); }

struct Span { float *data; };
struct Owner : Span { Owner() { data = device(); } ~Owner() { cudaFree(data); } };
__global__ void clearSpan(Span s) { s.data[0] = 0; }
void slicedToView() { Owner o; clearSpan<<<1, 1>>>(o); clearSpan<<<1, 1>>>(o); }

// The copy is elided, so nothing is freed on return.
static Owner makeOwner() { return Owner(); }
static Owner makeNamedOwner() { Owner o; return o; }
void elided() { Owner a = makeOwner(), b = makeNamedOwner(); step<<<1, 16>>>(a.data, b.data, 16); }

struct Guard { float *p; ~Guard() { if (p) cudaFree(p); } };
static float *dismissed() { float *v = device(); Guard g{v}; g.p = nullptr; return v; }
void guardDismissed() { fill<<<1, 16>>>(dismissed(), 16); }

struct Release { void operator()(float *p) const { cudaFree(p); } };
void released() {
  float *v;
  { std::unique_ptr<float, Release> owner(device()); v = owner.release(); }
  cudaFree(v);
}
void movedOut() {
  std::unique_ptr<float, Release> outer;
  { std::unique_ptr<float, Release> inner(device()); outer = std::move(inner); }
  fill<<<1, 16>>>(outer.get(), 16);
}
void sharedCopyDies() {
  std::shared_ptr<float> a(device(), cudaFree);
  { auto b = a; }
  fill<<<1, 16>>>(a.get(), 16);
}

static void process(float *v, bool release) { fill<<<1, 16>>>(v, 16); if (release) cudaFree(v); }
void helperToldToKeep() { float *v = device(); process(v, false); process(v, true); }

void cleanUpLambdaRunsLast() {
  float *v = device();
  auto cleanUp = [&] { cudaFree(v); };
  if (decide()) { cleanUp(); return; }
  fill<<<1, 16>>>(v, 16);
  cleanUp();
}

namespace global {
static float *work;
void start();
void stop() { cudaFree(work); }
void restart() { stop(); start(); fill<<<1, 16>>>(work, 16); }
void start() { cudaMalloc(&work, 64); }
}

__global__ void ignores(float *unused, float *out) { *out = 1; }
void passedButUnused(float *out) { float *v = device(); cudaFree(v); ignores<<<1, 1>>>(v, out); }

// The macro makes the call again, but only when it failed.
#define REPORT(call) if ((call) != cudaSuccess) puts(cudaGetErrorString(call))
void macroRepeatsTheCall() { float *v = device(); REPORT(cudaFree(v)); }

// Each launch of the graph allocates at the same address.
void graphAllocatesAgain(cudaGraphExec_t graph, void *allocatedByNode) {
  for (int round = 0; round < 2; ++round) {
    cudaGraphLaunch(graph, 0);
    fill<<<1, 16>>>((float *)allocatedByNode, 16);
    cudaFree(allocatedByNode);
  }
}

// A release that fails has released nothing.
void retriesAfterFailure() {
  float *d;
  cudaMalloc(&d, 16);
  if (cudaFree(d) != cudaSuccess) {
    cudaGetLastError();
    cudaFree(d);
  }
}

#define REPORT_TWICE(call) if ((call) != cudaSuccess) printf("%d: %s\n", call, cudaGetErrorString(call))
void macroRepeatsTheCallTwice() { float *v = device(); REPORT_TWICE(cudaFree(v)); }

void resetSparesThePool() {
  float *d;
  cudaMallocAsync(&d, 64, 0);
  cudaDeviceReset();
  cudaFree(d);
}

void streamForEachRound(float *d, int rounds) {
  for (int r = 0; r < rounds; ++r) {
    cudaStream_t s;
    cudaStreamCreate(&s);
    fill<<<1, 16, 0, s>>>(d, 16);
    cudaStreamDestroy(s);
  }
}

void eventsDestroyedInTurn(int n) {
  cudaEvent_t events[8];
  for (int i = 0; i < n; ++i) cudaEventCreate(&events[i]);
  for (int i = 0; i < n; ++i) { cudaEventSynchronize(events[i]); cudaEventDestroy(events[i]); }
}

void graphIsDoneWithItsDescription(float *d, cudaStream_t s, cudaGraph_t graph, cudaGraphExec_t ready) {
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  fill<<<1, 16, 0, s>>>(d, 16);
  cudaStreamEndCapture(s, &graph);
  cudaGraphInstantiate(&ready, graph, 0);
  cudaGraphDestroy(graph);
  cudaGraphLaunch(ready, s);
}

void makeStreamsElsewhere(cudaStream_t *all);
void streamsInTurn(int n) {
  cudaStream_t all[8];
  for (int i = 0; i < n; ++i) cudaStreamCreate(&all[i]);
  for (int i = 0; i < n; ++i) { cudaStreamSynchronize(all[i]); cudaStreamDestroy(all[i]); }
  for (int i = 0; i < n; ++i) cudaStreamCreate(&all[i]);
  for (int i = 0; i < n; ++i) cudaStreamDestroy(all[i]);
  makeStreamsElsewhere(all);
  for (int i = 0; i < n; ++i) cudaStreamSynchronize(all[i]);
}
