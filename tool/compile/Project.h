// The options and the toolkit from which every compile command is made.
#pragma once

#include "tool/compile/Unit.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <string>
#include <vector>

namespace cuda_tidy {

struct CompileOptions {
  /// `-p`: a build folder or a compile_commands.json. Empty: search for one.
  std::string BuildPath;
  /// Flags after `--`, nvcc's or Clang's. They follow a database's own.
  std::vector<std::string> CompilerFlags;
  /// `--extra-arg`: Clang's flags, added last and untranslated.
  std::vector<std::string> ExtraArgs;
  /// `--cuda-path`.
  std::string CudaPath;
  /// `--no-toolkit`.
  bool NoToolkit = false;
};

struct CompileSettings;

/// Finds the commands for source files. All methods are thread-safe.
class Project {
public:
  /// Fails on a bad `--cuda-path` or `-p`, or if our own headers are missing.
  static llvm::Expected<std::unique_ptr<Project>>
  create(CompileOptions Options);
  ~Project();

  const CompileSettings &settings() const;

  /// The unit whose main file is Path, be it a header or a fragment: from the
  /// nearest database, else inferred from the tree, which is read afresh.
  llvm::Expected<Unit> unitForFile(llvm::StringRef Path);

  /// The unit for one entry of a database. CommandLine starts with the
  /// compiler (nvcc or a host compiler) or with its launcher.
  llvm::Expected<Unit> unitForCommand(llvm::StringRef Directory,
                                      llvm::StringRef File,
                                      llvm::ArrayRef<std::string> CommandLine);

  /// The root of the toolkit in use; empty when the built-in headers serve.
  llvm::StringRef toolkitPath() const;

  /// Clang's resource directory.
  llvm::StringRef resourceDirectory() const;

private:
  struct State;
  explicit Project(std::unique_ptr<State> S);
  std::unique_ptr<State> S;
};

/// Writes Units as a compile_commands.json for stock clang-tidy and clangd.
/// Refuses to replace a database that it did not write. "-" is standard output.
llvm::Error writeDatabase(llvm::ArrayRef<Unit> Units, llvm::StringRef Path);

} // namespace cuda_tidy
