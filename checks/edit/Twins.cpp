#include "checks/edit/Twins.h"
#include "checks/queries/Buffers.h"
#include "checks/queries/CallingContexts.h"
#include "checks/queries/Nearby.h"
#include "checks/syntax/ApiCalls.h"
#include "checks/syntax/Scope.h"
#include "checks/syntax/Source.h"
#include "checks/syntax/Types.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::Role;

/// The `p` of `(void *)(p + i)` or `&p[i]`.
const Expr &bufferIn(const Expr &Operand) {
  const Expr &Bare = *Operand.IgnoreParenCasts();
  if (const auto *Sum = dyn_cast<BinaryOperator>(&Bare);
      Sum && Sum->isAdditiveOp() && Sum->getLHS()->getType()->isPointerType())
    return bufferIn(*Sum->getLHS());
  const Expr *Addressed = addressed(Bare);
  const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(
      Addressed ? Addressed->IgnoreParens() : nullptr);
  return Element ? bufferIn(*Element->getBase()) : Bare;
}

/// Whether the pointer is given no more than one value besides null.
bool isSetOnce(const Unit &Code, const ValueDecl &Pointer) {
  auto IsNull = [&](const Expr *Given) {
    return !Given || Given->isNullPointerConstant(
                         Code.AST, Expr::NPC_NeverValueDependent);
  };
  const auto *Variable = dyn_cast<VarDecl>(&Pointer);
  unsigned Values =
      Variable && (isa<ParmVarDecl>(Variable) || !IsNull(Variable->getInit()));
  for (const Expr *Use : Code.Index.uses(&Pointer)) {
    const Stmt *User = Code.Index.parent(Use);
    const auto *Assignment = dyn_cast_or_null<BinaryOperator>(User);
    Values += !isa_and_nonnull<ImplicitCastExpr, ParenExpr>(User) &&
              !(Assignment && Assignment->getOpcode() == BO_Assign &&
                IsNull(Assignment->getRHS()));
  }
  return Values <= 1;
}

class TwinSearch {
public:
  TwinSearch(const Unit &Code, const Run &In, const Site &Operand,
             llvm::function_ref<bool(const Region &)> Suits)
      : Code(Code), In(In), Operand(Operand), Suits(Suits),
        Element(pointee(bufferIn(expression(Operand)).getType())) {}

  TwinBuffers run() {
    for (const ApiCall &Call : nearby(In.Calls, Operand)) {
      for (const ApiCall::Operand &Each : Call.Operands)
        if (Each.Role != Role::Slot && Each.Role != Role::Stream &&
            Each.Role != Role::Event)
          consider(Each.Is, beside(Call.At, Each.Expr));
      const Expr *Slot = Call.argument(Role::Slot);
      if (const Expr *Receiver = Slot ? addressed(*Slot) : nullptr)
        considerPointer(Call.Allocated, beside(Call.At, Receiver));
      considerVariable(Call.Allocated);
    }
    for (const Launch &Started : nearby(In.Launches, Operand))
      if (const auto *Call = dyn_cast<CUDAKernelCallExpr>(Started.At.Stmt))
        for (auto [Given, Argument] :
             llvm::zip(Started.Arguments, Call->arguments()))
          consider(Given, beside(Started.At, Argument));
    for (const Access &Use : nearby(In.Accesses, Operand))
      considerVariable(Use.Pointer.region());
    return Found;
  }

private:
  bool isCandidate(const Region *Memory, QualType Pointer) const {
    if (!Memory || Memory->Is == Region::Literal ||
        Memory->Is == Region::Temporary || !Suits(*Memory) ||
        llvm::any_of(Found, [&](const TwinBuffer &Each) {
          return Each.Memory == Memory;
        }))
      return false;
    QualType Own = pointee(Pointer);
    if (Own.isNull() || Element.isNull() ||
        !(Own->isVoidType() || Element->isVoidType() ||
          ASTContext::hasSameUnqualifiedType(
              Code.AST.getBaseElementType(Own),
              Code.AST.getBaseElementType(Element))))
      return false;
    return (Memory->Is != Region::Allocation ||
            Memory->Origin.Order < Operand.Order) &&
           llvm::none_of(In.Releases, [&](const Release &Freed) {
             return Freed.Pointer.Target == Memory &&
                    Freed.At.Order < Operand.Order;
           });
  }

  void consider(const Value &Pointer, const Site &Written) {
    if (!Pointer.Offset && !Pointer.Index)
      considerPointer(Pointer.region(), Written);
  }

