#include "checks/edit/NewNames.h"
#include "checks/torch/Operators.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The argument that decides on which device the kernel has to run.
const ParmVarDecl *unguardedArgument(const Operation &Work) {
  if (Work.OnDevice || !(Work.Entry ? Work.Entry->Does == api::Action::Launch
                                    : isa<CUDAKernelCallExpr>(Work.At.Stmt)))
    return nullptr;
  llvm::SmallVector<const Region *, 4> All = tensorsOf(Work);
  // One whose device is not known may be pinned memory, so it comes last.
  for (bool IsOnDevice : {true, false})
    for (const Region *Memory : All)
      if ((Memory->In == Space::Device) == IsOnDevice &&
          Memory->Tensor->PlacedBy)
        return Memory->Tensor->PlacedBy->Parameter;
  return nullptr;
}

/// The guard comes first, since streams and allocations depend on it too. This
/// kind accepts a tensor that is undefined or on the CPU.
std::optional<Fix> addGuard(const Unit &Code, const Run &In,
                            const ParmVarDecl &Tensor) {
  const auto *Body = dyn_cast<CompoundStmt>(In.Function->getBody());
  if (!Body || Body->body_empty() || !Tensor.getIdentifier())
    return std::nullopt;
  const Stmt &First = *Body->body_front();
  Editor Edit(Code);
  // Code that asks for the current device, or sets it, has its own plan.
  Edit.require(!isa<LabelStmt>(First) &&
               llvm::none_of(In.Calls, [](const ApiCall &Call) {
                 return Call.Entry->Does == api::Action::SetDevice ||
                        Call.Entry->Name.contains("Peer");
               }));
  Edit.insertBefore(First,
                    {"const at::OptionalDeviceGuard " +
                     freshName(Code, "device", "guard", First) +
                     "(at::device_of(" + Tensor.getName().str() + "));"});
  includeOneOf(Edit,
               {"ATen/DeviceGuard.h", "ATen/ATen.h", "torch/types.h",
                "torch/extension.h", "torch/torch.h", "torch/all.h"},
               First);
  return Edit.finish(FixKind::AddDeviceGuard);
}

} // namespace

void checkTorchDeviceGuard(const Unit &Code, Warnings &Found) {
  for (const Run &In : Code.Log.Runs)
    for (const Operation *Work : In.Operations) {
      const ParmVarDecl *Tensor = unguardedArgument(*Work);
      if (!Tensor)
        continue;
      if (!startsAtOperator(Code, In))
        break;
      // One guard serves all launches of the operator.
      Site At = Work->At;
      while (At.In->Caller &&
             !(lambdaOf(*At.In->Function) && outerFunction(*At.In->Function)))
        At = {At.In->Call, At.In->Caller};
      std::string Name = "'" + Tensor->getNameAsString() + "'";
      Warning Report{At.Stmt->getSourceRange(),
                     "the kernel runs on the current device, which need not be "
                     "that of " +
                         Name + "; with several GPUs it fails or races"};
      Report.Notes.push_back(
          {Tensor->getLocation(), Name + " may lie on any device"});
      if (At.Stmt != Work->At.Stmt)
        Report.Notes.push_back({Work->At.Stmt->getBeginLoc(), "launched here"});
      Report.Repair = addGuard(Code, In, *Tensor);
      Report.Advice = "make its device current with a c10::cuda::CUDAGuard";
      Found.push_back(std::move(Report));
      break;
    }
}

} // namespace cuda_tidy
