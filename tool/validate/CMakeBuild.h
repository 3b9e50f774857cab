// Repeats a user's CMake build in a copy of the project.
#pragma once

#include "tool/validate/Files.h"
#include <optional>

namespace cuda_tidy::validate {

class CMakeBuild {
public:
  /// Goes into the top folder of the copy, where Command runs.
  static constexpr llvm::StringLiteral ScriptName = "cuda-tidy-build.cmake";
  static constexpr llvm::StringLiteral Command =
      "cmake -P cuda-tidy-build.cmake";

  /// The build in Folder, if CMake made it.
  static std::optional<CMakeBuild> read(llvm::StringRef Folder);

  /// The top folder of its sources.
  std::string sources() const;

  /// Configures with the same generator and options, and builds. The build
  /// folder keeps its place among the sources; one outside becomes `build`.
  llvm::Expected<File> script() const;

private:
  struct Entry {
    std::string Type, Value;
  };
  std::string valueOf(const std::string &Name) const;
  bool isOption(const std::string &Name, const Entry &Cached) const;

  std::string Folder;
  std::map<std::string, Entry> Cache;
};

} // namespace cuda_tidy::validate
