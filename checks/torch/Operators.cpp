#include "checks/torch/Operators.h"

using namespace clang;

namespace cuda_tidy {

/// Intent: a function that another one calls leaves guards and checks to it. A
/// `main` beside an operator only tries it out.
bool startsAtOperator(const Unit &Code, const Run &In) {
  return !In.IsDamaged && llvm::none_of(Code.Log.Runs, [&](const Run &Other) {
    return &Other != &In && !Other.Function->isMain() &&
           Other.Followed.contains(In.Function);
  });
}

llvm::SmallVector<const Region *, 4> tensorsOf(const Operation &Work) {
  llvm::SmallVector<const Region *, 4> Found;
  auto Add = [&](const Region *Memory) {
    if (Memory && Memory->Tensor &&
        (Memory->In == Space::Device || Memory->In == Space::Unknown) &&
        !llvm::is_contained(Found, Memory))
      Found.push_back(Memory);
  };
  for (const Value &Given : Work.Operands)
    Add(Given.Target);
  llvm::for_each(Work.Touches, Add);
  return Found;
}

void includeOneOf(Editor &Edit, ArrayRef<StringRef> Headers, const Stmt &At) {
  const SourceManager &Sources = Edit.Code.AST.getSourceManager();
  SourceLocation Use = Sources.getExpansionLoc(At.getBeginLoc());
  // A header may be included by other files too, which bring less.
  if (Sources.isInMainFile(Use))
    for (const auto &Each :
         llvm::make_range(Sources.fileinfo_begin(), Sources.fileinfo_end())) {
      if (llvm::none_of(Headers, [&](StringRef Header) {
            return Each.first.getName().ends_with(("/" + Header).str());
          }))
        continue;
      FileID File = Sources.translateFile(Each.first);
      if (File.isValid() && Sources.isBeforeInTranslationUnit(
                                Sources.getLocForStartOfFile(File), Use))
        return;
    }
  Edit.include(Headers.front(), At);
}

} // namespace cuda_tidy
