#include "tool/validate/Evidence.h"
#include "tool/Text.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuda_tidy::validate {

StringRef nameOf(CudaError::Fate Fate) {
  constexpr StringLiteral Names[] = {"unexamined", "handled", "ignored",
                                     "fatal"};
  return Names[Fate];
}

std::string describe(const CudaError &E) {
  std::string Text = E.Function + ": " + E.Name;
  if (E.Outcome != CudaError::Unexamined)
    Text += " (" + nameOf(E.Outcome).str() + ")";
  return Text;
}

std::string Evidence::failure() const {
  if (!Run)
    return "does not build";
  if (!Run->succeeded())
    return Run->describe();
  if (Mismatch && !Mismatch->empty())
    return "wrong output";
  for (const CudaError &E : Run->Errors)
    if (E.Outcome == CudaError::Ignored || E.Outcome == CudaError::Fatal)
      return describe(E);
  if (Complaint && !Complaint->empty())
    return "compute-sanitizer: " +
           StringRef(*Complaint).split('\n').first.str();
  if (GuardFault && !GuardFault->empty())
    return "guard pages: " + *GuardFault;
  return "";
}

std::string compareOutput(StringRef Actual, StringRef Expected) {
  Actual = withoutByteOrderMark(Actual);
  Expected = withoutByteOrderMark(Expected);
  for (size_t Number = 1; !Actual.empty() || !Expected.empty(); ++Number) {
    auto TakeLine = [](StringRef &Text) -> std::optional<StringRef> {
      if (Text.empty())
        return std::nullopt;
      StringRef Line;
      std::tie(Line, Text) = Text.split('\n');
      Line.consume_back("\r");
      return Line;
    };
    std::optional<StringRef> Got = TakeLine(Actual),
                             Wanted = TakeLine(Expected);
    if (Got == Wanted)
      continue;
    auto Quote = [](std::optional<StringRef> Line) {
      return Line ? ("'" + Line->take_front(200) + "'").str() : "nothing";
    };
    return formatv("line {0}: expected {1}, got {2}", Number, Quote(Wanted),
                   Quote(Got));
  }
  return "";
}

} // namespace cuda_tidy::validate
