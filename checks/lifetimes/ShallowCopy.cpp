#include "checks/lifetimes/ShallowCopy.h"
#include "checks/edit/Editor.h"
#include "checks/syntax/Source.h"
#include "checks/syntax/Uses.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The copies in the function that the compiler's own operations make.
void collectCopies(const FunctionDecl &Function, const CXXRecordDecl &Owner,
                   SmallVectorImpl<ShallowCopy> &Found) {
  forEachNode(Function.getBody(), [&](const Stmt &Node) {
    const CXXMethodDecl *Operation = nullptr;
    const Expr *Original = nullptr;
    if (const auto *Made = dyn_cast<CXXConstructExpr>(&Node);
        Made && Made->getConstructor()->isCopyConstructor() &&
        !Made->isElidable()) {
      const VarDecl *Returned = namedVariable(*Made->getArg(0));
      Operation = Returned && Returned->isNRVOVariable()
                      ? nullptr
                      : Made->getConstructor();
      Original = Made->getArg(0);
    } else if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Node);
               Call && Call->getOperator() == OO_Equal) {
      Operation = dyn_cast_or_null<CXXMethodDecl>(Call->getDirectCallee());
      Operation = Operation && Operation->isCopyAssignmentOperator() ? Operation
                                                                     : nullptr;
      Original = Call->getArg(1);
    }
    if (Operation && !Operation->isUserProvided() &&
        declaresSameEntity(Operation->getParent(), &Owner) &&
        llvm::none_of(Found, [&](const ShallowCopy &Known) {
          return isSameText(Known.Copy, &Node);
        }))
      Found.push_back(
          {cast<Expr>(&Node), Original->IgnoreParenImpCasts(), &Owner});
  });
}

void deleteCopyOperations(Editor &Edit, const CXXRecordDecl &Owner) {
  const Unit &Code = Edit.Code;
  const CXXDestructorDecl *Destructor = Owner.getDestructor();
  if (!Destructor || Destructor->isImplicit() || !Owner.getIdentifier() ||
      Owner.hasUserDeclaredCopyConstructor() ||
      Owner.hasUserDeclaredCopyAssignment())
    return Edit.spoil();
  const FunctionDecl *Pattern = Destructor->getTemplateInstantiationPattern();
  auto Text = fileRange(
      Code, (Pattern ? Pattern : Destructor)->getFirstDecl()->getSourceRange());
  if (!Text)
    return Edit.spoil();
  std::string Name = Owner.getName().str();
  Lines New{Name + "(const " + Name + " &) = delete;",
            Name + " &operator=(const " + Name + " &) = delete;"};
  if (!Owner.hasUserDeclaredConstructor())
    New.insert(New.begin(), Name + "() = default;");
  StringRef Rest = lineAfter(Code, Text->getEnd());
  StringRef After = Rest.ltrim("; \t");
  if (!lineBefore(Code, Text->getBegin()).trim().empty() ||
      !(After.empty() || After.starts_with("//")))
    return Edit.insert(Text->getBegin(), llvm::join(New, " ") + " ");
  std::string Break =
      (lineEnding(Code, Text->getBegin()) + indentation(Code, Text->getBegin()))
          .str();
  Edit.insert(Text->getEnd().getLocWithOffset(Rest.size()),
              Break + llvm::join(New, Break));
}

/// The local or the parameter of a host function that the copy initializes.
const VarDecl *receiverOfCopy(const Unit &Code, const Expr &Copy) {
  const Stmt *User = Code.Index.parent(&Copy);
  while (
      isa_and_nonnull<CXXBindTemporaryExpr, FullExpr, ImplicitCastExpr>(User))
    User = Code.Index.parent(User);
  if (const auto *Declaration = dyn_cast_or_null<DeclStmt>(User))
    return Declaration->isSingleDecl()
               ? dyn_cast<VarDecl>(Declaration->getSingleDecl())
               : nullptr;
  const auto *Call = dyn_cast_or_null<CallExpr>(User);
  const FunctionDecl *Callee = Call && Call->getDirectCallee()
                                   ? Call->getDirectCallee()->getDefinition()
                                   : nullptr;
  if (!Callee || Declarations::isDeclaredForDevice(*Callee) ||
      Callee->isTemplateInstantiation() || !allCalls(Code, *Callee))
    return nullptr;
  for (const ParmVarDecl *Each : Callee->parameters())
    if (const Expr *Argument = argumentFor(*Call, *Each);
        Argument && contains(Code, *Argument, Copy))
      return Each;
  return nullptr;
}

