#include <ATen/ATen.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdio>

__global__ void copyRow(const int *matrix, int *row) {
  row[threadIdx.x] = matrix[threadIdx.x];
}

at::Tensor firstRow(const at::Tensor &matrix) {
  at::Tensor row = at::empty({4}, matrix.options());
  TORCH_CHECK(matrix.is_contiguous(), "matrix must be contiguous");
  copyRow<<<1, 4, 0, c10::cuda::getCurrentCUDAStream()>>>(
      matrix.data_ptr<int>(), row.data_ptr<int>());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return row;
}

int main() {
  at::Tensor turned = at::arange(16, at::kInt).to(at::kCUDA).view({4, 4}).t();
  at::Tensor row;
  try {
    row = firstRow(turned).cpu();
  } catch (const c10::Error &) {
    row = firstRow(turned.contiguous()).cpu();
  }
  const int *got = row.data_ptr<int>();
  printf("%d %d %d %d\n", got[0], got[1], got[2], got[3]);
}
