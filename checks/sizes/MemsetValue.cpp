#include "checks/queries/Buffers.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The floating constant that is converted to the call's `int`.
std::optional<double> floatingValue(const Unit &Code, const Value &Given,
                                    const Site &Defined) {
  if (Given.Amount && Given.Amount->Is == Term::Real)
    return Given.Amount->RealValue;
  const Expr *Written = expression(Defined).IgnoreParenImpCasts();
  llvm::APFloat Number(0.0);
  bool Inexact = false;
  if (!Written->EvaluateAsFloat(Number, Code.AST))
    return std::nullopt;
  Number.convert(llvm::APFloat::IEEEdouble(),
                 llvm::APFloat::rmNearestTiesToEven, &Inexact);
  return Number.convertToDouble();
}

/// Whether a byte is the kind that programs repeat on purpose: to get a very
/// large or very small number, or a pattern that stands out in a debugger.
bool isPattern(const Unit &Code, int32_t Byte, const Site &Defined) {
  if (Byte >= 0x7E || Byte <= -0x7F || Byte == 0x3F || Byte == 0x55)
    return true;
  const SourceManager &Sources = Code.AST.getSourceManager();
  const auto *Literal =
      dyn_cast<IntegerLiteral>(expression(Defined).IgnoreParenCasts());
  return Byte >= 0x10 && Literal &&
         StringRef(Sources.getCharacterData(Literal->getLocation()), 2)
             .equals_insensitive("0x");
}

/// The low byte of the value, in each of that many bytes.
uint64_t repeated(int64_t Value, int64_t Bytes) {
  return llvm::APInt::getSplat(8 * Bytes, llvm::APInt(8, Value & 0xFF))
      .getZExtValue();
}

/// What is wrong with the value, if anything is.
std::optional<std::string> fault(const Unit &Code, const ApiCall &Call,
                                 const ApiCall::Operand &Given) {
  Buffer Filled = buffersOf(Code, Call).front();
  // Intent: `n * sizeof(int8_t)` says that the words hold packed bytes.
  const Term *Count = Call.value(api::Role::Bytes).Amount;
  bool IsPacked = Count && Count->any([](const Term &Part) {
    return Part.Is == Term::SizeOf && Part.Known == 1;
  });
  bool IsWide = !IsPacked && Filled.ElementSize &&
                anyPart(Filled.Element, [&](QualType Part) {
                  return Part->isScalarType() && sizeOf(Code.AST, Part) > 1;
                });
  bool HoldsBytes = Filled.ElementSize && !IsWide;
  Site Defined = defined(Code, beside(Call.At, Given.Expr));

  if (std::optional<double> Real = floatingValue(Code, Given.Is, Defined)) {
    if (*Real == 0 || (HoldsBytes && *Real == std::trunc(*Real)))
      return std::nullopt;
    return llvm::formatv("it cannot store the floating value {0}",
                         llvm::format("%g", *Real));
  }
  if (!Given.Is.known())
    return std::nullopt;
  auto Number = static_cast<int32_t>(*Given.Is.known());
  if (Number == 0 || Number == -1)
    return std::nullopt;
  int64_t Width = IsWide && Filled.ElementSize == 2 ? 2 : 4;
  if (Number < -0x80 || Number > 0xFF) {
    if (repeated(Number, Width) == static_cast<uint32_t>(Number))
      return std::nullopt;
    return llvm::formatv("it keeps only the low byte of {0}, which is {1:X2}",
                         Number, Number & 0xFF);
  }
  if (!IsWide || Call.value(api::Role::Bytes).known() == 1 ||
      isPattern(Code, Number, Defined))
    return std::nullopt;
  return llvm::formatv("{0} bytes of '{1}' become {2:X+}, not {3}", Width,
                       Filled.Element.getAsString(Code.AST.getPrintingPolicy()),
                       repeated(Number, Width), Number);
}

} // namespace

void checkMemsetValue(const Unit &Code, Warnings &Found) {
  for (const Run &Each : Code.Log.Runs)
    for (const ApiCall &Call : Each.Calls) {
      const api::Function &Entry = *Call.Entry;
      const ApiCall::Operand *Given = Call.operand(api::Role::Value);
      if (Entry.Does != api::Action::Fill || !Entry.IsCuda || !Given)
        continue;
      std::optional<std::string> Fault = fault(Code, Call, *Given);
      if (!Fault || !happens(Code, Each, Call))
        continue;
      Warning Wrong{Given->Expr->getSourceRange(),
                    Entry.Name.str() +
                        " sets every byte to the same value, so " + *Fault};
      Site Passed = spelled(Code, beside(Call.At, Given->Expr));
      if (Passed.In != Call.At.In)
        Wrong.Notes.push_back(
            {Passed.Stmt->getBeginLoc(), "the value is passed here"});
      Wrong.Advice = "set the elements with a kernel or with thrust::fill";
      Found.push_back(std::move(Wrong));
    }
}

} // namespace cuda_tidy
