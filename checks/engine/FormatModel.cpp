// What the printf and scanf families do with their variadic arguments.
#include "checks/engine/Models.h"
#include "clang/AST/FormatString.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The positions among the variadic arguments that a format prints with %s.
class Strings : public analyze_format_string::FormatStringHandler {
public:
  bool HandlePrintfSpecifier(const analyze_printf::PrintfSpecifier &Specifier,
                             const char *, unsigned,
                             const TargetInfo &) override {
    if (Specifier.getConversionSpecifier().getKind() ==
        analyze_format_string::ConversionSpecifier::sArg)
      Positions.push_back(Specifier.getArgIndex());
    return true;
  }
  llvm::SmallVector<unsigned> Positions;
};

} // namespace

void touchFormatted(Engine &Eng, const Invocation &Call,
                    const api::Function &Entry) {
  if (std::optional<unsigned> Format = Entry.position(api::Role::ScanFormat)) {
    for (size_t At = *Format + 1; At < Call.Arguments.size(); ++At) {
      Eng.Events.touch(Call, Call.Arguments[At], Agent::Host, false, true,
                       nullptr, &Entry);
      readFromOutside(Eng, Call, At);
    }
  }
  const Expr *Format = api::Call{cast<CallExpr>(Call.At), &Entry}.argument(
      api::Role::PrintFormat);
  const auto *Text =
      Format ? dyn_cast<StringLiteral>(Format->IgnoreParenImpCasts()) : nullptr;
  if (!Text || Text->getCharByteWidth() != 1)
    return;
  Strings Printed;
  analyze_format_string::ParsePrintfString(
      Printed, Text->getString().begin(), Text->getString().end(),
      Eng.AST.getLangOpts(), Eng.AST.getTargetInfo(), false);
  for (unsigned At : Printed.Positions)
    if (At += *Entry.position(api::Role::PrintFormat) + 1;
        At < Call.Arguments.size())
      Eng.Events.touch(Call, Call.Arguments[At], Agent::Host, true, false,
                       nullptr, &Entry);
}

} // namespace cuda_tidy
