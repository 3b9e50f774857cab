#include <stdio.h>

// It returns, so it must stay out of a lambda.
#define TRY(call) do { if ((call) != cudaSuccess) return 1; } while (0)

__global__ void add(int **rows) { rows[0][0] += rows[1][0]; }

int main() {
  int **rows, sum = 0;
  TRY(cudaMalloc(&rows, 2 * sizeof(int *)));
  for (int r = 0; r < 2; ++r) {
    int start = 20 + r;
    int *rowsHost;
    TRY(cudaMalloc(&rowsHost, sizeof(int)));
    TRY(cudaMemcpy(&rows[r], &rowsHost, sizeof rowsHost, cudaMemcpyHostToDevice));
    int *rowsHost2;
    TRY(cudaMemcpy(&rowsHost2, &rows[r], sizeof rowsHost2, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpy(rowsHost2, &start, sizeof start, cudaMemcpyHostToDevice));
  }
  add<<<1, 1>>>(rows);
  auto row = [&](int r) {
    int *rowsHost3;
    cudaMemcpy(&rowsHost3, &rows[r], sizeof rowsHost3, cudaMemcpyDefault);
    return rowsHost3;
  };
  TRY(cudaMemcpy(&sum, row(0), sizeof sum, cudaMemcpyDeviceToHost));
  printf("%d\n", sum);
}
