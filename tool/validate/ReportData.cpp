// The reports for other programs: JSON and JUnit.

#include "tool/validate/Json.h"
#include "tool/validate/Report.h"
#include "tool/validate/Sanitizer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace cuda_tidy::validate {
namespace {

std::string sha256(StringRef Bytes) {
  return toHex(SHA256::hash(arrayRefFromStringRef(Bytes)), /*LowerCase=*/true);
}

/// The hash of the hashes of all files before, all files after, and the
/// expected output. Records are keyed by it, so it must never change.
std::string pairHash(const Program &P) {
  std::string Hashes;
  for (const auto &Entry : concat<const Tree::value_type>(P.Before, P.After))
    Hashes += sha256(Entry.second.Bytes);
  if (P.ExpectedOutput)
    Hashes += sha256(P.ExpectedOutput->Bytes);
  return sha256(Hashes);
}

json::Value textOrNull(const std::optional<std::string> &Text) {
  return Text ? json::Value(asUtf8(*Text)) : nullptr;
}

json::Value evidenceJson(const std::optional<Evidence> &E) {
  if (!E)
    return nullptr;
  json::Object Result{{"right", E->isRight()},
                      {"failure", asUtf8(E->failure())},
                      {"built", E->Run.has_value()}};
  if (!E->Run) {
    Result["buildLog"] = asUtf8(E->Build.Out + E->Build.Err);
    return Result;
  }
  json::Array Errors;
  for (const CudaError &Failed : E->Run->Errors)
    Errors.push_back(json::Object{{"function", asUtf8(Failed.Function)},
                                  {"error", asUtf8(Failed.Name)},
                                  {"fate", nameOf(Failed.Outcome)}});
  Result["end"] = E->Run->describe();
  Result["stdout"] = asUtf8(E->Run->Out);
  Result["stderr"] = asUtf8(E->Run->Err);
  Result["mismatch"] = textOrNull(E->Mismatch);
  Result["sanitizer"] = textOrNull(E->Complaint);
  Result["guardPages"] = textOrNull(E->GuardFault);
  Result["cudaErrors"] =
      E->Run->HadProbe ? json::Value(std::move(Errors)) : nullptr;
  return Result;
}

json::Value programJson(const Judgement &J) {
  const Program &P = *J.Subject;
  json::Array Fixes, Notes;
  for (auto [F, R] : zip(P.Fixes, J.Fixes))
    Fixes.push_back(
        json::Object{{"check", F.Check},
                     {"kind", F.Kind},
                     {"file", F.File},
                     {"line", F.Line},
                     {"verdict", nameOf(R.Result)},
                     {"reason", asUtf8(R.Reason)},
                     {"group", R.Group ? json::Value(R.Group) : nullptr}});
  for (const std::string &Caveat : J.Caveats)
    Notes.push_back(asUtf8(Caveat));
  return json::Object{
      {"name", asUtf8(P.Name)},
      {"hash", pairHash(P)},
      {"verdict", nameOf(J.Result)},
      {"reason", asUtf8(J.Reason)},
      {"notes", std::move(Notes)},
      {"before", evidenceJson(J.Before)},
      {"after", evidenceJson(J.After)},
      {"fixes", std::move(Fixes)},
      {"remaining", P.Remaining},
      {"diff", asUtf8(P.Diff)},
      {"finding", P.Test ? json::Value(P.Test->Message) : nullptr}};
}

std::vector<std::pair<StringRef, std::string>> machineFacts(const Machine &M) {
  auto Use = [&](const std::string &Obstacle) -> std::string {
    const std::string &Why = M.Obstacle.empty() ? Obstacle : M.Obstacle;
    return Why.empty() ? "used" : "not used: " + asUtf8(Why);
  };
  std::vector<std::pair<StringRef, std::string>> Facts = {
      {"gpu", asUtf8(M.Gpu)},
      {"architecture", M.Architecture},
      {"driver", M.Driver},
      {"toolkit", M.Toolkit},
      {"sanitizer", Use(M.SanitizerObstacle)},
      {"errorProbe", Use(M.ProbeObstacle)},
      {"guardPages", Use(M.GuardObstacle.value_or("no program needed them"))}};
  for (const SanitizerTool &Tool : sanitizerTools().drop_front()) {
    auto Own = M.ToolObstacles.find(Tool.Name.str());
    Facts.emplace_back(
        Tool.Name,
        Use(Own == M.ToolObstacles.end() ? M.SanitizerObstacle : Own->second));
  }
  return Facts;
}

std::string xml(StringRef Text) {
  std::string Escaped;
  raw_string_ostream Out(Escaped);
  printHTMLEscaped(asUtf8(printable(Text)), Out);
  // The two code points that are valid in UTF-8 but not in XML.
  for (const char *Banned : {"\uFFFE", "\uFFFF"})
    Escaped = join(split(Escaped, Banned), "\uFFFD");
  return Escaped;
}

void printSuite(raw_ostream &Out, const Machine &M, const Judgement &J) {
  std::vector<std::pair<std::string, const Ruling *>> Cases = {{"program", &J}};
  for (auto [F, R] : zip(J.Subject->Fixes, J.Fixes))
    Cases.emplace_back(describe(F), &R);
  size_t Failures = 0, Errors = 0;
  for (const Ruling *R : make_second_range(Cases))
    if (!passes(R->Result))
      ++(R->Result == Verdict::Refuted ? Failures : Errors);

  std::string Name = xml(J.Subject->Name);
  Out << formatv("  <testsuite name=\"{0}\" tests=\"{1}\" failures=\"{2}\" "
                 "errors=\"{3}\">\n    <properties>\n",
                 Name, Cases.size(), Failures, Errors);
  for (const auto &[Key, Value] : machineFacts(M))
    Out << formatv("      <property name=\"{0}\" value=\"{1}\"/>\n", Key,
                   xml(Value));
  Out << "    </properties>\n";
  for (const auto &[Title, R] : Cases) {
    Out << formatv("    <testcase classname=\"{0}\" name=\"{1}\">\n", Name,
                   xml(Title));
    // Not <skipped>, which CI services show as a pass.
    if (passes(R->Result))
      Out << formatv("      <system-out>{0}: {1}</system-out>\n",
                     nameOf(R->Result), xml(R->Reason));
    else
      Out << formatv("      <{0} type=\"{1}\" message=\"{2}\"/>\n",
                     R->Result == Verdict::Refuted ? "failure" : "error",
                     nameOf(R->Result), xml(R->Reason));
    Out << "    </testcase>\n";
  }
  std::string Details;
  raw_string_ostream DetailsOut(Details);
  printDetails(DetailsOut, J);
  Out << "    <system-out>" << xml(Details)
      << "</system-out>\n  </testsuite>\n";
}

} // namespace

void printJson(raw_ostream &Out, const Machine &M, ArrayRef<Judgement> All) {
  json::Object Facts;
  for (const auto &[Key, Value] : machineFacts(M))
    Facts[Key] = Value;
  json::Array Programs;
  for (const Judgement &J : All)
    Programs.push_back(programJson(J));
  Out << formatv("{0:2}\n",
                 json::Value(json::Object{{"version", 1},
                                          {"machine", std::move(Facts)},
                                          {"programs", std::move(Programs)}}));
}

void printJUnit(raw_ostream &Out, const Machine &M, ArrayRef<Judgement> All) {
  Out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
         "<testsuites name=\"cuda-tidy-validate\">\n";
  for (const Judgement &J : All)
    printSuite(Out, M, J);
  Out << "</testsuites>\n";
}

} // namespace cuda_tidy::validate
