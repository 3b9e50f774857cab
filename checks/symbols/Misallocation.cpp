#include "checks/symbols/Misallocation.h"
#include "checks/queries/CallingContexts.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "checks/symbols/SymbolCalls.h"
#include "checks/syntax/Uses.h"

using namespace clang;

namespace cuda_tidy {

using api::Role;

bool Misallocation::isInHelper() const {
  return Culprit->IgnoreParenCasts() !=
         Allocation->argument(Role::Slot)->IgnoreParenCasts();
}

bool Misallocation::holdsPointer() const {
  const ASTContext &AST = Variable->getASTContext();
  QualType Type =
      AST.getBaseElementType(Part ? Part->type() : Variable->getType());
  // A handle, such as the driver's integer for an address.
  QualType Wanted =
      Allocation->argument(Role::Slot)->getType()->getPointeeType();
  return Type->isPointerType() ||
         (!Wanted.isNull() && AST.hasSameType(Type, Wanted)) ||
         (Type->isRecordType() && (isInHelper() || !Part));
}

static auto fieldsOf(const std::optional<Path> &Part) {
  return Part.value_or(Path()).fields();
}

bool Misallocation::hasSameSlot(const Misallocation &Other) const {
  return Variable == Other.Variable && fieldsOf(Part) == fieldsOf(Other.Part);
}

std::vector<Misallocation> misallocations(const Unit &Code) {
  std::vector<Misallocation> Found;
  llvm::DenseSet<std::pair<const Stmt *, const VarDecl *>> Seen;
  for (const Run &Each : Code.Log.Runs) {
    if (Declarations::isForDevice(*Each.Function))
      continue;
    for (const ApiCall &Made : Each.Calls) {
      Value Slot = Made.value(Role::Slot);
      const VarDecl *Variable = symbolAt(Slot);
      if (!Variable || Made.Entry->Does != api::Action::Allocate ||
          !happens(Code, Each, Made))
        continue;
      Site Use = beside(Made.At, Made.argument(Role::Slot));
      const auto *Culprit = cast<Expr>(blame(Slot, Use).Stmt);
      if (Seen.insert({Culprit, Variable}).second &&
          !isStagedInPlaceholder(Code, *Variable))
        Found.push_back(
            {Variable, &Made, Culprit, pathPassed(*Culprit, *Variable)});
    }
  }
  return Found;
}

std::vector<Mention> consequences(const Unit &Code, const Misallocation &Found,
                                  ArrayRef<Misallocation> All) {
  std::vector<Mention> Uses = mentionsOf(Code, *Found.Variable);
  bool IsHostOnly = isNeededOnHostOnly(Code, *Found.Variable);
  const SourceManager &Sources = Code.AST.getSourceManager();
  auto Slot = fieldsOf(Found.Part);
  llvm::erase_if(Uses, [&](const Mention &Use) {
    if (!Found.holdsPointer() || Use.isForDevice() ||
        Use.Is == Mention::Unevaluated || Use.Is == Mention::AsSymbol)
      return true;
    for (const Misallocation &Other : All)
      if (Other.Part &&
          Sources.getSpellingLoc(Other.Part->Root->getLocation()) ==
              Sources.getSpellingLoc(Use.Name->getExprLoc()))
        return true;
    auto Used = fieldsOf(pathOf(*Use.Part));
    return !IsHostOnly && !llvm::all_of(llvm::zip(Slot, Used), [](auto Fields) {
      return std::get<0>(Fields) == std::get<1>(Fields);
    });
  });
  return Uses;
}

bool isNeededOnHostOnly(const Unit &Code, const VarDecl &Variable) {
  // A reference or a `const void *` may forward it as a symbol.
  for (const Run &Each : Code.Log.Runs)
    for (const ApiCall &Made : Each.Calls)
      if (symbolAt(Made.value(Role::Symbol)) == &Variable)
        return false;
  return llvm::none_of(mentionsOf(Code, Variable),
                       [](const Mention &Use) {
                         return Use.isForDevice() ||
                                Use.Is == Mention::AsSymbol;
                       }) &&
         allUsesInView(Code, Variable) &&
         !mayHaveUnseenMentions(Code, Variable);
}

} // namespace cuda_tidy
