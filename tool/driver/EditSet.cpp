#include "tool/driver/EditSet.h"

using namespace llvm;

namespace cuda_tidy {

/// Two fixes that each add `#include <x>` need it once, but two that each add
/// `)` need two.
static bool canBeShared(StringRef Text) {
  return Text.count('(') == Text.count(')') &&
         Text.count('{') == Text.count('}') &&
         Text.count('[') == Text.count(']');
}

bool EditSet::conflicts(const Edit &New) const {
  // Edits that only touch conflict too: their order would be a guess.
  unsigned End = New.Offset + New.Length;
  auto After = Edits.upper_bound({New.File, End, UINT_MAX});
  if (After == Edits.begin())
    return false;
  const auto &[Place, Text] = *std::prev(After);
  const auto &[File, Offset, Length] = Place;
  if (File != New.File || Offset + Length < New.Offset)
    return false;
  return Offset != New.Offset || Length != New.Length || Text != New.Text ||
         !canBeShared(Text);
}

bool EditSet::add(const Fix &Repair) {
  if (any_of(Repair.Edits, [&](const Edit &E) { return conflicts(E); }))
    return false;
  for (const Edit &E : Repair.Edits)
    Edits.try_emplace({E.File, E.Offset, E.Length}, E.Text);
  return true;
}

std::map<std::string, std::vector<Edit>> EditSet::byFile() const {
  std::map<std::string, std::vector<Edit>> ByFile;
  for (const auto &[Place, Text] : Edits) {
    const auto &[File, Offset, Length] = Place;
    ByFile[File].push_back({File, Offset, Length, Text});
  }
  return ByFile;
}

} // namespace cuda_tidy
