#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <cstring>

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }
static void load(float *v, int n) {
  for (int i = 0; i < n; ++i)
    v[i] = 1;
  if (getenv("FAIL"))
    throw std::runtime_error("no input");
}
// With FAIL set in the environment it must exit with 1, not crash.
int main() {
  const int n = 32;
  float *v = new float[n];
  try {
    load(v, n);
    twice<<<1, n>>>(v);
    cudaDeviceSynchronize();
  } catch (const std::exception &) {
    delete[] v;
    return 1;
  }
  printf("%g\n", v[0]);
  delete[] v;
}
