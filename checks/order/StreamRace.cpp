#include "checks/order/Conflicts.h"
#include "checks/order/OrderStreams.h"
#include "checks/order/StreamNames.h"
#include "checks/queries/CallingContexts.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuda_tidy {
namespace {

struct Race {
  const Operation *Earlier, *Later;
  /// Null for the side that allocates or releases the memory.
  const Access *First, *Second;

  const Value &pointer() const { return (First ? First : Second)->Pointer; }
};

bool isAtomic(const Access &Use) {
  const auto *Call = dyn_cast_if_present<CallExpr>(Use.Call);
  return Call && api::isAtomic(*Call);
}

/// Intent: work that only repeats other work, and does not use what it writes,
/// is there to be timed. Whichever ends last, the result is the same.
bool isOnlyRepeated(Conflicts &Pairs, const Operation &Earlier,
                    const Operation &Later) {
  llvm::ArrayRef<const Access *> All = Pairs.accessesOf(Later);
  return Later.repeats(Earlier) && llvm::none_of(All, [&](const Access *Read) {
           return Read->Reads && llvm::any_of(All, [&](const Access *Write) {
                    return Write->Writes &&
                           Write->Pointer.Target == Read->Pointer.Target &&
                           Write->At.Order >= Read->At.Order;
                  });
         });
}

std::optional<Race> raceOf(const Unit &Code, const Run &In, Conflicts &Pairs,
                           const Operation &Earlier, const Operation &Later) {
  auto UseOf = [&](const Operation &User,
                   const Region *Pooled) -> const Access * {
    for (const Access *Use : Pairs.accessesOf(User))
      if (Use->Pointer.Target == Pooled && happens(Code, In, *Use) &&
          Pairs.bothHappen(Earlier, Later.At))
        return Use;
    return nullptr;
  };
  if (const Access *Use = UseOf(Earlier, Later.Pooled))
    return Race{&Earlier, &Later, Use, nullptr};
  if (const Access *Use = UseOf(Later, Earlier.Pooled);
      Use && !Use->AfterRelease)
    return Race{&Earlier, &Later, nullptr, Use};
  if ((Earlier.SignalsTo && Later.SignalsTo) ||
      Pairs.spins(Earlier, /*OnHostMemory=*/false) ||
      Pairs.spins(Later, /*OnHostMemory=*/false) ||
      isOnlyRepeated(Pairs, Earlier, Later))
    return std::nullopt;
  for (const Access *Use : Pairs.accessesOf(Later))
    if (const Access *Other =
            Pairs.find(Earlier, *Use, [&](const Access &Each) {
              // Each device has its own instance of a variable.
              return (isAtomic(Each) && isAtomic(*Use)) ||
                     (Use->Pointer.space() == Space::Symbol &&
                      Earlier.OnDevice != Later.OnDevice);
            }))
      return Race{&Earlier, &Later, Other, Use};
  return std::nullopt;
}

StringRef verbOf(const Operation &Work, const Access *Use, bool IsOngoing) {
  if (Use)
    return Use->Writes ? (IsOngoing ? "writing" : "writes")
                       : (IsOngoing ? "reading" : "reads");
  if (Work.Entry->Does == api::Action::Allocate)
    return IsOngoing ? "allocating" : "allocates";
  return IsOngoing ? "releasing" : "releases";
}

Warning report(const Unit &Code, const Run &In, const Race &Found) {
  const Operation &Earlier = *Found.Earlier, &Later = *Found.Later;
  // The odd one out is the mistake, even if it comes first.
  bool BlamesEarlier = omitsStream(Earlier) && Later.StreamArgument &&
                       streamAt(Code, In, Later, Earlier.At);
  const Operation &Blamed = BlamesEarlier ? Earlier : Later,
                  &Other = BlamesEarlier ? Later : Earlier;
  const Access *Its = BlamesEarlier ? Found.First : Found.Second,
               *Theirs = BlamesEarlier ? Found.Second : Found.First;
  Warning Report{
      Blamed.At.Stmt->getSourceRange(),
      llvm::formatv(
          "{0}{1} {2} {3} that {4} may {5} be {6}; the result depends on "
          "timing",
          describe(Blamed),
          Blamed.Stream.isDefault() ? " runs in the default stream, and" : "",
          verbOf(Blamed, Its, false), describe(Found.pointer().space()),
          Other.Stream.isDefault() ? "the default stream" : "another stream",
          BlamesEarlier ? "already" : "still", verbOf(Other, Theirs, true))};
  Report.Notes.push_back(
      {Other.At.Stmt->getBeginLoc(),
       Other.At.Stmt == Blamed.At.Stmt
           ? "an earlier run of this statement is in that stream"
           : "nothing orders it with this work"});
  if (const Frame *Both = commonFrame(Earlier.At, Later.At);
      Both != Blamed.At.In)
    Report.Notes.push_back(
        {seenFrom(Both, Blamed.At).Stmt->getBeginLoc(), "reached from here"});
  for (const Operation *Each : {&Earlier, &Later})
    if (const Lane &Stream = Each->Stream;
        Stream.Is == Lane::Given && Stream.Handle->Decl)
      Report.Notes.push_back({Stream.Handle->Decl->getLocation(),
                              "callers may pass a non-blocking stream"});
    else if (Stream.Blocks == false &&
             (Blamed.Stream.isDefault() || Other.Stream.isDefault()))
      Report.Notes.push_back({Stream.Handle->Origin.Stmt->getBeginLoc(),
                              "the stream is created as non-blocking here"});
  noteOrigin(Code, Found.pointer(), Blamed.At, Report);
  Report.Repair = omitsStream(Blamed) ? useSameStream(Code, In, Blamed, Other)
                                      : waitForStream(Code, In, Later, Earlier);
  Report.Advice = "use one stream for both, or order them with an event";
  return Report;
}

} // namespace

void checkStreamRace(const Unit &Code, Warnings &Found) {
  inspectRuns(Code, Found, [&](const Run &In) {
    if (In.IsDamaged)
      return;
    Conflicts Pairs(Code, In);
    // Further races on a buffer mostly follow from the first.
    llvm::SmallPtrSet<const Region *, 4> Reported;
    for (const Operation *Later : In.Operations)
      for (const Operation *Earlier : Later->Unordered) {
        auto IsReported = [&](const Region *Memory) {
          return Reported.contains(Memory) && Earlier->touches(Memory);
        };
        if (llvm::any_of(Later->Touches, IsReported))
          continue;
        if (std::optional<Race> Wrong =
                raceOf(Code, In, Pairs, *Earlier, *Later)) {
          Reported.insert_range(Later->Touches);
          Found.push_back(report(Code, In, *Wrong));
          break;
        }
      }
  });
}

} // namespace cuda_tidy
