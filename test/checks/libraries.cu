// REQUIRES: cuda-libraries
// RUN: %{expect} %s
#include "Inputs/common.h"
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>

template <class T> T *deviceArray(int n) { T *p; cudaMalloc(&p, n * sizeof(T)); return p; }
static float *managed() { float *p; cudaMallocManaged(&p, 64); return p; }
static const float one = 1, zero = 0;

void hostMatrix(cublasHandle_t blas) {
  float a[16] = {}, *b = deviceArray<float>(16), *c = deviceArray<float>(16);
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 4, 4, 4, &one, a, 4, b, 4, &zero, c, 4); // expect: cuda-host-pointer-to-device
}

void hostVector(cublasHandle_t blas, int n) {
  double *x = new double[n](), norm;
  cublasDnrm2(blas, n, x, 1, &norm); // expect: cuda-host-pointer-to-device
}

void hostSignal(cufftHandle plan) {
  cufftComplex *signal = (cufftComplex *)calloc(16, sizeof(cufftComplex));
  cufftExecC2C(plan, signal, deviceArray<cufftComplex>(16), CUFFT_FORWARD); // expect: cuda-host-pointer-to-device
}

void hostRandomNumbers() {
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  float v[16];
  curandGenerateUniform(generator, v, 16); // expect: cuda-host-pointer-to-device
}

void freedVector(cublasHandle_t blas) {
  float *x = deviceArray<float>(16);
  cudaFree(x);
  cublasSscal(blas, 16, &one, x, 1); // expect: cuda-use-after-free
}

void spectrumReadOnHost(cufftHandle plan) {
  cufftComplex *signal = deviceArray<cufftComplex>(16);
  cufftExecC2C(plan, signal, signal, CUFFT_FORWARD);
  use(signal[0].x); // expect: cuda-device-pointer-dereference
}

void resultNotAwaited(cublasHandle_t blas) {
  float *x = managed();
  cublasSscal(blas, 16, &one, x, 1);
  use(x[0]); // expect: cuda-missing-synchronization
}

// Correct from here on.

void scalarsOnHost(cublasHandle_t blas) {
  float *x = deviceArray<float>(16), dot;
  int largest;
  cublasSaxpy(blas, 16, &one, x, 1, deviceArray<float>(16), 1);
  cublasSdot(blas, 16, x, 1, x, 1, &dot);
  cublasIsamax(blas, 16, x, 1, &largest);
}

void scalarsOnDevice(cublasHandle_t blas) {
  float *x = deviceArray<float>(16);
  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
  cublasSdot(blas, 16, x, 1, x, 1, deviceArray<float>(1));
}

void transfers() {
  float h[16] = {}, *d = deviceArray<float>(16);
  cublasSetVector(16, sizeof(float), h, 1, d, 1);
  cublasGetMatrix(4, 4, sizeof(float), d, 4, h, 4);
}

void filledByLibrary(const float *from) {
  float h[16], *d = deviceArray<float>(16);
  cublasGetVector(16, sizeof(float), from, 1, h, 1);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  twice<<<1, 16>>>(d, 16);
}

void productOverwritesUpload(cublasHandle_t blas, const float *a) {
  float h[16], *c = deviceArray<float>(16);
  cudaMemcpy(c, h, sizeof h, cudaMemcpyHostToDevice);
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 4, 4, 4, &one, a, 4, a, 4, &zero, c, 4);
}

void hostGenerator() {
  curandGenerator_t generator;
  curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  float v[16];
  curandGenerateUniform(generator, v, 16);
}

void generatorOfUnknownKind(curandGenerator_t generator) {
  float v[16];
  curandGenerateUniform(generator, v, 16);
}

void hostResultWaits(cublasHandle_t blas) {
  float *x = managed(), norm;
  fill<<<1, 16>>>(x, 16);
  cublasSnrm2(blas, 16, x, 1, &norm);
  use(x[0] / norm);
}

void handleStreamAwaited(cublasHandle_t blas, cudaStream_t s) {
  float *x = managed();
  cublasSetStream(blas, s);
  cublasSscal(blas, 16, &one, x, 1);
  cudaStreamSynchronize(s);
  use(x[0]);
}

void complexAsPairs(int n) {
  cufftComplex *signal;
  cudaMalloc(&signal, 2 * n * sizeof(cufftReal));
}

// Only the library's count shows that these are numbers of elements.
void tooFewRandomNumbers(curandGenerator_t generator, int n) {
  float *d;
  cudaMalloc(&d, n); // expect: cuda-buffer-size
  curandGenerateUniform(generator, d, n);
}
void vectorTooShort(cublasHandle_t blas, int n) {
  float *d;
  cudaMalloc(&d, n); // expect: cuda-buffer-size
  cublasSscal(blas, n, &one, d, 1);
}
void countedFromBytes(cublasHandle_t blas, size_t bytes) {
  float *d;
  cudaMalloc(&d, bytes);
  cublasSscal(blas, bytes / sizeof(float), &one, d, 1);
}
