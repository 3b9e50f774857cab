#include "tool/validate/Manifest.h"
#include "tool/validate/Json.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuda_tidy::validate {

/// Only a bundle with a driver has the second, which an older reader would
/// misjudge.
static constexpr int64_t BundleVersion = 2;
static constexpr int64_t FixLogVersion = 1;

// The conversions are found by argument-dependent lookup, which does not look
// into an anonymous namespace.

static json::Value toJSON(const File &F) {
  return json::Object{{"executable", F.Executable}};
}

static bool fromJSON(const json::Value &V, File &F, json::Path At) {
  json::ObjectMapper O(V, At);
  return O && O.map("executable", F.Executable);
}

template <typename Value>
static json::Object objectOf(const std::map<std::string, Value> &Map) {
  json::Object Result;
  for (const auto &[Key, Entry] : Map)
    Result[Key] = Entry;
  return Result;
}

static json::Value toJSON(const Fix &F) {
  return json::Object{{"id", F.Id},     {"check", F.Check},
                      {"kind", F.Kind}, {"file", F.File},
                      {"line", F.Line}, {"fixedLines", objectOf(F.FixedLines)}};
}

static bool fromJSON(const json::Value &V, Fix &F, json::Path At) {
  json::ObjectMapper O(V, At);
  return O && O.map("id", F.Id) && O.map("check", F.Check) &&
         O.map("kind", F.Kind) && O.map("file", F.File) &&
         O.map("line", F.Line) && O.mapOptional("fixedLines", F.FixedLines);
}

static bool fromJSON(const json::Value &V, Finding &F, json::Path At) {
  json::ObjectMapper O(V, At);
  return O && O.map("check", F.Check) && O.map("file", F.File) &&
         O.map("line", F.Line) && O.map("message", F.Message) &&
         O.map("hasFix", F.HasFix);
}

static json::Value toJSON(const Variant &V) {
  return json::Object{{"skipped", V.Skipped},
                      {"omitted", V.Omitted},
                      {"changed", objectOf(V.Changed)}};
}

static bool fromJSON(const json::Value &V, Variant &Result, json::Path At) {
  json::ObjectMapper O(V, At);
  return O && O.map("skipped", Result.Skipped) &&
         O.map("omitted", Result.Omitted) && O.map("changed", Result.Changed);
}

static json::Value toJSON(const DriverTest &T) {
  return json::Object{{"check", T.Check},
                      {"message", T.Message},
                      {"blindSpot", T.BlindSpot},
                      {"isWithinWarp", T.IsWithinWarp},
                      {"isStillReported", T.IsStillReported}};
}

static bool fromJSON(const json::Value &V, DriverTest &T, json::Path At) {
  json::ObjectMapper O(V, At);
  return O && O.map("check", T.Check) && O.map("message", T.Message) &&
         O.map("blindSpot", T.BlindSpot) &&
         O.map("isWithinWarp", T.IsWithinWarp) &&
         O.map("isStillReported", T.IsStillReported);
}

static json::Value toJSON(const Program &P) {
  return json::Object{{"name", asUtf8(P.Name)},
                      {"problem", asUtf8(P.Problem)},
                      {"before", objectOf(P.Before)},
                      {"after", objectOf(P.After)},
                      {"diff", asUtf8(P.Diff)},
                      {"fixes", P.Fixes},
                      {"remaining", P.Remaining},
                      {"variants", P.Variants},
                      {"directory", P.Directory},
                      {"source", P.Source},
                      {"flags", P.Flags},
                      {"buildCommand", P.BuildCommand},
                      {"arguments", P.Arguments},
                      {"runCommand", P.RunCommand},
                      {"input", P.Input},
                      {"expectedOutput", P.ExpectedOutput},
                      {"driver", P.Test}};
}

static bool staysInside(StringRef Path) {
  return !Path.contains('\0') && none_of(split(Path, '/'), [](StringRef Part) {
    return Part.empty() || Part == "..";
  });
}

static bool staysInside(const Tree &Files) {
  return all_of(Files,
                [](const auto &Entry) { return staysInside(Entry.first); });
}

