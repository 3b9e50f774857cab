#include "checks/sizes/Counts.h"
#include "checks/queries/Nearby.h"
#include "checks/sizes/Roots.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetOperations.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::Role;

/// Whether the expression is `x` of the built-in variable with that type.
bool isCoordinate(const Expr &Index, StringRef Type) {
  const auto *Property =
      dyn_cast<PseudoObjectExpr>(Index.IgnoreParenImpCasts());
  const auto *Part =
      Property ? dyn_cast<MSPropertyRefExpr>(Property->getSyntacticForm())
               : nullptr;
  return Part && Part->getPropertyDecl()->getName() == "x" &&
         cast<NamedDecl>(Part->getPropertyDecl()->getDeclContext())
                 ->getName() == Type;
}

/// The argument of the launch that says how many elements an access covers: the
/// grid for `p[blockIdx.x]`, and the block for `p[threadIdx.x]`, or that plus
/// an offset, in a function that leaves no thread out. Null for other accesses.
const Expr *extentOf(const Unit &Code, const Access &Use) {
  const auto *Launch = dyn_cast_if_present<CUDAKernelCallExpr>(Use.Launch.Stmt);
  const auto *Element = dyn_cast<ArraySubscriptExpr>(Use.At.Stmt);
  if (!Launch || !Element)
    return nullptr;
  const Expr *Index =
      expression(defined(Code, beside(Use.At, Element->getIdx())))
          .IgnoreParenImpCasts();
  if (isCoordinate(*Index, "__cuda_builtin_blockIdx_t"))
    return Launch->getConfig()->getArg(0);

  auto IsThread = [](const Expr *Part) {
    return isCoordinate(*Part, "__cuda_builtin_threadIdx_t");
  };
  const auto *Sum = dyn_cast<BinaryOperator>(Index);
  bool IsOwn = Sum && Sum->getOpcode() == BO_Add
                   ? IsThread(Sum->getLHS()) || IsThread(Sum->getRHS())
                   : IsThread(Index);
  return IsOwn && !anyNode(Use.At.In->Function->getBody(),
                           [&](const Stmt &Node) {
                             return isa<IfStmt, ConditionalOperator>(Node) &&
                                    Node.getBeginLoc() < Element->getBeginLoc();
                           })
             ? Launch->getConfig()->getArg(1)
             : nullptr;
}

class Search {
public:
  Search(const Unit &Code, const Run &In, const ApiCall &Call,
         const Product &Count, int64_t ElementSize)
      : Code(Code), In(In), Call(Call), Bytes(*byteCountOf(Call)), Count(Count),
        ElementSize(ElementSize) {}

  const Stmt *find() {
    if (const Stmt *Size = containerSize())
      return Size;
    for (const ApiCall::Operand &Pitch : Call.Operands)
      if (isPitch(Pitch) && isScaled(Call, Pitch, /*Overruns=*/false))
        return Pitch.Expr;
    constexpr size_t MaxPeers = 8;
    SmallVector<const Region *, 4> Regions = regionsAndPeers(In, Call);
    for (const Region *Memory : ArrayRef(Regions).take_front(MaxPeers))
      if (const Stmt *Found = findFor(*Memory))
        return Found;
    return scaledForSibling();
  }

private:
  /// The same count with a `sizeof`, in the function's allocation of another
  /// buffer of this type. Integers often hold packed bytes or bits, so those
  /// buffers must also belong to one array.
  const Stmt *scaledForSibling() const {
    if (!Call.Allocated || involvesSize(*Bytes.Is.Amount) || isScaledByHand() ||
        isBareLiteral())
      return nullptr;
    QualType Element = buffersOf(Code, Call).front().Element;
    auto ArrayOf = [](const ApiCall &Each) -> const Region * {
      Value Slot = Each.value(Role::Slot);
      return Slot.Names && Slot.Names->getType()->isArrayType() ? Slot.region()
                                                                : nullptr;
    };
    for (const ApiCall &Other : nearby(In.Calls, Call.At)) {
      const ApiCall::Operand *Amount = byteCountOf(Other);
      if (!Other.Allocated || Other.At.In != Call.At.In || !Amount ||
          Amount->Role != Bytes.Role ||
          !isScaled(Other, *Amount, /*Overruns=*/false))
        continue;
      QualType Theirs = buffersOf(Code, Other).front().Element;
      if (!Theirs.isNull() && Code.AST.hasSameType(Element, Theirs) &&
          (Element->isFloatingType() ||
           (ArrayOf(Call) && ArrayOf(Call) == ArrayOf(Other))))
        return Amount->Expr;
    }
    return nullptr;
  }

