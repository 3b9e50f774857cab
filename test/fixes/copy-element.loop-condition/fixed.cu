#include <stdio.h>

__global__ void countDown(int *left) { --*left; }

int main() {
  int *left, start = 3, rounds = 0;
  cudaMalloc(&left, sizeof(int));
  cudaMemcpy(left, &start, sizeof start, cudaMemcpyHostToDevice);
  // The value must be read anew for each round.
  auto readLeft = [&] {
    int leftHost;
    cudaMemcpy(&leftHost, left, sizeof leftHost, cudaMemcpyDeviceToHost);
    return leftHost;
  };
  while (readLeft() > 0 && rounds < 10) {
    countDown<<<1, 1>>>(left);
    ++rounds;
  }
  printf("%d\n", rounds);
}
