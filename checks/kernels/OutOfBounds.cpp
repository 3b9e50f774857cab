#include "checks/kernels/RepairOverrun.h"
#include "checks/kernels/Wording.h"
#include "checks/queries/PathNotes.h"
#include "checks/syntax/Uses.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

bool comparesIndex(const Pass &Through, const Access &Use) {
  return llvm::any_of(
      Through.inKernel(Use.At), [](const BranchCondition &Taken) {
        return Taken.Condition && Taken.Condition->has(Origin::Thread);
      });
}

ReplayHints hintsFor(const Overruns &Found) {
  ReplayHints Hints;
  const Region &Memory = *Found.first().Use->Pointer.Target;
  Hints.IsInArray = Memory.Is == Region::Variable;
  // The size of dynamic shared memory is the launcher's to repair.
  Hints.IsWithinBlock = Hints.IsInArray && !isDynamicShared(Memory);
  for (const Overrun &Each : Found.All)
    if (Each.IsSizeImplied)
      Hints.Sizes.emplace_back(Each.Use->Pointer.region(), Each.Size);
  return Hints;
}

/// What happens, with the notes that go with it.
Warning describeOverrun(const Overruns &Found, const Stmt &Blamed) {
  const auto &[Use, Size, IsSizeImplied, Values] = Found.first();
  Warning Report{Blamed.getSourceRange()};
  Wording Words(Found.Through, Values, Report, hintsFor(Found));
  Wide Element = Found.first().elementSize();
  Wide Offset =
      evaluate(*offsetOf(Found.Code.Numbers, Use->Pointer), Values).value_or(0);
  Report.Text = Words.arguments();
  Report.Text += Words.threadInGrid() + (Use->Writes ? " writes" : " reads");
  Report.Text +=
      " element " +
      Words.number("element",
                   (Offset - (Offset < 0 ? Element - 1 : 0)) / Element);
  Report.Text +=
      " of " + nameOfBuffer(*Use) +
      (IsSizeImplied ? ", although the grid is sized for " : ", which has ");
  Report.Text +=
      Words.number("limit", evaluate(*Size, Values).value_or(0) / Element);
  if (&Blamed != Use->At.Stmt)
    Report.Notes.push_back({Use->At.Stmt->getBeginLoc(), "accessed here"});
  if (!IsSizeImplied && Found.Through.hasLaunch())
    noteOrigin(Found.Code, Use->Pointer, Use->At, Report);
  else if (!IsSizeImplied)
    Report.Notes.push_back(
        {Use->Pointer.Target->Decl->getLocation(), "declared here"});
  Words.noteLaunch();
  Report.Allocation = Use->Pointer.Target->Origin.Stmt;
  return Report;
}

Warning report(const Overruns &Found) {
  const Launch &Started = *Found.Through.Started;
  const Access &Use = *Found.first().Use;
  const Region &Memory = *Use.Pointer.Target;
  Warning Report;
  if (isDynamicShared(Memory)) {
    Site Size = configuration(Started, api::Role::SharedBytes);
    Report = describeOverrun(Found, Size ? *Size.Stmt : *Started.At.Stmt);
    Report.Repair = sharedSizeInBytes(Found);
    Report.Advice =
        "give the launch the bytes of shared memory that the kernel needs";
  } else if (std::optional<size_t> Position = byteCountAsBound(Found)) {
    const auto *Call = dyn_cast<CUDAKernelCallExpr>(Started.At.Stmt);
    Report = describeOverrun(Found, Call ? *Call->getArg(*Position)
                                         : *Started.At.Stmt);
    Report.Text = "the kernel's bound is a count of bytes: " + Report.Text;
    Report.Repair = boundInElements(Found, *Position);
    Report.Advice = "give the kernel the number of elements";
  } else if (Memory.Is == Region::Allocation &&
             !comparesIndex(Found.Through, Use) && !elementCount(Found)) {
    // A kernel that is not told the size leaves it to its launch.
    Report = describeOverrun(Found, *Started.At.Stmt);
    Report.Advice = "launch fewer threads, enlarge the buffer, or have the "
                    "kernel compare its index";
  } else {
    Report = describeOverrun(Found, *Use.At.Stmt);
    // With no buffer in view, a guard may be right and the grid too small.
    if (!Found.first().IsSizeImplied || !comparesIndex(Found.Through, Use))
      Report.Repair = repairGuard(Found);
    Report.Advice = "correct the index or its guard, or enlarge the buffer";
  }
  return Report;
}

bool editsKernel(const Fix &Repair) {
  return Repair.Kind != FixKind::SharedSizeInBytes &&
         Repair.Kind != FixKind::BoundInElements;
}

} // namespace

void checkOutOfBounds(const Unit &Code, Warnings &Found) {
  // The kernels that some launch uses rightly, as far as can be seen, and the
  // launches that are wrong in some calling context.
  llvm::DenseMap<SourceLocation, llvm::SmallVector<const Stmt *, 2>> Right;
  llvm::SmallPtrSet<const Stmt *, 4> Wrong;
  llvm::SmallVector<const FunctionDecl *> Kernels;
  for (const Pass &Through : passesOf(Code)) {
    Expected Inputs(Code, Through);
    Overruns Each{Code, Through, Inputs, overrunsOf(Code, Through, Inputs)};
    if (Each.All.empty()) {
      Right[Through.kernel().getLocation()].push_back(Through.Started->At.Stmt);
      continue;
    }
    Wrong.insert(Through.Started->At.Stmt);
    Kernels.push_back(&Through.kernel());
    Found.push_back(report(Each));
  }
  // A stricter guard could keep such a launch from an element that it needs.
  for (auto [Report, Kernel] : llvm::zip(Found, Kernels))
    if (Report.Repair && editsKernel(*Report.Repair) &&
        (!isDeclaredOnlyHere(Code, *Kernel) ||
         llvm::any_of(Right[Kernel->getLocation()], [&](const Stmt *Other) {
           return !Wrong.contains(Other);
         })))
      Report.Repair.reset();
}

} // namespace cuda_tidy
