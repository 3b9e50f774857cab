// A closed library that a project describes, and RMM, which is described the same way.
// RUN: echo 'CheckOptions: {cuda.Models: "%S/Inputs/acme.yaml"}' > %t.yaml
// RUN: %{expect} %s --config=%t.yaml
namespace acme {
inline namespace v2 {
struct Pool {
  virtual void *take(size_t bytes) = 0;
  virtual void give(void *p) = 0;
};
template <class T> void blur(const T *in, T *out, int w, int h, cudaStream_t stream = 0);
void upload(void *to, const void *from, size_t bytes);
void histogram(const float *in, int n, int *bins);
template <class T> class Array {
  T *first, *last;

public:
  explicit Array(size_t n);
  ~Array();
  T *data();
  void swap(Array &other);
};
} // namespace v2
} // namespace acme
struct AcmePlan;
int acmePlan(AcmePlan **plan, int n);
int acmeRun(AcmePlan *plan, float *out);
int acmeDrop(AcmePlan *plan);

namespace rmm {
class device_buffer {
  void *memory;
  size_t length;

public:
  device_buffer(size_t bytes, cudaStream_t stream);
  ~device_buffer();
  void *data() { return memory; }
  void resize(size_t bytes, cudaStream_t stream);
};
} // namespace rmm

float readsPool(acme::Pool &pool) {
  float *p = (float *)pool.take(16);
  return p[0]; // expect: cuda-device-pointer-dereference
}

void usesGiven(acme::Pool &pool, float *out) {
  float *p = (float *)pool.take(16);
  pool.give(p);
  acme::blur(p, out, 2, 2); // expect: cuda-use-after-free
}

void hostImage(float *out) {
  float image[4] = {};
  acme::blur(image, out, 2, 2); // expect: cuda-host-pointer-to-device
}

void lengths(const float *in, int w, int h) {
  float *out;
  cudaMalloc(&out, w * h * sizeof(float));
  acme::blur(in, out, w, h);
  acme::blur(in, out, w, h - 1);
  acme::blur(in, out, w, h + 1); // expect: cuda-buffer-size
}

float waits(const float *in, cudaStream_t stream) {
  float *out;
  cudaMallocManaged(&out, 4 * sizeof(float));
  acme::blur(in, out, 2, 2, stream);
  cudaStreamSynchronize(stream);
  float first = out[0];
  acme::blur(in, out, 2, 2, stream);
  return first + out[0]; // expect: cuda-missing-synchronization
}

// With no stream, the call may wait.
float leftOpen() {
  float *in;
  cudaMallocManaged(&in, 4 * sizeof(float));
  int bins = 0;
  acme::histogram(in, 4, &bins);
  in[0] = 1;
  return in[bins];
}

void swapped() {
  float host[4] = {}, *device;
  cudaMalloc(&device, sizeof host);
  acme::upload(device, host, sizeof host);
  acme::upload(host, device, sizeof host); // expect: cuda-memcpy-direction
}

void planned(int n) {
  AcmePlan *plan;
  acmePlan(&plan, n);
  float *enough, *lacking;
  cudaMalloc(&enough, (2 * n + 1) * sizeof(float));
  cudaMalloc(&lacking, 2 * n * sizeof(float));
  acmeRun(plan, enough);
  acmeRun(plan, lacking); // expect: cuda-buffer-size
  acmeDrop(plan);
  acmeRun(plan, enough); // expect: cuda-use-after-free
}

void outlivesArray(acme::Array<float> &keeper) {
  float *lost, *kept;
  {
    acme::Array<float> one(4), other(4);
    lost = one.data();
    kept = other.data();
    other.swap(keeper);
    cudaMemset(lost, 0, 5 * sizeof(float)); // expect: cuda-buffer-size
  }
  cudaMemset(kept, 0, 4 * sizeof(float));
  cudaMemset(lost, 0, 4 * sizeof(float)); // expect: cuda-use-after-free
}

void growsBuffer(cudaStream_t stream) {
  rmm::device_buffer buffer(16, stream);
  void *raw = buffer.data();
  buffer.resize(64, stream);
  cudaMemsetAsync(buffer.data(), 0, 64, stream);
  cudaMemsetAsync(raw, 0, 16, stream); // expect: cuda-use-after-free
}
