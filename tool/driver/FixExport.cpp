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
  tooling::DiagnosticMessage Message(Text);
  if (Expected<SourceFile &> File = Files.open(Where.File)) {
    Message.FilePath = Where.File;
    Message.FileOffset = File->offsetOf(Where);
  } else {
    consumeError(File.takeError());
  }
  return Message;
}

} // namespace

Error exportFixes(StringRef Path, ArrayRef<Finding> Findings,
                  Workspace &Files) {
  tooling::TranslationUnitDiagnostics All;
  EditSet Taken;
  for (const Finding &F : Findings) {
    tooling::Diagnostic &D =
        All.Diagnostics.emplace_back(F.Check, tooling::Diagnostic::Warning, "");
    D.Message = messageAt(F.Where, F.Message, Files);
    for (const Note &N : F.Notes)
      D.Notes.push_back(messageAt(N.Where, N.Message, Files));
    if (!F.Repair || !Taken.add(*F.Repair))
      continue;
    tooling::DiagnosticMessage &Carrier =
        F.Repair->OnNote ? D.Notes[*F.Repair->OnNote] : D.Message;
    for (const Edit &E : F.Repair->Edits)
      if (Error Clash =
              Carrier.Fix[E.File].add({E.File, E.Offset, E.Length, E.Text}))
        return Clash;
  }
  if (!Findings.empty())
    All.MainSourceFile = Findings.front().Where.File;
  return writeOutput(Path, [&](raw_ostream &OS) {
    yaml::Output Yaml(OS);
    Yaml << All;
    return Error::success();
  });
}

Error writeFixLog(StringRef Path, ArrayRef<AppliedFix> Applied,
                  ArrayRef<Finding> Remaining) {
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
  return writeOutput(Path, [&](raw_ostream &OS) {
    json::OStream(OS, 2).value(json::Object{{"version", 1},
                                            {"applied", std::move(Done)},
                                            {"remaining", std::move(Left)}});
    OS << '\n';
    return Error::success();
  });
}

} // namespace cuda_tidy
