#include "checks/ir/Term.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include <cmath>

using namespace clang;

namespace cuda_tidy {

// A larger operand loses its shape.
constexpr unsigned MaxNodes = 400;
constexpr unsigned MaxListedUsers = 3;

static bool isBoolean(const Term &Number) {
  return Bool.range().contains(Number.Range);
}

static bool givesBoolean(BinaryOperatorKind Operator) {
  return Operator == BO_EQ || Operator == BO_LT || Operator == BO_LAnd ||
         Operator == BO_LOr;
}

static bool isNegationOf(const Term *A, const Term *B) {
  return A->is(BO_EQ) && A->Left == B && A->Right->Known == 0;
}

static IntType typeFor(const Interval &Values) {
  return Int64.range().contains(Values) ? Int64 : UInt64;
}

Term *Terms::create(Term::Form Is, IntType Type, Interval Range) {
  auto *Made = new (Storage) Term;
  Made->Is = Is;
  Made->Type = Type;
  Made->Range = Range;
  Made->Id = Count++;
  return Made;
}

const Term *Terms::constant(Wide Value) {
  bool IsSmall = Value >= 0 && Value < SmallCount;
  const Term *&Slot = IsSmall ? SmallConstants[Value] : Constants[Value];
  if (!Slot) {
    Interval Range = Interval::exactly(Value);
    Term *Made = create(Term::Constant, typeFor(Range), Range);
    Made->Known = static_cast<int64_t>(Value);
    Slot = Made;
  }
  return Slot;
}

const Term *Terms::symbol(Origin From, IntType Type, Interval Range) {
  Term *Made = create(Term::Symbol, Type, Range);
  Made->From = From;
  return Made;
}

const Term *Terms::sizeOf(const UnaryExprOrTypeTraitExpr &Size, int64_t Value) {
  const Term *&Slot = StandIns[&Size];
  if (!Slot) {
    Term *Made = create(Term::SizeOf, UInt64, Interval::exactly(Value));
    Made->Size = &Size;
    Made->Known = Value;
    Slot = Made;
  }
  return Slot;
}

const Term *Terms::real(double Value, bool Truncated) {
  Truncated &= std::abs(Value) < 0x1p62;
  const Term *&Slot = Reals[{llvm::bit_cast<uint64_t>(Value), Truncated}];
  if (!Slot) {
    Term *Made = create(Term::Real, Int64, Int64.range());
    Made->RealValue = Value;
    if (Truncated) {
      Made->Known = static_cast<int64_t>(Value);
      Made->Range = Interval::exactly(*Made->Known);
    }
    Slot = Made;
  }
  return Slot;
}

const Term *Terms::anyReal() {
  if (!Floating) {
    Term *Made = create(Term::AnyReal, Int64, Int64.range());
    Made->From = Origin::Data;
    Floating = Made;
  }
  return Floating;
}

const Term *Terms::flatten(const Term *Large) {
  if (!Large || Large->Nodes <= MaxNodes)
    return Large;
  if (Large->Known)
    return constant(Large->Range.Lo);
  const Term *&Slot = StandIns[Large];
  if (!Slot)
    Slot = symbol(Large->From | Origin::Widened, Large->Type, Large->Range);
  return Slot;
}

static auto shapeOf(const Term &Whole) {
  return std::tuple(Whole.Type.code() << 16 | unsigned(Whole.Operator) << 8 |
                        Whole.Is,
                    Whole.Left, Whole.Right, Whole.Condition);
}

bool Terms::Compound::isEqual(const Compound &A, const Compound &B) {
  return A.Hash == B.Hash &&
         (A.Is == B.Is || (A.Is && B.Is && shapeOf(*A.Is) == shapeOf(*B.Is)));
}

Term *Terms::createLike(const Term &Wanted) {
  Term *Made = create(Wanted.Is, Wanted.Type, Wanted.Range);
  Made->Operator = Wanted.Operator;
  Made->Left = Wanted.Left;
  Made->Right = Wanted.Right;
  Made->Condition = Wanted.Condition;
  bool IsKnown = Wanted.Range.isSingle();
  for (const Term *Operand : {Made->Left, Made->Right, Made->Condition})
    if (Operand) {
      Made->From = Made->From | Operand->From;
      Made->Nodes += Operand->Nodes;
      IsKnown &= Operand->Known.has_value();
    }
  if (IsKnown)
    Made->Known = static_cast<int64_t>(Wanted.Range.Lo);
  return Made;
}

/// Wanted has its form, type, operands and range.
const Term *Terms::intern(Term &Wanted) {
  const Term *Newest = Wanted.Left = flatten(Wanted.Left);
  for (const Term *Operand : {Wanted.Right = flatten(Wanted.Right),
                             Wanted.Condition = flatten(Wanted.Condition)})
    if (Operand && Operand->Id > Newest->Id)
      Newest = Operand;

  // Most terms are used once or twice, while they are still in the processor's
  // cache. The table, which is not, takes only the further uses.
  auto Shape = shapeOf(Wanted);
  unsigned Users = 0;
  for (const Term *User = Newest->FirstUser; User;
       User = User->NextUser, ++Users)
    if (shapeOf(*User) == Shape)
      return User;
  if (Users < MaxListedUsers) {
    Term *Made = createLike(Wanted);
    Made->NextUser = std::exchange(Newest->FirstUser, Made);
    return Made;
  }
  auto [Slot, IsNew] = Compounds.insert(
      {llvm::DenseMapInfo<decltype(Shape)>::getHashValue(Shape), &Wanted});
  return IsNew ? Slot->Is = createLike(Wanted) : Slot->Is;
}

const Term *Terms::truth(const Term *Condition) {
  return isBoolean(*Condition) ? Condition : negation(negation(Condition));
}

const Term *Terms::simplifyEquality(const Term *Left, const Term *Right) {
  if (Left == Right)
    return constant(1);
  if (!Right->Known)
    return Left->Known || Left->Id > Right->Id ? binary(BO_EQ, Right, Left)
                                               : nullptr;
  if (Right->Is != Term::Constant)
    return binary(BO_EQ, Left, constant(Right->Range.Lo));
  // A conversion that loses no bits keeps zero apart from the rest.
  if (Right->Known == 0 && Left->Is == Term::Cast &&
      Left->Type.Bits >= Left->Left->Type.Bits)
    return binary(BO_EQ, Left->Left, Right);
  if (Right->Known == 1 && isBoolean(*Left))
    return Left;
  if (Right->Known == 0 && Left->is(BO_EQ) && Left->Right->Known == 0 &&
      isBoolean(*Left->Left))
    return Left->Left;
  // A flag that two paths set differently stands for their condition.
  if (Left->Is == Term::Select && (Left->Left->Known || Left->Right->Known))
    return select(Left->Condition, binary(BO_EQ, Left->Left, Right),
                  binary(BO_EQ, Left->Right, Right));
  return nullptr;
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
    return simplifyEquality(Left, Right);
  case BO_LT:
    return Left == Right ? constant(0) : nullptr;
  case BO_LAnd:
  case BO_LOr:
    if (isNegationOf(Left, Right) || isNegationOf(Right, Left))
      return constant(Operator == BO_LOr);
    if (Left == Right || Left->Range.truth() == (Operator == BO_LAnd))
      return truth(Right);
    return Right->Range.truth() == (Operator == BO_LAnd) ? truth(Left)
                                                         : nullptr;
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
                          const Term *Right, IntType Type) {
  if (Left->isFloating() || Right->isFloating())
    return symbol(Origin::Data, Type);
  Term Wanted;
  Wanted.Is = Term::Binary;
  Wanted.Type = givesBoolean(Operator) ? Bool : Type;
  Wanted.Operator = Operator;
  Wanted.Left = Left;
  Wanted.Right = Right;
  Wanted.Range = compute(Operator, Left->Range, Right->Range, Wanted.Type);
  if (givesBoolean(Operator) && Wanted.Range.isSingle())
    return constant(Wanted.Range.Lo);
  const Term *Simple = simplify(Operator, Left, Right);
  return Simple ? Simple : intern(Wanted);
}

const Term *Terms::cast(const Term *Operand, IntType To) {
  if (Operand->isFloating())
    return symbol(Origin::Data, To);
  if (To.range().contains(Operand->Range))
    return Operand;
  if (Operand->Is == Term::Cast && Operand->Type.Bits >= To.Bits)
    return cast(Operand->Left, To);
  if (Operand->Is == Term::Constant)
    return constant(To.wrap(Operand->Range.Lo));
  Term Wanted;
  Wanted.Is = Term::Cast;
  Wanted.Type = To;
  Wanted.Left = Operand;
  Wanted.Range = To.wrap(Operand->Range);
  return intern(Wanted);
}

Interval rangeOfSelect(const Term &Choice, Interval IfTrue, Interval IfFalse) {
  const Term *Test = Choice.Condition, *Chosen = Choice.Left,
             *Other = Choice.Right;
  if (Test->is(BO_EQ) && Test->Right->Known == 0) {
    Test = Test->Left;
    std::swap(Chosen, Other);
  }
  if (Test->is(BO_LT) && Test->Left == Chosen && Test->Right == Other)
    return {std::min(IfTrue.Lo, IfFalse.Lo), std::min(IfTrue.Hi, IfFalse.Hi)};
  if (Test->is(BO_LT) && Test->Left == Other && Test->Right == Chosen)
    return {std::max(IfTrue.Lo, IfFalse.Lo), std::max(IfTrue.Hi, IfFalse.Hi)};
  return IfTrue.hull(IfFalse);
}

const Term *Terms::select(const Term *Condition, const Term *IfTrue,
                          const Term *IfFalse) {
  if (std::optional<bool> Holds = Condition->Range.truth())
    return *Holds ? IfTrue : IfFalse;
  if (IfTrue == IfFalse || (IfTrue->Known && IfTrue->Range == IfFalse->Range))
    return IfTrue;
  if (IfTrue->isFloating() || IfFalse->isFloating())
    return anyReal();
  if (isBoolean(*IfTrue) && isBoolean(*IfFalse)) {
    if (IfFalse->Known)
      return *IfFalse->Known ? either(negation(Condition), IfTrue)
                             : both(Condition, IfTrue);
    if (IfTrue->Known)
      return *IfTrue->Known ? either(Condition, IfFalse)
                            : both(negation(Condition), IfFalse);
  }
  Term Wanted;
  Wanted.Is = Term::Select;
  Wanted.Condition = Condition;
  Wanted.Left = IfTrue;
  Wanted.Right = IfFalse;
  Wanted.Range = rangeOfSelect(Wanted, IfTrue->Range, IfFalse->Range);
  Wanted.Type = typeFor(Wanted.Range);
  return intern(Wanted);
}

const Term *Terms::ratio(const Term *Numerator, const Term *Denominator) {
  if (Denominator->Range.Lo <= 0 || Numerator->has(Origin::Data))
    return anyReal();
  Term Wanted;
  Wanted.Is = Term::Ratio;
  Wanted.Left = Numerator;
  Wanted.Right = Denominator;
  Wanted.Range = Int64.range();
  return intern(Wanted);
}

const Term *Terms::substitute(const Term *Whole, Substitution &Replaced) {
  if (const Term *Done = Replaced.lookup(Whole))
    return Done;
  if (Whole->Known || !Whole->Left || Whole->isFloating())
    return Whole;
  const Term *Left = substitute(Whole->Left, Replaced);
  const Term *Made =
      Whole->Is == Term::Cast ? cast(Left, Whole->Type)
      : Whole->Is == Term::Select
          ? select(substitute(Whole->Condition, Replaced), Left,
                   substitute(Whole->Right, Replaced))
          : binary(Whole->Operator, Left, substitute(Whole->Right, Replaced),
                   Whole->Type);
  return Replaced[Whole] = Made;
}

bool Term::any(llvm::function_ref<bool(const Term &)> Test) const {
  return Test(*this) || (Condition && Condition->any(Test)) ||
         (Left && Left->any(Test)) || (Right && Right->any(Test));
}

llvm::SmallVector<const Term *, 4> Term::symbols() const {
  llvm::SmallVector<const Term *, 4> Found;
  any([&](const Term &Each) {
    if (Each.Is == Symbol && !llvm::is_contained(Found, &Each))
      Found.push_back(&Each);
    return false;
  });
  return Found;
}

static const char *spell(BinaryOperatorKind Operator) {
  switch (Operator) {
#define BINARY_OPERATION(Name, Spelling)                                       \
  case BO_##Name:                                                              \
    return Spelling;
#include "clang/AST/OperationKinds.def"
  }
  return "";
}

std::string Term::str() const {
  switch (Is) {
  case Constant:
    return toString(Range.Lo);
  case Symbol:
    return "$" + std::to_string(Id);
  case SizeOf:
    return "sizeof:" + toString(Range.Lo);
  case Binary:
    return "(" + Left->str() + " " + spell(Operator) + " " + Right->str() + ")";
  case Cast:
    return (Type.IsSigned ? "int" : "uint") + std::to_string(Type.Bits) + "(" +
           Left->str() + ")";
  case Select:
    return "(" + Condition->str() + " ? " + Left->str() + " : " + Right->str() +
           ")";
  case Real:
    return std::to_string(RealValue);
  case Ratio:
    return "(" + Left->str() + " over " + Right->str() + ")";
  case AnyReal:
    break;
  }
  return "real";
}

} // namespace cuda_tidy
