#include "checks/sizes/ByteCount.h"
#include "checks/edit/Editor.h"
#include "checks/syntax/Scope.h"
#include "checks/syntax/Source.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Whether the byte count of the call comes by way of the expression.
bool passesThrough(const Unit &Code, const ApiCall &Call, const Stmt *Count) {
  const ApiCall::Operand *Bytes = byteCountOf(Call);
  for (Site At = Bytes ? beside(Call.At, Bytes->Expr) : Site(); At;
       At = passedFor(Code, At))
    if (isSameText(At.Stmt, Count))
      return true;
  return false;
}

/// Whether scaling to the call's own elements leaves its count as it is.
bool isUnaffected(const Unit &Code, const ApiCall &Call, int64_t Size) {
  SmallVector<Buffer, 2> Buffers = buffersOf(Code, Call);
  return Call.At.In->Function->isTemplateInstantiation() && !Buffers.empty() &&
         Buffers.front().ElementSize == Size;
}

/// Whether every call that Affects has the same fault.
bool allShare(const Unit &Code, const SizeFault &Fault, const Stmt &Edited,
              llvm::function_ref<bool(const ApiCall &)> Affects) {
  int64_t Assumed =
      Fault.Size ? sizeOf(Code.AST, Fault.Size->getTypeOfArgument()) : 1;
  return everyContext(
      Code, Edited, &Run::Calls,
      [&](const Run &In, const ApiCall &Call) -> std::optional<CallingContext> {
        if (!Affects(Call))
          return std::nullopt;
        std::optional<SizeFault> Other = sizeFault(Code, In, Call);
        if (!Other)
          return CallingContext{
              Call.At.In,
              isUnaffected(Code, Call, Assumed) &&
                  !Fault.Size == !involvesSize(*byteCountOf(Call)->Is.Amount)};
        return CallingContext{
            Call.At.In, Other->Is == Fault.Is &&
                            (Other->Of.ElementSize == Fault.Of.ElementSize ||
                             Call.At.In->Function->isTemplateInstantiation())};
      });
}

bool allShareAt(const Unit &Code, const SizeFault &Fault, const Site &Count) {
  return allShare(Code, Fault, *Count.Stmt, [&](const ApiCall &Call) {
    return passesThrough(Code, Call, Count.Stmt);
  });
}

/// Whether the helpers between Count and the call use it as bytes only.
bool isOnlyBytes(const Unit &Code, const ApiCall &Call, const Site &Count) {
  for (Site At = beside(Call.At, byteCountOf(Call)->Expr); At.In != Count.In;
       At = passedFor(Code, At))
    for (const Expr *Use :
         Code.Index.uses(namedVariable(*expression(At).IgnoreParenCasts()))) {
      const auto *Taker =
          dyn_cast_if_present<CallExpr>(writtenParent(Code, *Use));
      if (!Taker || isa<CUDAKernelCallExpr>(Taker))
        return false;
    }
  return true;
}

/// An expression for one element of the buffer, as it can be written at At.
std::optional<std::string> elementAt(Editor &Edit, const Buffer &Of,
                                     const Stmt &At) {
  const Unit &Code = Edit.Code;
  if (!Of.Typed ||
      Code.Index.function(Of.Typed.Stmt) != Code.Index.function(&At) ||
      !fileRange(Code, Of.Typed.Stmt->getSourceRange()))
    return std::nullopt;
  const Expr *Object = expression(Of.Typed).IgnoreParenImpCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Object);
      Address && Address->getOpcode() == UO_AddrOf)
    Object = Address->getSubExpr();
  if (contains(Code, *Object, At) || !meansSameAt(Code, *Object, At))
    return std::nullopt;
  std::string Stars;
  for (QualType Type = Object->getType();
       !Code.AST.hasSameUnqualifiedType(Type, Of.Element); Stars += '*') {
    Type = pointee(Type);
    if (Type.isNull())
      return std::nullopt;
  }
  return Stars + Edit.operand(*Object, Precedence::Unary);
}

/// `sizeof` of an element, as it can be written at At.
std::optional<std::string> elementSizeAt(Editor &Edit, const Buffer &Of,
                                         const Stmt &At) {
  // In a template the type may be another in the next instance.
  const FunctionDecl *Function = Edit.Code.Index.function(&At);
  bool IsInstance = Function && Function->getTemplateInstantiationPattern();
  std::optional<std::string> Named;
  if (!IsInstance || isa<SubstTemplateTypeParmType>(Of.Element))
    Named = spellType(Edit.Code, Of.Element, At);
  if (!Named)
    Named = elementAt(Edit, Of, At);
  return Named
             ? std::optional("sizeof(" + StringRef(*Named).rtrim().str() + ")")
             : Named;
}

