// What calls do when their bodies are not followed. A model that does not know
// the call returns nothing.
#pragma once

#include "checks/analysis/Interpreter.h"

namespace cuda_tidy {

Value callApi(Interpreter &Machine, const Invocation &Call,
              const api::Function &Entry);
void touchFormatted(Interpreter &Machine, const Invocation &Call,
                    const api::Function &Entry);
/// Does to the arguments what a summary says, and forgets what it does not.
Value callSummarized(Interpreter &Machine, const Invocation &Call,
                     const Summary &Effects);
/// Any other function in a system header.
Value callLibrary(Interpreter &Machine, const Invocation &Call);

/// std::vector, std::array and Thrust's vectors.
std::optional<Value> callContainer(Interpreter &Machine,
                                   const Invocation &Call);
/// Their iterators, and Thrust's wrapped pointers.
std::optional<Value> callIterator(Interpreter &Machine, const Invocation &Call);
std::optional<Value> callSmartPointer(Interpreter &Machine,
                                      const Invocation &Call);

/// std::pair and std::tuple.
std::optional<Value> callTuple(Interpreter &Machine, const Invocation &Call);

/// The constructors, conversions and operators of `half` and its kin.
std::optional<Value> callNumeric(Interpreter &Machine, const Invocation &Call);
/// Logs what an algorithm of this name does to ranges of plain pointers.
void touchRanges(Interpreter &Machine, const Invocation &Call,
                 llvm::StringRef Name, bool IsThrust);

/// Forgets whatever the callee could change through one operand.
void surrender(Interpreter &Machine, const Value &Operand,
               clang::QualType Type);
/// Likewise for all operands.
void surrender(Interpreter &Machine, const Invocation &Call);

/// Whether Name is among Words, which spaces separate.
bool isOneOf(llvm::StringRef Name, llvm::StringRef Words);
/// The name of the namespace at the top of a declaration's scope.
llvm::StringRef libraryOf(const clang::Decl *Member);
/// The class of a method; null for other functions.
const clang::CXXRecordDecl *classOf(const Invocation &Call);
/// A type argument of a class template's specialization; else a null type.
clang::QualType typeArgument(const clang::CXXRecordDecl *Class,
                             unsigned Position);
/// The argument's value, read through a reference parameter if it has one.
Value scalarAt(Interpreter &Machine, const Invocation &Call, size_t Position);
/// A result of the call's own type, which is the pointer or wraps it.
Value wrap(Interpreter &Machine, const Invocation &Call, const Value &Pointer);

} // namespace cuda_tidy
