#include "tool/clangd/EditorCommands.h"
#include "tool/compile/ClangFlags.h"
#include "tool/compile/Database.h"
#include "tool/compile/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompilationDatabase;
using clang::tooling::CompileCommand;

namespace cuda_tidy {
namespace {

Project *TheProject = nullptr;

bool hasExtension(const CompileCommand &Command,
                  ArrayRef<StringRef> Extensions) {
  return is_contained(Extensions, sys::path::extension(Command.Filename));
}

bool isCudaFile(const CompileCommand &Command) {
  return hasExtension(Command, {".cu", ".cuh"});
}

bool runsNvcc(const CompileCommand &Command) {
  DatabaseEntry Entry{Command.Directory, Command.Filename, Command.CommandLine};
  return !Entry.nvcc().empty();
}

bool selectsCuda(const CompileCommand &Command) {
  const std::vector<std::string> &Line = Command.CommandLine;
  const StringRef Pair[] = {"-x", "cuda"};
  return is_contained(Line, "-xcuda") ||
         std::search(Line.begin(), Line.end(), Pair, Pair + 2) != Line.end();
}

bool isFallback(const CompileCommand &Command) {
  return Command.Heuristic == "clangd fallback";
}

/// The user's flags for files without a command, which follow the file's name.
ArrayRef<std::string> fallbackFlags(const CompileCommand &Command) {
  StringRef Name = sys::path::filename(Command.Filename);
  ArrayRef<std::string> Rest =
      ArrayRef(Command.CommandLine).drop_until([&](StringRef Word) {
        return Word.ends_with(("/" + Name).str());
      });
  return Rest.empty() ? Rest : Rest.drop_front();
}

std::string resourceFlag() {
  return "-resource-dir=" + TheProject->resourceDirectory().str();
}

std::vector<std::string> cudaFolders() {
  StringRef Root = TheProject->toolkitPath();
  std::optional<OwnFiles> Own = expectedToOptional(OwnFiles::find());
  if (!Own)
    return {};
  return cudaHeaderFolders(*Own,
                           Root.empty() ? std::nullopt : Toolkit::at(Root));
}

/// What a host compiler's command lacks: Clang's own headers, which clangd
/// would look for beside this program, and CUDA's.
std::vector<std::string> headerFlags() {
  std::vector<std::string> Flags = {resourceFlag()};
  for (const std::string &Folder : cudaFolders())
    Flags.push_back("-idirafter" + Folder);
  return Flags;
}

void insertFlags(CompileCommand &Command, ArrayRef<std::string> Flags) {
  std::vector<std::string> &Line = Command.CommandLine;
  Line.insert(find(Line, "--"), Flags.begin(), Flags.end());
}

/// clangd's fallback names the file relative to its folder.
Expected<Unit> inferUnit(const CompileCommand &Command) {
  SmallString<256> Path(Command.Filename);
  sys::path::make_absolute(Command.Directory, Path);
  return TheProject->unitForFile(Path);
}

/// A failure goes to clangd's log, and the command stays as it was.
bool replaceCommand(CompileCommand &Command, Expected<Unit> Translated) {
  if (!Translated) {
    errs() << "cuda-clangd: " << toString(Translated.takeError()) << '\n';
    return false;
  }
  // clangd makes one pass, and the host's holds nearly all the code.
  Command.CommandLine = Translated->commandLine(CompilePass::Host);
  Command.Directory = Translated->Directory;
  Command.Filename = Translated->Path;
  return true;
}

class AdaptedDatabase : public CompilationDatabase {
public:
  explicit AdaptedDatabase(std::unique_ptr<CompilationDatabase> Inner)
      : Inner(std::move(Inner)) {}

  std::vector<CompileCommand>
  getCompileCommands(StringRef File) const override {
    std::vector<CompileCommand> Commands = Inner->getCompileCommands(File);
    for_each(Commands, adaptCommand);
    return Commands;
  }

  std::vector<std::string> getAllFiles() const override {
    return Inner->getAllFiles();
  }

private:
  std::unique_ptr<CompilationDatabase> Inner;
};

} // namespace

// Never released: clangd's threads may outlive main().
void setEditorProject(std::unique_ptr<Project> P) { TheProject = P.release(); }

void adaptCommand(CompileCommand &Command) {
  if (Command.CommandLine.empty())
    return;
  // A command borrowed from a C++ file cannot parse CUDA, adapted or not.
  bool IsBorrowed = !Command.Heuristic.empty() && !isFallback(Command);
  if (IsBorrowed && isCudaFile(Command) &&
      !is_contained(Command.CommandLine, "--cuda-host-only")) {
    replaceCommand(Command, inferUnit(Command));
    return;
  }
  if (is_contained(Command.CommandLine, resourceFlag()))
    return;

  if (isFallback(Command) &&
      !hasExtension(Command, {".m", ".mm", ".cl", ".hip"})) {
    std::vector<std::string> UserFlags = fallbackFlags(Command);
    if (replaceCommand(Command, inferUnit(Command))) {
      insertFlags(Command, UserFlags);
      return;
    }
  } else if (runsNvcc(Command) || isCudaFile(Command) || selectsCuda(Command)) {
    if (replaceCommand(Command, TheProject->unitForCommand(
                                    Command.Directory, Command.Filename,
                                    Command.CommandLine)))
      return;
  }
  insertFlags(Command, headerFlags());
}

bool isSystemHeader(StringRef File) {
  std::vector<std::string> Folders = cudaFolders();
  append_values(Folders, TheProject->resourceDirectory().str(), "/usr/include",
                "/usr/local/include", "/usr/lib");
  return any_of(Folders, [Real = realPath(File)](StringRef Folder) {
    return isSpelledWithin(Real, realPath(Folder));
  });
}

std::optional<Unit> unitOf(const CompileCommand &Command) {
  if (Command.CommandLine.empty())
    return std::nullopt;
  // clangd has moved the file's name to the end, behind `--`.
  ArrayRef<std::string> Words =
      ArrayRef(Command.CommandLine).take_until([](StringRef Word) {
        return Word == "--";
      });
  bool IsTranslated = any_of(Words, [](StringRef Word) {
    return Word.starts_with("-D__CUDA_TIDY_TOOLKIT=");
  });
  if (!IsTranslated)
    return expectedToOptional(
        TheProject->unitForCommand(Command.Directory, Command.Filename, Words));

  Unit Result;
  Result.Directory = Command.Directory;
  Result.Language = selectsCuda(Command)         ? SourceLanguage::Cuda
                    : is_contained(Words, "-xc") ? SourceLanguage::C
                                                 : SourceLanguage::Cxx;
  copy_if(Words.drop_front(), std::back_inserter(Result.Flags),
          [](StringRef Word) {
            return !Word.starts_with("--driver-mode=") &&
                   !is_contained({"-fsyntax-only", "--cuda-host-only",
                                  "--cuda-device-only"},
                                 Word);
          });
  return Result;
}

std::unique_ptr<CompilationDatabase>
adaptDatabase(std::unique_ptr<CompilationDatabase> Inner) {
  return std::make_unique<AdaptedDatabase>(std::move(Inner));
}

} // namespace cuda_tidy
