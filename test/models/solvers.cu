// cuSPARSE, cuSOLVER and NCCL, which not every toolkit has.
// REQUIRES: cuda-solvers
// RUN: %{expect} %s --driver-only
#include <cusolverDn.h>
#include <cusparse.h>
#include <nccl.h>

void descriptors(cusparseHandle_t handle, cusparseSpMatDescr_t matrix, const float *one) {
  float host[4] = {}, *device;
  cudaMalloc(&device, sizeof host);
  cusparseDnVecDescr_t x, y, wrong;
  cusparseCreateDnVec(&x, 4, device, CUDA_R_32F);
  cusparseCreateDnVec(&y, 4, device, CUDA_R_32F);
  cusparseCreateDnVec(&wrong, 4, host, CUDA_R_32F);
  const auto plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
  const auto any = CUSPARSE_SPMV_ALG_DEFAULT;
  void *none = nullptr;
  cusparseSpMV(handle, plain, one, matrix, x, one, y, CUDA_R_32F, any, none);
  cusparseSpMV(handle, plain, one, matrix, wrong, one, y, CUDA_R_32F, any, none); // expect: cuda-host-pointer-to-device
  cusparseDnVecSetValues(wrong, device);
  cusparseSpMV(handle, plain, one, matrix, wrong, one, y, CUDA_R_32F, any, none);
  cudaFree(device);
  cusparseSpMV(handle, plain, one, matrix, x, one, y, CUDA_R_32F, any, none); // expect: cuda-use-after-free
}

void workspace(cusolverDnHandle_t handle, float *a, int n, int *onDevice) {
  int length, onHost;
  cusolverDnSpotrf_bufferSize(handle, CUBLAS_FILL_MODE_LOWER, n, a, n, &length);
  float *work;
  cudaMalloc(&work, length * sizeof(float));
  cusolverDnSpotrf(handle, CUBLAS_FILL_MODE_LOWER, n, a, n, work, length, onDevice);
  cusolverDnSpotrf(handle, CUBLAS_FILL_MODE_LOWER, n, a, n, work, length, &onHost); // expect: cuda-host-pointer-to-device
}

void workspaceInBytes(cusolverDnHandle_t handle, float *a, int n, int length, int *status) {
  float *work;
  cudaMalloc(&work, length);
  cusolverDnSpotrf(handle, CUBLAS_FILL_MODE_LOWER, n, a, n, work, length, status); // expect: cuda-buffer-size
}

void collective(ncclComm_t group, cudaStream_t stream, size_t n) {
  float *data;
  cudaMalloc(&data, n * sizeof(float));
  ncclAllReduce(data, data, n, ncclFloat, ncclSum, group, stream);
  ncclAllReduce(data, data, n * sizeof(float), ncclChar, ncclMax, group, stream);
  ncclAllReduce(data, data, n, ncclDouble, ncclSum, group, stream);                // expect: cuda-buffer-size
  ncclAllReduce(data, data, n * sizeof(float), ncclFloat, ncclSum, group, stream); // expect: cuda-buffer-size
}
