#include "tool/compile/SystemHeaders.h"
#include "tool/compile/Paths.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cuda_tidy {

using Flags = std::vector<std::string>;

std::optional<Flags> headerFolders(const Unit &U) {
  Flags Line = U.commandLine(CompilePass::Host);
  std::vector<const char *> Words;
  for (const std::string &Word : Line)
    Words.push_back(Word.c_str());
  clang::DiagnosticOptions Defaults;
  clang::CreateInvocationOptions Options;
  Options.Diags = makeIntrusiveRefCnt<clang::DiagnosticsEngine>(
      clang::DiagnosticIDs::create(), Defaults,
      new clang::IgnoringDiagConsumer);
  auto Invocation = clang::createInvocation(Words, Options);
  if (!Invocation)
    return std::nullopt;
  Flags Folders;
  for (const auto &Folder : Invocation->getHeaderSearchOpts().UserEntries)
    Folders.push_back(absolutePath(Folder.Path, U.Directory));
  return Folders;
}

namespace {

bool findsHeaders(const Unit &U) {
  std::optional<Flags> Folders = headerFolders(U);
  // The parse reports what is wrong with the flags.
  if (!Folders)
    return true;
  auto Finds = [&](StringRef Header) {
    return any_of(*Folders, [&](StringRef Folder) {
      return sys::fs::exists(joinPath(Folder, Header));
    });
  };
  // Neither Clang nor the C++ library wraps the first, nor Clang the second.
  return Finds("sys/types.h") &&
         (U.Language == SourceLanguage::C || Finds("cstdlib"));
}

bool hasFlag(const Unit &U, StringRef Start) {
  return any_of(U.Flags,
                [&](StringRef Flag) { return Flag.starts_with(Start); });
}

/// Asked once, which spares nearly every unit a run of Clang's driver.
bool systemHasHeaders() {
  static const bool Found = [] {
    Unit Probe;
    Probe.Path = "-";
    Probe.Language = SourceLanguage::Cxx;
    Probe.Flags = {"-xc++"};
    return findsHeaders(Probe);
  }();
  return Found;
}

/// The flags that select each GCC in the prefix that Program is installed in.
std::vector<Flags> toolchainsBeside(StringRef Program) {
  std::string Prefix =
      sys::path::parent_path(sys::path::parent_path(realPath(Program))).str();
  std::vector<Flags> Toolchains;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Prefix + "/lib/gcc", Failure), End;
       Entry != End && !Failure; Entry.increment(Failure)) {
    std::string Triple = sys::path::filename(Entry->path()).str();
    Flags &Added = Toolchains.emplace_back(
        Flags{"--gcc-toolchain=" + Prefix, "--gcc-triple=" + Triple});
    if (std::string Root = joinPath(Prefix, Triple + "/sysroot");
        sys::fs::is_directory(Root))
      Added.push_back("--sysroot=" + Root);
  }
  sort(Toolchains);
  return Toolchains;
}

std::vector<Flags> otherToolchains() {
  static char Anchor;
  std::vector<Flags> Toolchains;
  if (ErrorOr<std::string> Compiler = sys::findProgramByName("g++"))
    Toolchains = toolchainsBeside(*Compiler);
  append_range(Toolchains,
               toolchainsBeside(sys::fs::getMainExecutable("", &Anchor)));
  return Toolchains;
}

} // namespace

Error requireSystemHeaders(Unit &U) {
  bool HasSysroot = hasFlag(U, "--sysroot");
  if (hasFlag(U, "-nostdinc") || (!HasSysroot && systemHasHeaders()) ||
      findsHeaders(U))
    return Error::success();
  for (const Flags &Toolchain : otherToolchains()) {
    Unit Candidate = U;
    append_range(Candidate.Flags, Toolchain);
    if (findsHeaders(Candidate)) {
      U = std::move(Candidate);
      return Error::success();
    }
  }
  return createStringError(
      Twine("cannot find the headers of the C and C++ libraries") +
      (HasSysroot ? " with the --sysroot of '" + U.Path + "'" : "") +
      "; they come with g++:\n"
      "  Debian, Ubuntu:  apt-get install g++\n"
      "  Fedora, RHEL:    dnf install gcc-c++\n"
      "  without root:    conda install -c conda-forge gxx");
}

} // namespace cuda_tidy
