// The small functions that sizes and indices go through, and `dim3`.
#include "checks/engine/Models.h"
#include "checks/engine/Reals.h"

using namespace clang;

namespace cuda_tidy {
namespace {

QualType valueTypeAt(const Invocation &Call, size_t Position) {
  return Call.typeAt(Position).getNonReferenceType();
}

/// `dim3(x, y, z)`.
std::optional<Value> constructDimensions(Engine &Eng, const Invocation &Call) {
  if (!isa<CXXConstructorDecl>(Call.Callee) ||
      nameOf(classOf(Call)) != "dim3" || Call.Arguments.size() != 3)
    return std::nullopt;
  for (auto [Member, Given] :
       llvm::zip(classOf(Call)->fields(), Call.Arguments))
    Eng.Typed.store(memberOf(Call.Object.Is, *Member), Member->getType(),
                    Given.Is);
  return Value();
}

/// Null for a function that is none of them.
const Term *ofIntegers(Terms &Numbers, llvm::StringRef Name,
                       llvm::ArrayRef<const Term *> Given, IntType Type) {
  auto Less = [&](const Term *A, const Term *B) {
    return Numbers.binary(BO_LT, A, B);
  };
  auto Least = [&](const Term *A, const Term *B) {
    return Numbers.select(Less(B, A), B, A);
  };
  auto Greatest = [&](const Term *A, const Term *B) {
    return Numbers.select(Less(A, B), B, A);
  };
  const Term *Zero = Numbers.constant(0);
  if (Given.size() == 1 && isOneOf(Name, "abs labs llabs"))
    return Numbers.select(Less(Given[0], Zero),
                          Numbers.binary(BO_Sub, Zero, Given[0], Type),
                          Given[0]);
  if (Given.size() == 3 && Name == "clamp")
    return Least(Greatest(Given[0], Given[1]), Given[2]);
  if (Given.size() != 2)
    return nullptr;
  if (isOneOf(Name, "min umin llmin ullmin"))
    return Least(Given[0], Given[1]);
  if (isOneOf(Name, "max umax llmax ullmax"))
    return Greatest(Given[0], Given[1]);
  if (isOneOf(Name, "ceil_div ATenCeilDiv THCCeilDiv"))
    return Numbers.binary(
        BO_Div,
        Numbers.binary(BO_Sub, Numbers.binary(BO_Add, Given[0], Given[1], Type),
                       Numbers.constant(1), Type),
        Given[1], Type);
  return isOneOf(Name, "__mul24 __umul24")
             ? Numbers.binary(BO_Mul, Given[0], Given[1], Type)
             : nullptr;
}

} // namespace

std::optional<Value> callInteger(Engine &Eng, const Invocation &Call) {
  if (classOf(Call))
    return constructDimensions(Eng, Call);
  llvm::StringRef Name = nameOf(Call.Callee);
  Name.consume_front("__builtin_");
  if (Call.Arguments.size() == 1 && isOneOf(Name, "ceil ceilf floor floorf") &&
      Call.typeAt(0)->isArithmeticType()) {
    Value Real =
        Eng.Math.convert(Call.argument(0), Call.typeAt(0), Eng.AST.DoubleTy);
    return number(reals::rounded(Eng.Numbers, *Real.Amount, Name[0] == 'c'));
  }

  QualType Result = Call.Callee->getReturnType().getNonReferenceType();
  std::optional<IntType> Type = intTypeOf(Eng.AST, Result);
  const Term *One = Eng.Numbers.constant(1);
  llvm::SmallVector<const Term *, 3> Given(Call.Arguments.size(), One);
  if (!Type || !ofIntegers(Eng.Numbers, Name, Given, *Type) ||
      !llvm::all_of(llvm::seq(Given.size()), [&](size_t Position) {
        return intTypeOf(Eng.AST, valueTypeAt(Call, Position));
      }))
    return std::nullopt;
  for (auto [Position, Operand] : llvm::enumerate(Given))
    Operand =
        Eng.Numbers.cast(Eng.Math.termOf(scalarAt(Eng, Call, Position)), *Type);
  Value Computed = number(ofIntegers(Eng.Numbers, Name, Given, *Type));
  if (!Call.Callee->getReturnType()->isReferenceType())
    return Computed;
  Value Place = Eng.Births.temporary(Result, Contents::Opaque);
  Eng.Typed.store(Place, Result, Computed);
  return Place;
}

} // namespace cuda_tidy
