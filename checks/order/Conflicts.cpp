#include "checks/order/Conflicts.h"
#include "checks/order/Overlap.h"
#include "checks/queries/Evidence.h"
#include "checks/syntax/Evaluation.h"
#include "checks/syntax/Nodes.h"
#include <set>

using namespace clang;

namespace cuda_tidy {

/// Of the accesses that one piece of work makes to one buffer, this many reads
/// and as many writes are compared.
constexpr unsigned MaxCompared = 6;

llvm::ArrayRef<const Access *> Conflicts::accessesOf(const Operation &Work) {
  if (!std::exchange(IsIndexed, true)) {
    std::map<std::tuple<const Operation *, const Region *, bool>,
             std::set<std::pair<int64_t, const Term *>>>
        Seen;
    for (const Access &Use : In.Accesses) {
      if (!Use.Queued || Use.Guard ||
          !Use.Queued->touches(Use.Pointer.region()))
        continue;
      auto &Places = Seen[{Use.Queued, Use.Pointer.Target, Use.Writes}];
      if (Places.size() < MaxCompared &&
          Places.insert({Use.Pointer.Offset, Use.Pointer.Index}).second)
        ByWork[Use.Queued].push_back(&Use);
    }
  }
  std::vector<const Access *> &All = ByWork[&Work];
  if (All.empty())
    for (const Operation *Captured : Work.Replayed)
      llvm::append_range(All, ByWork[Captured]);
  return All;
}

const Term *choicesOnWayTo(const Unit &Code, const Site &First,
                           const Site &Second) {
  const Term *All = nullptr;
  for (const BranchCondition &Taken :
       branches(First.Path, commonTail(First.Path, Second.Path)))
    if (Taken.Is == BranchCondition::Choice)
      All = Code.Numbers.both(Taken.Condition, All);
  return All;
}

bool Conflicts::bothHappen(const Operation &Earlier, const Site &Later) const {
  return happens(Code, In, Later, {}, choicesOnWayTo(Code, Earlier.At, Later));
}

const Access *
Conflicts::find(const Operation &Earlier, const Access &Later,
                llvm::function_ref<bool(const Access &)> Allowed) {
  const Site &OnHost = Later.Queued ? Later.Queued->At : Later.At;
  for (const Access *Use : accessesOf(Earlier))
    if (Use->Pointer.Target == Later.Pointer.Target &&
        (Use->Writes || Later.Writes) && !(Allowed && Allowed(*Use)) &&
        overlaps(Code, *Use, Later) && happens(Code, In, *Use) &&
        happens(Code, In, Later) && bothHappen(Earlier, OnHost))
      return Use;
  return nullptr;
}

/// As in `while (*flag == 0);`, which only another agent can end.
static bool onlyWaits(const Stmt &Loop) {
  const auto *While = dyn_cast<WhileStmt>(&Loop);
  return While && isa<NullStmt, CompoundStmt>(While->getBody()) &&
         While->getBody()->children().empty();
}

bool Conflicts::spins(const Operation &Work, bool OnHostMemory) {
  return llvm::any_of(accessesOf(Work), [&](const Access *Use) {
    const auto *Place = dyn_cast<Expr>(Use->At.Stmt);
    if (!Use->Launch || !Use->Reads || !Place ||
        (OnHostMemory && Use->Pointer.space() == Space::Device))
      return false;
    const Stmt *Loop = enclosingLoop(Code, *Place);
    const auto *Call = dyn_cast_if_present<CallExpr>(Use->Call);
    return isa_and_present<WhileStmt, DoStmt>(Loop) &&
           (Place->getType().isVolatileQualified() ||
            (Call && api::isAtomic(*Call)) ||
            (!Use->Pointer.Index && onlyWaits(*Loop)));
  });
}

} // namespace cuda_tidy
