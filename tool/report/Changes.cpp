#include "tool/report/Changes.h"
#include "tool/report/Portable.h"
#include "tool/report/Report.h"
#include "tool/system/Subprocess.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {

/// The absolute paths of what changed.
static Expected<std::vector<std::string>> changedFiles(StringRef Revision,
                                                       StringRef Top) {
  std::optional<std::string> Commit = expectedToOptional(
      runGit(Top, {"rev-parse", "--verify", "--end-of-options",
                   Revision.str() + "^{commit}"}));
  if (!Commit)
    return createStringError(
        "git knows no such commit; a shallow clone may need to fetch it");
  // A shallow clone may lack the fork point. Comparing with the commit itself
  // then lints more, not less.
  std::string Base =
      expectedToOptional(runGit(Top, {"merge-base", *Commit, "HEAD"}))
          .value_or(*Commit);

  const std::vector<StringRef> Listings[] = {
      {"diff", "--name-only", "--no-renames", "--no-ext-diff",
       "--ignore-submodules=none", "-z", Base, "--"},
      {"ls-files", "--others", "--exclude-standard", "-z"}};
  std::vector<std::string> Files;
  for (ArrayRef<StringRef> Listing : Listings) {
    Expected<std::string> Names = runGit(Top, Listing);
    if (!Names)
      return Names.takeError();
    for (StringRef Name : split(*Names, '\0'))
      if (!Name.empty())
        Files.push_back((Top + "/" + Name).str());
  }
  return Files;
}

Expected<Changes> Changes::since(StringRef Revision,
                                 ArrayRef<std::string> Folders) {
  // A submodule changes as a part of the repository around it, so the working
  // folder's comes first, and else the outer before the inner.
  std::string Working = findProjectRoot();
  std::vector<std::string> Starts = Folders;
  llvm::sort(Starts);
  bool StartsAtWorking =
      sys::fs::exists(Working + "/.git") &&
      any_of(Starts, [&](StringRef F) { return isWithin(F, Working); });
  if (StartsAtWorking)
    Starts.insert(Starts.begin(), Working);

  Changes Result;
  std::vector<std::string> Compared;
  std::string FirstFailure;
  for (const std::string &Folder : Starts) {
    if (any_of(Compared, [&](StringRef Top) { return isWithin(Folder, Top); }))
      continue;
    Expected<std::string> Top =
        runGit(Folder, {"rev-parse", "--show-toplevel"});
    Expected<std::vector<std::string>> Files =
        Top ? changedFiles(Revision, *Top) : Top.takeError();
    if (Files) {
      Compared.push_back(std::move(*Top));
      for (StringRef File : *Files)
        Result.add(File);
      continue;
    }
    if (std::string Cause = toString(Files.takeError()); FirstFailure.empty())
      FirstFailure = Cause;
    if (StartsAtWorking && Compared.empty())
      break;
    // Nothing shows that these are as they were.
    Result.add(Folder);
  }
  if (Compared.empty() && !Starts.empty())
    return createStringError("cannot tell what changed since '" + Revision +
                             "': " + FirstFailure);
  return Result;
}

void Changes::add(StringRef File) {
  StringRef Name = sys::path::filename(File);
  if (Name == ".clang-tidy")
    Reconfigured.push_back(sys::path::parent_path(File).str());
  else if (sys::fs::exists(File))
    Changed.insert(realPath(File));
  else
    Deleted.insert(Name);
}

bool Changes::touches(StringRef MainFile, ArrayRef<std::string> Included,
                      ArrayRef<std::string> Missing) const {
  // A deleted header leaves its includers with none, or with another of its
  // name from further along the search path.
  auto WasDeleted = [&](StringRef File) {
    return Deleted.contains(sys::path::filename(File));
  };
  // Git names a changed submodule by its folder.
  auto IsChanged = [&](StringRef File) {
    std::string Real = realPath(File);
    for (StringRef Path = Real; !Path.empty();
         Path = sys::path::parent_path(Path))
      if (Changed.contains(Path))
        return true;
    return false;
  };
  return IsChanged(MainFile) || any_of(Included, IsChanged) ||
         any_of(Included, WasDeleted) || any_of(Missing, WasDeleted) ||
         any_of(Reconfigured,
                [&](StringRef Folder) { return isWithin(MainFile, Folder); });
}

} // namespace cuda_tidy
