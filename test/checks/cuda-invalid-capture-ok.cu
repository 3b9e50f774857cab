// RUN: %{expect} --checks='cuda-*' %s
#include "Inputs/streams.h"

template <class Body> static void record(cudaStream_t s, Body body) {
  cudaGraph_t graph;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  body();
  cudaStreamEndCapture(s, &graph);
}

void beforeAndAfter(cudaStream_t s) { float *d = zeros(); record(s, [=] { twice<<<1, 64, 0, s>>>(d, 64); }); cudaFree(d); }
void originMayBeNonBlocking(float *d, cudaStream_t s) { record(s, [=] { twice<<<1, 64>>>(d, 64); }); }

static float *workspace;
static void lazily() { if (!workspace) cudaMalloc(&workspace, 256); }
void warmedUp(cudaStream_t s) { lazily(); record(s, [] { lazily(); }); }
void warmedUpElsewhere(cudaStream_t s) { record(s, [] { lazily(); }); }

void asksFirst(cudaStream_t s) {
  record(s, [=] {
    cudaStreamCaptureStatus status;
    cudaStreamIsCapturing(s, &status);
    if (status == cudaStreamCaptureStatusNone) cudaStreamSynchronize(s);
  });
}

void changesTheMode(cudaStream_t s) {
  record(s, [] {
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    cudaThreadExchangeStreamCaptureMode(&mode);
    fresh();
    cudaThreadExchangeStreamCaptureMode(&mode);
  });
}

void capturesOrWaits(bool capture, float *d, cudaStream_t s, cudaGraph_t *graph) {
  if (capture) cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  twice<<<1, 64, 0, s>>>(d, 64);
  if (capture) cudaStreamEndCapture(s, graph);
  cudaStreamSynchronize(s);
}

void endedOutOfSight(cudaStream_t s) { cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal); decide(); cudaDeviceSynchronize(); }

void forksJoinedInALoop(float *d) {
  cudaStream_t origin = blocking(), sides[4];
  cudaEvent_t fork = event(), done[4];
  for (int k = 0; k < 4; ++k) { cudaStreamCreate(&sides[k]); cudaEventCreate(&done[k]); }
  record(origin, [&] {
    cudaEventRecord(fork, origin);
    for (int k = 0; k < 4; ++k) {
      cudaStreamWaitEvent(sides[k], fork);
      twice<<<1, 64, 0, sides[k]>>>(d + 64 * k, 64);
      cudaEventRecord(done[k], sides[k]);
    }
    for (int k = 3; k >= 0; --k) cudaStreamWaitEvent(origin, done[k]);
  });
}
