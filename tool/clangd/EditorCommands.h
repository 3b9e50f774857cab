// Makes the commands that clangd finds fit for parsing CUDA.
#pragma once

#include "tool/compile/Project.h"
#include "clang/Tooling/CompilationDatabase.h"
#include <optional>

namespace cuda_tidy {

/// Must be called before clangd starts, which then uses it from any thread.
void setEditorProject(std::unique_ptr<Project> P);

/// Translates nvcc's commands and those for CUDA files, and infers one where
/// clangd has only its fallback. A host compiler's command keeps its flags.
/// Adapting a command again changes nothing.
void adaptCommand(clang::tooling::CompileCommand &Command);

/// Whether the file belongs to the C or C++ library, to Clang or to CUDA.
bool isSystemHeader(llvm::StringRef File);

/// The unit that parses a file as clangd does with this, its final command.
std::optional<Unit> unitOf(const clang::tooling::CompileCommand &Command);

/// A view of a database whose commands are adapted.
std::unique_ptr<clang::tooling::CompilationDatabase>
adaptDatabase(std::unique_ptr<clang::tooling::CompilationDatabase> Inner);

} // namespace cuda_tidy
