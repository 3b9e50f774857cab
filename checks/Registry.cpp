#include "checks/Registry.h"

namespace cuda_tidy {

llvm::ArrayRef<CheckInfo> allChecks() {
  static constexpr CheckInfo Checks[] = {
#define CHECK(Class, Name, Summary) {Name, Summary},
#include "checks/Checks.def"
  };
  return Checks;
}

llvm::ArrayRef<FixKindInfo> allFixKinds() {
  static constexpr FixKindInfo Kinds[] = {
#define FIX(Id, Check, Name, Place, Summary)                                   \
  {Check, Name, FixPlace::Place, Summary},
#include "checks/Checks.def"
  };
  return Kinds;
}

const FixKindInfo &describe(FixKind Kind) {
  return allFixKinds()[static_cast<size_t>(Kind)];
}

template <class Info>
static const Info *findNamed(llvm::ArrayRef<Info> All, llvm::StringRef Name) {
  const Info *Found =
      llvm::find_if(All, [&](const Info &Each) { return Each.Name == Name; });
  return Found == All.end() ? nullptr : Found;
}

const CheckInfo *findCheck(llvm::StringRef Name) {
  return findNamed(allChecks(), Name);
}

const FixKindInfo *findFixKind(llvm::StringRef Name) {
  return findNamed(allFixKinds(), Name);
}

} // namespace cuda_tidy
