#include "checks/edit/Editor.h"
#include "checks/kernels/Overrun.h"
#include "checks/kernels/Wording.h"
#include "checks/models/Devices.h"
#include "checks/queries/Evidence.h"
#include "checks/syntax/Matchers.h"
#include "checks/syntax/Source.h"
#include "checks/syntax/Uses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

using api::Role;

/// `(16, 16)` where `dim3(16, 16)` was meant.
void findCommas(const Unit &Code, Warnings &Found) {
  auto Commas =
      parenExpr(has(binaryOperator(hasOperatorName(",")).bind("comma")))
          .bind("list");
  auto Dimensions =
      cxxConstructExpr(hasType(hasUnqualifiedDesugaredType(recordType(
                           hasDeclaration(namedDecl(hasName("dim3")))))),
                       argumentCountIs(3), hasArgument(1, cxxDefaultArgExpr()),
                       has(ignoringImpCasts(Commas)));
  for (const FunctionDecl *Function : Code.Index.functions())
    for (const BoundNodes &Match :
         allMatches(Dimensions, Function->getBody(), Code.AST)) {
      const auto &List = *Match.getNodeAs<ParenExpr>("list");
      const Expr *Dropped = Match.getNodeAs<BinaryOperator>("comma")->getLHS();
      if (hasSideEffects(Code, *Dropped))
        continue;
      unsigned Count = 2;
      for (const BinaryOperator *More;
           (More = dyn_cast<BinaryOperator>(Dropped)) && More->isCommaOp();
           ++Count)
        Dropped = More->getLHS();
      Editor Edit(Code);
      Edit.require(Count <= 3 && !isa_and_present<CXXFunctionalCastExpr>(
                                     writtenParent(Code, List)));
      Edit.prepend(List.getSourceRange(), "dim3");
      Found.push_back({List.getSourceRange(),
                       "this is the comma operator, which keeps only the last "
                       "number; the other dimensions are 1",
                       {},
                       Edit.finish(FixKind::MakeDim3),
                       "construct a dim3"});
    }
}

/// The compute capability that the build names, such as 86; else zero.
int capabilityOf(const Unit &Code) {
  const MacroInfo *Macro = Code.PP.getMacroInfo(
      Code.PP.getIdentifierInfo("__CUDA_TIDY_CAPABILITY__"));
  int Capability = 0;
  if (Macro && Macro->getNumTokens() == 1)
    llvm::to_integer(Code.PP.getSpelling(Macro->getReplacementToken(0)),
                     Capability);
  return Capability;
}

class Limits {
public:
  Limits(const Unit &Code, const Pass &Through)
      : Code(Code), Numbers(Code.Numbers), Through(Through),
        Started(*Through.Started), Threads(Through.threads()),
        Inputs(Code, Through) {}

  std::optional<Warning> inspect() {
    if (!findEmpty() && !findLargeBlock() && !findLargeGrid() &&
        !findLargeShared())
      return std::nullopt;
    Report.Text += "; the launch fails and the kernel does not run";
    return Report;
  }

private:
  /// The value with which the violation happens, if the program writes one.
  std::optional<std::string> shown(const Term *Number,
                                   BinaryOperatorKind Operator, int64_t Limit,
                                   llvm::StringRef Name) {
    const Term *Violation =
        Numbers.binary(Operator, Number, Numbers.constant(Limit));
    std::optional<Witness> Found =
        Inputs.withWrittenValues({Started.At.Path, Violation});
    if (!Found || !happens(Code, *Through.In, Started.At, {}))
      return std::nullopt;
    Values = std::move(*Found);
    Wording Words(Through, Values, Report);
    Report.Text = Words.arguments();
    Words.number("limit", Limit);
    return Words.number(Name, valueOf(Number).value_or(0));
  }
  std::optional<Wide> valueOf(const Term *Number) const {
    return evaluate(*Number, Values);
  }
  const Term *count(const Geometry::Triple &Sizes) const {
    return Numbers.binary(BO_Mul, Numbers.binary(BO_Mul, Sizes[0], Sizes[1]),
                          Sizes[2]);
  }
  static std::string nameOf(const char *Variable, size_t Axis) {
    return std::string(Variable) + "." + "xyz"[Axis];
  }

  /// Whether that axis of the grid is rounded up from a count that is zero.
  bool hasNoWork(size_t Axis) const {
    const Term &Blocks = *Threads.GridDim[Axis],
               &Each = *Threads.BlockDim[Axis];
    if (const Term *Count = countRoundedUp(Code, Blocks, Each))
      return valueOf(Count) == 0;
    // Adding to a count of zero leaves no sum to recognise.
    const Term &Quotient = Blocks.bare();
    return Quotient.is(BO_Div) &&
           valueOf(Quotient.Left).value_or(0) + 1 == valueOf(&Each) &&
           llvm::any_of(Started.Arguments,
                        [](const Value &Given) { return Given.known() == 0; });
  }

