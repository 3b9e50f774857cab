#include "checks/kernels/Expected.h"
#include "checks/kernels/Footprint.h"
#include "checks/kernels/InsertBarrier.h"
#include "checks/kernels/Wording.h"
#include "checks/models/Devices.h"
#include "checks/syntax/Nodes.h"
#include "checks/syntax/Types.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// An access is compared with this many before it.
constexpr size_t Window = 48;

struct Race {
  const Access *First, *Second;
  Witness OfFirst, OfSecond;
  bool IsWithinWarp;
};

bool isVolatile(const Access &Use) {
  const auto *Place = dyn_cast<Expr>(Use.At.Stmt);
  return Place && Place->getType().isVolatileQualified();
}

bool conflict(const Access &A, const Access &B) {
  // Intent: two plain stores to one element, as of a halo, store the same.
  return A.Pointer.region() == B.Pointer.region() && (A.Writes || B.Writes) &&
         (A.Reads || B.Reads) && !(isAtomic(A) && isAtomic(B));
}

class Races {
public:
  Races(const Unit &Code, const Pass &Through)
      : Code(Code), Through(Through), Inputs(Code, Through) {
    const Geometry &Threads = Through.threads();
    Blocks.push_back({Inputs.withBlock(smallBlock(1))});
    // Intent: indices that are apart in the block that the author had in mind
    // may meet in a larger one, so a race must show in a small block too.
    if (llvm::any_of(Threads.BlockDim, [&](const Term *Size) {
          return Size->bare().Is == Term::Symbol;
        }))
      Blocks.push_back({Inputs.withBlock(smallBlock(0))});
  }

  void find(llvm::function_ref<void(const Race &)> Report) {
    std::vector<const Access *> Since;
    const auto *Next = Through.Barriers.data(),
               *End = Next + Through.Barriers.size();
    for (const Access *Second : Through.Accesses) {
      const Region *Memory = Second->Pointer.region();
      if (!Memory || !isShared(*Memory) || !Second->Bytes ||
          !Second->Bytes->Known)
        continue;
      for (; Next != End && (*Next)->At.Order < Second->At.Order; ++Next)
        if ((*Next)->Among == Barrier::Warp)
          LastInWarp = (*Next)->At.Order;
        else
          Since.clear();
      for (const Access *First :
           llvm::reverse(llvm::ArrayRef(Since).take_back(Window)))
        if (std::optional<Race> Found = between(*First, *Second)) {
          Report(*Found);
          // The barrier that is missing here would serve what follows too.
          Since.clear();
          break;
        }
      Since.push_back(Second);
    }
  }

private:
  /// Where and when two accesses are compared.
  struct Instant {
    /// Along each axis that has several.
    Wide BlockIndex = 0;
    /// The count of a loop's rounds, if another than the second is meant.
    const Term *Count = nullptr;
    Wide Round = 0;
    bool operator<(const Instant &Other) const {
      return std::tie(BlockIndex, Count, Round) <
             std::tie(Other.BlockIndex, Other.Count, Other.Round);
    }
  };
  struct Block {
    Scenario Values;
    std::map<std::pair<const Access *, Instant>, Footprint> Prints = {};
  };

  /// For a launch that is not in view: the axes that the kernel uses.
  std::array<Wide, 3> smallBlock(size_t Larger) const {
    std::array<Wide, 3> Sizes{};
    for (auto [Size, Index] : llvm::zip(Sizes, Through.threads().ThreadIdx))
      Size =
          llvm::any_of(Through.Accesses, [&, Axis = Index](const Access *Use) {
            return Use->Pointer.Index && Use->Pointer.Index->mentions(*Axis);
          });
    bool IsFlat = !Sizes[1] && !Sizes[2];
    constexpr Wide Lengths[] = {8, 64}, Sides[] = {4, 8};
    for (auto [Axis, Size] : llvm::enumerate(Sizes))
      Size = IsFlat ? (Axis ? 1 : Lengths[Larger]) : Size ? Sides[Larger] : 1;
    if (std::optional<int64_t> Most = Through.promisedThreads();
        Most && Sizes[0] * Sizes[1] * Sizes[2] > *Most)
      return {std::min<Wide>(*Most, devices::WarpSize), 1, 1};
    return Sizes;
  }

