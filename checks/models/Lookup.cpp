// Finds entries of the table, by name or by their relation to another.
#include "checks/models/Libraries.h"
#include "checks/models/Table.h"
#include "llvm/ADT/Twine.h"

using llvm::StringRef;

namespace cuda_tidy::api {

const Function *find(StringRef Name) {
  auto Found = table().find(Name);
  if (Found != table().end())
    return &Found->second;
  const Library *BuiltIn = builtInLibrary(Name);
  return BuiltIn && !BuiltIn->find(Name).empty() ? &BuiltIn->find(Name).front()
                                                 : nullptr;
}

const Function *symbolForm(const Function &Plain, Role Replaced) {
  bool IsHostCopy = !Plain.IsCuda && Plain.Does == Action::Copy;
  StringRef Stem = IsHostCopy ? "cudaMemcpy" : Plain.Name;
  StringRef Async = Stem.consume_back("Async") ? "Async" : "";
  Stem.consume_back("1D");
  StringRef Side = Replaced == Role::Destination ? "ToSymbol" : "FromSymbol";
  return Plain.position(Role::Bytes) ? find((Stem + Side + Async).str())
                                     : nullptr;
}

const Function *plainForm(const Function &OfSymbol) {
  StringRef Stem = OfSymbol.Name;
  StringRef Suffix = Stem.consume_back("Async") ? "Async"
                     : OfSymbol.IsDeferred      ? "1D"
                                                : "";
  if (!Stem.consume_back("ToSymbol") && !Stem.consume_back("FromSymbol"))
    return nullptr;
  return find((Stem + Suffix).str());
}

const Function *deallocator(Family Of) {
  switch (Of) {
  case Family::Malloc:
    return find("free");
  case Family::CudaDevice:
    return find("cudaFree");
  case Family::CudaHost:
    return find("cudaFreeHost");
  case Family::CudaArray:
    return find("cudaFreeArray");
  case Family::CudaIpc:
    return find("cudaIpcCloseMemHandle");
  default:
    return nullptr;
  }
}

const Function &twoPhaseCall() {
  static const Function Entry = [] {
    Function Made{"CUB", Action::None, {{Role::Buffer}, {Role::Number}}};
    // Its work on the device is logged apart from it.
    Made.IsCuda = false;
    return Made;
  }();
  return Entry;
}

bool describesPlacement(StringRef Name) {
  return Name.contains_insensitive("pageable");
}

} // namespace cuda_tidy::api
