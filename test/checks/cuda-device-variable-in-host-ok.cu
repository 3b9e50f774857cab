// RUN: %{expect} %s
#include "Inputs/common.h"

__device__ int counter;
__device__ float table[16];
__constant__ float gain;
__managed__ int shared;
__device__ __managed__ float sharedTable[16];
__device__ constexpr int kWidth = 8;
__device__ const int kHeight = 4;
__constant__ const float kPi = 3.14159f;
constexpr int kPlain = 3;
static const float kHostTable[2] = {1, 2};
struct Params { int steps; static int version() { return 2; } enum { Max = 4 }; };
__constant__ Params params;

void managed() { shared = 1; sharedTable[2] = shared; }
void managedToKernel() { twice<<<1, 16>>>(sharedTable, 16); }
void managedCopy(float *h) { cudaMemcpy(h, sharedTable, sizeof sharedTable, cudaMemcpyDefault); }
size_t unevaluated() { return sizeof table / sizeof table[0] + alignof(decltype(gain)) + sizeof(params.steps); }
int constantExpressions() { return kWidth * kHeight + kPlain; }
float constantFloat() { return kPi * kHostTable[1]; }
int staticMembers() { return params.version() + params.Max; }
void silencesUnusedWarning() { (void)counter; }
void symbolCalls(float *h) { cudaMemcpyToSymbol(table, h, sizeof table); cudaMemcpyFromSymbol(h, gain, sizeof gain); }
void cOverload(int n) { cudaMemcpyToSymbol((const void *)&counter, &n, sizeof n); }
void localHidesIt() { int counter = 0; counter++; use(counter); }
void parameterHidesIt(float *table) { table[0] = 1; }
struct Stats { int counter; void bump() { counter++; } };
__global__ void inKernel() { counter++; table[0] = gain; }
__device__ int inDeviceFunction() { return counter; }
struct Functor { __device__ void operator()(int i) const { table[i] = gain; } };
void inDeviceLambda() { forEach<<<1, 16>>>([] __device__(int i) { table[i] = gain; }); }
__global__ void lambdaInKernel() { [] { counter++; }(); }
__device__ float *alias = table;
__device__ int *addresses[] = {&counter};
__device__ int defaulted(int n = counter) { return n; }

void nestedInDeviceLambda() {
  forEach<<<1, 1>>>([] __device__(int) { auto inner = [] { return counter; }; inner(); });
}

__host__ __device__ float eitherSide(float x) {
#ifdef __CUDA_ARCH__
  return x * gain;
#else
  return x;
#endif
}
void callsEitherSide() { use(eitherSide(1)); }

// Only kernels call it.
__host__ __device__ inline float amplified(float x) { return x * gain; }
__global__ void amplify(float *v) { v[0] = amplified(v[0]); }

void realAddress() {
  float *p;
  cudaGetSymbolAddress((void **)&p, table);
  cudaMemset(p, 0, sizeof table);
  twice<<<1, 16>>>(p, 16);
}

template <class T> void set(T &symbol, const T &value) { cudaMemcpyToSymbol(symbol, &value, sizeof(T)); }
void boundToReference() { set(counter, 3); }

template <class T, size_t N> constexpr size_t lengthOf(T (&)[N]) { return N; }
void onlyItsLength() { use(lengthOf(table)); }

static void setRaw(const void *symbol, const void *data, size_t n) { cudaMemcpyToSymbol(symbol, data, n); }
void addressForwarded(int n) { setRaw(&counter, &n, sizeof n); }

template <class T> T *addressOf(T &symbol) {
  void *p;
  cudaGetSymbolAddress(&p, symbol);
  return (T *)p;
}
void helperFindsAddress() { countThreads<<<1, 1>>>(addressOf(counter)); }

void chosenSymbol(bool first, float x) {
  const void *symbol = first ? (const void *)&gain : (const void *)table;
  cudaMemcpyToSymbol(symbol, &x, sizeof x);
}

void localReference(float x) {
  auto &symbol = gain;
  cudaMemcpyToSymbol(symbol, &x, sizeof x);
}

void registerSymbol(const void *symbol);
void givenToUnknown() { registerSymbol(&counter); }

template <int *Address> __global__ void bump() { ++*Address; }
void templateArgument() { bump<&counter><<<1, 1>>>(); }

struct Slot { const void *symbol; size_t size; };
static const Slot slots[] = {{&counter, sizeof counter}, {table, sizeof table}};
void clearsAll(const char *zeros) {
  for (const Slot &s : slots)
    cudaMemcpyToSymbol(s.symbol, zeros, s.size);
}

// The placeholder serves as the host's copy.
__constant__ Params staged;
void stagedInPlaceholder(int steps) {
  staged.steps = steps;
  cudaMemcpyToSymbol(staged, &staged, sizeof staged);
}

// Each side has a variable of its own.
#ifdef __CUDA_ARCH__
#define EITHER_SIDE __constant__
#else
#define EITHER_SIDE
#endif
EITHER_SIDE float weights[2] = {1, 2};
float hostsOwnTable() { return weights[1]; }

// An address that the device took is a device address.
void addressFromDevice() {
  float *p;
  cudaMemcpyFromSymbol(&p, alias, sizeof p);
  twice<<<1, 16>>>(p, 16);
}

__global__ void locate(float **out) { *out = table; }
void addressFromKernel() {
  float **where;
  cudaMallocManaged(&where, sizeof *where);
  locate<<<1, 1>>>(where);
  cudaDeviceSynchronize();
  cudaMemset(*where, 0, sizeof table);
  twice<<<1, 16>>>(*where, 16);
}

__device__ void clear(float *v) { v[0] = 0; }
__global__ void passesItOn() { clear(table); }
void launchesIt() { passesItOn<<<1, 1>>>(); }

// This instance of the kernel names the variable itself, and ignores the argument.
__constant__ float smallTable[16];
template <bool IsSmall> __global__ void lookUp(const float *table, float *out) {
  out[0] = (IsSmall ? smallTable : table)[0];
  if (!IsSmall)
    out[1] = table[1];
}
void lookUpSmall(float *out) { lookUp<true><<<1, 1>>>(smallTable, out); }
