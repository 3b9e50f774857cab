#include "checks/edit/Directives.h"
#include "checks/edit/Editor.h"
#include "checks/pointers/HostPointer.h"
#include "checks/syntax/ApiCalls.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

struct Request {
  std::string Bytes;
  bool IsZeroed = false;
};

/// What malloc, calloc or `new` was asked for.
Request requestOf(Editor &Edit, const Region &Memory, const VarDecl &Pointer) {
  auto Factor = [&](const Expr &Part) {
    Edit.require(!hasSideEffects(Edit.Code, Part));
    return Edit.operand(Part, Precedence::Multiplicative);
  };
  if (const auto *New = dyn_cast<CXXNewExpr>(Memory.Origin.Stmt)) {
    bool IsZeroed =
        isa_and_present<ImplicitValueInitExpr>(New->getInitializer());
    const auto *List = dyn_cast_if_present<InitListExpr>(New->getInitializer());
    IsZeroed |= List && List->getNumInits() == 0;
    const auto *Construction = New->getConstructExpr();
    IsZeroed |= Construction && Construction->requiresZeroInitialization();
    Edit.require(New->getAllocatedType().isTrivialType(Edit.Code.AST) &&
                 New->getNumPlacementArgs() == 0 &&
                 Edit.Code.AST.hasSameType(New->getType(), Pointer.getType()) &&
                 (IsZeroed || !New->hasInitializer() ||
                  (Construction && Construction->getNumArgs() == 0)));
    std::string Element = "sizeof(*" + Pointer.getNameAsString() + ")";
    std::optional<const Expr *> Count = New->getArraySize();
    return {Count ? Factor(**Count) + " * " + Element : Element, IsZeroed};
  }
  const auto *Call = dyn_cast<CallExpr>(Memory.Origin.Stmt);
  StringRef Name = Call && Memory.Allocator ? Memory.Allocator->Name : "";
  if (Name == "calloc")
    return {Factor(*Call->getArg(0)) + " * " +
                Edit.operand(*Call->getArg(1), Precedence::Unary),
            /*IsZeroed=*/true};
  Edit.require(Name == "malloc");
  return {Name == "malloc" ? Edit.text(*Call->getArg(0)) : ""};
}

void replaceAllocation(Editor &Edit, const Region &Memory,
                       const VarDecl &Pointer) {
  const Unit &Code = Edit.Code;
  const Stmt *Result = Memory.Origin.Stmt;
  while (isa_and_present<CastExpr, ParenExpr>(Code.Index.parent(Result)))
    Result = Code.Index.parent(Result);
  const auto *Declaration =
      dyn_cast_if_present<DeclStmt>(Code.Index.parent(Result));
  const auto *Assignment =
      dyn_cast_if_present<BinaryOperator>(Code.Index.parent(Result));

  std::string Name = Pointer.getNameAsString();
  Request Asked = requestOf(Edit, Memory, Pointer);
  Lines Allocation{Edit.checked(
      "cudaMallocManaged(&" + Name + ", " + Asked.Bytes + ")", *Result)};
  if (Asked.IsZeroed) {
    Edit.include("string.h", *Result);
    Allocation.push_back("memset(" + Name + ", 0, " + Asked.Bytes + ");");
  }
  if (Assignment && Assignment->getOpcode() == BO_Assign &&
      namedVariable(*Assignment->getLHS()) == &Pointer) {
    std::optional<Statement> Whole = statementOf(Code, *Assignment);
    Edit.require(Whole && Whole->Node == Assignment);
    Edit.replaceStatement(*Assignment, Allocation);
    return;
  }
  // Another variable of the statement could be set from the pointer.
  Edit.require(Declaration && Pointer.getInit() == Result &&
               isa_and_present<CompoundStmt>(Code.Index.parent(Declaration)) &&
               !mentions(Declaration, Pointer));
  const Expr &Value = *cast<Expr>(Result);
  const auto *Cast = dyn_cast<ExplicitCastExpr>(Value.IgnoreParenImpCasts());
  if (!Pointer.getType()->getContainedAutoType())
    Edit.replace(Value, "nullptr");
  else if (Cast)
    Edit.replace(*Cast->getSubExpr(), "nullptr");
  else
    Edit.replace(Value, "static_cast<" + Edit.typeOf(Value) + ">(nullptr)");
  Edit.insertAfter(*Result, Allocation);
}

/// Whether the variable holds nothing but this allocation, and only the run's
/// log can hand the memory on.
bool holdsOnly(const Unit &Code, const VarDecl &Pointer, const Region &Memory) {
  return llvm::all_of(Code.Index.uses(&Pointer), [&](const Expr *Use) {
    const Stmt *Parent = writtenParent(Code, *Use);
    if (const auto *Assignment = dyn_cast_if_present<BinaryOperator>(Parent);
        Assignment && Assignment->isAssignmentOp())
      return contains(Code, *Assignment, *Memory.Origin.Stmt);
    const auto *Unary = dyn_cast_if_present<UnaryOperator>(Parent);
    return !isa_and_present<ReturnStmt>(Parent) &&
           (!Unary || Unary->getOpcode() == UO_Deref ||
            Unary->getOpcode() == UO_LNot);
  });
}

