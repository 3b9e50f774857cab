// --format=sarif: SARIF 2.1.0, with what GitHub code scanning asks for.
#include "checks/Registry.h"
#include "tool/report/Portable.h"
#include "tool/report/Report.h"
#include "tool/report/SarifRegions.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

constexpr StringLiteral RootId = "%SRCROOT%";

/// In a message, braces mark a placeholder and "[text](target)" is a link.
json::Object message(StringRef Bytes) {
  std::string Plain = asUtf8(Bytes), Text;
  bool LooksLikeLink = StringRef(Plain).contains("](");
  for (char C : Plain) {
    if (C == '{' || C == '}')
      Text += C;
    if (LooksLikeLink && (C == '[' || C == ']'))
      Text += '\\';
    Text += C;
  }
  return json::Object{{"text", std::move(Text)}};
}

/// A viewer of the log has no other page of the manual to go to.
std::string withoutRelativeLinks(StringRef Markdown) {
  const Regex Link(R"(\[([^][]*)\]\(([^():]*\.md|\.\./[^():]*)?(#[^()]*)?\))");
  SmallVector<StringRef> Parts;
  std::string Result;
  StringRef Rest = Markdown;
  while (Link.match(Rest, &Parts)) {
    // `handlers[i]()` is code.
    bool HasTarget = !Parts[2].empty() || !Parts[3].empty();
    Result.append(Rest.begin(), Parts[0].begin());
    Result += Parts[HasTarget ? 1 : 0];
    Rest = Rest.drop_front(Parts[0].end() - Rest.begin());
  }
  return Result + Rest.str();
}

class SarifWriter {
public:
  explicit SarifWriter(const Report &R) : R(R) {
    for (const auto &[File, Text] : R.Unsaved)
      Regions.substitute(File, Text);
  }

  json::Object run() {
    json::Array Rules;
    for (const CheckInfo &Check : allChecks())
      if (is_contained(R.EnabledChecks, Check.Name)) {
        RuleIndex[Check.Name] = Rules.size();
        Rules.push_back(rule(Check));
      }
    json::Array Results;
    for (auto [F, Fingerprint] :
         zip(R.Findings, fingerprints(R.Findings, R.Root)))
      Results.push_back(result(F, Fingerprint));

    json::Object Driver{{"name", "cuda-tidy"},
                        {"semanticVersion", CUDA_TIDY_VERSION},
                        {"rules", std::move(Rules)}};
    json::Object Root{
        {"uri", "file://" + uriPath(StringRef(R.Root).rtrim('/')) + "/"}};
    return json::Object{
        {"tool", json::Object{{"driver", std::move(Driver)}}},
        {"originalUriBaseIds", json::Object{{RootId, std::move(Root)}}},
        {"columnKind", "utf16CodeUnits"},
        {"invocations", json::Array{invocation()}},
        {"results", std::move(Results)}};
  }

private:
  json::Object rule(const CheckInfo &Check) const {
    std::string Page =
        R.Help ? withoutRelativeLinks(asUtf8(R.Help(Check.Name))) : "";
    if (Page.empty())
      Page = Check.Summary;
    return json::Object{
        {"id", Check.Name},
        {"name", Check.Name},
        {"shortDescription", message(Check.Summary)},
        {"fullDescription", message(Check.Summary.str() + ".")},
        {"help", json::Object{{"text", Page}, {"markdown", Page}}},
        {"defaultConfiguration",
         json::Object{{"level", "warning"}, {"enabled", true}}},
        {"properties",
         json::Object{
             {"tags",
              json::Array{"cuda", Check.isOnByDefault() ? "correctness"
                                                        : "maintainability"}},
             {"precision", Check.isOnByDefault() ? "high" : "medium"}}}};
  }

  json::Object artifact(StringRef File) const {
    if (!isWithin(File, R.Root))
      return json::Object{{"uri", "file://" + uriPath(File)}};
    return json::Object{{"uri", uriPath(relativePath(File, R.Root))},
                        {"uriBaseId", RootId}};
  }

  json::Object location(const Span &Where) {
    json::Object Physical{{"artifactLocation", artifact(Where.File)}};
    if (Where.Line) {
      StringRef Line = withoutByteOrderMark(Where.LineText);
      Physical["region"] = Regions.region(Where);
      // The context must hold the region, and only the first line is at hand.
      if (Where.EndLine <= Where.Line)
        Physical["contextRegion"] =
            json::Object{{"startLine", Where.Line},
                         {"snippet", json::Object{{"text", asUtf8(Line)}}}};
    }
    return json::Object{{"physicalLocation", std::move(Physical)}};
  }

