#include "checks/order/OrderStreams.h"
#include "checks/edit/NewNames.h"
#include "checks/order/StreamNames.h"
#include "checks/queries/CallingContexts.h"

using namespace clang;

namespace cuda_tidy {

/// Whether ordering the work after that stream leaves it no other race.
static bool racesOnlyWith(const Operation &Work, const Lane &Stream) {
  return llvm::all_of(Work.Unordered, [&](const Operation *Each) {
    return Each->Stream.mustBe(Stream);
  });
}

/// Whether later work on its memory counts on the default stream to come after.
static bool needsDefaultStream(const Run &In, const Operation &Work,
                               const Lane &Stream) {
  for (const Operation *Each : llvm::make_range(
           llvm::find(In.Operations, &Work) + 1, In.Operations.end())) {
    api::Wait Waits = Each->Entry ? Each->Entry->Waits : api::Wait::Nothing;
    bool IsInStream = Each->Stream.mustBe(Stream);
    if (Waits == api::Wait::Everything ||
        (Waits == api::Wait::Stream && IsInStream))
      return false;
    if (!IsInStream && !omitsStream(*Each) &&
        llvm::any_of(Work.Touches, [&](const Region *Memory) {
          return Each->touches(Memory);
        }))
      return true;
  }
  return false;
}

std::optional<Fix> useSameStream(const Unit &Code, const Run &In,
                                 const Operation &Stray,
                                 const Operation &Other) {
  Editor Edit(Code);
  Edit.require(racesOnlyWith(Stray, Other.Stream) &&
               !needsDefaultStream(In, Stray, Other.Stream));
  passStream(Edit, Stray, Edit.need(streamAt(Code, In, Other, Stray.At)));
  return Edit.finish(FixKind::PassStream);
}

std::optional<Fix> waitForStream(const Unit &Code, const Run &In,
                                 const Operation &Later,
                                 const Operation &Earlier) {
  const auto *Call = dyn_cast<CallExpr>(Later.At.Stmt);
  if (!Call || !Later.IsQueued)
    return std::nullopt;
  Editor Edit(Code);
  auto Name = [&](const Operation &Work) -> std::string {
    if (Work.Stream.isDefault())
      return Work.Stream.Is == Lane::PerThread ? "cudaStreamPerThread"
                                               : "cudaStreamLegacy";
    if (&Work != &Later || !Work.StreamArgument)
      return Edit.need(streamAt(Code, In, Work, Later.At));
    Edit.require(!hasSideEffects(Code, *Work.StreamArgument));
    return Edit.text(*Work.StreamArgument);
  };
  std::string From = Name(Earlier), To = Name(Later);
  // An event belongs to the device that is current when it is created.
  Edit.require(From != To && racesOnlyWith(Later, Earlier.Stream) &&
               canHoist(Code, *Call) &&
               llvm::none_of(In.Calls, [&](const ApiCall &Each) {
                 return Each.Entry->Does == api::Action::SetDevice &&
                        Each.At.Order > Earlier.At.Order &&
                        Each.At.Order < Later.At.Order;
               }));
  std::string Event = freshName(Code, "work", "done", *Call);
  Lines New{"cudaEvent_t " + Event + ";"};
  const std::string Steps[] = {
      "cudaEventCreateWithFlags(&" + Event + ", cudaEventDisableTiming)",
      "cudaEventRecord(" + Event + ", " + From + ")",
      "cudaStreamWaitEvent(" + To + ", " + Event + ", 0)",
      "cudaEventDestroy(" + Event + ")"};
  for (const std::string &Step : Steps)
    New.push_back(Edit.checked(Step, *Call));
  Edit.insertBefore(*Call, New);
  return Edit.finish(FixKind::WaitForStream);
}

} // namespace cuda_tidy
