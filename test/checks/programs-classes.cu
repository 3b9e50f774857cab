// Small programs in the style of C++, each with one mistake some way from its cause.
// RUN: %{expect} %s
#include "Inputs/common.h"
#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

static void throwOnError(cudaError_t e) {
  if (e != cudaSuccess)
    throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(e));
}

template <class T> class DeviceBuffer {
public:
  explicit DeviceBuffer(size_t n) : size_(n) { throwOnError(cudaMalloc(&data_, bytes())); }
  DeviceBuffer(const DeviceBuffer &) = delete;
  ~DeviceBuffer() { cudaFree(data_); }
  T *data() const { return data_; }
  operator T *() const { return data_; }
  T *begin() const { return data_; }
  T *end() const { return data_ + size_; }
  size_t bytes() const { return size_ * sizeof(T); }

private:
  T *data_ = nullptr;
  size_t size_;
};

void rangeLoop() {
  DeviceBuffer<float> v(8);
  for (float x : v) // expect: cuda-device-pointer-dereference
    std::cout << x;
}

void conversionOperator() {
  DeviceBuffer<float> v(8);
  std::cout << v[0] << std::endl; // expect: cuda-device-pointer-dereference
}

void streamedText() {
  DeviceBuffer<char> text(8);
  std::cout << text.data(); // expect: cuda-device-pointer-dereference
}

void stringFromDevice() {
  DeviceBuffer<char> text(8);
  std::string copy(text.data(), 8); // expect: cuda-device-pointer-dereference
}

void checkpoint(std::ofstream &file) {
  DeviceBuffer<double> v(8);
  file.write(reinterpret_cast<const char *>(v.data()), v.bytes()); // expect: cuda-device-pointer-dereference
}

void boundToConstReference() {
  DeviceBuffer<float> v(8);
  use(std::max(v.data()[0], 0.0f)); // expect: cuda-device-pointer-dereference
}

void appended(std::vector<float> &history) {
  DeviceBuffer<float> loss(1);
  history.push_back(*loss.data()); // expect: cuda-device-pointer-dereference
}

void assigned(std::vector<float> &host) {
  DeviceBuffer<float> v(8);
  host.assign(v.begin(), v.end()); // expect: cuda-device-pointer-dereference
}

void temporaryOwner() {
  float *v = DeviceBuffer<float>(8).data();
  fill<<<1, 8>>>(v, 8); // expect: cuda-use-after-free
}

static std::pair<float *, int> makeSamples() {
  float *v;
  cudaMalloc(&v, 32);
  return {v, 8};
}
void structuredBinding() {
  auto [v, n] = makeSamples();
  use(v[n - 1]); // expect: cuda-device-pointer-dereference
}

namespace network {
struct Layer {
  explicit Layer(int n) { cudaMalloc(&bias, n * sizeof(float)); }
  virtual ~Layer() { cudaFree(bias); }
  float *bias;
};
struct Dense : Layer {
  explicit Dense(int n) : Layer(n) {
    for (int i = 0; i < n; ++i)
      bias[i] = 0.1f; // expect: cuda-device-pointer-dereference
  }
};
}

namespace owned_by_pointer {
struct Model {
  std::unique_ptr<DeviceBuffer<float>> weights = std::make_unique<DeviceBuffer<float>>(8);
};
void run() {
  Model model;
  use(model.weights->data()[0]); // expect: cuda-device-pointer-dereference
}
}

namespace made_by_factory {
template <class T> std::shared_ptr<T> makeDevice(size_t n) {
  void *p;
  throwOnError(cudaMalloc(&p, n * sizeof(T)));
  return std::shared_ptr<T>(static_cast<T *>(p), [](T *q) { cudaFree(q); });
}
void run() {
  auto v = makeDevice<int>(4);
  use(v.get()[1]); // expect: cuda-device-pointer-dereference
}
}

namespace polymorphic_object {
struct Shape { float side; __host__ __device__ virtual float area() const { return side * side; } };
void run() {
  Shape *s;
  cudaMalloc(&s, sizeof(Shape));
  use(s->area()); // expect: cuda-device-pointer-dereference
}
}

namespace this_to_kernel {
struct Particles;
__global__ void move(Particles *p);
struct Particles {
  float *x;
  Particles() { cudaMalloc(&x, 64); }
  void advance() { move<<<1, 16>>>(this); } // expect: cuda-host-pointer-to-device
};
__global__ void move(Particles *p) { p->x[threadIdx.x] += 1; }
void run() {
  Particles particles;
  particles.advance();
}
}

