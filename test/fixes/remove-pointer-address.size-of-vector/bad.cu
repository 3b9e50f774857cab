#include <cstdio>
#include <cstdlib>
#include <vector>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

int main() {
  std::vector<int> v{1, 2, 3, 4, 5, 6, 7, 8};
  int *d, r;
  CK(cudaMalloc(&d, sizeof(v)));
  CK(cudaMemcpy(d, &v, sizeof(v), cudaMemcpyHostToDevice));
  CK(cudaMemcpy(&r, d + 2, sizeof r, cudaMemcpyDeviceToHost));
  printf("%d\n", r);
}
