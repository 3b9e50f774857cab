// RUN: %{expect} %s --driver-only
#include "Inputs/kernels.h"

__global__ void plain(float *v) { v[INDEX] = 0; }
__global__ void guarded(float *v, int n) { int i = INDEX; if (i < n) v[i] = 0; }
void exact(int n) { plain<<<n / 256, 256>>>(buffer(n)); }
void padded(int n) { plain<<<blocks(n), 256>>>(buffer(blocks(n) * 256)); }
void asserted(int n) { assert(n % 256 == 0); plain<<<blocks(n), 256>>>(buffer(n)); }
void refused(int n) { if (n & 255) return; plain<<<blocks(n), 256>>>(buffer(n)); }
static void launcher(float *v, int n) { plain<<<blocks(n), 256>>>(v); }
void callerGuarantees() { launcher(buffer(4096), 4096); }
int configured = 4096;
void globalSize() { plain<<<blocks(configured), 256>>>(buffer(configured)); }

// Two unknowns may be related.
void separateSizes(int capacity, int n) { guarded<<<blocks(n), 256>>>(buffer(capacity), n); }
void bytesAndCount(size_t bytes, int n) { guarded<<<blocks(n), 256>>>((float *)buffer<char>(bytes), n); }
void unseenTwice() { int n = unseenSize(); guarded<<<blocks(n), 256>>>(buffer(unseenSize()), n); }
void fixedCapacity(int n) { guarded<<<blocks(n), 256>>>(buffer(64), n); }

// Nothing shows that the program expects a size which its steps do not divide.
__global__ void tiles(float *v, int n) { for (int k = 0; k < n; k += 64) v[k + threadIdx.x] = 0; }
void wholeTiles(int n) { tiles<<<1, 64>>>(buffer(n), n); }
__global__ void pixels(float *v, int n) { int i = INDEX * 3; if (i < n) v[i + 2] = 0; }
void wholePixels(int n) { pixels<<<n / 256, 256>>>(buffer(n), n); }

__global__ void gather(float *v, const int *from) { v[from[INDEX]] = 0; }
__global__ void masked(float *v, const bool *inner) { if (inner[INDEX]) v[INDEX + 1] = 0; }
void byData(int *from, bool *inner) { gather<<<4, 256>>>(buffer(8), from); masked<<<4, 256>>>(buffer(1024), inner); }
__global__ void clamped(float *v, int n) { int i = INDEX; v[min(i + 1, n - 1)] = v[max(min(i, n) - 1, 0)]; }
void byClamping(int n) { clamped<<<blocks(n), 256>>>(buffer(n), n); }
__global__ void wrapped(float *v, unsigned n) { if (INDEX - 1 < n) v[INDEX - 1] = 0; }
void byWrapping(unsigned n) { wrapped<<<n / 256 + 2, 256>>>(buffer(n), n); }
__global__ void tree(float *v) { __shared__ float s[128]; for (int k = blockDim.x / 2; k; k >>= 1) { if (threadIdx.x < k) s[threadIdx.x] += s[threadIdx.x + k]; __syncthreads(); } *v = s[0]; }
void byHalving(float *v) { tree<<<1, 128>>>(v); }
__global__ void unlaunched(float *v) { __shared__ float s[64]; s[threadIdx.x] = v[0]; }

// What a kernel does clears a size, and a null pointer.
__global__ void pairs(unsigned *v, int n) { if (threadIdx.x < n) v[threadIdx.x] = 0; }
void packed() { unsigned *v; cudaMalloc(&v, 64 * sizeof(short)); pairs<<<1, 64>>>(v, 32); }
__global__ void carry(float *v, const float *sums) { if (blockIdx.x > 0) v[INDEX] += sums[blockIdx.x - 1]; }
void oneBlock(float *v) { float *sums = nullptr; carry<<<1, 32>>>(v, sums); }

// Only the callers know how much of the table is in use.
__constant__ float weights[256];
__global__ void firstWeights(float *out, int count) { for (int i = 0; i < count; ++i) *out += weights[i]; }
__global__ void weightsOfAGrid(float *out, int rows, int columns) { for (int i = 0; i < rows * columns; ++i) *out += weights[i]; }

__global__ void assertsItsIndex(int at, float *out) { __shared__ float few[8]; assert(at < 8); few[at] = 1; *out = few[0]; }
void refusedByTheKernel(float *out) { assertsItsIndex<<<1, 1>>>(8, out); }

__global__ void tileOfRadius(int r) { extern __shared__ int tile[]; tile[(r + threadIdx.x) * (2 * r + 16)] = 0; }
void callerSizesTheTile(int r, int bytes) { tileOfRadius<<<1, 16, bytes>>>(r); }

