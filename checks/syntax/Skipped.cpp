#include "checks/syntax/Skipped.h"
#include "checks/FrontEnd.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy {

void reportSkipped(const FunctionDecl &Function) {
  FrontEnd *Host = FrontEnd::current();
  if (!Host)
    return;
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  const FunctionDecl *Definition = Function.getDefinition();
  SourceLocation Where =
      Sources.getFileLoc((Definition ? Definition : &Function)->getLocation());
  FrontEnd::SkippedFunction Skipped{Function.getQualifiedNameAsString(),
                                    Sources.getFilename(Where).str(),
                                    Sources.getSpellingLineNumber(Where)};
  if (llvm::none_of(Host->Skipped, [&](const FrontEnd::SkippedFunction &Other) {
        return std::tie(Other.Name, Other.File, Other.Line) ==
               std::tie(Skipped.Name, Skipped.File, Skipped.Line);
      }))
    Host->Skipped.push_back(std::move(Skipped));
}

} // namespace cuda_tidy
