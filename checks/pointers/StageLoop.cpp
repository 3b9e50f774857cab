// stage-loop: the loop runs on a host copy of each buffer.
#include "checks/edit/NewNames.h"
#include "checks/edit/Temporary.h"
#include "checks/pointers/HostLoop.h"
#include "checks/syntax/Matchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

void stage(Editor &Edit, const AccessGroup &Group, const LoopBuffer &Staged) {
  const Unit &Code = Edit.Code;
  const Stmt &Loop = *Group.Within;
  const Expr &Pointer = Staged.pointer();
  QualType Pointee = Pointer.getType()->getPointeeType();
  bool MayLeave = mayLeave(Code, Loop);
  if (!canBeTemporary(Code, Pointee) || Pointee->isBooleanType() ||
      Pointee.isVolatileQualified() || (MayLeave && Staged.IsWritten))
    return Edit.spoil();

  // A loop that reads one element again and again may be waiting for a kernel.
  Edit.require(asFixedLoop(Code, Loop) ||
               llvm::all_of(Staged.Elements, [&](const Element &Used) {
                 return Used.Index && !isInvariant(Code, *Used.Index, Loop);
               }));

  std::string Device = Edit.text(Pointer);
  std::string Type = Edit.pointeeTypeOf(Pointer);
  bool MaySkip = MayLeave || hasMatch(stmt(anyOf(breakStmt(), continueStmt())),
                                      &Loop, Code.AST);
  auto Count = MaySkip ? std::nullopt : countByBounds(Edit, Staged, Loop);
  if (!Count)
    Count = countByAllocation(Edit, Staged, Loop, Type);
  std::string Host = freshName(Code, stemOf(Pointer), "host", Pointer);
  auto Copy = [&](const std::string &To, const std::string &From,
                  StringRef Kind) {
    return Edit.checked("cudaMemcpy(" + To + ", " + From + ", " + Host +
                            ".size() * sizeof(" + Type + "), " +
                            Group.kind(Kind) + ")",
                        Loop);
  };
  Edit.insertBefore(
      Loop,
      {"std::vector<" + Type + "> " + Host + "(" + Edit.need(Count) + ");",
       Copy(Host + ".data()", Device, "cudaMemcpyDeviceToHost")});
  if (Staged.IsWritten)
    Edit.insertAfter(
        Loop, {Copy(Device, Host + ".data()", "cudaMemcpyHostToDevice")});
  for (const Element &Used : Staged.Elements)
    Edit.replace(*Used.Base,
                 isa<ArraySubscriptExpr>(Used.Whole) ? Host : Host + ".data()");
}

} // namespace

std::optional<Fix> stageLoop(const Unit &Code, const AccessGroup &Group) {
  auto Buffers = buffersOf(Code, Group);
  if (!Buffers || Group.Within->getBeginLoc().isMacroID())
    return std::nullopt;
  Editor Edit(Code);
  for (const LoopBuffer &Each : *Buffers)
    stage(Edit, Group, Each);
  Edit.include("vector", *Group.Within);
  return Edit.finish(FixKind::StageLoop);
}

} // namespace cuda_tidy
