#include <cstdio>
#include <cstdlib>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

struct Table {
  float w[16384];
};
static Table table;
int main() {
  table.w[3] = 2;
  const int n = 4;
  Table *d;
  float r;
  CK(cudaMalloc(&d, n * sizeof(Table)));
  for (int i = 0; i < n; ++i)
    d[i] = table;
  CK(cudaMemcpy(&r, &d[1].w[3], sizeof r, cudaMemcpyDeviceToHost));
  printf("%g\n", r);
}
