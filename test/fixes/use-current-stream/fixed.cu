#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdio>

__global__ void fillLate(int *values, int value) {
  for (long long until = clock64() + 400000000; clock64() < until;) {
  }
  values[threadIdx.x] = value;
}

__global__ void addOne(int *values) { values[threadIdx.x] += 1; }

at::Tensor successors(const at::Tensor &input) {
  at::Tensor output = at::empty_like(input);
  C10_CUDA_CHECK(cudaMemcpyAsync(output.data_ptr<int>(), input.data_ptr<int>(),
                                 32 * sizeof(int), cudaMemcpyDeviceToDevice, at::cuda::getCurrentCUDAStream()));
  addOne<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(output.data_ptr<int>());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return output;
}

int main() {
  c10::cuda::CUDAStream side = c10::cuda::getStreamFromPool();
  c10::cuda::CUDAStreamGuard current(side);
  at::Tensor input = at::empty({32}, at::device(at::kCUDA).dtype(at::kInt));
  for (int value = 10; value <= 30; value += 10) {
    fillLate<<<1, 32, 0, side>>>(input.data_ptr<int>(), value);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
    at::Tensor result = successors(input).cpu();
    printf("%d\n", result.data_ptr<int>()[31]);
  }
}
