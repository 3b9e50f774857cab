// Turns byte positions into SARIF regions, whose columns count UTF-16 units.
#pragma once

#include "tool/report/Finding.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/SourceMgr.h"

namespace cuda_tidy {

class SarifRegions {
public:
  /// Takes Text in place of what the disk holds.
  void substitute(llvm::StringRef File, llvm::StringRef Text);

  /// Always has a start and an end: a span without an end covers one word.
  llvm::json::Object region(const Span &Where);

  /// What an edit deletes; none if its file can no longer be read.
  std::optional<llvm::json::Object> region(const Edit &E);

private:
  /// The file's buffer in `Sources`, or 0.
  unsigned load(llvm::StringRef File);
  llvm::StringRef lineText(llvm::StringRef File, unsigned Line);

  llvm::SourceMgr Sources;
  llvm::StringMap<unsigned> Buffers;
};

} // namespace cuda_tidy
