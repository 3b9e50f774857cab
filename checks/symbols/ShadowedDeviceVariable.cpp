#include "checks/symbols/Unhide.h"

using namespace clang;

namespace cuda_tidy {

void checkShadowedDeviceVariable(const Unit &Code, Warnings &Out) {
  for (const Hiding &Each : hidings(Code)) {
    std::optional<LostValue> Lost = lostValue(Code, Each);
    if (!Lost)
      continue;
    bool IsParameter = isa<ParmVarDecl>(Each.Inner);
    Warning Found{Each.Inner.getLocation(), describe(Each)};
    Found.Notes.push_back(
        {Each.Global.getLocation(), "the device variable is declared here"});
    auto Explain = [&](StringRef Effect, StringRef Witness) {
      Found.Text += Effect;
      Found.Notes.push_back({Lost->Witness->getBeginLoc(), Witness.str()});
    };
    switch (Lost->Is) {
    case LostValue::DeadWrite:
      Explain(", so the value written to it is lost", "it is read here");
      if (IsParameter)
        Found.Range = Lost->DeadWrites.front().By->getSourceRange();
      break;
    case LostValue::UnreadUpload:
      Explain(", so the value that the host sets is never used",
              "the host sets it here");
      break;
    case LostValue::PassedAtLaunch:
      Explain(", and gets the host's placeholder for it instead",
              "the placeholder is passed here");
      break;
    }
    Found.Repair = IsParameter ? removeHidingParameter(Code, Each, *Lost)
                               : dropRedeclaration(Code, Each, *Lost);
    if (!Found.Repair && IsParameter)
      Found.Repair = qualifyGlobal(Code, Each, *Lost);
    Found.Advice = "remove this declaration of '" +
                   Each.Inner.getNameAsString() +
                   "', or qualify the name where the device variable is meant";
    Out.push_back(std::move(Found));
  }
}

} // namespace cuda_tidy
