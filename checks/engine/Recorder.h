// Logs accesses to memory, and what kernels do between them.
#pragma once

#include "checks/engine/Component.h"

namespace cuda_tidy {

class Recorder : Component {
public:
  using Component::Component;

  /// The caller gives Pointer, By, the direction and the call.
  void touch(const clang::Stmt *At, Access Made);
  /// Logs that a call reads or writes what one of its operands points to.
  void touch(const Invocation &Call, const Invocation::Operand &Pointer,
             Agent By, bool Reads, bool Writes, const Term *Bytes = nullptr,
             const api::Function *Entry = nullptr);
  void barrier(const clang::Stmt *At, Barrier::Scope Among);
  /// Logs the result of an operator if it is a product that may wrap around.
  void product(const clang::Stmt *At, const Term *Result);

private:
  void touchEither(const clang::Stmt *At, const Access &Made, unsigned Depth);
  bool isOfInterest(const clang::Stmt &At, const Access &Made) const;
};

} // namespace cuda_tidy
