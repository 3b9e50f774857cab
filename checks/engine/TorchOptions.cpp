// PyTorch's options, devices, types and lists of sizes.
#include "checks/engine/Torch.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cuda_tidy::pytorch {
namespace {

/// The values of DeviceType are those of Description::IsCuda.
constexpr int64_t Cpu = 0, Cuda = 1;
constexpr Wide MaxRank = 8, MaxSize = INT32_MAX, MaxCount = Wide{1} << 40;

bool isDescription(llvm::StringRef Kind) {
  return isOneOf(Kind, "TensorOptions Device TypeMeta DeprecatedTypeProperties "
                       "ScalarType DeviceType MemoryFormat");
}

bool isSizes(const CXXRecordDecl *Class) {
  return isOneOf(nameOf(Class), "ArrayRef HeaderOnlyArrayRef") &&
         typeArgument(Class, 0)->isIntegerType();
}

std::optional<bool> literalFlag(const Expr *Written) {
  const auto *Literal = dyn_cast_if_present<CXXBoolLiteralExpr>(
      Written ? Written->IgnoreUnlessSpelledInSource() : nullptr);
  return Literal ? std::optional(Literal->getValue()) : std::nullopt;
}

} // namespace

void Description::override(const Description &Later) {
  if (Later.IsCuda) {
    IsCuda = Later.IsCuda;
    PlacedBy = Later.PlacedBy;
  }
  if (Later.Type)
    Type = Later.Type;
  if (Later.OnHost)
    OnHost = Later.OnHost;
  HasFormat |= Later.HasFormat;
}

Shape &Model::newShape(Origin From) {
  return Known.Shapes.emplace_back(Shape{From});
}

Shape &Model::shapeOf(llvm::ArrayRef<const Term *> Sizes) {
  Shape &Made = newShape();
  Made.Rank = Numbers.constant(Sizes.size());
  // A negative size asks PyTorch to work it out.
  for (auto [Dimension, Size] : llvm::enumerate(Sizes))
    if (Size->Range.Hi >= 0)
      Made.Sizes[static_cast<int64_t>(Dimension)] = Size;
  return Made;
}

/// What the constructor of an IntArrayRef is given.
Shape &Model::listedShape() {
  if (Call.Arguments.size() != 1)
    return newShape();
  if (Call.typeAt(0).getNonReferenceType()->isIntegerType())
    return shapeOf(Eng.Math.termOf(scalarAt(Eng, Call, 0)));
  const auto *List = dyn_cast<CXXStdInitializerListExpr>(
      Call.Arguments[0].Expr->IgnoreImplicit());
  const ConstantArrayType *Array =
      List ? Eng.AST.getAsConstantArrayType(List->getSubExpr()->getType())
           : nullptr;
  if (!Array)
    return newShape();
  Value First = Heap.loadPointer(Call.argument(0));
  QualType Element = Array->getElementType();
  llvm::SmallVector<const Term *> Sizes;
  for (int64_t At = 0; At < Array->getSExtSize(); ++At)
    Sizes.push_back(Eng.Math.termOf(Eng.Typed.load(
        displaced(First, At * sizeOf(Eng.AST, Element)), Element)));
  return shapeOf(Sizes);
}

/// A constant where the path has fixed it.
const Term *Model::rank(Shape &Of) {
  if (!Of.Rank)
    Of.Rank = Numbers.symbol(Of.From, Int64, {0, MaxRank});
  Interval Within = Heap.Now.Assumed.of(*Of.Rank);
  return Within.Lo == Within.Hi ? Numbers.constant(Within.Lo) : Of.Rank;
}

const Term *Model::size(Shape &Of, const Value &Dimension) {
  std::optional<int64_t> At = Dimension.known();
  if (!At)
    return Numbers.symbol(Origin::Derived, Int64, {0, MaxSize});
  if (*At < 0)
    *At += rank(Of)->Known.value_or(0);
  const Term *&Size = Of.Sizes[*At];
  if (!Size)
    Size = Numbers.symbol(Of.From, Int64, {0, MaxSize});
  return Size;
}

const Term *Model::count(Shape &Of) {
  if (Of.Count)
    return Of.Count;
  std::optional<int64_t> Rank = rank(Of)->Known;
  if (!Rank)
    return Of.Count = Numbers.symbol(Of.From, Int64, {0, MaxCount});
  const Term *Product = Numbers.constant(1);
  for (int64_t At = 0; At < *Rank; ++At) {
    const Term *Size = size(Of, number(Numbers.constant(At)));
    Product = At ? Numbers.binary(BO_Mul, Product, Size) : Size;
  }
  return Product;
}

