// Takes the place of Clang's CUDA wrapper, which needs a toolkit. Mathematics
// and most intrinsics still come from Clang's headers.
#pragma once

// Each of these relies on those before it.
#include <__clang_cuda_math_forward_declares.h>
#define __CUDACC__
#include <climits>
#include <cmath>
#include <cstdlib>
#include <stdlib.h>
#include <string.h>

#include <cuda_tidy/toolkit_cuda.h>
#include <cuda_runtime.h>
#include <__clang_cuda_builtin_vars.h>
#include <__clang_cuda_libdevice_declares.h>
#include <__clang_cuda_device_functions.h>
#include <__clang_cuda_math.h>
#include <__clang_cuda_cmath.h>
#include <cuda_tidy/intrinsics.h>
#include <__clang_cuda_intrinsics.h>
#include <__clang_cuda_complex_builtins.h>

extern "C" {
// A launch calls these, from the host and from the device.
unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0);
__device__ void *cudaGetParameterBuffer(size_t Alignment, size_t Bytes);
__device__ cudaError_t cudaLaunchDevice(void *Kernel, void *Arguments, dim3,
                                        dim3, unsigned, cudaStream_t);

__device__ int printf(const char *, ...);
__device__ void *malloc(size_t) __attribute__((nothrow, malloc));
__device__ void free(void *) __attribute__((nothrow));
__device__ void __assert_fail(const char *, const char *, unsigned,
                              const char *);

__device__ cudaError_t cudaMalloc(void **, size_t Bytes);
__device__ cudaError_t cudaFree(void *);
__device__ cudaError_t cudaMemcpyAsync(void *To, const void *From, size_t Bytes,
                                       cudaMemcpyKind, cudaStream_t);
__device__ cudaError_t cudaMemsetAsync(void *, int Value, size_t Bytes,
                                       cudaStream_t);
__device__ cudaError_t cudaGetLastError();
__device__ cudaError_t cudaPeekAtLastError();
__device__ const char *cudaGetErrorString(cudaError_t);
__device__ cudaError_t cudaStreamCreateWithFlags(cudaStream_t *, unsigned);
__device__ cudaError_t cudaStreamDestroy(cudaStream_t);
__device__ void cudaGridDependencySynchronize();
__device__ void cudaTriggerProgrammaticLaunchCompletion();
}

namespace std {
using ::free;
using ::malloc;
} // namespace std