static bool isConsistent(const Program &P, json::Path At) {
  auto NamesFixes = [&](ArrayRef<int64_t> Numbers) {
    return !Numbers.empty() && all_of(Numbers, [&](int64_t Number) {
      return Number >= 0 && Number < int64_t(P.Fixes.size());
    });
  };
  if (!staysInside(P.Directory) || !staysInside(P.Before) ||
      !staysInside(P.After) || !all_of(P.Variants, [](const Variant &V) {
        return staysInside(V.Changed);
      })) {
    At.report("a path leaves the bundle");
    return false;
  }
  if (!all_of(P.Variants, [&](const Variant &V) {
        return NamesFixes(V.Skipped) && NamesFixes(V.Omitted);
      })) {
    At.report("a variant names a fix that is not listed");
    return false;
  }
  return true;
}

static bool fromJSON(const json::Value &V, Program &P, json::Path At) {
  json::ObjectMapper O(V, At);
  return O && O.map("name", P.Name) && O.map("problem", P.Problem) &&
         O.map("before", P.Before) && O.map("after", P.After) &&
         O.map("diff", P.Diff) && O.map("fixes", P.Fixes) &&
         O.map("remaining", P.Remaining) && O.map("variants", P.Variants) &&
         O.map("directory", P.Directory) && O.map("source", P.Source) &&
         O.map("flags", P.Flags) && O.map("buildCommand", P.BuildCommand) &&
         O.map("arguments", P.Arguments) && O.map("runCommand", P.RunCommand) &&
         O.map("input", P.Input) && O.map("expectedOutput", P.ExpectedOutput) &&
         O.map("driver", P.Test) && isConsistent(P, At);
}

Error parseVersioned(StringRef Text, int64_t Newest,
                     function_ref<bool(json::ObjectMapper &)> Read) {
  Text = withoutByteOrderMark(Text);
  if (nestsTooDeeply(Text))
    return createStringError("the JSON is nested too deeply");
  Expected<json::Value> Value = json::parse(Text);
  if (!Value)
    return Value.takeError();
  json::Path::Root Root;
  json::ObjectMapper O(*Value, Root);
  int64_t Version = 0;
  if (!O || !O.map("version", Version))
    return Root.getError();
  if (Version < 1 || Version > Newest)
    return createStringError("it has version " + Twine(Version) +
                             ", and this cuda-tidy-validate reads up to " +
                             Twine(Newest));
  return Read(O) ? Error::success() : Root.getError();
}

std::optional<std::string> findNonUtf8(const Program &P) {
  std::vector<std::string> Texts = {P.Directory, P.Source, P.BuildCommand,
                                    P.RunCommand};
  append_range(Texts, P.Flags);
  append_range(Texts, P.Arguments);
  append_range(Texts, make_first_range(P.Before));
  append_range(Texts, make_first_range(P.After));
  for (const std::string &Text : Texts)
    if (!json::isUTF8(Text))
      return Text;
  return std::nullopt;
}

std::string printManifest(ArrayRef<Program> Programs) {
  bool HasDriver = any_of(Programs, [](const Program &P) { return P.Test; });
  return formatv("{0:2}\n", json::Value(json::Object{
                                {"version", HasDriver ? BundleVersion : 1},
                                {"programs", json::Array(Programs)}}));
}

Expected<std::vector<Program>> parseManifest(StringRef Text) {
  std::vector<Program> Programs;
  if (Error Failure =
          parseVersioned(Text, BundleVersion, [&](json::ObjectMapper &O) {
            return O.map("programs", Programs);
          }))
    return Failure;
  return Programs;
}

Expected<FixLog> parseFixLog(StringRef Text) {
  FixLog Log;
  if (Error Failure =
          parseVersioned(Text, FixLogVersion, [&](json::ObjectMapper &O) {
            return O.map("applied", Log.Applied) &&
                   O.map("remaining", Log.Remaining) &&
                   O.mapOptional("fixedFiles", Log.FixedFiles);
          }))
    return Failure;
  return Log;
}

} // namespace cuda_tidy::validate
