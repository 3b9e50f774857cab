// The names of all checks and kinds of fix. Needs no part of Clang.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cuda_tidy {

struct CheckInfo {
  llvm::StringRef Name;
  llvm::StringRef Summary;

  bool isOnByDefault() const { return Name.starts_with("cuda-"); }
};

enum class FixKind {
#define FIX(Id, Check, Name, Place, Summary) Id,
#include "checks/Checks.def"
};

/// Where a fix sits: `--fix` applies those on warnings, `--fix-notes` the rest.
enum class FixPlace { Warning, Note };

struct FixKindInfo {
  llvm::StringRef Check;
  llvm::StringRef Name;
  FixPlace Place;
  llvm::StringRef Summary;
};

llvm::ArrayRef<CheckInfo> allChecks();
llvm::ArrayRef<FixKindInfo> allFixKinds();
const FixKindInfo &describe(FixKind Kind);

/// Null for a name that is none.
const CheckInfo *findCheck(llvm::StringRef Name);
const FixKindInfo *findFixKind(llvm::StringRef Name);

} // namespace cuda_tidy
