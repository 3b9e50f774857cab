// What a host loop over device memory does, as far as moving it requires.
#pragma once

#include "checks/edit/Loops.h"
#include "checks/pointers/HostAccess.h"
#include "checks/syntax/CountedLoop.h"

namespace cuda_tidy {

/// Whether the expression has one value before and throughout the loop.
bool isInvariant(const Unit &Code, const clang::Expr &Value,
                 const clang::Stmt &Loop);

/// A counted loop whose bounds are invariant, and whose body leaves the counter
/// alone.
std::optional<CountedLoop> asFixedLoop(const Unit &Code,
                                       const clang::Stmt &Loop);

/// `Base[Index]` or `*(Base + Index)`; without Index, `*Base` or `Base->x`.
struct Element {
  const clang::Expr *Whole, *Base, *Index;
};

/// The elements that a loop reaches through one pointer.
struct LoopBuffer {
  llvm::SmallVector<Element> Elements;
  llvm::SmallVector<const Access *> Accesses;
  bool IsWritten = false;

  const clang::Expr &pointer() const { return *Elements.front().Base; }
};

/// All the device memory that the loop touches. Nothing unless each pointer is
/// invariant and what is written through one is reached through no other.
std::optional<std::vector<LoopBuffer>> buffersOf(const Unit &Code,
                                                 const AccessGroup &Group);

/// The elements of a buffer that a host copy holds, as text.
struct Window {
  std::string Count;
  /// The index of the first; empty for 0.
  std::string First = {};
  /// The loop touches all of them.
  bool IsDense = false;
  /// Likewise through each of its uses of the buffer.
  bool IsExact = false;
};

/// The window that the bounds of the loop give.
std::optional<Window> windowByBounds(Editor &Edit, const LoopBuffer &Staged,
                                     const clang::Stmt &Loop);
/// The length of the allocation, if the pointer is a local that holds nothing
/// else and the allocation's size can be computed again.
std::optional<std::string> countByAllocation(Editor &Edit,
                                             const LoopBuffer &Staged,
                                             const clang::Stmt &Loop,
                                             llvm::StringRef Type);

} // namespace cuda_tidy
