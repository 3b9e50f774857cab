// The sizes of tensors, and the order of the work on them.
// RUN: %{expect} %s --checks='cuda-*' --driver-only
#include "Inputs/torch.h"

__global__ void number(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n)
    out[i] = i; // expect: cuda-out-of-bounds
}
Tensor oneTooMany(const Tensor &x) {
  int rows = x.size(0), columns = x.sizes()[1];
  Tensor out = at::empty({rows, columns}, x.options());
  number<<<rows * columns / 256 + 1, 256>>>(out.data_ptr<float>(), rows * columns);
  return out;
}

__global__ void count(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n)
    out[i] = i; // expect: cuda-out-of-bounds
}
Tensor likeArgument(const Tensor &x) {
  Tensor out = at::empty_like(x);
  count<<<(x.numel() + 255) / 256, 256>>>(out.data_ptr<float>(), x.numel());
  return out;
}

float pinnedTooEarly(const Tensor &x) {
  Tensor staged = at::empty({1}, at::TensorOptions().pinned_memory(true));
  cudaMemcpyAsync(staged.data_ptr<float>(), x.data_ptr<float>(), sizeof(float),
                  cudaMemcpyDeviceToHost, getCurrentCUDAStream());
  return x.numel() * staged.data_ptr<float>()[0]; // expect: cuda-missing-synchronization
}

__global__ void scale(float *values) {
  values[blockIdx.x * blockDim.x + threadIdx.x] *= 2; // expect: cuda-out-of-bounds
}
void roundedUp(Tensor x) { scale<<<(x.numel() + 255) / 256, 256>>>(x.data_ptr<float>()); }

Tensor tooSmall(const Tensor &x) {
  int n = x.size(0);
  Tensor out = at::empty({n}, x.options());
  cudaMemsetAsync(out.data_ptr<float>(), 0, 2 * n * sizeof(float)); // expect: cuda-buffer-size
  return out;
}

Tensor countOfElements(const Tensor &x) {
  Tensor out = at::empty_like(x);
  cudaMemsetAsync(out.data_ptr<float>(), 0, out.numel()); // expect: cuda-buffer-size
  return out;
}

void ownStreamAndCurrent(Tensor x) {
  cudaStream_t own;
  cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking);
  clear<<<1, 64, 0, own>>>(x.data_ptr<float>(), 64);
  clear<<<1, 32, 0, getCurrentCUDAStream()>>>(x.data_ptr<float>(), 32); // expect: cuda-stream-race
}

#include <ATen/ceil_div.h>
__global__ void everyThread(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; } // expect: cuda-out-of-bounds
void roundedByPyTorch(float *v, int n) { everyThread<<<at::ceil_div(n, 256), 256>>>(v); }
