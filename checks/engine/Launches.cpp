#include "checks/engine/Engine.h"
#include "checks/engine/Torch.h"
#include "checks/models/Devices.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy {

Launches::Configuration
Launches::configurationOf(const CUDAKernelCallExpr &Written) {
  const CallExpr *Brackets = Written.getConfig();
  auto At = [&](unsigned Position) -> Invocation::Operand {
    const Expr *Given = Brackets && Position < Brackets->getNumArgs()
                            ? Brackets->getArg(Position)
                            : nullptr;
    return {Given, Eng.valueOf(Given)};
  };
  return {At(0).Is, At(1).Is, At(2).Is, At(3)};
}

Geometry::Triple Launches::dimensionsAt(const Value &Address) {
  Geometry::Triple Sizes;
  for (auto [Axis, Size] : llvm::enumerate(Sizes)) {
    Size = Eng.Math.termOf(Eng.Typed.load(
        displaced(Address, static_cast<int64_t>(4 * Axis)), AST.UnsignedIntTy));
    // As under `case 256:`, in a `switch` on the size. A quotient keeps its
    // shape, which tells what the grid is for.
    const Term *Most = Numbers.constant(Heap.Now.Assumed.of(*Size).Hi);
    if (!Size->Known &&
        !Size->any([](const Term &Part) { return Part.is(BO_Div); }) &&
        Heap.Now.Assumed.truth(*Numbers.binary(BO_EQ, Size, Most)) == true)
      Size = Most;
  }
  return Sizes;
}

Geometry &Launches::startThreads(const Geometry::Triple &Grid,
                                 const Geometry::Triple &Block) {
  auto *Made = new (TU.Log.Storage)
      Geometry{Grid, Block, {}, {}, nullptr, nullptr, Numbers.count()};
  // The path keeps a thread within the launch. Its type allows more, so that a
  // check can ask about threads that the launch lacks.
  auto Index = [&](const Term &Size, Wide Usual, Wide Limit) {
    Wide Count = Size.Known ? std::max(Size.Range.Hi, Usual) : Limit;
    return Numbers.symbol(Origin::Thread, UInt32, {0, Count - 1});
  };
  constexpr Wide ManyBlocks = 1 << 20;
  for (size_t Axis = 0; Axis < 3; ++Axis) {
    Wide Blocks = devices::MaxGridDim[Axis], Each = devices::MaxBlockDim[Axis];
    Made->BlockIdx[Axis] =
        Index(*Grid[Axis], std::min(Blocks, ManyBlocks), Blocks);
    Made->ThreadIdx[Axis] = Index(*Block[Axis], Each, Each);
  }
  return *Made;
}

/// Puts the thread somewhere in the grid. Returns false if that is empty.
bool Launches::placeThread() {
  for (size_t Axis = 0; Axis < 3; ++Axis)
    for (auto [Index, Size] :
         {std::pair(Threads->BlockIdx[Axis], Threads->GridDim[Axis]),
          std::pair(Threads->ThreadIdx[Axis], Threads->BlockDim[Axis])})
      if (!Eng.Flow.require(Numbers.binary(BO_LT, Index, Size)))
        return false;
  return true;
}

Geometry &Launches::startAnyThreads() {
  Geometry::Triple Grid, Block;
  for (size_t Axis = 0; Axis < 3; ++Axis) {
    Grid[Axis] = Numbers.symbol(Origin::Parameter, UInt32,
                                {1, devices::MaxGridDim[Axis]});
    Block[Axis] = Numbers.symbol(Origin::Parameter, UInt32,
                                 {1, devices::MaxBlockDim[Axis]});
  }
  return startThreads(Grid, Block);
}

void Launches::assumeAnyLaunch() {
  Geometry &Any = startAnyThreads();
  Threads = &Any;
  placeThread();
  Any.Placed = Heap.Now.Path;
  Entries.Launches.push_back(
      {Eng.site(frame().Function->getBody()), frame().Function, &Any, {}, {}});
}

