#include "checks/torch/Operators.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The path of each header, and where it is included.
struct Inclusions {
  explicit Inclusions(const SourceManager &Sources) {
    for (unsigned Index = 0; Index < Sources.local_sloc_entry_size(); ++Index)
      add(Sources.getLocalSLocEntry(Index));
    // Those of a precompiled preamble.
    for (unsigned Index = 0; Index < Sources.loaded_sloc_entry_size(); ++Index)
      add(Sources.getLoadedSLocEntry(Index));
  }
  void add(const SrcMgr::SLocEntry &Entry) {
    if (!Entry.isFile() || Entry.getFile().getIncludeLoc().isInvalid())
      return;
    if (OptionalFileEntryRef File = Entry.getFile().getContentCache().OrigEntry)
      All.emplace_back(File->getName(), Entry.getFile().getIncludeLoc());
  }

  std::vector<std::pair<StringRef, SourceLocation>> All;
};

} // namespace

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
  const auto &All = Edit.Code.Index.derived<Inclusions>(Sources).All;
  auto Serves = [&](StringRef Header) {
    std::string Ending = ("/" + Header).str();
    return llvm::any_of(All, [&](const auto &Each) {
      return Each.first.ends_with(Ending) &&
             Sources.isBeforeInTranslationUnit(Each.second, Use);
    });
  };
  // A header may be included by other files too, which bring less.
  if (!Sources.isInMainFile(Use) || llvm::none_of(Headers, Serves))
    Edit.include(Headers.front(), At);
}

} // namespace cuda_tidy
