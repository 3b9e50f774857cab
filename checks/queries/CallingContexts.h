// The ways in which runs reach a piece of code: where a value was spelled along
// one of them, and whether all of them call for the same edit.
#pragma once

#include "checks/queries/Check.h"
#include "checks/syntax/Nodes.h"

namespace cuda_tidy {

/// The expression at a site that holds one.
inline const clang::Expr &expression(const Site &At) {
  return *llvm::cast<clang::Expr>(At.Stmt);
}
/// Another piece of the code that runs at the same point.
inline Site beside(const Site &At, const clang::Stmt *Other) {
  return {Other, At.In, At.Order};
}

/// If the expression is a stable parameter, the caller's argument for it.
Site passedFor(const Unit &Code, const Site &Use);
/// Follows passedFor() as far as it leads, but not out of the frame Limit.
Site spelled(const Unit &Code, Site Use, const Frame *Limit = nullptr);
/// Likewise, and also from stable variables to their initializers.
Site defined(const Unit &Code, Site Use);

/// The innermost frame that both are within; null for different runs.
const Frame *commonFrame(const Site &One, const Site &Other);
/// The statement of Outer during which Inner runs.
Site seenFrom(const Frame *Outer, Site Inner);

/// The expression to warn at for a use that is wrong only because of what
/// happened at Cause. Like blame(), but it stays in the frame that holds both.
Site blameSince(const Site &Cause, const Value &Misused, const Site &Use);

/// The launch or call through which host code causes the access.
inline const Site &hostSite(const Access &Use) {
  return Use.Launch ? Use.Launch : Use.At;
}

/// Calls Inspect on each run, for a check whose fixes rest on what came before
/// the mistake. A helper's own run lacks that, so its warning without a fix
/// gives way to one with a fix from a caller's run.
void inspectRuns(const Unit &Code, Warnings &Found,
                 llvm::function_ref<void(const Run &)> Inspect);

/// One way of reaching the code that a fix would edit.
struct CallingContext {
  const Frame *In;
  bool WantsEdit;
};
/// Whether every way wants the edit. A run that starts in a helper knows
/// nothing of its arguments, so the helper's callers speak for it if they are
/// all in view.
bool allAgree(const Unit &Code, llvm::ArrayRef<CallingContext> Contexts);

/// allAgree() over the entries of every run. Judge takes the run and the entry,
/// and gives no way for one that the edit would not affect.
template <class Entry, class Function>
bool everyContext(const Unit &Code, std::vector<Entry> Run::*Entries,
                  Function Judge) {
  llvm::SmallVector<CallingContext> Contexts;
  for (const Run &Each : Code.Log.Runs)
    for (const Entry &Logged : Each.*Entries)
      if (std::optional<CallingContext> Found = Judge(Each, Logged))
        Contexts.push_back(*Found);
  return allAgree(Code, Contexts);
}

/// Whether Wants(run, entry) holds for every way of reaching the statement.
template <class Entry, class Function>
bool everyContextOf(const Unit &Code, std::vector<Entry> Run::*Entries,
                    const Site &Edited, Function Wants) {
  return everyContext(Code, Entries, [&](const Run &In, const Entry &Logged) {
    return isSameText(Logged.At.Stmt, Edited.Stmt)
               ? std::optional(CallingContext{Logged.At.In, Wants(In, Logged)})
               : std::nullopt;
  });
}

} // namespace cuda_tidy
