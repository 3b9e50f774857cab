// RUN: %{expect} %s
#include "Inputs/common.h"
#include <cuda.h>

static float *managed() { float *p; cudaMallocManaged(&p, 64); return p; }
static float *pinned() { float *p; cudaMallocHost(&p, 64); return p; }
static float *started(cudaStream_t s = 0) { float *v = managed(); fill<<<1, 16, 0, s>>>(v, 16); return v; }
const cudaMemcpyKind Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;

void device() { float *v = started(); CHECK(cudaDeviceSynchronize()); use(v[0]); }
void stream(cudaStream_t s) { float *v = started(s); cudaStreamSynchronize(s); use(v[0]); }
void defaultStream() { float *v = started(); cudaStreamSynchronize(0); use(v[0]); }
void legacyByName() { float *v = started(); cudaStreamSynchronize(cudaStreamLegacy); use(v[0]); }
void streamAlias(cudaStream_t s) { cudaStream_t t = s; float *v = started(s); cudaStreamSynchronize(t); use(v[0]); }
void streamsMayBeOne(cudaStream_t s, cudaStream_t t) { float *v = started(s); cudaStreamSynchronize(t); use(v[0]); }
void context() { float *v = started(); cuCtxSynchronize(); use(v[0]); }
void event(cudaEvent_t e) { float *v = started(); cudaEventRecord(e); cudaEventSynchronize(e); use(v[0]); }
void eventPolled(cudaEvent_t e) { float *v = started(); cudaEventRecord(e); while (cudaEventQuery(e)) {} use(v[0]); }
void queried() { float *v = started(); if (cudaStreamQuery(0) == cudaSuccess) use(v[0]); }
void blockingCopy(float *h, float *d) { float *v = started(); cudaMemcpy(h, d, 4, Down); use(v[0]); }
void freeWaits(float *d) { float *v = started(); cudaFree(d); use(v[0]); }
void unknownCallMayWait() { float *v = started(); decide(); printf("%f", v[0]); }
void sometimesWaits(bool b) { float *v = started(); if (b) cudaDeviceSynchronize(); if (b) use(v[0]); }
void beforeTheLaunch() { float *v = managed(); v[0] = 1; twice<<<1, 16>>>(v, 16); }
void onlyTheAddress() { float *v = started(); twice<<<1, 8>>>(&v[8], 8); }
void otherBuffer() { float *w = pinned(); started(); w[0] = 1; }
void bothOnlyRead(float *out) { float *v = pinned(); v[0] = 1; step<<<1, 1>>>(v, out, 1); use(v[0]); }
void readDuringUpload(float *d) { float *h = pinned(); h[0] = 1; cudaMemcpyAsync(d, h, 4, Up); use(h[0]); }
void pageableDownloadBlocks(float *d) { float h[4]; cudaMemcpyAsync(h, d, 16, Down); use(h[0]); }
void pageableUploadIsStaged(float *d) { float h = 1; cudaMemcpyAsync(d, &h, 4, Up); h = 2; }
void unknownMemory(float *h, float *d) { cudaMemcpyAsync(h, d, 16, Down); use(h[0]); }
void prefetchIsNoAccess() { float *v = managed(); cudaStreamAttachMemAsync(0, v); cudaStreamSynchronize(0); v[0] = 1; }

__device__ int status;
void symbolCopyWaits() { float *v = started(); int s; cudaMemcpyFromSymbol(&s, status, sizeof s); use(v[0]); }

void pageableDownloadWaitsForItsStream(float *d, cudaStream_t s) {
  float *v = started(s), h;
  cudaMemcpyAsync(&h, d, 4, Down, s);
  use(v[0]);
}

void blockingStreamJoinsTheDefault(float *h, float *d) {
  cudaStream_t s;
  cudaStreamCreate(&s);
  float *v = started(s);
  cudaMemcpy(h, d, 4, Down);
  use(v[0]);
}

void timerOnTheDefaultStream(cudaEvent_t stop) {
  cudaStream_t s;
  cudaStreamCreate(&s);
  float *v = started(s);
  cudaEventRecord(stop, 0);
  cudaEventSynchronize(stop);
  use(v[0]);
}

void laterWorkInABlockingStream(float *d) {
  cudaStream_t s;
  cudaStreamCreate(&s);
  float *v = started();
  twice<<<1, 1, 0, s>>>(d, 1);
  cudaStreamSynchronize(s);
  use(v[0]);
}

void joinedByEvent() {
  cudaStream_t a, b;
  cudaEvent_t e;
  cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
  cudaEventCreate(&e);
  float *v = started(a);
  cudaEventRecord(e, a);
  cudaStreamWaitEvent(b, e);
  cudaStreamSynchronize(b);
  use(v[0]);
}

void eachStreamInALoop(float *d, int n) {
  cudaStream_t s[4];
  float *h = pinned();
  for (int i = 0; i < n; ++i) cudaStreamCreate(&s[i]);
  for (int i = 0; i < n; ++i) cudaMemcpyAsync(h + i, d + i, 4, Down, s[i]);
  for (int i = 0; i < n; ++i) cudaStreamSynchronize(s[i]);
  use(h[0]);
}

void nextChunkFilledMeanwhile(float *d, cudaStream_t s) {
  float *h = pinned();
  for (int i = 0; i < 16; ++i) {
    h[i] = i;
    cudaMemcpyAsync(d + i, h + i, sizeof(float), Up, s);
  }
}

