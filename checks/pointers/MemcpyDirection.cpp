#include "checks/pointers/ContradictoryUses.h"
#include "checks/pointers/CorrectDirection.h"
#include "checks/pointers/UnfitOperands.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::Role;

Warning report(const Unit &Code, const Run &In, const ApiCall &Call,
               const ClaimedCopy &Made) {
  const ClaimedEnd &Wrong = *Made.culprit();
  bool HasKind = Call.operand(Role::Kind);
  Site Kind = kindSite(Code, Call);
  Warning Found{
      Kind.Stmt->getSourceRange(),
      llvm::formatv("{0} needs a {1} on the {2}, but this one is {3}; the copy "
                    "is undefined and usually fails",
                    HasKind ? api::spell(Made.kind()) : Call.Entry->Name,
                    &Wrong == &Made.To ? "destination" : "source",
                    Wrong.ClaimedOnDevice ? "device" : "host",
                    describe(Wrong.space()))};
  noteOrigin(Code, Wrong.Operand->Is, Call.At, Found);
  Site Passed = spelled(Code, beside(Call.At, Wrong.Operand->Expr));
  if (Passed.In != Kind.In && Passed.In != Call.At.In)
    Found.Notes.push_back({Passed.Stmt->getBeginLoc(), "passed here"});
  if (Kind.In != Call.At.In)
    Found.Notes.push_back({Call.At.Stmt->getBeginLoc(), "copied here"});

  correctDirection(Code, In, Call, Made, Found);
  Found.Advice = Call.Entry->Described ? "check the order of the operands"
                 : HasKind
                     ? "check the order of the operands; cudaMemcpyDefault "
                       "infers the direction from them"
                     : "check the order of the operands; cuMemcpy infers "
                       "the direction from them";
  return Found;
}

} // namespace

void checkMemcpyDirection(const Unit &Code, Warnings &Found) {
  inspectRuns(Code, Found, [&](const Run &Each) {
    for (const ApiCall &Call : Each.Calls) {
      std::optional<ClaimedCopy> Made = contradiction(Code, Call);
      if (std::optional<Warning> Unfit = unfitOperands(Code, Each, Call)) {
        // The kind tells which of the two ends names the wrong buffer.
        if (Made && isOntoItself(*Made))
          correctDirection(Code, Each, Call, *Made, *Unfit);
        Found.push_back(std::move(*Unfit));
      } else if (Made && happens(Code, Each, Call)) {
        Found.push_back(report(Code, Each, Call, *Made));
      }
    }
  });
  findDevicePointersOnHostSide(Code, Found);
}

} // namespace cuda_tidy
