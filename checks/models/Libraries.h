// Where model files come from: the program itself, or a project's folder.
#pragma once

#include "checks/models/Model.h"

namespace cuda_tidy::api {

/// The built-in library whose prefix the name has, or null. It is parsed when
/// it is first asked for.
const Library *builtInLibrary(llvm::StringRef Name);
std::vector<llvm::StringRef> builtInPrefixes();

constexpr llvm::StringLiteral ModelsOption = "cuda.Models";
/// With a number after it: an option that holds the text of a file, which the
/// driver has read and checked.
constexpr llvm::StringLiteral ModelTextOption = "cuda.Models.";

/// The paths in the value of the option.
llvm::SmallVector<llvm::StringRef> modelPaths(llvm::StringRef Value);

/// For a path whose configuration file is not known: its place beside the
/// nearest one, in Folder or above, that has such a file. Else the path itself.
std::string locateModelFile(llvm::StringRef Path, llvm::StringRef Folder);

/// Adds the file to the library, and returns its text.
llvm::Expected<std::string> readModelFile(llvm::StringRef Path, Library &Into);

} // namespace cuda_tidy::api
