#include "tool/driver/ExcludeRules.h"
#include "tool/compile/Paths.h"
#include "tool/driver/Configuration.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {

ExcludeRules::ExcludeRules(const Options &CommandLine)
    : CommandLine(CommandLine) {
  // Sources are known as they were spelled, and headers by their real paths.
  for (const std::string &Working : {absolutePath("."), realPath(".")}) {
    Outermost.Settings.push_back(
        add("--exclude", Working, join(CommandLine.Excludes, ","), ','));
    if (!CommandLine.ConfigFile.empty())
      Outermost.Settings.push_back(add(CommandLine.ConfigFile, Working,
                                       excludesIn(CommandLine.ConfigFile),
                                       ';'));
  }
}

const ExcludeRules::Setting *ExcludeRules::add(std::string Name, StringRef Base,
                                               StringRef Patterns,
                                               char Separator) {
  auto New = std::make_unique<Setting>(Setting{std::move(Name), Base.str()});
  for (StringRef Pattern : split(Patterns, Separator)) {
    Pattern = Pattern.trim();
    // A shell completes names to these forms.
    if (Pattern.starts_with("./"))
      Pattern = Pattern.drop_front();
    else if (Pattern.size() > Base.size() && isSpelledWithin(Pattern, Base))
      Pattern = Pattern.drop_front(Base.rtrim('/').size());
    New->Patterns.add(Pattern, Base);
  }
  return Settings.emplace_back(std::move(New)).get();
}

const ExcludeRules::Folder &ExcludeRules::folderAt(StringRef Path) {
  if (Path.empty())
    return Outermost;
  if (auto Known = Folders.find(Path); Known != Folders.end())
    return Known->second;
  Folder New{excludedBy(Path, /*IsDirectory=*/true),
             folderAt(sys::path::parent_path(Path)).Settings};
  if (std::string File = joinPath(Path, ".clang-tidy");
      CommandLine.ConfigFile.empty() && sys::fs::is_regular_file(File))
    New.Settings.push_back(add(File, Path, excludesIn(File), ';'));
  return Folders[Path] = std::move(New);
}

std::string ExcludeRules::excludedBy(StringRef Path, bool IsDirectory) {
  const Folder &Parent = folderAt(sys::path::parent_path(Path));
  if (!Parent.ExcludedBy.empty())
    return Parent.ExcludedBy;
  for (const Setting *S : Parent.Settings)
    if (isSpelledWithin(Path, S->Folder) &&
        S->Patterns.ignores(Path, IsDirectory))
      return S->Name;
  return "";
}

} // namespace cuda_tidy
