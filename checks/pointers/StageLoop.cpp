// stage-loop: the loop runs on a host copy of each buffer.
#include "checks/edit/Directives.h"
#include "checks/edit/NewNames.h"
#include "checks/edit/Temporary.h"
#include "checks/pointers/HostLoop.h"
#include "checks/syntax/Matchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

/// Whether no other thread can write the buffer while the loop runs. Only then
/// may the copy back take along what the loop did not write.
bool isPrivate(const Unit &Code, const LoopBuffer &Staged, const Stmt &Loop) {
  return directivesAround(Code, Loop).empty() &&
         llvm::all_of(Staged.Accesses, [](const Access *Each) {
           const Region *Memory = Each->Pointer.region();
           return Memory && Memory->Is == Region::Allocation &&
                  Memory->EscapesAt.value_or(UINT_MAX) > Each->At.Order;
         });
}

/// Whether the loop sets every element of an exact window, and reads none.
bool onlyFills(const LoopBuffer &Staged) {
  return llvm::all_of(Staged.Accesses, [&](const Access *Each) {
    return !Each->Reads &&
           llvm::any_of(Staged.Elements, [&](const Element &Used) {
             return Used.Whole == Each->At.Stmt && !isa<MemberExpr>(Used.Whole);
           });
  });
}

std::string asTerm(StringRef Sum) {
  return Sum.contains(" + ") || Sum.contains(" - ") || Sum.starts_with("-")
             ? "(" + Sum.str() + ")"
             : Sum.str();
}

/// The index within a host copy that starts at element First.
std::string shifted(Editor &Edit, const Element &Used, StringRef First) {
  const auto *Sum = dyn_cast<BinaryOperator>(Used.Index->IgnoreParenImpCasts());
  if (Sum && Sum->getOpcode() == BO_Add && Edit.text(*Sum->getLHS()) == First)
    return Edit.text(*Sum->getRHS());
  if (Sum && Sum->getOpcode() == BO_Add && Edit.text(*Sum->getRHS()) == First)
    return Edit.text(*Sum->getLHS());
  std::string Difference =
      Edit.operand(*Used.Index, Precedence::Additive) + " - " + asTerm(First);
  return isa<ArraySubscriptExpr>(Used.Whole) ? Difference
                                             : "(" + Difference + ")";
}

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
  std::optional<Window> Bounded =
      MaySkip ? std::nullopt : windowByBounds(Edit, Staged, Loop);
  Window Held =
      Bounded ? *Bounded
              : Window{Edit.need(countByAllocation(Edit, Staged, Loop, Type))};
  // A few scattered elements are cheaper to copy one by one.
  Edit.require(Held.IsDense ||
               llvm::any_of(Staged.Elements, [&](const Element &Used) {
                 return !runsFewTimes(Code, *Used.Whole, Loop);
               }));
  Edit.require(!Staged.IsWritten || Held.IsExact ||
               isPrivate(Code, Staged, Loop));
  if (!Held.First.empty())
    Device = Edit.operand(Pointer, Precedence::Additive) + " + " +
             asTerm(Held.First);
  std::string Host = freshName(Code, stemOf(Pointer), "host", Pointer);
  auto Copy = [&](const std::string &To, const std::string &From,
                  StringRef Kind) {
    return Edit.checked("cudaMemcpy(" + To + ", " + From + ", " + Host +
                            ".size() * sizeof(" + Type + "), " +
                            Group.kind(Kind) + ")",
                        Loop);
  };
  Lines Before{"std::vector<" + Type + "> " + Host + "(" + Held.Count + ");"};
  if (!Held.IsExact || !onlyFills(Staged))
    Before.push_back(Copy(Host + ".data()", Device, "cudaMemcpyDeviceToHost"));
  Edit.insertBefore(Loop, Before);
  if (Staged.IsWritten)
    Edit.insertAfter(
        Loop, {Copy(Device, Host + ".data()", "cudaMemcpyHostToDevice")});
  for (const Element &Used : Staged.Elements) {
    Edit.replace(*Used.Base,
                 isa<ArraySubscriptExpr>(Used.Whole) ? Host : Host + ".data()");
    if (!Held.First.empty() && Used.Index)
      Edit.replace(*Used.Index, shifted(Edit, Used, Held.First));
    Edit.require(Used.Index || Held.First.empty());
  }
  shareInDirectives(Edit, Loop, Pointer, Host);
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
