// RUN: %{expect} %s
#include "Inputs/common.h"
#include <array>
#include <memory>
#include <vector>

void stackArray() {
  float v[32] = {};
  twice<<<1, 32>>>(v, 32); // expect: cuda-host-pointer-to-device
}

int stackScalar() {
  int count = 0;
  countThreads<<<1, 32>>>(&count); // expect: cuda-host-pointer-to-device
  return count;
}

void wrongTwin(int n) {
  float *host = (float *)calloc(n, sizeof(float)), *device;
  cudaMalloc(&device, n * sizeof(float));
  cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice);
  twice<<<1, n>>>(host, n); // expect: cuda-host-pointer-to-device
}

void newArray(int n) {
  float *v = new float[n];
  fill<<<1, n>>>(v + 1, n - 1); // expect: cuda-host-pointer-to-device
}

static float globalTable[64];
void hostGlobal() { fill<<<1, 64>>>(globalTable, 64); } // expect: cuda-host-pointer-to-device

void containers(int n) {
  std::vector<float> list(n), other(n);
  fill<<<1, n>>>(list.data(), n); // expect: cuda-host-pointer-to-device
  fill<<<1, n>>>(&other[0], n); // expect: cuda-host-pointer-to-device
  std::array<float, 8> fixed{};
  fill<<<1, 8>>>(fixed.data(), 8); // expect: cuda-host-pointer-to-device
  auto owned = std::make_unique<float[]>(n);
  fill<<<1, n>>>(owned.get(), n); // expect: cuda-host-pointer-to-device
}

__global__ void firstLetter(const char *text, char *out) { *out = text[0]; }
void stringLiteral(char *out) { firstLetter<<<1, 1>>>("hello", out); } // expect: cuda-host-pointer-to-device

struct Camera { float zoom; };
__global__ void render(const Camera &camera, float *out) { *out = camera.zoom; }
void byReference(float *out) {
  Camera camera{2};
  render<<<1, 1>>>(camera, out); // expect: cuda-host-pointer-to-device
}

struct Matrix { int n; float *cells; };
__global__ void byValue(Matrix m) { m.cells[threadIdx.x] = 0; }
__global__ void byPointer(Matrix *m) { m->cells[threadIdx.x] = 0; }

void memberOfArgument() {
  Matrix m = {8, new float[8]};
  byValue<<<1, 8>>>(m); // expect: cuda-host-pointer-to-device
}

void shallowUpload() {
  Matrix m = {8, new float[8]}, *device;
  cudaMalloc(&device, sizeof m);
  cudaMemcpy(device, &m, sizeof m, cudaMemcpyHostToDevice);
  byPointer<<<1, 8>>>(device); // expect: cuda-host-pointer-to-device
}

void managedStructWithHostMember() {
  Matrix *m;
  cudaMallocManaged(&m, sizeof *m);
  m->cells = (float *)malloc(32);
  byPointer<<<1, 8>>>(m); // expect: cuda-host-pointer-to-device
}

__global__ void clearRows(float **rows) { rows[blockIdx.x][threadIdx.x] = 0; }
void hostTableOfDeviceRows() {
  float *rows[2];
  for (int r = 0; r < 2; ++r)
    cudaMalloc(&rows[r], 32);
  clearRows<<<2, 8>>>(rows); // expect: cuda-host-pointer-to-device
}

void deviceTableOfHostRows() {
  float *rows[2], **table;
  for (int r = 0; r < 2; ++r)
    rows[r] = (float *)malloc(32);
  cudaMalloc(&table, sizeof rows);
  cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
  clearRows<<<2, 8>>>(table); // expect: cuda-host-pointer-to-device
}

struct Scaler {
  float factor;
  void apply(float *v) {
    forEach<<<1, 8>>>([=] __device__(int i) { v[i] *= factor; }); // expect: cuda-host-pointer-to-device
  }
};
void capturedThis(float *v) {
  Scaler scaler{2};
  scaler.apply(v);
}

void capturedPointer() {
  std::vector<float> list(8);
  float *v = list.data();
  forEach<<<1, 8>>>([=] __device__(int i) { v[i] = i; }); // expect: cuda-host-pointer-to-device
}

static void launchFill(float *v, int n) { fill<<<(n + 255) / 256, 256>>>(v, n); }
void throughWrapper() {
  float v[8];
  launchFill(v, 8); // expect: cuda-host-pointer-to-device
}

void memsets(cudaStream_t s) {
  int *a = (int *)malloc(64), b[16];
  CHECK(cudaMemset(a, 0, 64)); // expect: cuda-host-pointer-to-device
  cudaMemsetAsync(b, 0, sizeof b, s); // expect: cuda-host-pointer-to-device
}

void launchedByCall() {
  float v[8], *p = v;
  int n = 8;
  void *arguments[] = {&p, &n};
  cudaLaunchKernel((void *)fill, 1, 8, arguments, 0, 0); // expect: cuda-host-pointer-to-device
}

class Simulation {
  std::vector<float> density = std::vector<float>(64);
public:
  void advance() { twice<<<1, 64>>>(density.data(), 64); } // expect: cuda-host-pointer-to-device
};

// Half of the threads choose the host's pointer.
__global__ void loadHalves(const float *low, const float *high, float *out) {
  const float *mine = threadIdx.x < 16 ? low : high + 16;
  out[threadIdx.x] = mine[threadIdx.x % 16];
}
__global__ void loadEither(const float *odd, const float *even, float *out) {
  out[threadIdx.x] = (threadIdx.x % 2 ? odd : even)[threadIdx.x];
}
void chosenByThread(float *out) {
  float onHost[32] = {}, *d;
  cudaMalloc(&d, sizeof onHost);
  loadHalves<<<1, 32>>>(d, onHost, out); // expect: cuda-host-pointer-to-device
  loadEither<<<1, 32>>>(onHost, d, out); // expect: cuda-host-pointer-to-device
}
