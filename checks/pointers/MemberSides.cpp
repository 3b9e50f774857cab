#include "checks/pointers/MemberSides.h"
#include "checks/queries/Buffers.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "checks/queries/UsedOnDevice.h"
#include "checks/syntax/Nodes.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// What the functions of the unit do with one member.
struct Sides {
  /// By method: where it always takes its own member for device memory.
  llvm::SmallMapVector<const FunctionDecl *, const Stmt *, 4> OnDevice;
  const ApiCall *OnHost = nullptr;
  const Expr *Operand = nullptr;
  /// Host code dereferences it, or several copies put it on the host's side.
  bool ServesBothSides = false;
};

const FieldDecl *memberBehind(const Value &Pointer) {
  const Region *Memory = Pointer.region();
  return Memory && Memory->Is == Region::Input && Memory->In == Space::Unknown
             ? dyn_cast_if_present<FieldDecl>(Memory->Decl)
             : nullptr;
}

/// Whether the method spells a member of its own object there, on every path.
bool isOwnAndCertain(const ApiCall &Call, const ApiCall::Operand &Given) {
  const auto *Member = dyn_cast<MemberExpr>(Given.Expr->IgnoreParenCasts());
  return Member && isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()) &&
         !Call.At.In->Caller &&
         llvm::none_of(branches(Call.At.Path),
                       [](const BranchCondition &Taken) {
                         return Taken.Condition &&
                                !Taken.Condition->hasOnly(Origin::Status);
                       });
}

} // namespace

void findOddSidesOfMembers(const Unit &Code, Warnings &Found) {
  auto PlaceOf = [&](const ApiCall &Call) {
    return Code.AST.getSourceManager().getFileLoc(Call.Expr->getBeginLoc());
  };
  llvm::MapVector<const FieldDecl *, Sides> ByMember;
  for (const Run &In : Code.Log.Runs) {
    for (const Access &Use : In.Accesses)
      if (const FieldDecl *Member = memberBehind(Use.Pointer);
          Member && Use.By == Agent::Host)
        ByMember[Member].ServesBothSides = true;
    for (const ApiCall &Call : In.Calls)
      for (const ApiCall::Operand *Given :
           {destinationOf(Call), sourceOf(Call)}) {
        const FieldDecl *Member =
            Given && Call.Entry->IsCuda ? memberBehind(Given->Is) : nullptr;
        std::optional<bool> IsOnDevice =
            Member ? isClaimedOnDevice(Call, *Given) : std::nullopt;
        if (!IsOnDevice)
          continue;
        Sides &Seen = ByMember[Member];
        if (*IsOnDevice) {
          if (isOwnAndCertain(Call, *Given))
            Seen.OnDevice.try_emplace(In.Function, Call.Expr);
        } else if (!Seen.OnHost && isOwnAndCertain(Call, *Given) &&
                   happens(Code, In, Call)) {
          Seen.OnHost = &Call;
          Seen.Operand = Given->Expr;
        } else {
          // A checking macro may repeat the call.
          Seen.ServesBothSides |=
              !Seen.OnHost || PlaceOf(*Seen.OnHost) != PlaceOf(Call);
        }
      }
  }
  // Intent: a class for either kind of memory has several methods for each.
  constexpr size_t ManyMethods = 2;
  for (const Sides &Seen : llvm::make_second_range(ByMember)) {
    if (!Seen.OnHost || Seen.ServesBothSides ||
        Seen.OnDevice.size() < ManyMethods ||
        llvm::any_of(Found,
                     [&](const Warning &Other) {
                       return Seen.OnHost->Expr->getSourceRange().fullyContains(
                           Other.Range);
                     }) ||
        !hasOnlyOneSidedMemory(Code))
      continue;
    Warning Report{
        Seen.OnHost->Expr->getSourceRange(),
        quote(Code, *Seen.Operand) +
            " is the host's side of this copy, but the other methods "
            "use it as device memory; one of them fails"};
    for (const auto &[Method, Use] :
         Seen.OnDevice.getArrayRef().take_front(ManyMethods))
      Report.Notes.push_back(
          {Use->getBeginLoc(), "used as device memory here"});
    Report.Advice = "check the kind, and the order of the operands";
    Found.push_back(std::move(Report));
  }
}

} // namespace cuda_tidy
