#include "checks/ir/Summary.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace cuda_tidy {

// An effect is written as these many numbers, followed by its loads.
constexpr size_t FixedNumbers = 6;

std::string serialize(const Summary &Effects) {
  if (Effects.empty())
    return "";
  llvm::json::Array Rows;
  for (const Effect &Each : Effects) {
    std::vector<int64_t> Row{Each.Is,          Each.Argument,
                             Each.Offset,      int64_t(Each.By),
                             int64_t(Each.In), int64_t(Each.From)};
    llvm::append_range(Row, Each.Loads);
    Rows.emplace_back(Row);
  }
  return llvm::formatv("{0}", llvm::json::Value(std::move(Rows)));
}

std::optional<Summary> parseSummary(llvm::StringRef Text) {
  auto Rows = llvm::expectedToOptional(
      llvm::json::parse<std::vector<std::vector<int64_t>>>(Text));
  if (!Rows)
    return std::nullopt;
  Summary Effects;
  for (const std::vector<int64_t> &Row : *Rows) {
    if (Row.size() < FixedNumbers)
      return std::nullopt;
    Effects.push_back({Effect::Form(Row[0]),
                       int(Row[1]),
                       {Row.begin() + FixedNumbers, Row.end()},
                       Row[2],
                       Agent(Row[3]),
                       Space(Row[4]),
                       Family(Row[5])});
  }
  return Effects;
}

} // namespace cuda_tidy
