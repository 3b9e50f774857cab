// What a call does that only a model file can say of it.
#pragma once

#include "checks/engine/Models.h"

namespace cuda_tidy {

class DescribedCall {
public:
  /// Completes the operands of Logged, and Uses with them.
  DescribedCall(Engine &Eng, const Invocation &Call, ApiCall &Logged,
                llvm::SmallVectorImpl<api::Argument> &Uses);

  /// Logs the accesses to an operand, unless it is a plain buffer.
  bool touch(const api::Argument &Use, const ApiCall::Operand &Given);
  /// After all else. Created is the handle that the call has made, if any.
  void finish(const Value &Created);

private:
  const Term *needs(const api::Argument &Use, const ApiCall::Operand &Given);
  void touchScalar(const api::Argument &Use, const ApiCall::Operand &Given);
  void touchIndirect(const api::Argument &Use, const Value &Holder);

  Engine &Eng;
  const Invocation &Call;
  ApiCall &Logged;
};

} // namespace cuda_tidy
