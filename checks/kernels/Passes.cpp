#include "checks/kernels/Passes.h"
#include "checks/syntax/Evaluation.h"
#include "checks/syntax/Skipped.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

void addPasses(const Run &In, std::vector<Pass> &All) {
  llvm::DenseMap<const Geometry *, size_t> Positions;
  for (const Launch &Started : In.Launches)
    if (Started.Kernel && Started.Threads->Placed) {
      Positions[Started.Threads] = All.size();
      All.push_back({&In, &Started});
    }
  for (const Access &Use :
       llvm::concat<const Access>(In.Accesses, In.LocalAccesses))
    if (auto Found = Positions.find(Use.Threads); Found != Positions.end())
      All[Found->second].Accesses.push_back(&Use);
  for (const Barrier &Wait : In.Barriers)
    if (auto Found = Positions.find(Wait.Threads); Found != Positions.end())
      All[Found->second].Barriers.push_back(&Wait);
  for (size_t Position : llvm::make_second_range(Positions))
    llvm::sort(All[Position].Accesses, [](const Access *A, const Access *B) {
      return A->At.Order < B->At.Order;
    });
}

} // namespace

std::optional<int64_t> Pass::promisedThreads() const {
  const CUDALaunchBoundsAttr *Bounds = bounds();
  std::optional<int64_t> Most =
      Bounds ? constantValue(kernel().getASTContext(), *Bounds->getMaxThreads())
             : std::nullopt;
  return Most > 0 ? Most : std::nullopt;
}

bool Pass::dependsOnData(const Term &Number) const {
  return Number.any([&](const Term &Part) {
    return Part.Is == Term::Symbol && Part.Id >= threads().FirstTerm &&
           (Part.has(Origin::Data | Origin::Widened | Origin::Unseen |
                     Origin::Derived | Origin::Address) ||
            (Part.has(Origin::Stored) && hasLaunch()));
  });
}

std::vector<Pass> passesOf(const Unit &Code) {
  std::vector<Pass> All;
  for (const Run &In : Code.Log.Runs)
    if (!In.IsDamaged)
      addPasses(In, All);
  llvm::SmallPtrSet<const Decl *, 16> Followed;
  for (const Pass &Each : All)
    if (!Each.threads().IsOverBudget)
      Followed.insert(Each.kernel().getCanonicalDecl());
  for (const Run &In : Code.Log.KernelRuns)
    if (!In.IsDamaged && !Followed.contains(In.Function->getCanonicalDecl()))
      addPasses(In, All);
  for (const Pass &Each : All)
    if (Each.threads().IsOverBudget &&
        !Followed.contains(Each.kernel().getCanonicalDecl()))
      reportSkipped(Each.kernel());
  return All;
}

Site configuration(const Launch &Started, api::Role Part) {
  const Expr *Given = nullptr;
  if (const auto *Call = dyn_cast<CUDAKernelCallExpr>(Started.At.Stmt)) {
    unsigned Position = Part == api::Role::Grid    ? 0
                        : Part == api::Role::Block ? 1
                                                   : 2;
    if (Call->getConfig() && Position < Call->getConfig()->getNumArgs())
      Given = Call->getConfig()->getArg(Position);
  } else if (std::optional<api::Call> Known = api::match(*Started.At.Stmt)) {
    Given = Known->argument(Part);
  }
  return Given && !isa<CXXDefaultArgExpr>(Given)
             ? beside(Started.At, Given->IgnoreUnlessSpelledInSource())
             : Site();
}

const Expr *testOf(const BranchCondition &Taken) {
  const Expr *Test = nullptr;
  if (const auto *If = dyn_cast_if_present<IfStmt>(Taken.At))
    Test = If->getCond();
  else if (const auto *For = dyn_cast_if_present<ForStmt>(Taken.At))
    Test = For->getCond();
  else if (const auto *While = dyn_cast_if_present<WhileStmt>(Taken.At))
    Test = While->getCond();
  else if (const auto *Choice =
               dyn_cast_if_present<ConditionalOperator>(Taken.At))
    Test = Choice->getCond();
  else if (const auto *Logical = dyn_cast_if_present<BinaryOperator>(Taken.At))
    Test = Logical->getLHS();
  while (Test) {
    Test = Test->IgnoreParenImpCasts();
    const auto *Logical = dyn_cast<BinaryOperator>(Test);
    if (!Logical || !Logical->isLogicalOp())
      break;
    Test = Logical->getRHS();
  }
  return Test;
}

bool isDynamicShared(const Region &Memory) {
  return isShared(Memory) && Memory.Decl->getType()->isIncompleteArrayType();
}

} // namespace cuda_tidy
