#include "checks/verdict/Solver.h"
#include "llvm/ADT/STLExtras.h"
#include <z3.h>

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr unsigned StepLimit = 150'000;

/// Puts terms into Z3's language. Signed overflow is taken not to happen; other
/// undefined operations are found when the values are evaluated.
class Translator {
public:
  Translator(Z3_context Z3, const Ranges &Limits)
      : Z3(Z3), Limits(Limits), Integers(Z3_mk_int_sort(Z3)) {}

  Z3_ast condition(const Term &Tested);

  std::vector<Z3_ast> Facts;
  /// The facts say that no product wraps around, although C++ lets this one.
  bool MayLoseSolutions = false;
  std::vector<std::pair<const Term *, Z3_ast>> Symbols;

private:
  Z3_ast constant(Wide Number) {
    if (Number > UINT64_MAX)
      return add(constant(Number / 2), constant(Number - Number / 2));
    return Z3_mk_numeral(Z3, toString(Number).c_str(), Integers);
  }
  template <class Function> Z3_ast apply(Function Make, Z3_ast A, Z3_ast B) {
    const Z3_ast Operands[] = {A, B};
    return Make(Z3, 2, Operands);
  }
  Z3_ast add(Z3_ast A, Z3_ast B) { return apply(Z3_mk_add, A, B); }
  Z3_ast subtract(Z3_ast A, Z3_ast B) { return apply(Z3_mk_sub, A, B); }
  Z3_ast multiply(Z3_ast A, Z3_ast B) { return apply(Z3_mk_mul, A, B); }
  Z3_ast within(Z3_ast Number, const Interval &Range) {
    return apply(Z3_mk_and, Z3_mk_le(Z3, constant(Range.Lo), Number),
                 Z3_mk_le(Z3, Number, constant(Range.Hi)));
  }
  Z3_ast anyWithin(const Interval &Range) {
    Z3_ast Fresh = Z3_mk_const(Z3, Z3_mk_int_symbol(Z3, Unknowns++), Integers);
    Facts.push_back(within(Fresh, Range));
    return Fresh;
  }

  Z3_ast number(const Term &Whole);
  Z3_ast wrap(Z3_ast Number, const Interval &Range, IntType Type);
  Z3_ast quotient(const Term &Operation);
  Z3_ast power(const Term &Count, IntType Type);
  Z3_ast masked(const Term &Operation);
  Z3_ast operation(const Term &Whole);

  Z3_context Z3;
  const Ranges &Limits;
  Z3_sort Integers;
  /// They are numbered, so that questions of one shape are the same to Z3.
  int Unknowns = 0;
  llvm::DenseMap<const Term *, Z3_ast> Done;
};

Z3_ast Translator::wrap(Z3_ast Number, const Interval &Range, IntType Type) {
  Interval Fits = Type.range();
  if (Fits.contains(Range))
    return Number;
  Wide Count = Wide{1} << Type.Bits;
  if (!Interval{Fits.Lo - Count, Fits.Hi + Count}.contains(Range))
    return add(
        Z3_mk_mod(Z3, subtract(Number, constant(Fits.Lo)), constant(Count)),
        constant(Fits.Lo));
  return Z3_mk_ite(Z3, Z3_mk_lt(Z3, Number, constant(Fits.Lo)),
                   add(Number, constant(Count)),
                   Z3_mk_ite(Z3, Z3_mk_gt(Z3, Number, constant(Fits.Hi)),
                             subtract(Number, constant(Count)), Number));
}

/// C++ truncates, while Z3 keeps the remainder from being negative.
Z3_ast Translator::quotient(const Term &Operation) {
  Z3_ast A = number(*Operation.Left), B = number(*Operation.Right);
  Z3_ast Plain = Z3_mk_div(Z3, A, B);
  if (Limits.of(*Operation.Left).Lo >= 0)
    return Plain;
  return Z3_mk_ite(
      Z3, Z3_mk_ge(Z3, A, constant(0)), Plain,
      Z3_mk_unary_minus(Z3, Z3_mk_div(Z3, Z3_mk_unary_minus(Z3, A), B)));
}

