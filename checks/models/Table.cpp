#include "checks/models/Table.h"
#include "checks/models/Signature.h"

using llvm::StringRef;

namespace cuda_tidy::api {
namespace {

/// An argument that says nothing about memory.
constexpr Argument X{};
constexpr Argument Bytes{Role::Bytes}, Elements{Role::Elements},
    Offset{Role::Offset}, Kind{Role::Kind}, Value{Role::Value},
    Width{Role::Width}, Height{Role::Height}, ToPitch{Role::DestinationPitch},
    FromPitch{Role::SourcePitch}, Stream{Role::Stream}, Event{Role::Event},
    Flags{Role::Flags}, Grid{Role::Grid}, Block{Role::Block},
    SharedBytes{Role::SharedBytes}, Configuration{Role::Configuration},
    Kernel{Role::Kernel}, Released{Role::Released}, Symbol{Role::Symbol},
    Untouched{Role::Source}, Handle{Role::Handle};

// What the CPU reads and writes.
constexpr Argument Slot{Role::Slot, false, true}, In{Role::Buffer, true, false},
    Out{Role::Buffer, false, true}, InOut{Role::Buffer, true, true},
    HostTo{Role::Destination, false, true}, HostFrom{Role::Source, true, false},
    Parameters{Role::Parameters, true, false},
    Print{Role::PrintFormat, true, false}, Scan{Role::ScanFormat, true, false};

// The operands of CUDA's copies.
constexpr Argument to(Space Side) {
  return {Role::Destination, false, true, Agent::Copy, Side};
}
constexpr Argument from(Space Side) {
  return {Role::Source, true, false, Agent::Copy, Side};
}
constexpr Argument To = to(Space::Unknown), From = from(Space::Unknown),
                   ToHost = to(Space::Pageable),
                   FromHost = from(Space::Pageable),
                   ToDevice = to(Space::Device),
                   FromDevice = from(Space::Device);
constexpr Argument ToSymbol{Role::Symbol, false, true, Agent::Copy},
    FromSymbol{Role::Symbol, true, false, Agent::Copy};

// What the device writes.
constexpr Argument Filled{Role::Destination, false, true, Agent::Device};

/// The entries that one line of the table makes.
class Row {
public:
  Row(llvm::StringMap<Function> &Table, StringRef Names, const Function &Entry)
      : Table(Table) {
    for (const std::string &Name : llvm::cantFail(expandNames(Names))) {
      auto &Added = *Table.try_emplace(Name, Entry).first;
      Added.second.Name = Added.first();
      Entries.push_back(&Added.second);
    }
  }

  Row &gives(Space In, Family Of = Family::Unknown) {
    return set(&Function::Allocates, In).of(Of);
  }
  Row &of(Family Of) { return set(&Function::Of, Of); }
  Row &waits(Wait For) { return set(&Function::Waits, For); }
  Row &reports(Origin From) { return set(&Function::Reports, From); }
  Row &asynchronous() { return set(&Function::IsAsynchronous, true); }
  Row &deferred() { return set(&Function::IsDeferred, true); }

  Row &query() { return set(&Function::IsQuery, true); }
  Row &joinsAllStreams() { return set(&Function::JoinsAllStreams, true); }
  Row &unsafeInCapture() { return set(&Function::IsUnsafeInCapture, true); }
  Row &destroyedBy(StringRef Name) { return set(&Function::DestroyedBy, Name); }

  /// It runs in the default stream, and has a twin that takes a stream last.
  Row &withAsyncTwin() {
    for (Function *Entry : Entries) {
      Function Twin = *Entry;
      Twin.Arguments.push_back(Stream);
      Row(Table, (Entry->Name + "Async").str(), Twin).asynchronous();
    }
    return waits(Wait::Stream);
  }

private:
  template <class T> Row &set(T Function::*Field, T To) {
    for (Function *Entry : Entries)
      Entry->*Field = To;
    return *this;
  }

  llvm::StringMap<Function> &Table;
  llvm::SmallVector<Function *> Entries;
};

class Builder {
public:
  Builder() {
    addAllocation();
    addCopies();
    addGraphNodes();
    addExecution();
    addStreams();
    addQueries();
    addDriver();
    IsCuda = false;
    addCLibrary();
  }

