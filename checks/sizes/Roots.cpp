#include "checks/sizes/Roots.h"
#include "checks/syntax/Matchers.h"
#include "clang/AST/TypeLoc.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {

namespace {

/// An integer, or a function that returns one.
AST_MATCHER(ValueDecl, isNumber) {
  const auto *Function = dyn_cast<FunctionDecl>(&Node);
  return (Function ? Function->getReturnType()
                   : Node.getType().getNonReferenceType())
      ->isIntegralOrEnumerationType();
}

} // namespace

void Roots::add(const Site &From, unsigned Depth) {
  constexpr unsigned MaxDepth = 6;
  if (!From || Depth > MaxDepth)
    return;
  auto Number = expr(names(valueDecl(isNumber())));
  auto Root =
      expr(anyOf(integerLiteral(), substNonTypeTemplateParmExpr(), Number))
          .bind("root");
  for (const BoundNodes &Each : allMatches(Root, From.Stmt, Code.AST)) {
    const auto *Node = Each.getNodeAs<Expr>("root");
    if (isa<IntegerLiteral>(Node)) {
      Literals.insert(
          Code.AST.getSourceManager().getSpellingLoc(Node->getBeginLoc()));
    } else if (const auto *Parameter =
                   dyn_cast<SubstNonTypeTemplateParmExpr>(Node)) {
      Names.insert(Parameter->getParameter());
    } else if (isa<MemberExpr>(Node)) {
      addStored(*entityOf(*Node));
    } else if (Site Defined = defined(Code, beside(From, Node));
               Defined.Stmt != Node) {
      Names.insert(entityOf(*Node));
      add(Defined, Depth + 1);
    } else {
      addStored(*entityOf(*Node));
    }
  }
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
