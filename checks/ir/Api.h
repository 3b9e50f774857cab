// The vocabulary in which models say what a call does with its arguments.
#pragma once

#include "checks/ir/Term.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cuda_tidy {

/// Where memory lives.
enum class Space : uint8_t {
  Unknown,
  Pageable, ///< Ordinary host memory: stack, heap or static.
  Pinned,
  Managed,
  Device,
  Symbol, ///< A __device__ or __constant__ variable.
};

/// Allocators whose memory the same calls release.
enum class Family : uint8_t {
  Unknown,
  NotAllocated, ///< A variable, a temporary or a literal.
  Container,    ///< A library object owns and releases it.
  Malloc,
  New,
  CudaDevice, ///< Device and managed memory: cudaFree.
  CudaHost,   ///< Pinned memory: cudaFreeHost.
  CudaArray,
  CudaIpc, ///< Another process's memory: cudaIpcCloseMemHandle.
};

inline bool isCudaFamily(Family Of) {
  return Of == Family::CudaDevice || Of == Family::CudaHost ||
         Of == Family::CudaArray || Of == Family::CudaIpc;
}

/// Who touches a buffer.
enum class Agent : uint8_t {
  Host,   ///< Code on the CPU.
  Device, ///< A kernel, or a call that needs memory the device can reach.
  Copy,   ///< A CUDA copy, which can reach every space.
};

namespace api {

enum class Action : uint8_t {
  None,        ///< Does no more than its arguments' Reads and Writes say.
  Allocate,    ///< Into Slot, or returned. With Released, it reallocates.
  Release,     ///< Released.
  Copy,        ///< Source or Symbol, to Destination or Symbol; or Parameters.
  Fill,        ///< Destination, with Value.
  MapPointer,  ///< Slot receives the device's address of Source or Symbol.
  WrapPointer, ///< Returns a struct that begins with Source.
  Register,    ///< Pins Source.
  Unregister,
  Launch,   ///< Kernel, with Parameters or the arguments after it.
  Compute,  ///< A library runs device work on the arguments.
  Enqueue,  ///< Other work, in the stream that is the last argument.
  CallHost, ///< Stream calls a function on the host.
  CreateStream,
  CreateGenerator, ///< Into Slot. It fills memory of the function's Space.
  CreateHandle,    ///< Into Slot: an event, a texture or a library's handle.
  DestroyHandle,   ///< The first argument.
  SetStream,       ///< Of Handle.
  RecordEvent,
  WaitForEvent, ///< Makes Stream wait. The host goes on.
  BeginCapture, ///< Flags is the mode.
  EndCapture,   ///< Slot receives the graph.
  RelaxCapture, ///< May change the mode.
  Instantiate,  ///< The graph Handle, into Slot.
  LaunchGraph,  ///< Handle.
  SetDevice,    ///< To Value.
  Reset,
  LastError,
};

enum class Role : uint8_t {
  None,
  Slot,     ///< Address of the pointer or handle that receives the result.
  Released, ///< The pointer that is released.
  Destination,
  Source,
  Buffer, ///< Any other memory that the call reads or writes.
  Symbol,
  Bytes,    ///< A count of bytes.
  Elements, ///< Multiplies Bytes, as in calloc; alone, the length of each
            ///< Buffer.
  Offset,
  Kind,
  Value,
  Width, ///< Of a row, in bytes.
  Height,
  DestinationPitch,
  SourcePitch,
  Stream,
  Event,
  Handle,
  Increment, ///< Between the elements of the Buffer before it.
  Scale,     ///< The Buffer after it is read unless this points to a zero.
  Flags,
  Kernel,
  Grid,
  Block,
  SharedBytes,
  Configuration, ///< cudaLaunchConfig_t.
  Parameters,    ///< cudaMemcpy3DParms, or a launch's argument array.
  Generator,     ///< The cuRAND generator that decides who writes the buffer.
  PrintFormat,
  ScanFormat,
  Number,     ///< Something that a Count refers to.
  Opaque,     ///< The call may do with it what unseen code would.
  Scalar,     ///< One value, on the side that the Handle's pointer mode says.
  Mode,       ///< That mode. It is an operand, but no argument.
  Held,       ///< The new handle keeps this pointer.
  Descriptor, ///< A handle whose Held pointers the call uses.
  Table,      ///< Pointers that the device reads, to the buffers that it uses.
};

/// What has finished when the call returns. waitOf() knows the exceptions.
enum class Wait : uint8_t {
  Nothing,
  Stream, ///< The Stream argument, or the default stream without one.
  Event,
  /// All device work may have. Use this wherever the documentation leaves it
  /// open, as for cudaFree.
  Everything,
};

struct Count;
struct Model;

struct Argument {
  Role Is = Role::None;
  /// Whether the call reads or writes the memory that this points to. On a
  /// Symbol they give the direction of the copy.
  bool Reads = false;
  bool Writes = false;
  Agent By = Agent::Host;
  /// For a copy without a Kind: the side that this operand must be on, as
  /// Pageable (host) or Device.
  Space Side = Space::Unknown;
  /// It may be null or unset.
  bool IsOptional = false;
  /// How many elements the memory must hold; bytes, if it has no type.
  const Count *Length = nullptr;
};

struct Function {
  llvm::StringRef Name;
  Action Does = Action::None;
  llvm::SmallVector<Argument, 6> Arguments;
  Space Allocates = Space::Unknown;
  /// What it allocates or releases.
  Family Of = Family::Unknown;
  Wait Waits = Wait::Nothing;
  /// Where the numbers come from that it writes or returns.
  Origin Reports = Origin::None;
  /// It is part of CUDA or of a CUDA library, not of the C library.
  bool IsCuda = true;
  /// Its work may still be running when it returns.
  bool IsAsynchronous = false;
  /// It only describes work, as a graph node does: nothing is touched yet.
  bool IsDeferred = false;
  /// It does not wait, but its status tells whether it would have had to.
  bool IsQuery = false;
  /// Its work comes after that of every stream, and before what they do next.
  bool JoinsAllStreams = false;
  /// It fails while a stream is captured, unless the mode is relaxed.
  bool IsUnsafeInCapture = false;
  /// For one that creates a handle: the call that destroys it.
  llvm::StringRef DestroyedBy = {};
  /// For one from a model file: what else that says.
  const Model *Described = nullptr;

  /// The first position with this role.
  std::optional<unsigned> position(Role Wanted) const {
    for (unsigned Position = 0; Position < Arguments.size(); ++Position)
      if (Arguments[Position].Is == Wanted)
        return Position;
    return std::nullopt;
  }
};

} // namespace api
} // namespace cuda_tidy