  /// `v.size()`, for a container of such elements.
  const Stmt *containerSize() const {
    const auto *Size = dyn_cast<CXXMemberCallExpr>(
        expression(defined(Code, beside(Call.At, Bytes.Expr)))
            .IgnoreParenCasts());
    const CXXMethodDecl *Method = Size ? Size->getMethodDecl() : nullptr;
    if (!Method || !Method->getIdentifier() || Method->getName() != "size")
      return nullptr;
    const auto *Container =
        dyn_cast<ClassTemplateSpecializationDecl>(Method->getParent());
    if (!Container || !Container->isInStdNamespace())
      return nullptr;
    const TemplateArgument &Element = Container->getTemplateArgs()[0];
    return Element.getKind() == TemplateArgument::Type &&
                   sizeOf(Code.AST, Element.getAsType()) == ElementSize
               ? Size
               : nullptr;
  }

  const Stmt *findFor(const Region &Memory) const {
    bool Overruns = &Memory == Call.Allocated;
    for (const ApiCall &Other : nearby(In.callsOn(&Memory), Call.At))
      if (const ApiCall::Operand *Amount = byteCountOf(Other);
          Amount && Amount->Role == Bytes.Role &&
          llvm::is_contained(regionsOf(Other), &Memory) &&
          isScaled(Other, *Amount, Overruns))
        return Amount->Expr;
    for (const Access &Use : nearby(In.accessesTo(&Memory), Call.At))
      if (Use.Pointer.region() == &Memory && reachesCount(Use, Overruns))
        return Use.At.Stmt;
    return Bytes.Role == Role::Bytes && isLength(Memory) ? Memory.Origin.Stmt
                                                         : nullptr;
  }

  /// Whether the operand is the count times the `sizeof` of an element.
  bool isScaled(const ApiCall &Other, const ApiCall::Operand &Amount,
                bool Overruns) const {

    Product Scaled(*Amount.Is.Amount);
    if (Scaled.Sizes.size() != 1 || Scaled.Sizes[0]->Known != ElementSize)
      return false;
    return isSameCount(Scaled.count(), Overruns, [&](Roots &Theirs) {
      Theirs.add(beside(Other.At, Amount.Expr));
    });
  }

  /// Whether the access goes over as many elements as the count says.
  bool reachesCount(const Access &Use, bool Overruns) const {
    if (Use.Entry && Use.Entry->Does == api::Action::Compute)
      return Overruns && Use.Bytes &&
             Product(*Use.Bytes).over(Count) == ElementSize;
    return Use.Pointer.Stride == ElementSize &&
           (Use.Bound ? isBound(Use, Overruns) : isLaunchSize(Use));
  }

  bool isBound(const Access &Use, bool Overruns) const {
    return isSameCount(Product(*Use.Bound), Overruns, [&](Roots &Theirs) {
      Theirs.addConditions(Use.At);
      Theirs.add(Use.Launch);
    });
  }

  /// Whether each thread of a block, or each block, takes an element, and the
  /// count is also how many of them there are.
  bool isLaunchSize(const Access &Use) const {
    const Expr *Extent = extentOf(Code, Use);
    if (!Extent || involvesSize(*Bytes.Is.Amount))
      return false;
    const Expr &Theirs = expression(defined(
        Code, beside(Use.Launch, Extent->IgnoreUnlessSpelledInSource())));
    const Expr &Ours = expression(defined(Code, beside(Call.At, Bytes.Expr)));
    const VarDecl *Variable = namedVariable(Ours);
    if (Variable && Variable == namedVariable(Theirs))
      return isStable(Code, *Variable);
    const SourceManager &Sources = Code.AST.getSourceManager();
    return Sources.getSpellingLoc(Ours.getBeginLoc()) ==
               Sources.getSpellingLoc(Theirs.getBeginLoc()) &&
           Sources.getSpellingLoc(Ours.getEndLoc()) ==
               Sources.getSpellingLoc(Theirs.getEndLoc());
  }

  /// Whether it is an array, or a container, with that many elements.
  bool isLength(const Region &Memory) const {
    bool IsTyped = Memory.Is == Region::Variable ||
                   Memory.From == Family::New ||
                   Memory.From == Family::Container;
    if (!IsTyped || !Memory.Size ||
        Product(*Memory.Size).over(Count) != ElementSize)
      return false;
    return isSameCount(Count, /*Overruns=*/false,
                       [&](Roots &Theirs) {
                         Theirs.add(Memory.Origin);
                         if (const auto *Array =
                                 dyn_cast_if_present<VarDecl>(Memory.Decl))
                           Theirs.addBounds(Memory.Origin.In ? Memory.Origin
                                                             : Call.At,
                                            *Array);
                       }) &&
           !isScaledByHand();
  }

