// The methods of a tensor, and the functions that make or take one.
#include "checks/engine/Torch.h"

using namespace clang;

namespace cuda_tidy::pytorch {

bool Model::isDefault(size_t Position) const {
  return Position >= Call.Arguments.size() ||
         isa_and_present<CXXDefaultArgExpr>(Call.Arguments[Position].Expr);
}

/// Calls that leave the elements alone.
std::optional<Value> Model::query(const Tensor &Self) {
  Description Options = Self.Is;
  Options.OnHost.reset();
  Shape &Sizes = *Self.Is.Sizes;
  QualType Result = Call.expr()->getType();
  if (isOneOf(Name, "data_ptr mutable_data_ptr const_data_ptr data") &&
      Result->isPointerType())
    return pointerInto(Self, Result->getPointeeType(), /*IsStrided=*/false);
  if (const TemplateArgumentList *Given =
          Call.Callee->getTemplateSpecializationArgs();
      Given && Name.contains("accessor"))
    return wrap(Eng, Call,
                pointerInto(Self, Given->get(0).getAsType(),
                            /*IsStrided=*/true));
  if (isOneOf(Name, "options device device_of dtype scalar_type type sizes"))
    return give(Options);
  if (Name == "is_cuda")
    return number(Self.Is.IsCuda);
  if (Name == "is_cpu")
    return number(Numbers.negation(Self.Is.IsCuda));
  if (isOneOf(Name, "dim ndimension"))
    return number(rank(Sizes));
  if (Name == "size")
    return number(size(Sizes, Call.argument(Next)));
  if (Name == "numel")
    return number(count(Sizes));
  if (isOneOf(Name, "element_size itemsize"))
    return number(elementSize(Self.Is.Type));
  if (Name == "nbytes")
    return number(
        Numbers.binary(BO_Mul, count(Sizes), elementSize(Self.Is.Type)));
  if (isOneOf(Name, "is_contiguous stride strides suggest_memory_format "
                    "is_non_overlapping_and_dense")) {
    if (Self.Data->LaidOutBy)
      Self.Data->LaidOutBy->IsLayoutAsked = true;
    if (Name == "is_contiguous" && isDefault(Next))
      return number(Self.IsContiguous);
    return Eng.Typed.conjureFor(Call.expr(), Name.starts_with("stride")
                                                 ? Origin::Derived
                                                 : Origin::Stored);
  }
  if (isOneOf(Name, "get_device layout requires_grad is_sparse is_complex "
                    "is_floating_point is_pinned is_meta toString"))
    return Eng.Typed.conjureFor(Call.expr(), Origin::Stored);
  return std::nullopt;
}

/// The factories.
std::optional<Value> Model::create() {
  llvm::StringRef Filling = Name;
  bool IsLike = Filling.consume_back("_like");
  bool IsNew = Filling.consume_front("new_");
  bool IsShaped = isOneOf(Filling, "empty zeros ones full rand randn");
  if ((IsLike || IsNew) != Subject.has_value() ||
      !(IsShaped || isOneOf(Name, "arange eye linspace randint randperm tensor "
                                  "scalar_tensor from_blob")))
    return std::nullopt;
  Description Like{Numbers.constant(0), nullptr,
                   Numbers.symbol(Origin::Stored)};
  if (Subject) {
    Tensor Example = tensorAt(*Subject);
    Like = Example.Is;
    Like.HasFormat = IsLike && !holds(Example.IsContiguous);
  }
  Like.OnHost = Space::Pageable;
  Like.override(describeOptions(Next));
  if (size_t At = Name == "from_blob" ? 1 : Next; !IsLike)
    Like.Sizes = (IsShaped || Name == "from_blob") && At < Call.Arguments.size()
                     ? describe(At).Sizes
                     : nullptr;
  if (!Like.Sizes)
    Like.Sizes = &newShape();
  if (Name != "from_blob") {
    Tensor Made = allocate(Like);
    Made.Data->IsUnset = Filling == "empty";
    return give(Made);
  }
  // The memory stays the caller's, and PyTorch may put the tensor beside it.
  Tensor Made = unknown(Origin::Derived);
  Made.Is.Sizes = Like.Sizes;
  Made.Data->Borrowed = Call.argument(0);
  Heap.Escape.expose(Call.argument(0));
  Heap.overwrite(Call.argument(0), 0);
  return give(Made);
}

/// Calls that give the tensor itself if it is as wanted, and otherwise a copy.
std::optional<Value> Model::convert(const Tensor &Self) {
  if (!isOneOf(Name, "contiguous to toType type_as cpu cuda clone pin_memory"))
    return std::nullopt;
  Description Wanted = Self.Is, Given;
  if (Name == "cpu" || Name == "cuda")
    Given.IsCuda = Numbers.constant(Name == "cuda");
  else if (Name != "contiguous" && Name != "pin_memory")
    Given = describeOptions(Next);
  Wanted.override(Given);
  Wanted.HasFormat |=
      Name == "contiguous" ? !isDefault(Next) : !holds(Self.IsContiguous);

  const Term *Moves = Given.IsCuda && Given.IsCuda != Self.Is.IsCuda
                          ? Numbers.binary(BO_NE, Given.IsCuda, Self.Is.IsCuda)
                          : Numbers.constant(0);
  const Term *IsCopy = Name == "clone" ? Numbers.constant(1) : Moves;
  if (Name == "contiguous" && isDefault(Next)) {
    if (holds(Self.IsContiguous))
      return share(*Subject);
    IsCopy = Numbers.negation(Self.IsContiguous);
  } else if (Given.Type && Given.Type != Self.Is.Type && fails(IsCopy)) {
    IsCopy = Numbers.binary(BO_NE, Given.Type, Self.Is.Type);
  }
  if (Name == "pin_memory")
    Wanted.OnHost = Space::Pinned;
  else if (Name == "clone" || (Name == "cpu" && !fails(Moves)))
    Wanted.OnHost = Space::Pageable;
  else if (!fails(Moves) && !Given.OnHost)
    // A download that does not block goes to pinned memory.
    Wanted.OnHost = isDefault(Next + 1) ? Space::Pageable : Space::Unknown;
  if (Given.IsCuda)
    Heap.Now.Queued.waitForAll();

  Tensor Made = allocate(Wanted);
  if (holds(IsCopy)) {
    use(*Self.Data);
    return give(Made);
  }
  lend(*Self.Data);
  // Callers in view say what they pass. Any other may pass what needs a copy.
  if (fails(IsCopy) || !IsCopy->hasOnly(Origin::Parameter))
    lend(*Made.Data);
  else if (!Eng.TU.Index.uses(Eng.Entries.Function).empty())
    Made.Data->IsCopy = IsCopy;
  return give(Made);
}

/// Calls whose result has the same elements, or some of them.
std::optional<Value> Model::view(const Tensor &Self) {
  Tensor Made = Self;
  Made.Is.Sizes = &newShape();
  bool IsIndexed = Call.Callee->getOverloadedOperator() == OO_Subscript &&
                   Call.typeAt(0)->isIntegerType();
  if (Name == "detach") {
    Made = Self;
  } else if (isOneOf(Name, "view view_as squeeze unsqueeze") ||
             (isOneOf(Name, "reshape reshape_as flatten") &&
              holds(Self.IsContiguous))) {
    Description Given =
        Next < Call.Arguments.size() ? describe(Next) : Description();
    if (Given.Type && !Name.ends_with("_as"))
      return std::nullopt;
    if (Given.Sizes) {
      Made.Is.Sizes->Rank = Given.Sizes->Rank;
      Made.Is.Sizes->Sizes = Given.Sizes->Sizes;
    }
    Made.Is.Sizes->Count = count(*Self.Is.Sizes);
    // PyTorch refuses most views of a tensor that is not contiguous.
    if (Self.Data->LaidOutBy && Name.starts_with("view"))
      Self.Data->LaidOutBy->IsLayoutAsked = true;
  } else if (isOneOf(Name, "t transpose permute")) {
    Made.Is.Sizes->Count = count(*Self.Is.Sizes);
    Made.IsContiguous = Name == "t" && rank(*Self.Is.Sizes)->Known == 2
                            ? Numbers.constant(0)
                            : Numbers.symbol(Origin::Parameter, Bool);
  } else if (IsIndexed || isOneOf(Name, "select narrow slice")) {
    Made.Part = Made.Is.Sizes;
    if (!IsIndexed || !holds(Self.IsContiguous))
      Made.IsContiguous = anyFlag();
    if (std::optional<int64_t> Rank = rank(*Self.Is.Sizes)->Known;
        Rank && IsIndexed) {
      llvm::SmallVector<const Term *> Rest;
      for (int64_t At = 1; At < *Rank; ++At)
        Rest.push_back(size(*Self.Is.Sizes, number(Numbers.constant(At))));
      Made.Is.Sizes = &shapeOf(Rest);
    }
  } else {
    return std::nullopt;
  }
  return give(Made);
}

/// Any other call may read, write and keep its tensors, and wait for the
/// device. It leaves the rest of the program's memory alone.
Value Model::compute() {
  bool IsInPlace =
      Name.ends_with("_") ||
      CXXOperatorCallExpr::isAssignmentOp(Call.Callee->getOverloadedOperator());
  bool Reshapes = Name.contains("_out") || Name.contains("resize") ||
                  isOneOf(Name, "set_ set_data reset t_ transpose_ squeeze_ "
                                "unsqueeze_ as_strided_ swapaxes_ swapdims_");
  llvm::SmallVector<Value, 4> Operands;
  if (Subject && !Next)
    Operands.push_back(*Subject);
  else if (!Subject && !isa<CXXConstructorDecl>(Call.Callee))
    invalidate(Eng, Call.Object.Is, QualType());
  bool TakesOptions = false;
  for (size_t Position = 0; Position < Call.Arguments.size(); ++Position) {
    QualType Type = Call.typeAt(Position);
    TakesOptions |= isOneOf(kindOf(Type), "TensorOptions Device DeviceType");
    if (isTensor(Type))
      Operands.push_back(Call.argument(Position));
    else
      invalidate(Eng, Call.argument(Position), Type);
  }
  // Scalars on the CPU mix with tensors on the GPU, so one of those decides.
  std::optional<Description> Place;
  for (const Value &Address : Operands) {
    Tensor Each = tensorAt(Address);
    if (Class == "TensorArg") {
      Known.Wrapped.push_back(Each.Data->LaidOutBy);
      Heap.storePointer(Call.Object.Is, Address);
      continue;
    }
    if (!Place || holds(Each.Is.IsCuda))
      Place = Each.Is;
    else if (Place->IsCuda != Each.Is.IsCuda && !holds(Place->IsCuda))
      Place = Description{anyFlag()};
    if (IsInPlace && !Reshapes)
      use(*Each.Data);
    else
      lend(*Each.Data);
    if (Reshapes)
      Heap.overwrite(Heap.loadPointer(displaced(Address, 0)), 0);
  }
  if (Place || isTensor(Call.Callee->getReturnType()))
    Heap.Now.Queued.waitForAll();
  if (Name.starts_with("check") && Name.ends_with("Contiguous"))
    for (TensorArgument *Each : Known.Wrapped)
      if (Each)
        Each->IsLayoutAsked = true;

  const Expr *Result = Call.expr();
  if (!Result || isa<CXXConstructorDecl>(Call.Callee))
    return {};
  if (!isTensor(Result->getType()))
    return Eng.Typed.conjureFor(Result, Name == "item" ? Origin::Data
                                                       : Origin::Derived);
  if (Result->isGLValue())
    return IsInPlace && Subject ? *Subject
                                : Eng.Typed.conjureFor(Result, Origin::Derived);
  Tensor Made = unknown(Origin::Derived);
  if (Place && !TakesOptions && !Name.starts_with("_"))
    Made.Is.override({Place->IsCuda, Place->PlacedBy});
  return give(Made);
}

Value Model::callOnTensors() {
  if (!Call.expr() || isa<CXXDestructorDecl>(Call.Callee))
    return {};
  if (Subject && Name == "defined") {
    Value Shared = Heap.loadPointer(displaced(*Subject, 0));
    return number(
        Numbers.binary(BO_NE, Eng.Math.termOf(Shared), Numbers.constant(0)));
  }
  std::optional<Value> Result;
  if (Subject)
    Result = query(tensorAt(*Subject));
  if (!Result && Call.expr()->isPRValue() && isTensor(Call.expr()->getType())) {
    Result = create();
    if (!Result && Subject)
      Result = convert(tensorAt(*Subject));
    if (!Result && Subject)
      Result = view(tensorAt(*Subject));
  }
  return Result ? *Result : compute();
}

/// An accessor is taken to begin with its pointer. Its strides are not known.
std::optional<Value> Model::callOnAccessor() {
  if (isOneOf(Name, "size stride"))
    return Eng.Typed.conjureFor(Call.expr(), Origin::Data);
  if (Name != "data" && Call.Callee->getOverloadedOperator() != OO_Subscript)
    return std::nullopt;
  Value First = Heap.loadPointer(displaced(Call.Object.Is, 0));
  if (!Call.expr()->isGLValue())
    return wrap(Eng, Call, First);
  return Eng.Math.advance(First, number(Numbers.symbol(Origin::Data)),
                          sizeOf(Eng.AST, Call.expr()->getType()));
}

} // namespace cuda_tidy::pytorch
