#include <cuda.h>
#include <cuda_runtime.h>
#if __has_include(<cublas_v2.h>) && __has_include(<cufft.h>) && __has_include(<curand.h>)
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#endif
#if __has_include(<cublasLt.h>)
#include <cublasLt.h>
#endif
#if __has_include(<cusparse.h>) && __has_include(<cusolverDn.h>)
#include <cusolverDn.h>
#include <cusparse.h>
#endif
#if __has_include(<nccl.h>)
#include <nccl.h>
#endif
#if __has_include(<cudnn.h>)
#include <cudnn.h>
#endif

#include <alloca.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
