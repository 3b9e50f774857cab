// RUN: %{expect} %s
#include "Inputs/common.h"
#include <cuda.h>
#include <vector>

void destination(const float *host, int n) {
  float *v;
  cudaMalloc((void **)&v, n * sizeof(float));
  cudaMemcpy(&v, host, n * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-memcpy-pointer-address
}

void source(float *host, int n) {
  float *v;
  cudaMalloc(&v, n * sizeof(float));
  CHECK(cudaMemcpy(host, &v, n * sizeof(float), cudaMemcpyDeviceToHost)); // expect: cuda-memcpy-pointer-address
}

void both(int n) {
  float *v, *host = new float[n]();
  cudaMalloc(&v, n * sizeof(float));
  cudaMemcpy((void **)&v, (void **)&host, n * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-memcpy-pointer-address
}

void parameters(float *host, const float *device, int n) {
  cudaMemcpy(&host, device, n * sizeof(float), cudaMemcpyDeviceToHost); // expect: cuda-memcpy-pointer-address
}

void arrayParameter(float *device, float values[64]) {
  cudaMemcpy(device, &values, 64 * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-memcpy-pointer-address
}

void oneInt(int *host, const int *device) {
  cudaMemcpy(&host, device, sizeof(int), cudaMemcpyDeviceToHost); // expect: cuda-memcpy-pointer-address
}

// A double is as wide as a pointer, but the pointer does not live on the device.
void oneDouble(double x) {
  double *v;
  cudaMalloc(&v, sizeof(double));
  cudaMemcpy(&v, &x, sizeof(double), cudaMemcpyHostToDevice); // expect: cuda-memcpy-pointer-address
}

void oneDoubleBack(const double *device) {
  double *sum = (double *)malloc(sizeof(double));
  cudaMemcpy(&sum, device, sizeof(double), cudaMemcpyDeviceToHost); // expect: cuda-memcpy-pointer-address
  use(*sum);
}

void cleared(int n) {
  int *bins;
  cudaMalloc(&bins, n * sizeof(int));
  VERIFY(cudaMemset(&bins, 0, n * sizeof(int))); // expect: cuda-memcpy-pointer-address
}

void family(float *a, float *b, size_t pitch, int n, cudaStream_t s) {
  cudaMemcpyAsync(&a, b, n * sizeof(float), cudaMemcpyDeviceToDevice, s); // expect: cuda-memcpy-pointer-address
  cudaMemcpy2D(a, pitch, &b, pitch, n * sizeof(float), n, cudaMemcpyHostToDevice); // expect: cuda-memcpy-pointer-address
  cudaMemcpyPeer(&a, 0, b, 1, n * sizeof(float)); // expect: cuda-memcpy-pointer-address
  cudaMemsetAsync(&a, 0, n * sizeof(float), s); // expect: cuda-memcpy-pointer-address
  cudaMemset2D(&a, pitch, 0, n * sizeof(float), n); // expect: cuda-memcpy-pointer-address
}

void driverApi(CUdeviceptr device, float *host, int n) {
  cuMemcpyDtoH(&host, device, n * sizeof(float)); // expect: cuda-memcpy-pointer-address
}

void graphNode(cudaGraph_t graph, float *device, float *host, int n) {
  cudaGraphNode_t node;
  cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, device, &host, n * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-memcpy-pointer-address
}

__constant__ float filter[16];
void symbolData(const float *taps) {
  cudaMemcpyToSymbol(filter, &taps, 16 * sizeof(float)); // expect: cuda-memcpy-pointer-address
}

struct Image {
  unsigned char *host, *device;
  size_t bytes;
  void upload() {
    cudaMemcpy(&device, host, bytes, cudaMemcpyHostToDevice); // expect: cuda-memcpy-pointer-address
  }
};

struct Settings { int a, b, c, d; };
void structPointer(Settings *device, const Settings *host) {
  cudaMemcpy(device, &host, sizeof(Settings), cudaMemcpyHostToDevice); // expect: cuda-memcpy-pointer-address
}

void rowOfTable(float *device, float **rows, int n) {
  for (int r = 0; r < n; ++r)
    cudaMemcpy(device + r * n, &rows[r], n * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-memcpy-pointer-address
}

template <class T> void download(T *host, const T *device, int n) {
  cudaMemcpy(&host, device, n * sizeof(T), cudaMemcpyDeviceToHost); // expect: cuda-memcpy-pointer-address
}
template void download(int *, const int *, int);
template void download(float *, const float *, int);

static void upload(void *to, const void *from, size_t bytes) { CHECK(cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice)); }
void throughHelper(const std::vector<float> &host) {
  float *v;
  cudaMalloc(&v, host.size() * sizeof(float));
  upload(&v, host.data(), host.size() * sizeof(float)); // expect: cuda-memcpy-pointer-address
}

void forgotToDereference(float **out, const float *host, int n) {
  cudaMalloc(out, n * sizeof(float));
  cudaMemcpy(out, host, n * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-memcpy-pointer-address
}

struct Bytes {
  char *device;
  size_t length;
  void clear() { cudaMemset(&device, 0, length); } // expect: cuda-memcpy-pointer-address
};

void wideIntegers(size_t *device, size_t *host, size_t bytes) {
  cudaMemcpy(device, &host, bytes, cudaMemcpyHostToDevice); // expect: cuda-memcpy-pointer-address
}

void sizeIsWrongToo(float *v, float *host) {
  cudaMemcpy(&v, host, sizeof v, cudaMemcpyHostToDevice); // expect: cuda-memcpy-pointer-address
}

void fillAsWideAsPointer() {
  long long *total;
  cudaMalloc(&total, sizeof(long long));
  cudaMemset(&total, 0, sizeof(long long)); // expect: cuda-memcpy-pointer-address
}