  /// Whether it is written like `n * 4` for elements of four bytes.
  bool isScaledByHand() const {
    return Count.Constants.size() + Count.Factors.size() > 1 &&
           llvm::is_contained(Count.Constants, ElementSize);
  }

  /// Whether the call spells the count in digits, with no name for it.
  bool isBareLiteral() const {
    const SourceManager &Sources = Code.AST.getSourceManager();
    SourceLocation Start = Bytes.Expr->getBeginLoc();
    return isa<IntegerLiteral>(Bytes.Expr->IgnoreParenImpCasts()) &&
           Sources.getFileLoc(Start) == Sources.getSpellingLoc(Start);
  }

  /// Overruns says that the allocation is too small even if chance made the
  /// two equal.
  bool isSameCount(const Product &Other, bool Overruns,
                   llvm::function_ref<void(Roots &)> FindRoots) const {
    if (Other.over(Count) != 1)
      return false;
    if (Overruns)
      return true;
    if (isScaledByHand() && !llvm::is_contained(Other.Constants, ElementSize))
      return false;
    if (!Count.Factors.empty())
      return true;
    // No whole number of elements has that many bytes.
    bool IsWhole = !involvesSize(*Bytes.Is.Amount);
    if (IsWhole && Count.Coefficient > ElementSize &&
        Count.Coefficient % ElementSize != 0)
      return true;
    // Small literals meet by chance, as 16 bytes do with an array of 16.
    constexpr int64_t LargestByChance = 64;
    if (IsWhole && Count.Coefficient > LargestByChance && isBareLiteral())
      return true;
    Roots Own(Code), Theirs(Code);
    Own.add(beside(Call.At, Bytes.Expr));
    FindRoots(Theirs);
    if (isScaledByHand() && !llvm::set_is_subset(Own.Literals, Theirs.Literals))
      return false;
    return llvm::set_intersects(Own.Literals, Theirs.Literals) ||
           llvm::set_intersects(Own.Names, Theirs.Names);
  }

  const Unit &Code;
  const Run &In;
  const ApiCall &Call;
  const ApiCall::Operand &Bytes;
  const Product &Count;
  int64_t ElementSize;
};

} // namespace

const Stmt *countsElements(const Unit &Code, const Run &In, const ApiCall &Call,
                           const Product &Count, int64_t ElementSize) {
  // One byte, or one `sizeof`, counts nothing.
  if (Count.Factors.empty() && Count.Coefficient <= 1)
    return nullptr;
  return Search(Code, In, Call, Count, ElementSize).find();
}

SmallVector<const Region *, 2> regionsOf(const ApiCall &Call) {
  SmallVector<const Region *, 2> Regions;
  if (Call.Allocated)
    Regions.push_back(Call.Allocated);
  for (const ApiCall::Operand *Operand : {destinationOf(Call), sourceOf(Call)})
    if (Operand && Operand->Is.region() && Operand->Is.Offset == 0 &&
        !Operand->Is.Index)
      Regions.push_back(Operand->Is.region());
  return Regions;
}

SmallVector<const Region *, 4> regionsAndPeers(const Run &In,
                                               const ApiCall &Call) {
  SmallVector<const Region *, 2> Own = regionsOf(Call);
  llvm::SmallSetVector<const Region *, 4> All(Own.begin(), Own.end());
  Product Amount(*byteCountOf(Call)->Is.Amount);
  for (const Region *Memory : Own)
    for (const ApiCall &Other : nearby(In.callsOn(Memory), Call.At)) {
      const ApiCall::Operand *Bytes = byteCountOf(Other);
      if (Other.Entry->Does != api::Action::Copy || !Bytes)
        continue;
      SmallVector<const Region *, 2> Ends = regionsOf(Other);
      if (llvm::any_of(Ends,
                       [&](const Region *End) {
                         return llvm::is_contained(Own, End);
                       }) &&
          Product(*Bytes->Is.Amount).over(Amount) == 1)
        All.insert_range(Ends);
    }
  return All.takeVector();
}

const ApiCall *allocationOf(const Run &In, const Region &Memory) {
  for (const ApiCall &Call : In.callsOn(&Memory))
    if (Call.Allocated == &Memory)
      return &Call;
  return nullptr;
}

} // namespace cuda_tidy
