#include "checks/pointers/ContradictoryUses.h"
#include "checks/pointers/MemberSides.h"
#include "checks/queries/Buffers.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "checks/queries/UsedOnDevice.h"

using namespace clang;

namespace cuda_tidy {

/// A caller that knows the memory has its own warning, with a note in here.
static bool isReported(const Warnings &Found, const Stmt &Use,
                       const Warning::Note &Evidence) {
  auto IsEither = [&](SourceLocation Where) {
    return Where == Use.getBeginLoc() || Where == Evidence.Where;
  };
  return llvm::any_of(Found, [&](const Warning &Each) {
    return IsEither(Each.Range.getBegin()) ||
           Use.getSourceRange().fullyContains(Each.Range) ||
           llvm::any_of(Each.Notes, [&](const Warning::Note &Note) {
             return IsEither(Note.Where);
           });
  });
}

/// Whether some run knows which memory this expression leads to, and so says
/// which of the uses is wrong.
static bool isKnownElsewhere(const Unit &Code, const Stmt &Use) {
  return llvm::any_of(runsThrough(Code, Use), [&](const Run *In) {
    return llvm::any_of(In->Accesses, [&](const Access &Each) {
      // A member that is an argument has the text of the read of that member.
      return isSameText(Each.At.Stmt, &Use) &&
             Each.At.Stmt->getStmtClass() == Use.getStmtClass() &&
             Each.Pointer.space() != Space::Unknown;
    });
  });
}

void findHostUsesOfDevicePointers(const Unit &Code, Warnings &Found) {
  for (const Run &In : Code.Log.Runs) {
    UsedOnDevice Evidence(Code, In);
    llvm::SmallPtrSet<const Region *, 4> Seen;
    for (const Access &Use : In.Accesses) {
      if (Use.By != Agent::Host || Use.Guard ||
          Seen.contains(Use.Pointer.Target))
        continue;
      std::optional<Warning::Note> Why = Evidence.find(Use.Pointer, Use.At);
      if (!Why || !happens(Code, In, Use))
        continue;
      Seen.insert(Use.Pointer.Target);
      if (isKnownElsewhere(Code, *Use.At.Stmt) ||
          isReported(Found, *Use.At.Stmt, *Why))
        continue;
      Found.push_back(
          {Use.At.Stmt->getSourceRange(),
           std::string("host code ") + (Use.Writes ? "writes " : "reads ") +
               quote(Code, *Use.At.Stmt) +
               ", but the same memory is used as device memory; one of the two "
               "will crash",
           {*Why},
           std::nullopt,
           "copy the data with cudaMemcpy, or keep a copy on each side"});
    }
  }
}

void findDevicePointersOnHostSide(const Unit &Code, Warnings &Found) {
  for (const Run &In : Code.Log.Runs) {
    UsedOnDevice Evidence(Code, In);
    llvm::SmallPtrSet<const Region *, 4> Seen;
    for (const ApiCall &Call : In.Calls)
      for (const ApiCall::Operand *Side :
           {destinationOf(Call), sourceOf(Call)}) {
        if (!Side || Call.Entry->Does != api::Action::Copy ||
            isClaimedOnDevice(Call, *Side) != false)
          continue;
        std::optional<Warning::Note> Why = Evidence.find(Side->Is, Call.At);
        if (!Why || !happens(Code, In, Call) ||
            !Seen.insert(Side->Is.Target).second ||
            isKnownElsewhere(Code, *Side->Expr) ||
            isReported(Found, *Call.Expr, *Why))
          continue;
        Found.push_back({Call.Expr->getSourceRange(),
                         quote(Code, *Side->Expr) +
                             " is the host's side of this copy, but is used as "
                             "device memory; one of the two fails",
                         {*Why},
                         std::nullopt,
                         "check the kind, and the order of the operands"});
      }
  }
  findOddSidesOfMembers(Code, Found);
}

} // namespace cuda_tidy
