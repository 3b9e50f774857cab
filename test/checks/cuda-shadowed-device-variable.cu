// RUN: %{expect} %s
#include "Inputs/common.h"

namespace parameter_write {
__device__ float rate;
__global__ void setRate(float rate) { rate = 0.5f; } // expect: cuda-shadowed-device-variable
__global__ void decay(float *v) { v[threadIdx.x] *= rate; }
}

namespace parameter_increment {
__device__ int steps;
__global__ void advance(int steps) { steps++; } // expect: cuda-shadowed-device-variable
int read() {
  int n = 0;
  cudaMemcpyFromSymbol(&n, steps, sizeof n);
  return n;
}
}

namespace self_assignment {
__device__ float *table;
__global__ void bind(float *table) { table = table; } // expect: cuda-shadowed-device-variable
__global__ void look(float *out) { *out = table[0]; }
}

namespace device_allocation {
__device__ int *pool;
__global__ void create(int n) {
  int *pool = (int *)malloc(n * sizeof(int)); // expect: cuda-shadowed-device-variable
}
__global__ void draw(int *out) { *out = pool[threadIdx.x]; }
}

namespace redeclared_flag {
__device__ bool converged;
__global__ void test(const float *residual) {
  if (*residual < 1e-6f) {
    bool converged = true; // expect: cuda-shadowed-device-variable
  }
}
bool done() {
  bool flag = false;
  CHECK(cudaMemcpyFromSymbol(&flag, converged, sizeof flag));
  return flag;
}
}

namespace accumulated_and_dropped {
__device__ double energy;
__global__ void total(const double *e, int n) {
  double energy = 0; // expect: cuda-shadowed-device-variable
  for (int i = 0; i < n; ++i)
    energy += e[i];
}
__global__ void report() { printf("%f\n", energy); }
}

namespace device_function {
__device__ unsigned seed;
__device__ void reseed(unsigned seed) { seed = seed * 1664525u + 1; } // expect: cuda-shadowed-device-variable
__global__ void draw(unsigned *out) {
  reseed(7);
  *out = seed;
}
}

namespace uploaded_but_hidden {
static __constant__ float dt;
__global__ void integrate(float *x) {
  const float dt = 0.01f; // expect: cuda-shadowed-device-variable
  x[threadIdx.x] += dt;
}
void configure(float value) { cudaMemcpyToSymbol(dt, &value, sizeof value); }
}

namespace shared_hides_upload {
static __constant__ float mask[9];
__global__ void blur(float *image) {
  __shared__ float mask[9]; // expect: cuda-shadowed-device-variable
  image[threadIdx.x] *= mask[threadIdx.x % 9];
}
void configure(const float *values) { cudaMemcpyToSymbol(mask, values, sizeof mask); }
}

namespace launch_passes_the_global {
__device__ int limit;
__global__ void raise(int limit) { limit += 8; } // expect: cuda-shadowed-device-variable
void run() {
  raise<<<1, 1>>>(limit); // expect: cuda-device-variable-in-host
}
}

namespace in_template {
__device__ int best;
template <int N> __global__ void pick(const int *v) {
  int best = v[N - 1]; // expect: cuda-shadowed-device-variable
}
int run(const int *v) {
  pick<4><<<1, 1>>>(v);
  pick<8><<<1, 1>>>(v);
  int n = 0;
  cudaMemcpyFromSymbol(&n, best, sizeof n);
  return n;
}
}

namespace managed_result {
__managed__ int found;
__global__ void search(const int *v, int key) {
  if (v[threadIdx.x] == key) {
    int found = threadIdx.x; // expect: cuda-shadowed-device-variable
  }
}
int result() { return found; }
}

// Another file could read this one, but the local can only ever be zero.
__constant__ float taps[4];
__global__ void filter(float *v) {
  float taps[4] = {}; // expect: cuda-shadowed-device-variable
  v[0] *= taps[threadIdx.x];
}
void setTaps(const float *values) { cudaMemcpyToSymbol(taps, values, sizeof taps); }

// The host fetches a result that no device code can have changed.
static __device__ int visits;
__global__ void visit(int *out) {
  int visits = 0; // expect: cuda-shadowed-device-variable
  visits += 1;
  *out = visits;
}
int roundTrip(int start, int *out) {
  cudaMemcpyToSymbol(visits, &start, sizeof start);
  visit<<<1, 1>>>(out);
  cudaMemcpyFromSymbol(&start, visits, sizeof start);
  return start;
}

namespace read_on_another_branch {
__device__ int level;
__global__ void step(int level, bool reset, int *out) {
  if (reset)
    level = 0; // expect: cuda-shadowed-device-variable
  else
    *out = level;
}
__global__ void look(int *out) { *out = level; }
}

namespace accumulated_after_the_read {
__device__ int total;
__global__ void add(int total, int n, int *out) {
  *out = total;
  for (int i = 0; i < n; ++i)
    total += i; // expect: cuda-shadowed-device-variable
}
__global__ void look(int *out) { *out = total; }
}
