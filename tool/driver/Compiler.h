// One run of Clang's front end, set up for linting.
#pragma once

#include "tool/driver/Parse.h"
#include "tool/driver/PassWatcher.h"
#include "clang/Frontend/CompilerInstance.h"

namespace cuda_tidy {

/// Nothing is freed: the process ends with the parse.
class Compiler : private clang::DiagnosticConsumer {
public:
  explicit Compiler(const ParseRequest &Request);

  /// Null if the command line is of no use.
  clang::CompilerInstance *instance() { return Instance; }

  /// Runs Action, and fills in the result's files, problems and inputs.
  void run(clang::FrontendAction &Action);

  /// The declarations that the preambles list under Numbers.
  std::vector<clang::Decl *>
  precompiled(std::vector<unsigned> Preamble::*Numbers);
  /// The user's outermost declarations that are in no preamble.
  std::vector<clang::Decl *> parsedUserCode();

  /// The real path of a file that Clang names.
  const std::string &realPath(llvm::StringRef Name);

  /// A problem at a place in the source.
  Problem problemAt(clang::SourceLocation Place, Problem::Cause Why,
                    llvm::StringRef Message);

  UnitResult Result;
  PassWatcher Passes;

private:
  class FileWatcher;

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;
  void listUserFiles();

  const ParseRequest &Request;
  llvm::IntrusiveRefCntPtr<InputRecorder> Disk;
  clang::CompilerInstance *Instance = nullptr;
  std::vector<clang::FileID> EnteredFiles;
  llvm::StringMap<std::string> RealPaths;
};

} // namespace cuda_tidy
