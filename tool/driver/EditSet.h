// The edits of fixes that can be applied together.
#pragma once

#include "tool/report/Finding.h"
#include <map>

namespace cuda_tidy {

class EditSet {
public:
  /// Takes all of the fix's edits, or none if one meets an edit taken before.
  bool add(const Fix &Repair);

  /// For each file, sorted.
  std::map<std::string, std::vector<Edit>> byFile() const;

private:
  bool conflicts(const Edit &New) const;

  /// By file, offset and length.
  std::map<std::tuple<std::string, unsigned, unsigned>, std::string> Edits;
};

} // namespace cuda_tidy
