// --format=json. docs/ci.md describes the fields.
#include "tool/report/Portable.h"
#include "tool/report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuda_tidy {

static json::Object located(const Span &Where, StringRef Message,
                            StringRef Root) {
  json::Object Result{{"message", asUtf8(Message)}};
  if (Where.File.empty())
    return Result;
  Result["file"] = asUtf8(reportPath(Where.File, Root));
  Result["line"] = Where.Line;
  Result["column"] = Where.Column;
  if (Where.EndLine) {
    Result["endLine"] = Where.EndLine;
    Result["endColumn"] = Where.EndColumn;
  }
  Result["source"] = asUtf8(Where.LineText);
  return Result;
}

/// An edit must keep every byte, UTF-8 or not.
static json::Value bytesToJSON(StringRef Bytes) {
  if (json::isUTF8(Bytes))
    return Bytes.str();
  return json::Object{{"hex", toHex(Bytes)}};
}

static json::Value describeFix(const Fix &Repair, StringRef Root) {
  json::Array Edits;
  for (const Edit &E : Repair.Edits)
    Edits.push_back(json::Object{{"file", asUtf8(reportPath(E.File, Root))},
                                 {"offset", E.Offset},
                                 {"length", E.Length},
                                 {"text", bytesToJSON(E.Text)}});
  return json::Object{{"kind", Repair.Kind},
                      {"note", Repair.OnNote},
                      {"edits", std::move(Edits)}};
}

void writeJson(const Report &R, raw_ostream &OS) {
  json::Array Findings;
  for (auto [F, Fingerprint] :
       zip(R.Findings, fingerprints(R.Findings, R.Root))) {
    json::Array Notes;
    for (const Note &N : F.Notes)
      Notes.push_back(located(N.Where, N.Message, R.Root));
    json::Object Entry = located(F.Where, F.Message, R.Root);
    Entry["check"] = F.Check;
    Entry["fingerprint"] = Fingerprint;
    Entry["notes"] = std::move(Notes);
    Entry["fix"] = F.Repair ? describeFix(*F.Repair, R.Root) : nullptr;
    json::Array Alternatives;
    for (const Fix &Other : F.Alternatives)
      Alternatives.push_back(describeFix(Other, R.Root));
    if (!Alternatives.empty())
      Entry["alternatives"] = std::move(Alternatives);
    if (!F.Witness.empty())
      Entry["witness"] = witnessOf(F);
    // The one part of a witness that is no number.
    for (const auto &[Name, Text] : F.Witness)
      if (Name == "driver")
        Entry["driver"] =
            expectedToOptional(json::parse(Text)).value_or(nullptr);
    Findings.push_back(std::move(Entry));
  }

  json::Array Gaps;
  for (const Gap &G : R.Gaps)
    Gaps.push_back(json::Object{{"file", asUtf8(reportPath(G.File, R.Root))},
                                {"message", asUtf8(G.Message)},
                                {"error", G.IsError}});

  OS << formatv("{0:2}\n",
                json::Value(json::Object{{"version", 1},
                                         {"root", asUtf8(R.Root)},
                                         {"units", R.Units},
                                         {"findings", std::move(Findings)},
                                         {"incomplete", std::move(Gaps)}}));
}

} // namespace cuda_tidy
