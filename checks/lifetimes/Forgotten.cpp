#include "checks/lifetimes/Forgotten.h"
#include "checks/edit/Landing.h"
#include "checks/edit/Twins.h"
#include "checks/queries/CallingContexts.h"
#include "checks/queries/Nearby.h"
#include "checks/syntax/ApiCalls.h"
#include "checks/syntax/Scope.h"
#include "checks/syntax/Source.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

bool leaves(const Stmt &Node) {
  const auto *Value = dyn_cast<Expr>(&Node);
  const auto *Call = dyn_cast<CallExpr>(&Node);
  return isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(Node) ||
         (Value && isa<CXXThrowExpr>(Value->IgnoreImplicit())) ||
         (Call && Call->getDirectCallee() &&
          Call->getDirectCallee()->isNoReturn());
}

/// Whether the next statement that names the pointer needs its memory.
bool isNamedLater(const Unit &Code, const Stmt &After,
                  const ValueDecl &Pointer) {
  for (const Stmt *Node = &After, *Block = nullptr;
       (Block = Code.Index.parent(Node)); Node = Block) {
    // A checking macro may repeat the release.
    if (!isa<CompoundStmt>(Block) || Block->getBeginLoc().isMacroID())
      continue;
    for (const Stmt *Later :
         llvm::make_range(std::next(llvm::find(Block->children(), Node)),
                          Block->child_end())) {
      bool IsSet = false;
      bool IsNeeded = anyNode(Later, [&](const Stmt &Part) {
        if (IsSet || !declaresSameEntity(entityOf(Part), &Pointer))
          return false;
        const Stmt *User = parentPastCasts(Code, Part);
        const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
        IsSet = !isa<ImplicitCastExpr>(Code.Index.parent(&Part));
        return !IsSet && !(Binary && Binary->isComparisonOp()) &&
               !isa_and_nonnull<IfStmt>(User);
      });
      if (IsNeeded || IsSet || leaves(*Later))
        return IsNeeded;
    }
  }
  return false;
}

/// Whether the pointer is stored or returned, for other code to release.
bool isHandedOn(const Unit &Code, const ValueDecl &Pointer) {
  return llvm::any_of(Code.Index.uses(&Pointer), [&](const Expr *Use) {
    const Stmt *User = parentPastCasts(Code, *Use);
    const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
    return isa_and_nonnull<ReturnStmt, InitListExpr, CXXConstructExpr>(User) ||
           (Binary && Binary->getOpcode() == BO_Assign &&
            contains(Code, *Binary->getRHS(), *Use));
  });
}

bool isAccessedLater(const Run &In, const Region &Memory, const Site &At) {
  return llvm::any_of(since(In.accessesTo(&Memory), At),
                      [&](const Access &Use) {
                        return commonTail(Use.At.Path, At.Path) == At.Path;
                      });
}

bool isForgotten(const Unit &Code, const Run &In, const Region &Memory,
                 const Release &Freed) {
  const auto *Pointer = dyn_cast_or_null<VarDecl>(Memory.Decl);
  if (Memory.Is != Region::Allocation || Memory.From != Freed.As ||
      Memory.EscapesAt || isAccessedLater(In, Memory, Freed.At) ||
      llvm::any_of(In.Releases, [&](const Release &Other) {
        return Other.Pointer.Target == &Memory;
      }))
    return false;
  if (Pointer && isNamedLater(Code, *Freed.At.Stmt, *Pointer))
    return false;
  if (isCudaFamily(Memory.From))
    return llvm::is_contained(In.Leaks, &Memory);
  const auto *Delete = dyn_cast<CXXDeleteExpr>(Freed.At.Stmt);
  return Pointer && Pointer->hasLocalStorage() && !isHandedOn(Code, *Pointer) &&
         (!Delete ||
          Delete->isArrayForm() == (matchingRelease(Memory) == "delete[]"));
}

/// Whether the code gives the pointer memory of the family, and never releases
/// it.
bool isOnlyAllocated(const Unit &Code, const ValueDecl &Pointer, Family Of) {
  bool IsAllocated = false;
  for (const Expr *Use : Code.Index.uses(&Pointer)) {
    const Stmt *User = parentPastCasts(Code, *Use);
    if (const auto *Assignment = dyn_cast_or_null<BinaryOperator>(User);
        Assignment && Assignment->getOpcode() == BO_Assign)
      User = Assignment->getRHS()->IgnoreParenCasts();
    else if (const auto *Address = dyn_cast_or_null<UnaryOperator>(User);
             Address && Address->getOpcode() == UO_AddrOf)
      User = parentPastCasts(Code, *Address);
    std::optional<api::Call> Call = User ? api::match(*User) : std::nullopt;
    // A function of the user's may be the one that releases it.
    if (isa_and_nonnull<CXXDeleteExpr>(User) ||
        (Call ? Call->Entry->Does == api::Action::Release
              : isa_and_nonnull<CallExpr>(User) &&
                    !isa<CUDAKernelCallExpr>(User)))
      return false;
    IsAllocated |= Call && Call->Entry->Does == api::Action::Allocate &&
                   Call->Entry->Of == Of &&
                   !Call->Entry->position(api::Role::Stream);
  }
  return IsAllocated;
}

