#include "tool/driver/FixExport.h"
#include "tool/report/Portable.h"
#include "tool/system/Output.h"
#include "clang/Tooling/DiagnosticsYaml.h"

using namespace llvm;
namespace tooling = clang::tooling;

namespace cuda_tidy {
namespace {

tooling::DiagnosticMessage messageAt(const Span &Where, StringRef Text,
                                     Workspace &Files) {
  tooling::DiagnosticMessage Message(asUtf8(Text));
  if (Expected<SourceFile &> File = Files.open(Where.File)) {
    Message.FilePath = asUtf8(Where.File);
    Message.FileOffset = File->offsetOf(Where);
  } else {
    consumeError(File.takeError());
  }
  return Message;
}

/// YAML is Unicode, and its writer ends a string at any other byte.
bool fitsYaml(const Edit &E) {
  return json::isUTF8(E.File) && json::isUTF8(E.Text);
}

} // namespace

Error exportFixes(StringRef Path, FixedState &Rehearsed, Workspace &Files) {
  ArrayRef<Finding> Findings = Rehearsed.State.Findings;
  tooling::TranslationUnitDiagnostics All;
  // Fixes may share an edit, which clang-apply-replacements would make twice.
  std::set<std::tuple<StringRef, unsigned, unsigned>> Written;
  for (const Finding &F : Findings) {
    tooling::Diagnostic &D =
        All.Diagnostics.emplace_back(F.Check, tooling::Diagnostic::Warning, "");
    D.Message = messageAt(F.Where, F.Message, Files);
    for (const Note &N : F.Notes)
      D.Notes.push_back(messageAt(N.Where, N.Message, Files));
    if (!F.Repair)
      continue;
    if (!all_of(F.Repair->Edits, fitsYaml)) {
      Rehearsed.Dropped.push_back(
          {F.Where.File, "the fix on line " + std::to_string(F.Where.Line) +
                             " is not exported: its text or its file's name is "
                             "not UTF-8; --fix can apply it"});
      continue;
    }
    tooling::DiagnosticMessage &Carrier =
        F.Repair->OnNote ? D.Notes[*F.Repair->OnNote] : D.Message;
    for (const Edit &E : F.Repair->Edits) {
      if (!Written.emplace(E.File, E.Offset, E.Length).second)
        continue;
      if (Error Clash =
              Carrier.Fix[E.File].add({E.File, E.Offset, E.Length, E.Text}))
        return Clash;
    }
  }
  if (!Findings.empty())
    All.MainSourceFile = asUtf8(Findings.front().Where.File);
  return writeOutput(Path, [&](raw_ostream &OS) {
    yaml::Output Yaml(OS);
    Yaml << All;
    return Error::success();
  });
}

Error writeFixLog(StringRef Path, ArrayRef<AppliedFix> Applied,
                  ArrayRef<Finding> Remaining, const Workspace *Unsaved) {
  json::Array Done, Left;
  for (const AppliedFix &A : Applied)
    Done.push_back(json::Object{{"id", asUtf8(A.ID)},
                                {"round", A.Round},
                                {"check", A.Check},
                                {"kind", A.Kind},
                                {"file", asUtf8(A.File)},
                                {"line", A.Line}});
  for (const Finding &F : Remaining)
    Left.push_back(json::Object{{"check", F.Check},
                                {"file", asUtf8(F.Where.File)},
                                {"line", F.Where.Line},
                                {"message", asUtf8(F.Message)},
                                {"hasFix", F.Repair.has_value()}});
  json::Object Log{{"version", 1},
                   {"applied", std::move(Done)},
                   {"remaining", std::move(Left)}};
  if (Unsaved) {
    json::Object Texts;
    for (const std::string &File : Unsaved->editedPaths())
      Texts[asUtf8(File)] = toHex(Unsaved->find(File)->text());
    Log["fixedFiles"] = std::move(Texts);
  }
  return writeOutput(Path, [&](raw_ostream &OS) {
    json::OStream(OS, 2).value(std::move(Log));
    OS << '\n';
    return Error::success();
  });
}

} // namespace cuda_tidy
