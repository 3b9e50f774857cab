#include "checks/edit/Editor.h"
#include "checks/ir/Polynomial.h"
#include "checks/kernels/Expected.h"
#include "checks/kernels/Wording.h"
#include "checks/queries/Nearby.h"
#include "checks/queries/PathNotes.h"
#include "checks/syntax/Matchers.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

constexpr size_t MaxReaders = 3;

/// An element that a thread beyond the launch would write, and the host reads.
struct Gap {
  const Access *Write, *Read;
  size_t Axis;
  Witness Values;
};

class Coverage {
public:
  Coverage(const Unit &Code, const Pass &Through)
      : Code(Code), Numbers(Code.Numbers), Through(Through),
        Threads(Through.threads()), Inputs(Code, Through) {}

  std::optional<Gap> find(const Geometry::Triple &Grid) {
    for (const Access *Write : Through.Accesses) {
      const Term *Index = Write->Pointer.Index;
      if (!Write->Writes || !Write->Pointer.region() ||
          Write->Pointer.Target->Is == Region::Variable || Write->Guard ||
          !Index || !Write->Bytes || !Index->has(Origin::Thread) ||
          isInLoopOfThread(*Write))
        continue;
      for (const Access *Read : readersOf(*Write->Pointer.Target))
        for (size_t Axis = 0; Axis < 3; ++Axis)
          if (std::optional<Witness> Values = missed(*Write, *Read, Grid, Axis);
              Values &&
              (&Grid != &Threads.GridDim || !isWrittenAnyway(*Write, *Values)))
            return Gap{Write, Read, Axis, std::move(*Values)};
    }
    return std::nullopt;
  }

  Warning report(const Gap &Found) {
    Warning Report{Through.Started->At.Stmt->getSourceRange()};
    Wording Words(Through, Found.Values, Report);
    const Access &Write = *Found.Write;
    Wide Element = std::max<Wide>(Write.Pointer.Stride, 1);
    Report.Text = Words.arguments() + "no thread of ";
    Report.Text += Words.sizes("gridDim", Threads.GridDim) + " blocks of ";
    Report.Text +=
        Words.sizes("blockDim", Threads.BlockDim) + " writes element ";
    Report.Text +=
        Words.number("element", evaluate(*offsetOf(Code.Numbers, Write.Pointer),
                                         Found.Values)
                                        .value_or(0) /
                                    Element) +
        " of " + nameOfBuffer(Write) +
        ", which the kernel's guard admits and the program then reads";
    noteOrigin(Code, Write.Pointer, Write.At, Report);
    Report.Notes.push_back({Write.At.Stmt->getBeginLoc(), "written here"});
    Report.Notes.push_back({Found.Read->At.Stmt->getBeginLoc(), "read here"});
    Report.Repair = roundUp(Found.Axis);
    if (!Report.Repair)
      Report.Repair = swapAxes();
    Report.Advice =
        "launch enough blocks, or let each thread stride over the grid";
    return Report;
  }

private:
  /// A grid-stride loop reaches the rest in its later rounds.
  bool isInLoopOfThread(const Access &Write) const {
    return llvm::any_of(
        Through.inKernel(Write.At), [](const BranchCondition &Taken) {
          return Taken.Rounds ||
                 (isa_and_present<ForStmt, WhileStmt>(Taken.At) &&
                  Taken.Condition->has(Origin::Thread));
        });
  }

  /// What reads the memory on the host before anything else may write it.
  llvm::SmallVector<const Access *> readersOf(const Region &Memory) const {
    llvm::SmallVector<const Access *> Readers;
    for (const Access &Use :
         since(Through.In->accessesTo(&Memory), Through.Started->At)) {
      if (Use.Threads == &Threads)
        continue;
      // To read an element and then store it is to do the kernel's work.
      if (Use.Writes)
        llvm::erase_if(Readers, [&](const Access *Read) {
          return Use.By == Agent::Host &&
                 Read->Pointer.Offset == Use.Pointer.Offset &&
                 Read->Pointer.Index == Use.Pointer.Index;
        });
      if (Use.Writes || Memory.EscapesAt.value_or(UINT_MAX) < Use.At.Order ||
          Readers.size() == MaxReaders)
        break;
      if (Use.By != Agent::Device && Use.Bytes && Use.Pointer.IsExact)
        Readers.push_back(&Use);
    }
    return Readers;
  }

