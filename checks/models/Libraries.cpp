#include "checks/models/Libraries.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <mutex>

using namespace llvm;

namespace cuda_tidy::api {
namespace {

/// Each file in libraries/ is named for the prefix of what it describes.
constexpr std::pair<StringLiteral, StringLiteral> Embedded[] = {
#include "Libraries.inc"
};

} // namespace

const Library *builtInLibrary(StringRef Name) {
  const auto *Found = find_if(
      Embedded, [&](const auto &Each) { return Name.starts_with(Each.first); });
  if (Found == std::end(Embedded))
    return nullptr;
  static std::pair<std::once_flag, Library> Parsed[std::size(Embedded)];
  auto &Slot = Parsed[Found - Embedded];
  std::call_once(Slot.first, [&] {
    if (Error Fault = Slot.second.add({Found->second, Found->first}))
      reportFatalInternalError(std::move(Fault));
  });
  return &Slot.second;
}

std::vector<StringRef> builtInPrefixes() {
  auto Prefixes = make_first_range(Embedded);
  return {Prefixes.begin(), Prefixes.end()};
}

SmallVector<StringRef> modelPaths(StringRef Value) {
  SmallVector<StringRef> Paths;
  for (StringRef Each : split(Value, ';'))
    if (!Each.trim().empty())
      Paths.push_back(Each.trim());
  return Paths;
}

std::string locateModelFile(StringRef Path, StringRef Folder) {
  for (; !Folder.empty() && sys::path::is_relative(Path);
       Folder = sys::path::parent_path(Folder))
    if ((sys::fs::exists(Folder + "/.clang-tidy") ||
         sys::fs::exists(Folder + "/.clangd")) &&
        sys::fs::exists(Folder + "/" + Path))
      return (Folder + "/" + Path).str();
  return Path.str();
}

Expected<std::string> readModelFile(StringRef Path, Library &Into) {
  sys::fs::file_status Status;
  if (std::error_code Fault = sys::fs::status(Path, Status))
    return createStringError(Path + ": " + Fault.message());
  if (!sys::fs::is_regular_file(Status))
    return createStringError(Path + ": it is not a regular file");
  if (Status.getSize() > Library::MaxFileSize)
    return createStringError(Path + ": it is larger than " +
                             Twine(Library::MaxFileSize) + " bytes");
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createStringError(Path + ": " + File.getError().message());
  if (Error Fault = Into.add(**File))
    return Fault;
  return (*File)->getBuffer().str();
}

} // namespace cuda_tidy::api