/// Members and globals are allocated in other functions, which a run may not
/// see.
TwinBuffers forgottenSiblings(const Unit &Code, const Release &Freed) {
  TwinBuffers Found;
  const Expr &Operand = *Freed.Argument->IgnoreParenCasts();
  const ValueDecl *Named = entityOf(Operand);
  const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
  std::optional<std::string> Text = sourceText(Code, Operand.getSourceRange());
  if (!Text ||
      !(isa_and_nonnull<FieldDecl>(Named) ||
        (Variable && Variable->isFileVarDecl())) ||
      !StringRef(*Text).ends_with(Named->getName()))
    return Found;
  SmallVector<const ValueDecl *> Siblings;
  if (Variable)
    llvm::copy_if(Code.Index.globals(), std::back_inserter(Siblings),
                  [&](const VarDecl *Each) {
                    return Each->getDeclContext() == Named->getDeclContext() &&
                           nameAt(Code, *Each, Operand) == Each->getName();
                  });
  else
    llvm::append_range(Siblings, cast<FieldDecl>(Named)->getParent()->fields());
  for (const ValueDecl *Each : Siblings)
    if (!declaresSameEntity(Each, Named) &&
        ASTContext::hasSameType(Each->getType(), Named->getType()) &&
        isOnlyAllocated(Code, *Each, Freed.As) && !isHandedOn(Code, *Each) &&
        !isNamedLater(Code, *Freed.At.Stmt, *Each))
      Found.push_back(
          {nullptr, (StringRef(*Text).drop_back(Named->getName().size()) +
                     Each->getName())
                        .str()});
  return Found;
}

/// Whether the local pointer is stored where the function's callers can find
/// it.
bool isPublished(const Unit &Code, const VarDecl &Pointer) {
  return Pointer.hasLocalStorage() &&
         llvm::any_of(Code.Index.uses(&Pointer), [&](const Expr *Use) {
           const auto *Store =
               dyn_cast_or_null<BinaryOperator>(parentPastCasts(Code, *Use));
           if (!Store || Store->getOpcode() != BO_Assign ||
               !contains(Code, *Store->getRHS(), *Use))
             return false;
           return anyNode(Store->getLHS(), [](const Stmt &Node) {
             const auto *Holder = dyn_cast_or_null<VarDecl>(entityOf(Node));
             return isa<CXXThisExpr>(Node) ||
                    (Holder && (Holder->hasGlobalStorage() ||
                                (isa<ParmVarDecl>(Holder) &&
                                 (Holder->getType()->isReferenceType() ||
                                  (Holder->getType()->isPointerType() &&
                                   Holder->getType()
                                       ->getPointeeType()
                                       ->isCompoundType())))));
           });
         });
}

/// The calls of cudaHostUnregister in the user's code.
SmallVector<const CallExpr *> unregistrations(const Unit &Code) {
  SmallVector<const CallExpr *> Found;
  for (const FunctionDecl *Function : Code.Index.functions())
    forEachNode(Function->getBody(), [&](const Stmt &Node) {
      const auto *Call = dyn_cast<CallExpr>(&Node);
      const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
      if (Callee && Callee->getIdentifier() &&
          Callee->getName().ends_with("HostUnregister") &&
          Call->getNumArgs() == 1)
        Found.push_back(Call);
    });
  return Found;
}

/// Whether statements can go before the release and run just when it does.
bool hasRoom(const Unit &Code, const Release &Freed) {
  return isa<Expr>(Freed.At.Stmt) && canHoist(Code, expression(Freed.At));
}

