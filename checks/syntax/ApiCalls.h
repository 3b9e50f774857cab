// Recognises the calls and types of CUDA and its libraries in the AST.
#pragma once

#include "checks/models/Table.h"
#include "clang/AST/Decl.h"
#include "clang/AST/Expr.h"

namespace cuda_tidy::api {

/// The entry for a function at global scope (or the std:: name of a C
/// function), under any of its spellings: _v2, _ptds, _ptsz, __builtin_.
const Function *lookup(const clang::FunctionDecl &Callee);

/// The first of a model's entries whose roles suit the parameters, or null.
const Function *fitting(llvm::ArrayRef<Function> Entries,
                        const clang::FunctionDecl &Callee);

/// A call in the source, with its entry.
struct Call {
  const clang::CallExpr *Expr = nullptr;
  const Function *Entry = nullptr;

  /// The argument with this role, or null. It may be a default argument.
  const clang::Expr *argument(Role Wanted) const;
};

/// The statement as a call, if it is one that the table describes.
std::optional<Call> match(const clang::Stmt &Node);

/// Whether it updates what its first argument points to, as atomicAdd does.
bool isAtomic(const clang::CallExpr &Call);

/// The values of cudaMemcpyKind.
enum class CopyKind : uint8_t {
  HostToHost,
  HostToDevice,
  DeviceToHost,
  DeviceToDevice,
  Default,
};
llvm::StringRef spell(CopyKind Kind);
bool isCopyKind(clang::QualType Type);
/// Whether the argument is a cudaMemcpyKind as written, whatever it converts
/// to.
bool isCopyKind(const clang::Expr &Argument);

/// Whether this is cudaError_t, the status that the runtime returns.
bool isRuntimeStatus(clang::QualType Type);
/// Likewise, or the status of the driver or of a CUDA library.
bool isStatus(clang::QualType Type);

} // namespace cuda_tidy::api
