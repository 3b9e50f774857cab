// RUN: %{expect} %s
#include "Inputs/common.h"

__device__ int count;
__device__ float total;
__device__ float *buffer;
__constant__ float scale;
__device__ float table[32];
int hostOnly;

// Every global is read on the device and copied by the host, so a lost write would count.
__global__ void readAll(float *out) { *out = count + total + buffer[0] + scale + table[0]; }
void exchange(float s, float *t) {
  cudaMemcpyToSymbol(scale, &s, sizeof s);
  cudaMemcpyFromSymbol(t, total, sizeof(float));
}

__global__ void onlyRead(float *out, int count) { out[0] = count; }
__global__ void writesThroughIt(float *buffer) { buffer[threadIdx.x] = 1; }
__global__ void arrayParameter(float table[32]) { table[threadIdx.x] = 1; }
__global__ void unusedParameter(int count) {}
__global__ void qualified(int count) { ::count = count; }
__device__ void referenceParameter(float &total) { total = 3; }
__global__ void hidesHostVariable(int hostOnly) { hostOnly = 1; }
void hostFunction(int count) { count = 2; }
__global__ void prototype(int count);
__device__ float returned(float total) { total *= 2; return total; }

__global__ void countsDown(float *out, int count) {
  while (count--)
    out[count] = 0;
}

__global__ void advancesPointer(float *buffer, int n) {
  for (int i = 0; i < n; ++i)
    *buffer++ = i;
}

__global__ void clamped(float *out, int count) {
  if (count > 32)
    count = 32;
  out[0] = count;
}

__global__ void localAccumulator(const float *in, int n) {
  float total = 0;
  for (int i = 0; i < n; ++i)
    total += in[i];
  atomicAdd(&::total, total);
}

__global__ void loopCounter(float *out) {
  for (int count = 0; count < 4; count++)
    out[count] = 0;
}

__global__ void repeatsFourTimes(float *out) {
  for (int count = 0; count < 4; count++)
    *out += 1;
}

__global__ void cachedInShared(float *out) {
  __shared__ float table[32];
  table[threadIdx.x] = ::table[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = table[31 - threadIdx.x];
}

__global__ void sharedWrittenLast(float *out) {
  __shared__ float total;
  for (int round = 0; round < 2; ++round) {
    if (round)
      out[threadIdx.x] = total;
    __syncthreads();
    total = round;
    __syncthreads();
  }
}

__global__ void cachedInRegister(float *out) {
  const float scale = ::scale;
  out[0] *= scale;
}

__device__ void produce(float *slot);
__global__ void addressTaken(float *out) {
  float total;
  float *alias = &total;
  total = 1;
  produce(alias);
  *out = *alias;
}

__global__ void capturedByReference(float *out) {
  int count = 0;
  auto store = [&] { *out = count; };
  count = 5;
  store();
}

__global__ void referenceToIt() {
  float &total = ::total;
  total = 4;
}

__global__ void blockScopeExtern() {
  extern __device__ int count;
  count = 1;
}

struct Tally {
  int count;
  __device__ Tally(int count) : count(count) {}
  __device__ void set(int count) { this->count = count; }
  __device__ void reset() { count = 0; }
};

struct Lock { __device__ Lock(int); __device__ ~Lock(); };
__global__ void guardObject() { Lock count(1); }

namespace elsewhere { __device__ int level; }
__global__ void readLevel(int *out) { *out = elsewhere::level; }
__global__ void notInScope(int level) { level = 1; }

__global__ void declaredBeforeTheGlobal(int later) { later = 1; }
__device__ int later;
__global__ void readLater(int *out) { *out = later; }

__global__ void lastStepOfAWalk(float *out, int count) {
  out[count++] = 1;
  out[count++] = 2;
}

// The upload is read, though only in the device pass.
static __constant__ float bias;
__host__ __device__ float biased(float x) {
#ifdef __CUDA_ARCH__
  return x + bias;
#else
  return x;
#endif
}
__global__ void ownBias(float *v, float bias) { v[0] = biased(v[0]) * bias; }
void setBias(float b) { cudaMemcpyToSymbol(bias, &b, sizeof b); }

// The upload reaches the kernel through its parameter.
static __device__ float lookup[4];
__global__ void translate(const float *lookup, float *out) { *out = lookup[1]; }
void passedByAddress(const float *values, float *out) {
  cudaMemcpyToSymbol(lookup, values, sizeof lookup);
  float *address;
  cudaGetSymbolAddress((void **)&address, lookup);
  translate<<<1, 1>>>(address, out);
}

// The upload reaches the device function through its parameter.
static __constant__ float sigma;
__device__ float gauss(float x, float sigma) { return x / sigma; }
__global__ void smooth(float *v) { v[0] = gauss(v[0], sigma); }
void setSigma(float s) { cudaMemcpyToSymbol(sigma, &s, sizeof s); }

// The value is used, though no expression of this build shows it.
#define TRACE(...)
__global__ void onlyAnArrayBound(float *out) { const int count = 4; float parts[count] = {}; *out = parts[0]; }
__global__ void onlyTraced(float *out) { int count = blockDim.x; TRACE("%d", count); }
template <bool Verbose> __global__ void onlyInOtherInstances(float *out) {
  int count = blockDim.x;
  if constexpr (Verbose)
    *out = count;
}
template __global__ void onlyInOtherInstances<false>(float *);

// Another file may read the upload, and these locals have values of their own.
__constant__ float gain;
__global__ void fixedGain(float *v) { float gain = 2; v[0] *= gain; }
__global__ void noGain(float *v) { const float gain = 0; v[0] += gain; }
__global__ void summedGain(float *v) { float gain = 0; gain += v[1]; v[0] = gain; }
void setGain(float g) { cudaMemcpyToSymbol(gain, &g, sizeof g); }

namespace read_on_some_path {
__device__ int level;
__global__ void overwritten(int level, int *out) {
  level = 1;
  level = 2;
  *out = level;
}
__global__ void nextRound(int level, int n, int *out) {
  for (int i = 0; i < n; ++i) {
    out[i] = (level);
    (level = i);
  }
}
__global__ void whenTracing(int level, int *out) {
  level = 1;
  if (false)
    *out = level;
}
__global__ void inACase(int level, int mode, int *out) {
  switch (mode) {
  case 0:
    level = 1;
  default:
    *out = mode && level;
  }
}
__global__ void look(int *out) { *out = level; }
}

// Two ways to count, compared for their speed.
namespace timed {
__device__ int hits;
__global__ void inGlobal() { atomicAdd(&hits, 1); }
__global__ void inShared() { __shared__ int hits; hits = 0; }
}
