// RUN: %{expect} %s
#include "Inputs/common.h"

__device__ int counter;
__device__ float table[16];
__constant__ float gain;
struct Params { int steps; float dt; void reset() { steps = 0; } };
__constant__ Params params;
__device__ float *buffer;

int reads() { return counter; } // expect: cuda-device-variable-in-host
void writes() { gain = 2; } // expect: cuda-device-variable-in-host
void increments() { ++counter; } // expect: cuda-device-variable-in-host
void prints() { printf("%f\n", table[3]); } // expect: cuda-device-variable-in-host
void writesField() { params.dt = 0.1f; } // expect: cuda-device-variable-in-host
void assignsStruct(Params p) { params = p; } // expect: cuda-device-variable-in-host
void callsMethod() { params.reset(); } // expect: cuda-device-variable-in-host
void setsPointer(float *p) { buffer = p; } // expect: cuda-device-variable-in-host
void frees() { cudaFree(table); } // expect: cuda-device-variable-in-host
void hostMemset() { memset(table, 0, sizeof table); } // expect: cuda-device-variable-in-host
void hostMemcpy(const float *v) { memcpy(table, v, sizeof table); } // expect: cuda-device-variable-in-host
void clears() { CHECK(cudaMemset(&counter, 0, sizeof(int))); } // expect: cuda-device-variable-in-host
void passesArray() { twice<<<1, 16>>>(table, 16); } // expect: cuda-device-variable-in-host
void passesAddress() { countThreads<<<1, 1>>>(&counter); } // expect: cuda-device-variable-in-host
void passesValue(float *v) { fill<<<1, 32>>>(v, counter); } // expect: cuda-device-variable-in-host
void sizesGrid(float *v) { fill<<<params.steps, 32>>>(v, 32); } // expect: cuda-device-variable-in-host

void fillsInLoop() {
  for (int i = 0; i < 16; ++i)
    table[i] = i; // expect: cuda-device-variable-in-host
}

void polls(float *v) {
  while (counter < 10) // expect: cuda-device-variable-in-host
    twice<<<1, 1>>>(v, 1);
}

void copies(float *host, cudaStream_t s) {
  cudaMemcpy(table, host, sizeof table, cudaMemcpyHostToDevice); // expect: cuda-device-variable-in-host
  cudaMemcpy(host, &table[4], sizeof(float), cudaMemcpyDeviceToHost); // expect: cuda-device-variable-in-host
  cudaMemcpyAsync(&gain, host, sizeof gain, cudaMemcpyHostToDevice, s); // expect: cuda-device-variable-in-host
  cudaMemcpy2D(table, 16, host, 16, 16, 4, cudaMemcpyHostToDevice); // expect: cuda-device-variable-in-host
}

void throughAlias() {
  float *p = table;
  twice<<<1, 16>>>(p, 16); // expect: cuda-device-variable-in-host
}

void throughReference() {
  int &c = counter;
  c = 0; // expect: cuda-device-variable-in-host
}

static void launch(float *v) { twice<<<1, 16>>>(v, 16); }
void throughHelper() { launch(table); } // expect: cuda-device-variable-in-host

template <class T> void zero(T *device) { cudaMemset(device, 0, sizeof(T)); }
void throughTemplate() { zero(&counter); } // expect: cuda-device-variable-in-host

void inHostLambda() {
  auto peek = [] { return counter; }; // expect: cuda-device-variable-in-host
  use(peek());
}

template <class T> __device__ T threshold;
void variableTemplate() { threshold<float> = 1; } // expect: cuda-device-variable-in-host

struct Engine {
  int seen;
  Engine() : seen(counter) {} // expect: cuda-device-variable-in-host
};

__constant__ float smallTable[16];
template <bool IsSmall> __global__ void lookUp(const float *table, float *out) {
  *out = (IsSmall ? smallTable : table)[0];
}
void lookUpLarge(float *out) { lookUp<false><<<1, 1>>>(smallTable, out); } // expect: cuda-device-variable-in-host
