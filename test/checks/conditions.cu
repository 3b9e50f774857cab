// Mistakes under a condition, each beside the correct code that looks like it.
// RUN: %{expect} %s --driver-only
#include "Inputs/common.h"
#include <fstream>
#include <optional>
#include <string>
#include <unistd.h>

static float *device(int n = 8) { float *p; CHECK(cudaMalloc(&p, n * sizeof(float))); return p; }

// An unrelated condition hides nothing, in a helper either.
static void show(const float *d, bool verbose) { if (verbose) printf("%f", d[0]); }
void byParameter(bool verbose) { show(device(), verbose); } // expect: cuda-device-pointer-dereference
void byEnvironment() { show(device(), getenv("VERBOSE")); } // expect: cuda-device-pointer-dereference
void byUnseenCode() { show(device(), decide()); } // expect: cuda-device-pointer-dereference
void never() { show(device(), false); }
bool tracing;
static void trace(const float *d) { if (tracing) printf("%f", d[0]); }
void byGlobal() { trace(device()); } // expect: cuda-device-pointer-dereference
static void save(const float *d, const char *path) { if (FILE *f = fopen(path, "w")) fwrite(d, 4, 1, f); }
void byFile(const char *path) { save(device(), path); } // expect: cuda-device-pointer-dereference
static void write(const float *d, const char *path) { std::ofstream out(path); if (!out) return; out << d[0]; }
void byStream(const char *path) { write(device(), path); } // expect: cuda-device-pointer-dereference

// The caller that chose the pointer also chose the mode.
static void clear(float *p, const std::string &mode) { if (mode == "cpu") p[0] = 0; }
void byName() { clear(device(), "gpu"); }
static void zero(float *p, std::optional<cudaStream_t> stream) { if (!stream) p[0] = 0; }
void byOptional() { zero(device(), cudaStream_t()); }
struct View { float *p; bool onHost; };
static void reset(const View &v) { if (v.onHost) v.p[0] = 0; }
void byMember(View *v) { v->p = device(); reset(*v); }
// The function that chose the memory is wrong, whatever it tests.
void ownMemory(const std::string &mode) { float *d = device(); if (mode == "cpu") d[0] = 0; } // expect: cuda-device-pointer-dereference

// The other side uses the same pointer rightly.
bool useGpu;
static void either(float *p) { if (useGpu) fill<<<1, 8>>>(p, 8); else p[0] = 0; }
static void inTurn(float *p) { if (useGpu) fill<<<1, 8>>>(p, 8); if (!useGpu) p[0] = 0; }
void byBackEnd() { either(device()); inTurn(device()); }

// The program asked where the memory lies, or what the device can reach.
void askedPointer() { float *d = device(); cudaPointerAttributes a; cudaPointerGetAttributes(&a, d); if (a.type == cudaMemoryTypeHost) d[0] = 0; }
void askedDevice() { float h[8]; cudaDeviceProp p; cudaGetDeviceProperties(&p, 0); if (p.pageableMemoryAccess) fill<<<1, 8>>>(h, 8); }
void askedOther() { float h[8]; cudaDeviceProp p; cudaGetDeviceProperties(&p, 0); if (p.major > 6) fill<<<1, 8>>>(h, 8); } // expect: cuda-host-pointer-to-device

// Numbers decide, in C++'s types.
static void small(float *p, int n) { if (n <= 1024) p[0] = 0; }
void onlyLarge(int n) { if (n > 4096) small(device(n), n); }
void notOnlyLarge(int n) { if (n > 512) small(device(n), n); } // expect: cuda-device-pointer-dereference
void ordered(int a, int b, int c) { float *d = device(); if (a < b && b < c) if (c < a) d[0] = 0; }
void wraps() { float *d = device(); unsigned n = 0; if (n - 1 < 8) d[0] = 0; }
void wrapsFor(unsigned n) { float *d = device(); if (n < 8 && n - 1 > 8) d[0] = 0; } // expect: cuda-device-pointer-dereference
void narrows() { float *d = device(); unsigned char c = 255; c += 1; if (c) d[0] = 0; }
static bool isWorthIt(size_t n) { return n / 1024.0 > 0.5; }
static void threshold(float *p, size_t n) { if (!isWorthIt(n)) p[0] = 0; }
void aboveThreshold(size_t n) { if (n > 600) threshold(device(), n); }
void lateRound() { float *d = device(); for (int i = 0; i < 9; i += 2) if (i == 6) d[0] = 0; } // expect: cuda-device-pointer-dereference
void noSuchRound() { float *d = device(); for (int i = 0; i < 9; i += 2) if (i == 5) d[0] = 0; }
void leftBefore() { float *d = device(); for (int i = 0;; ++i) { if (i == 3) break; if (i == 5) d[0] = 0; } }

// A release keeps its guard.
void sameGuard(bool early) { float *d = device(); if (early) cudaFree(d); if (early) fill<<<1, 1>>>(d, 1); } // expect: cuda-use-after-free
void sameHiddenGuard() { float *d = device(); bool early = decide(); if (early) cudaFree(d); if (early) fill<<<1, 1>>>(d, 1); } // expect: cuda-use-after-free
void noSecondGuard(bool early) { float *d = device(); if (early) cudaFree(d); fill<<<1, 1>>>(d, 1); } // expect: cuda-use-after-free
void oppositeGuard(bool early) { float *d = device(); if (early) cudaFree(d); if (!early) fill<<<1, 1>>>(d, 1); }
void separateGuards(bool owns, bool reads) { float *d = device(); if (owns) cudaFree(d); if (reads) fill<<<1, 1>>>(d, 1); }
void mayNotReturn(int n) { float *d = device(); if (n < 0) { cudaFree(d); use(n); } fill<<<1, 1>>>(d, 1); }
static int make(float **out) {
  float *p = NULL;
  int failed = 1;
  if (cudaMalloc(&p, 32) != cudaSuccess || cudaMemset(p, 0, 32) != cudaSuccess) goto cleanup;
  *out = p; p = NULL; failed = 0;
cleanup:
  cudaFree(p);
  return failed;
}
void handedOver() { float *d; if (make(&d)) return; fill<<<1, 8>>>(d, 8); cudaFree(d); }

// So does a pointer that is host memory on one path and device memory on another.
void unguarded(bool gpu) { float h[8], *p = gpu ? device() : h; p[1] = 0; } // expect: cuda-device-pointer-dereference
void guarded(int n) { float h[8], *p = n > 8 ? device(n) : h; if (n * 2 < 10) p[1] = 0; }
void chosenUnseen() { float h[8], *p = decide() ? device() : h; p[1] = 0; }

// Registering memory does not reach back to an earlier launch.
void registeredLate() { float *h = (float *)malloc(32); fill<<<1, 8>>>(h, 8); cudaHostRegister(h, 32, 0); } // expect: cuda-host-pointer-to-device
void registeredFirst() { float *h = (float *)malloc(32); cudaHostRegister(h, 32, 0); fill<<<1, 8>>>(h, 8); }

// The C library does not wait for the device, whatever its functions are called.
float afterNice() { float *m; cudaMallocManaged(&m, 32); fill<<<1, 8>>>(m, 8); if (nice(0)) return 0; return m[0]; } // expect: cuda-missing-synchronization
float afterSleep() { float *m; cudaMallocManaged(&m, 32); fill<<<1, 8>>>(m, 8); sleep(1); return m[0]; }
