// RUN: %{expect} %s
#include "Inputs/common.h"
#include <cuda.h>
#include <vector>

void countAllocated(int n) {
  float *v;
  cudaMalloc(&v, n); // expect: cuda-buffer-size
  fill<<<1, n>>>(v, n);
}

void countCopied(const float *h, int n) {
  float *v;
  cudaMalloc(&v, n * sizeof(float));
  cudaMemcpy(v, h, n, cudaMemcpyHostToDevice); // expect: cuda-buffer-size
  twice<<<1, n>>>(v, n);
}

#define N 1024
void constantCount() {
  float h[N], *v;
  cudaMalloc(&v, N * sizeof(float));
  fill<<<4, 256>>>(v, N);
  CHECK(cudaMemcpy(h, v, N, cudaMemcpyDeviceToHost)); // expect: cuda-buffer-size
  for (int i = 0; i < N; ++i)
    use(h[i]);
}

void productOfCounts(int rows, int columns) {
  float *v;
  cudaMalloc(&v, rows * columns * sizeof(float));
  cudaMemset(v, 0, rows * columns); // expect: cuda-buffer-size
  twice<<<rows, columns>>>(v, rows * columns);
}

void vectorSize(float *d, const std::vector<float> &h) {
  cudaMemcpy(d, h.data(), h.size(), cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}

void sizeOfVector(float *d, const std::vector<float> &h) {
  cudaMemcpy(d, h.data(), sizeof(h), cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}

void indexedOnHost(int n) {
  double *v;
  cudaMallocManaged(&v, n); // expect: cuda-buffer-size
  for (int i = 0; i < n; ++i)
    v[i] = 0;
}

void sizeOfPointer(float *d, const float *h) {
  cudaMemcpy(d, h, sizeof(h), cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}

struct Particle { double x, y, z; };
void allocatesPointerSize() {
  Particle *p;
  cudaMalloc(&p, sizeof(p)); // expect: cuda-buffer-size
}

void pointerSizedElements(int n) {
  Particle *p;
  cudaMalloc(&p, n * sizeof(Particle *)); // expect: cuda-buffer-size
}

void narrowerType(int n) {
  double *v;
  cudaMalloc((void **)&v, n * sizeof(float)); // expect: cuda-buffer-size
}

void tableOfElements(int n) {
  float **rows;
  cudaMalloc(&rows, n * sizeof(float)); // expect: cuda-buffer-size
}

void sizeOfProduct(float *d, const float *h, int n) {
  cudaMemcpy(d, h, sizeof(n * sizeof(float)), cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}

void beyondAllocation(const float *h) {
  float *v;
  cudaMalloc(&v, 16 * sizeof(float));
  cudaMemcpy(v, h, 32 * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}

void beyondFromOffset(const float *h) {
  float *v;
  cudaMalloc(&v, 16 * sizeof(float));
  cudaMemcpy(v + 8, h, 16 * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}

void multipliedTwice(const float *h, int n) {
  size_t bytes = n * sizeof(float);
  float *v;
  cudaMalloc(&v, bytes);
  cudaMemcpy(v, h, bytes * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}

void beyondHostArray(const float *d) {
  float h[8];
  cudaMemcpy(h, d, 16 * sizeof(float), cudaMemcpyDeviceToHost); // expect: cuda-buffer-size
}

void beyondScalar(const int *d) {
  int n;
  cudaMemcpy(&n, d, 4 * sizeof(int), cudaMemcpyDeviceToHost); // expect: cuda-buffer-size
}

__constant__ float weights[8];
void beyondSymbol(const float *h) {
  cudaMemcpyToSymbol(weights, h, 9 * sizeof(float)); // expect: cuda-buffer-size
  cudaMemcpyToSymbol(weights, h, sizeof weights, sizeof(float)); // expect: cuda-buffer-size
}

void widthInElements(const float *h, int width, int height) {
  float *v;
  size_t pitch;
  cudaMallocPitch(&v, &pitch, width * sizeof(float), height);
  cudaMemcpy2D(v, pitch, h, width * sizeof(float), width, height, cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}

void driverApi() {
  CUdeviceptr v;
  cuMemAlloc(&v, 64);
  static float h[32];
  cuMemcpyHtoD(v, h, sizeof h); // expect: cuda-buffer-size
}

template <class T> struct DeviceArray {
  T *data;
  size_t count;
  explicit DeviceArray(size_t n) : count(n) { cudaMalloc(&data, n * sizeof(T)); }
  void clear() { cudaMemset(data, 0, count); } // expect: cuda-buffer-size
};
void inClass() { DeviceArray<double>(64).clear(); }

static void upload(void *d, const void *h, size_t bytes) { cudaMemcpy(d, h, bytes, cudaMemcpyHostToDevice); }
void spelledAtTheCall(const float *h, int n) {
  float *v;
  cudaMalloc(&v, n * sizeof(float));
  upload(v, h, n); // expect: cuda-buffer-size
  twice<<<1, n>>>(v, n);
}

static void *grab(size_t bytes) { void *p; cudaMalloc(&p, bytes); return p; }
void untypedAllocator(int n) {
  float *right = (float *)grab(n * sizeof(float));
  float *wrong = (float *)grab(n); // expect: cuda-buffer-size
  step<<<1, n>>>(right, wrong, n);
}

__global__ void unguarded(double *v) { v[threadIdx.x] = 0; }
void countIsTheBlockSize(int n) {
  double *v;
  cudaMalloc(&v, n); // expect: cuda-buffer-size
  unguarded<<<1, n>>>(v);
}

void literalCount(float *d) {
  float h[256] = {};
  cudaMemcpy(d, h, 256, cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}

void oneSizeOfForThreeCalls(int n) {
  size_t bytes = n * sizeof(int);
  long *h = (long *)malloc(bytes), *d; // expect: cuda-buffer-size
  cudaMalloc(&d, bytes);
  cudaMemcpy(h, d, bytes, cudaMemcpyDeviceToHost);
}

struct Samples {
  int *data;
  size_t count;
  explicit Samples(size_t n) : count(n) { cudaMalloc(&data, n * sizeof(int)); }
  void load(const int *h) { cudaMemcpy(data, h, count, cudaMemcpyHostToDevice); } // expect: cuda-buffer-size
};
void countEqualsElementSize(const int *h) { Samples(4).load(h); }

void pitchInElements(float *d, size_t pitch, const float *h, int width) {
  cudaMemcpy2D(d, pitch, h, width, width * sizeof(float), 4, cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}

void oneTooMany(const float *h, int n) {
  float *v;
  cudaMalloc(&v, n * sizeof(float));
  cudaMemcpy(v, h, (n + 1) * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}

void wholeSizeForEachChunk(const float *h) {
  float *v;
  cudaMalloc(&v, N * sizeof(float));
  for (int c = 0; c < 4; ++c)
    cudaMemcpy(v + c * (N / 4), h, N * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}

__global__ void markBlock(int *marks) {
  int block = blockIdx.x;
  if (threadIdx.x == 0)
    marks[block] = block;
}
void oneElementForEachBlock(int blocks) {
  int *marks;
  cudaMalloc(&marks, blocks); // expect: cuda-buffer-size
  markBlock<<<blocks, 64>>>(marks);
}

void countInDimension(int blocks, int *h) {
  dim3 grid(blocks);
  int *v;
  cudaMalloc(&v, grid.x); // expect: cuda-buffer-size
  decide();
  cudaMemcpy(h, v, grid.x * sizeof(int), cudaMemcpyDeviceToHost);
}

void scaledForItsSibling(double **in, double **out, int n) {
  cudaMalloc(in, n * sizeof(double));
  cudaMalloc(out, n); // expect: cuda-buffer-size
}

void scaledForItsNeighbour(int n) {
  int *pair[2];
  cudaMalloc(&pair[0], n * sizeof(int));
  cudaMalloc(&pair[1], n); // expect: cuda-buffer-size
}

// Bytes divided by a size are a count.
void paddedCount(int n) {
  int padded = n + 128 / sizeof(float);
  float *in, *out;
  cudaMalloc(&out, padded * sizeof(float));
  cudaMalloc(&in, padded); // expect: cuda-buffer-size
}

void uploadWithBorder(float *device, const float *image, int w, int h, int border) {
  image -= w * border + border;
  cudaMemcpy(device, image, sizeof(float) * w * h + 2 * w * border + 2 * border, cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}
