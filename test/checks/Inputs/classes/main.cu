#include "parts.h"
void declaredByHand(float *v);

void secondPart() { Arena a(256); a.take(64); cudaFree(a.take(64)); } // expect: cuda-mismatched-free
void regrown() { Scratch s; float *old = s.reserve(4); s.reserve(8); cudaMemset(old, 0, 4); } // expect: cuda-use-after-free
float Scratch::first() const { return cells_[0]; } // expect: cuda-device-pointer-dereference
float behindPimpl() { Model m; return m.weights()[0]; } // expect: cuda-device-pointer-dereference
int context() { Context c; open(&c, 8, true); return c.cells[0]; } // expect: cuda-device-pointer-dereference
void quarter() { Context c; open(&c, 8, true); clear(&c); } // expect: cuda-buffer-size
void global() { startUp(); float *t = g_table; shutDown(); cudaMemset(t, 0, 4); } // expect: cuda-use-after-free
float onlyImplementation(Pool &pool) { return pool.get(4)[0]; } // expect: cuda-device-pointer-dereference
void lastOwner() { float *p = shared(4).get(); cudaMemset(p, 0, 4); } // expect: cuda-use-after-free
void instance() { float v[4] = {}; negate(v, 4, 0); } // expect: cuda-host-pointer-to-device
void prototype() { float v[4] = {}; declaredByHand(v); } // expect: cuda-host-pointer-to-device
void beside(float *v, float *h, cudaStream_t s) { negate(v, 4, s); cudaMemcpy(h, v, 16, cudaMemcpyDeviceToHost); } // expect: cuda-stream-race
float byUse(float *v) { negate(v, 4, 0); cudaDeviceSynchronize(); return v[0]; } // expect: cuda-device-pointer-dereference

void notRegrown() { Scratch s; float *old = s.reserve(8); s.reserve(4); cudaMemset(old, 0, 4); }
int reopened() { Context c; open(&c, 8, true); close(&c); open(&c, 8, false); int first = c.cells[0]; close(&c); return first; }
float twoImplementations(Backend &backend) { return backend.get(4)[0]; }
void anotherOwner() { auto kept = shared(4); float *p; { auto copy = kept; p = copy.get(); } cudaMemset(p, 0, 4); }
