// Correct code that is hard to follow: loops with phases, aliases, moves and callbacks.
// RUN: %{expect} %s --driver-only
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>
#include <map>
#include <list>
#include <tuple>
#include <memory>
#include <functional>
#include <algorithm>
#include <optional>
#include <thread>
#include <array>
#include <string>
#define CK(x) do { cudaError_t e_ = (x); if (e_) { printf("%s\n", cudaGetErrorString(e_)); exit(1);} } while (0)
__global__ void fill(float *p, int n) { int i = threadIdx.x; if (i < n) p[i] = i; }
__global__ void add(const float *a, float *b, int n) { int i = threadIdx.x; if (i < n) b[i] += a[i]; }
bool decide(); void sink(float);
void tieAssign() { float *a, *b; auto mk = [] { float *p, *q; cudaMalloc(&p, 4); cudaMalloc(&q, 4); return std::make_tuple(p, q); }; std::tie(a, b) = mk(); add<<<1,1>>>(a, b, 1); }
void refWrap() { float *a = nullptr; auto r = std::ref(a); cudaMalloc(&r.get(), 4); fill<<<1,1>>>(a, 1); }
void threadAlloc() { float *a = nullptr; std::thread t([&] { cudaMalloc(&a, 4); }); t.join(); fill<<<1,1>>>(a, 1); }
void forEachAlloc() { std::vector<float*> v(3); std::for_each(v.begin(), v.end(), [](float *&p) { cudaMalloc(&p, 4); }); fill<<<1,1>>>(v[1], 1); }
void iterAlloc() { std::vector<float*> v(3); for (auto it = v.begin(); it != v.end(); it++) cudaMalloc(&*it, 4); fill<<<1,1>>>(v[2], 1); }
void arrAlloc() { std::array<float*, 3> v{}; for (auto &p : v) cudaMalloc(&p, 4); fill<<<1,1>>>(v[2], 1); }
void revAlloc() { float *v[4] = {}; for (int i = 3; i >= 0; --i) cudaMalloc(&v[i], 4); fill<<<1,1>>>(v[0], 1); }
void whileAlloc() { float *v[4] = {}; int i = 0; while (i < 4) cudaMalloc(&v[i++], 4); fill<<<1,1>>>(v[3], 1); }
void grid() { float *v[3][3] = {}; for (int i = 0; i < 3; ++i) for (int j = 0; j < 3; ++j) cudaMalloc(&v[i][j], 4); fill<<<1,1>>>(v[2][1], 1); }
struct L { float *w; float *b; int n; };
void layers() { L l[3] = {}; for (int i = 0; i < 3; ++i) { cudaMalloc(&l[i].w, 4); cudaMalloc(&l[i].b, 4); } add<<<1,1>>>(l[2].w, l[1].b, 1); for (auto &x : l) { cudaFree(x.w); cudaFree(x.b); } }
void lateRound(int n) { float *prev = nullptr, *pp = nullptr; for (int i = 0; i < n; ++i) { float *c; cudaMalloc(&c, 4); if (i >= 2) add<<<1,1>>>(pp, c, 1); cudaFree(pp); pp = prev; prev = c; } }
void thirdRound() { float *p = nullptr; for (int i = 0; i < 10; ++i) { if (i == 5) cudaMalloc(&p, 4); if (i > 5) fill<<<1,1>>>(p, 1); } }
void phases() { float *p = (float*)malloc(4); for (int ph = 0; ph < 2; ++ph) { if (ph == 0) { p[0] = 1; free(p); cudaMalloc(&p, 4);} else { fill<<<1,1>>>(p, 1); cudaFree(p);} } }
void phases3() { float *p = nullptr; for (int ph = 0; ph < 3; ++ph) switch (ph) { case 0: cudaMalloc(&p, 4); break; case 1: fill<<<1,1>>>(p,1); cudaFree(p); p = (float*)malloc(4); break; case 2: p[0] = 1; free(p); } }
void modes() { for (int m = 0; m < 3; ++m) { float *p; if (m == 0) p = (float*)malloc(4); else if (m == 1) cudaMallocHost(&p, 4); else cudaMalloc(&p, 4); if (m < 2) p[0] = 1; if (m == 0) free(p); else if (m == 1) cudaFreeHost(p); else cudaFree(p); } }
void boolList() { for (bool gpu : {true, false}) { float *p; if (gpu) cudaMalloc(&p, 4); else p = new float; if (!gpu) *p = 1; if (gpu) cudaFree(p); else delete p; } }
void strMode(const std::string &m) { float *p = nullptr; if (m == "gpu") cudaMalloc(&p, 4); if (m == "cpu") p = new float; if (m == "cpu") *p = 1; }
void strMode2(const char *m) { float *p = nullptr; if (!strcmp(m, "gpu")) cudaMalloc(&p, 4); if (!strcmp(m, "gpu")) fill<<<1,1>>>(p,1); }
void twoPtr(bool gpu) { float *h = nullptr, *d = nullptr; if (gpu) cudaMalloc(&d, 4); else h = new float; float *p = gpu ? d : h; if (!gpu) *p = 1; else fill<<<1,1>>>(p,1); }
void twoPtr2(bool gpu) { float *h = new float, *d = nullptr; if (gpu) cudaMalloc(&d, 4); float *p = d ? d : h; if (!d) *p = 1; }
void retry() { float *p = nullptr; size_t n = 1 << 30; while (cudaMalloc(&p, n) != cudaSuccess) n /= 2; fill<<<1,1>>>(p,1); }
void doneFlag() { float *p; cudaMalloc(&p, 4); bool done = false; while (!done) { fill<<<1,1>>>(p,1); if (decide()) { cudaFree(p); done = true; } } }
void once() { float *p; cudaMalloc(&p, 4); for (bool go = true; go; go = false) { fill<<<1,1>>>(p,1); cudaFree(p); } }
void countdown() { float *p; cudaMalloc(&p, 4); int refs = 3; for (int i = 0; i < 3; ++i) { fill<<<1,1>>>(p,1); if (--refs == 0) cudaFree(p); } }
struct Pool { std::vector<void*> freeList; void *get() { if (!freeList.empty()) { void *p = freeList.back(); freeList.pop_back(); return p; } void *p; cudaMalloc(&p, 4); return p; } void put(void *p) { freeList.push_back(p); } ~Pool() { for (void *p : freeList) cudaFree(p); } };
void pool() { Pool P; void *a = P.get(); P.put(a); void *b = P.get(); fill<<<1,1>>>((float*)b, 1); P.put(b); }
struct Buf { float *p = nullptr; Buf() = default; explicit Buf(int n) { cudaMalloc(&p, n * sizeof(float)); } Buf(Buf &&o) noexcept : p(o.p) { o.p = nullptr; } Buf &operator=(Buf &&o) noexcept { if (this != &o) { cudaFree(p); p = std::exchange(o.p, nullptr); } return *this; } ~Buf() { cudaFree(p); } };
Buf mk(bool b) { Buf x(1), y(2); if (b) return x; return y; }
Buf mk2(bool b) { return b ? Buf(1) : Buf(2); }
void moves(bool c) { Buf a = mk(c), b; b = mk2(c); add<<<1,1>>>(a.p, b.p, 1); std::swap(a, b); add<<<1,1>>>(a.p, b.p, 1); std::vector<Buf> v; v.push_back(Buf(3)); v.emplace_back(4); fill<<<1,1>>>(v[0].p, 1); std::optional<Buf> o; o = Buf(1); fill<<<1,1>>>(o->p, 1); const Buf &r = Buf(2); fill<<<1,1>>>(r.p, 1); Buf arr[2] = {Buf(1), Buf(2)}; fill<<<1,1>>>(arr[1].p,1); struct W { Buf b; } w{Buf(1)}; fill<<<1,1>>>(w.b.p,1); Buf *h = new Buf(Buf(2)); fill<<<1,1>>>(h->p,1); delete h; Buf t = c ? Buf(1) : Buf(2); fill<<<1,1>>>(t.p,1); }
template <class F> struct Defer { F f; ~Defer() { f(); } }; template <class F> Defer<F> defer(F f) { return {f}; }
void deferred() { float *p; cudaMalloc(&p, 4); auto d = defer([&] { cudaFree(p); }); fill<<<1,1>>>(p,1); }
struct Base { virtual void alloc() {} virtual ~Base() {} float *p = nullptr; void run() { alloc(); fill<<<1,1>>>(p,1); } }; struct Der : Base { void alloc() override { cudaMalloc(&p, 4); } };
void virt() { Der d; d.run(); std::unique_ptr<Base> b(new Der); b->run(); Base *c = new Der; c->run(); }
template <class D> struct Crtp { float *p = nullptr; void run() { static_cast<D*>(this)->alloc(); fill<<<1,1>>>(p,1); } }; struct Impl : Crtp<Impl> { void alloc() { cudaMalloc(&p, 4); } };
void crtp() { Impl i; i.run(); }
struct Reg; extern void registerIt(Reg *); extern void allocateAll(); struct Reg { float *p = nullptr; Reg() { registerIt(this); } };
void reg() { Reg r; allocateAll(); fill<<<1,1>>>(r.p,1); }
struct SelfRef { float *store = nullptr; float **slot; SelfRef() : slot(&store) {} }; struct Outer { SelfRef s; Outer() : s() {} };
void selfRef() { Outer o; cudaMalloc(o.s.slot, 4); fill<<<1,1>>>(o.s.store,1); }
struct Child { struct Parent *p; }; struct Parent { float *d = nullptr; Child c; Parent() { c.p = this; } }; void backPtr() { Parent *q = new Parent; cudaMalloc(&q->c.p->d, 4); fill<<<1,1>>>(q->d,1); }
void memPtr() { L l{}; for (auto m : {&L::w, &L::b}) cudaMalloc(&(l.*m), 4); add<<<1,1>>>(l.w,l.b,1); }
void mapAlloc() { std::map<int, float*> m; cudaMalloc(&m[0], 4); cudaMalloc(&m[1], 4); cudaFree(m[0]); fill<<<1,1>>>(m[1],1); }
void elvis(float *x) { float *d; cudaMalloc(&d, 4); float *p = x ?: d; fill<<<1,1>>>(p,1); }
void syncInLoop() { float *m; cudaMallocManaged(&m, 64); for (int i = 0; i < 10; ++i) { fill<<<1,16>>>(m,16); if (i == 9) cudaDeviceSynchronize(); } sink(m[0]); }
void syncEveryOther() { float *m; cudaMallocManaged(&m, 64); for (int i = 0; i < 10; ++i) { fill<<<1,16>>>(m,16); bool show = i % 2; if (show) cudaDeviceSynchronize(); if (show) sink(m[0]); } }
void streamsVec() { std::vector<cudaStream_t> s(2); for (auto &x : s) cudaStreamCreate(&x); float *m; cudaMallocManaged(&m, 64); fill<<<1,16,0,s[0]>>>(m,16); for (auto x : s) cudaStreamSynchronize(x); sink(m[0]); }
void streamsLast() { cudaStream_t s[3]; cudaStreamCreate(&s[0]); cudaStreamCreate(&s[1]); cudaStreamCreate(&s[2]); float *m; cudaMallocManaged(&m, 64); fill<<<1,16,0,s[2]>>>(m,16); for (int i = 0; i < 3; ++i) cudaStreamSynchronize(s[i]); sink(m[0]); }
void twoEvents(float *d) { cudaEvent_t e[2]; cudaEventCreate(&e[0]); cudaEventCreate(&e[1]); float *h; cudaMallocHost(&h, 64); cudaEventRecord(e[0]); cudaEventRecord(e[1]); for (int i = 0; i < 4; ++i) { cudaMemcpyAsync(h, d, 64, cudaMemcpyDeviceToHost); cudaEventRecord(e[i % 2]); cudaEventSynchronize(e[i % 2]); sink(h[0]); } }
float *g1; void initG() { cudaMalloc(&g1, 4); } void download() { float *h = (float*)malloc(4); cudaMemcpy(h, g1, 4, cudaMemcpyDeviceToHost); cudaFree(g1); g1 = h; } float useG() { return g1[0]; }
void bytewise() { float *h = new float[4], *d, *p; cudaMalloc(&d, 4); p = d; memcpy(&p, &h, sizeof p); p[0] = 1; }
void setjmpish() { float *p = nullptr; again: if (p) { fill<<<1,1>>>(p,1); return; } cudaMalloc(&p, 4); goto again; }
void staticOnce() { static float *p; static bool init = false; if (!init) { cudaMalloc(&p, 4); init = true; } fill<<<1,1>>>(p,1); }
void zeroTrip(int extra) { float *p; cudaMalloc(&p, 4); for (int i = 0; i < extra; i++) { cudaFree(p); cudaMalloc(&p, 8); } fill<<<1,1>>>(p,1); }
void tryAlloc() { float *p = nullptr; try { if (decide()) throw 1; throw 2; } catch (int) { cudaMalloc(&p, 4); } fill<<<1,1>>>(p,1); }
void tryAlloc2(bool fallback) { float *p = nullptr; try { decide(); } catch (...) { cudaMalloc(&p, 4); fill<<<1,1>>>(p,1); } }
void failBranch() { float *p = nullptr; bool gpu = cudaMalloc(&p, 4) == cudaSuccess; if (!gpu) p = new float; if (gpu) fill<<<1,1>>>(p,1); else *p = 0; }
void nullAfterFail() { float *p = nullptr; cudaMalloc(&p, 4); bool host = false; if (!p) { p = new float; host = true; } if (host) *p = 0; }
void flagSet(int n) { bool dev = false; float *p; if (n > 100) { cudaMalloc(&p, 4); dev = true; } else p = new float; if (dev) cudaFree(p); else delete p; }
void swappedThenBothFreed(int n) { float *a, *b; cudaMalloc(&a, 4); cudaMalloc(&b, 4); for (int i = 0; i < n; ++i) if (decide()) std::swap(a, b); cudaFree(a); fill<<<1,1>>>(b, 1); cudaFree(b); }
void rotated(int n) { float *a, *b, *c; cudaMalloc(&a, 4); cudaMalloc(&b, 4); cudaMalloc(&c, 4); for (int i = 0; i < n; ++i) { add<<<1,1>>>(b, c, 1); cudaFree(a); a = b; b = c; cudaMalloc(&c, 4); } cudaFree(a); cudaFree(b); cudaFree(c); }
void setThroughEither(bool first) { L *a, *b; cudaMallocManaged(&a, sizeof(L)); cudaMallocManaged(&b, sizeof(L)); a->w = b->w = nullptr; L *c = decide() ? a : b; cudaMalloc(&c->w, 4); if (c == a) fill<<<1,1>>>(a->w, 1); }

// A floating value that nothing gave is any number.
float returnsNothing() {}
int convertsIt() { return (int)returnsNothing(); }

// On the way out of a loop, a local of its body has the value of the round that left.
float leavesEarly(int n) { float *h = new float, *d; cudaMalloc(&d, 4); for (int i = 0; i < n; ++i) { float *const p = i ? d : h; if (i == 0 && decide()) return *p; if (i) fill<<<1,1>>>(p, 1); } return 0; }
// A variable that is read before the next round sets it, also through its address.
void carried(int n) { float *d; cudaMalloc(&d, 4); int state = 0, *seen = &state; for (int i = 0; i < n; ++i) { if (i > 1 && *seen < 2) *d = 0; state = i + 1; } }
