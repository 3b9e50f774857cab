// What ATen knows of the GPU.
#pragma once

#include "aten.h"
#include "streams.h"
#if __has_include(<cublas_v2.h>)
#include <cublas_v2.h>
#endif

struct cublasContext;
struct cusparseContext;

// Before release 1.11.
void *THCudaMalloc(THCState *, size_t);
void THCudaFree(THCState *, void *);
cudaStream_t THCState_getCurrentStream(THCState *);

namespace at::cuda {

bool is_available();
int64_t getNumGPUs();
int warp_size();
cudaDeviceProp *getCurrentDeviceProperties();
cudaDeviceProp *getDeviceProperties(DeviceIndex);
Allocator *getCUDADeviceAllocator();
cublasContext *getCurrentCUDABlasHandle();
cusparseContext *getCurrentCUDASparseHandle();

struct CUDAEvent {
  CUDAEvent(unsigned Flags = cudaEventDisableTiming);
  ~CUDAEvent();
  operator cudaEvent_t() const;
  void record(), record(const CUDAStream &), block(const CUDAStream &);
  bool query() const;
  void synchronize() const;
  float elapsed_time(const CUDAEvent &) const;
};

} // namespace at::cuda
