// Questions about types, asked in a way that is safe on code with errors.
#pragma once

#include "clang/AST/ASTContext.h"

namespace cuda_tidy {

/// Whether Clang can be asked for its size and offsets.
bool hasLayout(const clang::RecordDecl *Record);
/// In bytes; 0 if the type has no fixed size. A reference is a pointer.
int64_t sizeOf(const clang::ASTContext &AST, clang::QualType Type);

/// What a pointer points to, or an array holds; null for other types.
clang::QualType pointee(clang::QualType Type);

/// Whether Matches holds for the type, or for an element, field or base of it
/// at any depth.
bool anyPart(clang::QualType Whole,
             llvm::function_ref<bool(clang::QualType)> Matches);

/// Whether it is a library object that keeps its elements elsewhere.
bool isContainer(clang::QualType Type);

bool hasPointers(clang::QualType Type);

} // namespace cuda_tidy