  void considerPointer(const Region *Memory, const Site &Written) {
    if (!Memory || !Written.In->isWithin(Operand.In))
      return;
    Site Here = spelled(Code, Written, Operand.In);
    const Expr &Name = *expression(Here).IgnoreParenCasts();
    if (Here.In != Operand.In || !isCandidate(Memory, Name.getType()) ||
        hasSideEffects(Code, Name) || !meansSameAt(Code, Name, *Operand.Stmt))
      return;
    bool MayChange = anyNode(&Name, [&](const Stmt &Node) {
      const ValueDecl *Named = entityOf(Node);
      const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&Node);
      if (Subscript)
        return !constantValue(Code.AST, *Subscript->getIdx());
      return isa_and_nonnull<VarDecl, FieldDecl>(Named) &&
             Named->getType()->isPointerType() && !isSetOnce(Code, *Named);
    });
    std::optional<std::string> Text = sourceText(Code, Name.getSourceRange());
    if (Text && !MayChange)
      Found.push_back({Memory, *Text});
  }

  /// For a buffer that no CUDA call names.
  void considerVariable(const Region *Memory) {
    const auto *Variable =
        Memory ? dyn_cast_or_null<VarDecl>(Memory->Decl) : nullptr;
    if (!Variable || !isCandidate(Memory, Variable->getType()))
      return;
    bool IsArray = Variable->getType()->isArrayType();
    if (IsArray != (Memory->Is == Region::Variable) ||
        (!IsArray && !isSetOnce(Code, *Variable)))
      return;
    if (std::optional<std::string> Name =
            nameAt(Code, *Variable, *Operand.Stmt))
      Found.push_back({Memory, *Name});
  }

  const Unit &Code;
  const Run &In;
  const Site &Operand;
  llvm::function_ref<bool(const Region &)> Suits;
  QualType Element;
  TwinBuffers Found;
};

/// The log leaves out reads that name a host variable. Returns the place of the
/// first such read after the statement.
SourceLocation firstNamedRead(const Unit &Code, const Region &Memory,
                              const Stmt &After) {
  if (Memory.Is != Region::Variable || !Memory.Decl)
    return {};
  const SourceManager &Sources = Code.AST.getSourceManager();
  SourceLocation End = Sources.getExpansionLoc(After.getEndLoc());
  for (const Expr *Use : Code.Index.uses(Memory.Decl)) {
    const Stmt *Part = Use;
    while (isa_and_nonnull<ArraySubscriptExpr, MemberExpr>(
        writtenParent(Code, *Part)))
      Part = writtenParent(Code, *Part);
    const auto *Load =
        dyn_cast_or_null<ImplicitCastExpr>(Code.Index.parent(Part));
    SourceLocation Where = Sources.getExpansionLoc(Use->getBeginLoc());
    if (Load && Load->getCastKind() == CK_LValueToRValue &&
        Sources.isBeforeInTranslationUnit(End, Where))
      return Where;
  }
  return {};
}

/// Whether code outside the run may use the memory.
bool isShared(const Run &In, const Region &Memory) {
  if (Memory.Is == Region::Input || Memory.EscapesAt)
    return true;
  if (In.Function->isMain())
    return false;
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(Memory.Decl);
      Variable && Memory.Is == Region::Variable)
    return !Variable->hasLocalStorage();
  return !llvm::is_contained(In.Leaks, &Memory) &&
         llvm::none_of(In.Releases, [&](const Release &Freed) {
           return Freed.Pointer.Target == &Memory;
         });
}

} // namespace

TwinBuffers twinsOf(const Unit &Code, const Run &In, const Site &Operand,
                    llvm::function_ref<bool(const Region &)> Suits) {
  return TwinSearch(Code, In, Operand, Suits).run();
}

Site placeWithTwins(const Unit &Code, const Run &In, Site Operand,
                    llvm::function_ref<bool(const Region &)> Suits) {
  for (Site Outer; (Outer = passedFor(Code, Operand)) &&
                   !isa<CXXDefaultArgExpr>(Outer.Stmt) &&
                   twinsOf(Code, In, Operand, Suits).empty();)
    Operand = {Outer.Stmt, Outer.In, Operand.Order, Operand.Path};
  return Operand;
}

const ApiCall *callOf(const Run &In, const Access *Use) {
  if (!Use || !Use->Call || !Use->Pointer.Target)
    return nullptr;
  const ApiCall *Nearest = nullptr;
  auto Distance = [&](const ApiCall &Call) {
    return std::abs(static_cast<int64_t>(Call.At.Order) - Use->At.Order);
  };
  for (const ApiCall &Call : nearby(In.Calls, Use->At))
    if (Call.Expr == Use->Call && Call.At.In == Use->At.In &&
        (!Nearest || Distance(Call) < Distance(*Nearest)))
      Nearest = &Call;
  return Nearest;
}