  llvm::StringMap<Function> Table;

private:
  using Arguments = std::initializer_list<Argument>;

  Row add(StringRef Names, Action Does, Arguments Takes) {
    Function Entry{{}, Does, Takes};
    Entry.IsCuda = IsCuda;
    return {Table, Names, Entry};
  }
  Row add(StringRef Names, Arguments Takes) {
    return add(Names, Action::None, Takes);
  }

  /// The pair of calls that create and destroy a kind of handle.
  Row handle(StringRef Creators, StringRef Destroyer) {
    add(Destroyer, Action::DestroyHandle, {Handle});
    return add(Creators, Action::CreateHandle, {Slot}).destroyedBy(Destroyer);
  }

  void addAllocation();
  void addCopies();
  void addGraphNodes();
  void addExecution();
  void addStreams();
  void addQueries();
  void addDriver();
  void addCLibrary();

  bool IsCuda = true;
};

// clang-format off
void Builder::addAllocation() {
  constexpr Action Allocate = Action::Allocate, Release = Action::Release;
  add("cudaMalloc", Allocate, {Slot, Bytes}).gives(Space::Device, Family::CudaDevice).unsafeInCapture();
  add("cudaMallocAsync", Allocate, {Slot, Bytes, Stream}).gives(Space::Device, Family::CudaDevice);
  // A pool can hold host memory too.
  add("cudaMallocFromPoolAsync", Allocate, {Slot, Bytes, X, Stream}).gives(Space::Unknown, Family::CudaDevice);
  add("cudaMallocPitch", Allocate, {Slot, Out, Width, Height}).gives(Space::Device, Family::CudaDevice).unsafeInCapture();
  add("cudaMalloc3D", Allocate, {Slot}).gives(Space::Device, Family::CudaDevice).unsafeInCapture();
  add("cudaMallocManaged", Allocate, {Slot, Bytes, Flags}).gives(Space::Managed, Family::CudaDevice).unsafeInCapture();
  add("cudaMallocHost cudaHostAlloc", Allocate, {Slot, Bytes, Flags}).gives(Space::Pinned, Family::CudaHost).unsafeInCapture();
  add("cudaMalloc{,3D}Array", Allocate, {Slot, In}).gives(Space::Device, Family::CudaArray).unsafeInCapture();

  add("cudaFree", Release, {Released}).of(Family::CudaDevice).waits(Wait::Everything).unsafeInCapture();
  add("cudaFreeAsync", Release, {Released, Stream}).of(Family::CudaDevice).asynchronous();
  add("cudaFreeHost", Release, {Released}).of(Family::CudaHost).waits(Wait::Everything).unsafeInCapture();
  add("cudaFreeArray", Release, {Released}).of(Family::CudaArray).waits(Wait::Everything);

  add("cudaHostRegister", Action::Register, {Untouched, Bytes, Flags});
  add("cudaHostUnregister", Action::Unregister, {Untouched}).waits(Wait::Everything);
  add("cudaHostGetDevicePointer", Action::MapPointer, {Slot, Untouched, Flags});
  add("cudaGetSymbolAddress", Action::MapPointer, {Slot, Symbol});
  add("cudaGetSymbolSize", {Out, Symbol});
  add("make_cudaPitchedPtr", Action::WrapPointer, {Untouched});
}

void Builder::addCopies() {
  constexpr Action Copy = Action::Copy, Fill = Action::Fill;
  add("cudaMemcpy", Copy, {To, From, Bytes, Kind}).withAsyncTwin();
  add("cudaMemcpyPeer", Copy, {ToDevice, X, FromDevice, X, Bytes}).withAsyncTwin().joinsAllStreams();
  add("cudaMemcpy3DPeer", Copy, {Parameters}).withAsyncTwin().joinsAllStreams();
  add("cudaMemcpy2D", Copy, {To, ToPitch, From, FromPitch, Width, Height, Kind}).withAsyncTwin();
  add("cudaMemcpy3D", Copy, {Parameters}).withAsyncTwin();
  add("cudaMemcpyToSymbol", Copy, {ToSymbol, From, Bytes, Offset, Kind}).withAsyncTwin();
  add("cudaMemcpyFromSymbol", Copy, {To, FromSymbol, Bytes, Offset, Kind}).withAsyncTwin();
  add("cudaMemcpyToArray", Copy, {To, X, X, From, Bytes, Kind}).withAsyncTwin();
  add("cudaMemcpyFromArray", Copy, {To, From, X, X, Bytes, Kind}).withAsyncTwin();
  add("cudaMemcpyArrayToArray", Copy, {To, X, X, From, X, X, Bytes, Kind}).waits(Wait::Stream);
  add("cudaMemcpy2DToArray", Copy, {To, X, X, From, FromPitch, Width, Height, Kind}).withAsyncTwin();
  add("cudaMemcpy2DFromArray", Copy, {To, ToPitch, From, X, X, Width, Height, Kind}).withAsyncTwin();
  add("cudaMemcpy2DArrayToArray", Copy, {To, X, X, From, X, X, Width, Height, Kind}).waits(Wait::Stream);

  add("cudaMemset", Fill, {Filled, Value, Bytes}).withAsyncTwin();
  add("cudaMemset2D", Fill, {Filled, ToPitch, Value, Width, Height}).withAsyncTwin();
  add("cudaMemset3D", Fill, {Filled, Value, X}).withAsyncTwin();
}

void Builder::addGraphNodes() {
  // The three ways to describe a node differ in what comes before the copy's own arguments.
  const std::pair<StringRef, decltype(Function::Arguments)> Contexts[] = {
      {"cudaGraphAddMemcpyNode", {Out, X, X, X}},
      {"cudaGraphMemcpyNodeSetParams", {X}},
      {"cudaGraphExecMemcpyNodeSetParams", {X, X}}};
  const std::pair<StringRef, StringRef> Copies[] = {
      {"", "cudaMemcpy3D"}, {"1D", "cudaMemcpy"},
      {"ToSymbol", "cudaMemcpyToSymbol"}, {"FromSymbol", "cudaMemcpyFromSymbol"}};
  for (const auto &[Context, Before] : Contexts)
    for (auto [Suffix, Copy] : Copies) {
      Function Node{{}, Action::Copy, Before};
      Node.Arguments.append(Table.at(Copy).Arguments);
      Row(Table, (Context + Suffix).str(), Node).deferred();
    }
}

void Builder::addExecution() {
  add("cudaLaunch{,Cooperative}Kernel", Action::Launch, {Kernel, Grid, Block, Parameters, SharedBytes, Stream}).asynchronous();
  add("cudaLaunchKernelEx", Action::Launch, {Configuration, Kernel}).asynchronous();
  add("cudaLaunchKernelExC", Action::Launch, {Configuration, Kernel, Parameters}).asynchronous();
  add("cudaSetDevice", Action::SetDevice, {Value});
  add("cudaDeviceReset cudaThreadExit", Action::Reset, {}).waits(Wait::Everything);
  add("cuda{Get,PeekAt}LastError", Action::LastError, {});
}

void Builder::addStreams() {
  add("cudaStreamCreate", Action::CreateStream, {Slot}).destroyedBy("cudaStreamDestroy");
  add("cudaStreamCreateWith{Flags,Priority}", Action::CreateStream, {Slot, Flags}).destroyedBy("cudaStreamDestroy");
  add("cudaStreamDestroy cudaGraph{,Exec}Destroy", Action::DestroyHandle, {Handle});
  handle("cudaEventCreate{,WithFlags}", "cudaEventDestroy");
  handle("cudaCreateTextureObject", "cudaDestroyTextureObject");
  handle("cudaCreateSurfaceObject", "cudaDestroySurfaceObject");

  add("cudaEventRecord{,WithFlags}", Action::RecordEvent, {Event, Stream});
  add("cudaStreamWaitEvent", Action::WaitForEvent, {Stream, Event});
  add("cudaLaunchHostFunc cudaStreamAddCallback", Action::CallHost, {Stream});
  add("cudaMemPrefetchAsync", Action::Enqueue, {});
  add("cuda{Device,Thread}Synchronize", {}).waits(Wait::Everything).joinsAllStreams();
  add("cudaStreamSynchronize", {Stream}).waits(Wait::Stream);
  add("cudaEventSynchronize", {Event}).waits(Wait::Event);
  add("cudaStreamQuery", {Stream}).waits(Wait::Stream).query();
  add("cudaEventQuery", {Event}).waits(Wait::Event).query();

  add("cudaStreamBeginCapture", Action::BeginCapture, {Stream, Flags});
  add("cudaStreamBeginCaptureToGraph", Action::BeginCapture, {Stream});
  add("cudaStreamEndCapture", Action::EndCapture, {Stream, Slot});
  add("cudaThreadExchangeStreamCaptureMode", Action::RelaxCapture, {InOut});
  // A program that asks has chosen its calls to suit the answer.
  add("cudaStreamIsCapturing", {X, Out}).reports(Origin::Placement);
  add("cudaGraphInstantiate{,WithFlags}", Action::Instantiate, {Slot, Handle});
  add("cudaGraphLaunch", Action::LaunchGraph, {Handle, Stream}).asynchronous();
}

/// Calls that neither wait nor keep a pointer.
void Builder::addQueries() {
  add("cudaGetError{Name,String} cudaFuncSetCacheConfig "
      "cudaMemAdvise cudaCreateChannelDesc make_cuda{Extent,Pos}", {});
  add("cudaFuncSetAttribute", {Kernel, X, Value});
  add("cudaEventElapsedTime cudaGetDevice{,Count,Flags,Properties} "
      "cudaDeviceGet{Attribute,Limit} cudaDeviceCanAccessPeer cuda{Driver,Runtime}GetVersion "
      "cudaFuncGetAttributes cudaOccupancyMaxActiveBlocksPerMultiprocessor{,WithFlags}", {Out}).reports(Origin::Device);
  add("cudaPointerGetAttributes", {Out}).reports(Origin::Placement);
  add("cudaMemGetInfo cudaDeviceGetStreamPriorityRange cudaOccupancyMaxPotentialBlockSize", {Out, Out}).reports(Origin::Device);
}

void Builder::addDriver() {
  constexpr Action Allocate = Action::Allocate, Release = Action::Release, Copy = Action::Copy, Fill = Action::Fill;
  add("cuMemAlloc", Allocate, {Slot, Bytes}).gives(Space::Device, Family::CudaDevice).unsafeInCapture();
  add("cuMemAllocAsync", Allocate, {Slot, Bytes, Stream}).gives(Space::Device, Family::CudaDevice);
  add("cuMemAllocFromPoolAsync", Allocate, {Slot, Bytes, X, Stream}).gives(Space::Unknown, Family::CudaDevice);
  add("cuMemAllocPitch", Allocate, {Slot, Out, Width, Height}).gives(Space::Device, Family::CudaDevice);
  add("cuMemAllocManaged", Allocate, {Slot, Bytes, Flags}).gives(Space::Managed, Family::CudaDevice);
  add("cuMemAllocHost", Allocate, {Slot, Bytes}).gives(Space::Pinned, Family::CudaHost);
  add("cuMemHostAlloc", Allocate, {Slot, Bytes, Flags}).gives(Space::Pinned, Family::CudaHost);
  add("cuMemFree", Release, {Released}).of(Family::CudaDevice).waits(Wait::Everything).unsafeInCapture();
  add("cuMemFreeAsync", Release, {Released, Stream}).of(Family::CudaDevice).asynchronous();
  add("cuMemFreeHost", Release, {Released}).of(Family::CudaHost).waits(Wait::Everything);
  add("cuMemHostRegister", Action::Register, {Untouched, Bytes, Flags});
  add("cuMemHostUnregister", Action::Unregister, {Untouched}).waits(Wait::Everything);
  add("cuMemHostGetDevicePointer", Action::MapPointer, {Slot, Untouched, Flags});

  add("cuMemcpy", Copy, {To, From, Bytes}).withAsyncTwin();
  add("cuMemcpyHtoD", Copy, {ToDevice, FromHost, Bytes}).withAsyncTwin();
  add("cuMemcpyDtoH", Copy, {ToHost, FromDevice, Bytes}).withAsyncTwin();
  add("cuMemcpyDtoD", Copy, {ToDevice, FromDevice, Bytes}).withAsyncTwin();
  add("cuMemcpyPeer", Copy, {ToDevice, X, FromDevice, X, Bytes}).withAsyncTwin().joinsAllStreams();
  add("cuMemsetD8", Fill, {Filled, Value, Bytes}).withAsyncTwin();
  add("cuMemsetD2D8", Fill, {Filled, ToPitch, Value, Width, Height}).withAsyncTwin();

  add("cuStreamCreate{,WithPriority}", Action::CreateStream, {Slot, Flags}).destroyedBy("cuStreamDestroy");
  add("cuStreamDestroy", Action::DestroyHandle, {Handle});
  handle("cuEventCreate", "cuEventDestroy");
  add("cuEventRecord", Action::RecordEvent, {Event, Stream});
  add("cuStreamWaitEvent", Action::WaitForEvent, {Stream, Event});
  add("cuStreamBeginCapture", Action::BeginCapture, {Stream, Flags});
  add("cuStreamEndCapture", Action::EndCapture, {Stream, Slot});
  add("cuCtxSynchronize", {}).waits(Wait::Everything).joinsAllStreams();
  add("cuStreamSynchronize", {Stream}).waits(Wait::Stream);
  add("cuEventSynchronize", {Event}).waits(Wait::Event);
  add("cuGetError{Name,String}", {X, Out});
  add("cuDeviceGetAttribute", {Out}).reports(Origin::Device);
  add("cuPointerGetAttribute", {Out}).reports(Origin::Placement);
}

void Builder::addCLibrary() {
  constexpr Action Allocate = Action::Allocate;
  add("malloc valloc", Allocate, {Bytes}).gives(Space::Pageable, Family::Malloc);
  add("calloc", Allocate, {Elements, Bytes}).gives(Space::Pageable, Family::Malloc);
  add("realloc", Allocate, {Released, Bytes}).gives(Space::Pageable, Family::Malloc);
  add("aligned_alloc memalign", Allocate, {X, Bytes}).gives(Space::Pageable, Family::Malloc);
  add("posix_memalign", Allocate, {Slot, X, Bytes}).gives(Space::Pageable, Family::Malloc);
  add("alloca", Allocate, {Bytes}).gives(Space::Pageable, Family::NotAllocated);
  add("free", Action::Release, {Released}).of(Family::Malloc);

  add("mem{cpy,move}", Action::Copy, {HostTo, HostFrom, Bytes});
  add("memset", Action::Fill, {HostTo, Value, Bytes});
  add("bzero", {Out, Bytes});
  add("memcmp", {In, In, Bytes});
  add("memchr str{len,nlen,chr,rchr,dup,ndup} {,f}puts perror", {In});
  add("ato{i,l,ll,f} getenv", {In}).reports(Origin::Outside);
  add("str{,n}{,case}cmp str{str,spn,cspn,pbrk}", {In, In});
  add("fopen", {In, In}).reports(Origin::Outside);
  add("str{,n}cpy", {Out, In});
  add("str{,n}cat", {InOut, In});
  add("strto{l,ll,ul,ull,f,d}", {In, Out}).reports(Origin::Outside);
  add("qsort", {InOut, Elements, Bytes});

  add("printf", {Print});
  add("{f,d}printf", {X, Print});
  add("sprintf", {Out, Print});
  add("snprintf", {Out, X, Print});
  add("scanf", {Scan}).reports(Origin::Outside);
  add("fscanf", {X, Scan}).reports(Origin::Outside);
  add("sscanf", {In, Scan}).reports(Origin::Outside);
  add("fgets", {Out}).reports(Origin::Outside);
  add("fread", {Out, Bytes, Elements}).reports(Origin::Outside);
  add("fwrite", {In, Bytes, Elements});
  add("{,p}read", {X, Out, Bytes}).reports(Origin::Outside);
  add("{,p}write", {X, In, Bytes});
  // A program that sleeps counts on the device to have finished.
  add("{,u,nano,clock_nano}sleep", {}).waits(Wait::Everything);
}
// clang-format on

} // namespace

const llvm::StringMap<Function> &table() {
  static const Builder Built;
  return Built.Table;
}

} // namespace cuda_tidy::api
