#include "tool/driver/FileList.h"
#include "tool/RealPath.h"
#include "tool/driver/TextReport.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

using Cause = PassedOver::Cause;

std::string reasonFor(const PassedOver &File, const TextReport &Text) {
  switch (File.Why) {
  case Cause::Included:
    return "through " + Text.nameOf(File.Detail);
  case Cause::Link:
    return "it is the same file as " + Text.nameOf(File.Detail);
  case Cause::Excluded:
    return "excluded by " + Text.nameOf(File.Detail);
  case Cause::Broken:
    return File.Detail;
  case Cause::NoRegularFile:
    return "it is a dangling link, or no regular file";
  case Cause::Ignored:
    return "named by .gitignore, and not tracked";
  case Cause::HiddenFolder:
    return "it is a hidden folder";
  case Cause::BuildFolder:
    return "it is a build folder";
  case Cause::LinkUpwards:
    return "it is a link to a folder above";
  case Cause::NoCuda:
    return "it uses no CUDA";
  case Cause::Hip:
    return "it needs HIP";
  }
  llvm_unreachable("unknown cause");
}

} // namespace

void printFileList(const Scope &Files, const TextReport &Text,
                   raw_ostream &OS) {
  std::map<std::string, std::pair<StringRef, std::string>> Lines;
  StringMap<std::string> Dropped;
  for (const Target *T : Files.targets())
    Lines[T->Source.Path] = {
        "linted", T->IsIncluder ? "for a file that it includes" : ""};
  for (const auto &[Path, Reason] : Files.dropped())
    Lines[Path] = {"skipped", Dropped[Path] = Reason};
  for (const PassedOver &File : Files.named().Others)
    if (File.Why != Cause::Included)
      Lines.try_emplace(File.Path, "skipped", reasonFor(File, Text));
    else if (const auto *Includer =
                 find_if(Files.targets(),
                         [&, Real = realPath(File.Path)](const Target *T) {
                           return T->Source.Path == File.Detail ||
                                  (Dropped.contains(File.Detail) &&
                                   is_contained(T->MayInclude, Real));
                         });
             Includer != Files.targets().end())
      Lines.try_emplace(File.Path, "linted",
                        "through " + Text.nameOf((*Includer)->Source.Path));
    else
      Lines.try_emplace(File.Path, "skipped",
                        "no unit that includes it is linted");
  for (const auto &[Path, Line] : Lines)
    OS << Line.first << '\t' << Text.nameOf(Path)
       << (Line.second.empty() ? "" : "\t") << Line.second << '\n';
}

void printLeftOut(const Scope &Files, const TextReport &Text, raw_ostream &OS) {
  constexpr size_t MostNamed = 5;
  std::map<std::string, std::vector<std::string>> ByReason;
  for (const PassedOver &File : Files.named().Others)
    if (is_contained({Cause::Excluded, Cause::NoRegularFile, Cause::Hip},
                     File.Why))
      ByReason[reasonFor(File, Text)].push_back(Text.nameOf(File.Path));
  for (auto &[Reason, Names] : ByReason) {
    llvm::sort(Names);
    OS << "cuda-tidy: left out "
       << join(ArrayRef(Names).take_front(MostNamed), ", ");
    if (Names.size() > MostNamed)
      OS << " and " << Names.size() - MostNamed << " more (see --list-files)";
    OS << ": " << Reason << '\n';
  }
  if (size_t Off = Files.dropped().size())
    OS << "cuda-tidy: left out " << countOf(Off, "file", "files")
       << " for which no checks are enabled\n";
}

} // namespace cuda_tidy
