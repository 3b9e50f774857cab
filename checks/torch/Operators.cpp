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
  auto Serves = [&](StringRef Header) {
    OptionalFileEntryRef Found = Edit.Code.PP.LookupFile(
        Use, Header, /*isAngled=*/true, nullptr, nullptr, nullptr, nullptr,
        nullptr, nullptr, nullptr, nullptr);
    if (!Found)
      return false;
    auto Includes = [&](const SrcMgr::SLocEntry &Each) {
      if (!Each.isFile() ||
          Each.getFile().getContentCache().OrigEntry != *Found)
        return false;
      SourceLocation Where = Each.getFile().getIncludeLoc();
      return Where.isValid() && Sources.isBeforeInTranslationUnit(Where, Use);
    };
    // Those of a precompiled preamble are the loaded entries.
    return llvm::any_of(llvm::seq(Sources.local_sloc_entry_size()),
                        [&](unsigned Index) {
                          return Includes(Sources.getLocalSLocEntry(Index));
                        }) ||
           llvm::any_of(llvm::seq(Sources.loaded_sloc_entry_size()),
                        [&](unsigned Index) {
                          return Includes(Sources.getLoadedSLocEntry(Index));
                        });
  };
  // A header may be included by other files too, which bring less.
  if (!Sources.isInMainFile(Use) || llvm::none_of(Headers, Serves))
    Edit.include(Headers.front(), At);
}

} // namespace cuda_tidy
