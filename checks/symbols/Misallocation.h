// Allocations into device variables, and the two ways to repair them.
#pragma once

#include "checks/queries/Check.h"
#include "checks/symbols/Mentions.h"

namespace cuda_tidy {

/// An allocator stores its result in the placeholder of a device variable.
struct Misallocation {
  const clang::VarDecl *Variable;
  const ApiCall *Allocation;
  /// The argument of the allocator, or of the outermost helper around it.
  const clang::Expr *Culprit;
  /// What Culprit names or points to, if it spells that out.
  std::optional<Path> Part;

  bool isInHelper() const;
  /// False for a number or an array of numbers, which has its storage already.
  bool holdsPointer() const;
  /// Whether both fill the same variable or field, whatever the indices.
  bool hasSameSlot(const Misallocation &Other) const;
};

/// One for each place in the source.
std::vector<Misallocation> misallocations(const Unit &Code);

/// The host's other uses of the pointer, which find it in the placeholder.
std::vector<Mention> consequences(const Unit &Code, const Misallocation &Found,
                                  llvm::ArrayRef<Misallocation> All);

/// Whether only the host needs the variable, here and in other files.
bool isNeededOnHostOnly(const Unit &Code, const clang::VarDecl &Variable);

std::optional<Fix> dropDeviceQualifier(const Unit &Code,
                                       const clang::VarDecl &Variable,
                                       llvm::ArrayRef<Misallocation> All);

/// Repairs every allocation into the slot of First, and the consequences.
std::optional<Fix> publishAllocation(const Unit &Code,
                                     const Misallocation &First,
                                     llvm::ArrayRef<Misallocation> All);

} // namespace cuda_tidy
