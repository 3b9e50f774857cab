// A libFuzzer target for command lines; see docs/testing.md.
#include "tool/compile/BuildFlags.h"
#include "tool/compile/OptionsFile.h"
#include "tool/compile/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace cuda_tidy;

namespace {

/// Holds the input as the options file `options`, which may name itself.
struct ScratchFolder {
  SmallString<128> Path;
  ScratchFolder() {
    cantFail(errorCodeToError(sys::fs::createUniqueDirectory("flags", Path)));
  }
  ~ScratchFolder() {
    consumeError(errorCodeToError(sys::fs::remove_directories(Path)));
  }
};

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  static ScratchFolder Folder;
  StringRef Text(Data, Size);
  cantFail(
      writeToOutput(joinPath(Folder.Path, "options"), [&](raw_ostream &OS) {
        OS << Text;
        return Error::success();
      }));

  using Words = std::vector<std::string>;
  for (const Words &Arguments :
       {splitArguments(Text), Words{"--options-file", "options"}})
    for (FlagDialect Dialect : {FlagDialect::Nvcc, FlagDialect::Host}) {
      BuildFlags Flags;
      consumeError(readFlags(Arguments, Dialect, Folder.Path, Flags));
      // A project's command must not make Clang load or write anything.
      for (StringRef Flag : Flags.ClangFlags)
        if (Flag.starts_with("-X") || Flag.starts_with("-fplugin") ||
            Flag.starts_with("-o") || !Flag.starts_with("-"))
          reportFatalInternalError("let through: " + Flag);
    }
  return 0;
}
