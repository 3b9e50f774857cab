// RUN: %{expect} %s --checks=cudastrict-torch-device-guard --driver-only | FileCheck %s
#include "Inputs/torch.h"

void none(Tensor x) {
  clear<<<1, 64>>>(x.data_ptr<float>(), 64); // expect: cudastrict-torch-device-guard
  // CHECK: warning: {{.*}} that of 'x'
  clear<<<1, 32>>>(x.data_ptr<float>(), 32);
}

Tensor onlyTheOutput(const Tensor &like) {
  Tensor out = at::empty({64}, like.options());
  clear<<<1, 64>>>(out.data_ptr<float>(), 64); // expect: cudastrict-torch-device-guard
  // CHECK: warning: {{.*}} that of 'like'
  return out;
}

void guardIsGone(Tensor x) {
  { c10::cuda::CUDAGuard guard(x.device()); }
  clear<<<1, 64>>>(x.data_ptr<float>(), 64); // expect: cudastrict-torch-device-guard
}

void guardHasNoName(Tensor x) {
  c10::cuda::CUDAGuard{x.device()};
  clear<<<1, 64>>>(x.data_ptr<float>(), 64); // expect: cudastrict-torch-device-guard
}

static void launch(float *values) { clear<<<1, 64>>>(values, 64); }
void throughHelper(const Tensor &x) {
  Tensor dense = x.contiguous();
  launch(dense.data_ptr<float>()); // expect: cudastrict-torch-device-guard
}

void inDispatch(Tensor x) {
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "twice", [&] {
    twice<<<1, 64>>>(x.data_ptr<scalar_t>(), x.data_ptr<scalar_t>(), 64); // expect: cudastrict-torch-device-guard
  });
}
