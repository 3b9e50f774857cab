#include "checks/kernels/Expected.h"
#include "checks/kernels/Wording.h"
#include "checks/models/Devices.h"
#include "checks/syntax/Evaluation.h"

using namespace clang;

namespace cuda_tidy {
namespace {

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
  const Stmt *Loop = enclosingLoop(Code, *Branch);
  return contains(Code, *Branch, *Inside.Stmt) ||
         (Loop && contains(Code, *Loop, *Inside.Stmt) &&
          anyNode(Branch, llvm::IsaPred<ContinueStmt, BreakStmt>));
}

/// Whether nothing of the kernel comes after the branch, so that a thread which
/// skips it has as good as returned.
bool endsKernel(const Unit &Code, const BranchCondition &Taken) {
  const Stmt *Node = Taken.At;
  while (isa_and_present<Expr>(Node))
    Node = Code.Index.parent(Node);
  const auto *Branch = dyn_cast_if_present<IfStmt>(Node);
  const auto *Body = dyn_cast<CompoundStmt>(Taken.In->Function->getBody());
  return Branch && !Branch->getElse() && Body && Body->body_back() == Branch &&
         Taken.In->Function->hasAttr<CUDAGlobalAttr>();
}

/// Whether each thread on that side fills its own part of shared memory, which
/// the others then miss.
bool fillsShared(const Pass &Through, const BranchCondition &Taken) {
  return llvm::any_of(Through.Accesses, [&](const Access *Use) {
    return Use->Writes && Use->Pointer.Target &&
           isShared(*Use->Pointer.Target) && Use->Pointer.Index &&
           Through.variesInBlock(*Use->Pointer.Index) &&
           commonTail(Use->At.Path, &Taken) == &Taken;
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
    for (const BranchCondition &Taken : Through.inKernel(Wait.At))
      if (Taken.isBranch() && Through.variesInBlock(*Taken.Condition) &&
          goesOn(Code, Taken, Wait) &&
          (!endsKernel(Code, Taken) || fillsShared(Through, Taken)))
        if (std::optional<Witness> Values = splits(Taken, Wait))
          return report(Wait, Taken, *Values);
    return std::nullopt;
  }

private:
  /// One thread reaches the barrier, and another of its block turns off here.
  std::optional<Witness> splits(const BranchCondition &Taken,
                                const Barrier &Wait) {
    const Geometry &Threads = Through.threads();
    Question Asked{Wait.At.Path, Numbers.negation(Numbers.substitute(
                                     Taken.Condition, Replaced))};
    for (const BranchCondition &Earlier : branches(Taken.Before))
      if (Earlier.Condition && Through.variesInBlock(*Earlier.Condition))
        Asked.Given.push_back(Numbers.substitute(Earlier.Condition, Replaced));
    // Intent: the test itself shows that the program expects it to fail.
    // A launch that was too costly to follow may pass only whole blocks.
    bool IsLaunched =
        Through.hasLaunch() || !Code.Index.uses(&Through.kernel()).empty();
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
