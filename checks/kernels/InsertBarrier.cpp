#include "checks/kernels/InsertBarrier.h"
#include "checks/edit/Editor.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The statement of a block that holds Inside but not Other, if a block holds
/// both.
const Stmt *apartIn(const Unit &Code, const Stmt &Inside, const Stmt &Other) {
  const Stmt *Node = &Inside, *Parent = Code.Index.parent(Node);
  while (Parent && !contains(Code, *Parent, Other))
    Parent = Code.Index.parent(Node = Parent);
  return isa_and_present<CompoundStmt>(Parent) && !contains(Code, *Node, Other)
             ? Node
             : nullptr;
}

/// The last statement of the loop in whose next round the second access lies.
const Stmt *endOfRound(const Unit &Code, const Stmt &First,
                       const Stmt &Second) {
  const Stmt *Loop = enclosingLoop(Code, Second);
  while (Loop && !contains(Code, *Loop, First))
    Loop = enclosingLoop(Code, *Loop);
  const Stmt *Body = nullptr;
  if (const auto *For = dyn_cast_if_present<ForStmt>(Loop))
    Body = For->getBody();
  else if (const auto *While = dyn_cast_if_present<WhileStmt>(Loop))
    Body = While->getBody();
  if (!Body ||
      anyNode(Body,
              llvm::IsaPred<ContinueStmt, BreakStmt, ReturnStmt, GotoStmt>))
    return nullptr;
  const auto *Block = dyn_cast<CompoundStmt>(Body);
  return Block ? Block->body_back() : Body;
}

const Stmt *bodyAround(const Unit &Code, const Stmt &Last) {
  const Stmt *Parent = Code.Index.parent(&Last);
  return isa<CompoundStmt>(Parent) ? Parent : &Last;
}

/// Whether every thread of the block comes to Place on its way to the access.
bool isUniform(const Unit &Code, const Pass &Through, const Site &Access,
               const Stmt &Place) {
  return llvm::none_of(
      Through.inKernel(Access), [&](const BranchCondition &Taken) {
        if (!Taken.isBranch() || !(Through.variesInBlock(*Taken.Condition) ||
                                   Through.dependsOnData(*Taken.Condition)))
          return false;
        // Only a branch that has ended when the barrier is reached, or that
        // begins after it, may differ.
        Site At = seenFrom(Access.In, {Taken.At, Taken.In});
        return !At || !contains(Code, Place, *At.Stmt);
      });
}

} // namespace

std::optional<Fix> insertBarrier(const Unit &Code, const Pass &Through,
                                 Site First, Site Second) {
  const Frame *Both = commonFrame(First, Second);
  PathCondition Path = Second.Path;
  bool IsNextRound = llvm::any_of(branches(Path, commonTail(First.Path, Path)),
                                  [&](const BranchCondition &Taken) {
                                    return Taken.Rounds && Taken.In == Both;
                                  });
  First = seenFrom(Both, First);
  Second = seenFrom(Both, Second);
  Second.Path = Path;
  if (!First || !Second || !Both->OnDevice)
    return std::nullopt;
  const SourceManager &Sources = Code.AST.getSourceManager();
  const Stmt *Before = apartIn(Code, *Second.Stmt, *First.Stmt);
  if (Before && !Sources.isBeforeInTranslationUnit(
                    Sources.getFileLoc(First.Stmt->getBeginLoc()),
                    Sources.getFileLoc(Before->getBeginLoc())))
    Before = nullptr;
  const Stmt *Place = Before ? Before
                      : IsNextRound
                          ? endOfRound(Code, *First.Stmt, *Second.Stmt)
                          : nullptr;
  if (!Place)
    return std::nullopt;
  Editor Edit(Code);
  // Other callers of a helper may call it from a branch of their own.
  Edit.require(isUniform(Code, Through, Second,
                         Before ? *Place : *bodyAround(Code, *Place)) &&
               (Both->Function->hasAttr<CUDAGlobalAttr>() ||
                Code.Index.uses(Both->Function).size() == 1));
  if (Before)
    Edit.insertBefore(*Place, {"__syncthreads();"});
  else
    Edit.insertAfter(*Place, {"__syncthreads();"});
  return Edit.finish(FixKind::InsertBarrier);
}

} // namespace cuda_tidy
