// What nvcc has and Clang's CUDA headers leave out.
#pragma once

// Clang's headers leave it empty, which breaks `#if __CUDACC__`.
#undef __CUDACC__
#define __CUDACC__ 1

// Clang ignores the attribute that the toolkit uses.
#undef __managed__
#define __managed__ __attribute__((device, annotate("cuda-managed")))

// Clang has these for the device alone.
#define __CUDA_TIDY_MIXED(F, Signed, Unsigned)                                 \
  Signed F(Signed, Signed);                                                    \
  Unsigned F(Unsigned, Unsigned);                                              \
  Unsigned F(Signed, Unsigned);                                                \
  Unsigned F(Unsigned, Signed);
#define __CUDA_TIDY_EXTREMUM(F)                                                \
  __CUDA_TIDY_MIXED(F, int, unsigned)                                          \
  __CUDA_TIDY_MIXED(F, long, unsigned long)                                    \
  __CUDA_TIDY_MIXED(F, long long, unsigned long long)                          \
  __CUDA_TIDY_MIXED(F, float, double)                                          \
  unsigned u##F(unsigned, unsigned);                                           \
  long long ll##F(long long, long long);                                       \
  unsigned long long ull##F(unsigned long long, unsigned long long);
__CUDA_TIDY_EXTREMUM(min)
__CUDA_TIDY_EXTREMUM(max)
#undef __CUDA_TIDY_MIXED
#undef __CUDA_TIDY_EXTREMUM

// Loads and stores with a cache hint. Clang has some, for some types.
template <class T> __device__ T __ldca(const T *Address) { return *Address; }
template <class T> __device__ T __ldcg(const T *Address) { return *Address; }
template <class T> __device__ T __ldcs(const T *Address) { return *Address; }
template <class T> __device__ T __ldcv(const T *Address) { return *Address; }
template <class T> __device__ T __ldlu(const T *Address) { return *Address; }
#define __CUDA_TIDY_STORE(F)                                                   \
  template <class T> __device__ void F(T *Address, __remove_cv(T) Value) {     \
    *Address = Value;                                                          \
  }
__CUDA_TIDY_STORE(__stcg)
__CUDA_TIDY_STORE(__stcs)
__CUDA_TIDY_STORE(__stwb)
__CUDA_TIDY_STORE(__stwt)
#undef __CUDA_TIDY_STORE

__device__ float2 atomicAdd(float2 *, float2);
__device__ float4 atomicAdd(float4 *, float4);

// Tells cooperative_groups.h that Clang has the functions for clusters.
#define _CG_CLUSTER_INTRINSICS_AVAILABLE
