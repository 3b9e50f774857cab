// What the built-in models know of lengths, pointer modes, tables and descriptors.
// REQUIRES: cuda-libraries
// RUN: %{expect} %s --driver-only
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>

void configure(cublasHandle_t handle);
void configure(cufftHandle plan);

static float *floats(size_t n) {
  float *p;
  cudaMalloc(&p, n * sizeof(float));
  return p;
}

void pointerModes(float *x, int n) {
  cublasHandle_t handle;
  cublasCreate(&handle);
  float onHost = 2, *onDevice = floats(1);
  cublasSscal(handle, n, &onHost, x, 1);
  cublasSnrm2(handle, n, x, 1, onDevice); // expect: cuda-device-pointer-dereference
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasSnrm2(handle, n, x, 1, onDevice);
  cublasSscal(handle, n, &onHost, x, 1); // expect: cuda-host-pointer-to-device
  configure(handle);
  cublasSscal(handle, n, &onHost, x, 1);
  cublasSscal(handle, n, onDevice, x, 1);
}

void modeOfEachRound(float *x, int n) {
  for (int round = 0; round < n; ++round) {
    cublasHandle_t handle;
    cublasCreate(&handle);
    float onHost = 2;
    cublasSscal(handle, n, &onHost, x, 1);
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
    cublasDestroy(handle);
  }
}

float resultIsQueued(float *x, int n) {
  cublasHandle_t handle;
  cublasCreate(&handle);
  float *norm;
  cudaMallocManaged(&norm, sizeof(float));
  cublasSnrm2(handle, n, x, 1, norm);
  float first = *norm;
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasSnrm2(handle, n, x, 1, norm);
  return first + *norm; // expect: cuda-missing-synchronization
}

void tables(cublasHandle_t handle, int *info) {
  float matrix[4] = {}, *table[1] = {floats(4)}, **uploaded;
  cublasSgetrfBatched(handle, 2, table, 2, nullptr, info, 1); // expect: cuda-host-pointer-to-device
  cudaMalloc(&uploaded, sizeof table);
  cudaMemcpy(uploaded, table, sizeof table, cudaMemcpyHostToDevice);
  cublasSgetrfBatched(handle, 2, uploaded, 2, nullptr, info, 1);
  table[0] = matrix;
  cudaMemcpy(uploaded, table, sizeof table, cudaMemcpyHostToDevice);
  cublasSgetrfBatched(handle, 2, uploaded, 2, nullptr, info, 1); // expect: cuda-host-pointer-to-device
}

void setAndGet() {
  float host[8] = {}, *device = floats(8);
  cublasSetVector(8, sizeof(float), host, 1, device, 1);
  cublasGetMatrix(2, 4, sizeof(float), device, 2, host, 2);
  cublasGetVector(8, sizeof(float), host, 1, device, 1); // expect: cuda-memcpy-direction
  cublasSetVector(8, sizeof(double), host, 1, device, 1); // expect: cuda-buffer-size
}

void product(cublasHandle_t handle, const float *one) {
  float *a = floats(2 * 3), *b = floats(3 * 4), *c = floats(2 * 4);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 4, 3, one, a, 2, b, 3, one, c, 2);
  cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_T, 2, 4, 3, one, a, 3, b, 4, one, c, 2);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 4, 3, one, a, 3, b, 3, one, c, 2); // expect: cuda-buffer-size
}

void broadcast(cublasHandle_t handle) {
  float *one = floats(1), *all = floats(8);
  cublasScopy(handle, 8, one, 0, all, 1);
  cublasScopy(handle, 8, one, 1, all, 1); // expect: cuda-buffer-size
}

void streamOfAnyPlan(cudaStream_t stream, int which) {
  cufftComplex *data;
  cudaMallocManaged(&data, 8 * sizeof(cufftComplex));
  cufftHandle first, second;
  cufftPlan1d(&first, 8, CUFFT_C2C, 1);
  cufftPlan1d(&second, 8, CUFFT_C2C, 1);
  cufftSetStream(which ? first : second, stream);
  cufftExecC2C(first, data, data, CUFFT_FORWARD);
  cudaStreamSynchronize(stream);
  data[0].x = 1;
}

void spectra(int n) {
  cufftHandle plan;
  cufftPlan1d(&plan, n, CUFFT_R2C, 1);
  cufftComplex *enough, *lacking;
  cudaMalloc(&enough, (n / 2 + 1) * sizeof(cufftComplex));
  cudaMalloc(&lacking, n / 2 * sizeof(cufftComplex));
  float *signal = floats(n);
  cufftExecR2C(plan, signal, enough);
  cufftExecR2C(plan, signal, lacking); // expect: cuda-buffer-size
  configure(plan);
  cufftExecR2C(plan, signal, lacking);
}

void streamOfPlan() {
  cufftComplex *data;
  cudaMallocManaged(&data, 8 * sizeof(cufftComplex));
  cudaStream_t own, other;
  cudaStreamCreate(&own);
  cudaStreamCreate(&other);
  cufftHandle plan;
  cufftPlan1d(&plan, 8, CUFFT_C2C, 1);
  cufftSetStream(plan, own);
  cufftExecC2C(plan, data, data, CUFFT_FORWARD);
  cudaStreamSynchronize(own);
  data[0].x = 1;
  cufftExecC2C(plan, data, data, CUFFT_INVERSE);
  cudaStreamSynchronize(other);
  data[0].x = 2; // expect: cuda-missing-synchronization
}

void draws(curandGenerator_t generator, float *given, size_t n) {
  float *own = floats(n);
  size_t bytes = n * sizeof(float);
  curandGenerateUniform(generator, own, bytes / sizeof(float));
  curandGenerateUniform(generator, own, bytes);   // expect: cuda-buffer-size
  curandGenerateUniform(generator, given, bytes); // expect: cuda-buffer-size
}