const Term *Model::elementSize(const Term *Type) {
  const Term *&Size = Known.ElementSizes[Type];
  if (Size)
    return Size;
  if (Known.ScalarTypes && Type->Known)
    for (const EnumConstantDecl *Each : Known.ScalarTypes->enumerators())
      if (int Bytes = llvm::StringSwitch<int>(nameOf(Each))
                          .Cases({"Byte", "Char", "Bool"}, 1)
                          .Cases({"Short", "Half", "BFloat16"}, 2)
                          .Cases({"Int", "Float"}, 4)
                          .Cases({"Long", "Double"}, 8)
                          .Default(0);
          Bytes && Each->getInitVal() == *Type->Known)
        return Size = Numbers.constant(Bytes);
  return Size = Numbers.symbol(Origin::Derived, Int64, {1, 16});
}

Description Model::descriptionAt(const Value &Address, llvm::StringRef Kind) {
  const Term *Key =
      Eng.Math.termOf(Heap.load(displaced(Address, 0), 1, Store::Integer));
  if (auto Found = Known.Descriptions.find(Key);
      Found != Known.Descriptions.end())
    return Found->second;
  Description Any;
  bool IsAll = isOneOf(Kind, "TensorOptions DeprecatedTypeProperties");
  if (IsAll || Kind.starts_with("Device"))
    Any.IsCuda = anyFlag();
  if (IsAll || isOneOf(Kind, "TypeMeta ScalarType"))
    Any.Type = Numbers.symbol(Origin::Stored);
  if (IsAll)
    Any.OnHost = Space::Unknown;
  Any.HasFormat = IsAll || Kind == "MemoryFormat";
  Any.Sizes = &newShape();
  // Only a symbol tells one such object from another.
  if (Key->Is == Term::Symbol)
    Known.Descriptions[Key] = Any;
  return Any;
}

Description Model::describe(size_t Position) {
  QualType Type = Call.typeAt(Position).getNonReferenceType();
  llvm::StringRef Kind = kindOf(Type);
  Description Said;
  if (isTensor(Type)) {
    Said = tensorAt(Call.argument(Position)).Is;
    Said.OnHost.reset();
  } else if (Type->isRecordType()) {
    if (isDescription(Kind) || isSizes(Type->getAsCXXRecordDecl()))
      Said = descriptionAt(Call.argument(Position), Kind);
  } else if (Kind == "DeviceType") {
    const Term *Given = Eng.Math.termOf(scalarAt(Eng, Call, Position));
    Said.IsCuda =
        Given->Range.Lo >= Cpu && Given->Range.Hi <= Cuda ? Given : anyFlag();
  } else if (Kind == "ScalarType") {
    Known.ScalarTypes = Type->getAsEnumDecl();
    Said.Type = Eng.Math.termOf(scalarAt(Eng, Call, Position));
  } else if (Kind == "Backend") {
    Said.IsCuda = anyFlag();
  } else {
    Said.HasFormat = isOneOf(Kind, "MemoryFormat Layout");
  }
  return Said;
}

Description Model::describeOptions(size_t First) {
  Description All;
  for (size_t Position = First; Position < Call.Arguments.size(); ++Position) {
    All.override(describe(Position));
    // The long forms of the factories take this apart from the options.
    if (Position < Call.Callee->getNumParams() &&
        nameOf(Call.Callee->getParamDecl(Position)) == "pin_memory")
      All.OnHost = Space::Unknown;
  }
  return All;
}

Value Model::give(const Description &Said) {
  QualType Type = Call.expr()->getType();
  if (Type->isEnumeralType())
    return number(kindOf(Type) == "DeviceType" ? Said.IsCuda : Said.Type);
  Value Made = isa<CXXConstructorDecl>(Call.Callee)
                   ? Call.Object.Is
                   : Eng.Births.temporary(Type, Contents::Opaque);
  const Term *Key = Numbers.symbol(Origin::Stored);
  Description &Kept = Known.Descriptions[Key] = Said;
  llvm::StringRef Kind = kindOf(Type);
  if (Kind == "Device")
    Kept = {Said.IsCuda, Said.PlacedBy};
  else if (Kind == "TypeMeta")
    Kept = {nullptr, nullptr, Said.Type};
  Heap.store(displaced(Made, 0), 1, number(Key));
  return Made;
}

