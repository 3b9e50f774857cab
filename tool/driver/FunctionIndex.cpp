#include "tool/driver/FunctionIndex.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cuda_tidy {
namespace {

std::string spelledName(const FunctionDecl &Function) {
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Function))
    return cast<CXXMethodDecl>(Function).getParent()->getName().str();
  return Function.getIdentifier() ? Function.getName().str() : "operator";
}

/// Those of Functions that a header declares, each name once.
std::vector<SharedFunction> shared(ArrayRef<const FunctionDecl *> Functions,
                                   Compiler &Clang) {
  const SourceManager &SM = Clang.instance()->getSourceManager();
  std::set<std::tuple<std::string, std::string, bool>> Distinct;
  for (const FunctionDecl *Function : Functions) {
    const FunctionDecl &First = *Function->getFirstDecl();
    SourceLocation Place = SM.getFileLoc(First.getLocation());
    if (Place.isInvalid() || SM.getFileID(Place) == SM.getMainFileID() ||
        SM.getFilename(Place).empty() || First.isThisDeclarationADefinition() ||
        !First.isExternallyVisible())
      continue;
    Distinct.emplace(spelledName(First), Clang.realPath(SM.getFilename(Place)),
                     !First.getIdentifier());
  }
  std::vector<SharedFunction> Result;
  Result.reserve(Distinct.size());
  for (const auto &[Name, Header, IsCalledUnnamed] : Distinct)
    Result.push_back({Name, Header, IsCalledUnnamed});
  return Result;
}

} // namespace

void FunctionIndex::DeclarationMarkedUsed(const Decl *D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    Used.push_back(Function);
}

void FunctionIndex::collect(const Decl &D) {
  if (const auto *Template = dyn_cast<TemplateDecl>(&D)) {
    if (const Decl *Pattern = Template->getTemplatedDecl())
      collect(*Pattern);
  } else if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    if (Function->isThisDeclarationADefinition() && !Function->isImplicit())
      Definitions.push_back(Function);
  } else if (const auto *Context = dyn_cast<DeclContext>(&D)) {
    for (const Decl *Member : Context->decls())
      collect(*Member);
  }
}

void FunctionIndex::nameFindings(Compiler &Clang) const {
  if (Clang.Result.Findings.empty())
    return;
  const SourceManager &SM = Clang.instance()->getSourceManager();
  // By file and last line.
  std::map<std::pair<StringRef, unsigned>, const FunctionDecl *> ByEnd;
  for (const FunctionDecl *Function : Definitions) {
    SourceLocation End = SM.getExpansionRange(Function->getEndLoc()).getEnd();
    if (End.isValid())
      ByEnd.try_emplace(
          {Clang.realPath(SM.getFilename(End)), SM.getSpellingLineNumber(End)},
          Function);
  }
  for (Finding &F : Clang.Result.Findings) {
    auto Next = ByEnd.lower_bound({F.Where.File, F.Where.Line});
    if (Next != ByEnd.end() && Next->first.first == F.Where.File &&
        SM.getExpansionLineNumber(Next->second->getBeginLoc()) <= F.Where.Line)
      F.Function = Next->second->getQualifiedNameAsString();
  }
}

void FunctionIndex::describe(ArrayRef<Decl *> UserCode, Compiler &Clang) {
  for (const Decl *D : UserCode)
    collect(*D);
  // Asking about a function can load others from the preamble, which adds to
  // Used.
  std::vector<const FunctionDecl *> Called = Used;
  llvm::erase_if(Called, [](const FunctionDecl *F) { return F->isDefined(); });
  Clang.Result.Called = shared(Called, Clang);
  Clang.Result.Defined = shared(Definitions, Clang);
  nameFindings(Clang);
  Clang.Passes.excuseDeviceCode(Definitions);
}

} // namespace cuda_tidy
