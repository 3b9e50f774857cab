// Decides how a call is treated, and follows those that can be followed. Calls
// that are not followed go to Models.h.
#pragma once

#include "checks/engine/Component.h"

namespace cuda_tidy {

class Invocations : Component {
public:
  using Component::Component;

  Value evaluateCall(const clang::CallExpr &Call);
  Value invoke(const Invocation &Call);
  Value callUserCode(const Invocation &Call, bool OnDevice);
  /// Gives the active function unknown arguments.
  void bindInputs();
  /// Marks an argument that is a copy made for a by-value parameter.
  static void noteCopy(const Invocation::Operand &Given);

private:
  Value follow(const Invocation &Call, const clang::FunctionDecl &Definition,
               bool OnDevice);
  Value followInstance(const Invocation &Call,
                       const clang::FunctionDecl &Kernel);
  void bindCaptures(const clang::FunctionDecl &Definition);
  void bind(const clang::ParmVarDecl &Parameter, const Value &Given);
  Value handOver(const Invocation::Operand &Given, const Frame &To,
                 bool IsObject);
  Value input(clang::QualType Type, int Position,
              const clang::ValueDecl *Holder);
};

} // namespace cuda_tidy
