// WRONG: s/= blockIdx.x \* pageBytes;/= (size_t)(blockIdx.x * pageBytes);/
// RIGHT: s/= blockIdx.x \* pageBytes;/= (size_t)blockIdx.x * pageBytes;/
const unsigned pageBytes = 1 << 20;

__global__ void markPages(unsigned char *pool) {
  size_t start = blockIdx.x * pageBytes;
  pool[start + threadIdx.x] = 1;
}

void markPool(unsigned char *pool) { markPages<<<4100, 32>>>(pool); }
