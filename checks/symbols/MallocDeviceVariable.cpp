#include "checks/edit/Editor.h"
#include "checks/queries/CallingContexts.h"
#include "checks/queries/PathNotes.h"
#include "checks/symbols/Misallocation.h"

using namespace clang;

namespace cuda_tidy {

using api::Role;

/// For a variable that is no pointer, and has all the storage that is asked
/// for.
static std::optional<Fix> deleteAllocation(const Unit &Code,
                                           const Misallocation &Found) {
  const CallExpr &Call = *Found.Allocation->Expr;
  const Expr *Lvalue = addressed(*Found.Culprit);
  QualType Type =
      (Lvalue ? Lvalue : Found.Culprit->IgnoreParenCasts())->getType();
  if (Found.isInHelper() || !Found.Part || Type->isIncompleteType() ||
      !Found.Allocation->argument(Role::Bytes))
    return std::nullopt;
  std::optional<int64_t> Asked = Found.Allocation->value(Role::Bytes).known();
  int64_t Size = Code.AST.getTypeSizeInChars(Type).getQuantity();
  Editor Edit(Code);
  Edit.require(Asked ? *Asked <= Size : Type->isArrayType());
  for (const Expr *Argument : Call.arguments())
    Edit.require(!hasSideEffects(Code, *Argument));
  Edit.deleteCall(Call);
  return Edit.finish(FixKind::DeleteAllocation);
}

void checkMallocDeviceVariable(const Unit &Code, Warnings &Out) {
  std::vector<Misallocation> All = misallocations(Code);
  llvm::DenseSet<SourceLocation> Unqualified;
  for (const Misallocation &Each : All) {
    const VarDecl &Variable = *Each.Variable;
    std::string Name = "'" + Variable.getNameAsString() + "'";
    Warning &Found = Out.emplace_back(
        Warning{Each.Culprit->getSourceRange(),
                "'" + Each.Allocation->Entry->Name.str() +
                    "' stores its result in the host's placeholder for the "
                    "device variable " +
                    Name + ", where device code cannot see it"});
    Found.Notes.push_back({Variable.getLocation(), Name + " is declared here"});
    notePath(Code, Each.Allocation->value(Role::Slot),
             beside(Each.Allocation->At, Each.Allocation->argument(Role::Slot)),
             "allocated here", Found);
    if (!Each.holdsPointer()) {
      Found.Repair = deleteAllocation(Code, Each);
      Found.Advice = Name + " has its storage already: delete the allocation, "
                            "or declare a pointer";
      continue;
    }
    Found.Advice = "allocate into a host pointer, and copy that to " + Name +
                   " with cudaMemcpyToSymbol";
    // One fix repairs all the allocations into a slot. The first carries it.
    if (&Each != &*llvm::find_if(All, [&](const Misallocation &Other) {
          return Other.hasSameSlot(Each);
        }))
      continue;
    for (const Mention &Use : consequences(Code, Each, All))
      Found.Notes.push_back(
          {Use.Name->getBeginLoc(), "the host uses the placeholder here"});
    std::optional<Fix> Drop = dropDeviceQualifier(Code, Variable, All);
    if (!Drop)
      Found.Repair = publishAllocation(Code, Each, All);
    else if (Unqualified.insert(Variable.getBeginLoc()).second)
      Found.Repair = Drop;
    if (Drop)
      Found.Advice =
          "no device code names " + Name + ": make it a host variable";
  }
}

} // namespace cuda_tidy
