#include "tool/clangd/Document.h"
#include "tool/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

enum Severity : int64_t { ErrorLevel = 1, WarningLevel, InformationLevel };

json::Value versionIn(const json::Object *Identifier) {
  return Identifier ? json::Value(Identifier->getInteger("version")) : nullptr;
}

/// clangd's messages begin with a capital.
std::string capitalized(StringRef Message) {
  return Message.take_front().upper() + Message.substr(1).str();
}

} // namespace

Document::Document(const json::Object &Opened, const Capabilities &Session)
    : Session(Session), Uri(Opened.getString("uri").value_or("")),
      Text(Opened.getString("text").value_or("")), Version(versionIn(&Opened)) {
}

void Document::change(const json::Object &Params) {
  std::string Old = Text;
  if (const json::Array *Changes = Params.getArray("contentChanges"))
    for (const json::Value &Each : *Changes) {
      const json::Object *Change = Each.getAsObject();
      if (!Change)
        continue;
      Extent Replaced{0, Text.size()};
      if (const json::Object *Range = Change->getObject("range"))
        Replaced = Positions(Text, Session.Columns).extentOf(Range);
      Text.replace(Replaced.Begin, Replaced.End - Replaced.Begin,
                   Change->getString("text").value_or("").str());
    }
  Version = versionIn(Params.getObject("textDocument"));
  AwaitsClangd = true;
  moveMarkers(Old);
}

void Document::moveMarkers(StringRef Old) {
  size_t Head =
      std::mismatch(Old.begin(), Old.end(), Text.begin(), Text.end()).first -
      Old.begin();
  size_t Tail = std::mismatch(Old.rbegin(), Old.rend() - Head, Text.rbegin(),
                              Text.rend() - Head)
                    .first -
                Old.rbegin();
  auto Survives = [&](Extent &Where) {
    if (Where.End <= Head)
      return true;
    if (Where.Begin < Old.size() - Tail)
      return false;
    Where = {Where.Begin + Text.size() - Old.size(),
             Where.End + Text.size() - Old.size()};
    return true;
  };
  std::vector<Marker> Kept;
  for (Marker &M : Result.Markers) {
    if (!Survives(M.Where))
      continue;
    for (Marker::Remark &Note : M.Notes)
      if (!Survives(Note.Where))
        Note.Where = M.Where;
    M.Fixes.clear();
    Kept.push_back(std::move(M));
  }
  Result.Markers = std::move(Kept);
  Result.Shortfall.clear();
}

void Document::setClangdDiagnostics(json::Object Params) {
  DiagnosedText.reset();
  if (Version == nullptr || versionIn(&Params) == Version) {
    DiagnosedText = Text;
    AwaitsClangd = false;
  }
  FromClangd = std::move(Params);
}

void Document::setResult(LintResult New) {
  Result = std::move(New);
  IsLinted = true;
}

bool Document::mayUseCuda() const {
  return !Result.IsUnrelated || StringRef(Text).contains_insensitive("cuda");
}

json::Object Document::describe(const Marker &M, const Positions &Lines) const {
  std::string Message = capitalized(M.Message);
  if (!M.Fixes.empty())
    Message += " (fix available)";
  json::Array Related;
  for (const Marker::Remark &Note : M.Notes) {
    json::Object Location{{"uri", Uri}, {"range", Lines.rangeOf(Note.Where)}};
    if (!Note.File.empty()) {
      json::Value At =
          positionAt(Note.Line, widthOf(Note.Before, Session.Columns));
      Location =
          json::Object{{"uri", uriOfPath(Note.File)},
                       {"range", json::Object{{"start", At}, {"end", At}}}};
    }
    Related.push_back(json::Object{{"location", std::move(Location)},
                                   {"message", capitalized(Note.Message)}});
    if (!Session.ShowsNotes)
      Message += "\nnote: " + Note.Message;
  }
  auto Level = Settings.Checks.find(M.Check);
  json::Object Diagnostic{{"range", Lines.rangeOf(M.Where)},
                          {"severity", Level == Settings.Checks.end()
                                           ? int64_t(WarningLevel)
                                           : Level->second},
                          {"code", M.Check},
                          {"source", "cuda-tidy"},
                          {"message", std::move(Message)}};
  if (Session.ShowsNotes)
    Diagnostic["relatedInformation"] = std::move(Related);
  return Diagnostic;
}

json::Object Document::actionFor(const Marker &M, const Marker::QuickFix &Fix,
                                 const Positions &Lines) const {
  json::Array Edits;
  for (const auto &[Replaced, NewText] : Fix.Edits)
    Edits.push_back(
        json::Object{{"range", Lines.rangeOf(Replaced)}, {"newText", NewText}});
  return json::Object{
      {"title", capitalized(Fix.Title)},
      {"kind", "quickfix"},
      {"diagnostics", json::Array{describe(M, Lines)}},
      {"edit",
       json::Object{{"changes", json::Object{{Uri, std::move(Edits)}}}}}};
}

json::Object Document::diagnostics() const {
  Positions Lines(Text, Session.Columns);
  json::Object Params = FromClangd;
  if (isDiagnosed() && Version != nullptr)
    Params["version"] = Version;
  json::Array &All = *Params.getArray("diagnostics");
  bool HasErrors = any_of(All, [](const json::Value &D) {
    return D.getAsObject()->getInteger("severity") == ErrorLevel;
  });
  for (const Marker &M : Result.Markers) {
    json::Object Diagnostic = describe(M, Lines);
    if (Session.WantsFixesInline && !M.Fixes.empty()) {
      json::Array Actions;
      for (const Marker::QuickFix &Fix : M.Fixes)
        Actions.push_back(actionFor(M, Fix, Lines));
      Diagnostic["codeActions"] = std::move(Actions);
    }
    All.push_back(std::move(Diagnostic));
  }
  // A file that has no findings must not pass for one that was analysed.
  // Errors of clangd's say as much.
  bool HasFailed = !Result.Failure.empty();
  if (HasFailed || (!Result.Shortfall.empty() && !HasErrors))
    All.push_back(json::Object{
        {"range", Lines.rangeOf({})},
        {"severity", int64_t(HasFailed ? WarningLevel : InformationLevel)},
        {"code", "cuda-tidy-incomplete"},
        {"source", "cuda-tidy"},
        {"message", asUtf8(HasFailed ? Result.Failure : Result.Shortfall)}});
  return Params;
}

json::Array Document::quickFixes(const json::Object *Range) const {
  Positions Lines(Text, Session.Columns);
  Extent Asked = Lines.extentOf(Range);
  json::Array Fixes;
  for (const Marker &M : Result.Markers) {
    if (M.Where.End < Asked.Begin || Asked.End < M.Where.Begin)
      continue;
    for (const Marker::QuickFix &Fix : M.Fixes) {
      json::Object Action = actionFor(M, Fix, Lines);
      // On this command clangd asks the editor to make the edit.
      if (!Session.TakesCodeActions)
        Action = json::Object{{"title", Action["title"]},
                              {"command", "clangd.applyFix"},
                              {"arguments", json::Array{Action["edit"]}}};
      Fixes.push_back(std::move(Action));
    }
  }
  return Fixes;
}

} // namespace cuda_tidy