/// The size of the whole buffer, for a call that was given only a `sizeof`.
std::optional<std::string> wholeSize(Editor &Edit, const Run &In,
                                     const ApiCall &Call,
                                     const SizeFault &Fault) {
  const Unit &Code = Edit.Code;
  const Stmt &At = *Fault.Size;
  std::optional<std::string> Element = elementSizeAt(Edit, Fault.Of, At);
  const Expr *Named =
      Fault.Size->isArgumentType() ? nullptr : Fault.Size->getArgumentExpr();
  if (Fault.Is == SizeFault::SizeOfNumber)
    return Edit.operand(*Named->IgnoreParens(), Precedence::Multiplicative);
  if (!Element)
    return std::nullopt;
  if (Fault.Is == SizeFault::SizeOfContainer)
    return Named ? std::optional(Edit.operand(*Named->IgnoreParens(),
                                              Precedence::Postfix) +
                                 ".size() * " + *Element)
                 : std::nullopt;

  const Region *Model = nullptr;
  for (const Region *Memory : regionsAndPeers(In, Call)) {
    const ApiCall *Allocation = allocationOf(In, *Memory);
    if (!Memory->Size || (Allocation && sizeFault(Code, In, *Allocation)))
      continue;
    if (Model && Product(*Model->Size).over(Product(*Memory->Size)) != 1)
      return std::nullopt;
    if (!Model || Allocation)
      Model = Memory;
  }
  if (!Model) {
    // Nothing but the type says how many, and a struct usually comes alone.
    bool IsIndexed = llvm::any_of(In.Accesses, [&](const Access &Use) {
      return isa<ArraySubscriptExpr>(Use.At.Stmt) && Use.Pointer.Index &&
             llvm::is_contained(regionsAndPeers(In, Call), Use.Pointer.Target);
    });
    return Fault.Of.Element->isRecordType() && !IsIndexed ? Element
                                                          : std::nullopt;
  }
  std::optional<int64_t> Known = Model->Size->Known;
  if (Known == Fault.Of.ElementSize)
    return Element;
  if (const ApiCall *Allocation = allocationOf(In, *Model);
      Allocation && byteCountOf(*Allocation) &&
      Allocation->At.In == Call.At.In) {
    const Expr &Size = *byteCountOf(*Allocation)->Expr;
    bool MayChange = anyNode(&Size, [&](const Stmt &Node) {
      const VarDecl *Variable =
          isa<DeclRefExpr>(Node) ? namedVariable(cast<Expr>(Node)) : nullptr;
      return Variable && !Variable->getType()->isPointerType() &&
             !isStable(Code, *Variable);
    });
    if (!MayChange && !hasSideEffects(Code, Size) &&
        meansSameAt(Code, Size, At))
      return Edit.operand(Size, Precedence::Multiplicative);
  }
  if (Model->Is == Region::Variable && Model->Decl->getType()->isArrayType() &&
      (Model->Origin.In == Call.At.In || mentions(Call.At.Stmt, *Model->Decl)))
    if (std::optional<std::string> Array = nameAt(Code, *Model->Decl, At))
      return "sizeof(" + *Array + ")";
  // An array parameter is a pointer, but its declaration tells the length.
  const auto *Parameter =
      dyn_cast_if_present<ParmVarDecl>(Named ? namedVariable(*Named) : nullptr);
  if (Parameter && Known == sizeOf(Code.AST, Parameter->getOriginalType()) &&
      Parameter->getOriginalType()->isArrayType())
    return std::to_string(*Known / Fault.Of.ElementSize) + " * " + *Element;
  return std::nullopt;
}

/// What should stand in place of the `sizeof`.
std::optional<std::string> rightSize(Editor &Edit, const Run &In,
                                     const ApiCall &Call,
                                     const SizeFault &Fault) {
  if (Fault.Is != SizeFault::SizeOfOtherType &&
      Product(*byteCountOf(Call)->Is.Amount).isBareSize())
    return wholeSize(Edit, In, Call, Fault);
  return elementSizeAt(Edit, Fault.Of, *Fault.Size);
}

bool usesSizeOf(const ApiCall &Call, const SizeFault &Fault) {
  const ApiCall::Operand *Bytes = byteCountOf(Call);
  return Bytes &&
         llvm::any_of(Product(*Bytes->Is.Amount).Sizes, [&](const Term *Size) {
           return isSameText(Size->Size, Fault.Size);
         });
}

