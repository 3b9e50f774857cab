// What is known of members that may also hold a caller's memory.
// RUN: %{expect} --driver-only %s
#include <stdlib.h>
#include <string.h>

struct Plane {
  void *data;
  size_t capacity;
  bool onDevice;
  void adopt(void *given, size_t bytes) { data = given, capacity = bytes; }
  void reserve(size_t bytes) {
    if (bytes > capacity) {
      cudaMalloc(&data, bytes);
      capacity = bytes;
    }
  }
};

void clear(Plane &p, int n) { p.reserve(4 * n); memset(p.data, 0, 4 * n); } // expect: cuda-device-pointer-dereference
void clearRightly(Plane &p, int n) { p.reserve(4 * n); cudaMemset(p.data, 0, 4 * n); }
void clearOnItsSide(Plane &p, int n) { p.reserve(4 * n); if (!p.onDevice) memset(p.data, 0, 4 * n); }
void clearIfKept(Plane &p, size_t bytes) {
  bool grows = bytes > p.capacity;
  p.reserve(bytes);
  if (!grows) memset(p.data, 0, bytes);
}
void growsOnlyOnDevice(Plane &p, size_t bytes) {
  if (p.onDevice && bytes > p.capacity) cudaMalloc(&p.data, bytes);
  memset(p.data, 0, bytes);
}

// The argument has the same text as the read of the member.
struct View { int *cells; };
__global__ void bump(int *v) { ++*v; }
void viaLocal(int *given) {
  View v{given};
  memset(v.cells, 0, 4); // expect: cuda-device-pointer-dereference
  bump<<<1, 1>>>(v.cells);
}

#define REPORT(call) if ((call) != cudaSuccess) cudaGetErrorString(call)
struct Image {
  void *pixels;
  void zero() { cudaMemset(pixels, 0, 64); }
  void download(void *to) { cudaMemcpy(to, pixels, 64, cudaMemcpyDeviceToHost); }
  void upload(void *from) { REPORT(cudaMemcpy(pixels, from, 64, cudaMemcpyDeviceToHost)); } // expect: cuda-memcpy-direction
};

struct ForEitherSide {
  char *bytes;
  void zero() { cudaMemset(bytes, 0, 64); }
  void download(void *to) { cudaMemcpy(to, bytes, 64, cudaMemcpyDeviceToHost); }
  void fetch(void *from) { cudaMemcpy(bytes, from, 64, cudaMemcpyDeviceToHost); }
  char first() { return bytes[0]; }
};

struct WithTwin {
  char *bytes;
  void zero() { cudaMemset(bytes, 0, 64); }
  void upload(void *from) { cudaMemcpy(bytes, from, 64, cudaMemcpyHostToDevice); }
  void download(WithTwin &twin) { cudaMemcpy(twin.bytes, bytes, 64, cudaMemcpyDeviceToHost); }
};

class Owner {
  void *data;
  bool owns;

public:
  void adopt(void *given) { data = given, owns = false; }
  void allocate() { cudaMalloc(&data, 64), owns = true; }
  void release() { if (owns) free(data); } // expect: cuda-mismatched-free
};

class OwnerOfEither {
  void *data;
  bool onDevice;

public:
  void adopt(void *fromMalloc) { data = fromMalloc, onDevice = false; }
  void allocate() { cudaMalloc(&data, 64), onDevice = true; }
  void release() { if (onDevice) cudaFree(data); else free(data); }
};

int main() {}
