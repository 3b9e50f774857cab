#include "tool/validate/Plan.h"
#include "tool/validate/Manifest.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy::validate {

static constexpr int64_t ReportVersion = 1;

// The conversions are found by argument-dependent lookup, which does not look
// into an anonymous namespace.

static bool fromJSON(const json::Value &V, Plan::Launch &L, json::Path At) {
  json::ObjectMapper O(V, At);
  return O && O.map("grid", L.Grid) && O.map("block", L.Block) &&
         O.map("sharedBytes", L.SharedBytes) && O.map("isCopy", L.IsCopy);
}

static bool fromJSON(const json::Value &V, Plan::Argument &A, json::Path At) {
  json::ObjectMapper O(V, At);
  return O && O.map("name", A.Name) && O.mapOptional("value", A.Value) &&
         O.mapOptional("type", A.Type) && O.map("buffer", A.Buffer) &&
         O.mapOptional("offset", A.Offset) && O.mapOptional("fields", A.Fields);
}

static bool fromJSON(const json::Value &V, Plan::Buffer &B, json::Path At) {
  json::ObjectMapper O(V, At);
  return O && O.map("name", B.Name) && O.map("scalar", B.Scalar) &&
         O.map("bytes", B.Bytes) && O.map("isExact", B.IsExact) &&
         O.map("isRead", B.IsRead) && O.map("isWritten", B.IsWritten) &&
         O.map("isOnHost", B.IsOnHost);
}

static bool fromJSON(const json::Value &V, Plan::Element &E, json::Path At) {
  json::ObjectMapper O(V, At);
  return O && O.map("buffer", E.Buffer) && O.map("offset", E.Offset) &&
         O.map("bytes", E.Bytes);
}

static bool fromJSON(const json::Value &V, Plan::Lines &L, json::Path At) {
  json::ObjectMapper O(V, At);
  return O && O.map("file", L.File) && O.map("from", L.From) &&
         O.map("to", L.To);
}

static bool isListed(const Plan &P, int64_t Buffer) {
  return Buffer >= 0 && Buffer < int64_t(P.Buffers.size());
}

static bool areListed(const Plan &P, ArrayRef<Plan::Argument> Arguments) {
  return all_of(Arguments, [&](const Plan::Argument &A) {
    return (!A.Buffer || isListed(P, *A.Buffer)) && areListed(P, A.Fields);
  });
}

static bool isConsistent(const Plan &P, json::Path At) {
  if ((!P.Written || isListed(P, P.Written->Buffer)) &&
      areListed(P, P.Arguments))
    return true;
  At.report("it names a buffer that is not listed");
  return false;
}

static bool fromJSON(const json::Value &V, Plan &P, json::Path At) {
  json::ObjectMapper O(V, At);
  if (!O || !O.map("obstacles", P.Obstacles) || !O.mapOptional("call", P.Call))
    return false;
  return P.Call.empty() ||
         (O.map("launch", P.Started) && O.map("arguments", P.Arguments) &&
          O.map("buffers", P.Buffers) && O.map("written", P.Written) &&
          O.map("code", P.Code) && O.map("alignment", P.Alignment) &&
          O.map("isWithinWarp", P.IsWithinWarp) &&
          O.map("isInArray", P.IsInArray) && isConsistent(P, At));
}

static bool fromJSON(const json::Value &V, PlannedFinding &F, json::Path At) {
  json::ObjectMapper O(V, At);
  if (!O)
    return false;
  F.HasFix = V.getAsObject()->getObject("fix");
  if (const json::Object *Numbers = V.getAsObject()->getObject("witness"))
    for (const auto &[Name, Number] : *Numbers)
      F.Witness[Name.str()] = Number.getAsInteger().value_or(0);
  return O.map("check", F.Check) && O.mapOptional("file", F.File) &&
         O.mapOptional("line", F.Line) && O.map("message", F.Message) &&
         O.map("driver", F.Replay);
}

bool Plan::runs(StringRef Path, int64_t Line) const {
  return any_of(Code, [&](const Lines &Each) {
    return Each.File == sys::path::filename(Path) && Each.From <= Line &&
           Line <= Each.To;
  });
}

Expected<std::vector<PlannedFinding>> parseFindings(StringRef Text) {
  std::string Root;
  std::vector<PlannedFinding> Findings;
  if (Error Failure =
          parseVersioned(Text, ReportVersion, [&](json::ObjectMapper &O) {
            return O.map("root", Root) && O.map("findings", Findings);
          }))
    return Failure;
  for (PlannedFinding &F : Findings)
    F.File = resolvePath(Root, F.File);
  return Findings;
}

} // namespace cuda_tidy::validate
