// Correct without an argument. Given the name of a tool of compute-sanitizer,
// it makes the mistake that this tool finds. A checker is trusted only if it
// tells the two apart.

const int Threads = 64;

__global__ void reverse(int *Buffer, const int *Unset, char Tool) {
  __shared__ int Slots[Threads];
  Slots[threadIdx.x] = threadIdx.x;
  if (Tool != 'r')
    __syncthreads();
  int Value = Slots[Threads - 1 - threadIdx.x];
  if (Tool == 'i')
    Value += *Unset;
  // The mask lacks the last of the threads that call.
  if (Tool == 's' && threadIdx.x <= 8)
    __syncwarp(0xFF);
  Buffer[threadIdx.x + (Tool == 'm')] = Value;
}

int main(int Count, char **Words) {
  int *Buffer, *Unset;
  if (cudaMalloc((void **)&Buffer, Threads * sizeof(int)) != cudaSuccess ||
      cudaMalloc((void **)&Unset, sizeof(int)) != cudaSuccess)
    return 1;
  reverse<<<1, Threads>>>(Buffer, Unset, Count > 1 ? Words[1][0] : 0);
  return cudaDeviceSynchronize() != cudaSuccess;
}
