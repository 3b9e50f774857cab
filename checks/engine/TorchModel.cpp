// Tells which calls are PyTorch's, and chooses the part of the model for each.
#include "checks/engine/Torch.h"

using namespace clang;

namespace cuda_tidy {
namespace pytorch {

static bool isOurs(const Decl *Member) {
  return isOneOf(libraryOf(Member), "at c10 torch caffe2");
}

llvm::StringRef kindOf(QualType Type) {
  const TagDecl *Tag =
      Type.isNull() ? nullptr : Type.getNonReferenceType()->getAsTagDecl();
  if (nameOf(Tag) == "optional")
    return kindOf(typeArgument(dyn_cast<CXXRecordDecl>(Tag), 0));
  return isOurs(Tag) ? nameOf(Tag) : "";
}

bool isTensor(QualType Type) {
  return isOneOf(kindOf(Type), "Tensor TensorBase") &&
         nameOf(Type.getNonReferenceType()->getAsTagDecl()) != "optional";
}

Model::Model(Engine &Eng, const Invocation &Call)
    : Eng(Eng), Heap(Eng.Heap), Numbers(Eng.Numbers),
      Known(*(Eng.Torch ? Eng.Torch
                        : Eng.Torch = std::make_shared<TorchState>())),
      Call(Call), Name(nameOf(Call.Callee)), Class(nameOf(classOf(Call))) {
  if (isOneOf(Class, "Tensor TensorBase")) {
    Subject = Call.Object.Is;
  } else if (Class.empty() && !Call.Arguments.empty() &&
             isTensor(Call.typeAt(0))) {
    Subject = Call.argument(0);
    Next = 1;
  }
}

namespace {

/// An optional tensor is taken to begin with the tensor.
std::optional<Value> callOnOptional(Engine &Eng, const Invocation &Call) {
  QualType Held = typeArgument(classOf(Call), 0);
  llvm::StringRef Name = nameOf(Call.Callee);
  OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
  if (kindOf(Held).empty() || Eng.frame().OnDevice)
    return std::nullopt;
  if (!isTensor(Held))
    return isa<CXXConstructorDecl>(Call.Callee)
               ? Model(Eng, Call).callOnDescription()
               : std::nullopt;
  if (Name == "value" || Operator == OO_Star || Operator == OO_Arrow)
    return Call.Object.Is;
  if (Name == "has_value" || isa<CXXConversionDecl>(Call.Callee))
    return Eng.Typed.load(displaced(Call.Object.Is, sizeOf(Eng.AST, Held)),
                          Eng.AST.BoolTy);
  return std::nullopt;
}

/// Whether it is given code, or an object that may hold some.
bool takesCode(const Engine &Eng, const Invocation &Call) {
  for (size_t Position = 0; Position < Call.Arguments.size(); ++Position) {
    QualType Type = Call.typeAt(Position).getNonReferenceType();
    const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
    if (Type->isFunctionType() || Type->isFunctionPointerType() ||
        nameOf(Class) == "function" ||
        (Class && Eng.TU.Index.isUserCode(*Class)))
      return true;
  }
  return false;
}

/// `AT_DISPATCH_*` shows that the code expects each of its types.
Value dispatch(Engine &Eng, const Invocation &Call) {
  Value Type = scalarAt(Eng, Call, 0);
  return Type.known() ? Type
                      : Eng.Typed.conjureFor(Call.expr(), Origin::Outside);
}

} // namespace
} // namespace pytorch

std::optional<Value> callTorch(Engine &Eng, const Invocation &Call) {
  using namespace pytorch;
  llvm::StringRef Name = nameOf(Call.Callee), Class = nameOf(classOf(Call));
  if (Class == "optional")
    return callOnOptional(Eng, Call);
  if (Name == "scalar_type" && libraryOf(Call.Callee) == "detail" &&
      kindOf(Call.Callee->getReturnType()) == "ScalarType")
    return dispatch(Eng, Call);
  if (!isOurs(Call.Callee))
    return std::nullopt;
  Model Torch(Eng, Call);
  if (Class.contains("TensorAccessor"))
    return Torch.callOnAccessor();
  if (Eng.frame().OnDevice || takesCode(Eng, Call))
    return std::nullopt;
  if (std::optional<Value> Result = Torch.callOnStreams())
    return Result;
  if (std::optional<Value> Result = Torch.callOnDescription())
    return Result;
  if (isOneOf(Class, "Tensor TensorBase") &&
      (isa<CXXConstructorDecl, CXXDestructorDecl>(Call.Callee) ||
       Call.Callee->getOverloadedOperator() == OO_Equal))
    return Torch.callSpecialMember();

  // The rest, such as autograd, modules and events, may run any code.
  llvm::StringRef Scope = nameOf(dyn_cast<NamedDecl>(
      Call.Callee->getDeclContext()->getEnclosingNamespaceContext()));
  bool IsPlain =
      Class.empty()
          ? isOneOf(Scope, "at c10 torch caffe2 detail headeronly")
          : isOneOf(Class, "Tensor TensorBase TensorArg Scalar Half BFloat16 "
                           "ArrayRef HeaderOnlyArrayRef OptionalArrayRef "
                           "TensorIndex Slice Context NoGradGuard TypeMeta "
                           "Device TensorOptions DeprecatedTypeProperties");
  if (!IsPlain || Name.contains("backward"))
    return std::nullopt;
  return Torch.callOnTensors();
}

} // namespace cuda_tidy
