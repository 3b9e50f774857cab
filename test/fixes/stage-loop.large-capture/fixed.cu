#include <cstdio>
#include <cstdlib>
#include <vector>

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
  std::vector<Table> d_host(n);
  for (int i = 0; i < n; ++i)
    d_host[i] = table;
  CK(cudaMemcpy(d, d_host.data(), d_host.size() * sizeof(Table), cudaMemcpyHostToDevice));
  CK(cudaMemcpy(&r, &d[1].w[3], sizeof r, cudaMemcpyDeviceToHost));
  printf("%g\n", r);
}
