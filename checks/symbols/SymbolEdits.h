// Edits that several checks of device variables share.
#pragma once

#include "checks/edit/Editor.h"
#include "checks/symbols/SymbolCalls.h"

namespace cuda_tidy {

/// The distance in bytes from the variable to its part. It evaluates each
/// index once, and is empty for the start of the variable.
std::string offsetOf(Editor &Edit, const Path &Part);

/// A declaration of Name as a pointer to Pointee, or else of the type Fallback.
std::string declarePointer(const Unit &Code, clang::QualType Pointee,
                           llvm::StringRef Name, llvm::StringRef Fallback,
                           const clang::Stmt &At);

/// The unchecked call that copies the variable Host to or from a symbol.
std::string upload(llvm::StringRef Symbol, llvm::StringRef Host,
                   llvm::StringRef Offset);
std::string download(llvm::StringRef Symbol, llvm::StringRef Host,
                     llvm::StringRef Offset);

/// Where a token of the call is spelled, if one macro of the user's spells both
/// it and the call in its body. So that the body is edited once, only the first
/// use of the macro among All gets an answer.
clang::SourceLocation inMacroBody(const Unit &Code, const SymbolCall &Call,
                                  clang::SourceLocation Token,
                                  llvm::ArrayRef<SymbolCall> All);

/// Turns a symbol copy into a plain one on Pointer, or on the symbol argument
/// itself if that is empty.
void makePlainCopy(Editor &Edit, const SymbolCall &Call,
                   llvm::StringRef Pointer = {});

/// Turns a plain copy, or memcpy, into the symbol form. The argument with the
/// role Replaced points to Part.
void makeSymbolCopy(Editor &Edit, const api::Call &Call, api::Role Replaced,
                    const Path &Part);

/// Makes an expression that points into the variable use its device address.
void useDeviceAddress(Editor &Edit, const Path &Part);

/// Whether a run launches a kernel while this call is under way.
bool launchesWithin(const Unit &Code, const clang::CallExpr &Call);

/// Makes a host call that is given a device array, or pointers into it, work on
/// a copy of the whole array.
void useHostArray(Editor &Edit, const clang::Expr &Argument, const Path &Part,
                  bool Writes);

/// Makes the host's use of a part of a device variable work on a copy.
void useHostCopy(Editor &Edit, const clang::Expr &Lvalue);

} // namespace cuda_tidy
