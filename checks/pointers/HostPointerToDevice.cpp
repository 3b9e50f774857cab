#include "checks/edit/Editor.h"
#include "checks/edit/Twins.h"
#include "checks/pointers/HostPointer.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "checks/queries/PointerAddress.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuda_tidy {
namespace {

bool isFill(const Access &Use) {
  return !Use.Launch && Use.Entry && Use.Entry->Does == api::Action::Fill;
}

/// The accesses that the device cannot make, grouped by launch and region.
std::vector<HostUse> hostUses(const Unit &Code, const Run &In) {
  std::vector<HostUse> Uses;
  llvm::DenseMap<std::pair<unsigned, const Region *>, size_t> Positions;
  for (const Access &Use : In.Accesses) {
    if (Use.By != Agent::Device || Use.Pointer.space() != Space::Pageable ||
        isGone(Use.AfterRelease) ||
        (Code.Options.PageableMemoryAccess && !isFill(Use)) ||
        !happens(Code, In, Use))
      continue;
    if (const ApiCall *Call = isFill(Use) ? callOf(In, &Use) : nullptr;
        Call && (namesWrongObject(Code, *Call) ||
                 !mistakenEnds(Code, In, *Call).empty()))
      continue;
    auto [Position, IsNew] = Positions.try_emplace(
        {hostSite(Use).Order, Use.Pointer.Target}, Uses.size());
    if (IsNew) {
      Site Blamed = blame(Use.Pointer, Use.At);
      Uses.push_back({In, Blamed.In->OnDevice ? hostSite(Use) : Blamed});
    }
    Uses[Position->second].Accesses.push_back(&Use);
  }
  return Uses;
}

std::optional<Fix> useHostMemset(const Unit &Code, const HostUse &Use) {
  const ApiCall *Call = callOf(Use.In, &Use.first());
  if (!Call || !Call->Entry->Name.starts_with("cudaMemset") ||
      !Call->operand(api::Role::Bytes))
    return std::nullopt;
  Editor Edit(Code);
  Edit.require(everyContextOf(
      Code, &Run::Calls, Call->At, [](const Run &, const ApiCall &Same) {
        return Same.value(api::Role::Destination).space() == Space::Pageable;
      }));
  const Expr *Stream = Call->argument(api::Role::Stream);
  Edit.require(!Stream || !hasSideEffects(Code, *Stream));
  auto Text = [&](api::Role Of) { return Edit.text(*Call->argument(Of)); };
  Edit.include("string.h", *Call->At.Stmt);
  Edit.replaceCheckedCall(*Call->Expr, "memset(" +
                                           Text(api::Role::Destination) + ", " +
                                           Text(api::Role::Value) + ", " +
                                           Text(api::Role::Bytes) + ")");
  return Edit.finish(FixKind::UseHostMemset);
}

/// Whether every way of reaching the blamed argument brings pageable memory.
bool isAlwaysWrong(const Unit &Code, const HostUse &Use) {
  return everyContext(
      Code, *Use.Blamed.Stmt, &Run::Accesses,
      [&](const Run &, const Access &Other) {
        if (Other.By != Agent::Device || Other.At.Stmt != Use.first().At.Stmt)
          return std::optional<CallingContext>();
        bool ComesThatWay = isSameText(Other.At.Stmt, Use.Blamed.Stmt);
        for (const Handoff *Step = Other.Pointer.Passed; Step;
             Step = Step->Previous)
          ComesThatWay |= isSameText(Step->Argument, Use.Blamed.Stmt);
        return ComesThatWay
                   ? std::optional(CallingContext{
                         Other.At.In, Other.Pointer.space() == Space::Pageable})
                   : std::nullopt;
      });
}

/// Either the function or the operand of a fill is wrong.
void repairFill(const Unit &Code, const HostUse &Use, std::optional<Fix> OfCopy,
                Warning &To) {
  std::optional<Fix> OfHost = useHostMemset(Code, Use);
  std::vector<Fix> Meant, Possible;
  if (OfCopy) {
    Meant.push_back(std::move(*OfCopy));
  } else if (isAlwaysWrong(Code, Use)) {
    auto Suits = [](const Region &Memory) {
      return Memory.In == Space::Device;
    };
    Site Operand = placeWithTwins(Code, Use.In, Use.first().At, Suits);
    Site Around = beside(
        Operand,
        seenFrom(Operand.In, beside(Use.first().At, Use.first().Call)).Stmt);
    Flow Named = flowOf(Code, Use.In, Use.memory(), Around);
    // A helper is edited only if it is wrong for all its callers.
    if (OfHost || Operand.In == Use.Blamed.In)
      for (const TwinBuffer &Each : twinsOf(Code, Use.In, Operand, Suits))
        if (std::optional<Fix> Made =
                useTwin(Code, expression(Operand), Each, FixKind::UseDeviceCopy,
                        "if the device buffer was meant, fill"))
          (isMeantAsDestination(flowOf(Code, Use.In, *Each.Memory, Around),
                                Named)
               ? Meant
               : Possible)
              .push_back(std::move(*Made));
  }
  offerReadings(To, std::move(OfHost), std::move(Meant), std::move(Possible));
}

bool isDownloadedNext(const Unit &Code, const HostUse &Use) {
  const ApiCall *Next = callOf(
      Use.In, flowOf(Code, Use.In, Use.memory(), hostSite(Use.first())).Next);
  return Next && Next->Entry->Does == api::Action::Copy &&
         Next->value(api::Role::Destination).Target == &Use.memory() &&
         Next->value(api::Role::Source).space() == Space::Device;
}

void repair(const Unit &Code, const HostUse &Use, Warning &To) {
  if (isAlwaysWrong(Code, Use))
    To.Repair = useDeviceCopy(Code, Use);
  if (isFill(Use.first()))
    return repairFill(Code, Use, To.Repair, To);
  for (auto *Next : {passByValue, captureObject, useManagedMemory})
    if (!To.Repair)
      To.Repair = Next(Code, Use);
  // The kernel would run, and a download would then replace its result.
  if (To.Repair && To.Repair->Kind == FixKind::UseManagedMemory &&
      Use.writes() && isDownloadedNext(Code, Use))
    To.Alternatives.push_back(*std::exchange(To.Repair, std::nullopt));
}

Warning report(const Unit &Code, const HostUse &Use) {
  const Access &First = Use.first();
  Warning Found{Use.Blamed.Stmt->getSourceRange(), ""};
  if (First.Launch)
    Found.Text =
        llvm::formatv("the kernel {0} pageable host memory, which the device "
                      "cannot reach; it stops with an illegal address",
                      First.Writes ? "writes" : "reads");
  else
    Found.Text =
        llvm::formatv("{0} needs memory that the device can reach, but is "
                      "given pageable host memory; the call fails",
                      First.Entry ? First.Entry->Name : "this call");
  noteOrigin(Code, First.Pointer, First.At, Found);
  if (Use.Blamed.Stmt == blame(First.Pointer, First.At).Stmt)
    notePath(Code, First.Pointer, First.At, "used on the device here", Found);
  else
    Found.Notes.push_back(
        {First.At.Stmt->getBeginLoc(), "used on the device here"});
  if (First.Pointer.Target->Tensor) {
    Found.Advice = "make the tensor on the GPU, or move it there with to()";
    return Found;
  }
  repair(Code, Use, Found);
  Found.Advice = "copy the data to device memory and pass that, or keep it in "
                 "managed memory";
  return Found;
}

} // namespace

void checkHostPointerToDevice(const Unit &Code, Warnings &Found) {
  // A new allocator repairs every launch that uses the memory.
  llvm::DenseMap<const Stmt *, const Stmt *> Reallocated;
  inspectRuns(Code, Found, [&](const Run &Each) {
    for (const HostUse &Use : hostUses(Code, Each)) {
      const Stmt *Earlier = Reallocated.lookup(Use.memory().Origin.Stmt);
      if (Earlier && Earlier != Use.Blamed.Stmt)
        continue;
      Found.push_back(report(Code, Use));
      if (Found.back().Repair &&
          Found.back().Repair->Kind == FixKind::UseManagedMemory)
        Reallocated[Use.memory().Origin.Stmt] = Use.Blamed.Stmt;
    }
  });
}

} // namespace cuda_tidy
