// What the probes share. A probe makes a claim about CUDA on one line, and the linter must
// flag exactly the lines that claim a failure.
#pragma once

#include <initializer_list>
#include <stdio.h>

inline int wrongClaims = 0;
inline bool isWarm = false;

inline void judge(bool holds, const char *probe) {
  cudaDeviceSynchronize();
  cudaGetLastError();
  if (holds || !isWarm)
    return;
  printf("wrong: %s\n", probe);
  ++wrongClaims;
}

// The first use of a kernel or of a call may wait while it is loaded.
inline int runProbes(std::initializer_list<void (*)()> probes) {
  for (int round = 0; round < 2; ++round, isWarm = true)
    for (auto probe : probes)
      probe();
  printf("%d of %zu claims are wrong\n", wrongClaims, probes.size());
  return wrongClaims != 0;
}

inline cudaStream_t stream(unsigned flags) { cudaStream_t s; cudaStreamCreateWithFlags(&s, flags); return s; }
inline cudaStream_t blocking() { return stream(cudaStreamDefault); }
inline cudaStream_t nonBlocking() { return stream(cudaStreamNonBlocking); }
inline cudaEvent_t event() { cudaEvent_t e; cudaEventCreate(&e); return e; }
inline int *device() { int *p; cudaMalloc(&p, 4); cudaMemset(p, 0, 4); cudaDeviceSynchronize(); return p; }
inline int *pooled() { int *p; cudaMallocAsync(&p, 4, 0); cudaDeviceSynchronize(); return p; }
inline int *pinned() { int *p; cudaMallocHost(&p, 4); *p = 0; return p; }
inline int *managed() { int *p; cudaMallocManaged(&p, 4); *p = 0; return p; }
