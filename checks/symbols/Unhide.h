// Repairs that let device code reach a hidden device variable.
#pragma once

#include "checks/queries/Check.h"
#include "checks/symbols/LostValue.h"

namespace cuda_tidy {

/// Makes the lost writes go to the device variable.
std::optional<Fix> qualifyGlobal(const Unit &Code, const Hiding &Found,
                                 const LostValue &Lost);
/// Deletes a local, or turns its declaration into an assignment.
std::optional<Fix> dropRedeclaration(const Unit &Code, const Hiding &Found,
                                     const LostValue &Lost);
/// Removes a parameter for which every call passes the hidden variable.
std::optional<Fix> removeHidingParameter(const Unit &Code, const Hiding &Found,
                                         const LostValue &Lost);

} // namespace cuda_tidy
