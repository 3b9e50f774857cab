// What model files say of a library; docs/models.md gives their format.
#pragma once

#include "checks/ir/Api.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include "llvm/Support/StringSaver.h"
#include <deque>

namespace cuda_tidy::api {

/// A number that is computed from the arguments of a call.
struct Count {
  enum Form : uint8_t {
    Literal,
    Given,  ///< The argument at Position.
    Field,  ///< What an earlier call has set in the handle at Position.
    Binary, ///< Of the two Operands.
    Pick,   ///< The first of the Operands is an index into the rest.
  };
  Form Is = Literal;
  int64_t Value = 0;
  unsigned Position = 0;
  llvm::StringRef Name = {};
  clang::BinaryOperatorKind Operator = clang::BO_Add;
  llvm::SmallVector<const Count *, 2> Operands = {};
};

struct Model {
  /// The fields that the call sets in its handle.
  llvm::SmallVector<std::pair<llvm::StringRef, const Count *>, 2> Sets;
};

/// The field that tells on which side a handle's scalars lie, and its values.
constexpr llvm::StringLiteral ModeField = "mode";
constexpr int64_t HostMode = 0, DeviceMode = 1;

/// The contents of any number of model files.
class Library {
public:
  static constexpr size_t MaxFileSize = 1 << 20;

  /// An error names the file, the line and the cause.
  llvm::Error add(llvm::MemoryBufferRef File);

  /// The entries for the overloads of a qualified name.
  llvm::ArrayRef<Function> find(llvm::StringRef Name) const {
    auto Found = Functions.find(Name);
    return Found == Functions.end() ? llvm::ArrayRef<Function>()
                                    : Found->second;
  }

  llvm::StringMap<llvm::SmallVector<Function, 1>> Functions;
  /// Classes that own one buffer, and where that lies.
  llvm::StringMap<Space> Containers;

  // What the entries point to.
  std::deque<Count> Counts;
  std::deque<Model> Models;
  llvm::BumpPtrAllocator Storage;
  llvm::StringSaver Strings{Storage};
};

} // namespace cuda_tidy::api
