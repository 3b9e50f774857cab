#include "checks/order/StreamNames.h"
#include "checks/queries/CallingContexts.h"
#include "checks/syntax/Scope.h"
#include "checks/syntax/Source.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The variable or member that a stream is read from, past fields and constant
/// subscripts. Null for anything whose value may differ each time.
const ValueDecl *holderOf(const Unit &Code, const Expr &Stream) {
  const Expr *Name = Stream.IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Name))
    return constantValue(Code.AST, *Element->getIdx())
               ? holderOf(Code, *Element->getBase())
               : nullptr;
  if (const auto *Member = dyn_cast<MemberExpr>(Name)) {
    if (isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
      return Member->getMemberDecl();
    return Member->isArrow() ? nullptr : holderOf(Code, *Member->getBase());
  }
  return namedVariable(*Name);
}

/// Whether it names a stream that the function cannot have changed since.
bool isSettled(const Unit &Code, const Expr &Stream, const Frame &In) {
  const ValueDecl *Holder = holderOf(Code, Stream);
  const SourceManager &Sources = Code.AST.getSourceManager();
  return Holder && !Holder->getType()->isReferenceType() &&
         !anyNode(In.Function->getBody(), [&](const Stmt &Node) {
           if (const auto *Assignment = dyn_cast<BinaryOperator>(&Node))
             return Assignment->isAssignmentOp() &&
                    mentions(Assignment->getLHS(), *Holder);
           const auto *Call = dyn_cast<CallExpr>(&Node);
           return Call &&
                  Sources.isBeforeInTranslationUnit(
                      Sources.getFileLoc(Stream.getBeginLoc()),
                      Sources.getFileLoc(Call->getBeginLoc())) &&
                  llvm::any_of(Call->arguments(), [&](const Expr *Argument) {
                    return (Argument->isGLValue() || addressed(*Argument)) &&
                           mentions(Argument, *Holder);
                  });
         });
}

/// A parameter of the function at At that a caller has given the stream.
std::optional<std::string> parameterFor(const Unit &Code, const Site &Stream,
                                        const Site &At) {
  for (const ParmVarDecl *Parameter : At.In->Function->parameters())
    for (const Expr *Use : Code.Index.uses(Parameter).take_front())
      if (Site Given = spelled(Code, beside(At, Use), Stream.In);
          Given.In == Stream.In &&
          isSameValue(Code, expression(Given), expression(Stream)))
        return nameAt(Code, *Parameter, *At.Stmt);
  return std::nullopt;
}

bool isDestroyedBefore(const Run &In, const Lane &Stream, const Site &At) {
  return llvm::any_of(In.callsOn(Stream.Handle), [&](const ApiCall &Call) {
    return Call.Entry->Does == api::Action::DestroyHandle &&
           Call.At.Order < At.Order;
  });
}

} // namespace

std::optional<std::string> streamAt(const Unit &Code, const Run &In,
                                    const Operation &Work, const Site &At) {
  if (!Work.StreamArgument ||
      (Work.Stream.Handle && isDestroyedBefore(In, Work.Stream, At)))
    return std::nullopt;
  const Frame *Both = commonFrame(Work.At, At);
  Site Stream = spelled(Code, beside(Work.At, Work.StreamArgument), Both);
  if (Stream.In != Both || isa<CXXDefaultArgExpr>(Stream.Stmt) ||
      !isSettled(Code, expression(Stream), *Both))
    return std::nullopt;
  if (Both != At.In)
    return parameterFor(Code, Stream, At);
  return meansSameAt(Code, expression(Stream), *At.Stmt)
             ? sourceText(Code, Stream.Stmt->getSourceRange())
             : std::nullopt;
}

bool omitsStream(const Operation &Work) {
  return Work.Stream.isDefault() && !Work.StreamArgument &&
         (Work.Entry ? Work.Entry->position(api::Role::Stream).has_value()
                     : isa<CUDAKernelCallExpr>(Work.At.Stmt));
}

void passStream(Editor &Edit, const Operation &Work, StringRef Stream) {
  const auto *Call = cast<CallExpr>(Work.At.Stmt);
  if (const auto *Kernel = dyn_cast<CUDAKernelCallExpr>(Call)) {
    const CallExpr &Brackets = *Kernel->getConfig();
    bool HasShared = !isa<CXXDefaultArgExpr>(Brackets.getArg(2));
    return Edit.append(Brackets.getArg(HasShared ? 2 : 1)->getSourceRange(),
                       (HasShared ? ", " : ", 0, ") + Stream.str());
  }
  const api::Function *Entry = Work.Entry;
  if (Entry && !Entry->position(api::Role::Stream)) {
    Entry = api::find((Entry->Name + "Async").str());
    if (Entry)
      Edit.replaceCallee(*Call, Entry->Name);
  }
  if (!Entry)
    return Edit.spoil();
  Edit.insertArgument(*Call, *Entry->position(api::Role::Stream), Stream);
}

std::string describe(const Operation &Work) {
  if (Work.Entry)
    return "'" + Work.Entry->Name.str() + "'";
  std::optional<api::Call> Call = api::match(*Work.At.Stmt);
  return Call || isa<CUDAKernelCallExpr>(Work.At.Stmt) ? "this launch"
                                                       : "this call";
}

} // namespace cuda_tidy
