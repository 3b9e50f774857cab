// Pointers that come through std::function, an interface, a shared owner or a global's initializer.
// RUN: %{expect} --driver-only %s
#include "Inputs/common.h"
#include <functional>
#include <memory>
#include <vector>

static float *onDevice() { float *p; cudaMalloc(&p, 64); return p; }

void throughFunction() { std::function<float *()> make = onDevice; use(make()[0]); } // expect: cuda-device-pointer-dereference
void throughClosure() { float *d = onDevice(); std::function<float *()> get = [d] { return d; }; auto copy = get; use(copy()[0]); } // expect: cuda-device-pointer-dereference
void functionReplaced() { static float h[4]; std::function<float *()> make = onDevice; make = [] { return &h[0]; }; use(make()[0]); }

struct Source { virtual float *next() = 0; };
struct DeviceSource : Source { float *next() override { return onDevice(); } };
void onlyOverride(Source &source) { use(source.next()[0]); } // expect: cuda-device-pointer-dereference

struct Buffer { float *cells; Buffer() : cells(onDevice()) {} ~Buffer() { cudaFree(cells); } };
void ownerReset() { auto b = std::make_shared<Buffer>(); float *p = b->cells; b.reset(); cudaMemset(p, 0, 4); } // expect: cuda-use-after-free
void deleterRuns() { float *p = onDevice(); { std::shared_ptr<float> owner(p, cudaFree); } cudaMemset(p, 0, 4); } // expect: cuda-use-after-free
void ownerInAList(std::vector<std::shared_ptr<float>> &all) { float *p = onDevice(); { std::shared_ptr<float> owner(p, cudaFree); all.push_back(owner); } cudaMemset(p, 0, 4); }
void ownerMoved() { float *p = onDevice(); std::shared_ptr<float> kept; { std::shared_ptr<float> owner(p, cudaFree); kept = std::move(owner); } cudaMemset(p, 0, 4); }

float *early = onDevice();
int main() { return early[0]; } // expect: cuda-device-pointer-dereference
