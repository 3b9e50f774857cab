// RUN: %{expect} %s --checks=cudastrict-torch-device-guard --driver-only
#include "Inputs/torch.h"

void byDevice(Tensor x) {
  const c10::cuda::CUDAGuard guard(x.device());
  clear<<<1, 64>>>(x.data_ptr<float>(), 64);
}

void byIndex(Tensor x) {
  at::cuda::CUDAGuard guard(x.get_device());
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "twice", [&] {
    twice<<<1, 64>>>(x.data_ptr<scalar_t>(), x.data_ptr<scalar_t>(), 64);
  });
}

void optional(Tensor x) {
  const at::cuda::OptionalCUDAGuard guard(device_of(x));
  if (x.numel() == 0)
    return;
  clear<<<1, 64>>>(x.data_ptr<float>(), 64);
}

void setLater(Tensor x) {
  at::OptionalDeviceGuard guard;
  guard.reset_device(x.device());
  clear<<<1, 64>>>(x.data_ptr<float>(), 64);
}

void byRuntime(Tensor x) {
  cudaSetDevice(x.get_device());
  clear<<<1, 64>>>(x.data_ptr<float>(), 64);
}

void byStream(Tensor x) {
  c10::cuda::CUDAStreamGuard guard(getCurrentCUDAStream(x.get_device()));
  clear<<<1, 64>>>(x.data_ptr<float>(), 64);
}

void launcher(Tensor x) { clear<<<1, 64>>>(x.data_ptr<float>(), 64); }
void callerGuards(Tensor x) {
  c10::DeviceGuard guard(x.device());
  launcher(x);
}

void unseenCodeMaySet(Tensor x) {
  inspect(x);
  clear<<<1, 64>>>(x.data_ptr<float>(), 64);
}

Tensor madeOnCurrentDevice() {
  Tensor out = at::empty({64}, at::kCUDA);
  clear<<<1, 64>>>(out.data_ptr<float>(), 64);
  return out;
}

Tensor noLaunch(const Tensor &x) { return x * 2; }
