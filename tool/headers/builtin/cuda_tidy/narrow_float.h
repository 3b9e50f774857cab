// What the two 16-bit floating-point types have in common. `Word` is the type's
// name within the names of conversions.
#pragma once

#include <vector_types.h>

#define __CUDA_TIDY_ARITHMETIC(T, Op)                                          \
  __host__ __device__ T operator Op(const T &, const T &);                     \
  __host__ __device__ T &operator Op## = (T &, const T &);
#define __CUDA_TIDY_OPERATIONS(T, Suffix)                                      \
  __CUDA_TIDY_ARITHMETIC(T, +)                                                 \
  __CUDA_TIDY_ARITHMETIC(T, -)                                                 \
  __CUDA_TIDY_ARITHMETIC(T, *)                                                 \
  __CUDA_TIDY_ARITHMETIC(T, /)                                                 \
  __host__ __device__ T __hadd##Suffix(T, T);                                  \
  __host__ __device__ T __hsub##Suffix(T, T);                                  \
  __host__ __device__ T __hmul##Suffix(T, T);                                  \
  __host__ __device__ T __hmax##Suffix(T, T);                                  \
  __host__ __device__ T __hmin##Suffix(T, T);                                  \
  __device__ T __hfma##Suffix(T, T, T);                                        \
  __host__ __device__ T __habs##Suffix(T);                                     \
  __host__ __device__ T __hneg##Suffix(T);                                     \
  __host__ __device__ T operator-(const T &);                                  \
  __device__ T atomicAdd(T *, T);                                              \
  __device__ T __ldg(const T *);                                               \
  __device__ T __shfl_sync(unsigned, T, int, int = 32);                        \
  __device__ T __shfl_up_sync(unsigned, T, unsigned, int = 32);                \
  __device__ T __shfl_down_sync(unsigned, T, unsigned, int = 32);              \
  __device__ T __shfl_xor_sync(unsigned, T, int, int = 32);
#define __CUDA_TIDY_FUNCTION(T, Name)                                          \
  __device__ T h##Name(T);                                                     \
  __device__ T##2 h2##Name(T##2);
#define __CUDA_TIDY_COMPARISON(T, Name)                                        \
  __host__ __device__ bool __h##Name(T, T);                                    \
  __host__ __device__ bool __hb##Name##2(T##2, T##2);                          \
  __host__ __device__ T##2 __h##Name##2(T##2, T##2);
#define __CUDA_TIDY_INTEGER(T, Word, Name, Integer)                            \
  __host__ __device__ T __##Name##2##Word##_rn(Integer);                       \
  __host__ __device__ Integer __##Word##2##Name##_rn(T);                       \
  __host__ __device__ Integer __##Word##2##Name##_rz(T);

#define __CUDA_TIDY_NARROW_FLOAT(T, Word)                                      \
  struct T {                                                                   \
    T() = default;                                                             \
    __host__ __device__ T(double);                                             \
    __host__ __device__ operator float() const;                                \
                                                                               \
  private:                                                                     \
    unsigned short Bits;                                                       \
  };                                                                           \
  struct __align__(4) T##2 {                                                   \
    T x, y;                                                                    \
    T##2() = default;                                                          \
    __host__ __device__ T##2(const T &, const T &);                            \
  };                                                                           \
  __CUDA_TIDY_OPERATIONS(T, )                                                  \
  __CUDA_TIDY_OPERATIONS(T##2, 2)                                              \
  __CUDA_TIDY_FUNCTION(T, ceil)                                                \
  __CUDA_TIDY_FUNCTION(T, cos)                                                 \
  __CUDA_TIDY_FUNCTION(T, exp)                                                 \
  __CUDA_TIDY_FUNCTION(T, exp10)                                               \
  __CUDA_TIDY_FUNCTION(T, exp2)                                                \
  __CUDA_TIDY_FUNCTION(T, floor)                                               \
  __CUDA_TIDY_FUNCTION(T, log)                                                 \
  __CUDA_TIDY_FUNCTION(T, log10)                                               \
  __CUDA_TIDY_FUNCTION(T, log2)                                                \
  __CUDA_TIDY_FUNCTION(T, rcp)                                                 \
  __CUDA_TIDY_FUNCTION(T, rint)                                                \
  __CUDA_TIDY_FUNCTION(T, rsqrt)                                               \
  __CUDA_TIDY_FUNCTION(T, sin)                                                 \
  __CUDA_TIDY_FUNCTION(T, sqrt)                                                \
  __CUDA_TIDY_FUNCTION(T, tanh)                                                \
  __CUDA_TIDY_FUNCTION(T, trunc)                                               \
  __CUDA_TIDY_COMPARISON(T, eq)                                                \
  __CUDA_TIDY_COMPARISON(T, ge)                                                \
  __CUDA_TIDY_COMPARISON(T, gt)                                                \
  __CUDA_TIDY_COMPARISON(T, le)                                                \
  __CUDA_TIDY_COMPARISON(T, lt)                                                \
  __CUDA_TIDY_COMPARISON(T, ne)                                                \
  __CUDA_TIDY_INTEGER(T, Word, int, int)                                       \
  __CUDA_TIDY_INTEGER(T, Word, uint, unsigned)                                 \
  __CUDA_TIDY_INTEGER(T, Word, short, short)                                   \
  __CUDA_TIDY_INTEGER(T, Word, ushort, unsigned short)                         \
  __CUDA_TIDY_INTEGER(T, Word, ll, long long)                                  \
  __host__ __device__ T __hdiv(T, T);                                          \
  __host__ __device__ T##2 __h2div(T##2, T##2);                                \
  __host__ __device__ bool __hisnan(T);                                        \
  __host__ __device__ int __hisinf(T);                                         \
  __host__ __device__ T __double2##Word(double);                               \
  __host__ __device__ T __float2##Word##_rz(float);                            \
  __host__ __device__ T __float2##Word##_rd(float);                            \
  __host__ __device__ T __float2##Word##_ru(float);                            \
  __host__ __device__ T __short_as_##Word(short);                              \
  __host__ __device__ T __ushort_as_##Word(unsigned short);                    \
  __host__ __device__ short __##Word##_as_short(T);                            \
  __host__ __device__ unsigned short __##Word##_as_ushort(T);                  \
  __host__ __device__ T##2 make_##Word##2(T, T);                               \
  __host__ __device__ T##2 __##Word##2##Word##2(T);                            \
  __host__ __device__ T##2 __float22##Word##2_rn(float2);                      \
  __host__ __device__ T##2 __low2##Word##2(T##2);                              \
  __host__ __device__ T##2 __high2##Word##2(T##2);                             \
  __host__ __device__ T##2 __lows2##Word##2(T##2, T##2);                       \
  __host__ __device__ T##2 __highs2##Word##2(T##2, T##2);                      \
  __host__ __device__ T##2 __lowhigh2highlow(T##2);                            \
  __host__ __device__ T __float2##Word(float);                                 \
  __host__ __device__ T __float2##Word##_rn(float);                            \
  __host__ __device__ T##2 __float2##Word##2_rn(float);                        \
  __host__ __device__ T##2 __floats2##Word##2_rn(float, float);                \
  __host__ __device__ float __##Word##2float(T);                               \
  __host__ __device__ float2 __##Word##22float2(T##2);                         \
  __host__ __device__ T##2 __halves2##Word##2(T, T);                           \
  __host__ __device__ T __low2##Word(T##2);                                    \
  __host__ __device__ T __high2##Word(T##2);                                   \
  __host__ __device__ float __low2float(T##2);                                 \
  __host__ __device__ float __high2float(T##2);