void replaceReleases(Editor &Edit, const HostUse &Use, const VarDecl &Pointer) {
  const Region &Memory = Use.memory();
  llvm::SmallPtrSet<const Stmt *, 2> Done;
  for (const Release &Freed : Use.In.Releases) {
    if (Freed.Pointer.Target != &Memory || !Done.insert(Freed.At.Stmt).second)
      continue;
    bool IsPlain =
        Freed.Argument && Freed.At.In == Memory.Origin.In &&
        namedVariable(*Freed.Argument->IgnoreParenCasts()) == &Pointer &&
        Freed.As == Memory.From && isDiscarded(Edit.Code, expression(Freed.At));
    Edit.require(IsPlain);
    if (IsPlain)
      Edit.replace(expression(Freed.At),
                   "cudaFree(" + Pointer.getNameAsString() + ")");
  }
  // The log lacks code that no run reaches, such as a handler of exceptions.
  for (const Expr *Name : Edit.Code.Index.uses(&Pointer)) {
    const Stmt *User = parentPastCasts(Edit.Code, *Name);
    std::optional<api::Call> Call = User ? api::match(*User) : std::nullopt;
    if (isa_and_nonnull<CXXDeleteExpr>(User) ||
        (Call && Call->Entry->Does == api::Action::Release)) {
      if (Done.insert(User).second)
        Edit.replace(*cast<Expr>(User),
                     "cudaFree(" + Pointer.getNameAsString() + ")");
    } else if (isa_and_nonnull<CallExpr>(User) && !Call) {
      for (const Stmt *Outer = User; Outer;
           Outer = Edit.Code.Index.parent(Outer))
        Edit.require(!isa<CXXCatchStmt>(Outer));
    }
  }
  // Memory that is never released here may be released elsewhere.
  Edit.require(!Done.empty() || Memory.Origin.In->Function->isMain());
}

/// A reset of the device would take managed memory with it.
bool outlivesReset(const Run &In, const Region &Memory) {
  return llvm::any_of(In.Calls, [&](const ApiCall &Call) {
    auto IsLater = [&](const auto &Event) {
      return Event.Pointer.Target == &Memory && Event.At.Order > Call.At.Order;
    };
    return Call.Entry->Does == api::Action::Reset &&
           Call.At.Order > Memory.Origin.Order &&
           (llvm::any_of(In.Accesses, IsLater) ||
            llvm::any_of(In.Releases, IsLater));
  });
}

/// The host may touch managed memory only once the device is done with it.
void addWaits(Editor &Edit, const HostUse &Use) {
  Site Pending;
  llvm::SmallPtrSet<const Stmt *, 2> Done;
  for (const Access &Next : Use.In.Accesses) {
    if (Next.Pointer.Target != &Use.memory() || Next.By == Agent::Copy)
      continue;
    if (Next.By == Agent::Device) {
      Pending = hostSite(Next);
      continue;
    }
    bool Waits =
        !Pending || llvm::any_of(Use.In.Calls, [&](const ApiCall &Call) {
          return Call.Entry->Waits != api::Wait::Nothing &&
                 Call.At.Order > Pending.Order && Call.At.Order < Next.At.Order;
        });
    Site Start =
        Waits ? Site() : seenFrom(commonFrame(Pending, Next.At), Pending);
    if (Start && Done.insert(Start.Stmt).second)
      Edit.insertAfter(*Start.Stmt,
                       {Edit.checked("cudaDeviceSynchronize()", *Start.Stmt)});
    Pending = {};
  }
}

} // namespace

std::optional<Fix> useManagedMemory(const Unit &Code, const HostUse &Use) {
  const Region &Memory = Use.memory();
  const auto *Pointer = dyn_cast_if_present<VarDecl>(Memory.Decl);
  if (Memory.Is != Region::Allocation || !Memory.Origin || Memory.EscapesAt ||
      !Use.first().Pointer.IsExact || Use.In.IsDamaged || !Pointer ||
      !Pointer->isLocalVarDecl() || !Pointer->getType()->isPointerType() ||
      Pointer->getType().isConstQualified() ||
      Pointer->getType()->getPointeeType().hasQualifiers() ||
      !holdsOnly(Code, *Pointer, Memory) || outlivesReset(Use.In, Memory) ||
      isNamedInSkippedCode(Code, *Pointer,
                           Memory.Origin.In->Function->getSourceRange()))
    return std::nullopt;
  Editor Edit(Code);
  replaceAllocation(Edit, Memory, *Pointer);
  replaceReleases(Edit, Use, *Pointer);
  addWaits(Edit, Use);
  return Edit.finish(FixKind::UseManagedMemory);
}

} // namespace cuda_tidy
