#include "checks/symbols/Hiding.h"

namespace cuda_tidy {

void checkAnyShadowedDeviceVariable(const Unit &Code, Warnings &Out) {
  for (const Hiding &Each : hidings(Code))
    Out.push_back({Each.Inner.getLocation(),
                   describe(Each),
                   {{Each.Global.getLocation(),
                     "the device variable is declared here"}}});
}

} // namespace cuda_tidy
