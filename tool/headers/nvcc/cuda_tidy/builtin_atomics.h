// The atomic functions that are built into nvcc since CUDA 12.8.
#pragma once

#if __CUDA_TIDY_TOOLKIT >= 12080
enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

// Each ends with a memory order and an optional scope.
#define __CUDA_TIDY_VALUE __remove_cv(T)
#define __CUDA_TIDY_ATOMIC(Result, Name, ...)                                  \
  template <class T>                                                           \
  __device__ Result __nv_atomic_##Name(T *, ##__VA_ARGS__, int Order,          \
                                       int Scope = __NV_THREAD_SCOPE_SYSTEM);
#define __CUDA_TIDY_UPDATE(Name)                                               \
  __CUDA_TIDY_ATOMIC(void, Name, __CUDA_TIDY_VALUE)                            \
  __CUDA_TIDY_ATOMIC(__CUDA_TIDY_VALUE, fetch_##Name, __CUDA_TIDY_VALUE)
__CUDA_TIDY_UPDATE(add)
__CUDA_TIDY_UPDATE(sub)
__CUDA_TIDY_UPDATE(and)
__CUDA_TIDY_UPDATE(or)
__CUDA_TIDY_UPDATE(xor)
__CUDA_TIDY_UPDATE(min)
__CUDA_TIDY_UPDATE(max)
__CUDA_TIDY_ATOMIC(void, load, __CUDA_TIDY_VALUE *)
__CUDA_TIDY_ATOMIC(__CUDA_TIDY_VALUE, load_n)
__CUDA_TIDY_ATOMIC(void, store, const __CUDA_TIDY_VALUE *)
__CUDA_TIDY_ATOMIC(void, store_n, __CUDA_TIDY_VALUE)
__CUDA_TIDY_ATOMIC(void, exchange, const __CUDA_TIDY_VALUE *,
                   __CUDA_TIDY_VALUE *)
__CUDA_TIDY_ATOMIC(__CUDA_TIDY_VALUE, exchange_n, __CUDA_TIDY_VALUE)
__CUDA_TIDY_ATOMIC(bool, compare_exchange, __CUDA_TIDY_VALUE *,
                   const __CUDA_TIDY_VALUE *, bool Weak, int OnSuccess)
__CUDA_TIDY_ATOMIC(bool, compare_exchange_n, __CUDA_TIDY_VALUE *,
                   __CUDA_TIDY_VALUE, bool Weak, int OnSuccess)
#undef __CUDA_TIDY_UPDATE
#undef __CUDA_TIDY_ATOMIC
#undef __CUDA_TIDY_VALUE

__device__ void __nv_atomic_thread_fence(int Order,
                                         int Scope = __NV_THREAD_SCOPE_SYSTEM);
#endif
