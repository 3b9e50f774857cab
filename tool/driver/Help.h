// What the program says about itself and its checks.
#pragma once

#include "checks/Registry.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cuda_tidy {

void printVersion(llvm::raw_ostream &OS);

/// Differs between any two builds of the program or of Clang.
std::string buildIdentity();

/// The Markdown page of a check, or else its summary.
std::string checkPage(llvm::StringRef Check);

/// An error that suggests the nearest name.
llvm::Error unknownCheck(llvm::StringRef Name, const llvm::Twine &Where);

void printChecks(llvm::ArrayRef<std::string> Names, llvm::raw_ostream &OS);

/// One line for each kind: check, kind, `warning` or `note`, and summary,
/// separated by tabs.
void printFixKinds(llvm::raw_ostream &OS);

} // namespace cuda_tidy
