// RUN: %{expect} %s --checks=cudastrict-torch-stream --driver-only
#include "Inputs/torch.h"

void current(Tensor x) {
  clear<<<1, 64, 0, getCurrentCUDAStream()>>>(x.data_ptr<float>(), 64);
}

void keptInVariables(Tensor x) {
  auto wrapped = getCurrentCUDAStream(x.get_device());
  cudaStream_t raw = wrapped.stream();
  cudaMemsetAsync(x.data_ptr(), 0, x.nbytes(), wrapped);
  clear<<<1, 64, 0, raw>>>(x.data_ptr<float>(), 64);
}

static void launch(float *values, cudaStream_t stream = 0) {
  clear<<<1, 64, 0, stream>>>(values, 64);
}
void throughHelper(Tensor x) { launch(x.data_ptr<float>(), getCurrentCUDAStream()); }

void callersStream(Tensor x, cudaStream_t stream) {
  clear<<<1, 64, 0, stream>>>(x.data_ptr<float>(), 64);
}

void fromPool(Tensor x) {
  clear<<<1, 64, 0, c10::cuda::getStreamFromPool()>>>(x.data_ptr<float>(), 64);
}

void defaultOnPurpose(Tensor x) {
  clear<<<1, 64, 0, c10::cuda::getDefaultCUDAStream()>>>(x.data_ptr<float>(), 64);
}

void fenced(Tensor x) {
  cudaDeviceSynchronize();
  clear<<<1, 64>>>(x.data_ptr<float>(), 64);
  cudaDeviceSynchronize();
}

void onlyItsSize(const Tensor &x, float *values) {
  clear<<<1, 64>>>(values, x.numel());
}

Tensor downloadOfOwnMemory(const float *values) {
  Tensor out = at::empty({64});
  cudaMemcpy(out.data_ptr<float>(), values, 256, cudaMemcpyDeviceToHost);
  return out;
}

void noTensors(float *values) {
  clear<<<1, 64>>>(values, 64);
  cudaMemset(values, 0, 256);
}
