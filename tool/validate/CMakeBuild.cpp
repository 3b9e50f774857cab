#include "tool/validate/CMakeBuild.h"
#include "tool/RealPath.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::validate {

/// A bracket argument, in which CMake takes every character as it is.
static std::string literal(StringRef Text) {
  std::string Fence = "=";
  while (Text.contains("]" + Fence))
    Fence += '=';
  return "[" + Fence + "[" + Text.str() + "]" + Fence + "]";
}

std::optional<CMakeBuild> CMakeBuild::read(StringRef Folder) {
  std::optional<File> Text =
      expectedToOptional(readFile(Folder + "/CMakeCache.txt"));
  if (!Text)
    return std::nullopt;
  CMakeBuild Build;
  Build.Folder = realPath(Folder);
  for (StringRef Line : split(Text->Bytes, '\n')) {
    auto [Key, Value] = Line.rtrim('\r').split('=');
    auto [Name, Type] = Key.rsplit(':');
    // CMake puts quotes around a value that ends in a blank.
    if (Value.size() > 1 && Value.starts_with("'") && Value.ends_with("'"))
      Value = Value.drop_front().drop_back();
    if (!Type.empty() && !Line.starts_with("#") && !Line.starts_with("//"))
      Build.Cache[Name.trim('"').str()] = {Type.str(), Value.str()};
  }
  if (Build.valueOf("CMAKE_HOME_DIRECTORY").empty())
    return std::nullopt;
  return Build;
}

std::string CMakeBuild::valueOf(const std::string &Name) const {
  auto Found = Cache.find(Name);
  return Found == Cache.end() ? "" : Found->second.Value;
}

std::string CMakeBuild::sources() const {
  return realPath(valueOf("CMAKE_HOME_DIRECTORY"));
}

/// What the user or the project chose, not what CMake found on this machine.
bool CMakeBuild::isOption(const std::string &Name, const Entry &Cached) const {
  StringRef Value = Cached.Value;
  if (is_contained({"INTERNAL", "STATIC"}, Cached.Type) ||
      Value.ends_with("-NOTFOUND") ||
      Value.contains(valueOf("CMAKE_CACHEFILE_DIR")))
    return false;
  return Cached.Type == "BOOL" || StringRef(Name).contains("_FLAGS") ||
         !Cache.count(Name + "-ADVANCED");
}

Expected<File> CMakeBuild::script() const {
  std::string Place = relativePath(sources(), Folder);
  if (Place == ".")
    return createStringError("'" + Folder +
                             "' is built among its sources, so a copy would "
                             "build the original; use a separate build folder");
  if (commonFolder(sources(), Folder) != sources())
    Place = "build";
  std::string Text = "execute_process(COMMAND ${CMAKE_COMMAND} -S . -B " +
                     literal(Place) + " -G " +
                     literal(valueOf("CMAKE_GENERATOR")) + "\n";
  std::string Home = valueOf("CMAKE_HOME_DIRECTORY");
  std::string Moves;
  unsigned Count = 0;
  for (const auto &[Name, Cached] : Cache) {
    if (!isOption(Name, Cached))
      continue;
    std::string Option = "-D" + Name + ":" + Cached.Type + "=" + Cached.Value;
    if (!StringRef(Option).contains(Home + "/") &&
        !StringRef(Option).ends_with(Home)) {
      Text += "  " + literal(Option) + "\n";
      continue;
    }
    // A path into the project leads into the copy.
    std::string Variable = "option" + std::to_string(++Count);
    Moves += "string(REPLACE " + literal(Home) +
             " \"${CMAKE_CURRENT_LIST_DIR}\" " + Variable + " " +
             literal(Option) + ")\n";
    Text += "  \"${" + Variable + "}\"\n";
  }
  return File{Moves + Text + "  COMMAND_ERROR_IS_FATAL ANY)\n" +
              "execute_process(COMMAND ${CMAKE_COMMAND} --build " +
              literal(Place) + " COMMAND_ERROR_IS_FATAL ANY)\n"};
}

} // namespace cuda_tidy::validate
