// RUN: %{expect} %s
#include "Inputs/common.h"
#include <vector>

static float *deviceArray(int n) {
  float *p;
  CHECK(cudaMalloc(&p, n * sizeof(float)));
  return p;
}

void uploadWithDownloadKind() {
  float h[4] = {1, 2, 3, 4}, *d = deviceArray(4);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyDeviceToHost); // expect: cuda-memcpy-direction
  twice<<<1, 4>>>(d, 4);
}

void downloadWithUploadKind() {
  float h[4], *d = deviceArray(4);
  fill<<<1, 4>>>(d, 4);
  CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyHostToDevice)); // expect: cuda-memcpy-direction
}

void operandsSwapped(int n) {
  std::vector<float> h(n, 1);
  float *d = deviceArray(n);
  cudaMemcpy(h.data(), d, n * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-memcpy-direction
  twice<<<1, n>>>(d, n);
}

void deviceToDeviceFromHost() {
  float x = 1;
  cudaMemcpy(deviceArray(1), &x, sizeof x, cudaMemcpyDeviceToDevice); // expect: cuda-memcpy-direction
}

void hostToHostFromDevice(float *h) {
  cudaMemcpy(h, deviceArray(4), 16, cudaMemcpyHostToHost); // expect: cuda-memcpy-direction
}

void bothOnDevice() {
  cudaMemcpy(deviceArray(4), deviceArray(4), 16, cudaMemcpyHostToDevice); // expect: cuda-memcpy-direction
}

void bothOnHost() {
  float a[4] = {}, *b = new float[4];
  cudaMemcpy(b, a, sizeof a, cudaMemcpyDeviceToHost); // expect: cuda-memcpy-direction
}

int oneSideKnown(const int *d) {
  int n;
  cudaMemcpy(&n, d, sizeof n, cudaMemcpyHostToDevice); // expect: cuda-memcpy-direction
  return n;
}

void kindInConstant(const float *h) {
  const cudaMemcpyKind kind = cudaMemcpyDeviceToHost;
  cudaMemcpy(deviceArray(4), h, 16, kind); // expect: cuda-memcpy-direction
}

void family(cudaStream_t s, cudaGraph_t graph, cudaArray_t array) {
  static float h[4][4];
  float *d = deviceArray(16);
  cudaGraphNode_t node;
  cudaMemcpyAsync(d, h, sizeof h, cudaMemcpyDeviceToHost, s); // expect: cuda-memcpy-direction
  cudaStreamSynchronize(s);
  cudaMemcpy2D(h, 16, d, 16, 16, 4, cudaMemcpyHostToDevice); // expect: cuda-memcpy-direction
  cudaMemcpy2DAsync(d, 16, h, 16, 16, 4, cudaMemcpyDeviceToDevice, s); // expect: cuda-memcpy-direction
  cudaMemcpy2DToArray(array, 0, 0, h, 16, 16, 4, cudaMemcpyDeviceToDevice); // expect: cuda-memcpy-direction
  cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, d, h, sizeof h, cudaMemcpyDeviceToHost); // expect: cuda-memcpy-direction
}

void volume() {
  static float h[4][4][4];
  cudaMemcpy3DParms p = {};
  p.srcPtr = make_cudaPitchedPtr(h, 16, 4, 4);
  p.dstPtr = make_cudaPitchedPtr(deviceArray(64), 16, 4, 4);
  p.extent = make_cudaExtent(16, 4, 4);
  p.kind = cudaMemcpyDeviceToHost;
  cudaMemcpy3D(&p); // expect: cuda-memcpy-direction
}

__constant__ float weights[4];
void symbols(float *h) {
  cudaMemcpyToSymbol(weights, h, 16, 0, cudaMemcpyDeviceToHost); // expect: cuda-memcpy-direction
  cudaMemcpyFromSymbol(h, weights, 16, 0, cudaMemcpyHostToDevice); // expect: cuda-memcpy-direction
}

class Field {
  float *host, *device;
public:
  Field() : host(new float[16]()) { cudaMalloc(&device, 64); }
  void push() { cudaMemcpy(device, host, 64, cudaMemcpyHostToDevice); }
  void pull() { cudaMemcpy(host, device, 64, cudaMemcpyHostToDevice); } // expect: cuda-memcpy-direction
};

template <class T> void toHost(T *h, const T *d, int n) {
  cudaMemcpy(h, d, n * sizeof(T), cudaMemcpyHostToDevice); // expect: cuda-memcpy-direction
}
void spelledInHelper() {
  float h[4];
  toHost(h, deviceArray(4), 4);
}

static void transfer(void *to, const void *from, size_t n, cudaMemcpyKind kind) { CHECK(cudaMemcpy(to, from, n, kind)); }
void spelledAtTheCall() {
  float h[4];
  transfer(h, deviceArray(4), sizeof h, cudaMemcpyHostToDevice); // expect: cuda-memcpy-direction
}
