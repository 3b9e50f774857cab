// The work that is done inside Clang, in a worker process.
#pragma once

#include "tool/cache/CacheStore.h"
#include "tool/compile/Unit.h"
#include "tool/driver/Configuration.h"
#include "tool/driver/UnitResult.h"

namespace cuda_tidy {

/// Precompiled system headers: the prelude that precedes every file, or the
/// includes that open a file, on top of a prelude.
struct Preamble {
  std::string Key;
  const Preamble *Base = nullptr;
  /// The leading includes that it stands for.
  std::vector<std::string> Includes;

  /// The key of the precompiled bytes. Empty if the headers have errors or
  /// hold the user's code, which is worth remembering too.
  std::string ImageKey;
  /// A digest of the answers among the inputs.
  std::string Identity;
  std::vector<Input> Inputs;
  /// A preamble that is shared between sets of `-I` folders serves only while
  /// none of them holds one of these names.
  std::vector<std::string> ShadowingNames;
  /// Likewise for the working folder.
  std::vector<std::string> RelativeNames;

  std::optional<CacheStore::Entry> Image;

  template <class Visitor> void members(Visitor &Visit) {
    Visit(ImageKey, Identity, Inputs, ShadowingNames, RelativeNames);
  }
};

struct ParseRequest {
  const Unit &Source;
  CompilePass Pass;
  /// May be null.
  const Preamble *Over;
  const EditedFiles &Edits;
  uint64_t MaxFileSize;
};

/// Runs the checks.
UnitResult analyse(const ParseRequest &Request, const Settings &Config,
                   const TextPairs &ImportedSummaries);

/// Only preprocesses, to learn which files the unit includes.
UnitResult scanIncludes(const ParseRequest &Request);

/// Precompiles the request's prelude, followed by Includes. Returns the bytes,
/// which last as long as the process, or nothing if they would be of no use.
llvm::StringRef precompile(const ParseRequest &Request,
                           llvm::ArrayRef<std::string> Includes,
                           std::vector<Input> &Inputs);

/// Empty folders that exist only for the parser. They stand in for the `-I`
/// folders and the working folder of a shared preamble, and so reveal which
/// names are looked up there.
constexpr llvm::StringRef IncludeProbe = "/cuda-tidy/include";
constexpr llvm::StringRef FolderProbe = "/cuda-tidy/folder";

} // namespace cuda_tidy
