// RUN: %{expect} %s
#include "Inputs/common.h"
#include <cuda.h>
#include <stdint.h>
#include <typeinfo>
#include <vector>

struct Particle { double x, y, z; };
struct Header { int count; int items[1]; };
struct Base { int id; };
struct Derived : Base { double extra; };
const cudaMemcpyKind Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;

void bytesUnknown(float **v, size_t n) { cudaMalloc(v, n); }
void copyOfUnknownBytes(float *d, const float *h, size_t count) { cudaMemcpy(d, h, count, Up); }
void literalWidth(float **v, int n) { cudaMalloc(v, n * 4); fill<<<1, n>>>(*v, n); }
void shifted(float **v, int n) { cudaMalloc(v, n << 2); fill<<<1, n>>>(*v, n); }
void partsOfVector(float4 **v, int n) { cudaMalloc(v, 4 * n * sizeof(float)); }
void vectorsOfParts(float **v, int n) { cudaMalloc(v, n * sizeof(float4)); }
void partsOfStruct(Particle **v, int n) { cudaMalloc(v, 3 * n * sizeof(double)); }
void structsAsParts(double **v, int n) { cudaMalloc(v, n * sizeof(Particle)); }
void sameWidth(unsigned **v, int n) { cudaMalloc(v, n * sizeof(int)); }
void sameWidthOtherKind(float **v, int n) { cudaMalloc(v, n * sizeof(int)); }
void byteBuffer(char **v, int n) { cudaMalloc(v, n * sizeof(double)); }
void untyped(void **v, int n) { cudaMalloc(v, n * sizeof(double)); }
void pointerTable(float ***v, int n) { cudaMalloc(v, n * sizeof(void *)); }
void headerAndTail(Header **v, int n) { cudaMalloc(v, sizeof(Header) + n * sizeof(int)); }
void derivedObject(Base **v) { cudaMalloc(v, sizeof(Derived)); }
void rowsOfArray(float (**v)[8], int n) { cudaMalloc(v, n * 8 * sizeof(float)); }
void bitsToWords(uint32_t **v, int bits) { cudaMalloc(v, (bits + 31) / 32 * sizeof(uint32_t)); }
void mixedArena(double **v, int n) { cudaMalloc(v, n * sizeof(double) + n * sizeof(int)); }
void runtimeElementSize(float **v, int n, size_t each) { cudaMalloc(v, n * each); fill<<<1, n>>>(*v, n); }
void firstField(const Derived *d, int *id) { cudaMemcpy(id, d, sizeof(int), Down); }
void bytesOfVector(char *d, std::vector<char> &h) { cudaMemcpy(d, h.data(), h.size(), Up); }
void serialized(float *d, std::vector<uint8_t> &h) { cudaMemcpy(d, h.data(), h.size(), Up); }
void valueType(float *d, std::vector<float> &h) { cudaMemcpy(d, h.data(), h.size() * sizeof(h[0]), Up); }
void pointerDistance(float *d, float *a, float *b) { cudaMemcpy(d, a, (char *)b - (char *)a, Up); }
void countsWords(CUdeviceptr d, int n) { cuMemsetD32(d, 0, n); fill<<<1, n>>>((float *)d, n); }
void onePointer(float **slot, float *v) { cudaMemcpy(slot, &v, sizeof(v), Up); }

__global__ void upper(char *text, int n) { if (threadIdx.x < n) text[threadIdx.x] -= 32; }
template <class T> T *bytesOnly(int n) { T *p; cudaMalloc(&p, n); return p; }
void oneByteElements(int n) { upper<<<1, n>>>(bytesOnly<char>(n), n); }

void bytesDividedForTheKernel(size_t size) {
  float *v;
  cudaMalloc(&v, size);
  fill<<<1, 256>>>(v, size / sizeof(float));
}

