#include "checks/ir/Formula.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr size_t MaxLength = 512;

bool write(
    const Term &Whole, Formula &Out,
    llvm::function_ref<std::optional<CallerValue>(const Term &)> InputOf) {
  if (Whole.isFloating() || Out.size() > MaxLength)
    return false;
  Out.push_back(Whole.Known ? Term::Constant : Whole.Is);
  Out.push_back(Whole.Known ? (Whole.Range.Lo < 0 ? Int64 : UInt64).code()
                            : Whole.Type.code());
  if (Whole.Known) {
    Out.push_back(*Whole.Known);
    return true;
  }
  if (Whole.Is == Term::Symbol) {
    std::optional<CallerValue> Given = InputOf(Whole);
    if (!Given)
      return false;
    Out.insert(Out.end(), {Given->Path.Argument, Given->Offset.has_value(),
                           Given->Offset.value_or(0),
                           static_cast<int64_t>(Given->Path.Loads.size())});
    llvm::append_range(Out, Given->Path.Loads);
    return true;
  }
  if (Whole.Is == Term::Binary)
    Out.push_back(Whole.Operator);
  return (!Whole.Condition || write(*Whole.Condition, Out, InputOf)) &&
         write(*Whole.Left, Out, InputOf) &&
         (!Whole.Right || write(*Whole.Right, Out, InputOf));
}

class Reader {
public:
  Reader(const Formula &Described, Terms &Numbers,
         llvm::function_ref<const Term *(const CallerValue &, IntType)> ValueOf)
      : Rest(Described), Numbers(Numbers), ValueOf(ValueOf) {}

  const Term *read() {
    int64_t Is = next(), Code = next();
    if (IsDamaged || Code < Bool.code() || Code > Int64.code())
      return nullptr;
    IntType Type{static_cast<uint8_t>(Code / 2), Code % 2 != 0};
    const Term *Made = read(Is, Type);
    return IsDamaged ? nullptr : Made;
  }

private:
  int64_t next() {
    IsDamaged |= Rest.empty();
    return Rest.empty() ? 0 : Rest.consume_front();
  }

  const Term *readInput(IntType Type) {
    CallerValue Given{{static_cast<int>(next())}};
    bool HasOffset = next() != 0;
    if (int64_t Offset = next(); HasOffset)
      Given.Offset = Offset;
    for (int64_t Loads = next(); Loads > 0 && !IsDamaged; --Loads)
      Given.Path.Loads.push_back(next());
    return IsDamaged ? nullptr : ValueOf(Given, Type);
  }

  const Term *read(int64_t Is, IntType Type) {
    if (Is == Term::Constant)
      return Numbers.constant(Type.wrap(next()));
    if (Is == Term::Symbol)
      return readInput(Type);
    int64_t Operator = Is == Term::Binary ? next() : int64_t{BO_Add};
    const Term *First = read();
    if (!First || Is == Term::Cast)
      return First ? Numbers.cast(First, Type) : nullptr;
    const Term *Second = read();
    if (Second && Is == Term::Binary && Operator >= BO_Mul &&
        Operator <= BO_LOr)
      return Numbers.binary(BinaryOperatorKind(Operator), First, Second, Type);
    const Term *Third = Second && Is == Term::Select ? read() : nullptr;
    return Third ? Numbers.select(First, Second, Third) : nullptr;
  }

  llvm::ArrayRef<int64_t> Rest;
  Terms &Numbers;
  llvm::function_ref<const Term *(const CallerValue &, IntType)> ValueOf;
  bool IsDamaged = false;
};

} // namespace

Formula
describe(const Term *Whole,
         llvm::function_ref<std::optional<CallerValue>(const Term &)> InputOf) {
  Formula Described;
  return Whole && write(*Whole, Described, InputOf) ? Described : Formula();
}

const Term *instantiate(
    const Formula &Described, Terms &Numbers,
    llvm::function_ref<const Term *(const CallerValue &, IntType)> ValueOf) {
  return Reader(Described, Numbers, ValueOf).read();
}

} // namespace cuda_tidy