/// Two to the power of the count of a shift.
Z3_ast Translator::power(const Term &Count, IntType Type) {
  Interval Counts = Limits.of(Count).meet({0, Type.Bits - 1});
  if (Counts.isEmpty())
    return constant(1);
  Z3_ast Power = constant(Wide{1} << Counts.Hi);
  for (Wide Each = Counts.Lo; Each < Counts.Hi; ++Each)
    Power = Z3_mk_ite(Z3, Z3_mk_eq(Z3, number(Count), constant(Each)),
                      constant(Wide{1} << Each), Power);
  return Power;
}

/// `&` with a constant that is one run of ones; else null.
Z3_ast Translator::masked(const Term &Operation) {
  const Term *Number = Operation.Left, *Mask = Operation.Right;
  if (Number->Known)
    std::swap(Number, Mask);
  if (!Mask->Known || Mask->Known == 0)
    return nullptr;
  Wide Lowest = Mask->Range.Lo & -Mask->Range.Lo, End = Mask->Range.Lo + Lowest;
  if ((End & (End - 1)) != 0)
    return nullptr;
  Z3_ast All = number(*Number);
  return subtract(End ? Z3_mk_mod(Z3, All, constant(End)) : All,
                  Z3_mk_mod(Z3, All, constant(Lowest)));
}

Z3_ast Translator::operation(const Term &Whole) {
  Z3_ast A = number(*Whole.Left), B = number(*Whole.Right);
  Interval Range = computeUnbounded(Whole.Operator, Limits.of(*Whole.Left),
                                    Limits.of(*Whole.Right));
  auto Restrict = [&](Z3_ast Number) {
    if (!Whole.Type.range().contains(Range)) {
      Facts.push_back(within(Number, Whole.Type.range()));
      MayLoseSolutions |= !Whole.Type.IsSigned || Whole.is(BO_Shl);
    }
    return Number;
  };
  auto Sum = [&](Z3_ast Number) {
    return Whole.Type.IsSigned ? Restrict(Number)
                               : wrap(Number, Range, Whole.Type);
  };
  switch (Whole.Operator) {
  case BO_Add:
    return Sum(add(A, B));
  case BO_Sub:
    return Sum(subtract(A, B));
  case BO_Mul:
    return Restrict(multiply(A, B));
  case BO_Shl:
    return Restrict(multiply(A, power(*Whole.Right, Whole.Type)));
  case BO_Shr:
    return Z3_mk_div(Z3, A, power(*Whole.Right, Whole.Type));
  case BO_Div:
    return quotient(Whole);
  case BO_Rem:
    return Limits.of(*Whole.Left).Lo >= 0
               ? Z3_mk_mod(Z3, A, B)
               : subtract(A, multiply(quotient(Whole), B));
  default:
    Z3_ast Exact = Whole.is(BO_And) ? masked(Whole) : nullptr;
    return Exact ? Exact : anyWithin(Limits.of(Whole));
  }
}

Z3_ast Translator::number(const Term &Whole) {
  if (Whole.Known)
    return constant(Whole.Range.Lo);
  if (Z3_ast Known = Done.lookup(&Whole))
    return Known;
  Z3_ast Made = nullptr;
  if (Whole.Is == Term::Cast) {
    Made = wrap(number(*Whole.Left), Limits.of(*Whole.Left), Whole.Type);
  } else if (Whole.Is == Term::Select) {
    Made = Z3_mk_ite(Z3, condition(*Whole.Condition), number(*Whole.Left),
                     number(*Whole.Right));
  } else if (Whole.Is != Term::Binary) {
    Made = anyWithin(Limits.of(Whole));
    Symbols.emplace_back(&Whole, Made);
  } else if (Whole.Type.Bits == Bool.Bits) {
    Made = Z3_mk_ite(Z3, condition(Whole), constant(1), constant(0));
  } else {
    Made = operation(Whole);
  }
  return Done[&Whole] = Made;
}

