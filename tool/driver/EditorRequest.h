// What cuda-clangd gives `cuda-tidy --editor` on its standard input.
#pragma once

#include "tool/compile/Unit.h"

namespace cuda_tidy {

struct EditorRequest {
  /// The open file, as the editor has it.
  std::string Text;
  /// How clangd parses the file. No flags if that is unknown.
  SourceLanguage Language = SourceLanguage::Cuda;
  std::string Directory;
  std::vector<std::string> Flags;
  /// Those of .clang-tidy and of .clangd.
  std::vector<std::pair<std::string, std::string>> CheckOptions;

  template <class Visitor> void members(Visitor &Visit) {
    Visit(Text, Language, Directory, Flags, CheckOptions);
  }
};

} // namespace cuda_tidy
