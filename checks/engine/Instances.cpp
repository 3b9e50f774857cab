#include "checks/engine/Instances.h"
#include "checks/FrontEnd.h"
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

bool Instances::mayRun(const FunctionDecl &Definition, bool IsFileTooCostly) {
  // Stock clang-tidy has no way to say that it left something out.
  if (!Definition.isTemplateInstantiation() ||
      First.try_emplace(Definition.getLocation(), &Definition).first->second ==
          &Definition ||
      !IsFileTooCostly || !FrontEnd::current())
    return true;
  reportSkipped(*Definition.getTemplateInstantiationPattern());
  Postponed::current().HasLeftOut = true;
  return false;
}

} // namespace cuda_tidy