  /// A launch with nothing to do loses nothing, unless its error is seen.
  bool mayAskForErrors() const {
    return !Code.Index.isWholeProgram() ||
           llvm::any_of(Code.Log.Runs, [](const Run &In) {
             return llvm::any_of(In.Calls, [](const ApiCall &Call) {
               return Call.Entry->Does == api::Action::LastError;
             });
           });
  }

  bool findEmpty() {
    for (auto [Name, Sizes] : {std::pair("gridDim", Threads.GridDim),
                               std::pair("blockDim", Threads.BlockDim)})
      for (auto [Axis, Size] : llvm::enumerate(Sizes))
        if (shown(Size, BO_LT, 1, nameOf(Name, Axis))) {
          if (Size == Threads.GridDim[Axis] && hasNoWork(Axis) &&
              !mayAskForErrors()) {
            Report = {Report.Range};
            return false;
          }
          Report.Text += nameOf(Name, Axis) + " is 0";
          Report.Repair = skipEmptyLaunch();
          Report.Advice = "round the number of blocks up, or skip the launch "
                          "if there is nothing to do";
          return true;
        }
    return false;
  }

  bool findLargeBlock() {
    Report.Advice = "use smaller blocks, and more of them";
    std::optional<int64_t> Promised = Through.promisedThreads();
    if (auto Size = shown(count(Threads.BlockDim), BO_GT,
                          devices::MaxThreadsPerBlock, "threads")) {
      Report.Text +=
          llvm::formatv("a block has {0} threads, but the limit is {1}", *Size,
                        devices::MaxThreadsPerBlock);
      Report.Repair = swapGridAndBlock();
    } else if (auto Beyond = Promised ? shown(count(Threads.BlockDim), BO_GT,
                                              *Promised, "threads")
                                      : std::nullopt) {
      Report.Text += llvm::formatv("a block has {0} threads, but the kernel's "
                                   "__launch_bounds__ allow {1}",
                                   *Beyond, *Promised);
      Report.Notes.push_back(
          {Through.bounds()->getLocation(), "the bounds are given here"});
    } else if (auto Depth = shown(Threads.BlockDim[2], BO_GT,
                                  devices::MaxBlockDim[2], "blockDim.z")) {
      Report.Text += llvm::formatv("blockDim.z is {0}, but the limit is {1}",
                                   *Depth, devices::MaxBlockDim[2]);
    }
    return !Report.Text.empty();
  }

  bool findLargeGrid() {
    for (auto [Axis, Size] : llvm::enumerate(Threads.GridDim))
      if (auto Blocks = shown(Size, BO_GT, devices::MaxGridDim[Axis],
                              nameOf("gridDim", Axis))) {
        Report.Text += llvm::formatv("{0} is {1}, but the limit is {2}",
                                     nameOf("gridDim", Axis), *Blocks,
                                     devices::MaxGridDim[Axis]);
        Report.Advice = "put the long dimension in x, or cap the grid and loop "
                        "in the kernel";
        return true;
      }
    return false;
  }

  bool findLargeShared() {
    llvm::SmallSetVector<const Region *, 4> Static;
    for (const Access *Use : Through.Accesses)
      if (const Region *Memory = Use->Pointer.region();
          Memory && isShared(*Memory) && Memory->Size && Use->Reads)
        Static.insert(Memory);
    const Term *Total = Threads.SharedBytes;
    for (const Region *Memory : Static)
      Total = Numbers.binary(BO_Add, Total, Memory->Size);
    int64_t Most = devices::maxSharedBytes(capabilityOf(Code));
    if (auto Bytes = shown(Total, BO_GT, Most, "sharedBytes")) {
      Report.Text += llvm::formatv(
          "a block needs {0} bytes of shared memory, but the limit is {1}",
          *Bytes, Most);
      Report.Advice = "use less shared memory";
      return true;
    }
    auto Bytes =
        shown(Total, BO_GT, devices::SharedWithoutOptIn, "sharedBytes");
    if (!Bytes || mayHaveOptedIn())
      return false;
    Report.Text +=
        llvm::formatv("a block needs {0} bytes of shared memory, but the limit "
                      "is {1} unless the kernel opts in",
                      *Bytes, devices::SharedWithoutOptIn);
    Report.Repair = optIn();
    Report.Advice = "call cudaFuncSetAttribute with "
                    "cudaFuncAttributeMaxDynamicSharedMemorySize first";
    return true;
  }

