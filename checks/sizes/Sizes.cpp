#include "checks/sizes/Sizes.h"
#include "checks/queries/PointerAddress.h"
#include "checks/sizes/KernelUse.h"
#include "checks/verdict/Wrapping.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::Role;

/// Whether the count is a member or a variable that some function sets to a
/// multiple of a `sizeof`. A run that starts elsewhere does not know its value.
bool isSetInBytes(const Unit &Code, const ApiCall::Operand &Count) {
  const ValueDecl *Holder = entityOf(*Count.Expr->IgnoreParenCasts());
  if (!Holder || Count.Is.Amount->bare().Is != Term::Symbol)
    return false;
  return llvm::any_of(Code.Index.uses(Holder), [&](const Expr *Use) {
    const auto *Set =
        dyn_cast_if_present<BinaryOperator>(writtenParent(Code, *Use));
    if (!Set || Set->getOpcode() != BO_Assign || Set->getLHS() != Use)
      return false;
    const auto *Times =
        dyn_cast<BinaryOperator>(Set->getRHS()->IgnoreParenCasts());
    return Times && Times->getOpcode() == BO_Mul &&
           anyNode(Times, llvm::IsaPred<UnaryExprOrTypeTraitExpr>);
  });
}

class SizeRules {
public:
  SizeRules(const Unit &Code, const Run &In, const ApiCall &Call)
      : Code(Code), In(In), Call(Call), Bytes(*byteCountOf(Call)),
        Amount(*Bytes.Is.Amount), All(buffersOf(Code, Call)) {
    llvm::copy_if(All, std::back_inserter(Typed),
                  [](const Buffer &Each) { return Each.ElementSize != 0; });
    // Messages and fixes use the first, so it should have the program's own
    // name for the type.
    const auto *Alias =
        Typed.empty() ? nullptr : dyn_cast<TypedefType>(Typed.back().Element);
    if (Alias && Code.Index.isUserCode(*Alias->getDecl()))
      std::swap(Typed.front(), Typed.back());
  }

  std::optional<SizeFault> fault() const {
    std::optional<SizeFault> Found;
    if (!Typed.empty() && Amount.Sizes.size() == 1)
      Found = wrongSizeOf(*Amount.Sizes[0]);
    else if (!involvesSize(*Bytes.Is.Amount))
      Found = countAsBytes();
    if (Found && isClearedByKernels(*Found))
      Found.reset();
    if (!Found)
      Found = pitchInElements();
    return Found ? Found : overrun();
  }

private:
  /// The size of the elements, if the typed buffers agree on it; else zero.
  int64_t elementSize() const {
    return !Typed.empty() &&
                   Typed.front().ElementSize == Typed.back().ElementSize
               ? Typed.front().ElementSize
               : 0;
  }

  bool isClearedByKernels(const SizeFault &Fault) const {
    if (Fault.Is == SizeFault::CountAsBytes)
      return isDividedForLaunch(In, *Bytes.Is.Amount, Fault.Of.ElementSize);
    return Fault.Is == SizeFault::SizeOfOtherType && !Fault.Evidence &&
           llvm::any_of(regionsOf(Call), [&](const Region *Memory) {
             return Memory->Size && Amount.over(Product(*Memory->Size)) == 1 &&
                    kernelsStayWithin(Code, In, *Memory);
           });
  }

  std::optional<SizeFault> countAsBytes() const {
    const Stmt *Evidence =
        elementSize() > 1
            ? countsElements(Code, In, Call, Amount, elementSize())
            : nullptr;
    if (!Evidence || isSetInBytes(Code, Bytes))
      return std::nullopt;
    return SizeFault{SizeFault::CountAsBytes, Typed.front(), nullptr, Evidence};
  }

