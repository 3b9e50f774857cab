// One mistake a line, each reached through another construct.
// RUN: %{expect} %s --driver-only
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>
#include <map>
#include <tuple>
#include <memory>
#include <functional>
#include <algorithm>
#include <numeric>
#include <iostream>
#include <array>
#include <string>
#include <iterator>
#define CK(x) do { cudaError_t e_ = (x); if (e_) { printf("%s\n", cudaGetErrorString(e_)); exit(1);} } while (0)
__global__ void fill(float *p, int n) { for (int i = threadIdx.x; i < n; i += blockDim.x) p[i] = i; }
__global__ void add(const float *__restrict__ a, float *b, int n) { int i = threadIdx.x; if (i >= n) return; b[i] += a[i]; }
static float *dev(int n = 8) { float *p; CK(cudaMalloc(&p, n * sizeof(float))); return p; }
static float *man(int n = 8) { float *p; CK(cudaMallocManaged(&p, n * sizeof(float))); return p; }
float inMap() { std::map<std::string, float*> m; m["x"] = dev(); return m["x"][0]; } // expect: cuda-device-pointer-dereference
float inTuple() { auto t = std::make_tuple(dev(), 8); return std::get<0>(t)[0]; } // expect: cuda-device-pointer-dereference
float genericLambda() { float *d = dev(); auto f = [](auto p) { return p[0]; }; return f(d); } // expect: cuda-device-pointer-dereference
void backInserter() { float *d = dev(); std::vector<float> h; std::copy(d, d + 8, std::back_inserter(h)); } // expect: cuda-device-pointer-dereference
bool secondRange(float *h) { float *d = dev(); return std::equal(h, h + 8, d); } // expect: cuda-device-pointer-dereference
struct I { virtual float *data() = 0; virtual ~I() {} }; struct G : I { float *p = dev(); float *data() override { return p; } };
float virtualThroughOwner() { std::unique_ptr<I> i = std::make_unique<G>(); return i->data()[0]; } // expect: cuda-device-pointer-dereference
float virtualThroughNew() { I *i = new G; return i->data()[0]; } // expect: cuda-device-pointer-dereference
struct S { static float *table; static void init() { cudaMalloc(&table, 4); } }; float *S::table;
float staticMember() { return S::table[0]; } // expect: cuda-device-pointer-dereference
struct Ctx { float *d; static Ctx &get() { static Ctx c; return c; } Ctx() { cudaMalloc(&d, 4); } };
float singleton() { return Ctx::get().d[0]; } // expect: cuda-device-pointer-dereference
struct Buf { float *p; int n; Buf(int n) : p(dev(n)), n(n) {} };
float elementOfVector() { std::vector<Buf> v; v.emplace_back(4); return v[0].p[0]; } // expect: cuda-device-pointer-dereference
bool mk(float **out, int n) { if (n <= 0) return false; return cudaMalloc(out, n * sizeof(float)) == cudaSuccess; }
float guardedFactory(int n) { float *p = nullptr; if (!mk(&p, n)) return 0; return p[0]; } // expect: cuda-device-pointer-dereference
struct M { int r; float *e; }; M mkM(int r) { if (r < 0) return M{}; M m; m.r = r; cudaMalloc(&m.e, r * sizeof(float)); return m; }
float twoReturns(int r) { M m = mkM(r); return m.e[0]; } // expect: cuda-device-pointer-dereference
void eachRound() { float *m = man(); for (int s = 0; s < 3; ++s) { fill<<<1,8>>>(m, 8); std::cout << m[7] << "\n"; } } // expect: cuda-missing-synchronization
float lastElement(int n) { float *m = man(n); fill<<<1,8>>>(m, n); return m[n - 1]; } // expect: cuda-missing-synchronization
float accumulated(int n) { float *m = man(n); fill<<<1,8>>>(m, n); return std::accumulate(m, m + n, 0.f); } // expect: cuda-missing-synchronization
template <class T> struct MA { using value_type = T; MA() = default; template <class U> MA(const MA<U>&) {} T *allocate(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); return p; } void deallocate(T *p, size_t) { cudaFree(p); } };
float managedAllocator() { std::vector<float, MA<float>> v(8); fill<<<1,8>>>(v.data(), 8); return v[0]; } // expect: cuda-missing-synchronization
void nestedVector(float *d) { std::vector<std::vector<float>> rows(2, std::vector<float>(8)); add<<<1,8>>>(rows[0].data(), d, 8); } // expect: cuda-host-pointer-to-device
template <class K, class... A> void launch(K k, A... a) { k<<<1,8>>>(a...); }
void variadicLauncher() { float h[8]; launch(fill, h, 8); } // expect: cuda-host-pointer-to-device
struct Op { const float *w; __device__ float operator()(int i) const { return w[i]; } };
template <class F> __global__ void apply(F f, float *o) { o[threadIdx.x] = f(threadIdx.x); }
void functor() { std::vector<float> w{1,2}; apply<<<1,2>>>(Op{w.data()}, dev()); } // expect: cuda-host-pointer-to-device
__global__ void sh(const float *in, float *o) { __shared__ float t[8]; t[threadIdx.x] = in[threadIdx.x]; __syncthreads(); if (threadIdx.x == 0) *o = t[0]; }
void reductionResult() { float r; sh<<<1,8>>>(dev(), &r); } // expect: cuda-host-pointer-to-device
void deletedFromVector() { std::vector<float*> v; for (int i = 0; i < 3; ++i) v.push_back(dev()); for (float *p : v) delete[] p; } // expect: cuda-mismatched-free
void releasedByLambda() { float *p = dev(); auto rel = [p] { cudaFree(p); }; rel(); fill<<<1,8>>>(p, 8); } // expect: cuda-use-after-free
struct Own { float *p = dev(); ~Own() { cudaFree(p); } };
void shallowCopyDies() { Own a; { Own b = a; } fill<<<1,8>>>(a.p, 8); } // expect: cuda-use-after-free
float *scr() { Own o; return o.p; }
void ownerDiesOnReturn() { fill<<<1,8>>>(scr(), 8); } // expect: cuda-use-after-free
struct Sim { float *d = nullptr; void step() { fill<<<1,8>>>(d, 8); } };  // expect: cuda-lost-allocation
void neverSet() { Sim s; s.step(); }
float qualifiedMemcpy() { float *d = dev(); std::vector<float> h(8); std::memcpy(h.data(), d, 32); return h[0]; } // expect: cuda-device-pointer-dereference
void vectorLoad() { float *d = dev(); float4 v = reinterpret_cast<float4*>(d)[1]; printf("%f", v.x); } // expect: cuda-device-pointer-dereference
float swapped(bool b) { float *x = dev(), *y = dev(); for (int i = 0; i < 5; ++i) { add<<<1,8>>>(x, y, 8); std::swap(x, y); } return x[0]; } // expect: cuda-device-pointer-dereference
struct Ar { char *base; size_t off = 0; Ar() { cudaMalloc(&base, 999); } template <class T> T *take(size_t n) { off = (off + 15) & ~15; T *p = (T*)(base + off); off += n * sizeof(T); return p; } };
float arena() { Ar a; a.take<int>(3); return *a.take<float>(1); } // expect: cuda-device-pointer-dereference
float aligned() { float *d = dev(); d = (float*)(((size_t)d + 15) & ~(size_t)15); return *d; } // expect: cuda-device-pointer-dereference
void transformed() { float *d = dev(); std::transform(d, d + 8, d, [](float x) { return x * 2; }); } // expect: cuda-device-pointer-dereference
struct P { float x, y; P operator+(const P &o) const { return {x + o.x, y + o.y}; } }; std::ostream &operator<<(std::ostream &o, const P &p) { return o << p.x; }
void streamed() { P *d; cudaMalloc(&d, sizeof(P)); std::cout << *d; } // expect: cuda-device-pointer-dereference
void pushed() { P *d; cudaMalloc(&d, sizeof(P)); std::vector<P> v; v.push_back(d[0]); } // expect: cuda-device-pointer-dereference
void emplaced() { float *d = dev(); std::vector<float> v; v.emplace_back(d[0]); } // expect: cuda-device-pointer-dereference
void secondLaunch() { float *m = man(); fill<<<1,8>>>(m, 8); cudaDeviceSynchronize(); add<<<1,8>>>(m, m, 8); auto t = clock(); printf("%f %ld", m[3], t); } // expect: cuda-missing-synchronization
void freedTwiceAfterSwap(bool odd) { float *a = dev(), *b = dev(); if (odd) std::swap(a, b); cudaFree(b); cudaFree(b); } // expect: cuda-use-after-free
float pingPongNotAwaited(int n) { float *a = man(), *b = man(); for (int i = 0; i < n; ++i) std::swap(a, b); fill<<<1,8>>>(a, 8); return a[0]; } // expect: cuda-missing-synchronization
void zerosOverPointer(int n) { float *h = (float *)calloc(n, sizeof(float)), *d = dev(n); cudaMemcpy(&d, h, n * sizeof(float), cudaMemcpyHostToDevice); fill<<<1,8>>>(d, n); } // expect: cuda-memcpy-pointer-address
float leftInLaterRound(int n) { float *h = new float, *d = dev(); for (int i = 0; i < n; ++i) { float *const p = i ? h : d; if (p == d) return *p; } return 0; } // expect: cuda-device-pointer-dereference
float counterOutside(int n) { int i, j; float *d = dev(), s = 0; for (i = 0; i < n; ++i) for (j = 0; j < n; ++j) if (i > 0) s += d[j]; return s; } // expect: cuda-device-pointer-dereference
