#include "tool/driver/HeaderFiles.h"
#include "tool/compile/HeaderTemplates.h"
#include "tool/compile/Paths.h"
#include "tool/compile/SystemHeaders.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {

const std::string &HeaderFiles::find(const Twine &Path) {
  auto [Known, IsNew] = RealPaths.try_emplace(Path.str());
  if (IsNew && sys::fs::is_regular_file(Known->first()))
    Known->second = realPath(Known->first());
  return Known->second;
}

const FileDirectives &HeaderFiles::directives(StringRef RealPath) {
  auto [Known, IsNew] = Directives.try_emplace(RealPath);
  if (!IsNew)
    return Known->second;
  uint64_t Size = 0;
  if (auto Edit = Edits.find(identityOf(RealPath)); Edit != Edits.end())
    Known->second = directivesOf(Edit->second.str());
  else if (!sys::fs::file_size(RealPath, Size) && Size <= MaxFileSize)
    if (auto Text = readSnapshot(RealPath))
      Known->second = directivesOf((*Text)->getBuffer());
  return Known->second;
}

bool HeaderFiles::lacksGuard(StringRef Path) {
  auto IsOpen = [](const FileDirectives &File) {
    return !File.IsGuarded &&
           !all_of(File.InOrder, std::mem_fn(&Directive::IsConditional));
  };
  if (const std::string &Real = find(Path); !Real.empty())
    return IsOpen(directives(Real));
  // The file system owns the text.
  auto Files = withHeaderTemplates(vfs::getRealFileSystem());
  auto Generated = Files->getBufferForFile(Path);
  return Generated && IsOpen(directivesOf((*Generated)->getBuffer()));
}

std::optional<std::string> HeaderFiles::locate(const Unit &Source,
                                               StringRef Name) {
  auto [Known, IsNew] = Folders.try_emplace(Source.Flags);
  if (IsNew)
    Known->second = headerFolders(Source);
  if (!Known->second || sys::path::is_absolute(Name))
    return std::nullopt;
  auto Files = withHeaderTemplates(vfs::getRealFileSystem());
  for (StringRef Folder : *Known->second)
    if (std::string Path = joinPath(Folder, Name); Files->exists(Path))
      return Path;
  return "";
}

} // namespace cuda_tidy
