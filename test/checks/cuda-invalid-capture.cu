// test/order/captures.cu has each kind of call. These are the ways to reach one.
// RUN: %{expect} %s | FileCheck %s
#include "Inputs/streams.h"

// CHECK: warning: 'cudaMalloc' fails, and the capture with it
// CHECK: note: the capture begins here
// CHECK: note: reached from here
static void withWorkspace(float *out, cudaStream_t s) {
  float *work;
  cudaMalloc(&work, 256); // expect: cuda-invalid-capture
  fill<<<1, 64, 0, s>>>(work, 64);
  step<<<1, 64, 0, s>>>(work, out, 64);
  cudaFree(work);
}
void inHelper(float *out, cudaStream_t s, cudaGraph_t *graph) {
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  withWorkspace(out, s);
  cudaStreamEndCapture(s, graph);
}

template <class Body> static void record(cudaStream_t s, Body body) {
  cudaGraph_t graph;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeRelaxed);
  body();
  cudaStreamEndCapture(s, &graph);
}
void inLambda(float *d, cudaStream_t s) { record(s, [&] { fill<<<1, 64, 0, s>>>(d, 64); CHECK(cudaStreamSynchronize(s)); }); } // expect: cuda-invalid-capture
void afterUnseenCode(cudaStream_t s) { record(s, [] { decide(); cudaDeviceSynchronize(); }); } // expect: cuda-invalid-capture
void inLoop(float *d, int n) { record(blocking(), [=] { for (int i = 0; i < n; ++i) twice<<<1, 64>>>(d, 64); }); } // expect: cuda-invalid-capture
void ofTheDefault() { cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal); } // expect: cuda-invalid-capture
