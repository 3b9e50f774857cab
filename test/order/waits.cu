// Which calls wait for earlier work, and which streams for each other.
// RUN: %{expect} --driver-only %s
// RUN: grep -n '^void.*RUNNING(' %s | cut -d: -f1 > %t.claims
// RUN: grep -n '^void.*expect:' %s | cut -d: -f1 | diff - %t.claims
// RUN: %if gpu %{ nvcc -std=c++17 -arch=native %s -o %t && %t %}
#include "Inputs/probes.h"

#define FINISHED(result) judge((result) == 1, __func__)
#define RUNNING(result) judge((result) == 0, __func__)

__global__ void slow(int *done) {
  for (long long start = clock64(); clock64() - start < 100000000;) {}
  *done = 1;
}
__global__ void look(const int *done, int *seen) { *seen = *done; }

int *start(cudaStream_t s) { int *done = pinned(); slow<<<1, 1, 0, s>>>(done); return done; }
int result(const int *seen) { cudaDeviceSynchronize(); return *seen; }

void deviceMemset() { int *d = device(); int *done = start(0); cudaMemset(d, 0, 4); RUNNING(*done); } // expect: cuda-missing-synchronization
void pinnedMemset() { int *h = pinned(); int *done = start(0); cudaMemset(h, 0, 4); FINISHED(*done); }
void managedMemset() { int *m = managed(); int *done = start(0); cudaMemset(m, 0, 4); FINISHED(*done); }
void deviceCopy() { int *a = device(), *b = device(); int *done = start(0); cudaMemcpy(a, b, 4, cudaMemcpyDeviceToDevice); RUNNING(*done); } // expect: cuda-missing-synchronization
void peerCopy() { int *a = device(), *b = device(); int *done = start(0); cudaMemcpyPeer(a, 0, b, 0, 4); RUNNING(*done); } // expect: cuda-missing-synchronization
void upload() { int *d = device(), h = 0; int *done = start(0); cudaMemcpy(d, &h, 4, cudaMemcpyHostToDevice); FINISHED(*done); }
void download() { int *d = device(), h; int *done = start(blocking()); cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost); FINISHED(*done); }
void downloadBesideNonBlocking() { int *d = device(), h; int *done = start(nonBlocking()); cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost); RUNNING(*done); } // expect: cuda-missing-synchronization
void asyncPageableUpload() { int *d = device(), h = 0; int *done = start(0); cudaMemcpyAsync(d, &h, 4, cudaMemcpyHostToDevice); RUNNING(*done); } // expect: cuda-missing-synchronization
void asyncPageableDownload() { int *d = device(), h; int *done = start(0); cudaMemcpyAsync(&h, d, 4, cudaMemcpyDeviceToHost); FINISHED(*done); }
void asyncPinnedDownload() { int *d = device(), *h = pinned(); int *done = start(0); cudaMemcpyAsync(h, d, 4, cudaMemcpyDeviceToHost); RUNNING(*done); } // expect: cuda-missing-synchronization
void asyncPinnedToPinned() { int *a = pinned(), *b = pinned(); int *done = start(0); cudaMemcpyAsync(a, b, 4, cudaMemcpyDefault); FINISHED(*done); }
void asyncManagedToPinned() { int *a = pinned(), *b = managed(); int *done = start(0); cudaMemcpyAsync(a, b, 4, cudaMemcpyDefault); RUNNING(*done); } // expect: cuda-missing-synchronization
void asyncPinnedToManaged() { int *a = managed(), *b = pinned(); int *done = start(0); cudaMemcpyAsync(a, b, 4, cudaMemcpyDefault); RUNNING(*done); } // expect: cuda-missing-synchronization
void allocation() { int *d; int *done = start(0); cudaMalloc(&d, 4); RUNNING(*done); } // expect: cuda-missing-synchronization
void release() { int *d = device(); int *done = start(nonBlocking()); cudaFree(d); FINISHED(*done); }
void releaseOfPool() { int *d = pooled(); int *done = start(nonBlocking()); cudaFree(d); RUNNING(*done); } // expect: cuda-missing-synchronization
void releaseOfPinned() { int *h = pinned(); int *done = start(nonBlocking()); cudaFreeHost(h); FINISHED(*done); }
void sameStream() { cudaStream_t s = nonBlocking(); int *done = start(s); cudaStreamSynchronize(s); FINISHED(*done); }
void legacyForBlocking() { int *done = start(blocking()); cudaStreamSynchronize(0); FINISHED(*done); }
void blockingForLegacy() { cudaStream_t s = blocking(); int *done = start(0); cudaStreamSynchronize(s); RUNNING(*done); } // expect: cuda-missing-synchronization
void perThreadForBlocking() { int *done = start(blocking()); cudaStreamSynchronize(cudaStreamPerThread); RUNNING(*done); } // expect: cuda-missing-synchronization
void legacyForPerThread() { int *done = start(cudaStreamPerThread); cudaStreamSynchronize(0); FINISHED(*done); }
void destroyedStream() { cudaStream_t s = blocking(); int *done = start(s); cudaStreamDestroy(s); RUNNING(*done); } // expect: cuda-missing-synchronization
void oneQuery() { int *done = start(0); cudaStreamQuery(0); RUNNING(*done); } // expect: cuda-missing-synchronization
void polling() { int *done = start(0); while (cudaStreamQuery(0) == cudaErrorNotReady) {} FINISHED(*done); }
void eventElsewhere() { cudaStream_t s = blocking(); cudaEvent_t e = event(); int *done = start(blocking()); cudaEventRecord(e, s); cudaEventSynchronize(e); RUNNING(*done); } // expect: cuda-missing-synchronization
void eventInLegacy() { cudaEvent_t e = event(); int *done = start(blocking()); cudaEventRecord(e); cudaEventSynchronize(e); FINISHED(*done); }
void eventNeverRecorded() { cudaEvent_t e = event(); int *done = start(0); cudaEventSynchronize(e); RUNNING(*done); } // expect: cuda-missing-synchronization

