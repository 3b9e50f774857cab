#include "checks/kernels/Expected.h"
#include "checks/kernels/Footprint.h"
#include "checks/kernels/Wording.h"
#include "checks/models/Devices.h"
#include "checks/syntax/Evaluation.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// For one barrier, this many pairs of a write and a read are asked about.
constexpr unsigned MaxPairs = 24;

/// Whether a thread that takes the other side goes on in the kernel. One that
/// returns is no longer waited for.
bool goesOn(const Unit &Code, const BranchCondition &Taken,
            const Barrier &Wait) {
  const Stmt *Branch = Taken.At;
  while (isa_and_present<BinaryOperator, UnaryOperator, ParenExpr, CastExpr>(
      Branch))
    Branch = Code.Index.parent(Branch);
  Site Inside = seenFrom(Taken.In, Wait.At);
  if (!Branch || !Inside)
    return false;
  if (anyNode(Branch, llvm::IsaPred<ReturnStmt>))
    return !Taken.In->Function->hasAttr<CUDAGlobalAttr>();
  // A jump skips only what is in its own loop.
  const Stmt *Loop = anyNode(Branch, llvm::IsaPred<ContinueStmt, BreakStmt>)
                         ? enclosingLoop(Code, *Branch)
                         : nullptr;
  return anyNode(Loop ? Loop : Branch,
                 [&](const Stmt &Node) { return &Node == Inside.Stmt; });
}

/// Whether only threads that take the branch come there.
bool isBehind(const Site &At, const BranchCondition &Taken) {
  return llvm::any_of(branches(At.Path), [&](const BranchCondition &Each) {
    return Each.Condition == Taken.Condition;
  });
}

/// Whether one thread may hand a value to another through the two accesses.
bool communicate(const Pass &Through, const Access &A, const Access &B) {
  const Value &One = A.Pointer, &Other = B.Pointer;
  bool IsOwnElement = One.Index && One.Index == Other.Index &&
                      One.Offset == Other.Offset &&
                      Through.variesInBlock(*One.Index);
  return One.region() && One.region() == Other.region() && !IsOwnElement &&
         (One.Target->Is != Region::Variable ||
          One.Target->Decl->hasAttr<CUDADeviceAttr>() ||
          isShared(*One.Target)) &&
         ((A.Writes && B.Reads) || (A.Reads && B.Writes)) &&
         !(isAtomic(A) && isAtomic(B));
}

/// The accesses that the barrier is there to finish: those since the last one.
llvm::SmallVector<const Access *> finishedBy(const Pass &Through,
                                             const Barrier &Wait) {
  unsigned Since = 0;
  for (const Barrier *Each : Through.Barriers)
    if (Each->Among == Barrier::Block && Each->At.Order < Wait.At.Order)
      Since = Each->At.Order;
  return llvm::filter_to_vector(Through.Accesses, [&](const Access *Use) {
    return Use->At.Order > Since && Use->At.Order < Wait.At.Order;
  });
}

/// Whether a thread that skips the barrier runs ahead into another, or into
/// memory that the barrier guards. Otherwise it has as good as returned.
bool runsAhead(const Pass &Through, const BranchCondition &Taken,
               const Barrier &Wait) {
  auto IsAhead = [&](const Site &At) {
    return At.Order > Wait.At.Order && !isBehind(At, Taken);
  };
  llvm::SmallVector<const Access *> Guarded = finishedBy(Through, Wait);
  return llvm::any_of(Through.Barriers,
                      [&](const Barrier *Next) {
                        return Next->Among == Barrier::Block &&
                               IsAhead(Next->At);
                      }) ||
         llvm::any_of(Through.Accesses, [&](const Access *Later) {
           return IsAhead(Later->At) &&
                  llvm::any_of(Guarded, [&](const Access *Earlier) {
                    return communicate(Through, *Earlier, *Later);
                  });
         });
}

/// Whether the threads wrote to the same array before the branch, as they do to
/// pad it.
bool isFilledOutside(const Pass &Through, const Access &Write,
                     const BranchCondition &Taken) {
  return llvm::any_of(Through.Accesses, [&](const Access *Earlier) {
    return Earlier->Writes && Earlier->At.Order < Write.At.Order &&
           Earlier->Pointer.Target == Write.Pointer.Target &&
           !isBehind(Earlier->At, Taken);
  });
}

class Divergence {
public:
  Divergence(const Unit &Code, const Pass &Through)
      : Code(Code), Numbers(Code.Numbers), Through(Through),
        Inputs(Code, Through) {
    for (auto [Mine, Theirs] : llvm::zip(Through.threads().ThreadIdx, Other))
      Replaced[Mine] = Theirs =
          Numbers.symbol(Origin::Thread, Mine->Type, Mine->Range);
  }

