// std::function, which is taken to begin with the address of its target.
#include "checks/engine/Models.h"

using namespace clang;

namespace cuda_tidy {

/// The target of a new std::function: a function, or its own copy of a closure.
static Value targetOf(Engine &Eng, const Invocation &Call) {
  QualType Given = Call.typeAt(0).getNonReferenceType();
  const CXXRecordDecl *Class = Given->getAsCXXRecordDecl();
  if (Given->isFunctionType() || Given->isFunctionPointerType())
    return scalarAt(Eng, Call, 0);
  Value Closure = Call.argument(0);
  if (Class && Class == classOf(Call)) {
    Closure = Eng.Heap.loadPointer(Closure);
    if (!Closure.region() || Closure.Target->Is == Region::Code)
      return Closure;
    Class = objectOf(*Closure.Target).Class;
  }
  if (!Class || !Class->isLambda() || Class->isGenericLambda() ||
      !Class->isTriviallyCopyable())
    return {};
  QualType Type = Eng.AST.getCanonicalTagType(Class);
  Value Copy = Eng.Births.temporary(Type, Contents::Opaque);
  Eng.Heap.copy(Copy, Closure, sizeOf(Eng.AST, Type));
  return Copy;
}

std::optional<Value> callFunction(Engine &Eng, const Invocation &Call) {
  if (nameOf(classOf(Call)) != "function" || libraryOf(Call.Callee) != "std")
    return std::nullopt;
  Value Self = displaced(Call.Object.Is, 0);
  OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
  if (isa<CXXDestructorDecl>(Call.Callee))
    return Value();
  if ((isa<CXXConstructorDecl>(Call.Callee) || Operator == OO_Equal) &&
      Call.Arguments.size() == 1) {
    Value Target = targetOf(Eng, Call);
    if (!Target.Target)
      return std::nullopt;
    Eng.Heap.storePointer(Self, Target);
    return Self;
  }
  Value Target = Operator == OO_Call ? Eng.Heap.loadPointer(Self) : Value();
  if (!Target.region())
    return std::nullopt;
  const CXXRecordDecl *Closure = objectOf(*Target.Target).Class;
  Invocation Inner{Call.At, nullptr, {}, Call.Arguments};
  if (Target.Target->Is == Region::Code) {
    Inner.Callee = cast<FunctionDecl>(Target.Target->Decl);
  } else if (Closure && Closure->isLambda()) {
    Inner.Callee = Closure->getLambdaCallOperator();
    Inner.Object.Is = Target;
  }
  // A conversion on the way would need a value of its own.
  const FunctionDecl *Callee = Inner.Callee;
  if (!Callee || Callee->getNumParams() != Call.Arguments.size() ||
      !Eng.TU.Index.isUserCode(*Callee) ||
      !Eng.AST.hasSameFunctionTypeIgnoringExceptionSpec(
          Eng.AST.getFunctionType(
              Callee->getReturnType(),
              Callee->getType()->castAs<FunctionProtoType>()->getParamTypes(),
              {}),
          typeArgument(classOf(Call), 0)))
    return std::nullopt;
  return Eng.Calls.invoke(Inner);
}

} // namespace cuda_tidy
