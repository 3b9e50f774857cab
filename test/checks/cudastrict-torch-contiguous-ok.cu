// RUN: %{expect} %s --checks=cudastrict-torch-contiguous --driver-only
#include "Inputs/torch.h"

void checked(Tensor x) {
  TORCH_CHECK(x.is_contiguous(), "x must be contiguous");
  clear<<<1, 64>>>(x.data_ptr<float>(), 64);
}

void checkedByAten(const Tensor &x) {
  at::TensorArg wrapped{x, "x", 1};
  at::checkAllContiguous("clear", {wrapped});
  clear<<<1, 64>>>(x.data_ptr<float>(), 64);
}

void checkedElsewhere(const Tensor &x) {
  inspect(x);
  clear<<<1, 64>>>(x.data_ptr<float>(), 64);
}

void madeContiguous(Tensor x, const Tensor &y) {
  x = x.contiguous();
  twice<<<1, 64>>>(y.contiguous().data_ptr<float>(), x.data_ptr<float>(), 64);
}

void launcher(Tensor x) { clear<<<1, 64>>>(x.data_ptr<float>(), 64); }
void callerCopies(Tensor x) { launcher(x.contiguous()); }

__global__ void clearStrided(float *values, int64_t stride) { values[threadIdx.x * stride] = 0; }
void strided(Tensor x) { clearStrided<<<1, 64>>>(x.data_ptr<float>(), x.stride(0)); }

__global__ void clearPacked(at::PackedTensorAccessor32<float, 2> values) {
  values[blockIdx.x][threadIdx.x] = 0;
}
void accessor(Tensor x) { clearPacked<<<4, 64>>>(x.packed_accessor32<float, 2>()); }

__global__ void reset(float *counter) { *counter = 0; }
void oneElement(Tensor x) { reset<<<1, 1>>>(x.data_ptr<float>()); }

void flattened(Tensor x) { clear<<<1, 64>>>(x.view({-1}).data_ptr<float>(), 64); }

Tensor ownTensor(const Tensor &like) {
  Tensor out = at::empty(like.sizes(), like.options());
  clear<<<1, 64>>>(out.data_ptr<float>(), 64);
  return out;
}
