// The work that is done inside Clang, in a worker process.
#pragma once

#include "tool/compile/Unit.h"
#include "tool/driver/Configuration.h"
#include "tool/driver/Preamble.h"

namespace cuda_tidy {

struct ParseRequest {
  const Unit &Source;
  CompilePass Pass;
  /// May be null.
  const Preamble *Over;
  const EditedFiles &Edits;
  uint64_t MaxFileSize;
  /// See Preambles::Choice.
  llvm::ArrayRef<std::string> Presumed = {};
};

/// Runs the checks, which may import any of the summaries.
UnitResult analyse(const ParseRequest &Request, const Settings &Config,
                   std::map<std::string, std::string> Summaries);

/// Only preprocesses, to learn which files the unit includes.
UnitResult scanIncludes(const ParseRequest &Request);

/// Precompiles the headers of Made, and describes them there. Returns the
/// bytes, which last as long as the process, or nothing if they would be of no
/// use.
llvm::StringRef precompile(const ParseRequest &Request, Preamble &Made);

/// Empty folders that exist only for the parser. They stand in for the `-I`
/// folders and the working folder of a shared preamble, and so reveal which
/// names are looked up there.
constexpr llvm::StringRef IncludeProbe = "/cuda-tidy/include";
constexpr llvm::StringRef FolderProbe = "/cuda-tidy/folder";

} // namespace cuda_tidy
