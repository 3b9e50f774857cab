// RUN: %{expect} %s --checks=cudastrict-torch-stream --driver-only | FileCheck %s
// CHECK-COUNT-5: = --fix: use PyTorch's current stream
// CHECK-NOT: = --fix:
#include "Inputs/torch.h"

void omitted(Tensor x) {
  clear<<<1, 64>>>(x.data_ptr<float>(), 64); // expect: cudastrict-torch-stream
}

void zeroAndAsync(Tensor x) {
  cudaMemsetAsync(x.data_ptr(), 0, x.nbytes()); // expect: cudastrict-torch-stream
  clear<<<1, 32, 0, getCurrentCUDAStream()>>>(x.data_ptr<float>(), 32);
  clear<<<1, 64, 0, 0>>>(x.data_ptr<float>(), 64); // expect: cudastrict-torch-stream
}

Tensor inDispatch(const Tensor &x) {
  Tensor out = at::empty_like(x);
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "twice", [&] {
    twice<<<1, 64>>>(x.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), 64); // expect: cudastrict-torch-stream
  });
  return out;
}

static void launch(float *values) {
  clear<<<1, 64>>>(values, 64); // expect: cudastrict-torch-stream
}
void throughHelper(Tensor x) { launch(x.data_ptr<float>()); }

// In the rest, other work would stay behind in the default stream.
void thenBlockingCopy(Tensor x, float *to) {
  clear<<<1, 64>>>(x.data_ptr<float>(), 64); // expect: cudastrict-torch-stream
  cudaMemcpy(to, x.data_ptr<float>(), 256, cudaMemcpyDeviceToHost); // expect: cudastrict-torch-stream
}

void afterWorkOnScratch(Tensor x, float *scratch) {
  clear<<<1, 64>>>(scratch, 64);
  twice<<<1, 64>>>(scratch, x.data_ptr<float>(), 64); // expect: cudastrict-torch-stream
}

void thenWaitForDefault(Tensor x) {
  clear<<<1, 64>>>(x.data_ptr<float>(), 64); // expect: cudastrict-torch-stream
  cudaStreamSynchronize(0);
}

void thenCallersStream(Tensor x, cudaStream_t stream) {
  clear<<<1, 64>>>(x.data_ptr<float>(), 64); // expect: cudastrict-torch-stream
  clear<<<1, 32, 0, stream>>>(x.data_ptr<float>(), 32);
}

void thenUnseen(Tensor x) {
  clear<<<1, 64>>>(x.data_ptr<float>(), 64); // expect: cudastrict-torch-stream
  inspect(x);
}