void countBecomesBytes(size_t size) {
  int n = size;
  size *= sizeof(float);
  float *v;
  cudaMalloc(&v, size);
  fill<<<1, 256>>>(v, n);
}

__global__ void clearBytes(float *v, int bytes) { if (threadIdx.x < bytes) ((char *)v)[threadIdx.x] = 0; }
void kernelCountsBytes(int bytes) {
  float *v;
  cudaMalloc(&v, bytes);
  clearBytes<<<1, 256>>>(v, bytes);
}

__global__ void clearWords(float *v, int bytes) { if (threadIdx.x < bytes / 4) v[threadIdx.x] = 0; }
void kernelDivides(int bytes) {
  float *v;
  cudaMalloc(&v, bytes);
  clearWords<<<1, 256>>>(v, bytes);
}

void loopStepsInBytes(int bytes) {
  float *v;
  cudaMallocHost(&v, bytes);
  for (int i = 0; i < bytes; i += 4)
    v[i / 4] = 0;
}

// The number of bytes only happens to equal the number of elements.
void oneIntOfFour(int *first) {
  int *v;
  cudaMalloc(&v, 4 * sizeof(int));
  cudaMemset(v, 0, 16);
  cudaMemcpy(first, v, 4, Down);
}

void partial() {
  float *v, h[4];
  cudaMalloc(&v, 64 * sizeof(float));
  cudaMemcpy(h, v + 60, sizeof h, Down);
}

void chunks(const float *h) {
  float *v;
  cudaMalloc(&v, 64 * sizeof(float));
  for (int c = 0; c < 4; ++c)
    cudaMemcpy(v + 16 * c, h, 16 * sizeof(float), Up);
}

void grown(const float *h) {
  float *v;
  cudaMalloc(&v, 16);
  cudaFree(v);
  cudaMalloc(&v, 64);
  cudaMemcpy(v, h, 64, Up);
}

void sizeChosenWithTheBuffer(bool large, const float *h) {
  float *v;
  cudaMalloc(&v, large ? 64 : 16);
  if (large)
    cudaMemcpy(v, h, 64, Up);
}

void wholeMatrixFromFirstElement(const float *d) {
  float h[4][4];
  cudaMemcpy(&h[0][0], d, sizeof h, Down);
  cudaMemcpy(h[0], d, 16 * sizeof(float), Down);
}

void structFromFirstField(const double *d) {
  Particle p;
  cudaMemcpy(&p.x, d, 3 * sizeof(double), Down);
}

void resized(const float *d) {
  std::vector<float> h(4);
  h.resize(64);
  cudaMemcpy(h.data(), d, 64 * sizeof(float), Down);
}

void reallocated(const float *d) {
  float *h = (float *)malloc(16);
  h = (float *)realloc(h, 256);
  cudaMemcpy(h, d, 256, Down);
}

void pitched(const float *h, int width, int height) {
  float *v;
  size_t pitch;
  cudaMallocPitch(&v, &pitch, width * sizeof(float), height);
  cudaMemset(v, 0, pitch * height);
  cudaMemcpy2D(v, pitch, h, width * sizeof(float), width * sizeof(float), height, Up);
  cudaMemcpy2D(v, pitch, h, sizeof(float), sizeof(float), height, Up);
}

void byteImage(const unsigned char *h, int width, int height) {
  unsigned char *v;
  size_t pitch;
  cudaMallocPitch(&v, &pitch, width, height);
  cudaMemcpy2D(v, pitch, h, width, width, height, Up);
}

void halfPrecisionInFloatBuffer(float *d, const short *h, int n) { cudaMemcpy(d, h, n * sizeof(short), Up); }

extern __constant__ float unbounded[];
__constant__ float weights[8];
void symbols(const float *h) {
  cudaMemcpyToSymbol(unbounded, h, 256);
  cudaMemcpyToSymbol(weights, h, 4 * sizeof(float), 4 * sizeof(float));
}