bool copiesWhole(const Unit &Code, const ApiCall &Call, const Region &Memory) {
  const ApiCall::Operand *Bytes = Call.operand(Role::Bytes);
  if (!Bytes || !Bytes->Is.Amount || !Memory.Size)
    return false;
  if (Bytes->Is.Amount == Memory.Size ||
      (Memory.Size->Known && Memory.Size->Known == Bytes->Is.known()))
    return true;
  std::optional<api::Call> Allocation =
      Memory.Origin ? api::match(*Memory.Origin.Stmt) : std::nullopt;
  const Expr *Size = Allocation ? Allocation->argument(Role::Bytes) : nullptr;
  return Size && isSameValue(Code, *Size, *Bytes->Expr);
}

Flow flowOf(const Unit &Code, const Run &In, const Region &Memory,
            const Site &Around) {
  Flow Found;
  const auto *Variable = dyn_cast_or_null<VarDecl>(Memory.Decl);
  Found.WasWritten = Found.IsFresh =
      Memory.Is == Region::Variable && Variable && Variable->hasInit();
  Found.WasWritten |= !Memory.StartsUninitialized ||
                      Memory.EscapesAt.value_or(UINT_MAX) < Around.Order;
  for (const Access &Use : In.accessesTo(&Memory)) {
    const Site &When = hostSite(Use);
    if (When.In->isWithin(Around.In) &&
        contains(Code, *Around.Stmt, *seenFrom(Around.In, When).Stmt))
      continue;
    if (When.Order < Around.Order) {
      bool IsSameLaunch = Found.Last && Use.Launch &&
                          Found.Last->Launch.Order == Use.Launch.Order;
      Found.IsFresh = Use.Writes || (IsSameLaunch && Found.IsFresh);
      Found.WasWritten |= Use.Writes;
      Found.Last = &Use;
    } else if (!Found.Next) {
      Found.Next = &Use;
    }
  }
  SourceLocation Read = firstNamedRead(Code, Memory, *Around.Stmt);
  const SourceManager &Sources = Code.AST.getSourceManager();
  if (Read.isValid() &&
      (!Found.Next || !hostSite(*Found.Next).In->isWithin(Around.In) ||
       Sources.isBeforeInTranslationUnit(
           Read,
           Sources.getExpansionLoc(seenFrom(Around.In, hostSite(*Found.Next))
                                       .Stmt->getBeginLoc())))) {
    Found.IsReadNext = true;
    Found.Next = nullptr;
    return Found;
  }
  Found.IsReadNext = Found.Next && Found.Next->Reads;
  const ApiCall *Overwrite =
      Found.IsReadNext ? nullptr : callOf(In, Found.Next);
  Found.IsDead =
      Found.Next ? Overwrite && copiesWhole(Code, *Overwrite, Memory) &&
                       llvm::none_of(branches(Overwrite->At.Path,
                                              commonTail(Overwrite->At.Path,
                                                         Around.Path)),
                                     std::mem_fn(&BranchCondition::isBranch))
                 : !isShared(In, Memory);
  return Found;
}

bool isMeantAsDestination(const Flow &Twin, const Flow &Named) {
  return Twin.IsReadNext && (!Twin.WasWritten || Named.IsDead);
}

bool isMeantAsSource(const Flow &Twin, const Flow &Named) {
  // Contents that would be lost otherwise show nothing if both have them.
  return (Twin.IsFresh && Twin.IsDead &&
          !(Named.WasWritten && Named.IsFresh && Named.IsDead && Named.Last)) ||
         (Twin.WasWritten && !Named.WasWritten);
}

std::optional<Fix> useTwin(const Unit &Code, const Expr &Operand,
                           const TwinBuffer &Twin, FixKind Kind,
                           StringRef Premise) {
  const Expr &Buffer = bufferIn(Operand);
  Editor Edit(Code);
  // `&x` has no room for an offset.
  Edit.require(&Buffer == Operand.IgnoreParenCasts() ||
               Twin.Pointer.front() != '&');
  Edit.replace(Buffer, Twin.Pointer);
  return Edit.finish(Kind, (Premise + " '" + Twin.Pointer + "'").str());
}

void offerReadings(Warning &To, std::optional<Fix> AsNamed,
                   std::vector<Fix> Meant, std::vector<Fix> Possible) {
  constexpr size_t MaxShown = 3;
  if (Meant.empty()) {
    To.Repair = std::move(AsNamed);
    if (To.Repair && !Possible.empty())
      To.Repair->IsGuess = true;
    if (Possible.size() <= MaxShown)
      To.Alternatives = std::move(Possible);
    return;
  }
  To.Repair.reset();
  if (Meant.size() == 1)
    To.Repair = std::move(Meant.front());
  else if (Meant.size() <= MaxShown)
    To.Alternatives = std::move(Meant);
  if (AsNamed)
    To.Alternatives.push_back(std::move(*AsNamed));
}

} // namespace cuda_tidy
