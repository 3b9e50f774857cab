#include "checks/queries/PathNotes.h"
#include "checks/symbols/SymbolEdits.h"
#include "checks/syntax/Matchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {

static Warning warn(const Unit &Code, const SymbolCall &Call,
                    const Expr &Kind) {
  Warning Found{Kind.getSourceRange(),
                quote(Code, Kind) + " is taken as the offset in bytes of '" +
                    Call.Entry->Name.str() +
                    "', so the copy fails or moves the wrong bytes"};
  Found.Advice = "pass the offset 0 before the kind";
  return Found;
}

static std::optional<Fix> insertOffset(const Unit &Code, const SymbolCall &Call,
                                       const Expr &Kind,
                                       ArrayRef<SymbolCall> All) {
  Editor Edit(Code);
  // This one is 0: it works as an offset, and would fail as the kind.
  Edit.require(constantValue(Code.AST, Kind) !=
               llvm::to_underlying(api::CopyKind::HostToHost));
  if (written(Call, api::Role::Kind))
    Edit.replace(Kind, "0");
  else if (SourceLocation Body =
               inMacroBody(Code, Call, Kind.getBeginLoc(), All);
           Body.isValid())
    Edit.insert(Body, "0, ");
  else
    Edit.insertArgument(*Call.Expr, *Call.Entry->position(api::Role::Offset),
                        "0");
  return Edit.finish(FixKind::InsertOffset);
}

void checkKindAsOffset(const Unit &Code, Warnings &Out) {
  auto CopyKind = expr(isCopyKind()).bind("kind");
  auto KindAsOffset = callExpr(hasArgumentFor(api::Role::Offset, CopyKind));

  std::vector<SymbolCall> Calls = symbolCalls(Code);
  for (const SymbolCall &Call : Calls) {
    if (const auto *Kind =
            selectNode<Expr>("kind", KindAsOffset, Call.Expr, Code.AST)) {
      Out.push_back(warn(Code, Call, *Kind));
      Out.back().Repair = insertOffset(Code, Call, *Kind, Calls);
      continue;
    }
    for (const ApiCall *Event : Call.Events)
      for (const Handoff *Passed = Event->value(api::Role::Offset).Passed;
           Passed; Passed = Passed->Previous)
        if (isMatch(CopyKind, Passed->Argument, Code.AST)) {
          Out.push_back(warn(Code, Call, *Passed->Argument));
          Out.back().Notes.push_back({Call.Expr->getBeginLoc(), "copied here"});
        }
  }
}

} // namespace cuda_tidy
