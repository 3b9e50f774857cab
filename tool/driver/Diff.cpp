#include "tool/driver/Diff.h"
#include "tool/compile/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <vector>

using namespace llvm;

namespace cuda_tidy {
namespace {

constexpr size_t ContextLines = 3;

struct DiffLine {
  /// ' ', '-' or '+'.
  char Mark;
  /// With its line ending.
  StringRef Text;
};

std::vector<StringRef> splitLines(StringRef Text) {
  std::vector<StringRef> Lines;
  while (!Text.empty()) {
    Lines.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size()) + 1));
    Text = Text.drop_front(Lines.back().size());
  }
  return Lines;
}

/// Myers's shortest edit script. Reach[D][I] is how many old lines D edits can
/// get past when I of them are deletions.
std::vector<DiffLine> compare(ArrayRef<StringRef> Old,
                              ArrayRef<StringRef> New) {
  std::vector<std::vector<unsigned>> Reach;
  auto EndsInInsertion = [&](size_t D, size_t I) {
    return I == 0 || (I < D && Reach[D - 1][I - 1] < Reach[D - 1][I]);
  };
  auto AfterLastEdit = [&](size_t D, size_t I) -> size_t {
    if (D == 0)
      return 0;
    return EndsInInsertion(D, I) ? Reach[D - 1][I] : Reach[D - 1][I - 1] + 1;
  };

  size_t D = 0, I = 0;
  for (Reach.emplace_back();;) {
    size_t X = AfterLastEdit(D, I), Y = X + D - 2 * I;
    while (X < Old.size() && Y < New.size() && Old[X] == New[Y])
      ++X, ++Y;
    Reach[D].push_back(X);
    if (X == Old.size() && Y == New.size())
      break;
    if (++I > D) {
      ++D, I = 0;
      Reach.emplace_back();
    }
  }

  std::vector<DiffLine> Lines;
  for (;; --D) {
    size_t X = Reach[D][I];
    while (X > AfterLastEdit(D, I))
      Lines.push_back({' ', Old[--X]});
    if (D == 0)
      break;
    if (EndsInInsertion(D, I)) {
      Lines.push_back({'+', New[X + D - 2 * I - 1]});
    } else {
      Lines.push_back({'-', Old[X - 1]});
      --I;
    }
  }
  std::reverse(Lines.begin(), Lines.end());
  return Lines;
}

void printLine(const DiffLine &Line, raw_ostream &OS) {
  if (Line.Mark != ' ')
    OS.changeColor(Line.Mark == '+' ? raw_ostream::GREEN : raw_ostream::RED);
  StringRef Text = Line.Text;
  bool HasNewline = Text.consume_back("\n");
  OS << Line.Mark << Text;
  if (Line.Mark != ' ')
    OS.resetColor();
  OS << (HasNewline ? "\n" : "\n\\ No newline at end of file\n");
}

void printUnifiedDiff(StringRef Name, StringRef Old, StringRef New,
                      raw_ostream &OS) {
  std::vector<DiffLine> Lines = compare(splitLines(Old), splitLines(New));
  std::vector<bool> IsShown(Lines.size());
  for (size_t I = 0; I < Lines.size(); ++I)
    if (Lines[I].Mark != ' ')
      std::fill(IsShown.begin() + (I - std::min(I, ContextLines)),
                IsShown.begin() + std::min(I + ContextLines + 1, Lines.size()),
                true);

  // A tab tells patch where a name with spaces ends.
  StringRef End = Name.contains(' ') ? "\t\n" : "\n";
  OS << "--- a/" << Name << End << "+++ b/" << Name << End;
  size_t OldSeen = 0, NewSeen = 0;
  for (size_t I = 0; I < Lines.size();) {
    size_t First = I, OldCount = 0, NewCount = 0;
    for (; I < Lines.size() && IsShown[I] == IsShown[First]; ++I) {
      OldCount += Lines[I].Mark != '+';
      NewCount += Lines[I].Mark != '-';
    }
    if (IsShown[First]) {
      OS << formatv("@@ -{0},{1} +{2},{3} @@\n", OldSeen + (OldCount > 0),
                    OldCount, NewSeen + (NewCount > 0), NewCount);
      for (const DiffLine &Line : ArrayRef(Lines).slice(First, I - First))
        printLine(Line, OS);
    }
    OldSeen += OldCount;
    NewSeen += NewCount;
  }
}

} // namespace

std::string printPatch(const Workspace &Files, raw_ostream &OS) {
  std::vector<std::string> Paths = Files.editedPaths();
  std::string Working = realPath(".");
  StringRef Top = Working;
  SmallString<32> Way;
  for (StringRef Path : Paths)
    for (; !isSpelledWithin(Path, Top); Top = sys::path::parent_path(Top))
      sys::path::append(Way, "..");
  for (const std::string &Path : Paths)
    printUnifiedDiff(StringRef(Path).drop_front(Top.size()).ltrim('/'),
                     Files.find(Path)->original(), Files.find(Path)->text(),
                     OS);
  return std::string(Way);
}

} // namespace cuda_tidy
