#include "tool/report/Finding.h"
#include <tuple>

namespace cuda_tidy {

static auto identity(const Finding &F) {
  return std::tie(F.Where.File, F.Where.Line, F.Where.Column, F.Check,
                  F.Message);
}

bool operator<(const Finding &Left, const Finding &Right) {
  return identity(Left) < identity(Right);
}

bool operator==(const Finding &Left, const Finding &Right) {
  return identity(Left) == identity(Right);
}

llvm::json::Object witnessOf(const Finding &Shown) {
  llvm::json::Object Values;
  for (const auto &[Name, Digits] : Shown.Witness)
    if (Name != "driver")
      Values[Name] =
          llvm::expectedToOptional(llvm::json::parse(Digits)).value_or(nullptr);
  return Values;
}

} // namespace cuda_tidy
