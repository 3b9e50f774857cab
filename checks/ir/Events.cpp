#include "checks/ir/Events.h"

namespace cuda_tidy {

bool Value::isInterior() const {
  if (Is != Pointer || (Index && !Index->Minimum))
    return false;
  return fold(clang::BO_Add, Offset, Index ? *Index->Minimum : 0) > 0;
}

const ApiCall::Operand *ApiCall::operand(api::Role Wanted) const {
  const auto *Found = llvm::find_if(
      Operands, [&](const Operand &Each) { return Each.Role == Wanted; });
  return Found == Operands.end() ? nullptr : Found;
}

const clang::Expr *ApiCall::argument(api::Role Wanted) const {
  const Operand *Found = Entry->position(Wanted) ? operand(Wanted) : nullptr;
  return Found ? Found->Expr : nullptr;
}

Value ApiCall::value(api::Role Wanted) const {
  const Operand *Found = operand(Wanted);
  return Found ? Found->Is : Value();
}

void Run::index() {
  for (const Access &Each : Accesses)
    AccessesByRegion[Each.Pointer.Target].push_back(&Each);
  for (const ApiCall &Each : Calls) {
    auto Add = [&](const Region *Target) {
      std::vector<const ApiCall *> &Known = CallsByRegion[Target];
      if (Known.empty() || Known.back() != &Each)
        Known.push_back(&Each);
    };
    Add(Each.Allocated);
    for (const ApiCall::Operand &Given : Each.Operands)
      Add(Given.Is.Target);
  }
}

} // namespace cuda_tidy
