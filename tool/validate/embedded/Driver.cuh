// What the drivers that cuda-tidy-validate writes share. A driver makes one
// call several times: with room around its buffers, to see what it writes, and
// then against guard pages. It exits 0 if all is well, 1 if not, and 77 if it
// cannot tell.
//
//   --native  never start compute-sanitizer
//   --plain   make the call once, on ordinary memory, as a sanitizer needs it

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <string.h>

namespace cuda_tidy {

enum Use { Read = 1, Written = 2, ExactSize = 4, OnHost = 8 };

namespace driver {

enum Status { Failed = 1, CannotTell = 77 };
enum Placement { Plain, Roomy, AtEnd, AtStart };
// What fresh memory holds.
const unsigned char Unset = 0xCD;

struct Buffer {
  const char *Name;
  char *Start;
  size_t Bytes;
  int Uses;
  // Each Step bytes of it start as these.
  size_t Step;
  unsigned char Fill[16];
  size_t Changed;
};
struct Allocation {
  void *Given, *Whole;
  Allocation *Next;
};

static Placement Placing;
static int Round;
static size_t Alignment;
static bool LacksGuards, HasEnded;
// A kernel's parameters hold no more pointers than this.
static Buffer Buffers[4096];
static int BufferCount;
static Allocation *Allocations;
static struct {
  const Buffer *In;
  size_t Offset, Bytes;
  bool WasMissed, WasWritten;
} Watched;

static void (*AfterCall)();

static void end(Status How, const char *What, const char *More = "") {
  fprintf(stderr, "driver %s: %s%s\n", How == Failed ? "failed" : "cannot tell",
          What, More);
  fflush(nullptr);
  _Exit(How);
}

static void require(cudaError_t Error, Status How = CannotTell) {
  if (Error != cudaSuccess)
    end(How, cudaGetErrorName(Error),
        How == CannotTell    ? " while the buffers were made"
        : Placing == AtEnd   ? ", with nothing mapped behind each buffer"
        : Placing == AtStart ? ", with nothing mapped before each buffer"
                             : "");
}

static cudaError_t allocate(void **Given, size_t Bytes, bool ForHost) {
  if (Placing >= AtEnd && !ForHost) {
    if ((*Given = guard::allocate(Bytes, Alignment, Placing == AtStart)))
      return cudaMemset(*Given, 0, Bytes);
    LacksGuards |= Bytes != 0;
  }
  size_t Room = Placing == Roomy && Bytes >> 46 == 0 ? 1 << 22 : 0;
  size_t All = Bytes + 2 * Room;
  void *Whole = nullptr;
  cudaError_t Error = ForHost ? cudaMallocManaged(&Whole, All ? All : 1)
                              : cudaMalloc(&Whole, All);
  if (Error != cudaSuccess)
    return Error;
  *Given = (char *)Whole + Room;
  Allocations = new Allocation{*Given, Whole, Allocations};
  return All ? cudaMemset(Whole, Watched.In ? Unset : 0, All) : cudaSuccess;
}

static cudaError_t release(void *Given) {
  if (guard::release(Given))
    return cudaDeviceSynchronize();
  for (Allocation **Link = &Allocations; *Link; Link = &(*Link)->Next)
    if ((*Link)->Given == Given) {
      Allocation *Found = *Link;
      *Link = Found->Next;
      Given = Found->Whole;
      delete Found;
      break;
    }
  return cudaFree(Given);
}

// Integers may be indices, so those that are read stay small.
template <typename Scalar> void chooseFill(Buffer &Made) {
  bool IsReal = Scalar(0.5) != Scalar(0) && Scalar(2) != Scalar(1);
  Scalar Value = !(Made.Uses & Read) ? Scalar(77 + Round)
                 : IsReal ? Scalar((Round ? -1 : 1) * (BufferCount + 1.25))
                          : Scalar(1 + Round);
  memcpy(Made.Fill, &Value, Made.Step = sizeof(Value));
}
template <> inline void chooseFill<void>(Buffer &Made) {
  Made.Step = 1;
  Made.Fill[0] = Made.Uses & Read ? 0 : 77 + Round;
}

static void fill(const Buffer &Made) {
  size_t Done = Made.Bytes < Made.Step ? Made.Bytes : Made.Step;
  if (Done)
    require(cudaMemcpy(Made.Start, Made.Fill, Done, cudaMemcpyDefault));
  for (size_t More; Done < Made.Bytes; Done += More) {
    More = Done < Made.Bytes - Done ? Done : Made.Bytes - Done;
    require(cudaMemcpy(Made.Start + Done, Made.Start, More, cudaMemcpyDefault));
  }
  require(cudaDeviceSynchronize());
}

static size_t countChanges(const Buffer &Used) {
  const size_t Most = 1 << 26;
  size_t Bytes = Used.Bytes < Most ? Used.Bytes : Most, Count = 0;
  char *Copy = new char[Bytes];
  if (Bytes)
    require(cudaMemcpy(Copy, Used.Start, Bytes, cudaMemcpyDefault));
  for (size_t At = 0; At + Used.Step <= Bytes; At += Used.Step)
    Count += memcmp(Copy + At, Used.Fill, Used.Step) != 0;
  delete[] Copy;
  return Count;
}

static bool repeats(const char *Element, const unsigned char *Fill,
                    size_t Step) {
  for (size_t At = 0; At < Watched.Bytes; ++At)
    if ((unsigned char)Element[At] != Fill[At % Step])
      return false;
  return true;
}

// An element that still holds what it was given may have been written with just
// that. The inputs are uniform, so the first element shows what to expect.
static void inspectWatched() {
  const Buffer &In = *Watched.In;
  char Element[64], First[64];
  require(cudaMemcpy(Element, In.Start + Watched.Offset, Watched.Bytes,
                     cudaMemcpyDefault));
  require(cudaMemcpy(First, In.Start + Watched.Offset % Watched.Bytes,
                     Watched.Bytes, cudaMemcpyDefault));
  bool IsUnset = repeats(Element, &Unset, 1) ||
                 (!(In.Uses & Read) && repeats(Element, In.Fill, In.Step));
  bool IsAsGiven = IsUnset;
  for (int Each = 0; Each < BufferCount; ++Each)
    IsAsGiven |= repeats(Element, Buffers[Each].Fill, Buffers[Each].Step);
  Watched.WasWritten |= !IsAsGiven;
  Watched.WasMissed |=
      IsUnset || (IsAsGiven && memcmp(Element, First, Watched.Bytes) != 0);
}

static void runOnce(void (*Call)(), Placement Where, int Data) {
  Placing = Where;
  Round = Data;
  BufferCount = 0;
  Call();
  require(cudaGetLastError(), Failed);
  require(cudaDeviceSynchronize(), Failed);
  if (Where == Roomy && AfterCall)
    AfterCall();
  if (Where == Roomy && Watched.In)
    inspectWatched();
  for (int Each = 0; Each < BufferCount; ++Each) {
    Buffer &Used = Buffers[Each];
    if (Where == Roomy && (Used.Uses & Written))
      Used.Changed += countChanges(Used);
    require(release(Used.Start));
  }
}

static void runNatively(void (*Call)()) {
  runOnce(Call, Roomy, 0);
  runOnce(Call, Roomy, 1);
  // Where the size is a guess, more changes need not be better.
  for (int Each = 0; Each < BufferCount; ++Each)
    if (Buffers[Each].Uses & Written)
      fprintf(stderr, "driver saw changes: %zu %s\n",
              Buffers[Each].Uses & ExactSize ? Buffers[Each].Changed
                                             : Buffers[Each].Changed != 0,
              Buffers[Each].Name);
  if (Watched.WasMissed && !Watched.WasWritten) {
    char Text[80];
    snprintf(Text, sizeof(Text), "no thread wrote element %zu of ",
             Watched.Offset / Watched.Bytes);
    end(Failed, Text, Watched.In->Name);
  }
  runOnce(Call, AtEnd, 0);
  runOnce(Call, AtStart, 0);
}

// Not from <unistd.h>, whose names could clash with those of the tested code.
static void runUnderSanitizer(const char *Self, const char *Tool) {
  const char *Words[] = {"compute-sanitizer", "--tool", Tool,
                         "--error-exitcode",  "1",      Self,
                         "--plain",           nullptr};
  fflush(nullptr);
  if (void *Execute = dlsym(RTLD_DEFAULT, "execvp"))
    ((int (*)(const char *, const char **))Execute)(Words[0], Words);
  end(CannotTell, "this test needs compute-sanitizer on PATH");
}

} // namespace driver

// Memory that is filled with values of that type, or for `void` with zeros.
template <typename Scalar>
char *buffer(const char *Name, size_t Bytes, int Uses) {
  using namespace driver;
  Buffer &Made = Buffers[BufferCount];
  Made.Name = Name;
  Made.Bytes = Bytes;
  Made.Uses = Uses;
  chooseFill<Scalar>(Made);
  require(allocate((void **)&Made.Start, Bytes, Uses & OnHost));
  fill(Made);
  ++BufferCount;
  return Made.Start;
}

// The test fails unless the call writes these bytes of a buffer.
inline void expectWritten(const char *Start, size_t Offset, size_t Bytes) {
  using namespace driver;
  for (int Each = 0; Each < BufferCount; ++Each)
    if (Buffers[Each].Start == Start && Offset + Bytes <= Buffers[Each].Bytes) {
      Watched.In = &Buffers[Each];
      Watched.Offset = Offset;
      Watched.Bytes = Bytes < 64 ? Bytes : 64;
    }
}

#ifdef __CUDACC__
namespace driver {

// How often each of two threads of one block came to a barrier.
struct Arrivals {
  uint3 Block, Thread[2];
  unsigned Count[2];
};
static __device__ Arrivals Seen;

static __device__ bool isSame(uint3 A, uint3 B) {
  return A.x == B.x && A.y == B.y && A.z == B.z;
}

static __device__ void arrive() {
  for (int Each = 0; Each < 2; ++Each)
    if (isSame(blockIdx, Seen.Block) && isSame(threadIdx, Seen.Thread[Each]))
      ++Seen.Count[Each];
}

static void compareArrivals() {
  Arrivals Now;
  require(cudaMemcpyFromSymbol(&Now, Seen, sizeof(Now)));
  char Text[80];
  snprintf(Text, sizeof(Text), "one thread waits at %u, another at %u",
           Now.Count[0], Now.Count[1]);
  if (Now.Count[0] != Now.Count[1])
    end(Failed, "barriers differ: ", Text);
}

} // namespace driver

// The test fails unless both threads call arrive() equally often. The sanitizer
// misses a barrier that whole warps skip.
inline void expectSameBarriers(uint3 Block, uint3 One, uint3 Other) {
  driver::Arrivals Start = {Block, {One, Other}, {0, 0}};
  driver::require(cudaMemcpyToSymbol(driver::Seen, &Start, sizeof(Start)));
  driver::AfterCall = driver::compareArrivals;
}
#endif

// Tool names the part of compute-sanitizer that sees the mistake, if only that
// does. Buffers are aligned for accesses of WidestAccess bytes.
inline int drive(int Count, char **Words, void (*Call)(), size_t WidestAccess,
                 const char *Tool = nullptr) {
  using namespace driver;
  const char *Mode = Count > 1 ? Words[1] : "";
  Alignment = WidestAccess;
  require(cudaFree(nullptr));
  atexit([] {
    if (!HasEnded)
      end(Failed, "the tested code called exit()");
  });
  if (strcmp(Mode, "--plain") == 0) {
    runOnce(Call, Plain, 0);
  } else {
    runNatively(Call);
    if ((Tool || LacksGuards) && strcmp(Mode, "--native") != 0)
      runUnderSanitizer(Words[0], Tool ? Tool : "memcheck");
  }
  HasEnded = true;
  return 0;
}

} // namespace cuda_tidy

// A driver puts these in place of cudaMalloc and cudaFree, so that a launcher's
// own buffers get guard pages too.
inline cudaError_t cudaTidyMalloc(void **Given, size_t Bytes) {
  cudaError_t Error = cuda_tidy::driver::allocate(Given, Bytes, false);
  return Error == cudaSuccess ? cudaDeviceSynchronize() : Error;
}
template <typename Element>
cudaError_t cudaTidyMalloc(Element **Given, size_t Bytes) {
  return cudaTidyMalloc((void **)Given, Bytes);
}
inline cudaError_t cudaTidyFree(void *Given) {
  return cuda_tidy::driver::release(Given);
}
