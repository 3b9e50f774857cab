#include "tool/driver/Notices.h"
#include "clang-tidy/GlobList.h"
#include "tool/driver/Help.h"
#include "tool/driver/TextReport.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

/// Other tools read NOLINT too, so most unknown names are not our business.
bool isMisspelt(StringRef Glob) {
  constexpr unsigned MaxTypos = 2;
  clang::tidy::GlobList Pattern(Glob);
  bool IsMeantForUs = Glob.starts_with_insensitive("cuda");
  for (const CheckInfo &Check : allChecks()) {
    if (Pattern.contains(Check.Name))
      return false;
    IsMeantForUs |= Check.Name.edit_distance(Glob) <= MaxTypos ||
                    Check.Name.split('-').second == Glob;
  }
  return IsMeantForUs;
}

void findMisspelt(const std::string &File, StringRef Text,
                  std::vector<Note> &Notices) {
  constexpr StringRef Marker = "NOLINT";
  unsigned Line = 1;
  for (size_t At; (At = Text.find(Marker)) != StringRef::npos;) {
    Line += Text.take_front(At).count('\n');
    Text = Text.drop_front(At + Marker.size());
    StringRef List = Text.take_until([](char C) { return C == '\n'; });
    if (none_of(ArrayRef<StringRef>{"(", "NEXTLINE(", "BEGIN("},
                [&](StringRef Start) { return List.consume_front(Start); }) ||
        !List.contains(')'))
      continue;
    for (StringRef Name : split(List.split(')').first, ','))
      if (Name = Name.trim(); !Name.starts_with("-") && isMisspelt(Name))
        Notices.push_back(
            {{File, Line}, toString(unknownCheck(Name, "a NOLINT comment"))});
  }
}

} // namespace

std::vector<Note> misspeltNoLints(ArrayRef<Outcome> Outcomes, Scope &Reported,
                                  Workspace &Files) {
  std::set<std::string> Shown;
  for (const Outcome &O : Outcomes)
    for (const std::string &File : O.files())
      if (!Shown.count(File) &&
          Reported.visibilityOf(*O.Linted, File) == Scope::Visibility::Shown)
        Shown.insert(File);
  std::vector<Note> Notices;
  for (const std::string &Path : Shown)
    if (Expected<SourceFile &> File = Files.open(Path))
      findMisspelt(Path, File->text(), Notices);
    else
      consumeError(File.takeError());
  return Notices;
}

std::vector<Note> staleEntries(ArrayRef<Baseline::Unused> Entries,
                               ArrayRef<Outcome> Outcomes, Scope &Reported) {
  if (Entries.empty())
    return {};
  auto IsWhole = [](const Outcome &O) {
    return O.failure().empty() && O.problems().empty();
  };
  // A finding in a header may need any one of its includers.
  bool SawAllIncluders = Reported.isWholeProject() && all_of(Outcomes, IsWhole);
  std::multimap<std::string, const Settings *> Seen;
  for (const Outcome &O : Outcomes)
    for (const std::string &File : O.files())
      if ((SawAllIncluders || (File == O.Linted->File && IsWhole(O))) &&
          Reported.visibilityOf(*O.Linted, File) == Scope::Visibility::Shown)
        Seen.emplace(File, O.Linted->Config);

  std::vector<Note> Notices;
  for (const Baseline::Unused &Entry : Entries)
    if ((Reported.isWholeProject() && !sys::fs::exists(Entry.File)) ||
        any_of(make_range(Seen.equal_range(Entry.File)), [&](const auto &By) {
          return is_contained(By.second->Checks, Entry.Check);
        }))
      Notices.push_back({{Entry.File},
                         "the baseline accepts " +
                             countOf(Entry.Count, "finding", "findings") +
                             " of " + Entry.Check +
                             (Entry.Count == 1 ? " that is" : " that are") +
                             " gone; --write-baseline drops stale entries"});
  return Notices;
}

} // namespace cuda_tidy
