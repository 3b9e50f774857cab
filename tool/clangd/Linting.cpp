#include "tool/clangd/Linting.h"
#include "checks/Registry.h"
#include "tool/Text.h"
#include "tool/cache/Encoding.h"
#include "tool/clangd/EditorCommands.h"
#include "tool/compile/Paths.h"
#include "tool/driver/EditorRequest.h"
#include "tool/system/Subprocess.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

StringRef textIn(const json::Object &From, StringRef Key) {
  return From.getString(Key).value_or("");
}

size_t numberIn(const json::Object &From, StringRef Key) {
  return From.getInteger(Key).value_or(0);
}

std::vector<const json::Object *> objectsIn(const json::Object &From,
                                            StringRef Key) {
  std::vector<const json::Object *> Objects;
  if (const json::Array *List = From.getArray(Key))
    for (const json::Value &Item : *List)
      if (const json::Object *Object = Item.getAsObject())
        Objects.push_back(Object);
  return Objects;
}

/// Reads what --format=json prints.
class ReportReader {
public:
  ReportReader(const json::Object &Report, StringRef Path, StringRef Text)
      : Report(Report), OpenFile(realPath(Path)), Lines(Text, Encoding::Utf8) {}

  LintResult read() const {
    LintResult Result;
    Result.IsUnrelated = numberIn(Report, "units") == 0;
    for (const json::Object *Finding : objectsIn(Report, "findings"))
      if (fileOf(*Finding) == OpenFile)
        Result.Markers.push_back(markerOf(*Finding));
    for (const json::Object *Gap : objectsIn(Report, "incomplete"))
      (Gap->getBoolean("error") == true ? Result.Failure : Result.Shortfall) =
          (textIn(*Gap, "file") + ": " + textIn(*Gap, "message")).str();
    return Result;
  }

private:
  std::string fileOf(const json::Object &Located) const {
    return absolutePath(textIn(Located, "file"), textIn(Report, "root"));
  }

  Extent extentOf(const json::Object &Located) const {
    size_t Begin =
        Lines.offsetOf(numberIn(Located, "line"), numberIn(Located, "column"));
    size_t EndLine = numberIn(Located, "endLine");
    return {Begin, EndLine
                       ? Lines.offsetOf(EndLine, numberIn(Located, "endColumn"))
                       : Begin};
  }

  Marker markerOf(const json::Object &Finding) const {
    Marker M{textIn(Finding, "check").str(), textIn(Finding, "message").str(),
             extentOf(Finding)};
    for (const json::Object *Note : objectsIn(Finding, "notes")) {
      Marker::Remark &R = M.Notes.emplace_back();
      R.Message = textIn(*Note, "message");
      if (!Note->get("file")) {
        R.Where = M.Where;
      } else if (fileOf(*Note) == OpenFile) {
        R.Where = extentOf(*Note);
      } else {
        R.File = fileOf(*Note);
        R.Line = numberIn(*Note, "line") - 1;
        R.Before = withoutByteOrderMark(
            textIn(*Note, "source").take_front(numberIn(*Note, "column") - 1));
      }
    }
    // From the last, because each takes its note out of the list.
    std::vector<const json::Object *> Others =
        objectsIn(Finding, "alternatives");
    for (const json::Object *Fix : reverse(Others))
      addFix(*Fix, /*IsAlternative=*/true, M);
    if (const json::Object *Fix = Finding.getObject("fix"))
      addFix(*Fix, /*IsAlternative=*/false, M);
    return M;
  }

  void addFix(const json::Object &Fix, bool IsAlternative, Marker &M) const {
    std::optional<int64_t> OnNote = Fix.getInteger("note");
    const FixKindInfo *Kind = findFixKind(textIn(Fix, "kind"));
    std::string Title = Kind ? Kind->Summary.str() : "edit the code";
    // The note of a fix says what the fix does.
    if (OnNote && static_cast<size_t>(*OnNote) < M.Notes.size()) {
      Title = std::move(M.Notes[*OnNote].Message);
      M.Notes.erase(M.Notes.begin() + *OnNote);
    }
    Marker::QuickFix Made{Title, {}};
    for (const json::Object *Edit : objectsIn(Fix, "edits")) {
      // Another file may have changed by the time that the fix is chosen.
      if (fileOf(*Edit) != OpenFile || !Edit->getString("text")) {
        if (!IsAlternative)
          Title.insert(0, std::string(OnNote ? "cuda-tidy --fix-notes"
                                             : "cuda-tidy --fix") +
                              " has a fix that spans files: ");
        M.Notes.push_back({Title, "", M.Where});
        return;
      }
      size_t Offset = numberIn(*Edit, "offset");
      Made.Edits.emplace_back(
          Extent{Offset, Offset + numberIn(*Edit, "length")},
          textIn(*Edit, "text"));
    }
    M.Fixes.insert(M.Fixes.begin(), std::move(Made));
  }

  const json::Object &Report;
  std::string OpenFile;
  Positions Lines;
};

} // namespace

LintResult lintText(ArrayRef<std::string> Program, const std::string &Path,
                    const std::string &Text, const FileSettings &Settings,
                    function_ref<bool()> IsOutdated) {
  LintResult Result;
  if (Settings.Checks.empty() || isSystemHeader(Path))
    return Result;
  EditorRequest Request{Text};
  Request.CheckOptions = Settings.CheckOptions;
  if (std::optional<Unit> Parsed = unitOf(Settings.Command)) {
    Request.Language = Parsed->Language;
    Request.Directory = std::move(Parsed->Directory);
    Request.Flags = std::move(Parsed->Flags);
  }
  std::vector<std::string> Command = Program;
  append_values(Command, "--editor", "--stdin-filename=" + Path,
                "--format=json", "--allow-partial", "--quiet",
                "--checks=-*," + join(make_first_range(Settings.Checks), ","));

  Expected<Completed> Run = runProgram(Command, encode(Request), IsOutdated);
  if (!Run) {
    Result.Failure = toString(Run.takeError());
    return Result;
  }
  std::optional<json::Value> Report =
      expectedToOptional(json::parse(Run->Output));
  if (Report && Report->getAsObject())
    return ReportReader(*Report->getAsObject(), Path, Text).read();
  Result.Failure = Run->Complaints.empty()
                       ? "cuda-tidy ended with no report"
                       : StringRef(Run->Complaints).trim().str();
  return Result;
}

} // namespace cuda_tidy
