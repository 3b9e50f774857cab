#include "checks/lifetimes/UnsetRelease.h"
#include "checks/edit/Editor.h"
#include "checks/lifetimes/Releases.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"

using namespace clang;

namespace cuda_tidy {

/// Whether the pointer was meant to get memory, which is cuda-lost-allocation.
static bool lostItsAllocation(const Run &In, const Value &Pointer) {
  return llvm::any_of(In.Accesses,
                      [&](const Access &Use) {
                        return Use.Pointer.isUnset() &&
                               Use.Pointer.Names == Pointer.Names;
                      }) ||
         llvm::any_of(In.Calls, [&](const ApiCall &Call) {
           Value Slot = Call.value(api::Role::Slot);
           return Call.Allocated &&
                  (Slot.isUnset() || isa_and_present<ParmVarDecl>(Slot.Names));
         });
}

static std::optional<Fix> startAsNull(const Unit &Code, const Value &Pointer) {
  const auto *Local = dyn_cast<VarDecl>(Pointer.Names);
  const DeclStmt *Declaration = Local ? declarationOf(*Local) : nullptr;
  if (!Declaration || !Local->getType()->isPointerType())
    return std::nullopt;
  Editor Edit(Code);
  // A jump must not pass an initialization.
  Edit.require(!anyNode(Code.Index.function(Declaration)->getBody(),
                        [&](const Stmt &Node) {
                          return isa<LabelStmt, SwitchCase>(Node) &&
                                 Node.getBeginLoc() > Local->getLocation();
                        }));
  Edit.append(Local->getSourceRange(),
              Code.AST.getLangOpts().CPlusPlus11 ? " = nullptr" : " = 0");
  return Edit.finish(FixKind::StartAsNull);
}

void findUnsetReleases(const Unit &Code, const Run &In, Warnings &Found) {
  for (const Release &Freed : In.Releases) {
    const Value &Pointer = Freed.Pointer;
    if (In.IsDamaged || Pointer.Is != Value::Uninitialized || !Pointer.Names ||
        !isCudaFamily(Freed.As) || lostItsAllocation(In, Pointer) ||
        !happens(Code, In, Freed))
      continue;
    // Intent: a branch that cannot be read may test whether it was set.
    if (llvm::any_of(branches(Freed.At.Path), [](const BranchCondition &Taken) {
          return Taken.Is == BranchCondition::Choice &&
                 !Taken.Condition->hasOnly(Origin::Outside | Origin::Status);
        }))
      continue;
    Found.push_back(
        {pointerSite(Freed).Stmt->getSourceRange(),
         "'" + Pointer.Names->getNameAsString() +
             "' is released, but was never set; the call fails, or frees "
             "another buffer",
         {{Pointer.Names->getLocation(), "declared here"}},
         startAsNull(Code, Pointer),
         "let it start as null, or delete the release"});
  }
}

} // namespace cuda_tidy
