// Read before every CUDA file: what nvcc provides without an #include.
#pragma once

#define __CUDA_TIDY_IN_PRELUDE
#ifdef __CUDA_TIDY_NO_TOOLKIT
#include <cuda_tidy/device.h>
#else
#include <__clang_cuda_runtime_wrapper.h>
#endif
#undef __CUDA_TIDY_IN_PRELUDE

// Programs rely on these without asking, because nvcc's own headers bring them.
#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>
#include <utility>

#include <cuda_tidy/builtin_atomics.h>
#include <cuda_tidy/dialect.h>
#include <cuda_tidy/removed_device.h>

#ifdef __CUDA_TIDY_AS_NVCC
// The toolkit's C++ libraries settle on a compiler here, and must find Clang.
#if __has_include(<cuda/std/__cccl/compiler.h>)
#include <cuda/std/__cccl/compiler.h>
#endif
#if __has_include(<nv/target>)
#include <nv/target>
#endif
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
// Libraries ask these to work around nvcc's lambdas. Clang's are ordinary.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#endif
