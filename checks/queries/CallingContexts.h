// The calling contexts of a piece of code: where a value was spelled in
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
  return {Other, At.In, At.Order, At.Path};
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

/// One chain of calls to the code that a fix would edit.
struct CallingContext {
  const Frame *In;
  bool WantsEdit;
};
/// Whether every context wants the edit. A run that starts in a helper knows
/// nothing of its arguments, so the helper's callers speak for it if they are
/// all in view.
bool allAgree(const Unit &Code, llvm::ArrayRef<CallingContext> Contexts);

/// The runs that go through the function that holds this text, in any instance
/// of its template. For text outside functions, all runs.
llvm::ArrayRef<const Run *> runsThrough(const Unit &Code,
                                        const clang::Stmt &Written);

/// allAgree() over the events that an edit of this text could affect. ContextOf
/// takes the run and the event, and gives nothing for one that it does not.
template <class Event, class Function>
bool everyContext(const Unit &Code, const clang::Stmt &Edited,
                  std::vector<Event> Run::*Events, Function ContextOf) {
  llvm::SmallVector<CallingContext> Contexts;
  for (const Run *Each : runsThrough(Code, Edited))
    for (const Event &Logged : Each->*Events)
      if (std::optional<CallingContext> Found = ContextOf(*Each, Logged))
        Contexts.push_back(*Found);
  return allAgree(Code, Contexts);
}

/// Whether Wants(run, event) holds in every calling context of the statement.
template <class Event, class Function>
bool everyContextOf(const Unit &Code, std::vector<Event> Run::*Events,
                    const Site &Edited, Function Wants) {
  return everyContext(
      Code, *Edited.Stmt, Events, [&](const Run &In, const Event &Logged) {
        return isSameText(Logged.At.Stmt, Edited.Stmt)
                   ? std::optional(
                         CallingContext{Logged.At.In, Wants(In, Logged)})
                   : std::nullopt;
      });
}

} // namespace cuda_tidy
