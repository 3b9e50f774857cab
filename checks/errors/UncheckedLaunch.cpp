#include "checks/queries/Check.h"
#include "checks/syntax/Evaluation.h"

using namespace clang;

namespace cuda_tidy {

void checkUncheckedLaunch(const Unit &Code, Warnings &Out) {
  // A launch is checked if any caller asks after it.
  llvm::MapVector<const Stmt *, bool> IsChecked;
  for (const Run &Each : Code.Log.Runs) {
    unsigned LastQuery = 0;
    for (const ApiCall &Made : Each.Calls)
      if (Made.Entry->Does == api::Action::LastError &&
          !isDiscarded(Code, *Made.Expr))
        LastQuery = std::max(LastQuery, Made.At.Order);
    for (const Launch &Started : Each.Launches)
      if (isa<CUDAKernelCallExpr>(Started.At.Stmt) &&
          Code.Index.isUserCode(*Started.At.In->Function))
        IsChecked[Started.At.Stmt] |=
            Each.IsDamaged || LastQuery > Started.At.Order;
  }
  for (auto [Started, Checked] : IsChecked)
    if (!Checked)
      Out.push_back({Started->getSourceRange(),
                     "nothing asks whether this launch failed, so the kernel "
                     "may silently not run",
                     {},
                     std::nullopt,
                     "test the result of cudaGetLastError() after it"});
}

} // namespace cuda_tidy
