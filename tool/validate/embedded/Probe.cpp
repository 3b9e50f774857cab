// Linked into the program under test. With the linker's --wrap it stands
// between the program and each function of the CUDA runtime, and logs the calls
// that fail. GuardPages.h goes before this text, and one HOOK line for each
// function after it.
//
//   CUDA_TIDY_PROBE_LOG     the file to append to
//   CUDA_TIDY_PROBE_SITE    a failing call whose status is to be replaced
//   CUDA_TIDY_PROBE_STATUS  "success" or "other": what to replace it with
//   CUDA_TIDY_PROBE_GUARD   "end", "aligned-end" or "start": which part of each
//                           buffer from cudaMalloc is to touch a guard page
//
// It uses only the C library, because the program may be linked as C.

#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern "C" cudaError_t __real_cudaGetLastError();
extern "C" cudaError_t __real_cudaDeviceSynchronize();
extern "C" cudaError_t __real_cudaFree(void *);

namespace {

const int MaxSites = 64, MaxFailures = 256;
struct Failure {
  unsigned long Site;
  cudaError_t Status;
} Failures[MaxFailures];
int FailureCount;
unsigned long Calls;
bool KernelPending, WillWaitAtExit, HasAllocated, HasOtherAllocator;
pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;

template <typename... Values> void append(const char *Format, Values... All) {
  const char *Path = getenv("CUDA_TIDY_PROBE_LOG");
  int Log = Path ? open(Path, O_WRONLY | O_APPEND | O_CREAT, 0600) : -1;
  if (Log < 0)
    return;
  dprintf(Log, Format, All...);
  close(Log);
}

__attribute__((constructor)) void begin() { append("%s\n", "loaded"); }
__attribute__((destructor)) void end() { append("calls %lu\n", Calls); }

// Names the calling code, by the same number in every run.
unsigned long callSite(cudaError_t Status) {
  void *Frames[8];
  unsigned long Site = Status;
  for (int I = 0, Count = backtrace(Frames, 8); I < Count; ++I) {
    Dl_info Module;
    if (dladdr(Frames[I], &Module))
      Site = Site * 1000003 + ((char *)Frames[I] - (char *)Module.dli_fbase);
  }
  return Site;
}

// `Repeats` marks a call that may only hand back an earlier call's error.
void logOnce(const char *Name, cudaError_t Status, unsigned long Site,
             bool Repeats) {
  pthread_mutex_lock(&Lock);
  // When the list is full, there is still room for each further kind of error.
  Repeats |= FailureCount >= MaxSites;
  bool Known = FailureCount == MaxFailures;
  for (int I = 0; I < FailureCount; ++I)
    Known |= Repeats ? Failures[I].Status == Status : Failures[I].Site == Site;
  if (!Known) {
    Failures[FailureCount++] = {Site, Status};
    append("error %lu %s %s\n", Site, Name, cudaGetErrorName(Status));
  }
  pthread_mutex_unlock(&Lock);
}

bool isFailure(cudaError_t Status) {
  return Status != cudaSuccess && Status != cudaErrorNotReady &&
         Status != cudaErrorCudartUnloading &&
         Status != cudaErrorPeerAccessAlreadyEnabled;
}

// Finds the fault of a kernel that nothing waited for.
void waitAtExit() {
  if (!KernelPending)
    return;
  // Waiting also prints the kernels' buffered printf text, which the program
  // alone would have lost.
  fflush(stdout);
  int Output = dup(1), Null = open("/dev/null", O_WRONLY);
  dup2(Null, 1);
  cudaError_t Status = __real_cudaDeviceSynchronize();
  fflush(stdout);
  dup2(Output, 1);
  if (isFailure(Status))
    logOnce("kernel", Status, 0, true);
}

void trackKernels(const char *Name) {
  if (!strcmp(Name, "cudaDeviceSynchronize") ||
      !strcmp(Name, "cudaDeviceReset")) {
    __atomic_store_n(&KernelPending, false, __ATOMIC_RELAXED);
  } else if (strstr(Name, "Launch")) {
    __atomic_store_n(&KernelPending, true, __ATOMIC_RELAXED);
    // Registered after the runtime's own handlers, so that it runs before them.
    if (!__atomic_exchange_n(&WillWaitAtExit, true, __ATOMIC_RELAXED))
      atexit(waitAtExit);
  }
}

void noteOtherAllocator(const char *Name) {
  if (!strncmp(Name, "cudaMalloc", 10) && Name[10] && !strstr(Name, "Host") &&
      !strstr(Name, "Array") &&
      !__atomic_exchange_n(&HasOtherAllocator, true, __ATOMIC_RELAXED))
    append("allocator %s\n", Name);
}

cudaError_t observe(const char *Name, cudaError_t Status) {
  bool AsksForLastError = strstr(Name, "LastError");
  if (!AsksForLastError && Status != cudaErrorNotReady)
    __atomic_add_fetch(&Calls, 1, __ATOMIC_RELAXED);
  trackKernels(Name);
  noteOtherAllocator(Name);
  if (!isFailure(Status))
    return Status;

  unsigned long Site = callSite(Status);
  logOnce(Name, Status, Site, AsksForLastError);
  const char *Chosen = getenv("CUDA_TIDY_PROBE_SITE");
  const char *Replacement = getenv("CUDA_TIDY_PROBE_STATUS");
  if (!Chosen || !Replacement || strtoul(Chosen, nullptr, 10) != Site)
    return Status;
  if (strcmp(Replacement, "success"))
    return cudaErrorUnknown;
  __real_cudaGetLastError();
  return cudaSuccess;
}

template <typename Function, typename... Parameters>
cudaError_t forward(const char *, Function *Real, Parameters... Arguments) {
  return Real(Arguments...);
}

cudaError_t forward(const char *Name, cudaError_t (*Real)()) {
  // A reset would take a kernel's fault with it.
  if (!strcmp(Name, "cudaDeviceReset") && KernelPending) {
    cudaError_t Status = __real_cudaDeviceSynchronize();
    if (isFailure(Status))
      logOnce("kernel", Status, 0, true);
  }
  return Real();
}

cudaError_t forward(const char *Name, cudaError_t (*Real)(void **, size_t),
                    void **Slot, size_t Bytes) {
  if (strcmp(Name, "cudaMalloc") || !Slot || !Bytes)
    return Real(Slot, Bytes);
  if (!__atomic_exchange_n(&HasAllocated, true, __ATOMIC_RELAXED))
    append("%s\n", "allocates");
  const char *Guard = getenv("CUDA_TIDY_PROBE_GUARD");
  // Freeing nothing makes the context.
  if (!Guard || __real_cudaFree(nullptr) != cudaSuccess)
    return Real(Slot, Bytes);
  if (void *Given = cuda_tidy::guard::allocate(
          Bytes, strcmp(Guard, "end") ? 256 : 1, !strcmp(Guard, "start"))) {
    *Slot = Given;
    return cudaSuccess;
  }
  cudaError_t Status = Real(Slot, Bytes);
  if (Status == cudaSuccess)
    append("%s\n", "unguarded");
  return Status;
}

cudaError_t forward(const char *Name, cudaError_t (*Real)(void *),
                    void *Memory) {
  return !strcmp(Name, "cudaFree") && cuda_tidy::guard::release(Memory)
             ? __real_cudaDeviceSynchronize()
             : Real(Memory);
}

template <typename Function, typename Real> struct Hook;
template <typename... Parameters, typename Real>
struct Hook<cudaError_t(Parameters...), Real> {
  static cudaError_t call(Parameters... Arguments) {
    return observe(Real::name(),
                   forward(Real::name(), Real::function(), Arguments...));
  }
};

// What <<<...>>> calls since CUDA 13. No public header declares it.
cudaError_t launchStub(void *, dim3, dim3, void **, size_t, cudaStream_t);

} // namespace

// An indirect function gives a C name to a template's instance, which spares
// spelling out the parameters. The reference to the real function is weak
// because headers declare a few that the library lacks.
#define HOOK(Symbol, Declared, Shown)                                          \
  extern "C" {                                                                 \
  decltype(Declared) weak_##Symbol asm("__real_" #Symbol)                      \
      __attribute__((weak));                                                   \
  }                                                                            \
  namespace {                                                                  \
  struct Real_##Symbol {                                                       \
    static const char *name() { return Shown; }                                \
    static decltype(Declared) *function() { return weak_##Symbol; }            \
  };                                                                           \
  }                                                                            \
  extern "C" {                                                                 \
  __attribute__((visibility("hidden"))) decltype(Declared) *find_##Symbol() {  \
    return Hook<decltype(Declared), Real_##Symbol>::call;                      \
  }                                                                            \
  __attribute__((visibility("hidden"),                                         \
                 ifunc("find_" #Symbol))) decltype(Declared) __wrap_##Symbol;  \
  }
