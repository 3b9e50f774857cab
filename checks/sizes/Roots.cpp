#include "checks/sizes/Roots.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"

using namespace clang;

namespace cuda_tidy {

static bool isNumber(const ValueDecl &Entity) {
  const auto *Function = dyn_cast<FunctionDecl>(&Entity);
  return (Function ? Function->getReturnType()
                   : Entity.getType().getNonReferenceType())
      ->isIntegralOrEnumerationType();
}

void Roots::add(const Site &From, unsigned Depth) {
  constexpr unsigned MaxDepth = 6;
  if (!From || Depth > MaxDepth)
    return;
  forEachNode(From.Stmt, [&](const Stmt &Node) {
    if (isa<IntegerLiteral>(Node))
      Literals.insert(
          Code.AST.getSourceManager().getSpellingLoc(Node.getBeginLoc()));
    if (const auto *Parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(&Node))
      Names.insert(Parameter->getParameter());
    if (const auto *Member = dyn_cast<MemberExpr>(&Node);
        Member && isNumber(*Member->getMemberDecl()))
      addStored(*Member->getMemberDecl());
    const auto *Name = dyn_cast<DeclRefExpr>(&Node);
    if (!Name || !isNumber(*Name->getDecl()))
      return;
    Names.insert(Name->getDecl());
    Site Defined = defined(Code, beside(From, Name));
    if (Defined.Stmt != Name)
      add(Defined, Depth + 1);
    else
      addStored(*Name->getDecl());
  });
}

void Roots::addStored(const ValueDecl &Holder) {
  Names.insert(&Holder);
  auto AddSource = [&](const Expr *Stored) {
    if (const VarDecl *From = namedVariable(*Stored))
      Names.insert(From);
  };
  for (const Expr *Use : Code.Index.uses(&Holder))
    if (const auto *Set =
            dyn_cast_if_present<BinaryOperator>(Code.Index.parent(Use));
        Set && Set->getOpcode() == BO_Assign && Set->getLHS() == Use)
      AddSource(Set->getRHS());
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Holder.getDeclContext()))
    for (const CXXConstructorDecl *Constructor : Class->ctors())
      for (const CXXCtorInitializer *Set : Constructor->inits())
        if (Set->getMember() == &Holder)
          AddSource(Set->getInit());
}

void Roots::addBounds(const Site &Origin, const VarDecl &Array) {
  if (const TypeSourceInfo *Written = Array.getTypeSourceInfo())
    for (TypeLoc Part = Written->getTypeLoc(); Part;
         Part = Part.getNextTypeLoc())
      if (auto Bound = Part.getAs<ArrayTypeLoc>())
        add(beside(Origin, Bound.getSizeExpr()));
}

void Roots::addConditions(const Site &Inside) {
  for (const Stmt *Node = Inside.Stmt; Node; Node = Code.Index.parent(Node))
    if (const auto *Loop = dyn_cast<ForStmt>(Node))
      add(beside(Inside, Loop->getCond()));
    else if (const auto *Branch = dyn_cast<IfStmt>(Node))
      add(beside(Inside, Branch->getCond()));
}

} // namespace cuda_tidy
