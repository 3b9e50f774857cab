#include <cuda.h>
#include <cuda_runtime.h>
#if __has_include(<cublas_v2.h>) && __has_include(<cufft.h>) && __has_include(<curand.h>)
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#endif

#include <alloca.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
