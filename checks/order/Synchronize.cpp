#include "checks/order/Synchronize.h"
#include "checks/order/StreamNames.h"
#include "checks/queries/CallingContexts.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The call that waits for the work, as it can be written at At.
std::string waitingCall(Editor &Edit, const Run &In, const Access &Use,
                        const Operation &Work, const Site &At) {
  if (llvm::all_of(Use.Pending, [&](const Operation *Each) {
        return Each == &Work || Each->Stream.mustBe(Work.Stream);
      }))
    if (std::optional<std::string> Stream = streamAt(Edit.Code, In, Work, At))
      return "cudaStreamSynchronize(" + *Stream + ")";
  // A kernel that waits for the host would never end.
  Edit.require(llvm::none_of(In.Operations, [&](const Operation *Each) {
    return Each->SignalsTo == Operation::System &&
           Each->At.Order < Use.At.Order;
  }));
  // That waits for the current device only.
  Edit.require(llvm::none_of(In.Calls, [&](const ApiCall &Call) {
    return Call.Entry->Does == api::Action::SetDevice &&
           Call.At.Order > Work.At.Order && Call.At.Order < Use.At.Order;
  }));
  return "cudaDeviceSynchronize()";
}

/// The largest statement around the access that does not hold the work, so that
/// one wait before it serves all of its branches and rounds. Null if only an
/// expression does, such as the condition of a loop around the work.
const Stmt *statementApart(const Unit &Code, const Stmt &Use,
                           const Stmt &Work) {
  const Stmt *Apart = nullptr;
  for (const Stmt *Node = &Use; Node && !contains(Code, *Node, Work);
       Node = Code.Index.parent(Node))
    if (std::optional<Statement> Whole = statementOf(Code, *Node);
        Whole && !contains(Code, *Whole->Node, Work))
      Apart = Whole->Node;
  return Apart;
}

} // namespace

std::optional<Fix> synchronize(const Unit &Code, const Run &In,
                               const Access &Use, const Operation &Pending) {
  const Frame *Both = commonFrame(Use.At, Pending.At);
  Site Touch = seenFrom(Both, Use.At), Work = seenFrom(Both, Pending.At);
  if (!Touch || !Work)
    return std::nullopt;
  // A destructor runs at no statement that a wait could go before.
  bool InDestructor = false;
  for (const Frame *Inner = Use.At.In; Inner != Both; Inner = Inner->Caller)
    InDestructor = isa<CXXDestructorDecl>(Inner->Function);

  Editor Edit(Code);
  // A wait would spoil a capture.
  auto Next = llvm::find_if(In.Operations, [&](const Operation *Each) {
    return Each->At.Order > Use.At.Order;
  });
  Edit.require(Next == In.Operations.end() || !(*Next)->During);
  const Stmt *Apart =
      InDestructor ? nullptr : statementApart(Code, *Touch.Stmt, *Work.Stmt);
  if (Apart) {
    std::string Wait =
        waitingCall(Edit, In, Use, Pending, beside(Touch, Apart));
    Edit.insertBefore(*Apart, {Edit.checked(Wait, *Apart)});
  } else {
    std::optional<Statement> Start = statementOf(Code, *Work.Stmt);
    Edit.require(Start &&
                 (InDestructor || !contains(Code, *Start->Node, *Touch.Stmt)));
    std::string Wait = waitingCall(Edit, In, Use, Pending, Work);
    Edit.insertAfter(*Work.Stmt, {Edit.checked(Wait, *Work.Stmt)});
  }
  return Edit.finish(FixKind::Synchronize);
}

} // namespace cuda_tidy
