// What the readers and writers of text and JSON share.
#pragma once

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace cuda_tidy {

/// Text without the byte-order mark that some editors put first.
inline llvm::StringRef withoutByteOrderMark(llvm::StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

/// Compilers tolerate a stray NUL, so look only at the start, as git does.
inline bool looksBinary(llvm::StringRef Bytes) {
  return Bytes.take_front(8000).contains('\0');
}

/// Valid UTF-8, which JSON needs, with U+FFFD for bytes of other encodings.
inline std::string asUtf8(llvm::StringRef Bytes) {
  return llvm::json::isUTF8(Bytes) ? Bytes.str() : llvm::json::fixUTF8(Bytes);
}

/// A path as it is written in a URI.
inline std::string uriPath(llvm::StringRef Path) {
  std::string Result;
  for (char C : Path)
    Result += llvm::isAlnum(C) || llvm::StringRef("/-._~").contains(C)
                  ? std::string(1, C)
                  : "%" + llvm::toHex(llvm::StringRef(&C, 1));
  return Result;
}

/// llvm::json recurses, so that deep enough brackets would exhaust the stack.
inline bool nestsTooDeeply(llvm::StringRef Json) {
  constexpr int Limit = 64;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Json.size() && Depth <= Limit; ++I) {
    char C = Json[I];
    if (C == '"')
      InString = !InString;
    else if (InString)
      I += C == '\\';
    else
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
  }
  return Depth > Limit;
}

} // namespace cuda_tidy
