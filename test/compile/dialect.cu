// What nvcc accepts and stock Clang does not. nvcc confirms that it is CUDA.
// RUN: source %{root}/test/integration/Inputs/scratch.sh && cp %s dialect.cu
// REQUIRES: toolkit
// RUN: nvcc -arch=sm_90 -rdc=true --extended-lambda -w -c dialect.cu
// RUN: cuda-tidy dialect.cu -- -arch=sm_90
// RUN: cuda-tidy --no-toolkit dialect.cu

#if !defined(__NVCC__) || !__CUDACC__ || __CUDACC_VER_MAJOR__ < 9
#error nvcc's macros are missing
#endif
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
#error the architecture is not the one asked for
#endif

#include <cooperative_groups.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <device_launch_parameters.h>

__managed__ int counter;
__device__ __managed__ float total;

// No header declares these.
double withoutIncludes(float x, size_t n, int i) {
  assert(isfinite(x) && !isnan(x) && isdigit(i));
  printf("%ld\n", (long)clock());
  return min(i, 2) + max(x, 2.0f) + min(n, n) + max(i, 2u) + min(x, 1.0) +
         rsqrtf(x) + rsqrt(2.0) + normcdf(2.0) + erfinvf(x) + sinpi(2.0) +
         strlen("") + abs(x);
}

__host__ __device__ int onBothSides(int i, float x) {
  return min(i, 2) + max(x, 1.0f) + rsqrtf(x) + isinf(x) + sqrt(i) + pow(x, 2);
}

struct Pair {
  int first;
  float second;
};
Pair narrows(size_t n, double d) { return {n, d}; }

__global__ void child(float *out) { *out = 1; }

__global__ void __launch_bounds__(64) intrinsics(float *out, int4 *wide, half *h,
                                                 __nv_bfloat16 *b) {
  __stcs(out, __ldcs(out + 1) + __ldca(out + 2) + __ldlu(out + 3));
  __stcg(wide, __ldcg(wide + 1));
  __stwb(out, 1);
  atomicAdd(&counter, __shfl_down_sync(~0u, onBothSides(1, 2), 1));
  *h = __float2half(__half2float(h[1]) + (float)*b);
  *b = 1;
  uint3 index = threadIdx;
  dim3 size = blockDim;
  memcpy(out, &index, min(size.x, 4));
  assert(index.x < warpSize);
  cooperative_groups::this_thread_block().sync();
  child<<<1, 1>>>(out);
}

__global__ void builtInAtomics(unsigned *word, float *real) {
  unsigned seen = __nv_atomic_load_n(word, __NV_ATOMIC_RELAXED), next = 1;
  __nv_atomic_load(word, &seen, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_store(word, &next, __NV_ATOMIC_RELEASE);
  __nv_atomic_store_n(word, 2, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_exchange(word, &next, &seen, __NV_ATOMIC_ACQ_REL);
  seen = __nv_atomic_exchange_n(word, 3, __NV_ATOMIC_RELAXED);
  if (__nv_atomic_compare_exchange(word, &seen, &next, false, __NV_ATOMIC_RELAXED, __NV_ATOMIC_RELAXED) ||
      __nv_atomic_compare_exchange_n(word, &seen, 4, true, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_ACQUIRE,
                                     __NV_THREAD_SCOPE_SYSTEM))
    __nv_atomic_or(word, __nv_atomic_fetch_xor(word, 1, __NV_ATOMIC_RELAXED), __NV_ATOMIC_RELAXED);
  real[1] = __nv_atomic_fetch_add(real, 1.0f, __NV_ATOMIC_RELAXED);
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
}

template <class F> __global__ void apply(F f) { f(); }

void launches(float *out) {
  register int blocks = 1;
  child << <blocks, 1 >> > (out);
  child<< < blocks, (4 >> 1) >> >(out);
  apply<<<1, 1>>>([=] __device__() { *out = 0; });
}
