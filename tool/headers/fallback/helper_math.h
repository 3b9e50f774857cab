// Stands in for the header of NVIDIA's samples: arithmetic on vector types.
#pragma once

#include <cuda_runtime.h>
#include <math.h>

typedef unsigned int uint;
typedef unsigned short ushort;

#define __CUDA_TIDY_BOTH __host__ __device__
#define __CUDA_TIDY_OPERATOR(V, T, Op)                                         \
  __CUDA_TIDY_BOTH V operator Op(V, V), operator Op(V, T), operator Op(T, V);  \
  __CUDA_TIDY_BOTH void operator Op##=(V &, V), operator Op##=(V &, T);
#define __CUDA_TIDY_VECTOR(T, N)                                               \
  __CUDA_TIDY_OPERATOR(T##N, T, +)                                             \
  __CUDA_TIDY_OPERATOR(T##N, T, -)                                             \
  __CUDA_TIDY_OPERATOR(T##N, T, *)                                             \
  __CUDA_TIDY_OPERATOR(T##N, T, /)                                             \
  __CUDA_TIDY_BOTH T##N operator-(const T##N &);                               \
  __CUDA_TIDY_BOTH T##N make_##T##N(T);                                        \
  template <class From, class = decltype(From::y), class... Rest>              \
  __CUDA_TIDY_BOTH T##N make_##T##N(From, Rest...);                            \
  __CUDA_TIDY_BOTH T##N min(T##N, T##N), max(T##N, T##N), abs(T##N);           \
  __CUDA_TIDY_BOTH T##N clamp(T##N, T, T), clamp(T##N, T##N, T##N);            \
  __CUDA_TIDY_BOTH T dot(T##N, T##N);
#define __CUDA_TIDY_VECTORS(T)                                                 \
  __CUDA_TIDY_VECTOR(T, 2)                                                     \
  __CUDA_TIDY_VECTOR(T, 3)                                                     \
  __CUDA_TIDY_VECTOR(T, 4)                                                     \
  inline __CUDA_TIDY_BOTH T clamp(T Value, T Least, T Most) {                  \
    return Value < Least ? Least : Most < Value ? Most : Value;                \
  }
__CUDA_TIDY_VECTORS(float)
__CUDA_TIDY_VECTORS(int)
__CUDA_TIDY_VECTORS(uint)

#define __CUDA_TIDY_REAL(V)                                                    \
  __CUDA_TIDY_BOTH V fminf(V, V), fmaxf(V, V), fmodf(V, V), lerp(V, V, float); \
  __CUDA_TIDY_BOTH V normalize(V), floorf(V), fracf(V), fabs(V);               \
  __CUDA_TIDY_BOTH V smoothstep(V, V, V);                                      \
  __CUDA_TIDY_BOTH float length(V);
__CUDA_TIDY_REAL(float2)
__CUDA_TIDY_REAL(float3)
__CUDA_TIDY_REAL(float4)
__CUDA_TIDY_BOTH float3 cross(float3, float3), reflect(float3, float3);
__CUDA_TIDY_BOTH float fracf(float), smoothstep(float, float, float);
#if __cplusplus < 202002L
__CUDA_TIDY_BOTH float lerp(float, float, float);
#endif

#undef __CUDA_TIDY_REAL
#undef __CUDA_TIDY_VECTORS
#undef __CUDA_TIDY_VECTOR
#undef __CUDA_TIDY_OPERATOR
#undef __CUDA_TIDY_BOTH
