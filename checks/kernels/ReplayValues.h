// A witness, completed with a value for everything else that a launch needs.
#pragma once

#include "checks/kernels/Passes.h"

namespace cuda_tidy {

class ReplayValues {
public:
  ReplayValues(const Pass &Through, Witness Given);

  /// Nothing for null, or where C++ leaves the result undefined.
  std::optional<Wide> of(const Term *Number) const;
  /// The pointer's place in its region, had no sum or product wrapped around.
  std::optional<Wide> offset(const Value &Pointer, bool InLastThread) const;
  /// For an integer parameter of the function that the run started from.
  /// Nothing if the log does not tell which of the witness's values is its own.
  std::optional<Wide> ofParameter(const clang::ParmVarDecl &Parameter) const;
  /// For every integer in a struct: the largest that the witness has read from
  /// memory.
  Wide ofField() const;
  /// For a number that nothing is known about.
  Wide ordinary() const { return Ordinary; }

private:
  Wide valueOf(const Term &Symbol, bool InLastThread) const;
  std::optional<Wide> compute(const Term &Number, bool InLastThread) const;
  std::optional<Wide> unwrapped(const Term &Number, bool InLastThread) const;
  bool reachesLaunch() const;
  bool isModestLaunch() const;
  std::vector<const Term *> parameterSymbols() const;

  const Pass &Through;
  Witness Given;
  Wide Ordinary = 0;
};

} // namespace cuda_tidy