void unregister(Editor &Edit, const Run &In, const Release &Freed,
                const Region &Memory, StringRef Pointer) {
  const Unit &Code = Edit.Code;
  const ApiCall *Registration = nullptr;
  for (const ApiCall &Call : In.callsOn(&Memory))
    if (Call.Entry->Does == api::Action::Register &&
        Call.At.Order < Freed.At.Order)
      Registration = &Call;
  if (!Registration)
    return;
  const SourceManager &Sources = Code.AST.getSourceManager();
  const ValueDecl *Named =
      entityOf(*Registration->argument(api::Role::Source)->IgnoreParenCasts());
  for (const CallExpr *Call : unregistrations(Code)) {
    const ValueDecl *Given = entityOf(*Call->getArg(0)->IgnoreParenCasts());
    if (Named && Given && Given != Named && !isa<ParmVarDecl>(Given))
      continue;
    return Edit.require(
        Given == Named &&
        Code.Index.function(Call) == Code.Index.function(Freed.At.Stmt) &&
        Sources.isBeforeInTranslationUnit(
            Sources.getExpansionLoc(Call->getBeginLoc()),
            Sources.getExpansionLoc(Freed.At.Stmt->getBeginLoc())));
  }
  Value Start = Registration->value(api::Role::Source);
  Edit.require(
      hasRoom(Code, Freed) && !Start.Offset && !Start.Index &&
      Registration->Entry->Name.starts_with("cuda") &&
      llvm::none_of(branches(Registration->At.Path,
                             commonTail(Registration->At.Path, Freed.At.Path)),
                    std::mem_fn(&BranchCondition::isBranch)));
  Edit.insertBefore(*Freed.At.Stmt,
                    {("cudaHostUnregister(" + Pointer + ");").str()});
}

} // namespace

std::vector<Fix> releaseForgotten(const Unit &Code, const Run &In,
                                  const Release &Freed, FixKind Kind,
                                  StringRef Premise) {
  std::vector<Fix> Fixes;
  if (!Freed.Argument || In.IsDamaged)
    return Fixes;
  auto Suits = [&](const Region &Memory) {
    // That would need a wait or another call as well.
    bool IsSpecial =
        Memory.IsRegistered ||
        (Memory.Allocator && Memory.Allocator->position(api::Role::Stream));
    return !IsSpecial && isForgotten(Code, In, Memory, Freed);
  };
  Site Operand = placeWithTwins(Code, In, pointerSite(Freed), Suits);
  // A helper that other code calls too must stay as it is.
  if (Operand.In->Caller &&
      !everyContextOf(
          Code, &Run::Releases, Freed.At, [](const Run &, const Release &Same) {
            return mismatchOf(Same) != Mismatch::None || Same.AfterRelease;
          }))
    return Fixes;
  TwinBuffers Twins = twinsOf(Code, In, Operand, Suits);
  if (Twins.empty())
    Twins = forgottenSiblings(Code, Freed);
  if (!Twins.empty() && !Twins.front().Memory)
    Operand = pointerSite(Freed);
  for (const TwinBuffer &Each : Twins)
    if (std::optional<Fix> Made =
            useTwin(Code, expression(Operand), Each, Kind, Premise))
      Fixes.push_back(std::move(*Made));
  return Fixes;
}

bool isStillNeeded(const Unit &Code, const Run &In, const Release &Freed) {
  const Region &Memory = *Freed.Pointer.Target;
  const ValueDecl *Named =
      Freed.Argument ? entityOf(*Freed.Argument->IgnoreParenCasts()) : nullptr;
  return (Freed.Pointer.IsExact && isAccessedLater(In, Memory, Freed.At)) ||
         llvm::any_of(In.Releases,
                      [&](const Release &Other) {
                        return !isSameText(Other.At.Stmt, Freed.At.Stmt) &&
                               Other.Pointer.region() == &Memory &&
                               mismatchOf(Other) == Mismatch::None;
                      }) ||
         (isa_and_nonnull<VarDecl>(Named) &&
          (isNamedLater(Code, *Freed.At.Stmt, *Named) ||
           (!Freed.At.In->Function->isMain() &&
            isPublished(Code, *cast<VarDecl>(Named)))));
}

void prepareRelease(Editor &Edit, const Run &In, const Release &Freed,
                    const Region &Memory, StringRef Pointer) {
  // The calls that release pinned and ordinary device memory wait by
  // themselves.
  bool IsFromPool =
      Memory.Allocator && Memory.Allocator->position(api::Role::Stream);
  if (!IsFromPool && isCudaFamily(Memory.From))
    return;
  if (std::string Wait = waitForUsers(Edit.Code, In, Freed.At, Memory);
      !Wait.empty() && (IsFromPool || Memory.IsRegistered)) {
    Edit.require(hasRoom(Edit.Code, Freed));
    Edit.insertBefore(*Freed.At.Stmt, {Wait + ";"});
  }
  unregister(Edit, In, Freed, Memory, Pointer);
}

} // namespace cuda_tidy
