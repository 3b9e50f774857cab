// The other buffer that a call or an access may have been meant for. Code that
// contradicts itself may have the wrong function or the wrong operand, and the
// flow of data tells which is likelier. Names are no evidence.
#pragma once

#include "checks/edit/Editor.h"

namespace cuda_tidy {

/// A buffer that could stand in place of an operand.
struct TwinBuffer {
  /// Null if the run does not know it.
  const Region *Memory;
  /// A pointer to its start, as it can be written there.
  std::string Pointer;
};
using TwinBuffers = llvm::SmallVector<TwinBuffer, 2>;

/// The live buffers in scope at Operand that have its type of element, and for
/// which Suits holds.
TwinBuffers twinsOf(const Unit &Code, const Run &In, const Site &Operand,
                    llvm::function_ref<bool(const Region &)> Suits);

/// The innermost place that spells the operand and has twins in scope: the
/// call, or a call of the helper around it. Without twins, the outermost.
Site placeWithTwins(const Unit &Code, const Run &In, Site Operand,
                    llvm::function_ref<bool(const Region &)> Suits);

inline bool isOnHost(const Region &Memory) {
  return Memory.In == Space::Pageable || Memory.In == Space::Pinned;
}

/// What happens to the contents of a buffer around a statement.
struct Flow {
  bool WasWritten = false;
  /// The last launch, call or statement that used it wrote to it.
  bool IsFresh = false;
  bool IsReadNext = false;
  /// Nothing can read what it holds afterwards.
  bool IsDead = false;
  /// The nearest accesses on either side, if any are logged.
  const Access *Last = nullptr, *Next = nullptr;
};
Flow flowOf(const Unit &Code, const Run &In, const Region &Memory,
            const Site &Around);

/// Whether the flow shows that the statement should write to Twin and not to
/// Named, or should read Twin and not Named.
bool isMeantAsDestination(const Flow &Twin, const Flow &Named);
bool isMeantAsSource(const Flow &Twin, const Flow &Named);

/// Whether the copy covers all of the memory.
bool copiesWhole(const Unit &Code, const ApiCall &Call, const Region &Memory);
/// The call that makes the access, or null.
const ApiCall *callOf(const Run &In, const Access *Use);

/// Puts the twin in place of the operand's buffer, and keeps an offset.
std::optional<Fix> useTwin(const Unit &Code, const clang::Expr &Operand,
                           const TwinBuffer &Twin, FixKind Kind,
                           llvm::StringRef Premise);

/// Sets the fixes of a warning whose code has two readings. AsNamed takes the
/// operand to be right. Each of Meant and Possible replaces it, with and
/// without evidence. Only a reading that stands out becomes the Repair.
void offerReadings(Warning &To, std::optional<Fix> AsNamed,
                   std::vector<Fix> Meant, std::vector<Fix> Possible);

} // namespace cuda_tidy
