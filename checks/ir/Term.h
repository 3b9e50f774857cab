// Numbers as the program computes them, in C++'s types. A term keeps its shape,
// so that `n * sizeof(float)` is still a count times a size after it has passed
// through variables and calls.
#pragma once

#include "checks/ir/Integers.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include <map>

namespace clang {
class UnaryExprOrTypeTraitExpr;
} // namespace clang

namespace cuda_tidy {

/// Where an unknown number comes from. A term has the origins of all of its
/// symbols.
enum class Origin : uint16_t {
  None = 0,
  /// An argument of the function that the run started from.
  Parameter = 1 << 0,
  /// The environment, a file or the user gave it.
  Outside = 1 << 1,
  /// A coordinate of a thread or a block in one launch.
  Thread = 1 << 2,
  /// The number of rounds that a loop has made.
  Round = 1 << 3,
  /// An element of an array, or a floating result.
  Data = 1 << 4,
  /// What other code left in a global variable.
  Global = 1 << 5,
  /// Likewise in a member, or behind a pointer.
  Stored = 1 << 6,
  /// Unseen code returned it, and was given nothing but literals.
  Unseen = 1 << 7,
  /// Unseen code computed it from the program's own values.
  Derived = 1 << 8,
  /// The analysis gave up following it, in a loop or for its size.
  Widened = 1 << 9,
  /// What a CUDA call returned.
  Status = 1 << 10,
  /// The runtime reported it about the machine.
  Device = 1 << 11,
  /// It tells where memory lies, or which side can reach it.
  Placement = 1 << 12,
  /// The numeric value of a pointer.
  Address = 1 << 13,
  /// What an OpenACC or OpenMP directive makes of the code.
  Offloading = 1 << 14,
};

constexpr Origin operator|(Origin A, Origin B) {
  return Origin(uint16_t(A) | uint16_t(B));
}

/// It differs between the elements that the code works on.
constexpr Origin PerElement = Origin::Thread | Origin::Round | Origin::Data;

/// Terms are shared: the same pointer means the same number.
struct Term {
  enum Form : uint8_t {
    Constant,
    Symbol,
    SizeOf,
    Binary,
    Cast,   ///< Left, converted to Type with a possible change of value.
    Select, ///< Condition ? Left : Right.
    Real,   ///< A floating constant; with Known, converted to an integer.
    Ratio,  ///< The floating quotient of Left and a positive Right.
    AnyReal,
  };
  Form Is = Symbol;
  IntType Type;
  Origin From = Origin::None;
  clang::BinaryOperatorKind Operator = clang::BO_Add;
  /// Its key in all Ranges; 0 until one of them learns something about it.
  mutable unsigned FactKey = 0;
  const Term *Left = nullptr, *Right = nullptr, *Condition = nullptr;
  /// The first of a short list of terms whose newest operand it is.
  mutable const Term *FirstUser = nullptr;
  /// The values that it can have on any path.
  Interval Range;
  /// The low 64 bits of its value, if it has no unknown part.
  std::optional<int64_t> Known;
  double RealValue = 0;
  const clang::UnaryExprOrTypeTraitExpr *Size = nullptr;
  /// Rises as terms are made, so that operands come first.
  unsigned Id = 0;
  /// The nodes of the term as a tree. There is a limit, so any walk is short.
  unsigned Nodes = 1;
  const Term *NextUser = nullptr;

  bool has(Origin Any) const { return (uint16_t(From) & uint16_t(Any)) != 0; }
  bool hasOnly(Origin These) const { return (From | These) == These; }
  bool is(clang::BinaryOperatorKind Wanted) const {
    return Is == Binary && Operator == Wanted;
  }
  bool isFloating() const { return Is >= Real && !Known; }
  /// Without conversions between `int`, `size_t` and their kin, for questions
  /// about its shape.
  const Term &bare() const {
    return Is == Cast && Type.Bits >= 32 ? Left->bare() : *this;
  }
  /// Whether Test holds for it, or for a term in it at any depth.
  bool any(llvm::function_ref<bool(const Term &)> Test) const;
  bool mentions(const Term &Part) const {
    return any([&](const Term &Each) { return &Each == &Part; });
  }
  /// Each once, in the order in which they are met.
  llvm::SmallVector<const Term *, 4> symbols() const;
  std::string str() const;
};

/// The values of a Select whose sides lie within these intervals. It knows that
/// `a < b ? a : b` is no larger than either.
Interval rangeOfSelect(const Term &Choice, Interval IfTrue, Interval IfFalse);

class Terms {
public:
  const Term *constant(Wide Value);
  const Term *symbol(Origin From, IntType Type = Int64) {
    return symbol(From, Type, Type.range());
  }
  const Term *symbol(Origin From, IntType Type, Interval Range);
  const Term *sizeOf(const clang::UnaryExprOrTypeTraitExpr &Size,
                     int64_t Value);

  /// The operands must be in Type already, as C++'s conversions leave them.
  /// Comparisons come out in terms of `==` and `<` alone.
  const Term *binary(clang::BinaryOperatorKind Operator, const Term *Left,
                     const Term *Right, IntType Type = Int64);
  /// The operand itself where the conversion keeps every value.
  const Term *cast(const Term *Operand, IntType To);
  const Term *select(const Term *Condition, const Term *IfTrue,
                     const Term *IfFalse);

  const Term *truth(const Term *Condition);
  const Term *negation(const Term *Condition) {
    return binary(clang::BO_EQ, Condition, constant(0));
  }
  /// For these two, null stands for true.
  const Term *both(const Term *A, const Term *B) {
    return A && B ? binary(clang::BO_LAnd, A, B) : A ? A : B;
  }
  const Term *either(const Term *A, const Term *B) {
    return A && B ? binary(clang::BO_LOr, A, B) : nullptr;
  }

  /// A floating constant; with Truncated, after conversion to an integer.
  const Term *real(double Value, bool Truncated = false);
  const Term *ratio(const Term *Numerator, const Term *Denominator);
  const Term *anyReal();

  /// The term with some of its parts replaced. It adds what it makes to the
  /// map, so that further terms share the work.
  using Substitution = llvm::DenseMap<const Term *, const Term *>;
  const Term *substitute(const Term *Whole, Substitution &Replaced);

  /// The Id of the next term.
  unsigned count() const { return Count; }

private:
  Term *create(Term::Form Is, IntType Type, Interval Range);
  const Term *intern(Term &Wanted);
  Term *createLike(const Term &Wanted);
  const Term *simplify(clang::BinaryOperatorKind Operator, const Term *Left,
                       const Term *Right);
  const Term *simplifyEquality(const Term *Left, const Term *Right);
  const Term *flatten(const Term *Large);

  llvm::BumpPtrAllocator Storage;
  unsigned Count = 0;
  /// Nearly all constants are small, and are found without a search.
  static constexpr Wide SmallCount = 1025;
  const Term *SmallConstants[SmallCount] = {};
  std::map<Wide, const Term *> Constants;
  std::map<std::pair<uint64_t, bool>, const Term *> Reals;
  const Term *Floating = nullptr;
  llvm::DenseMap<const void *, const Term *> StandIns;

  /// With the hash at hand, the table can grow without reading a term.
  struct Compound {
    unsigned Hash;
    const Term *Is;

    static Compound getEmptyKey() { return {0, nullptr}; }
    static Compound getTombstoneKey() { return {1, nullptr}; }
    static unsigned getHashValue(const Compound &Each) { return Each.Hash; }
    static bool isEqual(const Compound &A, const Compound &B);
  };
  llvm::DenseSet<Compound, Compound> Compounds;
};

} // namespace cuda_tidy