Z3_ast Translator::condition(const Term &Tested) {
  if (Tested.is(BO_LAnd) || Tested.is(BO_LOr))
    return apply(Tested.is(BO_LAnd) ? Z3_mk_and : Z3_mk_or,
                 condition(*Tested.Left), condition(*Tested.Right));
  if (Tested.is(BO_EQ) && Tested.Right->Known == 0)
    return Z3_mk_not(Z3, condition(*Tested.Left));
  if (Tested.is(BO_EQ) || Tested.is(BO_LT))
    return (Tested.is(BO_EQ) ? Z3_mk_eq : Z3_mk_lt)(Z3, number(*Tested.Left),
                                                    number(*Tested.Right));
  return Z3_mk_not(Z3, Z3_mk_eq(Z3, number(Tested), constant(0)));
}

std::optional<Wide> valueIn(Z3_context Z3, Z3_model Model, Z3_ast Variable) {
  Z3_ast Number = nullptr;
  int64_t Signed = 0;
  uint64_t Unsigned = 0;
  if (!Z3_model_eval(Z3, Model, Variable, /*model_completion=*/true, &Number))
    return std::nullopt;
  if (Z3_get_numeral_int64(Z3, Number, &Signed))
    return Signed;
  if (Z3_get_numeral_uint64(Z3, Number, &Unsigned))
    return Unsigned;
  return std::nullopt;
}

} // namespace

Solver::~Solver() {
  if (Context)
    Z3_del_context(Context);
}

Solution Solver::solve(llvm::ArrayRef<const Term *> Conditions,
                       const Ranges &Limits) {
  if (!Context) {
    Z3_config Config = Z3_mk_config();
    Context = Z3_mk_context(Config);
    Z3_del_config(Config);
    Z3_set_error_handler(Context, nullptr);
  }
  Translator Translated(Context, Limits);
  for (const Term *Condition : Conditions) {
    Z3_ast Holds = Translated.condition(*Condition);
    Translated.Facts.push_back(Holds);
  }

  std::vector<Z3_ast> Variables;
  llvm::append_range(Variables, llvm::make_second_range(Translated.Symbols));
  auto [Known, IsNew] = Replies.try_emplace({Translated.Facts, Variables});
  if (IsNew)
    Known->second = ask(Translated.Facts, Variables);

  Solution Result{Known->second.Is};
  if (Result.Is == Solution::Impossible && Translated.MayLoseSolutions)
    return {};
  for (auto [Symbol, Value] :
       llvm::zip(Translated.Symbols, Known->second.Values))
    if (Value)
      Result.Values[Symbol.first] = *Value;
  return Result;
}

Solver::Reply Solver::ask(const Nodes &Facts, const Nodes &Variables) {
  Z3_solver Z3 = Z3_mk_simple_solver(Context);
  Z3_solver_inc_ref(Context, Z3);
  Z3_params Options = Z3_mk_params(Context);
  Z3_params_inc_ref(Context, Options);
  Z3_params_set_uint(Context, Options, Z3_mk_string_symbol(Context, "rlimit"),
                     StepLimit);
  // The older arithmetic solver, which Z3 4.8 and 5 both have, keeps to that
  // limit on products too.
  Z3_params_set_uint(Context, Options,
                     Z3_mk_string_symbol(Context, "arith.solver"), 2);
  Z3_solver_set_params(Context, Z3, Options);
  for (Z3_ast Holds : Facts)
    Z3_solver_assert(Context, Z3, Holds);

  Reply Result;
  Z3_lbool Answer = Z3_solver_check(Context, Z3);
  if (Answer == Z3_L_TRUE) {
    Result.Is = Solution::Found;
    Z3_model Model = Z3_solver_get_model(Context, Z3);
    Z3_model_inc_ref(Context, Model);
    for (Z3_ast Variable : Variables)
      Result.Values.push_back(valueIn(Context, Model, Variable));
    Z3_model_dec_ref(Context, Model);
  } else if (Answer == Z3_L_FALSE) {
    Result.Is = Solution::Impossible;
  }
  Z3_params_dec_ref(Context, Options);
  Z3_solver_dec_ref(Context, Z3);
  return Result;
}

} // namespace cuda_tidy