  std::optional<SizeFault> wrongSizeOf(const Term &Size) const {
    QualType Named = Size.Size->getTypeOfArgument().getNonReferenceType();
    auto Fault = [&](SizeFault::Form Is, const Stmt *Evidence = nullptr) {
      return SizeFault{Is, Typed.front(), Size.Size, Evidence};
    };
    if (const Buffer *Table = tableOfRows(Named))
      return SizeFault{SizeFault::RowsAsBlock, *Table, Size.Size};
    if (llvm::any_of(Typed, [&](const Buffer &Each) {
          return Code.AST.hasSameUnqualifiedType(Each.Element, Named) &&
                 !isSizeOfCount(*Size.Size);
        }))
      return std::nullopt;
    if (isContainer(Named))
      return Fault(SizeFault::SizeOfContainer);
    if (isSizeOfCount(*Size.Size))
      return Fault(SizeFault::SizeOfNumber);
    if (Named->isPointerType())
      return isPointerSize(Size)
                 ? std::optional(Fault(SizeFault::SizeOfPointer))
                 : std::nullopt;

    int64_t Element = elementSize();
    if (Element <= 1 || Size.Known == Element || Named->isArrayType())
      return std::nullopt;
    if (Size.Known > Element)
      return isWider(Named) ? std::optional(Fault(SizeFault::SizeOfOtherType))
                            : std::nullopt;
    if (const Stmt *Evidence =
            countsElements(Code, In, Call, Amount.count(), Element))
      return Fault(SizeFault::SizeOfOtherType, Evidence);
    return isPartOfElement(Named, *Size.Known)
               ? std::nullopt
               : std::optional(Fault(SizeFault::SizeOfOtherType));
  }

  /// The `T **` of a copy of `T`s to or from a `T *`.
  const Buffer *tableOfRows(QualType Named) const {
    if (Typed.size() != 2 || Amount.isBareSize() || Named->isPointerType())
      return nullptr;
    for (auto [Table, Block] : {std::pair(0, 1), std::pair(1, 0)})
      if (Typed[Table].Element->isPointerType() &&
          Code.AST.hasSameUnqualifiedType(
              Typed[Table].Element->getPointeeType(), Named) &&
          Code.AST.hasSameUnqualifiedType(Typed[Block].Element, Named))
        return &Typed[Table];
    return nullptr;
  }

  /// `sizeof(n * sizeof(T))`, or `sizeof(bytes)` for a variable set to that.
  bool isSizeOfCount(const UnaryExprOrTypeTraitExpr &Size) const {
    if (Size.isArgumentType() || !Amount.isBareSize() ||
        !Size.getTypeOfArgument()->isIntegerType())
      return false;
    const VarDecl *Variable = namedVariable(*Size.getArgumentExpr());
    if (Variable && llvm::any_of(Typed, [&](const Buffer &Each) {
          return Each.ElementSize == sizeOf(Code.AST, Variable->getType()) ||
                 mentions(Each.Typed.Stmt, *Variable);
        }))
      return false;
    const Expr *Count = Variable ? Variable->getInit() : Size.getArgumentExpr();
    const auto *Times = dyn_cast_if_present<BinaryOperator>(
        Count ? Count->IgnoreParenImpCasts() : nullptr);
    return Times && Times->getOpcode() == BO_Mul &&
           anyNode(Times, [](const Stmt &Node) {
             return isa<UnaryExprOrTypeTraitExpr>(Node);
           });
  }

  bool isPointerSize(const Term &Size) const {
    QualType Pointee = Size.Size->getTypeOfArgument()->getPointeeType();
    auto HoldsPointer = [](const Buffer &Each) {
      return Each.Element->isPointerType();
    };
    auto IsItsBuffer = [&](const Buffer &Each) {
      return Code.AST.hasSameUnqualifiedType(Each.Element, Pointee);
    };
    if (llvm::any_of(Typed, HoldsPointer) || llvm::none_of(Typed, IsItsBuffer))
      return false;
    // For bytes, `sizeof(char *)` can well make room for pointers.
    if (elementSize() <= 1 && Size.Size->isArgumentType())
      return false;
    if (elementSize() != Size.Known)
      return true;
    // It is the size of one element too, so there must be more of them.
    return Amount.isBareSize() && !Size.Size->isArgumentType() &&
           llvm::any_of(regionsAndPeers(In, Call), [&](const Region *Memory) {
             return Memory->Size && Product(*Memory->Size).over(Amount) != 1;
           });
  }

  /// A wider number only wastes memory, unless a copy goes beyond a buffer.
  bool isWider(QualType Named) const {
    return !Call.Allocated && Named->isArithmeticType() &&
           Typed.front().Element->isArithmeticType() && overrun();
  }

  bool isPartOfElement(QualType Named, int64_t Size) const {
    // As in `2 * n * sizeof(float)` for doubles.
    if (Amount.Constants.size() + Amount.Factors.size() > 1 &&
        llvm::any_of(Amount.Constants, [&](int64_t Times) {
          return Times == elementSize() / Size;
        }))
      return true;
    return llvm::any_of(Typed, [&](const Buffer &Each) {
      if (Each.Element->isScalarType() && !Each.Element->isAnyComplexType())
        return !Named->isScalarType();
      return anyPart(Each.Element, [&](QualType Part) {
        return sizeOf(Code.AST, Part) == Size;
      });
    });
  }

