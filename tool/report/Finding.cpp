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

} // namespace cuda_tidy
