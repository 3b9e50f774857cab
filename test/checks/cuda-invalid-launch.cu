// RUN: %{expect} --driver-only %s -- -arch=sm_86 | FileCheck %s
#include "Inputs/kernels.h"

__global__ void work(float *v) {}
__global__ void __launch_bounds__(64) bounded() {}
__global__ void unseen();
// CHECK: warning: a block has 2048 threads, but the limit is 1024
void large(float *v) { work<<<1, 2048>>>(v); } // expect: cuda-invalid-launch
void square(float *v) { work<<<1, dim3(64, 64)>>>(v); } // expect: cuda-invalid-launch
void deep() { unseen<<<1, dim3(1, 1, 128)>>>(); } // expect: cuda-invalid-launch
void tall(float *v) { work<<<dim3(1, 70000), 32>>>(v); } // expect: cuda-invalid-launch
void promised() { bounded<<<1, 128>>>(); } // expect: cuda-invalid-launch
static void launcher(float *v, int n) { work<<<n / 512, 512>>>(v); } // expect: cuda-invalid-launch
void empty(float *v) { launcher(v, 100); }
void comma(float *v) { dim3 block = (8, 8); work<<<1, block>>>(v); } // expect: cuda-invalid-launch
void withoutOptIn(float *v) { work<<<1, 32, 64 << 10>>>(v); } // expect: cuda-invalid-launch
// CHECK: warning: a block needs 131072 bytes of shared memory, but the limit is 101376
void beyondArchitecture() { cudaFuncSetAttribute(bounded, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 17); bounded<<<1, 32, 1 << 17>>>(); } // expect: cuda-invalid-launch
void throughCall(float *v) { void *args[] = {&v}; cudaLaunchKernel((void *)work, 1, 4096, args); } // expect: cuda-invalid-launch
void throughConfiguration(float *v) { cudaLaunchConfig_t c = {}; c.gridDim = 1; c.blockDim = 1025; cudaLaunchKernelEx(&c, work, v); } // expect: cuda-invalid-launch
int main(int argc, char **argv) { work<<<1, argc > 1 ? atoi(argv[1]) : 2000>>>(nullptr); } // expect: cuda-invalid-launch
