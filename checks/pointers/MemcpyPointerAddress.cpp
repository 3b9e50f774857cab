#include "checks/edit/Editor.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "checks/queries/PointerAddress.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::Role;

/// Whether no other use of a template or a helper means the address.
bool isAlwaysMistaken(const Unit &Code, const CopyEnd &Wrong) {
  bool IsEvident = !Wrong.Written.In->Caller &&
                   !Wrong.Written.In->Function->isTemplateInstantiation();
  return IsEvident ||
         everyContext(
             Code, *Wrong.Bare, &Run::Calls,
             [&](const Run &In, const ApiCall &Call) {
               std::optional<CallingContext> Found;
               auto IsIt = [&](const CopyEnd &Each) {
                 return isSameText(Each.Bare, Wrong.Bare);
               };
               for (const auto *Operand : {destinationOf(Call), sourceOf(Call)})
                 if (IsIt(endOf(Code, Call, Operand)))
                   Found = {Call.At.In,
                            llvm::any_of(mistakenEnds(Code, In, Call), IsIt)};
               return Found;
             });
}

void passBuffer(Editor &Edit, const CopyEnd &Wrong) {
  const Expr &Argument = expression(Wrong.Written);
  const Expr *Addressed = Wrong.addressed();
  Edit.require(Argument.getType()->isVoidPointerType() &&
               isAlwaysMistaken(Edit.Code, Wrong));
  std::string Buffer;
  if (!Wrong.pointsToPointer())
    Buffer = Edit.operand(*Addressed, Precedence::Postfix) + ".data()";
  else if (Addressed)
    Buffer = Edit.operand(*Addressed->IgnoreParens(), Precedence::Unary);
  else
    Buffer = "*" + Edit.operand(*Wrong.Bare, Precedence::Unary);
  if (Wrong.pointsToPointer() &&
      !Argument.getType()->getPointeeType().isAtLeastAsQualifiedAs(
          Wrong.data(), Edit.Code.AST))
    Buffer.insert(0, "(void *)");
  // Of the library's containers, only a vector has writable data() in C++11.
  Edit.require(Wrong.pointsToPointer() ||
               Wrong.Object->getAsCXXRecordDecl()->getName() == "vector" ||
               (Wrong.Operand->Role == Role::Source &&
                Wrong.Object->getAsCXXRecordDecl()->getName() != "valarray"));
  Edit.replace(Argument, Buffer);
}

} // namespace

void checkMemcpyPointerAddress(const Unit &Code, Warnings &Found) {
  for (const Run &In : Code.Log.Runs)
    for (const ApiCall &Call : In.Calls) {
      auto Ends = mistakenEnds(Code, In, Call);
      if (Ends.empty() || !happens(Code, In, Call))
        continue;
      const CopyEnd &First = Ends.front();
      bool Writes = First.Operand->Role == Role::Destination;
      Warning Report{
          First.Written.Stmt->getSourceRange(),
          quote(Code, *First.Bare) + " is the address of " +
              (First.pointsToPointer() ? "a pointer" : "a container") +
              ", not of its buffer; '" + Call.Entry->Name.str() +
              "' fails, or " + (Writes ? "overwrites" : "reads") +
              " that object and what lies next to it"};
      if (First.Written.In != Call.At.In)
        Report.Notes.push_back(
            {First.Operand->Expr->getBeginLoc(), "it is used here"});
      if (Ends.size() > 1)
        Report.Notes.push_back({Ends.back().Written.Stmt->getBeginLoc(),
                                "the source has the same mistake"});
      Editor Edit(Code);
      for (const CopyEnd &Each : Ends)
        passBuffer(Edit, Each);
      Report.Repair = Edit.finish(FixKind::RemovePointerAddress);
      Report.Advice = "pass the pointer to the data itself";
      Found.push_back(std::move(Report));
    }
}

} // namespace cuda_tidy
