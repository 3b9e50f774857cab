#include "parts.h"
#include <stdlib.h>

Arena::Arena(size_t bytes) { cudaMalloc(&base_, bytes); }
Arena::~Arena() { cudaFree(base_); }
char *Arena::take(size_t bytes) { char *part = base_ + used_; used_ += bytes; return part; }

float *Scratch::reserve(size_t count) {
  if (count > capacity_) {
    cudaFree(cells_);
    cudaMalloc(&cells_, count * sizeof(float));
    capacity_ = count;
  }
  return cells_;
}

struct Model::Parts { float *weights; };
Model::Model() : parts_(new Parts) { cudaMalloc(&parts_->weights, 64); }
Model::~Model() { cudaFree(parts_->weights); delete parts_; }
const float *Model::weights() const { return parts_->weights; }

void open(Context *context, int count, bool onDevice) {
  context->onDevice = onDevice;
  context->count = count;
  if (onDevice) cudaMalloc(&context->cells, count * sizeof(int));
  else context->cells = (int *)calloc(count, sizeof(int));
}
void clear(Context *context) { cudaMemset(context->cells, 0, context->count); }
void close(Context *context) { if (context->onDevice) cudaFree(context->cells); else free(context->cells); }

float *g_table;
void startUp() { cudaMalloc(&g_table, 64); }
void shutDown() { cudaFree(g_table); g_table = nullptr; }

static float *onDevice(size_t count) { float *p; cudaMalloc(&p, count * sizeof(float)); return p; }
struct DevicePool : Pool { float *get(size_t count) override { return onDevice(count); } };
struct DeviceBackend : Backend { float *get(size_t count) override { return onDevice(count); } };
struct HostBackend : Backend { float *get(size_t count) override { return new float[count]; } };

std::shared_ptr<float> shared(size_t count) { return {onDevice(count), [](float *p) { cudaFree(p); }}; }

template <class T> __global__ void negateKernel(T *v, int n) { if (threadIdx.x < n) v[threadIdx.x] *= -1; }
template <class T> void negate(T *v, int n, cudaStream_t stream) { negateKernel<<<1, 256, 0, stream>>>(v, n); }
template void negate(float *, int, cudaStream_t);

void declaredByHand(float *v) { negateKernel<<<1, 4>>>(v, 4); }
