// Before a project is built, config.h.in stands for the config.h that CMake,
// Autoconf or Meson would make of it.
#pragma once

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>

namespace cuda_tidy {

/// What a template adds to the name of its header.
inline constexpr llvm::StringRef TemplateSuffixes[] = {".in", ".cmake.in",
                                                       ".cmake", ".cmakein"};

/// The header, line for line. Switches are off unless they turn CUDA on or a
/// flag sets them. `@NAME@` becomes `CONFIGURED_NAME`, a number that is not
/// known, so that no finding rests on a guess.
std::string configureTemplate(llvm::StringRef Text);

/// An include folder that holds nothing but the template's header. It exists
/// only in withHeaderTemplates.
std::string folderOfTemplate(llvm::StringRef Template);

/// The template of a header in such a folder; for any other path, that path.
llvm::StringRef sourceOfHeader(llvm::StringRef Path);

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withHeaderTemplates(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Base);

} // namespace cuda_tidy
