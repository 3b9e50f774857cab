// What the tests of the checks on order share.
#pragma once

#include "common.h"

const cudaMemcpyKind Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;

inline cudaStream_t blocking() { cudaStream_t s; cudaStreamCreate(&s); return s; }
inline cudaStream_t nonBlocking() { cudaStream_t s; cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking); return s; }
inline cudaEvent_t event() { cudaEvent_t e; cudaEventCreate(&e); return e; }
template <class T = float> T *fresh(size_t n = 64) { T *p; cudaMalloc(&p, n * sizeof(T)); return p; }
template <class T = float> T *zeros(size_t n = 64) { T *p = fresh<T>(n); cudaMemset(p, 0, n * sizeof(T)); cudaDeviceSynchronize(); return p; }
inline float *pinned(size_t n = 64) { float *p; cudaMallocHost(&p, n * sizeof(float)); return p; }
template <class T> T first(const T *d) { T h; cudaMemcpy(&h, d, sizeof h, Down); return h; }
