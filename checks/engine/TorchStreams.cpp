// PyTorch's streams, its guards, and its checks of CUDA's status. A CUDAStream
// is taken to begin with its handle.
#include "checks/engine/Torch.h"

using namespace clang;

namespace cuda_tidy::pytorch {

/// A stream that existed before the run, and may be the default one.
Value Model::anyStream() {
  return Heap.loadPointer(Heap.conjurePointer(Origin::Address));
}

std::optional<Value> Model::callOnGuard() {
  bool SetsStream = Class.ends_with("StreamGuard");
  if (!SetsStream && !isOneOf(Class, "CUDAGuard OptionalCUDAGuard DeviceGuard "
                                     "OptionalDeviceGuard"))
    return std::nullopt;
  const Region *Guard = Call.Object.Is.region();
  if (isa<CXXConstructorDecl>(Call.Callee))
    Known.Guards[Guard] = Heap.Now.Device;
  if (!isa<CXXDestructorDecl>(Call.Callee)) {
    if (!Call.Arguments.empty())
      Heap.Now.Device = Numbers.symbol(Origin::Stored);
  } else if (auto Before = Known.Guards.find(Guard);
             Before != Known.Guards.end()) {
    Heap.Now.Device = Before->second;
  }
  if (SetsStream) {
    invalidate(Eng, Call);
    Known.CurrentStream = {};
  }
  return Eng.Typed.conjureFor(Call.expr(), Origin::Stored);
}

std::optional<Value> Model::callOnStreams() {
  if (std::optional<Value> Result = callOnGuard())
    return Result;
  auto Handed = [&] {
    Value Stream = anyStream();
    objectOf(*Stream.Target).Origin = Eng.site(Call.At);
    return Stream;
  };
  if (Name == "getCurrentCUDAStream") {
    if (!Known.CurrentStream.Target)
      Known.CurrentStream = Handed();
    return wrap(Eng, Call, Known.CurrentStream);
  }
  if (Name == "getStreamFromPool")
    return wrap(Eng, Call, Handed());
  if (Name == "getDefaultCUDAStream")
    return wrap(Eng, Call, anyStream());
  if (Class == "CUDAStream" && Call.Callee->getReturnType()->isPointerType())
    return Heap.loadPointer(displaced(Call.Object.Is, 0));
  if (Class == "CUDAStream" && Name == "synchronize") {
    Heap.Now.Queued.wait(
        Eng.Queues.streamOf(Heap.loadPointer(displaced(Call.Object.Is, 0))));
    return Value();
  }
  if (Name == "c10_cuda_check_implementation") {
    Eng.IsPathOver =
        !Eng.Flow.require(Numbers.negation(Eng.Math.termOf(Call.argument(0))));
    return Value();
  }
  if (isOneOf(Name, "getCurrentDeviceProperties getDeviceProperties")) {
    Value Properties = Heap.conjurePointer(Origin::Address);
    Heap.fill(*Properties.Target, Contents::Opaque, Origin::Device);
    return Properties;
  }
  if (Class.empty() && isOneOf(Name, "warp_size current_device device_count"))
    return Eng.Typed.conjureFor(Call.expr(), Origin::Device);
  if (isOneOf(Name, "set_device SetDevice"))
    Heap.Now.Device = Numbers.symbol(Origin::Stored);
  if (Name == "setCurrentCUDAStream")
    Known.CurrentStream = {};
  return std::nullopt;
}

} // namespace cuda_tidy::pytorch
