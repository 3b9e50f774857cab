// OpenACC and OpenMP run some statements on the device, or give them device pointers.
// RUN: %{expect} %s

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }
static void clear(float *v, int i) { v[i] = 0; }

#define DIRECTIVE(text) _Pragma(#text)
#define ACC(clauses) DIRECTIVE(acc clauses)
#define ON_DEVICE _Pragma("omp target teams loop is_device_ptr(d)")
#define FOR_ON_DEVICE(i, n) ON_DEVICE for (int i = 0; i < n; ++i)

void computeRegions(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
#pragma acc parallel loop gang deviceptr(d)
  // A comment may stand between.
  for (int i = 0; i < n; ++i)
    d[i] = i;
#pragma acc kernels \
    deviceptr(d)
  {
    for (int i = 0; i < n; ++i)
      clear(d, i);
  }
  if (n > 1)
#ifdef _OPENACC
#pragma acc serial deviceptr(d)
#endif
    d[1] = d[0];
#pragma omp target teams distribute parallel for is_device_ptr(d)
  for (int i = 0; i < n; ++i)
    d[i] += 1;
#pragma omp target
  d[0] = 1;
  cudaFree(d);
}

void throughMacros(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  _Pragma("acc parallel loop deviceptr(d)") for (int i = 0; i < n; ++i) d[i] = 0;
  ACC(parallel loop deviceptr(d))
  for (int i = 0; i < n; ++i)
    d[i] = 1;
  ON_DEVICE
  for (int i = 0; i < n; ++i)
    d[i] = 2;
  FOR_ON_DEVICE(i, n) { d[i] = 3; }
  cudaFree(d);
}

void devicePointersOfHostArrays() {
  float values[32] = {};
#pragma acc data copy(values)
  {
#pragma acc host_data use_device(values)
    twice<<<1, 32>>>(values);
    twice<<<1, 32>>>(values); // expect: cuda-host-pointer-to-device
  }
#pragma omp target data map(values) use_device_addr(values)
  { twice<<<1, 32>>>(values); }
}

void filledOnTheDevice(float *d) {
  float *h = (float *)malloc(32 * sizeof(float));
#pragma acc parallel loop copyout(h[0:32])
  for (int i = 0; i < 32; ++i)
    h[i] = i;
  cudaMemcpy(d, h, 32 * sizeof(float), cudaMemcpyHostToDevice);
  twice<<<1, 32>>>(d);
  free(h);
}

void stillOnTheHost(int n, float *h) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
#pragma acc parallel loop deviceptr(d)
  for (int i = 0; i < n; ++i)
    d[i] = 0;
  h[0] = d[0]; // expect: cuda-device-pointer-dereference
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    d[i] = 1; // expect: cuda-device-pointer-dereference
#pragma omp target update to(h[0:n])
  h[1] = d[1]; // expect: cuda-device-pointer-dereference
#pragma acc data copy(h[0:n])
  h[2] = d[2]; // expect: cuda-device-pointer-dereference
  // #pragma acc serial
  h[3] = d[3]; // expect: cuda-device-pointer-dereference
  cudaFree(d);
}