void makeReference(Editor &Edit, const VarDecl &Copy) {
  const Unit &Code = Edit.Code;
  for (const Expr *Use : Code.Index.uses(&Copy)) {
    const auto *Member =
        dyn_cast_or_null<MemberExpr>(writtenParent(Code, *Use));
    const auto *Method =
        Member ? dyn_cast<CXXMethodDecl>(Member->getMemberDecl()) : nullptr;
    const auto *Load =
        Member ? dyn_cast_or_null<ImplicitCastExpr>(Code.Index.parent(Member))
               : nullptr;
    Edit.require(Method ? Method->isConst()
                        : Load && Load->getCastKind() == CK_LValueToRValue);
  }
  SmallVector<const VarDecl *, 2> Written{&Copy};
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Copy)) {
    auto All = writtenDeclarations(*Parameter);
    Written.assign(All.begin(), All.end());
  }
  for (const VarDecl *Each : Written) {
    Edit.require(Each->getIdentifier() && Each->hasLocalStorage());
    if (!Each->getType().isConstQualified())
      Edit.prepend(Each->getBeginLoc(), "const ");
    Edit.prepend(Each->getLocation(), "&");
  }
}

} // namespace

std::optional<ShallowCopy> shallowCopyBehind(const Unit &Code, const Run &In,
                                             const Released &Gone) {
  for (const Frame *Dying = Gone.At.In; Dying && Dying->Caller;
       Dying = Dying->Caller) {
    const auto *Destructor = dyn_cast<CXXDestructorDecl>(Dying->Function);
    if (!Destructor)
      continue;
    SmallVector<ShallowCopy> Found;
    collectCopies(*Dying->Caller->Function, *Destructor->getParent(), Found);
    if (Gone.ByCopy)
      llvm::erase_if(Found, [&](const ShallowCopy &Each) {
        return !contains(Code, *Gone.ByCopy, *Each.Copy) &&
               !contains(Code, *Each.Copy, *Gone.ByCopy);
      });
    else if (Found.empty())
      for (const FunctionDecl *Each : In.Followed)
        collectCopies(*Each, *Destructor->getParent(), Found);
    if (Found.size() == 1)
      return Found.front();
  }
  return std::nullopt;
}

void forbidCopies(const Unit &Code, const ShallowCopy &Found, Warning &To) {
  Editor Edit(Code);
  deleteCopyOperations(Edit, *Found.Owner);
  std::string Summary =
      "delete the copy constructor of '" + Found.Owner->getNameAsString() + "'";
  std::optional<Fix> Deletion =
      Edit.finish(FixKind::DeleteCopyConstructor,
                  Summary + ", so that the compiler refuses such a copy");

  SmallVector<ShallowCopy> All;
  for (const FunctionDecl *Each : Code.Index.functions())
    collectCopies(*Each, *Found.Owner, All);
  if (const VarDecl *Receiver = receiverOfCopy(Code, *Found.Copy);
      Receiver && Found.Original->isLValue() &&
      isDeclaredOnlyHere(Code, *Found.Owner) &&
      llvm::all_of(All, [&](const ShallowCopy &Each) {
        return receiverOfCopy(Code, *Each.Copy) == Receiver;
      })) {
    makeReference(Edit, *Receiver);
    To.Repair = Edit.finish(FixKind::DeleteCopyConstructor,
                            Summary + ", and take a reference here");
  }
  if (!To.Repair && Deletion)
    To.Alternatives.push_back(std::move(*Deletion));
}

} // namespace cuda_tidy
