// With no allocation in view, a kernel is held to the count that its grid is rounded up from.
// RUN: %{expect} --driver-only --no-fix %s
struct Image { float *data; int rows, cols, step; };

__global__ void oneTooMany(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) v[i] = 0; // expect: cuda-out-of-bounds
}
void clear(Image &m) { oneTooMany<<<(m.cols + 255) / 256, 256>>>(m.data, m.cols); }

__global__ void wrongConnective(float *v, int w, int h, int step) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w && y >= h) return;
  v[y * step + x] = 0; // expect: cuda-out-of-bounds
}
void clearPlane(Image &m) {
  wrongConnective<<<dim3((m.cols + 15) / 16, (m.rows + 15) / 16), dim3(16, 16)>>>(m.data, m.cols, m.rows, m.step);
}

__global__ void wideStride(const float *in, float *out, int n) {
  __shared__ float s[64 * 2];
  if (threadIdx.x < min(n - int(blockIdx.x) * 64, 64)) s[threadIdx.x * 3] = in[0]; // expect: cuda-out-of-bounds
}
void stage(const float *in, float *out, int n) { wideStride<<<(n + 63) / 64, 64>>>(in, out, n); }

__global__ void offsets(int *starts, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) starts[i] = i;
}
void oneMoreOnPurpose(int *starts, int n) {
  offsets<<<(n + 256) / 256, 256>>>(starts, n);
  offsets<<<(n + 1 + 255) / 256, 256>>>(starts, n);
}

__global__ void pads(const float *in, float *padded, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) padded[i] = in[i]; else padded[i] = 0;
}
void pad(const float *in, float *padded, int n) { pads<<<(n + 255) / 256, 256>>>(in, padded, n); }

__global__ void margins(float *rows, float *cols, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w && y >= h) return;
  if (x < w) cols[x] = 0;
  if (y < h) rows[y] = 0;
}
void clearMargins(float *rows, float *cols, int w, int h) {
  margins<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(rows, cols, w, h);
}

__global__ void fewBins(float *out, int n, int bins) {
  __shared__ float s[16];
  if (threadIdx.x < bins) s[threadIdx.x] = 0;
}
void bin(float *out, int n, int bins) { fewBins<<<(n + 63) / 64, 64>>>(out, n, bins); }