namespace string_to_kernel {
__global__ void match(const char *text, int *hits) { if (text[threadIdx.x] == 'a') atomicAdd(hits, 1); }
void run(const std::string &text, int *hits) {
  match<<<1, text.size()>>>(text.c_str(), hits); // expect: cuda-host-pointer-to-device
}
}

namespace functor_holds_host_pointer {
struct Lookup {
  const float *table;
  float *out;
  __device__ void operator()(int i) const { out[i] = table[i]; }
};
void run(float *out) {
  std::array<float, 4> table = {1, 2, 3, 4};
  forEach<<<1, 4>>>(Lookup{table.data(), out}); // expect: cuda-host-pointer-to-device
}
}

namespace variadic_launcher {
template <class Kernel, class... Args> void launch(Kernel kernel, int n, Args... args) {
  kernel<<<(n + 127) / 128, 128>>>(args...);
  throwOnError(cudaGetLastError());
}
void run() {
  std::vector<float> v(8);
  launch(twice, 8, v.data(), 8); // expect: cuda-host-pointer-to-device
}
}

namespace vector_object_copied {
void run(float *device, std::vector<float> &v) {
  cudaMemcpy(device, &v, v.size() * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-memcpy-pointer-address
}
}

namespace vector_too_short {
void run(const float *device) {
  std::vector<float> v(4);
  cudaMemcpy(v.data(), device, 8 * sizeof(float), cudaMemcpyDeviceToHost); // expect: cuda-buffer-size
}
}

namespace template_forgot_its_type {
template <class Real> struct Grid {
  Real *cells;
  explicit Grid(int n) { cudaMalloc(&cells, n * sizeof(float)); } // expect: cuda-buffer-size
};
void run() { Grid<float> single(8); Grid<double> precise(8); }
}

namespace shallow_assignment {
struct Image {
  float *pixels;
  Image() { cudaMalloc(&pixels, 64); }
  ~Image() { cudaFree(pixels); }
};
void run() {
  Image image;
  image = Image(); // expect: cuda-use-after-free
  fill<<<1, 16>>>(image.pixels, 16);
}
}

namespace reset_before_destructor {
void run() {
  DeviceBuffer<float> v(8);
  fill<<<1, 8>>>(v, 8);
  cudaDeviceReset(); // expect: cuda-use-after-free
}
}

namespace constructor_parameter_hides_member {
struct Solver {
  float *work = nullptr;
  void prepare(float *work, int n) {
    cudaMalloc(&work, n * sizeof(float)); // expect: cuda-lost-allocation
  }
  void solve() { fill<<<1, 8>>>(work, 8); }
};
void run() {
  Solver s;
  s.prepare(s.work, 8);
  s.solve();
}
}

namespace stream_member {
class Engine {
  cudaStream_t compute, transfer;
  float *device, *host;

public:
  Engine() {
    cudaStreamCreate(&compute);
    cudaStreamCreate(&transfer);
    cudaMalloc(&device, 64);
    cudaMallocHost(&host, 64);
  }
  void enqueue() { cudaMemcpyAsync(host, device, 64, cudaMemcpyDeviceToHost, transfer); }
  void wait() { cudaStreamSynchronize(compute); }
  const float *output() const { return host; }
};
void run() {
  Engine engine;
  engine.enqueue();
  engine.wait();
  std::cout << "first: " << engine.output()[0]; // expect: cuda-missing-synchronization
}
}

namespace managed_base_class {
struct Managed {
  void *operator new(size_t n) { void *p; cudaMallocManaged(&p, n); return p; }
  void operator delete(void *p) { cudaFree(p); }
};
struct Counter : Managed { int value = 0; };
__global__ void bump(Counter *c) { ++c->value; }
void run() {
  Counter *c = new Counter;
  bump<<<1, 1>>>(c);
  use(c->value); // expect: cuda-missing-synchronization
}
}

namespace allocator_mismatch {
template <class T> struct PinnedAllocator {
  using value_type = T;
  T *allocate(size_t n) { T *p; cudaMallocHost(&p, n * sizeof(T)); return p; }
  void deallocate(T *p, size_t) { cudaFree(p); }
};
void run() {
  PinnedAllocator<float> allocator;
  allocator.deallocate(allocator.allocate(4), 4); // expect: cuda-mismatched-free
}
}

namespace wrong_deleter {
void run() {
  float *v;
  cudaMallocHost(&v, 64);
  std::shared_ptr<float> owner(v, cudaFree); // expect: cuda-mismatched-free
}
}
