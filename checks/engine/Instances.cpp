#include "checks/engine/Instances.h"
#include "checks/syntax/Postponed.h"
#include "checks/syntax/Skipped.h"

using namespace clang;

namespace cuda_tidy {

bool Instances::isPostponed(const FunctionDecl &Function) {
  return Postponed::current().Kernels.contains(&Function);
}

bool Instances::admit(const FunctionDecl &Kernel) {
  if (!isPostponed(Kernel) || !Kernel.hasSkippedBody())
    return true;
  if (MayGiveUp && mayBeTooLarge(Kernel)) {
    reportSkipped(*Kernel.getTemplateInstantiationPattern());
    return false;
  }
  Postponed::current().Instantiate(Kernel);
  return true;
}

} // namespace cuda_tidy
