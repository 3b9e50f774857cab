#include <ATen/ATen.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdio>

__global__ void negateAll(int *values) { values[threadIdx.x] *= -1; }

void negate(const at::Tensor &values) {
  cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
  negateAll<<<1, 32, 0, stream>>>(values.data_ptr<int>());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

// With one GPU, the last device is the current one.
int main() {
  at::Device last(at::kCUDA, c10::cuda::device_count() - 1);
  at::Tensor values = at::arange(32, at::kInt).to(last);
  negate(values);
  at::Tensor result = values.cpu();
  printf("%d %d\n", result.data_ptr<int>()[0], result.data_ptr<int>()[31]);
}