  const Term *covers(const Access &Use, const Term *Offset) const {
    const Term *Start = offsetOf(Code.Numbers, Use.Pointer);
    return Numbers.both(
        Numbers.binary(BO_LE, Start, Offset),
        Numbers.binary(BO_LT, Offset,
                       Numbers.binary(BO_Add, Start, Use.Bytes)));
  }

  std::optional<Witness> missed(const Access &Write, const Access &Read,
                                const Geometry::Triple &Grid, size_t Axis) {
    const Term *Offset = offsetOf(Code.Numbers, Write.Pointer);
    bool UsesBlocks = Offset->mentions(*Threads.BlockIdx[Axis]);
    const Term *Beyond =
        (UsesBlocks ? Threads.BlockIdx : Threads.ThreadIdx)[Axis];
    const Term *Size = (UsesBlocks ? Grid : Threads.BlockDim)[Axis];
    Question Asked{Read.At.Path,
                   Numbers.both(Numbers.binary(BO_GE, Beyond, Size),
                                covers(Read, Offset))};
    PathCondition Launched = Through.Started->At.Path;
    for (const BranchCondition &Taken :
         branches(Launched, commonTail(Launched, Read.At.Path)))
      if (Taken.Condition)
        Asked.Given.push_back(Taken.Condition);
    bool IsGuarded = false;
    for (const BranchCondition &Taken : Through.inKernel(Write.At)) {
      // Whatever the data would have said, nobody looks at it.
      if (Through.dependsOnData(*Taken.Condition))
        continue;
      Asked.Given.push_back(Taken.Condition);
      if (Taken.Condition->mentions(*Beyond)) {
        IsGuarded = true;
        Inputs.expectAnyValueOf(*Taken.Condition, Origin::Outside);
      }
    }
    if (!IsGuarded || !Offset->mentions(*Beyond))
      return std::nullopt;
    for (size_t Other = 0; Other < 3; ++Other)
      for (auto [Index, Limit] :
           {std::pair(Threads.BlockIdx[Other], Grid[Other]),
            std::pair(Threads.ThreadIdx[Other], Threads.BlockDim[Other])})
        // An empty grid is a mistake of another kind.
        Asked.Given.push_back(Numbers.binary(
            BO_LT, Index != Beyond ? Index : Numbers.constant(0), Limit));
    return Inputs.withAnySizes(Asked, Size);
  }

  /// By a thread of this launch, or of an earlier one of the same kernel.
  bool isWrittenAnyway(const Access &Write, const Witness &Values) const {
    std::optional<Wide> Offset =
        evaluate(*offsetOf(Code.Numbers, Write.Pointer), Values);
    Witness Sizes;
    llvm::copy_if(
        Values, std::inserter(Sizes, Sizes.end()),
        [](const auto &Each) { return !Scenario::isOpen(*Each.first); });
    return !Offset ||
           llvm::any_of(
               Through.In->accessesTo(Write.Pointer.Target),
               [&](const Access &Other) {
                 if (!Other.Writes || !Other.Launch ||
                     (Other.Threads != &Threads &&
                      (Other.At.Stmt != Write.At.Stmt ||
                       Other.At.Order > Write.At.Order)))
                   return false;
                 if (!Other.Bytes || !Other.Pointer.IsExact)
                   return true;
                 Question Asked{Other.At.Path,
                                covers(Other, Numbers.constant(*Offset))};
                 Asked.Fixed = Sizes;
                 return Code.Verdicts.decide(Asked).Is != Verdict::Refuted;
               });
  }

  /// Where the grid is written, if only launches use it.
  const Expr *gridAsWritten() const {
    Site Given = configuration(*Through.Started, api::Role::Grid);
    const VarDecl *Variable =
        Given ? namedVariable(expression(Given)) : nullptr;
    if (!Variable)
      return Given ? &expression(Given) : nullptr;
    return !isa<ParmVarDecl>(Variable) && Variable->isLocalVarDecl() &&
                   Code.Index.uses(Variable).size() == 1
               ? Variable->getInit()
               : nullptr;
  }