  json::Object location(const Span &Where, StringRef Message) {
    json::Object Location = location(Where);
    Location["message"] = message(Message);
    return Location;
  }

  /// None if any edit cannot be stated exactly, since half a fix does harm.
  std::optional<json::Object> fix(const Finding &F, const Fix &Repair) {
    MapVector<StringRef, json::Array> ByFile;
    for (const Edit &E : Repair.Edits) {
      std::optional<json::Object> Deleted = Regions.region(E);
      if (!Deleted || !json::isUTF8(E.Text))
        return std::nullopt;
      ByFile[E.File].push_back(
          json::Object{{"deletedRegion", std::move(*Deleted)},
                       {"insertedContent", json::Object{{"text", E.Text}}}});
    }
    if (ByFile.empty())
      return std::nullopt;
    json::Array Changes;
    for (auto &[File, Replacements] : ByFile)
      Changes.push_back(
          json::Object{{"artifactLocation", artifact(File)},
                       {"replacements", std::move(Replacements)}});

    const FixKindInfo *Kind = findFixKind(Repair.Kind);
    StringRef Description = Kind ? Kind->Summary : F.Message;
    return json::Object{{"description", message(Description)},
                        {"artifactChanges", std::move(Changes)}};
  }

  json::Object result(const Finding &F, StringRef Fingerprint) {
    std::string Text = F.Message;
    json::Array Related, Steps, Fixes;
    std::vector<Fix> Offered = F.Alternatives;
    if (F.Repair)
      Offered.insert(Offered.begin(), *F.Repair);
    for (auto [Index, N] : enumerate(F.Notes)) {
      if (N.Where.File.empty()) {
        Text += "\nnote: " + N.Message;
        continue;
      }
      json::Object Location = location(N.Where, N.Message);
      // A note that offers a fix is no step on the way to the mistake.
      if (!is_contained(map_range(Offered, std::mem_fn(&Fix::OnNote)), Index))
        Steps.push_back(json::Object{{"location", json::Object(Location)}});
      Location["id"] = Related.size() + 1;
      Related.push_back(std::move(Location));
    }

    json::Object Result{
        {"ruleId", F.Check},
        {"level", "warning"},
        {"message", message(Text)},
        {"locations", json::Array{location(F.Where)}},
        // GitHub's uploader adds primaryLocationLineHash, and warns of ours.
        {"partialFingerprints",
         json::Object{{"cudaTidyLine/v1", Fingerprint.str()}}}};
    if (auto Index = RuleIndex.find(F.Check); Index != RuleIndex.end())
      Result["ruleIndex"] = Index->second;
    if (!F.Witness.empty())
      Result["properties"] = json::Object{{"witness", witnessOf(F)}};
    if (!Related.empty())
      Result["relatedLocations"] = std::move(Related);
    if (!Steps.empty()) {
      Steps.push_back(json::Object{{"location", location(F.Where, F.Message)}});
      json::Object Thread{{"locations", std::move(Steps)}};
      Result["codeFlows"] = json::Array{
          json::Object{{"threadFlows", json::Array{std::move(Thread)}}}};
    }
    for (const Fix &Each : Offered)
      if (std::optional<json::Object> Stated = fix(F, Each))
        Fixes.push_back(std::move(*Stated));
    if (!Fixes.empty())
      Result["fixes"] = std::move(Fixes);
    return Result;
  }

  json::Object invocation() {
    json::Array Notifications;
    for (const Gap &G : R.Gaps)
      Notifications.push_back(
          json::Object{{"level", G.IsError ? "error" : "note"},
                       {"message", message(G.Message)},
                       {"locations", json::Array{location(Span{G.File})}}});
    return json::Object{
        {"executionSuccessful",
         none_of(R.Gaps, [](const Gap &G) { return G.IsError; })},
        {"toolExecutionNotifications", std::move(Notifications)}};
  }

  const Report &R;
  SarifRegions Regions;
  StringMap<size_t> RuleIndex;
};

} // namespace

void writeSarif(const Report &R, raw_ostream &OS) {
  json::Value Log = json::Object{
      {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                  "schemas/sarif-schema-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", json::Array{SarifWriter(R).run()}}};
  OS << formatv("{0:2}\n", Log);
}

} // namespace cuda_tidy
