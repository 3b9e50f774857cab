// cuda-clangd: upstream clangd with cuda-tidy's findings.
#include "tool/clangd/EditorCommands.h"
#include "tool/clangd/Relay.h"
#include "tool/compile/Paths.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

// LLVM installs clangd's libraries without their headers.
namespace clang::clangd {
int clangdMain(int Argc, char *Argv[]);
} // namespace clang::clangd

int main(int Argc, char *Argv[]) {
  using namespace cuda_tidy;
  CompileOptions Options;
  static char Anchor;
  std::vector<std::string> Linter{joinPath(
      sys::path::parent_path(sys::fs::getMainExecutable(Argv[0], &Anchor)),
      "cuda-tidy")};
  std::vector<char *> Arguments;
  for (char *Word : ArrayRef(Argv, Argc)) {
    StringRef Argument = Word;
    if (Argument == "--no-toolkit")
      Options.NoToolkit = true;
    else if (Argument.consume_front("--cuda-path="))
      Options.CudaPath = Argument;
    else
      Arguments.push_back(Word);
    // The open file has clangd's command, and the others need theirs.
    if (Argument.consume_front("--compile-commands-dir=") &&
        sys::fs::exists(joinPath(Argument, "compile_commands.json")))
      Linter.push_back("-p=" + absolutePath(Argument));
  }
  if (Options.NoToolkit)
    Linter.emplace_back("--no-toolkit");
  if (!Options.CudaPath.empty())
    Linter.push_back("--cuda-path=" + Options.CudaPath);

  Expected<std::unique_ptr<Project>> Created = Project::create(Options);
  if (!Created) {
    WithColor::error(errs(), "cuda-clangd")
        << toString(Created.takeError()) << '\n';
    return 2;
  }
  setEditorProject(std::move(*Created));
  Relay::current() = new Relay(std::move(Linter));

  int Count = Arguments.size();
  Arguments.push_back(nullptr);
  return clang::clangd::clangdMain(Count, Arguments.data());
}
