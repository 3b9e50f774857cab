// Which calls end the capture of a stream with an error.
// RUN: %{expect} --driver-only %s
// RUN: grep -n '^void.*REFUSED(' %s | cut -d: -f1 > %t.claims
// RUN: grep -n '^void.*expect:' %s | cut -d: -f1 | diff - %t.claims
// RUN: %if gpu %{ nvcc -std=c++17 -arch=native %s -o %t && %t %}
#include "Inputs/probes.h"

#define BEGIN(origin, mode)                                                    \
  cudaStream_t s = origin, other = nonBlocking();                              \
  cudaEvent_t e = event();                                                     \
  cudaGraph_t graph;                                                           \
  int *d = device(), *h = pinned();                                            \
  (void)other, (void)e, (void)d, (void)h;                                      \
  cudaStreamBeginCapture(s, cudaStreamCaptureMode##mode)
#define ALLOWED() judge(cudaStreamEndCapture(s, &graph) == cudaSuccess, __func__)
#define REFUSED() judge(cudaStreamEndCapture(s, &graph) != cudaSuccess, __func__)

__global__ void touch(int *p) { *p = 1; }
static void follow(cudaStream_t later, cudaStream_t earlier, cudaEvent_t e) {
  cudaEventRecord(e, earlier);
  cudaStreamWaitEvent(later, e);
}

void launch() { BEGIN(blocking(), Global); touch<<<1, 1, 0, s>>>(d); ALLOWED(); }
void allocation() { BEGIN(nonBlocking(), Global); cudaMalloc(&d, 4); REFUSED(); } // expect: cuda-invalid-capture
void allocationThreadLocal() { BEGIN(nonBlocking(), ThreadLocal); cudaMalloc(&d, 4); REFUSED(); } // expect: cuda-invalid-capture
void allocationRelaxed() { BEGIN(nonBlocking(), Relaxed); cudaMalloc(&d, 4); ALLOWED(); }
void pitchedAllocation() { BEGIN(nonBlocking(), Global); size_t pitch; cudaMallocPitch(&d, &pitch, 4, 4); REFUSED(); } // expect: cuda-invalid-capture
void volumeAllocation() { BEGIN(nonBlocking(), Global); cudaPitchedPtr p; cudaMalloc3D(&p, make_cudaExtent(4, 4, 4)); REFUSED(); } // expect: cuda-invalid-capture
void arrayAllocation() { BEGIN(nonBlocking(), Global); cudaArray_t a; auto kind = cudaCreateChannelDesc<int>(); cudaMallocArray(&a, &kind, 4); REFUSED(); } // expect: cuda-invalid-capture
void managedAllocation() { BEGIN(nonBlocking(), Global); cudaMallocManaged(&d, 4); REFUSED(); } // expect: cuda-invalid-capture
void pinnedAllocation() { BEGIN(nonBlocking(), Global); cudaMallocHost(&d, 4); REFUSED(); } // expect: cuda-invalid-capture
void poolAllocation() { BEGIN(nonBlocking(), Global); cudaMallocAsync(&d, 4, s); cudaFreeAsync(d, s); ALLOWED(); }
void release() { BEGIN(nonBlocking(), Global); cudaFree(d); REFUSED(); } // expect: cuda-invalid-capture
void releaseOfNull() { BEGIN(nonBlocking(), Global); cudaFree(nullptr); REFUSED(); } // expect: cuda-invalid-capture
void releaseOfPinned() { BEGIN(nonBlocking(), Global); cudaFreeHost(h); REFUSED(); } // expect: cuda-invalid-capture
void deviceWait() { BEGIN(nonBlocking(), Relaxed); cudaDeviceSynchronize(); REFUSED(); } // expect: cuda-invalid-capture
void streamWait() { BEGIN(nonBlocking(), Relaxed); cudaStreamSynchronize(s); REFUSED(); } // expect: cuda-invalid-capture
void streamQuery() { BEGIN(nonBlocking(), Relaxed); cudaStreamQuery(s); REFUSED(); } // expect: cuda-invalid-capture
void otherStreamWait() { BEGIN(nonBlocking(), Relaxed); cudaStreamSynchronize(other); ALLOWED(); }
void eventWait() { BEGIN(nonBlocking(), Relaxed); cudaEventRecord(e, s); cudaEventSynchronize(e); REFUSED(); } // expect: cuda-invalid-capture
void legacyLaunch() { BEGIN(blocking(), Relaxed); touch<<<1, 1>>>(d); REFUSED(); } // expect: cuda-invalid-capture
void legacyLaunchBeside() { BEGIN(nonBlocking(), Global); touch<<<1, 1>>>(d); ALLOWED(); }
void legacyCopy() { BEGIN(blocking(), Relaxed); cudaMemcpy(h, d, 4, cudaMemcpyDeviceToHost); REFUSED(); } // expect: cuda-invalid-capture
void legacyCopyBeside() { BEGIN(nonBlocking(), Global); cudaMemcpy(h, d, 4, cudaMemcpyDeviceToHost); ALLOWED(); }
void legacyMemset() { BEGIN(blocking(), Relaxed); cudaMemset(d, 0, 4); REFUSED(); } // expect: cuda-invalid-capture
void legacyWait() { BEGIN(blocking(), Relaxed); cudaStreamSynchronize(0); REFUSED(); } // expect: cuda-invalid-capture
void joinedFork() { BEGIN(nonBlocking(), Global); follow(other, s, e); touch<<<1, 1, 0, other>>>(d); follow(s, other, e); ALLOWED(); }
void openFork() { BEGIN(nonBlocking(), Global); follow(other, s, e); touch<<<1, 1, 0, other>>>(d); REFUSED(); } // expect: cuda-invalid-capture

int main() {
  return runProbes({
      launch, allocation, allocationThreadLocal, allocationRelaxed, pitchedAllocation,
      volumeAllocation, arrayAllocation, managedAllocation, pinnedAllocation, poolAllocation,
      release, releaseOfNull, releaseOfPinned, deviceWait, streamWait, streamQuery, otherStreamWait,
      eventWait, legacyLaunch, legacyLaunchBeside, legacyCopy, legacyCopyBeside, legacyMemset,
      legacyWait, joinedFork, openFork});
}
