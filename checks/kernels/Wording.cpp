#include "checks/kernels/Wording.h"
#include "checks/FrontEnd.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy {

constexpr size_t MaxArgumentsShown = 4;

std::string Wording::number(llvm::StringRef Name, Wide Value) {
  return Report.Witness.emplace_back(Name, toString(Value)).second;
}

void Wording::addDriver() {
  if (Hints && FrontEnd::current())
    Report.Witness.emplace_back("driver",
                                describeReplay(Through, Values, *Hints));
  Hints.reset();
}

std::string Wording::arguments() {
  addDriver();
  llvm::SmallVector<std::string> Shown;
  const FunctionDecl *Definition = Through.kernel().getDefinition();
  for (auto [Parameter, Given] :
       llvm::zip((Definition ? Definition : &Through.kernel())->parameters(),
                 Through.Started->Arguments)) {
    std::optional<Wide> Value =
        Given.Amount ? evaluate(*Given.Amount, Values) : std::nullopt;
    if (!Value || !Parameter->getIdentifier() ||
        !Parameter->getType()->isIntegerType())
      continue;
    std::string Text =
        number("arguments." + Parameter->getNameAsString(), *Value);
    if (Shown.size() < MaxArgumentsShown)
      Shown.push_back(Parameter->getNameAsString() + " = " + Text);
  }
  return Shown.empty() ? "" : "with " + llvm::join(Shown, ", ") + ", ";
}

/// Leaves out the last axes, as far as they have one element.
std::string Wording::triple(llvm::StringRef Name, const Geometry::Triple &Each,
                            const Geometry::Triple &Sizes, const Witness &Its) {
  size_t Axes = 3;
  while (Axes > 1 && evaluate(*Sizes[Axes - 1], Its).value_or(1) == 1)
    --Axes;
  llvm::SmallVector<std::string, 3> Shown;
  for (size_t Axis = 0; Axis < Axes; ++Axis)
    Shown.push_back(number((Name + "." + llvm::Twine("xyz"[Axis])).str(),
                           evaluate(*Each[Axis], Its).value_or(0)));
  return Axes == 1 ? Shown.front() : "(" + llvm::join(Shown, ", ") + ")";
}

std::string Wording::thread(const Geometry::Triple &Index, const Witness &Its,
                            llvm::StringRef Prefix) {
  return "thread " + triple((Prefix + "threadIdx").str(), Index,
                            Through.threads().BlockDim, Its);
}

std::string Wording::threadInGrid() {
  const Geometry &Threads = Through.threads();
  std::string Thread = thread(Threads.ThreadIdx, Values);
  return Through.hasLaunch()
             ? Thread + " of block " +
                   triple("blockIdx", Threads.BlockIdx, Threads.GridDim, Values)
             : Thread;
}

std::string Wording::sizes(llvm::StringRef Name, const Geometry::Triple &Each) {
  return triple(Name, Each, Each, Values);
}

void Wording::noteLaunch() {
  addDriver();
  if (!Through.hasLaunch())
    return;
  const Geometry &Threads = Through.threads();
  std::string Text = "launched here";
  if (llvm::all_of(
          llvm::concat<const Term *const>(Threads.GridDim, Threads.BlockDim),
          [&](const Term *Size) { return evaluate(*Size, Values); })) {
    std::string Blocks = sizes("gridDim", Threads.GridDim);
    Text += " with " + Blocks + (Blocks == "1" ? " block of " : " blocks of ");
    std::string Each = sizes("blockDim", Threads.BlockDim);
    Text += Each + (Each == "1" ? " thread" : " threads");
  }
  Report.Notes.push_back({Through.Started->At.Stmt->getBeginLoc(), Text});
}

std::string nameOfBuffer(const Access &Use) {
  const ValueDecl *Named = Use.Pointer.Target->Decl;
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Use.At.Stmt))
    if (const ValueDecl *Base =
            entityOf(*Element->getBase()->IgnoreParenCasts()))
      Named = Base;
  return Named && Named->getIdentifier() ? "'" + Named->getNameAsString() + "'"
                                         : "the buffer";
}

} // namespace cuda_tidy
