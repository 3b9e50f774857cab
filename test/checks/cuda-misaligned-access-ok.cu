// RUN: %{expect} %s --driver-only
#include "Inputs/kernels.h"

__global__ void rows(float *m, int stride) { *(float4 *)(m + threadIdx.x * stride) = float4(); }
void evenStride() { rows<<<1, 4>>>(buffer(100), 8); }
void givenStride(int stride) { rows<<<1, 4>>>(buffer(4 * stride), stride); }
void unseenMemory(float *m) { rows<<<1, 4>>>(m + 1, 8); }
static void tested(float *m) { if ((size_t)m % 16 == 0) rows<<<1, 4>>>(m, 8); }
void byAddress() { tested(buffer(100) + 1); }
struct __attribute__((packed)) Record { char tag; int value; };
__global__ void records(Record *r) { r[threadIdx.x].value = 0; }
void packed() { records<<<1, 4>>>(buffer<Record>(4)); }