  /// Whether the amount is `(n + 1) * size` or more, for `n * size`.
  bool addsTo(const Product &Capacity) const {
    const Term *Sum = Amount.Factors.size() == 1 ? Amount.Factors[0] : nullptr;
    if (!Sum || Sum->Is != Term::Binary || Sum->Operator != BO_Add ||
        Sum->Right->Known <= 0)
      return false;
    Product Without = Amount;
    Without.Factors = {Sum->Left};
    return Without.over(Capacity).has_value();
  }

  /// A pitch that is the width in elements, while the width is in bytes.
  std::optional<SizeFault> pitchInElements() const {
    for (const ApiCall::Operand &Pitch : Call.Operands)
      if (isPitch(Pitch) && elementSize() > 1 &&
          !involvesSize(*Pitch.Is.Amount) &&
          Amount.over(Product(*Pitch.Is.Amount)) == elementSize())
        return SizeFault{SizeFault::PitchInElements, Typed.front(), nullptr,
                         Bytes.Expr, &Pitch};
    return std::nullopt;
  }

  std::optional<SizeFault> overrun() const {
    if (Call.Allocated || Bytes.Role != Role::Bytes)
      return std::nullopt;
    for (const Buffer &Each : All) {
      const Region *Memory = Each.Pointer.region();
      // A size that has wrapped around is the mistake itself.
      if (!Memory || !Memory->Size || Memory->Size->Known == 0 ||
          wrapsAround(*Memory->Size, {}) || wrapsAround(*Bytes.Is.Amount, {}))
        continue;
      int64_t Start = Each.Pointer.Offset;
      if (Each.Role == Role::Symbol)
        Start += Call.value(Role::Offset).known().value_or(0);
      std::optional<int64_t> End = Bytes.Is.known() > 0
                                       ? fold(BO_Add, Start, *Bytes.Is.known())
                                       : std::nullopt;
      bool IsBeyond = End && Memory->Size->Known
                          ? (Each.Pointer.Index ? Bytes.Is.known() : End) >
                                Memory->Size->Known
                          : Amount.over(Product(*Memory->Size)) > 1;
      IsBeyond |=
          Each.Pointer.isInterior() && Amount.over(Product(*Memory->Size));
      if (!IsBeyond && !addsTo(Product(*Memory->Size)))
        continue;
      // Where the allocation is at fault, that is the one mistake.
      const ApiCall *Allocation = allocationOf(In, *Memory);
      if (!Allocation || !sizeFault(Code, In, *Allocation))
        return SizeFault{SizeFault::Overrun, Each};
    }
    return std::nullopt;
  }

  const Unit &Code;
  const Run &In;
  const ApiCall &Call;
  const ApiCall::Operand &Bytes;
  Product Amount;
  SmallVector<Buffer, 2> All, Typed;
};

bool involvesCuda(const Run &In, const ApiCall &Call) {
  return Call.Entry->IsCuda ||
         (Call.Allocated &&
          llvm::any_of(In.callsOn(Call.Allocated), [&](const ApiCall &Other) {
            return Other.Entry->IsCuda &&
                   llvm::is_contained(regionsOf(Other), Call.Allocated);
          }));
}

} // namespace

std::optional<SizeFault> sizeFault(const Unit &Code, const Run &In,
                                   const ApiCall &Call) {
  using api::Action;
  if (!llvm::is_contained({Action::Allocate, Action::Copy, Action::Fill},
                          Call.Entry->Does) ||
      !byteCountOf(Call) || !involvesCuda(In, Call) ||
      namesWrongObject(Code, Call) || !mistakenEnds(Code, In, Call).empty())
    return std::nullopt;
  return SizeRules(Code, In, Call).fault();
}

Site countSite(const Unit &Code, const ApiCall &Call, const Buffer &Of) {
  const ApiCall::Operand &Bytes = *byteCountOf(Call);
  bool IsInBytes = involvesSize(*Bytes.Is.Amount);
  return spelled(Code, beside(Call.At, Bytes.Expr),
                 IsInBytes ? nullptr : Of.Typed.In);
}

} // namespace cuda_tidy
