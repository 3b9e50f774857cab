#include "tool/validate/Drivers.h"
#include "tool/validate/Diff.h"
#include "tool/validate/DriverText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy::validate {
namespace {

constexpr StringLiteral KernelChecks[] = {
    "cuda-out-of-bounds",    "cuda-invalid-launch",    "cuda-grid-coverage",
    "cuda-size-overflow",    "cuda-misaligned-access", "cuda-missing-barrier",
    "cuda-divergent-barrier"};

/// Why a driver could show nothing about the finding; empty if it can.
std::string obstacleTo(const PlannedFinding &F) {
  if (!F.Replay)
    return "the finding has no witness";
  const Plan &P = *F.Replay;
  std::string Others = join(P.Obstacles, ", and ");
  if (P.Call.empty())
    return Others;
  // Spare threads and odd pointers can also be dealt with in the kernel.
  bool KernelCanRepair = !F.HasFix && (F.Check == "cuda-out-of-bounds" ||
                                       F.Check == "cuda-misaligned-access");
  if (P.Started && !P.runs(F.File, F.Line) && !KernelCanRepair)
    return "the mistake is in host code" +
           (Others.empty() ? "" : ", and " + Others);
  if (leavesElementOut(F.Check) && !P.Written)
    return "'" + P.Call + "' does not hand the missed element to its caller";
  return "";
}

/// Takes the text with every fix but the finding's own as Before, so that
/// another mistake neither hides this one nor passes for it.
void isolateFix(const Finding &F, const Program &Whole, Program &P) {
  const auto *Own = find_if(ArrayRef(Whole.Fixes), [&](const Fix &Each) {
    return std::tie(Each.Check, Each.File, Each.Line) ==
           std::tie(F.Check, F.File, F.Line);
  });
  P.After = P.Before;
  if (Own == ArrayRef(Whole.Fixes).end())
    return;
  P.After = Whole.After;
  P.Fixes = Whole.Fixes;
  for (const Variant &V : Whole.Variants)
    if (V.Skipped == std::vector<int64_t>{Own - Whole.Fixes.data()}) {
      P.Before = withChanges(Whole.After, V.Changed);
      P.Fixes.clear();
      for (int64_t Number : V.Omitted)
        P.Fixes.push_back(Whole.Fixes[Number]);
    }
}

/// Why a driver that still fails says nothing against the user's repair.
Expected<std::string> findBlindSpot(const Plan &Replay, const Program &P) {
  auto Changed = changedLines(P.After, P.Before);
  if (!Changed)
    return Changed.takeError();
  bool Inside = false, Outside = false;
  for (const auto &[Path, Lines] : *Changed)
    for (int64_t Line : Lines)
      (Replay.runs(Path, Line) ? Inside : Outside) = true;
  if (!Inside)
    return "the repair changes no function that the driver runs";
  if (Outside && Replay.Started && Replay.Started->IsCopy)
    return "the repair may change the launch, of which the driver has a copy";
  return "";
}

Error complete(const PlannedFinding &F, const Program &Whole,
               ArrayRef<PlannedFinding> All, bool IsOwnRepair, Program &P) {
  if (std::string Why = obstacleTo(F); !Why.empty())
    return createStringError(Why);
  const Plan &Replay = *F.Replay;
  auto Remains = [&](StringRef Check) {
    return any_of(Whole.Remaining,
                  [&](const Finding &Left) { return Left.Check == Check; });
  };
  P.Test =
      DriverTest{F.Check, F.Message, "", Replay.IsWithinWarp, Remains(F.Check)};
  P.Before = Whole.Before;
  P.After = Whole.After;
  if (!IsOwnRepair)
    isolateFix(F, Whole, P);
  else if (Error Failure = findBlindSpot(Replay, P).moveInto(P.Test->BlindSpot))
    return Failure;
  if (Error Failure = unifiedDiff(P.Before, P.After).moveInto(P.Diff))
    return Failure;
  // What else the call may fail by.
  for (const PlannedFinding &Other : All)
    if (&Other != &F && (Other.Check != F.Check || !IsOwnRepair) &&
        (!Other.HasFix || IsOwnRepair) && Replay.runs(Other.File, Other.Line) &&
        Remains(Other.Check))
      P.Remaining.push_back(Other);

  Expected<std::string> Text = driverText(F, Whole.Source);
  if (!Text)
    return Text.takeError();
  Tree Added = driverSupport();
  Added[DriverName.str()] = {*Text};
  for (const auto &[Name, Content] : Added) {
    SmallString<128> Path(Whole.Directory);
    sys::path::append(Path, Name);
    sys::path::remove_dots(Path);
    if (P.Before.count(Path.str().str()))
      return createStringError("it has a file named '" + Name + "' already");
    P.Before[Path.str().str()] = P.After[Path.str().str()] = Content;
  }
  P.Directory = Whole.Directory;
  P.Source = DriverName;
  P.Flags = Whole.Flags;
  // Host code that the call does not reach may need the project's other files.
  append_values(P.Flags, "-lineinfo",
                "-Xcompiler=-ffunction-sections,-fdata-sections",
                "-Xlinker=--gc-sections");
  P.Arguments = {"--native"};
  return Error::success();
}

} // namespace

bool isAboutKernel(const Finding &F) {
  return is_contained(KernelChecks, F.Check);
}

Program driverFor(const PlannedFinding &F, const Program &Whole,
                  ArrayRef<PlannedFinding> All, bool IsOwnRepair) {
  std::string Path = resolvePath(sys::path::parent_path(Whole.Name),
                                 relativePath(resolvePath("/", Whole.Directory),
                                              resolvePath("/", F.File)));
  Program P{formatv("{0}:{1}: driver [{2}]", Path, F.Line, F.Check)};
  if (Error Failure = complete(F, Whole, All, IsOwnRepair, P))
    return {P.Name, "no driver: " + toString(std::move(Failure))};
  return P;
}

} // namespace cuda_tidy::validate