  const CXXConstructExpr *dimensionsIn(const Expr *Grid) const {
    return selectNode<CXXConstructExpr>(
        "sizes",
        hasNode(cxxConstructExpr(argumentCountIs(3),
                                 unless(hasArgument(1, cxxDefaultArgExpr())))
                    .bind("sizes")),
        Grid, Code.AST);
  }

  std::optional<Fix> roundUp(size_t Axis) {
    const Expr *Grid = gridAsWritten();
    const CXXConstructExpr *Sizes = dimensionsIn(Grid);
    Geometry::Triple Larger = Threads.GridDim;
    Editor Edit(Code);
    // Every axis that is rounded down, so that one fix repairs them all.
    for (size_t Each = 0; Each < (Sizes ? 3U : 1U); ++Each) {
      auto IsDivision =
          binaryOperator(hasOperatorName("/"), hasType(isInteger()));
      auto Quotient = hasNode(
          binaryOperator(IsDivision, unless(hasLHS(hasNode(IsDivision))),
                         unless(hasLHS(ignoringParenImpCasts(
                             binaryOperator(hasAnyOperatorName("+", "-"))))))
              .bind("quotient"));
      const auto *Division = selectNode<BinaryOperator>(
          "quotient", Quotient, Sizes ? Sizes->getArg(Each) : Grid, Code.AST);
      std::optional<int64_t> Divisor =
          Division ? constantValue(Code.AST, *Division->getRHS())
                   : std::nullopt;
      const Term &Old = Threads.GridDim[Each]->bare();
      if (!Division || hasSideEffects(Code, *Division) ||
          !(Old.is(BO_Div)
                ? Polynomial(*Old.Right) == Polynomial(*Threads.BlockDim[Each])
                : Divisor && Divisor == Threads.BlockDim[Each]->Known))
        continue;
      Larger[Each] = Numbers.binary(BO_Add, Larger[Each], Numbers.constant(1));
      std::string By = Edit.operand(*Division->getRHS(), Precedence::Unary);
      Edit.replace(*Division, llvm::formatv("({0} + {1} - 1) / {1}",
                                            Edit.operand(*Division->getLHS(),
                                                         Precedence::Additive),
                                            By)
                                  .str());
    }
    Edit.require(Larger[Axis] != Threads.GridDim[Axis] && !find(Larger));
    return Edit.finish(FixKind::RoundGridUp);
  }

  std::optional<Fix> swapAxes() {
    const CXXConstructExpr *Sizes = dimensionsIn(gridAsWritten());
    Geometry::Triple Swapped{Threads.GridDim[1], Threads.GridDim[0],
                             Threads.GridDim[2]};
    if (!Sizes ||
        !(Polynomial(*Threads.BlockDim[0]) ==
          Polynomial(*Threads.BlockDim[1])) ||
        find(Swapped))
      return std::nullopt;
    Editor Edit(Code);
    std::string X = Edit.text(*Sizes->getArg(0)),
                Y = Edit.text(*Sizes->getArg(1));
    Edit.replace(*Sizes->getArg(0), Y);
    Edit.replace(*Sizes->getArg(1), X);
    return Edit.finish(FixKind::SwapGridAxes);
  }

  const Unit &Code;
  Terms &Numbers;
  const Pass &Through;
  const Geometry &Threads;
  Expected Inputs;
};

/// cuda-invalid-launch reports `(a, b)`, and the short grid only follows from
/// it.
bool hasComma(const Unit &Code, const Launch &Started) {
  return llvm::any_of(
      std::array{api::Role::Grid, api::Role::Block}, [&](api::Role Part) {
        Site Given = configuration(Started, Part);
        return Given && hasMatch(binaryOperator(hasOperatorName(",")),
                                 defined(Code, Given).Stmt, Code.AST);
      });
}

} // namespace

void checkGridCoverage(const Unit &Code, Warnings &Found) {
  for (const Pass &Through : passesOf(Code)) {
    if (!Through.hasLaunch() || Through.threads().IsOverBudget)
      continue;
    Coverage Search(Code, Through);
    if (std::optional<Gap> Missed = Search.find(Through.threads().GridDim);
        Missed && !hasComma(Code, *Through.Started))
      Found.push_back(Search.report(*Missed));
  }
}

} // namespace cuda_tidy
