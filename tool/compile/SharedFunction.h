// How a parse names a function to the search for its other units.
#pragma once

#include <string>

namespace cuda_tidy {

/// A function that several units may declare.
struct SharedFunction {
  /// Unqualified. That of the class for a constructor or a destructor, and
  /// "operator" for any operator.
  std::string Name;
  /// A real path. For one that source files declare by hand, their folder and a
  /// slash.
  std::string Header;
  /// A call need not spell the name.
  bool IsCalledUnnamed = false;

  template <class Visitor> void members(Visitor &Visit) {
    Visit(Name, Header, IsCalledUnnamed);
  }
};

} // namespace cuda_tidy
