#include "checks/pointers/HostAccess.h"
#include "checks/edit/Directives.h"
#include "checks/edit/Temporary.h"
#include "checks/pointers/HostLoop.h"
#include "checks/queries/CallingContexts.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The argument, if a call is given a reference to plain data.
const Expr *referredTo(const Expr &Argument) {
  return Argument.isGLValue() && !hasPointers(Argument.getType())
             ? Argument.IgnoreParenImpCasts()
             : nullptr;
}

/// The lvalue that lies in device memory, if one is written.
const Expr *lvalueOf(const Access &Logged) {
  const auto *At = dyn_cast<Expr>(Logged.At.Stmt);
  if (!At)
    return nullptr;
  if (Logged.Call) {
    const auto *Address = dyn_cast<UnaryOperator>(At->IgnoreParenCasts());
    return Address && Address->getOpcode() == UO_AddrOf
               ? Address->getSubExpr()->IgnoreParens()
               : referredTo(*At);
  }
  const VarDecl *Variable = namedVariable(*At);
  return At->isGLValue() &&
                 (!Variable || Variable->getType()->isReferenceType())
             ? At->IgnoreParenImpCasts()
             : nullptr;
}

void copyElement(Editor &Edit, const AccessGroup &Group, const Expr *Lvalue) {
  if (!Lvalue)
    return Edit.spoil();
  const Expr &Part = accessedPart(Edit.Code, *Lvalue);
  std::string Address = Edit.addressOf(Part);
  if (Part.getType().isVolatileQualified())
    Address = "(void *)(" + Address + ")";
  useThroughTemporary(Edit, Part,
                      remoteAt(stemOf(Part), Address,
                               Group.kind("cudaMemcpyDeviceToHost"),
                               Group.kind("cudaMemcpyHostToDevice")));
}

/// Whether the lvalue is a pointer that goes to a local, through which the host
/// then uses memory that the log knows nothing of. No check would see that.
bool leadsOutOfSight(const Unit &Code, const Expr &Lvalue) {
  const auto *Declaration =
      dyn_cast_or_null<DeclStmt>(parentPastCasts(Code, Lvalue));
  if (!Declaration || !Lvalue.getType()->isPointerType())
    return false;
  return llvm::any_of(runsThrough(Code, Lvalue), [&](const Run *Each) {
    return llvm::any_of(Declaration->decls(), [&](const Decl *Local) {
      return llvm::any_of(Code.Index.uses(Local), [&](const Expr *Use) {
        const Stmt *User = writtenParent(Code, *Use);
        return isa_and_nonnull<ArraySubscriptExpr, UnaryOperator, MemberExpr>(
                   User) &&
               llvm::none_of(Each->Accesses,
                             [&](const Access &Logged) {
                               return contains(Code, *Logged.At.Stmt, *User) &&
                                      Logged.Pointer.space() != Space::Unknown;
                             }) &&
               !isa_and_nonnull<UnaryOperator>(writtenParent(Code, *User));
      });
    });
  });
}

/// Where two rewrites collide, as in `d[d[0]]`, one waits for the next round.
std::optional<Fix> copyElements(const Unit &Code, const AccessGroup &Group) {
  llvm::SetVector<const Expr *> Lvalues;
  for (const Access *Each : Group.All) {
    const Expr *Lvalue = lvalueOf(*Each);
    if (!Lvalue || leadsOutOfSight(Code, *Lvalue))
      return std::nullopt;
    Lvalues.insert(&accessedPart(Code, *Lvalue));
  }
  std::optional<Editor> Done(std::in_place, Code);
  SmallVector<const Expr *> Rewritten;
  for (const Expr *Lvalue : Lvalues) {
    if (llvm::any_of(Rewritten, [&](const Expr *Part) {
          return contains(Code, *Lvalue, *Part);
        }))
      continue;
    Editor Alone(Code), Next = *Done;
    copyElement(Alone, Group, Lvalue);
    // Repairing only the others would leave the crash.
    if (!Alone.finish(FixKind::CopyElement))
      return std::nullopt;
    copyElement(Next, Group, Lvalue);
    if (Next.finish(FixKind::CopyElement)) {
      Done.emplace(Next);
      Rewritten.push_back(Lvalue);
    }
  }
  return Done->finish(FixKind::CopyElement);
}

bool isAlwaysOnDevice(const Unit &Code, const AccessGroup &Group) {
  llvm::SmallPtrSet<const Stmt *, 8> Seen;
  return llvm::all_of(Group.All, [&](const Access *Each) {
    return !Seen.insert(Each->At.Stmt).second ||
           everyContext(
               Code, *Each->At.Stmt, &Run::Accesses,
               [&](const Run &, const Access &Other) {
                 // In `f(d[i])`, the call's use of a pointer has the same text.
                 return isSameText(Other.At.Stmt, Each->At.Stmt) &&
                                isSameText(Other.Call, Each->Call) &&
                                Other.By == Agent::Host
                            ? std::optional(CallingContext{
                                  Other.At.In, isHostAccessToDevice(Other)})
                            : std::nullopt;
               });
  });
}

} // namespace

bool isHostAccessToDevice(const Access &Logged) {
  return Logged.By == Agent::Host && Logged.Pointer.space() == Space::Device;
}

bool AccessGroup::isCertain() const {
  return llvm::all_of(All, [&](const Access *Each) {
    return llvm::any_of(All, [&](const Access *Other) {
      return Other->At.Stmt == Each->At.Stmt && !Other->At.In->Caller;
    });
  });
}

AccessGroup groupOf(const Unit &Code, const Access &Logged) {
  auto Holder = statementOf(Code, *Logged.At.Stmt);
  if (const Stmt *Loop = hostLoopAround(Code, *Logged.At.Stmt))
    return {Loop, true};
  return {Holder ? Holder->Node : Logged.At.Stmt};
}

std::string stemOf(const Expr &Written) {
  std::string Stem;
  anyNode(&Written, [&](const Stmt &Node) {
    const ValueDecl *Named = entityOf(Node);
    if (isa_and_nonnull<VarDecl, FieldDecl>(Named) && Named->getIdentifier())
      Stem = Named->getName();
    return !Stem.empty();
  });
  return Stem.empty() ? "value" : Stem;
}

std::optional<Fix> repairAccesses(const Unit &Code, const AccessGroup &Group,
                                  const Access &First, const Site &Blamed) {
  // A callee that is given the object itself can be given a copy instead.
  if (Blamed.In != First.At.In && Blamed.In == First.At.In->Caller &&
      !Blamed.In->Caller && isa<Expr>(Blamed.Stmt)) {
    Editor Edit(Code);
    copyElement(Edit, {}, referredTo(expression(Blamed)));
    if (auto AtCall = Edit.finish(FixKind::CopyElement))
      return AtCall;
  }
  if (!canCallRuntime(*First.At.In->Function) || !isAlwaysOnDevice(Code, Group))
    return std::nullopt;
  if (Group.IsLoop) {
    // Another build would be left with half a repair.
    for (const Access *Each : Group.All)
      if (isa<Expr>(Each->At.Stmt) &&
          isNamedInSkippedCode(Code, expression(Each->At),
                               Group.Within->getSourceRange()))
        return std::nullopt;
    if (auto Kernel = loopToKernel(Code, Group))
      return Kernel;
    if (auto Staged = stageLoop(Code, Group))
      return Staged;
  }
  for (const Access *Each : Group.All)
    if (auto Replaced = useRuntimeCall(Code, Group, *Each))
      return Replaced;
  return copyElements(Code, Group);
}

} // namespace cuda_tidy
