#include "checks/order/Synchronize.h"
#include "checks/edit/Editor.h"
#include "checks/queries/CallingContexts.h"
#include "checks/syntax/Scope.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Whether all the asynchronous work on the memory so far went into the stream
/// of the work that was found pending.
bool isOnlyStream(const Run &In, const Access &Use, const PendingWork &Work) {
  auto InSameStream = [&](const Access &Earlier) {
    if (Earlier.Launch)
      return Earlier.Launch.Order == Work.At.Order;
    return llvm::any_of(In.Calls, [&](const ApiCall &Call) {
      return Call.Expr == Earlier.Call && Call.At.In == Earlier.At.In &&
             Call.value(api::Role::Stream).region() == Work.Stream.region();
    });
  };
  return llvm::all_of(In.Accesses, [&](const Access &Earlier) {
    bool IsAsynchronous =
        Earlier.Launch || (Earlier.Entry && Earlier.Entry->IsAsynchronous);
    return Earlier.At.Order > Use.At.Order || !IsAsynchronous ||
           Earlier.Pointer.Target != Use.Pointer.Target ||
           InSameStream(Earlier);
  });
}

/// Whether it names a stream that code after the launch cannot have changed.
bool isSettledStream(const Unit &Code, const Expr &Stream, const Frame &In) {
  const Expr *Name = Stream.IgnoreParenImpCasts();
  const auto *Member = dyn_cast<MemberExpr>(Name);
  const ValueDecl *Holder = namedVariable(*Name);
  if (Member && isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
    Holder = Member->getMemberDecl();
  return Holder && !Holder->getType()->isReferenceType() &&
         !anyNode(In.Function->getBody(), [&](const Stmt &Node) {
           if (const auto *Assignment = dyn_cast<BinaryOperator>(&Node))
             return Assignment->isAssignmentOp() &&
                    mentions(Assignment->getLHS(), *Holder);
           const auto *Call = dyn_cast<CallExpr>(&Node);
           return Call && Call->getBeginLoc() > Stream.getBeginLoc() &&
                  llvm::any_of(Call->arguments(), [&](const Expr *Argument) {
                    return Argument->isGLValue() && mentions(Argument, *Holder);
                  });
         });
}

/// The call that waits for the work, as it can be written at At.
std::string waitingCall(Editor &Edit, const Run &In, const Access &Use,
                        const PendingWork &Work, const Site &At) {
  if (Work.StreamArgument && isOnlyStream(In, Use, Work)) {
    Site Stream =
        spelled(Edit.Code, beside(Work.At, Work.StreamArgument), At.In);
    if (Stream.In == At.In && !isa<CXXDefaultArgExpr>(Stream.Stmt) &&
        isSettledStream(Edit.Code, expression(Stream), *At.In) &&
        meansSameAt(Edit.Code, expression(Stream), *At.Stmt))
      return "cudaStreamSynchronize(" + Edit.text(*Stream.Stmt) + ")";
  }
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
                               const Access &Use, const PendingWork &Pending) {
  const Frame *Both = commonFrame(Use.At, Pending.At);
  Site Touch = seenFrom(Both, Use.At), Work = seenFrom(Both, Pending.At);
  if (!Touch || !Work)
    return std::nullopt;
  // A destructor runs at no statement that a wait could go before.
  bool InDestructor = false;
  for (const Frame *Inner = Use.At.In; Inner != Both; Inner = Inner->Caller)
    InDestructor = isa<CXXDestructorDecl>(Inner->Function);

  Editor Edit(Code);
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