  /// Whether the log's order may not be the order of barriers: the first access
  /// lies in a branch or a loop that has barriers, and the second outside it.
  bool isInOwnPhase(const Access &First, PathCondition Common) const {
    PathCondition Outermost = nullptr;
    for (const BranchCondition &Taken : branches(First.At.Path, Common))
      if (Taken.isBranch() || Taken.Rounds)
        Outermost = &Taken;
    return Outermost && hasBarrierBehind(*Outermost);
  }

  /// For an access in a later round of a loop that only its test ends, and that
  /// the second access follows: that round, if nothing else lies between them.
  const LaterRounds *roundsBefore(const Access &First,
                                  PathCondition Common) const {
    const LaterRounds *Only = nullptr;
    const Stmt *Loop = nullptr;
    for (const BranchCondition &Taken : branches(First.At.Path, Common)) {
      if (Taken.Rounds && std::exchange(Only, Taken.Rounds))
        return nullptr;
      if (Taken.Is == BranchCondition::LoopTest) {
        if ((Loop && Loop != Taken.At) ||
            Taken.Condition->has(Origin::Thread) ||
            Through.dependsOnData(*Taken.Condition))
          return nullptr;
        Loop = Taken.At;
      } else if (Taken.Is == BranchCondition::Choice &&
                 (Only || !Taken.Condition->has(Origin::Thread))) {
        return nullptr;
      }
    }
    return isa_and_present<ForStmt, WhileStmt>(Loop) &&
                   !anyNode(Loop,
                            llvm::IsaPred<BreakStmt, ReturnStmt, GotoStmt>)
               ? Only
               : nullptr;
  }

  /// The last round that the loop makes in such a block, if that is soon.
  std::optional<Wide> lastRound(Block &In, const Access &First,
                                const LaterRounds &Rounds) const {
    constexpr Wide MostRounds = 32;
    for (Wide Round = 1; Round <= MostRounds; ++Round)
      for (const BranchCondition &Taken : Through.inKernel(First.At)) {
        if (Taken.Is != BranchCondition::LoopTest ||
            !Taken.Condition->mentions(*Rounds.Count))
          continue;
        std::optional<Wide> Runs = evaluate(*In.Values.apply(Taken.Condition),
                                            {{Rounds.Count, Round}});
        if (!Runs || !*Runs)
          return Runs && Round > 1 ? std::optional(Round - 1) : std::nullopt;
      }
    return std::nullopt;
  }

  /// Intent: data that only says how many threads store, or how many elements a
  /// loop loads, leaves the first of each in.
  bool isCountedByData(const Access &Use, const BranchCondition &Taken) const {
    const Term &Test = *Taken.Condition;
    if (!Test.is(BO_LT) || Through.variesInBlock(*Test.Right))
      return false;
    return Use.Reads ? !Use.Writes && Taken.Is == BranchCondition::LoopTest &&
                           Test.Left->Known
                     : Through.variesInBlock(*Test.Left) &&
                           Test.Left->bare().is(BO_Add);
  }

  bool hangsOnData(const Access &Use, PathCondition Common) const {
    return !isAtomic(Use) &&
           llvm::any_of(branches(Use.At.Path, Common),
                        [&](const BranchCondition &Taken) {
                          return Taken.isBranch() &&
                                 Through.dependsOnData(*Taken.Condition);
                        });
  }

  /// Data may keep two branches from being taken for the same element.
  bool isChosenByData(const Access &Use, PathCondition Common) const {
    return !isAtomic(Use) &&
           llvm::any_of(branches(Use.At.Path, Common),
                        [&](const BranchCondition &Taken) {
                          return Taken.isBranch() &&
                                 Through.dependsOnData(*Taken.Condition) &&
                                 !isCountedByData(Use, Taken);
                        });
  }

  const Footprint &print(Block &In, const Access &Use, const Instant &When) {
    if (auto Known = In.Prints.find({&Use, When}); Known != In.Prints.end())
      return Known->second;
    Witness Chosen;
    for (auto [Index, Size] :
         llvm::zip(Through.threads().BlockIdx, Through.threads().GridDim))
      if (Size->Known != 1)
        Chosen[Index] = When.BlockIndex;
    if (When.Count)
      Chosen[When.Count] = When.Round;
    return In.Prints
        .try_emplace({&Use, When}, Code, Through, Use, In.Values,
                     std::move(Chosen))
        .first->second;
  }

