// Prints a C++ program that holds terms to the compiler. For random expressions
// it checks the value that the term gives, the range that is claimed for it,
// and a witness of that value which the judge finds on its own.
//
//   random-terms SEED
#include "checks/verdict/Judge.h"
#include "llvm/Support/FormatVariadic.h"
#include <random>

using namespace clang;
using namespace cuda_tidy;

namespace {

constexpr std::pair<const char *, IntType> Types[] = {
    {"signed char", {8, true}},
    {"unsigned short", {16, false}},
    {"int", Int32},
    {"unsigned", UInt32},
    {"long long", Int64},
    {"unsigned long long", UInt64}};
constexpr std::pair<const char *, BinaryOperatorKind> Operators[] = {
    {"+", BO_Add}, {"-", BO_Sub},  {"*", BO_Mul},   {"/", BO_Div},
    {"%", BO_Rem}, {"<<", BO_Shl}, {">>", BO_Shr},  {"&", BO_And},
    {"|", BO_Or},  {"^", BO_Xor},  {"<", BO_LT},    {">=", BO_GE},
    {"==", BO_EQ}, {"!=", BO_NE},  {"&&", BO_LAnd}, {"||", BO_LOr}};

struct Expression {
  std::string Text;
  IntType Type;
  const Term *Value;
};

IntType promoted(IntType Type) { return Type.Bits < 32 ? Int32 : Type; }

IntType common(IntType A, IntType B) {
  A = promoted(A);
  B = promoted(B);
  return A.Bits != B.Bits ? (A.Bits > B.Bits ? A : B)
                          : IntType{A.Bits, A.IsSigned && B.IsSigned};
}

std::string literal(const char *Type, Wide Number) {
  return llvm::formatv("({0}){1}ULL", Type, static_cast<uint64_t>(Number));
}

class Case {
public:
  Case(std::mt19937_64 &Random, Terms &T) : Random(Random), T(T) {
    for (const char *Name : {"a", "b", "c"}) {
      auto [Spelling, Type] = pick(Types);
      Variables.push_back({Name, Type, T.symbol(Origin::Parameter, Type)});
      Spellings.push_back(Spelling);
      Values[Variables.back().Value] = number(Type);
    }
    Whole = make(3);
  }

  /// Prints nothing unless every part is defined for the values.
  bool print(const Witness &With, Wide Expected) const {
    for (const Term *Part : Parts)
      if (!evaluate(*Part, With))
        return false;
    llvm::outs() << "  {";
    for (auto [Each, Spelling] : llvm::zip(Variables, Spellings))
      llvm::outs() << " volatile " << Spelling << ' ' << Each.Text << " = "
                   << literal(Spelling, With.at(Each.Value)) << ';';
    llvm::outs() << " CHECK((unsigned long long)" << Whole.Text
                 << " == " << literal("unsigned long long", Expected)
                 << "); }\n";
    return true;
  }

  Expression Whole;
  Witness Values;

private:
  template <class T, size_t N> const T &pick(const T (&Choices)[N]) {
    return Choices[Random() % N];
  }

  Wide number(IntType Type) {
    const Wide Choices[] = {0,
                            1,
                            -1,
                            7,
                            Wide(Random() % 40),
                            Wide(Random() % 70000),
                            Type.range().Lo,
                            Type.range().Hi};
    return Type.wrap(pick(Choices));
  }

  Expression operation(const Expression &A, const Expression &B) {
    auto [Spelling, Operator] = pick(Operators);
    std::string Text = "(" + A.Text + " " + Spelling + " " + B.Text + ")";
    if (Operator == BO_LAnd || Operator == BO_LOr)
      return {Text, Int32, T.binary(Operator, A.Value, B.Value)};
    bool Shifts = Operator == BO_Shl || Operator == BO_Shr;
    IntType Type = Shifts ? promoted(A.Type) : common(A.Type, B.Type);
    const Term *Left = T.cast(A.Value, Type),
               *Right = Shifts ? B.Value : T.cast(B.Value, Type);
    if (Operator >= BO_LT && Operator <= BO_NE)
      return {Text, Int32, T.binary(Operator, Left, Right)};
    // A term with no unknown part has a value even where C++ gives it none.
    if (Left->Known && Right->Known &&
        !compute(Operator, Left->Range.Lo, Right->Range.Lo, Type))
      return A;
    return {Text, Type, T.binary(Operator, Left, Right, Type)};
  }

  Expression make(unsigned Depth) {
    auto [Spelling, Type] = pick(Types);
    if (Depth == 0) {
      Wide Number = number(Type);
      return Random() % 3 ? Variables[Random() % Variables.size()]
                          : Expression{literal(Spelling, Number), Type,
                                       T.constant(Number)};
    }
    Expression A = make(Depth - 1), B = make(Random() % Depth), Made;
    if (uint64_t Form = Random() % 8; Form == 0) {
      Made = {llvm::formatv("({0}){1}", Spelling, A.Text), Type,
              T.cast(A.Value, Type)};
    } else if (Form == 1) {
      Expression Test = make(1);
      Type = common(A.Type, B.Type);
      Made = {
          "(" + Test.Text + " ? +" + A.Text + " : +" + B.Text + ")", Type,
          T.select(Test.Value, T.cast(A.Value, Type), T.cast(B.Value, Type))};
    } else {
      Made = operation(A, B);
    }
    Parts.push_back(Made.Value);
    return Made;
  }

  std::mt19937_64 &Random;
  Terms &T;
  std::vector<Expression> Variables;
  std::vector<const char *> Spellings;
  std::vector<const Term *> Parts;
};

} // namespace

int main(int Count, char **Arguments) {
  uint64_t Seed = 0;
  if (Count != 2 || llvm::StringRef(Arguments[1]).getAsInteger(10, Seed))
    return 2;
  std::mt19937_64 Random(Seed);
  llvm::outs() << "#include <cstdio>\n#define CHECK(x) if (!(x)) { ++wrong; "
                  "printf(\"line %d\\n\", __LINE__); }\n"
                  "int main() {\n  int wrong = 0;\n";
  Terms T;
  Judge Verdicts(T);
  unsigned Computed = 0, Witnessed = 0;
  while (Computed < 400) {
    Case Each(Random, T);
    const Term &Whole = *Each.Whole.Value;
    std::optional<Wide> Result = evaluate(Whole, Each.Values);
    if (!Result || !Each.print(Each.Values, *Result))
      continue;
    ++Computed;
    Answer Found = Verdicts.decide(
        {nullptr, T.binary(BO_EQ, &Whole, T.constant(*Result))});
    if (!Whole.Range.contains(*Result) || Found.Is == Verdict::Refuted) {
      llvm::errs() << Whole.str() << " can be " << toString(*Result) << '\n';
      return 1;
    }
    Found.Values.insert(Each.Values.begin(), Each.Values.end());
    Witnessed += Found.happens() && Each.print(Found.Values, *Result);
  }
  llvm::outs() << "  printf(\"" << Computed << " values, " << Witnessed
               << " witnesses, %d wrong\\n\", wrong);\n}\n";
}