/// `bytes * sizeof(T)`, where `bytes` is the size of the buffer already.
std::optional<Fix> dropSecondSize(const Unit &Code, const ApiCall &Call,
                                  const SizeFault &Fault) {
  Product Amount(*byteCountOf(Call)->Is.Amount);
  Site Count = faultySite(Code, Call, Fault);
  const auto *Times =
      dyn_cast<BinaryOperator>(expression(Count).IgnoreParenImpCasts());
  if (!Times || Times->getOpcode() != BO_Mul || Amount.Sizes.size() != 2 ||
      Amount.over(Product(*Fault.Of.Pointer.Target->Size)) !=
          Fault.Of.ElementSize)
    return std::nullopt;
  const Expr *Kept = Times->getLHS(), *Dropped = Times->getRHS();
  if (!isa<UnaryExprOrTypeTraitExpr>(Dropped->IgnoreParenImpCasts()))
    std::swap(Kept, Dropped);
  const auto *Size =
      dyn_cast<UnaryExprOrTypeTraitExpr>(Dropped->IgnoreParenImpCasts());
  Editor Edit(Code);
  Edit.require(Size &&
               sizeOf(Code.AST, Size->getTypeOfArgument()) ==
                   Fault.Of.ElementSize &&
               allShareAt(Code, Fault, Count));
  Edit.replace(*Times, Edit.text(*Kept));
  return Edit.finish(FixKind::DropSecondSize);
}

} // namespace

Site faultySite(const Unit &Code, const ApiCall &Call, const SizeFault &Fault) {
  if (Fault.Pitch)
    return beside(Call.At, Fault.Pitch->Expr);
  Site First = countSite(Code, Call, Fault.Of);
  if (Fault.Is == SizeFault::CountAsBytes)
    for (Site At = First; At; At = passedFor(Code, At))
      if (allShareAt(Code, Fault, At))
        return At;
  return First;
}

bool correctsSizeOf(const Unit &Code, const SizeFault &Fault) {
  return Fault.Size && Fault.Is != SizeFault::RowsAsBlock &&
         fileRange(Code, Fault.Size->getSourceRange()) &&
         allShare(Code, Fault, *Fault.Size,
                  [&](const ApiCall &Call) { return usesSizeOf(Call, Fault); });
}

std::optional<Fix> correctByteCount(const Unit &Code, const Run &In,
                                    const ApiCall &Call,
                                    const SizeFault &Fault) {
  Editor Edit(Code);
  if (correctsSizeOf(Code, Fault)) {
    std::string Right = Edit.need(rightSize(Edit, In, Call, Fault));
    Edit.require(everyContext(
        Code, *Fault.Size, &Run::Calls,
        [&](const Run &OtherRun,
            const ApiCall &Other) -> std::optional<CallingContext> {
          std::optional<SizeFault> Same = usesSizeOf(Other, Fault)
                                              ? sizeFault(Code, OtherRun, Other)
                                              : std::nullopt;
          if (!Same || !isSameText(Other.At.Stmt, Call.At.Stmt))
            return std::nullopt;
          return CallingContext{
              Other.At.In, rightSize(Edit, OtherRun, Other, *Same) == Right};
        }));
    Edit.replace(*Fault.Size, Right);
    return Edit.finish(FixKind::UseElementSize);
  }

  if (Fault.Pitch) {
    const Expr &Pitch = *Fault.Pitch->Expr;
    Edit.require(allShare(Code, Fault, Pitch, [&](const ApiCall &Other) {
      return byteCountOf(Other) && isSameText(Other.At.Stmt, Call.At.Stmt);
    }));
    Edit.replace(Pitch, Edit.operand(Pitch, Precedence::Multiplicative) +
                            " * " +
                            Edit.need(elementSizeAt(Edit, Fault.Of, Pitch)));
    return Edit.finish(FixKind::CountInBytes);
  }
  if (Fault.Is == SizeFault::Overrun)
    return dropSecondSize(Code, Call, Fault);
  bool IsCount = Fault.Is == SizeFault::CountAsBytes;
  if (!IsCount && Fault.Is != SizeFault::SizeOfOtherType)
    return std::nullopt;
  Site Count = faultySite(Code, Call, Fault);
  Edit.require(allShareAt(Code, Fault, Count) &&
               isOnlyBytes(Code, Call, Count));
  std::string Scaled =
      Edit.operand(expression(Count), Precedence::Multiplicative);
  // Other calls share the `sizeof` and need it as it is.
  if (!IsCount)
    Scaled += " / sizeof(" +
              Edit.need(spellType(Code, Fault.Size->getTypeOfArgument(),
                                  *Count.Stmt)) +
              ")";
  std::string Times =
      " * " + Edit.need(elementSizeAt(Edit, Fault.Of, *Count.Stmt));
  Edit.replace(expression(Count), Scaled + Times);
  // The pitch of packed rows is their width, and must stay so.
  for (const ApiCall::Operand &Pitch : Call.Operands)
    if (isPitch(Pitch) &&
        Product(*Pitch.Is.Amount)
                .over(Product(*byteCountOf(Call)->Is.Amount)) == 1) {
      Edit.require(IsCount && Count.In == Call.At.In);
      Edit.replace(*Pitch.Expr,
                   Edit.operand(*Pitch.Expr, Precedence::Multiplicative) +
                       Times);
    }
  return Edit.finish(IsCount ? FixKind::CountInBytes : FixKind::UseElementSize);
}

} // namespace cuda_tidy