  bool mayHaveOptedIn() const {
    if (!isDeclaredOnlyHere(Code, *Started.Kernel) ||
        Code.AST.getDiagnostics().hasErrorOccurred())
      return true;
    // Any other use of the kernel's address may end in such a call.
    return llvm::any_of(
               Code.Index.uses(Started.Kernel),
               [&](const Expr *Use) {
                 const Stmt *Taker = parentPastCasts(Code, *Use);
                 return !Taker ||
                        !isMatch(stmt(anyOf(
                                     cudaKernelCallExpr(),
                                     callExpr(performs(api::Action::Launch)))),
                                 Taker, Code.AST);
               }) ||
           llvm::any_of(Code.Log.Runs, [&](const Run &In) {
             return llvm::any_of(In.Calls, [&](const ApiCall &Call) {
               const Region *Kernel = Call.value(Role::Kernel).region();
               return Call.operand(Role::Kernel) &&
                      Call.Entry->Does != api::Action::Launch &&
                      (!Kernel || Kernel->Is != Region::Code ||
                       declaresSameEntity(Kernel->Decl, Started.Kernel));
             });
           });
  }

  std::optional<Fix> swapGridAndBlock() {
    Site Grid = configuration(Started, Role::Grid),
         Block = configuration(Started, Role::Block);
    // The block is what was rounded up from a size, by the grid.
    if (!Grid || !Block ||
        valueOf(count(Threads.GridDim)).value_or(INT64_MAX) >
            devices::MaxThreadsPerBlock ||
        !countRoundedUp(Code, *Threads.BlockDim[0], *Threads.GridDim[0]))
      return std::nullopt;
    Editor Edit(Code);
    std::string First = Edit.text(*Grid.Stmt), Second = Edit.text(*Block.Stmt);
    Edit.replace(expression(Grid), Second);
    Edit.replace(expression(Block), First);
    return Edit.finish(FixKind::SwapGridAndBlock);
  }

  std::optional<Fix> optIn() {
    const auto *Call = dyn_cast<CUDAKernelCallExpr>(Started.At.Stmt);
    Site Bytes = configuration(Started, Role::SharedBytes);
    if (!Call || !Bytes)
      return std::nullopt;
    Editor Edit(Code);
    const auto *Name =
        dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts());
    // Only a call can deduce template arguments or choose among overloads.
    Edit.require(
        Name && !hasSideEffects(Code, *Bytes.Stmt) && canHoist(Code, *Call) &&
        (Started.Kernel->isTemplateInstantiation()
             ? Name->getNumTemplateArgs() ==
                   Started.Kernel->getTemplateSpecializationArgs()->size()
             : !Name->hadMultipleCandidates()));
    Edit.insertBefore(
        *Call,
        {Edit.checked("cudaFuncSetAttribute(" + Edit.text(*Call->getCallee()) +
                          ", cudaFuncAttributeMaxDynamicSharedMemorySize, " +
                          Edit.text(*Bytes.Stmt) + ")",
                      *Call)});
    return Edit.finish(FixKind::OptInToShared);
  }

  std::optional<Fix> skipEmptyLaunch() {
    const auto *Call = dyn_cast<CUDAKernelCallExpr>(Started.At.Stmt);
    Site Grid = configuration(Started, Role::Grid);
    std::optional<Statement> Whole =
        Call ? statementOf(Code, *Call) : std::nullopt;
    if (!Whole || Whole->Node != Call || !Grid || !hasNoWork(0) ||
        !expression(Grid).getType()->isIntegerType())
      return std::nullopt;
    Editor Edit(Code);
    std::string Text = Edit.text(*Call);
    Edit.require(!hasSideEffects(Code, *Grid.Stmt) &&
                 !llvm::StringRef(Text).contains('\n'));
    Edit.replaceStatement(
        *Call, {"if (" + Edit.operand(expression(Grid), Precedence::Additive) +
                    " > 0)",
                indentationStep(Code, *Call) + Text + ";"});
    return Edit.finish(FixKind::SkipEmptyLaunch);
  }

  const Unit &Code;
  Terms &Numbers;
  const Pass &Through;
  const Launch &Started;
  const Geometry &Threads;
  Expected Inputs;
  Witness Values;
  Warning Report{Started.At.Stmt->getSourceRange()};
};

} // namespace

void checkInvalidLaunch(const Unit &Code, Warnings &Found) {
  findCommas(Code, Found);
  llvm::DenseMap<const Launch *, const Pass *> Followed;
  std::vector<Pass> Passes = passesOf(Code);
  for (const Pass &Each : Passes)
    Followed[Each.Started] = &Each;
  for (const Run &In : Code.Log.Runs)
    for (const Launch &Started : In.Launches) {
      if (In.IsDamaged || !Started.Kernel)
        continue;
      Pass Unfollowed{&In, &Started};
      if (std::optional<Warning> Wrong =
              Limits(Code, *Followed.lookup_or(&Started, &Unfollowed))
                  .inspect())
        Found.push_back(std::move(*Wrong));
    }
}

} // namespace cuda_tidy
