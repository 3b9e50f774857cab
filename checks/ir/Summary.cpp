#include "checks/ir/Summary.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace cuda_tidy {

// The text is an array of arrays of numbers: the precondition, then for each
// effect its plain fields, its loads, its guard and its size.
constexpr size_t RowsPerEffect = 4, PlainFields = 7;

std::string serialize(const Summary &Described) {
  if (Described.Effects.empty() && Described.Precondition.empty())
    return "";
  std::vector<std::vector<int64_t>> Rows{Described.Precondition};
  for (const Effect &Each : Described.Effects)
    Rows.insert(Rows.end(),
                {{Each.Is, Each.Of.Argument, Each.Offset, int64_t(Each.By),
                  int64_t(Each.In), int64_t(Each.From), Each.HasHiddenGuard},
                 Each.Of.Loads,
                 Each.Guard,
                 Each.Size});
  return llvm::formatv("{0}", llvm::json::Value(Rows));
}

std::optional<Summary> parseSummary(llvm::StringRef Text) {
  auto Rows = llvm::expectedToOptional(
      llvm::json::parse<std::vector<std::vector<int64_t>>>(Text));
  if (!Rows || Rows->size() % RowsPerEffect != 1)
    return std::nullopt;
  Summary Described{{}, Rows->front()};
  for (auto Row = Rows->begin() + 1; Row != Rows->end(); Row += RowsPerEffect) {
    const std::vector<int64_t> &Plain = Row[0];
    if (Plain.size() != PlainFields)
      return std::nullopt;
    Described.Effects.push_back({Effect::Form(Plain[0]),
                                 {int(Plain[1]), Row[1]},
                                 Plain[2],
                                 Agent(Plain[3]),
                                 Space(Plain[4]),
                                 Family(Plain[5]),
                                 Row[2],
                                 Plain[6] != 0,
                                 Row[3]});
  }
  return Described;
}

} // namespace cuda_tidy
