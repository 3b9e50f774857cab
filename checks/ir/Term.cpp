#include "checks/ir/Term.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace clang;

namespace cuda_tidy {

// Deeper terms lose their shape, so that walking one takes bounded time.
constexpr unsigned MaxDepth = 10;

std::optional<int64_t> fold(BinaryOperatorKind Operator, int64_t Left,
                            int64_t Right) {
  bool Shifts = Left >= 0 && Right >= 0 && Right < 63;
  switch (Operator) {
  case BO_Add:
    return llvm::checkedAdd(Left, Right);
  case BO_Sub:
    return llvm::checkedSub(Left, Right);
  case BO_Mul:
    return llvm::checkedMul(Left, Right);
  case BO_Div:
    return Right > 0 ? std::optional(Left / Right) : std::nullopt;
  case BO_Rem:
    return Right > 0 ? std::optional(Left % Right) : std::nullopt;
  case BO_Shl:
    return Shifts ? llvm::checkedMul(Left, int64_t{1} << Right) : std::nullopt;
  case BO_Shr:
    return Shifts ? std::optional(Left >> Right) : std::nullopt;
  case BO_And:
    return Left & Right;
  case BO_Or:
    return Left | Right;
  case BO_Xor:
    return Left ^ Right;
  case BO_EQ:
    return Left == Right;
  case BO_LT:
    return Left < Right;
  case BO_LAnd:
    return Left && Right;
  case BO_LOr:
    return Left || Right;
  default:
    return std::nullopt;
  }
}

static std::optional<int64_t> minimum(BinaryOperatorKind Operator,
                                      const Term &Left, const Term &Right) {
  if (!Left.Minimum || !Right.Minimum)
    return std::nullopt;
  bool Rises =
      Operator == BO_Add || (Operator == BO_Sub && Right.Known) ||
      (Operator == BO_Mul && *Left.Minimum >= 0 && *Right.Minimum >= 0);
  return Rises ? fold(Operator, *Left.Minimum, *Right.Minimum) : std::nullopt;
}

Term *Terms::create(Term::Form Is) {
  auto *Made = new (Storage) Term;
  Made->Is = Is;
  Made->Id = Count++;
  return Made;
}

const Term *Terms::constant(int64_t Value) {
  const Term *&Slot = Constants[Value];
  if (!Slot) {
    Term *Made = create(Term::Constant);
    Made->Known = Made->Minimum = Value;
    Slot = Made;
  }
  return Slot;
}

const Term *Terms::real(double Value, bool Truncated) {
  Term *Made = create(Term::Real);
  Made->RealValue = Value;
  if (Truncated && std::abs(Value) < 0x1p62)
    Made->Known = Made->Minimum = static_cast<int64_t>(Value);
  return Made;
}

const Term *Terms::symbol(bool Varies, std::optional<int64_t> Minimum) {
  Term *Made = create(Term::Symbol);
  Made->Varies = Varies;
  Made->Minimum = Minimum;
  return Made;
}

const Term *Terms::sizeOf(const UnaryExprOrTypeTraitExpr &Size, int64_t Value) {
  const Term *&Slot = ByOrigin[&Size];
  if (!Slot) {
    Term *Made = create(Term::SizeOf);
    Made->Size = &Size;
    Made->Known = Made->Minimum = Value;
    Slot = Made;
  }
  return Slot;
}

const Term *Terms::flatten(const Term *Deep) {
  if (Deep->Depth < MaxDepth)
    return Deep;
  if (Deep->Known)
    return constant(*Deep->Known);
  const Term *&Slot = ByOrigin[Deep];
  return Slot ? Slot : Slot = symbol(Deep->Varies, Deep->Minimum);
}

const Term *Terms::simplify(BinaryOperatorKind Operator, const Term *Left,
                            const Term *Right) {
  switch (Operator) {
  case BO_NE:
    return negation(binary(BO_EQ, Left, Right));
  case BO_GT:
    return binary(BO_LT, Right, Left);
  case BO_GE:
    return negation(binary(BO_LT, Left, Right));
  case BO_LE:
    return negation(binary(BO_LT, Right, Left));
  case BO_EQ:
    if (Left->Known && !Right->Known)
      return binary(BO_EQ, Right, Left);
    return Left == Right ? constant(1) : nullptr;
  case BO_LT:
    return Left == Right ? constant(0) : nullptr;
  case BO_Sub:
    return Left == Right ? constant(0) : Right->Known == 0 ? Left : nullptr;
  case BO_Add:
    return Left->Known == 0 ? Right : Right->Known == 0 ? Left : nullptr;
  case BO_Mul:
    return Left->Known == 0 || Right->Known == 0 ? constant(0) : nullptr;
  default:
    return nullptr;
  }
}

const Term *Terms::binary(BinaryOperatorKind Operator, const Term *Left,
                          const Term *Right) {
  if (const Term *Simple = simplify(Operator, Left, Right))
    return Simple;
  Left = flatten(Left);
  Right = flatten(Right);
  const Term *&Slot = Binaries[{Operator, Left, Right}];
  if (Slot)
    return Slot;
  Term *Made = create(Term::Binary);
  Made->Operator = Operator;
  Made->Left = Left;
  Made->Right = Right;
  Made->Varies = Left->Varies || Right->Varies;
  Made->Depth = 1 + std::max(Left->Depth, Right->Depth);
  if (Left->Known && Right->Known)
    Made->Known = fold(Operator, *Left->Known, *Right->Known);
  Made->Minimum = Made->Known ? Made->Known : minimum(Operator, *Left, *Right);
  return Slot = Made;
}

std::string Term::str() const {
  switch (Is) {
  case Constant:
    return std::to_string(*Known);
  case Real:
    return std::to_string(RealValue);
  case Symbol:
    return "$" + std::to_string(Id);
  case SizeOf:
    return "sizeof(" + Size->getTypeOfArgument().getAsString() + ")";
  case Binary:
    break;
  }
  return llvm::formatv("({0} {1} {2})", Left->str(),
                       BinaryOperator::getOpcodeStr(Operator), Right->str());
}

} // namespace cuda_tidy
