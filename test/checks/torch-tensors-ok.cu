// RUN: %{expect} %s --checks='cuda-*' --driver-only
#include "Inputs/torch.h"

void eitherDevice(Tensor x) {
  if (x.is_cuda())
    clear<<<1, 64>>>(x.data_ptr<float>(), 64);
  else
    x.data_ptr<float>()[0] = 0;
}

Tensor madeOnEitherDevice(const Tensor &x) {
  Tensor out = at::empty({64}, x.options());
  if (x.device().is_cpu())
    out.data_ptr<float>()[0] = 0;
  else
    clear<<<1, 64>>>(out.data_ptr<float>(), 64);
  return out;
}

float downloaded(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  x = x.cpu();
  return x.data_ptr<float>()[0];
}

void movedIfNeeded(const Tensor &x, bool move) {
  Tensor table = at::zeros({64});
  if (move)
    table = table.to(x.device());
  if (table.is_cuda())
    clear<<<1, 64>>>(table.data_ptr<float>(), 64);
}

void deviceGivenInOtherWays(at::Device device, const at::TensorOptions &options,
                            const std::string &name) {
  Tensor a = at::zeros({64}, device), b = at::zeros({64}, options),
         c = at::zeros({64}, at::Device(name)),
         d = at::zeros({64}, at::dtype(at::kFloat).device_index(0));
  twice<<<1, 64>>>(a.data_ptr<float>(), b.data_ptr<float>(), 64);
  twice<<<1, 64>>>(c.data_ptr<float>(), d.data_ptr<float>(), 64);
}

void pinned(const Tensor &given, bool pin) {
  TORCH_CHECK(given.is_cpu());
  Tensor a = at::zeros({64}).pin_memory(),
         b = at::zeros({64}, at::TensorOptions().pinned_memory(pin));
  twice<<<1, 64>>>(given.data_ptr<float>(), a.data_ptr<float>(), 64);
  clear<<<1, 64>>>(b.data_ptr<float>(), 64);
}

void alreadyContiguous(const Tensor &x, Tensor out) {
  TORCH_CHECK(x.is_contiguous());
  const float *in = x.contiguous().data_ptr<float>();
  twice<<<1, 64>>>(in, out.data_ptr<float>(), 64);
}

void alreadyOfThatType(const Tensor &x, Tensor out) {
  TORCH_CHECK(x.dtype() == at::kFloat);
  const float *in = x.to(at::kFloat).data_ptr<float>();
  twice<<<1, 64>>>(in, out.data_ptr<float>(), 64);
}

Tensor eitherRank(const Tensor &x) {
  Tensor out = at::empty_like(x);
  if (x.dim() == 1)
    clear<<<(x.numel() + 63) / 64, 64>>>(out.data_ptr<float>(), x.numel());
  else if (x.dim() == 2)
    clear<<<(x.numel() + 63) / 64, 64>>>(out.data_ptr<float>(), x.numel());
  return out;
}

void checkedElsewhere(const Tensor &x, Tensor out) {
  inspect(x);
  const float *in = x.contiguous().data_ptr<float>();
  twice<<<1, 64>>>(in, out.data_ptr<float>(), 64);
}

void temporaryOutlivesLaunch(const Tensor &x, Tensor out) {
  twice<<<1, 64>>>(x.contiguous().data_ptr<float>(), out.data_ptr<float>(), 64);
}

struct Workspace {
  Tensor held;
};
void otherOwners(const Tensor &x, std::vector<Tensor> &kept, Workspace &space) {
  float *a, *b, *c, *d;
  Tensor view, copy;
  {
    Tensor first = x.new_zeros({64}), second = x.new_zeros({64}), third = x.new_zeros({64}),
           fourth = x.new_zeros({2, 64});
    a = first.data_ptr<float>(), b = second.data_ptr<float>(), c = third.data_ptr<float>();
    d = fourth.data_ptr<float>();
    kept.push_back(first);
    space.held = second;
    copy = std::move(third);
    view = fourth[1];
  }
  twice<<<1, 64>>>(a, b, 64);
  twice<<<1, 64>>>(c, d, 64);
}

static Tensor made(const Tensor &x, bool large) {
  if (large)
    return x.new_zeros({128});
  Tensor small = x.new_zeros({64});
  return small;
}
void returnedAndChosen(const Tensor &x, bool large) {
  Tensor a = made(x, large), b = made(x, false), c = large ? x.contiguous() : x.clone();
  twice<<<1, 64>>>(a.data_ptr<float>(), b.data_ptr<float>(), 64);
  clear<<<1, 64>>>(c.data_ptr<float>(), 64);
}

