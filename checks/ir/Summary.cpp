#include "checks/ir/Summary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace cuda_tidy {

// The first line is an array of arrays of numbers: a head, then for each effect
// its plain fields, its two paths and its three formulas. Each further line
// names a global.
constexpr size_t HeadRows = 3, HeadFields = 4, RowsPerEffect = 6,
                 PlainFields = 13;

std::string serialize(const Summary &Described) {
  if (Described.Effects.empty() && Described.Precondition.empty())
    return "";
  std::vector<std::vector<int64_t>> Rows{
      {Described.IsComplete, Described.ChangesExposed, Described.Queues,
       Described.Stream.Argument},
      Described.Stream.Loads,
      Described.Precondition};
  for (const Effect &Each : Described.Effects)
    Rows.insert(Rows.end(),
                {{Each.Is, Each.Of.Argument, Each.Offset, int64_t(Each.By),
                  int64_t(Each.In), int64_t(Each.From), Each.HasHiddenGuard,
                  Each.Width, Each.Stride, Each.IsAtStart, Each.Holds,
                  Each.To.Argument, Each.ComesFirst},
                 Each.Of.Loads,
                 Each.To.Loads,
                 Each.Guard,
                 Each.Size,
                 Each.Amount});
  std::string Text = llvm::formatv("{0}", llvm::json::Value(Rows));
  for (const std::string &Name : Described.Globals)
    Text += "\n" + Name;
  return Text;
}

std::optional<Summary> parseSummary(llvm::StringRef Text) {
  auto [Numbers, Names] = Text.split('\n');
  auto Rows = llvm::expectedToOptional(
      llvm::json::parse<std::vector<std::vector<int64_t>>>(Numbers));
  if (!Rows || Rows->size() % RowsPerEffect != HeadRows ||
      Rows->front().size() != HeadFields)
    return std::nullopt;
  const std::vector<int64_t> &Head = Rows->front();
  Summary Described{{},
                    (*Rows)[2],
                    {},
                    Head[0] != 0,
                    Head[1] != 0,
                    Summary::Queueing(Head[2]),
                    {int(Head[3]), (*Rows)[1]}};
  if (!Names.empty())
    for (llvm::StringRef Name : llvm::split(Names, '\n'))
      Described.Globals.push_back(Name.str());
  for (auto Row = Rows->begin() + HeadRows; Row != Rows->end();
       Row += RowsPerEffect) {
    const std::vector<int64_t> &Plain = Row[0];
    if (Plain.size() != PlainFields)
      return std::nullopt;
    Described.Effects.push_back({Effect::Form(Plain[0]),
                                 {int(Plain[1]), Row[1]},
                                 Plain[2],
                                 Agent(Plain[3]),
                                 Space(Plain[4]),
                                 Family(Plain[5]),
                                 Row[3],
                                 Plain[6] != 0,
                                 Row[4],
                                 Plain[7],
                                 Plain[8],
                                 Plain[9] != 0,
                                 Plain[12] != 0,
                                 Effect::Content(Plain[10]),
                                 {int(Plain[11]), Row[2]},
                                 Row[5]});
  }
  return Described;
}

} // namespace cuda_tidy
