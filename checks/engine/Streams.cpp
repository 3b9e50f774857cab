#include "checks/engine/Streams.h"

namespace cuda_tidy {
namespace {

/// Older work is taken to have finished.
constexpr size_t MaxPending = 32;
/// More lanes than this stand for any lane.
constexpr size_t MaxLanes = 12;

void insert(llvm::SmallVectorImpl<Lane> &Lanes, Lane Added) {
  if (Lanes.size() >= MaxLanes && Added.Is < Lane::Host)
    Added = {Lane::Unknown, Added.IsEvent};
  if (!llvm::is_contained(Lanes, Added))
    Lanes.push_back(Added);
}

} // namespace

const std::shared_ptr<Streams::Contents> &Streams::empty() {
  static thread_local const auto None = std::make_shared<Contents>();
  return None;
}

Streams::Contents &Streams::change() {
  if (Now.use_count() > 1)
    Now = std::make_shared<Contents>(*Now);
  return *Now;
}

bool Streams::Work::precedes(const Lane &Later) const {
  return llvm::any_of(Followers,
                      [&](const Lane &Each) { return Later.mayFollow(Each); });
}

const Streams::Work *Streams::find(const Operation *Wanted) const {
  const Work *Found = llvm::find_if(
      Now->Pending, [&](const Work &Each) { return Each.Is == Wanted; });
  return Found == Now->Pending.end() ? nullptr : Found;
}

void Streams::follow(const Lane &Later,
                     llvm::function_ref<bool(const Work &)> Test) {
  for (size_t At = 0; At < Now->Pending.size(); ++At)
    if (!llvm::is_contained(Now->Pending[At].Followers, Later) &&
        Test(Now->Pending[At]))
      insert(change().Pending[At].Followers, Later);
}

void Streams::forget(llvm::function_ref<bool(const Work &)> Test) {
  if (llvm::none_of(Now->Pending, Test))
    return;
  Contents &Own = change();
  llvm::erase_if(Own.Pending, [&](const Work &Each) {
    if (!Test(Each))
      return false;
    Own.Forgotten = std::max(Own.Forgotten, Each.Is->At.Order);
    return true;
  });
}

Streams::Operations Streams::unorderedWith(const Lane &Later,
                                           bool IsCaptured) const {
  Operations Found;
  for (const Work &Each : llvm::reverse(Now->Pending))
    if (Each.Is->IsCaptured == IsCaptured && !Each.precedes(Later))
      Found.push_back(Each.Is);
  return Found;
}

void Streams::enqueue(const Lane &Stream) {
  follow(Stream, [&](const Work &Each) { return Each.precedes(Stream); });
}

void Streams::add(const Operation &Queued) {
  if (Now->Pending.size() >= MaxPending) {
    const Operation *Oldest = Now->Pending.front().Is;
    forget([&](const Work &Each) { return Each.Is == Oldest; });
  }
  change().Pending.push_back({&Queued, {Queued.Stream}});
}

void Streams::mark(const Lane &From, const Lane &To) {
  enqueue(From);
  // A new record replaces what the event stood for.
  auto IsReplaced = [&](const Lane &Each) {
    return To.IsEvent && Each.mustBe(To);
  };
  for (size_t At = 0; At < Now->Pending.size(); ++At)
    if (llvm::any_of(Now->Pending[At].Followers, IsReplaced))
      llvm::erase_if(change().Pending[At].Followers, IsReplaced);
  follow(To, [&](const Work &Each) { return Each.precedes(From); });
  if (!Now->Capturing || !To.IsEvent)
    return;
  std::optional<bool> IsPart = isCaptured(From);
  llvm::erase_if(change().Captured, IsReplaced);
  if (IsPart != false)
    insert(change().Captured, IsPart ? To : Lane{Lane::Unknown, true});
}

void Streams::waitForEvent(const Lane &Stream, const Lane &Event) {
  enqueue(Stream);
  follow(Stream, [&](const Work &Each) { return Each.precedes(Event); });
  if (std::optional<bool> IsPart = isCaptured(Event);
      Now->Capturing && IsPart != false && isCaptured(Stream) != true)
    insert(change().Captured, IsPart ? Stream : Lane());
}

void Streams::wait(const Lane &For) {
  forget([&](const Work &Each) {
    return Each.Is->IsCaptured == false &&
           llvm::any_of(Each.Followers, [&](const Lane &Follower) {
             return For.mayCover(Follower);
           });
  });
}

void Streams::waitForAll() {
  forget([](const Work &Each) { return Each.Is->IsCaptured == false; });
}

void Streams::passUnseenCode() {
  forget([](const Work &) { return true; });
  if (Now->Capturing)
    for (bool IsEvent : {false, true})
      insert(change().Captured, {Lane::Unknown, IsEvent});
}

void Streams::beginCapture(const Capture &Begun) {
  Contents &Own = change();
  if (Own.Capturing || Own.Doubtful) {
    Own.Doubtful += std::exchange(Own.Capturing, nullptr) ? 2 : 1;
    return;
  }
  Own.Capturing = &Begun;
  Own.Captured = {Begun.Origin};
}

Streams::Operations Streams::endCapture(const Lane &Origin) {
  Operations Unjoined;
  if (Now->Capturing)
    Unjoined = unorderedWith(Origin, /*IsCaptured=*/true);
  forget([](const Work &Each) { return Each.Is->IsCaptured != false; });
  Contents &Own = change();
  Own.Capturing = nullptr;
  Own.Doubtful -= Own.Doubtful > 0;
  return Unjoined;
}

std::optional<bool> Streams::isCaptured(const Lane &Used) const {
  if (Now->Doubtful)
    return std::nullopt;
  if (!Now->Capturing || Used.Is == Lane::Legacy)
    return false;
  if (llvm::any_of(Now->Captured,
                   [&](const Lane &Each) { return Each.mustBe(Used); }))
    return true;
  if (llvm::any_of(Now->Captured,
                   [&](const Lane &Each) { return Each.mayBe(Used); }))
    return std::nullopt;
  return false;
}

void Streams::joinCaptures(const Streams &Other) {
  const Contents &Theirs = *Other.Now;
  Contents &Own = change();
  if (Own.Capturing != Theirs.Capturing)
    Own = {Own.Pending, Own.Forgotten, nullptr, {}, std::max(Own.Doubtful, 1U)};
  Own.Doubtful = std::max(Own.Doubtful, Theirs.Doubtful);
  if (!Own.Capturing || Own.Captured == Theirs.Captured)
    return;
  // What only one path has forked may or may not be captured.
  llvm::erase_if(Own.Captured, [&](const Lane &Each) {
    return !llvm::is_contained(Theirs.Captured, Each);
  });
  for (bool IsEvent : {false, true})
    insert(Own.Captured, {Lane::Unknown, IsEvent});
}

void Streams::join(const Streams &Other) {
  if (Now == Other.Now)
    return;
  joinCaptures(Other);
  // Work that one path queued stays, with its own path as the condition. Work
  // that one path may have waited for goes.
  unsigned Mine = Now->Forgotten, Theirs = Other.Now->Forgotten;
  forget([&](const Work &Each) {
    return !Other.find(Each.Is) && Each.Is->At.Order <= Theirs;
  });
  Contents &Own = change();
  Own.Forgotten = std::max(Own.Forgotten, Theirs);
  for (const Work &Each : Other.Now->Pending) {
    if (const Work *Same = find(Each.Is))
      for (const Lane &Follower : Each.Followers)
        insert(Own.Pending[Same - Own.Pending.data()].Followers, Follower);
    else if (Each.Is->At.Order > Mine && Own.Pending.size() < MaxPending)
      Own.Pending.push_back(Each);
    else
      Own.Forgotten = std::max(Own.Forgotten, Each.Is->At.Order);
  }
  llvm::sort(Own.Pending, [](const Work &A, const Work &B) {
    return A.Is->At.Order < B.Is->At.Order;
  });
}

void Streams::outlast(const Streams &Start, const Streams &End) {
  if (End.isUnchangedSince(Start))
    return;
  if (Start.Now->Capturing != End.Now->Capturing ||
      Start.Now->Captured != End.Now->Captured)
    joinCaptures(End);
  // What a round leaves alone, any number do. What it does again is still
  // pending from the last round.
  forget([&](const Work &Mine) {
    const Work *Before = Start.find(Mine.Is);
    return Before && llvm::none_of(End.Now->Pending, [&](const Work &After) {
             return (After.Is == Mine.Is || After.Is->repeats(*Mine.Is)) &&
                    After.Followers == Before->Followers;
           });
  });
}

} // namespace cuda_tidy