  /// Intent: an assignment such as `s[x][y] = s[y][x]` counts on its warp to
  /// load all the values before it stores one.
  bool loadsWhatItStores(const Access &First, const Access &Second) const {
    if (First.Writes || First.At.Path != Second.At.Path)
      return false;
    const auto *Store = dyn_cast_or_null<BinaryOperator>(
        isa<BinaryOperator>(Second.At.Stmt)
            ? Second.At.Stmt
            : writtenParent(Code, *Second.At.Stmt));
    return Store && Store->isAssignmentOp() &&
           contains(Code, *Store, *First.At.Stmt);
  }

  std::optional<Race> meet(Block &In, const Access &First, const Access &Second,
                           Wide BlockIndex, const LaterRounds *Ended) {
    Instant When{BlockIndex};
    if (Ended) {
      std::optional<Wide> Last = lastRound(In, First, *Ended);
      if (!Last)
        return std::nullopt;
      When = {BlockIndex, Ended->Count, *Last};
    }
    PathCondition Common = commonTail(First.At.Path, Second.At.Path);
    bool IsOnlyFirstSure =
        hangsOnData(First, Common) || hangsOnData(Second, Common);
    bool AreWarpsInStep = LastInWarp > First.At.Order || isVolatile(First) ||
                          isVolatile(Second) ||
                          loadsWhatItStores(First, Second);
    bool IsFirstWriter = First.Writes;
    const Access &Reader = IsFirstWriter ? Second : First;
    const Footprint &Writes = print(In, IsFirstWriter ? First : Second, When),
                    &Others = print(In, Reader, When);
    std::optional<Race> Found;
    for (Footprint::Touch Mine : Others.touches()) {
      llvm::ArrayRef<Footprint::Touch> Writers =
          Writes.overlapping(Mine.Offset, *Reader.Bytes->Known);
      // Intent: threads that all store to one element store the same.
      if (!isAtomic(IsFirstWriter ? First : Second) &&
          llvm::any_of(Writers, [&](Footprint::Touch Each) {
            return Each.Thread == Mine.Thread;
          }))
        continue;
      for (Footprint::Touch Theirs : Writers) {
        bool ShareWarp = Theirs.Thread / devices::WarpSize ==
                         Mine.Thread / devices::WarpSize;
        if (Theirs.Thread == Mine.Thread ||
            (IsOnlyFirstSure && Theirs.Thread) ||
            (ShareWarp && (AreWarpsInStep || Found)))
          continue;
        Found = Race{&First, &Second, Writes.witness(Theirs.Thread),
                     Others.witness(Mine.Thread), ShareWarp};
        if (!IsFirstWriter)
          std::swap(Found->OfFirst, Found->OfSecond);
        // Threads of different warps make the plainer example.
        if (!ShareWarp)
          return Found;
      }
    }
    return Found;
  }

  /// Intent: a plain read that only prepares an atomic update of the same place
  /// may be stale, since the update decides. Not so if the read also chooses
  /// who comes to a barrier.
  bool peeks(const Access &Read, const Access &Update) const {
    if (Read.Writes || !isAtomic(Update) ||
        Read.Pointer.Index != Update.Pointer.Index ||
        Read.Pointer.Offset != Update.Pointer.Offset)
      return false;
    const FunctionDecl *Atomic = cast<CallExpr>(Update.Call)->getDirectCallee();
    return (Atomic && Atomic->getIdentifier() &&
            Atomic->getName().starts_with("atomicCAS")) ||
           llvm::any_of(Through.inKernel(Update.At),
                        [&](const BranchCondition &Taken) {
                          const Expr *Test = testOf(Taken);
                          return Test && contains(Code, *Test, *Read.At.Stmt) &&
                                 !hasBarrierBehind(Taken);
                        });
  }

  bool hasBarrierBehind(const BranchCondition &Taken) const {
    return llvm::any_of(Through.Barriers, [&](const Barrier *Wait) {
      return Wait->Among != Barrier::Warp &&
             commonTail(Wait->At.Path, &Taken) == &Taken;
    });
  }

  bool canRun(const Access &Use, const Witness &Values) const {
    Question Asked{Use.At.Path};
    Asked.Fixed = Values;
    return Code.Verdicts.decide(Asked).happens();
  }

