// Names that Thrust, CUB and OpenMP programs use, whatever is installed.
// REQUIRES: toolkit
// RUN: source %{root}/test/integration/Inputs/scratch.sh && cp %s old.cu
// RUN: cuda-tidy old.cu -- -Xcompiler -fopenmp

#include <cub/block/block_reduce.cuh>
#include <omp.h>
#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/random.h>

#if !defined(__NVCC__) || !defined(_OPENMP)
#error the libraries must parse with these defined
#endif

struct Twice : thrust::unary_function<int, int> {
  __device__ result_type operator()(argument_type x) const { return 2 * x; }
};

__global__ void largest(int *values) {
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage storage;
  *values = Reduce(storage).Reduce(thrust::identity<int>()(*values), cub::Max());
}

thrust::host_vector<int> withoutItsHeader();

float noise() {
  thrust::minstd_rand engine(omp_get_thread_num());
  return thrust::random::experimental::normal_distribution<float>(0, 1)(engine);
}

void fromDeviceVector() { thrust::device_free(thrust::device_malloc<int>(sizeof thrust::device)); }