template <int Count> void guarded(const float *h) {
  if (Count <= 8)
    cudaMemcpyToSymbol(weights, h, Count * sizeof(float));
}
template void guarded<16>(const float *);

template <class T> void chosenByWidth(T *d, const T *h, int n) {
  if (sizeof(T) == sizeof(float)) cudaMemcpy(d, h, n * sizeof(float), Up);
  else cudaMemcpy(d, h, n * sizeof(double), Up);
}
template void chosenByWidth(double *, const double *, int);

void bytesOfAChunkEqualTheElements() {
  const int n = 16, chunk = n / 4, chunkBytes = chunk * 4, headerBytes = 16;
  float h[n] = {}, *v;
  cudaMalloc(&v, n * sizeof(float));
  for (int c = 0; c < 4; ++c)
    cudaMemcpy(v + c * chunk, h + c * chunk, chunkBytes, Up);
  cudaMemset(v, 0, headerBytes);
  twice<<<1, n>>>(v, n);
}

void widerTypeOnlyWastes(int **v, int n) { cudaMalloc(v, n * sizeof(long)); }

void tableOfUntypedBuffers(int n) {
  void *buffers[2];
  for (int i = 0; i < 2; ++i)
    cudaMalloc(&buffers[i], n * sizeof(float));
}

void oneRowOfASquareOfFour(const float *h) {
  const int width = 4, height = 4, rowBytes = width * 4;
  float *v;
  cudaMalloc(&v, width * height * sizeof(float));
  cudaMemcpy(v, h, rowBytes, Up);
}

struct Limit { size_t bytes; };
void memberEqualsTheElements(const float *h) {
  Limit prefix{16};
  float *v;
  cudaMalloc(&v, 16 * sizeof(float));
  cudaMemcpy(v, h, prefix.bytes, Up);
}

void packedBesideWide(int **wide, int **packed, int n) {
  cudaMalloc(wide, n * sizeof(int));
  cudaMalloc(packed, n);
}

void siblingOfFourTimesAsMany(float **points, float **weights, int n) {
  cudaMalloc(points, n * 4 * sizeof(float));
  cudaMalloc(weights, n * 4);
}

void siblingByChance(float **many, float **few) {
  cudaMalloc(many, 256 * sizeof(float));
  cudaMalloc(few, 256);
}

__global__ void markBlock(int *marks) { marks[blockIdx.x] = 1; }
void fewerBlocksThanBytes(int bytes) {
  int *marks;
  cudaMalloc(&marks, bytes);
  markBlock<<<bytes / 4, bytes>>>(marks);
}

template <class T> void chosenByTypeid(const void *h) {
  T *v;
  cudaMalloc(&v, 4 * sizeof(T));
  if (typeid(T) == typeid(double)) cudaMemcpy(v, h, 4 * sizeof(double), Up);
  if (typeid(*v) != typeid(float)) cudaMemcpy(v, h, 4 * sizeof(double), Up);
}
template void chosenByTypeid<float>(const void *);

// The member is in bytes, and the allocation only wastes memory.
class Roomy {
  float *onDevice = nullptr;
  size_t extent = 0;

public:
  void resize(size_t count) { extent = count * sizeof(float); }
  void upload(const float *values) {
    cudaMalloc(&onDevice, extent * sizeof(float));
    cudaMemcpy(onDevice, values, extent, cudaMemcpyHostToDevice);
  }
};

// The cast is wrong, but the table holds pointers all the same.
float **tableBehindACast(int rows) {
  float **table;
  cudaMallocHost((float **)&table, rows * sizeof(float *));
  return table;
}

void uploadPaddedRows(float *device, const float *image, int w, int h, int paddingBytes) {
  image = (const float *)((const char *)image + h * paddingBytes) + h;
  cudaMemcpy(device, image, sizeof(float) * w * h + h * paddingBytes, cudaMemcpyHostToDevice);
}