__global__ void inPairs(float2 *v, int width) { for (int i = 2 * threadIdx.x; i < width; i += 2 * blockDim.x) v[i / 2].x = 0; }
void blockSuitsTheWidth(char **argv) {
  int width = atoi(argv[1]);
  inPairs<<<1, width >= 1024 ? 512 : 64>>>((float2 *)buffer(width), width);
}

// The loop over whole batches makes no round, and leaves all to the last launch.
__global__ void onePerBlock(float *v) { v[blockIdx.x] = 0; }
int batches, batchSize;
void lastBatch() {
  int done, most = 4096 * batchSize;
  float *v = buffer(most);
  for (done = 0; done < batches - most; done += most) onePerBlock<<<most, 1>>>(v);
  onePerBlock<<<batches - done, 1>>>(v);
}

// In later rounds too, the loop over a remainder runs only if there is one.
__global__ void remainders(float *v, int n, int count) {
  __shared__ float tile[64];
  tile[threadIdx.x] = 0;
  __syncthreads();
  int end = min(count, 64);
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    for (int k = end - (end & 3); k < end; ++k) v[i] += tile[k];
}
void anyRemainder(float *v, int n, int count) { remainders<<<1, 64>>>(v, n, count); }

// No launch is in view, and the step for larger blocks need not be used.
__global__ void foldsAnyBlock(int *v) {
  __shared__ int part[128];
  part[threadIdx.x] = v[0];
  __syncthreads();
  if (blockDim.x >= 256 && threadIdx.x < 128) v[threadIdx.x] = part[threadIdx.x + 128];
}

// An option for the block is not among the sizes that the grid is rounded up from.
__global__ void secondWarp(float *v) { if (threadIdx.x < 32) v[INDEX + 32] = 0; }
void blockIsAnOption(int argc, char **argv) {
  int threads = argc > 1 ? atoi(argv[1]) : 128, n = 1 << (argc > 2 ? atoi(argv[2]) : 12);
  dim3 block(threads);
  secondWarp<<<(n + block.x - 1) / block.x, block>>>(buffer(n));
}

// The launch without shared memory is reached only if its size overflows.
__global__ void clearsBins(int bins) { extern __shared__ int bin[]; if (threadIdx.x < bins) bin[threadIdx.x] = 0; }
void sharedIfAny(char **argv) {
  int bins = atoi(argv[1]), bytes = bins * sizeof(int);
  if (bytes > 0) clearsBins<<<1, 64, bytes>>>(bins);
  else clearsBins<<<1, 64>>>(bins);
}

__global__ void clearsAll(float *v, int n) { if (INDEX < n) v[INDEX] = 0; }
__global__ void stagesAll(int side) {
  extern __shared__ float staged[];
  for (int i = threadIdx.x; i < side * side; i += blockDim.x) staged[i] = 0;
}
struct Layer {
  // Three ordinary sizes do not fit the `int` of bytes.
  void clear() {
    int bytes = rows * columns * depth * sizeof(float);
    cudaMalloc(&values, bytes);
    clearsAll<<<blocks(rows * columns * depth), 256>>>(values, rows * columns * depth);
  }
  // Its constructor may make the two sides equal.
  void stage() { stagesAll<<<1, min(outSide * outSide, 64), outSide * outSide * sizeof(float)>>>(inSide); }
  int rows, columns, depth, inSide, outSide;
  float *values;
};

// Only a table that is too long for the array makes the loop go round again.
__global__ void stagesTable(const float *table, int length) {
  __shared__ float staged[128];
  for (int i = threadIdx.x; i < length; i += 128) staged[i] = table[i];
}
void anyTable(const float *table, int length) { stagesTable<<<1, 128>>>(table, length); }

// A window has an odd width.
__global__ void sumsWindow(const float *weights, int width, float *sum) {
  for (int k = -(width / 2); k <= width / 2; ++k) *sum += weights[k + width / 2];
}
void anyWindow(char **argv, float *sum) {
  int width = atoi(argv[1]);
  sumsWindow<<<1, 1>>>(buffer(width), width, sum);
}

// The columns are whole tiles, and a loop adds as many as the input needs.
__global__ void clearsTile(float *v) { v[threadIdx.x] = 0; }
void wholeTiles(char **argv) {
  unsigned n = atoi(argv[1]), columns = 16, rows = n / columns / 256 * 256;
  while (rows * columns < n) ++columns;
  float *v;
  cudaMalloc(&v, sizeof(float) * columns * rows);
  clearsTile<<<1, 256>>>(v);
}

// The host has the size of a warp in a member, and the kernel as a constant.
__global__ void totalsByWarp() {
  extern __shared__ float totals[];
  totals[blockDim.x / 32] = 0;
}
struct Machine { int lanes; };
void onMachine(const Machine &machine, int length) {
  int threads = (length + machine.lanes - 1) / machine.lanes * machine.lanes;
  if (threads > 256) threads = 256;
  totalsByWarp<<<1, threads, (threads / machine.lanes + 1) * sizeof(float)>>>();
}
