#include "checks/queries/PathNotes.h"
#include "checks/symbols/Misuse.h"
#include "checks/symbols/Unhide.h"
#include "checks/syntax/Matchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

/// The arguments that go when cuda-shadowed-device-variable removes a
/// parameter.
bool goesWithParameter(const Unit &Code, const Expr &Culprit,
                       const VarDecl &Variable) {
  if (!isVariable(Culprit, Variable))
    return false;
  auto Launch = cudaKernelCallExpr(callee(functionDecl().bind("kernel")));
  const auto *Kernel = selectNode<FunctionDecl>(
      "kernel", isPassedTo(&Code, Launch), &Culprit, Code.AST);
  return Kernel && llvm::any_of(hidings(Code), [&](const Hiding &Each) {
           if (&Each.Global != &Variable ||
               !declaresSameEntity(&Each.In, Kernel))
             return false;
           std::optional<LostValue> Lost = lostValue(Code, Each);
           return Lost && Lost->Is == LostValue::DeadWrite &&
                  removeHidingParameter(Code, Each, *Lost);
         });
}

Warning warn(const Unit &Code, const Expr &Culprit, const Misuse &Use) {
  std::string Name = "'" + Use.Variable->getNameAsString() + "'";
  std::string Callee =
      Use.Entry ? "'" + Use.Entry->Name.str() + "'" : "a kernel";
  Warning Found{Culprit.getSourceRange(), {}};
  if (Use.Releases) {
    Found.Text = "the device variable " + Name +
                 " is released, but it was never allocated";
    Found.Advice =
        "a device variable lives as long as the program: delete the release";
  } else if (Use.NeedsAddress) {
    Found.Text = Callee +
                 " is given the host's placeholder for the device variable " +
                 Name + " and not its address on the device";
    Found.Advice = "get the address with cudaGetSymbolAddress";
  } else {
    Found.Text = (Use.Writes ? "host code writes" : "host code reads") +
                 (" the placeholder for the device variable " + Name) +
                 (Use.Writes ? ", so the device never sees the value"
                             : ", and not its value on the device");
    Found.Advice =
        "work on a host copy, with cudaMemcpyFromSymbol and cudaMemcpyToSymbol";
  }
  Found.Notes.push_back(
      {Use.Variable->getLocation(), Name + " is declared here"});
  notePath(Code, Use.Pointer, Use.At, "used here", Found);
  return Found;
}

} // namespace

void checkDeviceVariableInHost(const Unit &Code, Warnings &Out) {
  Misuses Found = misuses(Code);
  size_t First = Out.size();
  struct Traffic {
    bool Reads = false, Writes = false, IsUnrepaired = false;
  };
  llvm::DenseMap<const VarDecl *, Traffic> OnHost;
  for (const auto &[Culprit, Use] : Found) {
    Warning &Added = Out.emplace_back(warn(Code, *Culprit, Use));
    if (goesWithParameter(Code, *Culprit, *Use.Variable)) {
      Added.Advice = "the kernel can name the variable: remove the parameter "
                     "and this argument";
      continue;
    }
    Added.Repair = repairMisuse(Code, *Culprit, Use, Found);
    Traffic &Seen = OnHost[Use.Variable];
    Seen.Reads |= Use.Reads;
    Seen.Writes |= Use.Writes;
    Seen.IsUnrepaired |= !Added.Repair && (Use.Reads || Use.Writes);
  }
  // Where the host reads back what it wrote, half a repair would break that.
  for (auto [Each, Added] : llvm::zip(Found, llvm::drop_begin(Out, First)))
    if (Traffic Seen = OnHost[Each.second.Variable];
        Seen.Reads && Seen.Writes && Seen.IsUnrepaired &&
        !Each.second.NeedsAddress)
      Added.Repair.reset();
}

} // namespace cuda_tidy
