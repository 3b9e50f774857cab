#include <cstdio>
#include <cstdlib>
#include <vector>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

int main() {
  std::vector<int> v{1, 2, 3, 4, 5, 6, 7, 8};
  int *d, r;
  CK(cudaMalloc(&d, v.size() * sizeof(int)));
  CK(cudaMemcpy(d, v.data(), v.size() * sizeof(int), cudaMemcpyHostToDevice));
  CK(cudaMemcpy(&r, d + 2, sizeof r, cudaMemcpyDeviceToHost));
  printf("%d\n", r);
}
