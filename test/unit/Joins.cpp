#include "checks/engine/Store.h"
#include "test/unit/Expect.h"

using namespace clang;
using namespace cuda_tidy;

namespace {

struct Fixture {
  Facts Log;
  Reliances RestsOn;
  Invariants Presumed{RestsOn};
  unsigned Clock = 0, Forks = 0;
  Store Heap{Log, Presumed, Clock};
  Terms &T = Log.Numbers;
  const Term *Flag = T.symbol(Origin::Parameter, Bool);
  Value Variable = allocation(Space::Pageable);

  Value allocation(Space In) {
    Object &Made = Heap.create(Region::Allocation);
    Made.In = In;
    Heap.fill(Made, Contents::Zero);
    return pointerTo(Made);
  }
  std::pair<PathCondition, PathCondition> fork(PathCondition Path,
                                               const Term *Test) {
    BranchCondition Side;
    Side.Fork = ++Forks;
    Side.Share = 0.5;
    Side.Condition = Test;
    PathCondition Taken = Heap.Conditions.extend(Path, Side);
    Side.Condition = T.negation(Test);
    return {Taken, Heap.Conditions.extend(Path, Side)};
  }
  /// Runs `if (Flag) Then();`.
  template <class Function> void ifFlag(Function Then) {
    State Else = Heap.Now;
    std::tie(Heap.Now.Path, Else.Path) = fork(Heap.Now.Path, Flag);
    Then();
    Heap.join(Else);
  }
};

} // namespace

TEST(PathsThatAllMeetLeaveNoCondition) {
  Fixture F;
  auto [A, NotA] = F.fork(nullptr, F.Flag);
  auto [B, Neither] = F.fork(NotA, F.T.symbol(Origin::Unseen, Bool));
  Paths::Meeting Either = F.Heap.Conditions.join(A, B);
  EXPECT(Either.Path && Either.Path->Condition->is(BO_LOr) &&
         Either.Guard == F.Flag);
  Paths::Meeting All = F.Heap.Conditions.join(Either.Path, Neither);
  EXPECT(!All.Path && All.Guard == Either.Path->Condition);
}

TEST(JoinedNumbersKeepTheirGuard) {
  Fixture F;
  F.Heap.store(F.Variable, 4, number(F.T.constant(3)));
  F.ifFlag([&] { F.Heap.store(F.Variable, 4, number(F.T.constant(7))); });
  EXPECT(F.Heap.load(F.Variable, 4, Store::Integer).Amount ==
         F.T.select(F.Flag, F.T.constant(7), F.T.constant(3)));
}

TEST(JoinedPointersKeepTheirGuard) {
  Fixture F;
  Value Host = F.allocation(Space::Pageable),
        Device = F.allocation(Space::Device);
  F.Heap.storePointer(F.Variable, Host);
  F.ifFlag([&] { F.Heap.storePointer(F.Variable, Device); });
  EXPECT(F.Heap.loadPointer(F.Variable).space() == Space::Unknown);
  F.Heap.Now.Assumed.assume(*F.Flag);
  EXPECT(F.Heap.loadPointer(F.Variable).region() == Device.Target);
}

TEST(APointerKnowsWhereItIsNull) {
  Fixture F;
  F.ifFlag(
      [&] { F.Heap.storePointer(F.Variable, F.allocation(Space::Device)); });
  Value Joined = F.Heap.loadPointer(F.Variable);
  EXPECT(Joined.space() == Space::Device && Joined.IfSet == F.Flag);
}

TEST(ReleasesKeepTheirGuard) {
  Fixture F;
  Released Gone;
  unsigned Id = F.Variable.Target->Id;
  F.ifFlag([&] { F.Heap.Now.Releases.set(Id, &Gone); });
  EXPECT(F.Heap.Now.Releases.get(Id)->Guard == F.Flag);
}
