#include "checks/queries/PathNotes.h"
#include "checks/symbols/SymbolEdits.h"

using namespace clang;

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

void checkKindAsOffset(const Unit &Code, Warnings &Out) {
  std::vector<SymbolCall> Calls = symbolCalls(Code);
  for (const SymbolCall &Call : Calls) {
    const Expr *Offset = written(Call, api::Role::Offset);
    if (Offset && api::isCopyKind(*Offset)) {
      Editor Edit(Code);
      // This one is 0: it works as an offset, and would fail as the kind.
      Edit.require(constantValue(Code.AST, *Offset) !=
                   llvm::to_underlying(api::CopyKind::HostToHost));
      if (written(Call, api::Role::Kind))
        Edit.replace(*Offset, "0");
      else if (SourceLocation Body =
                   inMacroBody(Code, Call, Offset->getBeginLoc(), Calls);
               Body.isValid())
        Edit.insert(Body, "0, ");
      else
        Edit.insertArgument(*Call.Expr,
                            *Call.Entry->position(api::Role::Offset), "0");
      Out.push_back(warn(Code, Call, *Offset));
      Out.back().Repair = Edit.finish(FixKind::InsertOffset);
      continue;
    }
    for (const ApiCall *Context : Call.Contexts)
      for (const Handoff *Passed = Context->value(api::Role::Offset).Passed;
           Passed; Passed = Passed->Previous)
        if (api::isCopyKind(*Passed->Argument)) {
          Out.push_back(warn(Code, Call, *Passed->Argument));
          Out.back().Notes.push_back({Call.Expr->getBeginLoc(), "copied here"});
        }
  }
}

} // namespace cuda_tidy