  std::optional<Warning> inspect(const Barrier &Wait) {
    for (const BranchCondition &Taken : Through.inKernel(Wait.At)) {
      if (!Taken.isBranch() || !Through.variesInBlock(*Taken.Condition) ||
          !goesOn(Code, Taken, Wait))
        continue;
      std::optional<Witness> Values = splits(Taken, Wait.At);
      if (Values && (runsAhead(Through, Taken, Wait) || leavesGap(Taken, Wait)))
        return report(Wait, Taken, *Values);
    }
    return std::nullopt;
  }

private:
  /// Whether a thread goes on to read the part of shared memory that one which
  /// turned off would have filled.
  bool leavesGap(const BranchCondition &Taken, const Barrier &Wait) {
    unsigned Pairs = 0;
    for (const Access *Write : finishedBy(Through, Wait)) {
      const Value &Part = Write->Pointer;
      if (!Write->Writes || !Part.region() || !isShared(*Part.Target) ||
          commonTail(Write->At.Path, &Taken) != &Taken ||
          isFilledOutside(Through, *Write, Taken))
        continue;
      const Term *Would = Numbers.constant(1);
      for (const BranchCondition &Inner : branches(Write->At.Path, &Taken))
        if (Inner.Condition && !Through.dependsOnData(*Inner.Condition))
          Would = Numbers.both(Would, Inner.Condition);
      const Term *Filled = offsetOf(Numbers, Part);
      // Otherwise a thread that takes the branch fills the same part.
      if (llvm::none_of(Through.threads().ThreadIdx, [&](const Term *Axis) {
            return Filled->mentions(*Axis) && Taken.Condition->mentions(*Axis);
          }))
        continue;
      for (const Access *Read : Through.Accesses) {
        if (Read->At.Order < Wait.At.Order || !Read->Reads ||
            !communicate(Through, *Write, *Read))
          continue;
        const Term *Wanted = offsetOf(Numbers, Read->Pointer);
        if (Through.dependsOnData(*Wanted))
          return true;
        if (++Pairs > MaxPairs)
          return false;
        if (splits(Taken, Read->At,
                   Numbers.both(
                       Numbers.substitute(Would, Replaced),
                       Numbers.binary(BO_EQ, Wanted,
                                      Numbers.substitute(Filled, Replaced)))))
          return true;
      }
    }
    return false;
  }

  /// One thread comes to the place, another of its block turns off at the
  /// branch, and Also holds.
  std::optional<Witness> splits(const BranchCondition &Taken, const Site &Place,
                                const Term *Also = nullptr) {
    const Geometry &Threads = Through.threads();
    Question Asked{Place.Path, Numbers.both(Numbers.negation(Numbers.substitute(
                                                Taken.Condition, Replaced)),
                                            Also)};
    for (const BranchCondition &Earlier : branches(Taken.Before))
      if (Earlier.Condition && Through.variesInBlock(*Earlier.Condition))
        Asked.Given.push_back(Numbers.substitute(Earlier.Condition, Replaced));
    // Intent: the test itself shows that the program expects it to fail.
    // A launch that was too costly to follow may pass only whole blocks.
    bool IsLaunched =
        Through.hasLaunch() || Code.Index.isNamed(Through.kernel());
    Inputs.expectAnyValueOf(*Taken.Condition,
                            IsLaunched ? Origin::Outside : Origin::Parameter);
    if (Through.hasLaunch() && Threads.BlockDim[0]->bare().Is != Term::Symbol) {
      for (Scenario &Values : Inputs.scenarios())
        if (std::optional<Witness> Found = Inputs.within(Values, Asked))
          return Found;
      return std::nullopt;
    }
    // A test of the place in the grid may hold for whole warps, and so for a
    // block of one. A test of the thread alone fails in some block, or is idle.
    bool IsInGrid = llvm::any_of(Threads.BlockIdx, [&](const Term *Axis) {
      return Taken.Condition->mentions(*Axis);
    });
    return Inputs.within(
        Inputs.withBlock(
            {IsInGrid ? devices::WarpSize : devices::MaxThreadsPerBlock, 1, 1}),
        Asked);
  }

  Warning report(const Barrier &Wait, const BranchCondition &Taken,
                 const Witness &Values) {
    Warning Report{Wait.At.Stmt->getSourceRange()};
    Wording Words(Through, Values, Report, {/*IsWithinBlock=*/true});
    Report.Text = Words.arguments();
    Report.Text += Words.threadInGrid() + " waits at this barrier, which ";
    std::string Skipper = Words.thread(Other, Values, "other.");
    Report.Text += Skipper + " skips; the block may hang, or go on before its "
                             "shared memory is ready";
    const Expr *Test = testOf(Taken);
    Report.Notes.push_back(
        {(Test ? Test : Taken.At)->getBeginLoc(), Skipper + " turns off here"});
    Words.noteLaunch();
    Report.Advice = "move the barrier out of the branch, so that every thread "
                    "of the block reaches it";
    return Report;
  }

  const Unit &Code;
  Terms &Numbers;
  const Pass &Through;
  Expected Inputs;
  Geometry::Triple Other{};
  Terms::Substitution Replaced;
};

} // namespace

void checkDivergentBarrier(const Unit &Code, Warnings &Found) {
  for (const Pass &Through : passesOf(Code)) {
    if (Through.Barriers.empty())
      continue;
    Divergence Search(Code, Through);
    for (const Barrier *Wait : Through.Barriers)
      if (std::optional<Warning> Wrong = Wait->Among == Barrier::Block
                                             ? Search.inspect(*Wait)
                                             : std::nullopt) {
        Found.push_back(std::move(*Wrong));
        break;
      }
  }
}

} // namespace cuda_tidy
