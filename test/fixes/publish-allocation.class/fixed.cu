#include <stdio.h>
#include <stdlib.h>

namespace wave {
__device__ int *heights;

__global__ void raise() { heights[threadIdx.x] *= heights[threadIdx.x]; }

class Surface {
  int n;

public:
  explicit Surface(int n) : n(n) {}
  cudaError_t open() {
    auto allocateHeights = [&] {
      int *heightsStorage = NULL;
      auto heightsResult = cudaMalloc(&heightsStorage, n * sizeof(int));
      if (heightsResult != cudaSuccess)
        return heightsResult;
      heightsResult = cudaMemcpyToSymbol(heights, &heightsStorage, sizeof(heightsStorage));
      return heightsResult;
    };
    return allocateHeights();
  }
  void run(int *values) const {
    int *heightsHost;
    cudaMemcpyFromSymbol(&heightsHost, heights, sizeof(heightsHost));
    cudaMemcpy(heightsHost, values, n * sizeof(int), cudaMemcpyHostToDevice);
    raise<<<1, n>>>();
    int *heightsHost2;
    cudaMemcpyFromSymbol(&heightsHost2, heights, sizeof(heightsHost2));
    cudaMemcpy(values, heightsHost2, n * sizeof(int), cudaMemcpyDeviceToHost);
  }
  ~Surface() {
    int *heightsHost;
    cudaMemcpyFromSymbol(&heightsHost, heights, sizeof(heightsHost));
    if (heightsHost) {
      int *heightsHost2;
      cudaMemcpyFromSymbol(&heightsHost2, heights, sizeof(heightsHost2));
      cudaFree(heightsHost2);
    }
    int *heightsHost3 = nullptr;
    cudaMemcpyToSymbol(heights, &heightsHost3, sizeof(heightsHost3));
  }
};
} // namespace wave

int main() {
  int values[3] = {1, 2, 3};
  wave::Surface surface(3);
  if (surface.open() == cudaSuccess)
    surface.run(values);
  printf("%d %d %d\n", values[0], values[1], values[2]);
}