void otherHalf(float *d) {
  float *h = pinned();
  cudaMemcpyAsync(h, d, 8 * sizeof(float), Down);
  h[12] = 1;
}

void hostTakesTheOtherHalf() {
  float *v = managed();
  fill<<<1, 8>>>(v, 8);
  for (int i = 8; i < 16; ++i) v[i] = i;
}

void doubleBuffered(float *d, cudaStream_t *s, int rounds) {
  float *h[2] = {pinned(), pinned()};
  for (int r = 0; r < rounds; ++r) {
    cudaStreamSynchronize(s[r % 2]);
    h[r % 2][0] = r;
    cudaMemcpyAsync(d, h[r % 2], 4, Up, s[r % 2]);
  }
}

void swappedBuffers(float *d, cudaStream_t s, int rounds) {
  float *front = pinned(), *back = pinned();
  for (int r = 0; r < rounds; ++r) {
    cudaMemcpyAsync(back, d, 4, Down, s);
    if (r) printf("%f", front[0]);
    cudaStreamSynchronize(s);
    float *t = front; front = back; back = t;
  }
}

void freshBufferEachRound(float *d, int rounds) {
  for (int r = 0; r < rounds; ++r) {
    float *h = pinned();
    h[0] = r;
    cudaMemcpyAsync(d, h, 4, Up);
  }
}

__global__ void signal(volatile int *flag) { *flag = 1; __threadfence_system(); }
void pollsVolatileFlag() {
  int *flag;
  cudaHostAlloc(&flag, 4, cudaHostAllocMapped);
  *flag = 0;
  signal<<<1, 1>>>(flag);
  while (!*(volatile int *)flag) {}
}

void capturedNotRun(cudaStream_t s, cudaGraph_t *graph) {
  float *v = managed();
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  twice<<<1, 16, 0, s>>>(v, 16);
  cudaStreamEndCapture(s, graph);
  v[0] = 1;
}

void readInCallback(cudaStream_t s) {
  cudaLaunchHostFunc(s, [](void *v) { use(*(float *)v); }, started(s));
}

struct Wait { ~Wait() { cudaDeviceSynchronize(); } };
void destructorWaits() { float *v; { Wait w; v = started(); } use(v[0]); }

static void finish(bool wait = true) { if (wait) cudaDeviceSynchronize(); }
void helperWaits() { float *v = started(); finish(); use(v[0]); }

template <class F> void timed(F f) { f(); cudaDeviceSynchronize(); }
void wrapperWaits() { float *v = managed(); timed([&] { fill<<<1, 16>>>(v, 16); }); use(v[0]); }

struct Job { int count; float result; };
__global__ void work(Job *job) { job->result = job->count; }
void fieldTheKernelOnlyReads() {
  Job *job;
  cudaMallocHost(&job, sizeof *job);
  job->count = 1;
  work<<<1, 1>>>(job);
  use(job->count);
}

// One half goes to the file while the other is being filled.
void halvesTakeTurns(FILE *file, const char *d, size_t left, cudaStream_t s) {
  char *both;
  cudaMallocHost(&both, 2048);
  char *ready = both, *filling = both + 1024;
  size_t readyBytes = left % 1024;
  while (left) {
    size_t next = left < 1024 ? left : 1024;
    cudaMemcpyAsync(filling, d, next, Down, s);
    fwrite(ready, 1, readyBytes, file);
    cudaStreamSynchronize(s);
    char *t = ready; ready = filling; filling = t;
    readyBytes = next;
    left -= next;
  }
}
void pastACopyOfUnknownLength(float *d, size_t bytes) {
  float *h = pinned();
  cudaMemcpyAsync(h, d, bytes, Down);
  h[12] = 1;
}

void peerCopyJoinsAllStreams(float *to, const float *from) {
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
  float *v = started(s);
  cudaMemcpyPeer(to, 1, from, 0, 4);
  cudaStreamSynchronize(0);
  use(v[0]);
}

void rowAfterRow(int rows) {
  float *m;
  cudaMallocManaged(&m, rows * 16 * sizeof(float));
  for (int r = 0; r < rows; ++r) {
    for (int c = 0; c < 16; ++c) m[r * 16 + c] = r;
    twice<<<1, 16>>>(m + r * 16, 16);
  }
}

void hostFunctionSignals(cudaStream_t s) {
  static volatile bool done;
  float *v = started(s);
  cudaLaunchHostFunc(s, [](void *) { done = true; }, nullptr);
  while (!done) {}
  use(v[0]);
}

// A wait before the write would never return.
__global__ void serve(volatile int *request, float *argument) { while (!*request) {} *argument *= 2; }
void handshake() {
  int *request;
  cudaMallocHost(&request, sizeof(int));
  float *argument = pinned();
  *request = 0;
  serve<<<1, 1>>>(request, argument);
  *argument = 3;
  *request = 1;
}

// Likewise where the kernel's wait lacks its `volatile`.
__global__ void takeTurn(int *turn) { while (*turn == 0); ++*turn; }
void passesTheTurn() {
  int *turn;
  cudaMallocHost(&turn, sizeof(int));
  *turn = 0;
  takeTurn<<<1, 1>>>(turn);
  *turn = 1;
}