  std::optional<Race> between(const Access &First, const Access &Second) {
    PathCondition Common = commonTail(First.At.Path, Second.At.Path);
    // Each thread keeps to its own element.
    bool IsSameElement = First.Pointer.Index == Second.Pointer.Index &&
                         First.Pointer.Offset == Second.Pointer.Offset &&
                         Common == (First.Writes ? First : Second).At.Path &&
                         !isAtomic(First) && !isAtomic(Second);
    if (!conflict(First, Second) || IsSameElement ||
        isChosenByData(First, Common) || isChosenByData(Second, Common) ||
        peeks(First, Second) || peeks(Second, First))
      return std::nullopt;
    const LaterRounds *Ended = nullptr;
    if (isInOwnPhase(First, Common)) {
      Ended = roundsBefore(First, Common);
      if (!Ended)
        return std::nullopt;
    }
    // A test for the border may keep the whole first block from an access.
    for (Wide BlockIndex : {0, 1}) {
      std::optional<Race> Found =
          meet(Blocks.front(), First, Second, BlockIndex, Ended);
      if (Found &&
          (Blocks.size() == 1 ||
           meet(Blocks.back(), First, Second, BlockIndex, Ended)) &&
          canRun(First, Found->OfFirst) && canRun(Second, Found->OfSecond))
        return Found;
      if (Ended || (!print(Blocks.front(), First, {}).touches().empty() &&
                    !print(Blocks.front(), Second, {}).touches().empty()))
        break;
    }
    return std::nullopt;
  }

  const Unit &Code;
  const Pass &Through;
  Expected Inputs;
  llvm::SmallVector<Block, 2> Blocks;
  unsigned LastInWarp = 0;
};

std::string verb(const Access &Use) {
  return !Use.Writes ? "reads" : Use.Reads ? "updates" : "writes";
}

Warning report(const Unit &Code, const Pass &Through, const Race &Found) {
  const Access &First = *Found.First, &Second = *Found.Second;
  const ValueDecl &Variable = *Second.Pointer.Target->Decl;
  Warning Report{Second.At.Stmt->getSourceRange()};
  ReplayHints Hints;
  Hints.IsWithinBlock = true;
  Hints.IsWithinWarp = Found.IsWithinWarp;
  Hints.Further = Found.OfFirst;
  Wording Words(Through, Found.OfSecond, Report, std::move(Hints));
  const Geometry::Triple &Index = Through.threads().ThreadIdx;
  Report.Text = Words.thread(Index, Found.OfSecond) + " " + verb(Second) + " ";
  if (Variable.getType()->isArrayType()) {
    Wide Element = std::max<int64_t>(
        sizeOf(Code.AST, Code.AST.getBaseElementType(Variable.getType())), 1);
    Report.Text +=
        "element " +
        Words.number(
            "element",
            evaluate(*offsetOf(Code.Numbers, Second.Pointer), Found.OfSecond)
                    .value_or(0) /
                Element) +
        " of ";
  }
  std::string Other = Words.thread(Index, Found.OfFirst, "other.");
  Report.Text += "'" + Variable.getNameAsString() + "', which " + Other + " " +
                 verb(First) +
                 " with no barrier in between; the result depends on timing";
  Report.Notes.push_back(
      {First.At.Stmt->getBeginLoc(), Other + " " + verb(First) + " it here"});
  Words.noteLaunch();
  Report.Repair = insertBarrier(Code, Through, First.At, Second.At);
  Report.Advice = "call __syncthreads() between the two, where every thread of "
                  "the block reaches it";
  return Report;
}

/// The code in which further races on the array are the same mistake. A loop
/// shows one in its rounds and after them, and an unrolled warp in each step.
const Stmt *scopeOf(const Unit &Code, const Race &Found) {
  const Site &First = Found.First->At;
  if (const Stmt *Loop = enclosingLoop(Code, *First.Stmt))
    return Loop;
  return Found.IsWithinWarp && First.Path &&
                 First.Path == Found.Second->At.Path &&
                 First.Path->isBranch() && First.Path->At
             ? First.Path->At
             : First.Stmt;
}

} // namespace

void checkMissingBarrier(const Unit &Code, Warnings &Found) {
  for (const Pass &Through : passesOf(Code))
    if (llvm::any_of(Through.Accesses, [](const Access *Use) {
          return Use->Writes && Use->Pointer.Target &&
                 isShared(*Use->Pointer.Target);
        })) {
      llvm::DenseSet<std::pair<const Stmt *, const Region *>> Reported;
      Races(Code, Through).find([&](const Race &Each) {
        if (Reported.insert({scopeOf(Code, Each), Each.First->Pointer.Target})
                .second)
          Found.push_back(report(Code, Through, Each));
      });
    }
}

} // namespace cuda_tidy
