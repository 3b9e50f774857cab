// What calls do when their bodies are not followed. A model that does not know
// the call returns nothing.
#pragma once

#include "checks/engine/Engine.h"

namespace cuda_tidy {

Value callApi(Engine &Eng, const Invocation &Call, const api::Function &Entry);
void touchFormatted(Engine &Eng, const Invocation &Call,
                    const api::Function &Entry);
/// Does to the arguments what a summary says, and forgets what it does not.
Value callSummarized(Engine &Eng, const Invocation &Call,
                     const Summary &Callee);
/// Where the result of a call comes from, if nothing says what it is.
Origin originOfResult(const Engine &Eng, const Invocation &Call);
/// Any other function in a system header.
Value callLibrary(Engine &Eng, const Invocation &Call);

/// std::vector, std::array and Thrust's vectors.
std::optional<Value> callContainer(Engine &Eng, const Invocation &Call);
/// A class that a model file calls a container.
std::optional<Value> callDescribedContainer(Engine &Eng,
                                            const Invocation &Call);
/// Their iterators, and Thrust's wrapped pointers.
std::optional<Value> callIterator(Engine &Eng, const Invocation &Call);
std::optional<Value> callSmartPointer(Engine &Eng, const Invocation &Call);

std::optional<Value> callFunction(Engine &Eng, const Invocation &Call);
std::optional<Value> callCub(Engine &Eng, const Invocation &Call);
/// PyTorch's tensors, streams and guards.
std::optional<Value> callTorch(Engine &Eng, const Invocation &Call);

/// std::pair and std::tuple.
std::optional<Value> callTuple(Engine &Eng, const Invocation &Call);

/// For device code: logs the barrier that a call is or may hold, and knows the
/// coordinates of cooperative groups.
std::optional<Value> callGroup(Engine &Eng, const Invocation &Call);
/// `min`, `ceil` and their kin, and the constructor of `dim3`.
std::optional<Value> callInteger(Engine &Eng, const Invocation &Call);
/// The constructors, conversions and operators of `half` and its kin.
std::optional<Value> callNumeric(Engine &Eng, const Invocation &Call);
/// Logs what an algorithm of this name does to ranges of pointers.
void touchRanges(Engine &Eng, const Invocation &Call, llvm::StringRef Name,
                 bool IsThrust);

/// Forgets whatever the callee could change through one operand.
void invalidate(Engine &Eng, const Value &Operand, clang::QualType Type);
/// Likewise for all operands.
void invalidate(Engine &Eng, const Invocation &Call);

/// Likewise, for an argument that receives input.
void readFromOutside(Engine &Eng, const Invocation &Call, size_t Position);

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
Value scalarAt(Engine &Eng, const Invocation &Call, size_t Position);
/// A result of the call's own type, which is the pointer or wraps it.
Value wrap(Engine &Eng, const Invocation &Call, const Value &Pointer);

} // namespace cuda_tidy
