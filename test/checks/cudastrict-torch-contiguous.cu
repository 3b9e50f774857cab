// RUN: %{expect} %s --checks=cudastrict-torch-contiguous --driver-only | FileCheck %s
#include "Inputs/torch.h"

void unchecked(Tensor x) {
  clear<<<1, 64>>>(x.data_ptr<float>(), 64); // expect: cudastrict-torch-contiguous
  // CHECK: warning: the kernel indexes 'x'
  // CHECK: note: if callers should pass a contiguous tensor
  clear<<<1, 32>>>(x.data_ptr<float>(), 32);
}

void onlyOneChecked(const Tensor &in, Tensor &out) {
  TORCH_CHECK(in.is_contiguous() && out.is_cuda());
  twice<<<1, 64>>>(in.data_ptr<float>(),
                   out.data_ptr<float>(), 64); // expect: cudastrict-torch-contiguous
}

void copyIsDropped(const Tensor &x) {
  x.contiguous();
  clear<<<1, 64>>>(x.data_ptr<float>(), 64); // expect: cudastrict-torch-contiguous
}

void oneRow(const Tensor &x) {
  Tensor row = x[0];
  clear<<<1, 64>>>(row.data_ptr<float>(), 64); // expect: cudastrict-torch-contiguous
}

Tensor inDispatch(const Tensor &x) {
  Tensor out = at::empty({64}, x.options());
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "twice", [&] {
    twice<<<1, 64>>>(x.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), 64); // expect: cudastrict-torch-contiguous
  });
  return out;
}
