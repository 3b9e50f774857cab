// Tensors feed the default checks. None of their fixes for raw memory suits a tensor.
// RUN: %{expect} %s --checks='cuda-*' --driver-only --no-fix
#include "Inputs/torch.h"

float hostReadsChecked(const Tensor &x) {
  TORCH_CHECK(x.device().is_cuda());
  return x.data_ptr<float>()[0]; // expect: cuda-device-pointer-dereference
}

float hostReadsMade() {
  Tensor x = at::ones({4}, at::TensorOptions().dtype(at::kFloat).device(at::kCUDA, 0));
  return *(x + 1).data_ptr<float>(); // expect: cuda-device-pointer-dereference
}

float hostUsesAccessor(Tensor x) {
  TORCH_CHECK(x.device().type() == at::kCUDA);
  auto rows = x.accessor<float, 2>();
  return rows[0][1]; // expect: cuda-device-pointer-dereference
}

void hostCopies(const Tensor &x, float *to) {
  Tensor moved = x.cuda();
  memcpy(to, moved.data_ptr(), 16); // expect: cuda-device-pointer-dereference
}

Tensor onlyTheType(const Tensor &x) {
  Tensor out = at::zeros({64}, x.scalar_type());
  twice<<<1, 64>>>(x.data_ptr<float>(), out.data_ptr<float>(), 64); // expect: cuda-host-pointer-to-device
  return out;
}

Tensor downloadedInDispatch(const Tensor &x) {
  Tensor out = at::empty_like(x), seen = x.to(at::kCPU);
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "twice", [&] {
    twice<<<1, 64>>>(seen.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), 64); // expect: cuda-host-pointer-to-device
  });
  return out;
}

void freedByHand(const Tensor &x) {
  TORCH_CHECK(x.is_cuda());
  cudaFree(at::zeros({4}, x.options()).data_ptr()); // expect: cuda-mismatched-free
}

void contiguousTemporary(const Tensor &x, Tensor out) {
  const float *in = x.contiguous().data_ptr<float>();
  twice<<<1, 64>>>(in, out.data_ptr<float>(), 64); // expect: cuda-use-after-free
}

void convertedTemporary(const Tensor &x, Tensor out) {
  const float *in = x.to(at::kFloat).data_ptr<float>();
  twice<<<1, 64>>>(in, out.data_ptr<float>(), 64); // expect: cuda-use-after-free
}

static float *scratch(const Tensor &like) {
  Tensor buffer = like.new_zeros({64});
  return buffer.data_ptr<float>();
}
void scratchOfHelper(const Tensor &x) {
  clear<<<1, 64>>>(scratch(x), 64); // expect: cuda-use-after-free
}

void reassigned(const Tensor &x) {
  Tensor buffer = at::zeros({64}, x.options());
  float *old = buffer.data_ptr<float>();
  buffer = at::zeros({128}, x.options());
  clear<<<1, 64>>>(old, 64); // expect: cuda-use-after-free
}

Tensor sumIntoEmpty(const Tensor &x) {
  Tensor sum = x.new_empty({1});
  total<<<1, 32>>>(x.data_ptr<float>(), sum.data_ptr<float>()); // expect: cuda-uninitialized-device-memory
  return sum;
}

void optionalArgument(const std::optional<Tensor> &bias) {
  if (bias.has_value() && bias->is_cuda())
    bias.value().data_ptr<float>()[0] = 1; // expect: cuda-device-pointer-dereference
}
