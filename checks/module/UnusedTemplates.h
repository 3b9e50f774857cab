// Analyses the templates of the main file that nothing instantiates. Each is
// run with two sets of sample arguments, apart from the program's own code, and
// a finding counts only if both sets give it.
#pragma once

#include "checks/queries/Check.h"
#include <deque>

namespace cuda_tidy {

class UnusedTemplates {
public:
  /// Call it once the program's own code is analysed.
  explicit UnusedTemplates(const Unit &Program);

  /// Adds what the check finds in them, without fixes.
  void inspect(llvm::function_ref<void(const Unit &, Warnings &)> Check,
               Warnings &Found) const;

private:
  /// The analysis of the instances with one set of arguments.
  struct Trial {
    Trial(const Unit &Program,
          llvm::ArrayRef<const clang::FunctionDecl *> Instances);
    Syntax Index;
    Facts Log;
    Judge Verdicts{Log.Numbers};
    Unit Code;
  };
  const clang::FunctionDecl *instanceAround(clang::SourceLocation Where) const;

  const clang::SourceManager &Sources;
  /// The first instance of each.
  std::vector<const clang::FunctionDecl *> Tried;
  std::deque<Trial> Trials;
};

} // namespace cuda_tidy
