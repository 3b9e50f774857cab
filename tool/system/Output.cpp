#include "tool/system/Output.h"
#include "tool/system/Interrupts.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy {

Error writeOutput(StringRef Path, function_ref<Error(raw_ostream &)> Print) {
  if (Path == "-")
    return Print(outs());
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status, /*follow=*/false) ||
      sys::fs::is_regular_file(Status)) {
    DeferredInterrupts UntilRenamed;
    return writeToOutput(Path, Print);
  }

  // Opening empties the target, so first have all that is to go there.
  std::string Text;
  raw_string_ostream Whole(Text);
  if (Error E = Print(Whole))
    return E;
  std::error_code Failure;
  raw_fd_ostream OS(Path, Failure);
  if (!Failure) {
    OS << Text;
    OS.close();
    Failure = OS.error();
    OS.clear_error();
  }
  return Failure ? createFileError(Path, Failure) : Error::success();
}

} // namespace cuda_tidy