/// `==` and `!=` of two types or devices, of which Self may be the first.
std::optional<Value> Model::compare(const Description &Self) {
  OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
  if ((Operator != OO_EqualEqual && Operator != OO_ExclaimEqual) ||
      !isOneOf(kindOf(Call.typeAt(0)), "TypeMeta ScalarType Device"))
    return std::nullopt;
  Description Left = Class.empty() ? describe(0) : Self,
              Right = describe(Call.Arguments.size() - 1);
  const Term *Equal = anyFlag();
  if (Left.Type && Right.Type)
    Equal = Numbers.binary(BO_EQ, Left.Type, Right.Type);
  else if (Left.IsCuda && Right.IsCuda)
    Equal =
        Numbers.both(Numbers.binary(BO_EQ, Left.IsCuda, Right.IsCuda), Equal);
  return number(Operator == OO_EqualEqual ? Equal : Numbers.negation(Equal));
}

std::optional<Value> Model::callOnDescription() {
  if (!Call.expr() || isa<CXXDestructorDecl>(Call.Callee))
    return std::nullopt;
  bool Constructs = isa<CXXConstructorDecl>(Call.Callee);
  if (isSizes(classOf(Call))) {
    Description List;
    if (Constructs) {
      List.Sizes = &listedShape();
      return give(List);
    }
    Shape &Sizes = *descriptionAt(Call.Object.Is, Class).Sizes;
    if (Name == "size")
      return number(rank(Sizes));
    if (Name != "at" && Call.Callee->getOverloadedOperator() != OO_Subscript)
      return std::nullopt;
    Value Size = Eng.Births.temporary(Call.expr()->getType(), Contents::Opaque);
    Eng.Typed.store(Size, Call.expr()->getType(),
                    number(size(Sizes, Call.argument(0))));
    return Size;
  }

  llvm::StringRef Result = kindOf(Call.expr()->getType());
  bool IsMethod = isDescription(Class) && !Constructs && Call.Object.Expr;
  Description Said =
      IsMethod ? descriptionAt(Call.Object.Is, Class) : Description();
  if (IsMethod && Said.IsCuda && isOneOf(Name, "is_cuda is_cpu"))
    return number(Name == "is_cuda" ? Said.IsCuda
                                    : Numbers.negation(Said.IsCuda));
  if (std::optional<Value> Equal = compare(Said))
    return Equal;
  if (!isDescription(Result) || Subject ||
      !(IsMethod || Constructs ||
        (Class.empty() &&
         isOneOf(Name, "device dtype requires_grad typeMetaToScalarType "
                       "scalarTypeToTypeMeta"))))
    return std::nullopt;
  Description Given = describeOptions(0);
  // A device can be named by a string or an index, and a type by a template.
  bool SetsDevice =
      Name.starts_with("device") || Class == "Device" ||
      (Constructs && Class == "TensorOptions" && !Call.Arguments.empty() &&
       kindOf(Call.typeAt(0)).empty()) ||
      (Constructs && Result == "Device" && !Call.Arguments.empty() &&
       nameOf(Call.typeAt(0).getNonReferenceType()->getAsTagDecl()) !=
           "nullopt_t");
  if (SetsDevice && !Given.IsCuda && !Call.Arguments.empty())
    Given.IsCuda = anyFlag();
  if (Name == "cpu" || Name == "cuda")
    Given.IsCuda = Numbers.constant(Name == "cuda");
  if (Name == "dtype" && !Given.Type && Result == "TensorOptions")
    Given.Type = Numbers.symbol(Origin::Stored);
  if (Name == "pinned_memory" && !Call.Arguments.empty()) {
    std::optional<bool> Pins = literalFlag(Call.Arguments[0].Expr);
    Given.OnHost = !Pins   ? Space::Unknown
                   : *Pins ? Space::Pinned
                           : Space::Pageable;
  }
  Said.override(Given);
  if (Call.expr()->getType()->isEnumeralType() &&
      !(Result == "DeviceType" && Said.IsCuda) &&
      !(Result == "ScalarType" && Said.Type))
    return std::nullopt;
  // The one setter that changes its object.
  if (IsMethod && Call.expr()->isGLValue() && Class == "TensorOptions")
    Heap.overwrite(Call.Object.Is, 1);
  return give(Said);
}

} // namespace cuda_tidy::pytorch
