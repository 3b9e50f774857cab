#include "checks/module/Emit.h"
#include "checks/FrontEnd.h"
#include "checks/syntax/Postponed.h"
#include "clang-tidy/ClangTidyCheck.h"

using namespace clang;

namespace cuda_tidy {
namespace {

bool isSame(const std::optional<Fix> &A, const std::optional<Fix> &B) {
  return A && B && A->Kind == B->Kind &&
         llvm::equal(A->Edits, B->Edits,
                     [](const FixItHint &X, const FixItHint &Y) {
                       return X.RemoveRange.getAsRange() ==
                                  Y.RemoveRange.getAsRange() &&
                              X.CodeToInsert == Y.CodeToInsert;
                     });
}

bool holds(const FunctionDecl &Function, SourceLocation Where) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  CharSourceRange Range = Sources.getExpansionRange(Function.getSourceRange());
  return Sources.isPointWithin(Where, Range.getBegin(), Range.getEnd());
}

bool isInDamagedFunction(const Unit &Code, SourceLocation Where) {
  return Code.AST.getDiagnostics().hasErrorOccurred() &&
         llvm::any_of(llvm::concat<const FunctionDecl *const>(
                          Code.Index.functions(), Code.Index.templates()),
                      [&](const FunctionDecl *Function) {
                        return Code.Declared.isDamaged(*Function) &&
                               holds(*Function, Where);
                      });
}

/// A fix in a template must suit the instances that were not made, too.
bool mayAffectSkippedInstance(const Unit &Code, SourceLocation Where) {
  const Postponed &Instances = Postponed::current();
  return (Instances.HasLeftOut ||
          llvm::any_of(Instances.Kernels,
                       std::mem_fn(&FunctionDecl::hasSkippedBody))) &&
         llvm::any_of(Code.Index.templates(), [&](const FunctionDecl *Each) {
           return holds(*Each, Where);
         });
}

bool canApply(const Unit &Code, const Fix &Repair) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  return !Repair.Edits.empty() &&
         llvm::all_of(Repair.Edits, [&](const FixItHint &Edit) {
           SourceLocation Where = Edit.RemoveRange.getBegin();
           // An editor drops the edits outside the open file.
           return Where.isValid() && Where.isFileID() &&
                  Edit.RemoveRange.getEnd().isFileID() &&
                  (FrontEnd::current() ? !Sources.isInSystemHeader(Where)
                                       : Sources.isInMainFile(Where)) &&
                  !isInDamagedFunction(Code, Where) &&
                  !mayAffectSkippedInstance(Code, Where);
         });
}

/// A macro's argument needs no trail of expansions, and clang-tidy would hide a
/// warning inside a system header's macro, such as INT_MAX.
SourceLocation placeOf(const SourceManager &Sources, SourceLocation Where) {
  SourceLocation InFile = Sources.getFileLoc(Where);
  return InFile == Sources.getSpellingLoc(Where) ||
                 Sources.isInSystemMacro(Where)
             ? InFile
             : Where;
}

/// The rules that hold for the fixes of every check.
void screen(const Unit &Code, Warning &Shown) {
  // A fix whose rival cannot be applied is still not the only reading.
  if (Shown.Repair && !Shown.Alternatives.empty())
    Shown.Repair->IsGuess = true;
  if (Shown.Repair && !canApply(Code, *Shown.Repair))
    Shown.Repair.reset();
  llvm::erase_if(Shown.Alternatives,
                 [&](const Fix &Other) { return !canApply(Code, Other); });
}

void show(tidy::ClangTidyCheck &Check, const Unit &Code, const Warning &Shown) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  SourceLocation Where = placeOf(Sources, Shown.Range.getBegin());
  const std::optional<Fix> &Repair = Shown.Repair;
  FrontEnd *Host = FrontEnd::current();
  bool IsOnNote = Repair && (Repair->IsGuess ||
                             describe(Repair->Kind).Place == FixPlace::Note);
  {
    DiagnosticBuilder Main = Check.diag(Where, "%0");
    Main << Shown.Text << Shown.Range;
    if (Repair && !IsOnNote)
      Main << llvm::ArrayRef(Repair->Edits);
  }
  for (const Warning::Note &Each : Shown.Notes)
    if (Each.Where.isValid())
      Check.diag(placeOf(Sources, Each.Where), "%0", DiagnosticIDs::Note)
          << Each.Text;
  auto Note = [&](const Fix &Offered, bool HasEdits) {
    Check.diag(Where, "%0", DiagnosticIDs::Note)
        << (Offered.Explanation.empty() ? describe(Offered.Kind).Summary
                                        : Offered.Explanation)
        << llvm::ArrayRef(Offered.Edits)
               .take_front(HasEdits ? Offered.Edits.size() : 0);
  };
  auto Announce = [&](const Fix &Offered, bool IsAlternative) {
    SourceLocation InFile = Sources.getFileLoc(Where);
    Host->Fixes.push_back({Sources.getFilename(InFile).str(),
                           Sources.getFileOffset(InFile), Offered.Kind,
                           IsAlternative});
  };
  if (IsOnNote)
    Note(*Repair, /*HasEdits=*/true);
  else if (!Repair && !Shown.Advice.empty())
    Check.diag(Where, "%0", DiagnosticIDs::Note) << Shown.Advice;
  if (Host && Repair)
    Announce(*Repair, /*IsAlternative=*/false);
  for (const Fix &Other : Shown.Alternatives) {
    // Stock clang-tidy cannot tell a likely fix from its rivals.
    Note(Other, /*HasEdits=*/Host);
    if (Host)
      Announce(Other, /*IsAlternative=*/true);
  }
}

} // namespace

void emit(tidy::ClangTidyCheck &Check, llvm::StringRef Name, const Unit &Code,
          Warnings Found) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  llvm::MapVector<SourceLocation, Warning *> ByPlace;
  for (Warning &Each : Found) {
    if (Each.Range.getBegin().isInvalid())
      continue;
    auto [First, IsNew] =
        ByPlace.try_emplace(Sources.getFileLoc(Each.Range.getBegin()), &Each);
    if (IsNew)
      continue;
    Warning &Shown = *First->second;
    if (!isSame(Shown.Repair, Each.Repair))
      Shown.Repair.reset();
    else
      Shown.Repair->IsGuess |=
          Each.Repair->IsGuess || !Each.Alternatives.empty();
  }
  for (auto &[Place, Shown] : ByPlace) {
    screen(Code, *Shown);
    show(Check, Code, *Shown);
    if (FrontEnd *Host = FrontEnd::current(); Host && !Shown->Witness.empty())
      Host->Witnesses.push_back({Sources.getFilename(Place).str(),
                                 Sources.getFileOffset(Place), Name.str(),
                                 Shown->Witness});
  }
}

} // namespace cuda_tidy
