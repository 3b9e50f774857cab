#include "checks/ir/Events.h"
#include "llvm/ADT/STLExtras.h"

namespace cuda_tidy {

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

Run::Mark Run::mark() const {
  return {Accesses.size(),      Calls.size(),      Releases.size(),
          Launches.size(),      Barriers.size(),   Products.size(),
          LocalAccesses.size(), Operations.size(), BlindSpots.size()};
}

void Run::rewind(const Mark &To) {
  Accesses.resize(To[0]);
  Calls.resize(To[1]);
  Releases.resize(To[2]);
  Launches.resize(To[3]);
  Barriers.resize(To[4]);
  Products.resize(To[5]);
  LocalAccesses.resize(To[6]);
  Operations.resize(To[7]);
  BlindSpots.resize(To[8]);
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
