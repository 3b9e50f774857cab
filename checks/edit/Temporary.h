// Reads and writes a value in device memory through a host temporary.
#pragma once

#include "checks/edit/Editor.h"
#include "checks/syntax/Types.h"

namespace cuda_tidy {

/// Whether only the host runs it, so that a CUDA call can be added.
bool canCallRuntime(const clang::FunctionDecl &Function);

/// Whether one can declare such an object and fill it by copying bytes.
bool canBeTemporary(const Unit &Code, clang::QualType Type);

/// The part of an object that is really used: `s.rows[2].x` for `s`, `d[i].x`
/// for `d[i]`. It follows no pointer.
const clang::Expr &accessedPart(const Unit &Code, const clang::Expr &Lvalue);

/// How to copy an lvalue that the host cannot reach.
struct Remote {
  /// What the temporary is named after.
  std::string Stem;
  /// An expression for where the value is: an address or an offset. It must
  /// hold all that the lvalue evaluates, and is evaluated once if that matters.
  std::string Location;
  /// The runtime call, unchecked and without a semicolon, that copies to or
  /// from the variable named Host.
  using Copy = std::function<std::string(llvm::StringRef Host,
                                         llvm::StringRef Location)>;
  Copy Download, Upload;
  /// The type of Location, for a parameter. Empty for the address of the value.
  std::string LocationType = {};
};

/// For a value that cudaMemcpy can reach at Address.
Remote remoteAt(std::string Stem, std::string Address,
                const std::string &DownloadKind, const std::string &UploadKind);

/// Rewrites the use of Lvalue, which is an accessedPart(): a read, `=`, `+=`,
/// `++`, a method call, or a call that is given its address or a reference and
/// does not keep it. Where statements cannot go before the use, as after `&&`
/// or in a loop's condition, a named lambda is called in its place. It spoils
/// in a loop that a copy in each round would slow down.
void useThroughTemporary(Editor &Edit, const clang::Expr &Lvalue,
                         const Remote &Value);

} // namespace cuda_tidy
