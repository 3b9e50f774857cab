// Where the members and bases of an object lie.
#pragma once

#include "checks/engine/Object.h"
#include "checks/syntax/Types.h"

namespace cuda_tidy {

/// The address of a member; unknown for a bit-field.
Value memberOf(const Value &Whole, const clang::FieldDecl &Member);
/// Likewise, for the member of a record type with this name.
Value memberOf(const Value &Whole, clang::QualType Type, llvm::StringRef Name);

/// The offset of a direct base, unless it is virtual.
std::optional<int64_t> baseOffset(const clang::CXXRecordDecl *Derived,
                                  const clang::CXXRecordDecl *Base);
/// The address of such a base; unknown if it has no fixed offset.
Value baseOf(const Value &Whole, const clang::CXXRecordDecl *Derived,
             const clang::CXXRecordDecl *Base);

/// Nothing unless it is an integer or enumeration type of up to 64 bits.
std::optional<IntType> intTypeOf(const clang::ASTContext &AST,
                                 clang::QualType Type);

inline Wide toWide(const llvm::APSInt &Number) {
  llvm::APSInt Low = Number.extOrTrunc(64);
  return Number.isSigned() ? Wide{Low.getSExtValue()}
                           : Wide{Low.getZExtValue()};
}

inline bool isAggregate(clang::QualType Type) {
  return Type->isRecordType() || Type->isArrayType();
}

inline bool isAddress(clang::QualType Type) {
  return Type->isPointerType() || Type->isReferenceType() ||
         Type->isNullPtrType();
}

/// The name of a declaration; empty for operators and constructors.
inline llvm::StringRef nameOf(const clang::NamedDecl *Named) {
  return Named && Named->getIdentifier() ? Named->getName() : "";
}

} // namespace cuda_tidy
