#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) do { if (cudaError_t status = (call)) { puts(cudaGetErrorName(status)); exit(1); } } while (0)

__global__ void add(int *v, int amount) { *v += amount; }

int main() {
  int *v, h;
  CHECK(cudaMalloc(&v, sizeof(int)));
  CHECK(cudaMemset(v, 0, sizeof(int)));
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t ready;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  CHECK(cudaMemset(v, 0, sizeof(int)));
  add<<<1, 1, 0, stream>>>(v, 2);
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphInstantiate(&ready, graph, 0));
  CHECK(cudaGraphLaunch(ready, stream));
  CHECK(cudaGraphLaunch(ready, stream));
  CHECK(cudaMemcpy(&h, v, sizeof h, cudaMemcpyDeviceToHost));
  printf("%d\n", h);
}
