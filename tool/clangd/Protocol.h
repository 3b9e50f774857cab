// Positions and URIs as the Language Server Protocol writes them.
#pragma once

#include "llvm/Support/JSON.h"

namespace cuda_tidy {

/// What the columns of a session count.
enum class Encoding { Utf8, Utf16, Utf32 };

/// Bytes of a text, the end not included.
struct Extent {
  size_t Begin = 0, End = 0;
};

/// Converts between the offsets in a text and the protocol's positions.
class Positions {
public:
  Positions(llvm::StringRef Text, Encoding Columns);

  /// Lines and byte columns count from 1, as in cuda-tidy's reports.
  size_t offsetOf(size_t Line, size_t Column) const;
  Extent extentOf(const llvm::json::Object *Range) const;
  llvm::json::Object rangeOf(Extent Bytes) const;

private:
  size_t offsetOf(const llvm::json::Object *Position) const;
  llvm::json::Object positionOf(size_t Offset) const;

  llvm::StringRef Text;
  Encoding Columns;
  std::vector<size_t> LineStarts;
};

/// How many columns UTF-8 text takes.
size_t widthOf(llvm::StringRef Text, Encoding Columns);

llvm::json::Object positionAt(size_t Line, size_t Character);

/// Empty unless the URI names a file.
std::string pathOfUri(llvm::StringRef Uri);
std::string uriOfPath(llvm::StringRef Path);

/// The object that lies at these keys below From, or null.
const llvm::json::Object *objectAt(const llvm::json::Object *From,
                                   std::initializer_list<llvm::StringRef> Keys);

} // namespace cuda_tidy
