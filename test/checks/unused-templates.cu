// Templates that nothing instantiates are tried with sample arguments.
// RUN: %{expect} --driver-only --no-fix %s | FileCheck %s
// CHECK: note: nothing here instantiates this template; it was tried as 'firstOf<float>'
#include <stdlib.h>

template <class T> T firstOf(int n) {
  T *d;
  cudaMalloc(&d, n * sizeof(T));
  return d[0]; // expect: cuda-device-pointer-dereference
}

template <class T> void upload(const T *h, int n) {
  T *d;
  cudaMalloc(&d, n * sizeof(T));
  cudaMemcpy(d, h, n, cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}

template <class T> void onlyForIntegers(T n) {
  T *d;
  cudaMalloc(&d, n % 7 * sizeof(T));
  free(d); // expect: cuda-mismatched-free
}

template <class T, int Block> __global__ void mirror(T *v) {
  __shared__ T staged[Block];
  staged[threadIdx.x] = v[threadIdx.x];
  v[threadIdx.x] = staged[0]; // expect: cuda-missing-barrier
}

template <class T> class Column {
  T *cells;

public:
  explicit Column(int n) { cudaMalloc(&cells, n * sizeof(T)); }
  T at(int i) const { return cells[i]; } // expect: cuda-device-pointer-dereference
};

// Each of these is right for some arguments.
template <class T> void asDoubles(const T *h, int n) {
  T *d;
  cudaMalloc(&d, n * sizeof(T));
  cudaMemcpy(d, h, n * sizeof(double), cudaMemcpyHostToDevice);
}

template <bool OnDevice> float either() {
  float *p;
  if (OnDevice) cudaMalloc(&p, 4); else p = (float *)calloc(1, 4);
  return *p;
}

template <int Rank> __global__ void lastOf(int *out) {
  int sizes[4] = {};
  *out = sizes[Rank - 1];
}

// No sample compiles here, which is no error of the program.
template <class Shape> void area(Shape s) { cudaFree(s.cells); }
template <class T> void viaArea(T t) { area(t); }
template <template <class> class Box> void boxed(Box<int> b) {}

// Other functions set this too.
static float *table;
void keepOnHost() { table = (float *)malloc(4); }
template <class T> void keepOnDevice(T) { cudaMalloc(&table, 4); }
template <class T> T lookUp() { return *table; }