#define BEGIN(first, second)                                                   \
  cudaStream_t a = first, b = second;                                          \
  int *done = device(), *spare = device(), *seen = pinned();                   \
  (void)spare;                                                                 \
  slow<<<1, 1, 0, a>>>(done)

void blockingAfterLegacy() { BEGIN(0, blocking()); look<<<1, 1, 0, b>>>(done, seen); FINISHED(result(seen)); }
void legacyAfterBlocking() { BEGIN(blocking(), 0); look<<<1, 1, 0, b>>>(done, seen); FINISHED(result(seen)); }
void twoBlocking() { BEGIN(blocking(), blocking()); look<<<1, 1, 0, b>>>(done, seen); RUNNING(result(seen)); } // expect: cuda-stream-race
void nonBlockingAfterLegacy() { BEGIN(0, nonBlocking()); look<<<1, 1, 0, b>>>(done, seen); RUNNING(result(seen)); } // expect: cuda-stream-race
void legacyAfterNonBlocking() { BEGIN(nonBlocking(), 0); look<<<1, 1, 0, b>>>(done, seen); RUNNING(result(seen)); } // expect: cuda-stream-race
void perThreadAfterBlocking() { BEGIN(blocking(), cudaStreamPerThread); look<<<1, 1, 0, b>>>(done, seen); RUNNING(result(seen)); } // expect: cuda-stream-race
void throughLegacy() { BEGIN(blocking(), blocking()); cudaMemsetAsync(spare, 0, 4); look<<<1, 1, 0, b>>>(done, seen); FINISHED(result(seen)); }
void pastAllocation() { BEGIN(blocking(), blocking()); cudaMalloc(&spare, 4); look<<<1, 1, 0, b>>>(done, seen); RUNNING(result(seen)); } // expect: cuda-stream-race
void pastPinnedAllocation() { BEGIN(blocking(), blocking()); cudaMallocHost(&spare, 4); look<<<1, 1, 0, b>>>(done, seen); RUNNING(result(seen)); } // expect: cuda-stream-race
void pastMemset() { BEGIN(nonBlocking(), nonBlocking()); cudaMemset(spare, 0, 4); look<<<1, 1, 0, b>>>(done, seen); RUNNING(result(seen)); } // expect: cuda-stream-race
void throughEvent() { BEGIN(nonBlocking(), nonBlocking()); cudaEvent_t e = event(); cudaEventRecord(e, a); cudaStreamWaitEvent(b, e); look<<<1, 1, 0, b>>>(done, seen); FINISHED(result(seen)); }
void eventRecordedAgain() { BEGIN(nonBlocking(), nonBlocking()); cudaEvent_t e = event(); cudaEventRecord(e, a); cudaEventRecord(e, b); cudaStreamWaitEvent(b, e); look<<<1, 1, 0, b>>>(done, seen); RUNNING(result(seen)); } // expect: cuda-stream-race

int main() {
  return runProbes({
      deviceMemset, pinnedMemset, managedMemset, deviceCopy, peerCopy, upload, download,
      downloadBesideNonBlocking, asyncPageableUpload, asyncPageableDownload, asyncPinnedDownload,
      asyncPinnedToPinned, asyncManagedToPinned, asyncPinnedToManaged, allocation, release,
      releaseOfPool, releaseOfPinned, sameStream, legacyForBlocking, blockingForLegacy,
      perThreadForBlocking, legacyForPerThread, destroyedStream, oneQuery, polling, eventElsewhere,
      eventInLegacy, eventNeverRecorded, blockingAfterLegacy, legacyAfterBlocking, twoBlocking,
      nonBlockingAfterLegacy, legacyAfterNonBlocking, perThreadAfterBlocking, throughLegacy,
      pastAllocation, pastPinnedAllocation, pastMemset, throughEvent, eventRecordedAgain});
}