void filledInManyWays(const Tensor &x) {
  Tensor a = x.new_empty({1}), b = x.new_empty({1}), c = x.new_empty({1}), d = x.new_empty({1}),
         e = x.new_empty({1}), f = x.new_empty({1});
  float *early = f.data_ptr<float>();
  a.zero_();
  b[0] = x[0];
  inspect(c);
  cudaMemsetAsync(d.data_ptr(), 0, d.nbytes());
  e.view({-1}).fill_(0);
  f.copy_(x);
  total<<<1, 32>>>(x.data_ptr<float>(), a.data_ptr<float>());
  total<<<1, 32>>>(x.data_ptr<float>(), b.data_ptr<float>());
  total<<<1, 32>>>(x.data_ptr<float>(), c.data_ptr<float>());
  total<<<1, 32>>>(x.data_ptr<float>(), d.data_ptr<float>());
  total<<<1, 32>>>(x.data_ptr<float>(), e.data_ptr<float>());
  total<<<1, 32>>>(x.data_ptr<float>(), early);
}

void resized(const Tensor &x) {
  Tensor out = at::zeros({1}, x.options());
  out.resize_({64});
  clear<<<1, 64>>>(out.data_ptr<float>(), 64);
}

void bytesAsFloats(const Tensor &x) {
  Tensor bytes = at::zeros({256}, x.options().dtype(at::kByte));
  clear<<<1, 64>>>(reinterpret_cast<float *>(bytes.data_ptr<uint8_t>()), 64);
  clear<<<1, 64>>>(static_cast<float *>(bytes.data_ptr()), 64);
}

void borrowed(const Tensor &x) {
  float *memory;
  cudaMalloc(&memory, 256);
  at::from_blob(memory, {64}, x.options()).zero_();
  total<<<1, 32>>>(x.data_ptr<float>(), memory);
  cudaFree(at::from_blob(memory, {64}, x.options()).data_ptr());
}

float waited(const Tensor &x) {
  Tensor staged = at::empty({1}, at::TensorOptions().pinned_memory(true));
  auto stream = getCurrentCUDAStream();
  cudaMemcpyAsync(staged.data_ptr<float>(), x.data_ptr<float>(), sizeof(float),
                  cudaMemcpyDeviceToHost, stream);
  stream.synchronize();
  return staged.data_ptr<float>()[0];
}

void currentStreamEachTime(Tensor x) {
  clear<<<1, 64, 0, getCurrentCUDAStream()>>>(x.data_ptr<float>(), 64);
  clear<<<1, 32, 0, getCurrentCUDAStream().stream()>>>(x.data_ptr<float>(), 32);
  clear<<<1, 16>>>(x.data_ptr<float>(), 16);
}

void ownStreamMadeCurrent(Tensor x) {
  cudaStream_t own;
  cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking);
  clear<<<1, 64, 0, own>>>(x.data_ptr<float>(), 64);
  c10::cuda::CUDAStreamGuard guard(c10::cuda::getStreamFromExternal(own, 0));
  clear<<<1, 32, 0, getCurrentCUDAStream()>>>(x.data_ptr<float>(), 32);
}

void replacedInLoop(Tensor x, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    Tensor next = x.clone();
    clear<<<1, 64>>>(next.data_ptr<float>(), x.numel());
    x = next;
  }
  clear<<<1, 64>>>(x.data_ptr<float>(), x.numel());
}

void replacedByItself(const Tensor &x) {
  Tensor a = x.new_zeros({64}), b = x.new_zeros({64});
  float *first = a.data_ptr<float>(), *second = b.data_ptr<float>();
  a = a.contiguous();
  a = a.to(x.device());
  a = a.reshape({8, 8});
  std::swap(a, b);
  twice<<<1, 64>>>(first, second, 64);
}

void deviceByFlag(bool onGpu) {
  Tensor values = at::zeros({64}, onGpu ? at::kCUDA : at::kCPU);
  if (onGpu)
    clear<<<1, 64>>>(values.data_ptr<float>(), 64);
  else
    values.data_ptr<float>()[0] = 1;
}

void outputOfOperation(const Tensor &x) {
  Tensor sum = at::empty({0}, x.options());
  at::sum_out(sum, x, 0);
  total<<<1, 32>>>(x.data_ptr<float>(), sum.data_ptr<float>());
}

__global__ void pairs(const float *in, float *out, int rows, int columns, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < rows * columns; i += 65536)
    out[i] = in[i] / count;
}
void shapesAgree(const Tensor &a, const Tensor &b, const Tensor &both) {
  Tensor out = at::empty_like(both);
  pairs<<<1024, 64>>>(both.contiguous().data_ptr<float>(), out.data_ptr<float>(), a.size(0),
                      b.size(0), 1);
}
void countBesideSizes(const Tensor &x) {
  Tensor out = at::empty_like(x);
  pairs<<<1024, 64>>>(x.data_ptr<float>(), out.data_ptr<float>(), x.size(0), x.size(1), x.numel());
}
