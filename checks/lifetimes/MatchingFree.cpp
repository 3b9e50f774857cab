#include "checks/lifetimes/MatchingFree.h"
#include "checks/edit/Editor.h"
#include "checks/lifetimes/Forgotten.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The statement that releases the pointer in the right way.
std::string matchingCall(Editor &Edit, const Region &Memory,
                         const Expr &Given) {
  std::string Name = matchingRelease(Memory).str();
  const Expr &Pointer = *Given.IgnoreParenImpCasts();
  Edit.require(!Name.empty() && Pointer.getType()->isPointerType());
  if (!Pointer.getType()->isPointerType())
    return "";
  if (Memory.From != Family::New) {
    if (Memory.From == Family::Malloc)
      Edit.include("stdlib.h", Given);
    return Pointer.getType()->getPointeeType().hasQualifiers()
               ? Name + "((void *)" + Edit.operand(Pointer, Precedence::Unary) +
                     ")"
               : Name + "(" + Edit.text(Pointer) + ")";
  }
  const auto *New = dyn_cast_if_present<CXXNewExpr>(Memory.Origin.Stmt);
  const Expr &Typed = *Pointer.IgnoreParenCasts();
  const Expr &Deleted = Typed.isGLValue() ? Typed : Pointer;
  Edit.require(New && Edit.Code.AST.hasSameUnqualifiedType(New->getType(),
                                                           Deleted.getType()));
  return Name + " " + Edit.operand(Deleted, Precedence::Unary);
}

} // namespace

std::optional<Fix> removeAddress(const Unit &Code, const Run &In,
                                 const Release &Freed) {
  const UnaryOperator &Address = *Freed.Pointer.AddressOf;
  Site Written = spelled(Code, pointerSite(Freed));
  if (!Freed.Argument || expression(Written).IgnoreParenCasts() != &Address)
    return std::nullopt;
  Editor Edit(Code);
  const Expr &Pointer = *Address.getSubExpr();
  Edit.require(!Pointer.getType()->getPointeeType().isConstQualified());
  Edit.require(Written.In == Freed.At.In ||
               expression(Written).getType()->isVoidPointerType());
  Edit.replace(expression(Written), Edit.text(Pointer));
  for (const ApiCall &Call : In.Calls)
    if (const ApiCall::Operand *Given = Call.operand(api::Role::Released);
        Given && Call.At.Order == Freed.At.Order && Given->Pointee.region() &&
        !Call.operand(api::Role::Stream) && Given->Pointee.family() == Freed.As)
      prepareRelease(Edit, In, Freed, *Given->Pointee.Target,
                     Edit.text(Pointer));
  return Edit.finish(FixKind::RemoveFreeAddress);
}

std::optional<Fix> useMatchingFree(const Unit &Code, const Run &From,
                                   const Release &Freed) {
  const auto *Call = dyn_cast<CallExpr>(Freed.At.Stmt);
  const auto *Delete = dyn_cast<CXXDeleteExpr>(Freed.At.Stmt);
  bool IsPlainCall =
      Call && Freed.Entry && Freed.Entry->Does == api::Action::Release;
  if (!Freed.Argument || !(IsPlainCall || Delete))
    return std::nullopt;
  const Region &Memory = *Freed.Pointer.Target;
  Editor Edit(Code);
  Edit.require(everyContextOf(
      Code, &Run::Releases, Freed.At, [&](const Run &In, const Release &Same) {
        return mismatchOf(Same) == Mismatch::WrongFamily &&
               !Same.Pointer.isInterior() &&
               matchingRelease(*Same.Pointer.Target) ==
                   matchingRelease(Memory) &&
               !isStillNeeded(Code, In, Same);
      }));
  // A program that allocates with the driver API may not link the runtime.
  Edit.require(!isCudaFamily(Memory.From) ||
               (Memory.Allocator ? Memory.Allocator->Name.starts_with("cuda")
                                 : Memory.Is == Region::Input));
  Edit.require(
      Memory.From != Family::CudaArray ||
      !Freed.Argument->IgnoreParenImpCasts()->getType()->isVoidPointerType());
  Edit.require(!Delete || !Delete->getDestroyedType().isDestructedType());

  std::string Right = matchingCall(Edit, Memory, *Freed.Argument);
  prepareRelease(Edit, From, Freed, Memory, Edit.text(*Freed.Argument));
  const Expr &Old = expression(Freed.At);
  if (Call && Call->getNumArgs() > 1)
    Edit.require(!hasSideEffects(Code, *Call->getArg(1)));
  if (!isCudaFamily(Memory.From) && Call) {
    Edit.replaceCheckedCall(*Call, Right);
  } else if (isCudaFamily(Freed.As)) {
    Edit.replace(Old, Right);
  } else {
    // No checker is added: this is often a destructor, which must not throw.
    Edit.require(isDiscarded(Code, Old));
    Edit.replace(Old, Right);
  }
  return Edit.finish(FixKind::UseMatchingFree);
}

} // namespace cuda_tidy
