#include "checks/edit/Checker.h"
#include "checks/order/FirstReads.h"
#include "checks/order/StreamNames.h"
#include "checks/queries/Buffers.h"
#include "checks/queries/PathNotes.h"
#include "checks/queries/Results.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Whether an earlier mistake, which has its own warning, may be why the memory
/// got nothing: a write that went to the wrong side, or a copy the wrong way.
bool followsFromOtherMistake(const Unit &Code, const Run &In,
                             const Access &Read) {
  return llvm::any_of(
             In.Accesses,
             [&](const Access &Use) {
               Space Lies = Use.Pointer.space();
               return Use.At.Order < Read.At.Order && Use.Writes &&
                      (Use.Pointer.isUnset() ||
                       (Use.By == Agent::Device && Lies == Space::Pageable));
             }) ||
         llvm::any_of(In.Calls, [&](const ApiCall &Call) {
           const ApiCall::Operand *From = sourceOf(Call),
                                  *To = destinationOf(Call);
           return Call.Entry->Does == api::Action::Copy && Call.Entry->IsCuda &&
                  Call.At.Order < Read.At.Order &&
                  (namesWrongObject(Code, Call) ||
                   (To && To->Is.space() == Space::Pageable &&
                    isClaimedOnDevice(Call, *To) == true) ||
                   (From && From->Is.Target == Read.Pointer.Target &&
                    isClaimedOnDevice(Call, *From) == false));
         });
}

/// cuda-shadowed-device-variable explains why such a variable has no contents.
bool hidesDeviceVariable(const Unit &Code, const Region &Shared) {
  return llvm::any_of(Code.Index.globals(), [&](const VarDecl *Global) {
    return Global->getDeclName() == Shared.Decl->getDeclName() &&
           isSymbol(Code, *Global);
  });
}

/// Intent: code that puts nothing on the device and launches nothing has no
/// result to lose. It tries the copy itself.
bool onlyDownloads(const Run &In) {
  return In.Launches.empty() &&
         llvm::none_of(In.Accesses, [](const Access &Use) {
           return Use.By == Agent::Device ||
                  (Use.Writes && Use.Pointer.space() == Space::Device);
         });
}

/// Clears the memory after its allocation, in the stream that first reads it.
std::optional<Fix> zero(const Unit &Code, const Run &In, const Access &Read) {
  const Region &Memory = *Read.Pointer.Target;
  std::optional<api::Call> Allocation =
      Memory.Origin ? api::match(*Memory.Origin.Stmt) : std::nullopt;
  const auto *Atomic = dyn_cast_if_present<CallExpr>(Read.Call);
  const auto *Sum =
      dyn_cast_if_present<BinaryOperator>(writtenParent(Code, *Read.At.Stmt));
  const auto *Step =
      dyn_cast_if_present<UnaryOperator>(writtenParent(Code, *Read.At.Stmt));
  // Zero is the start of a sum, but not of a minimum or a product.
  bool Adds =
      (Atomic && Atomic->getDirectCallee() &&
       llvm::is_contained({"atomicAdd", "gpuAtomicAdd", "gpuAtomicAddNoReturn",
                           "atomicInc", "atomicOr", "atomicSub"},
                          Atomic->getDirectCallee()->getNameAsString())) ||
      (Sum && llvm::is_contained({BO_AddAssign, BO_SubAssign, BO_OrAssign},
                                 Sum->getOpcode())) ||
      (Step && Step->isIncrementOp());
  if (!Adds || !Allocation || !Read.Queued ||
      Read.Queued->IsCaptured != false ||
      !Allocation->Entry->Name.starts_with("cuda"))
    return std::nullopt;
  const CallExpr &Call = *Allocation->Expr;
  const Expr *Pointer = addressed(*Allocation->argument(api::Role::Slot)),
             *Bytes = Allocation->argument(api::Role::Bytes),
             *Pool = Allocation->argument(api::Role::Stream);
  if (!Pointer)
    return std::nullopt;
  Editor Edit(Code);
  Edit.require((isDiscarded(Code, Call) || checkerOf(Code, Call)) &&
               !hasSideEffects(Code, *Pointer) &&
               !hasSideEffects(Code, *Bytes) &&
               (!Pool || !hasSideEffects(Code, *Pool)));
  // A total that each round of a loop reads out anew must be cleared in it.
  const Frame *Both = commonFrame(Memory.Origin, Read.Queued->At);
  const Stmt *Loop = enclosingLoop(Code, *seenFrom(Both, Read.Queued->At).Stmt);
  Edit.require(!Loop ||
               contains(Code, *Loop, *seenFrom(Both, Memory.Origin).Stmt));

  std::string Arguments = Edit.text(*Pointer) + ", 0, " + Edit.text(*Bytes);
  const Lane &Stream = Read.Queued->Stream;
  if (Pool)
    Arguments += ", " + Edit.text(*Pool);
  else if (!Stream.isDefault() && Stream.Blocks != true)
    Arguments +=
        ", " + Edit.need(streamAt(Code, In, *Read.Queued, Memory.Origin));
  bool InStream = Pool || (!Stream.isDefault() && Stream.Blocks != true);
  // The stream must exist by then.
  Edit.require(Pool || !InStream || Stream.Is != Lane::Created ||
               Stream.Handle->Origin.Order < Memory.Origin.Order);
  Edit.insertAfter(
      Call, {Edit.checked((InStream ? "cudaMemsetAsync(" : "cudaMemset(") +
                              Arguments + ")",
                          Call)});
  return Edit.finish(FixKind::ZeroDeviceMemory);
}

Warning report(const Unit &Code, const Run &In, const Access &Read) {
  bool IsAllocated = Read.Pointer.Target->Is == Region::Allocation;
  Site Blamed = IsAllocated ? blameSince(Read.Pointer.Target->Origin,
                                         Read.Pointer, Read.At)
                            : Read.At;
  Warning Found{
      Blamed.Stmt->getSourceRange(),
      llvm::formatv("{0} memory is {1} before anything has written it; it "
                    "holds whatever was there before",
                    IsAllocated ? "device" : "shared",
                    accumulates(Read)        ? "updated"
                    : Read.By == Agent::Copy ? "copied"
                                             : "read")};
  noteOrigin(Code, Read.Pointer, Read.At, Found);
  if (Blamed.Stmt != Read.At.Stmt)
    Found.Notes.push_back({Read.At.Stmt->getBeginLoc(), "read here"});
  if (IsAllocated)
    Found.Repair = zero(Code, In, Read);
  Found.Advice = IsAllocated ? "set or upload its contents first"
                             : "set it first, and then wait with __syncthreads";
  return Found;
}

} // namespace

void checkUninitializedDeviceMemory(const Unit &Code, Warnings &Found) {
  for (const Run &In :
       llvm::concat<const Run>(Code.Log.Runs, Code.Log.KernelRuns)) {
    if (In.IsDamaged)
      continue;
    for (const Access *Read : readsBeforeWrites(Code, In))
      if (Read->Pointer.Target->Is == Region::Allocation
              ? fateOfResult(In, *Read) == Fate::Seen && !onlyDownloads(In) &&
                    !followsFromOtherMistake(Code, In, *Read)
              : !hidesDeviceVariable(Code, *Read->Pointer.Target))
        Found.push_back(report(Code, In, *Read));
  }
}

} // namespace cuda_tidy