const Term *Launches::coordinate(const MSPropertyDecl &Property) {
  size_t Axis = llvm::StringRef("xyz").find(Property.getName());
  llvm::StringRef Variable =
      nameOf(dyn_cast<NamedDecl>(Property.getDeclContext()));
  if (!Threads || Axis == llvm::StringRef::npos ||
      !Variable.consume_front("__cuda_builtin_"))
    return nullptr;
  return Variable == "threadIdx_t"  ? Threads->ThreadIdx[Axis]
         : Variable == "blockIdx_t" ? Threads->BlockIdx[Axis]
         : Variable == "blockDim_t" ? Threads->BlockDim[Axis]
         : Variable == "gridDim_t"  ? Threads->GridDim[Axis]
                                    : nullptr;
}

void Launches::launch(Invocation Call, const Configuration &Given) {
  Eng.HasCalledCuda = true;
  Geometry &Started =
      startThreads(dimensionsAt(Given.Grid), dimensionsAt(Given.Block));
  Started.SharedBytes = Eng.Math.termOf(Given.SharedBytes);
  Launch Logged{Eng.site(Call.At), Call.Callee, &Started, Given.Stream.Is, {}};
  for (const Invocation::Operand &Argument : Call.Arguments)
    Logged.Arguments.push_back(Spaces::snapshot(Argument.Is));
  Entries.Launches.push_back(Logged);
  if (Eng.Torch)
    pytorch::forgetUnrelatedSizes(Eng, Logged);

  Eng.Queues.start(Logged.At, Given.Stream, Call.Arguments);
  // A kernel cannot release the memory of its arguments, nor keep it.
  llvm::SmallVector<Object *, 8> Owed;
  for (const Invocation::Operand &Argument : Call.Arguments) {
    auto Reached = Heap.reachedFrom(Argument.Is);
    Reached.insert(Argument.Is.Target);
    for (const Region *Each : Reached)
      if (Each && !objectOf(*Each).IsKept)
        Owed.push_back(&objectOf(*Each));
  }
  llvm::SaveAndRestore InLaunch(Running, Logged.At);
  llvm::SaveAndRestore InGrid(Threads, &Started);
  llvm::SaveAndRestore OutsideLoops(Eng.LoopDepth, 0U);
  if (Call.Callee && TU.Index.isUserCode(*Call.Callee)) {
    runThread(Call);
  } else {
    invalidate(Eng, Call);
    Entries.BlindSpots.push_back(TU.Clock);
  }
  for (Object *Each : Owed)
    Each->IsKept = false;
  Eng.Queues.finish();
}

void Launches::runThread(Invocation &Call) {
  for (size_t Position = 0; Position < Call.Arguments.size(); ++Position) {
    Invocation::Operand &Argument = Call.Arguments[Position];
    QualType Type = Call.typeAt(Position);
    if (Type.isNull() || !Type->isRecordType())
      continue;
    // The device gets the bytes of the host's copy, which the host destroys.
    Invocations::noteCopy(Argument);
    Value OnDevice = Eng.Births.temporary(Type, Contents::Opaque);
    objectOf(*OnDevice.Target).IsDeviceLocal = true;
    Heap.copy(OnDevice, Argument.Is, sizeOf(AST, Type));
    Argument.Is = OnDevice;
  }
  // What one thread assumed, or whether it returned, is nothing to the host.
  State Before = Heap.Now;
  if (placeThread()) {
    Threads->Placed = Heap.Now.Path;
  } else {
    // No thread runs, but the kernel still shows what its arguments are for.
    Heap.Now = Before;
    Threads = &startAnyThreads();
    placeThread();
  }
  Eng.Calls.callUserCode(Call, /*OnDevice=*/true);
  if (std::exchange(Eng.IsPathOver, false))
    Heap.Now = Before;
  Heap.Now.Assumed = Before.Assumed;
  Heap.Now.Path = Before.Path;
}

} // namespace cuda_tidy
