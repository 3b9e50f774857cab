// In a whole program with no managed or pinned memory, uses tell where a pointer leads.
// RUN: %{expect} --no-fix %s
#include <stdlib.h>

__global__ void bump(int *v) { ++*v; }

int afterKernel(int *v) { bump<<<1, 1>>>(v); cudaDeviceSynchronize(); return *v; } // expect: cuda-device-pointer-dereference
void afterUpload(int *v, const int *h) { cudaMemcpy(v, h, 4, cudaMemcpyHostToDevice); v[1] = 0; } // expect: cuda-device-pointer-dereference
void beforeRelease(int *v) { *v = 0; cudaFree(v); } // expect: cuda-device-pointer-dereference
void toTheHeap(int *v) { bump<<<1, 1>>>(v); free(v); } // expect: cuda-mismatched-free
void wrongSide(int *h, int *v) { bump<<<1, 1>>>(v); cudaMemcpy(h, v, 4, cudaMemcpyHostToDevice); } // expect: cuda-memcpy-direction

void oneOrTheOther(int *v, bool onDevice) { if (onDevice) bump<<<1, 1>>>(v); else ++*v; }
void underTwoFlags(int *v, bool a, bool b) { if (a) bump<<<1, 1>>>(v); if (b) ++*v; }
void returnsEarly(int *v, bool onDevice) { if (onDevice) { bump<<<1, 1>>>(v); return; } ++*v; }
void eachOnItsSide(int *v, int *h) { *h = 1; cudaMemcpy(v, h, 4, cudaMemcpyHostToDevice); bump<<<1, 1>>>(v); }
void kindInferred(int *v, int *h) { cudaMemcpy(v, h, 4, cudaMemcpyDefault); *v = *h; }
void asksFirst(int *v) {
  cudaPointerAttributes lies;
  cudaPointerGetAttributes(&lies, v);
  bump<<<1, 1>>>(v);
  if (lies.hostPointer) *v = 0;
}

int main() {}
