#include "checks/edit/Editor.h"
#include "checks/symbols/Misallocation.h"
#include "checks/syntax/Source.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy {

static bool isQualifier(const Token &Word) {
  return Word.is(tok::raw_identifier) &&
         (Word.getRawIdentifier() == "__device__" ||
          Word.getRawIdentifier() == "__constant__");
}

std::optional<Fix> dropDeviceQualifier(const Unit &Code,
                                       const VarDecl &Variable,
                                       ArrayRef<Misallocation> All) {
  if (!isNeededOnHostOnly(Code, Variable) ||
      Variable.getMostRecentDecl() != &Variable || !Variable.isFileVarDecl() ||
      isa<VarTemplateSpecializationDecl>(Variable))
    return std::nullopt;
  // One qualifier covers all the variables of a declaration.
  llvm::SmallVector<const VarDecl *> Group;
  for (const VarDecl *Global : Code.Index.globals())
    if (Global->getBeginLoc() == Variable.getBeginLoc())
      Group.push_back(Global);
  auto Moves = [&](const VarDecl *Each) {
    return llvm::any_of(All,
                        [&](const Misallocation &Found) {
                          return Found.Variable == Each && Found.holdsPointer();
                        }) &&
           Each->getMostRecentDecl() == Each && isNeededOnHostOnly(Code, *Each);
  };
  std::optional<CharSourceRange> Whole =
      fileRange(Code, {Variable.getBeginLoc(), Group.back()->getEndLoc()});
  if (!Whole || llvm::any_of(Group, [](const VarDecl *Each) {
        return Each->getLocation().isMacroID();
      }))
    return std::nullopt;
  std::vector<Token> Tokens = rawTokens(Code, *Whole);
  auto Declarators = llvm::find_if(Tokens, [&](const Token &Each) {
    return Each.isOneOf(tok::star, tok::l_paren, tok::l_brace) ||
           Each.getLocation() == Group.front()->getLocation();
  });
  // A qualifier may also come from a macro of the user's, which must stay.
  size_t Qualifiers = llvm::count_if(Variable.attrs(), [](const Attr *Each) {
    return isa<CUDADeviceAttr, CUDAConstantAttr>(Each) && !Each->isImplicit();
  });
  if (size_t(llvm::count_if(Tokens, isQualifier)) != Qualifiers)
    return std::nullopt;

  Editor Edit(Code);
  if (llvm::all_of(Group, Moves)) {
    for (const Token &Each : llvm::make_filter_range(Tokens, isQualifier))
      Edit.remove(Each.getLocation());
    return Edit.finish(FixKind::DropDeviceQualifier);
  }

  auto Between = [&](SourceLocation From, SourceLocation To) {
    return characters(Code, CharSourceRange::getCharRange(From, To));
  };
  std::string HostSpecifiers;
  for (auto Each = Tokens.begin(); Each != Declarators; ++Each)
    if (!isQualifier(*Each))
      HostSpecifiers += Between(Each->getLocation(), Each[1].getLocation());
  llvm::SmallVector<StringRef> ForHost, ForDevice;
  SourceLocation Start = Declarators->getLocation();
  for (const VarDecl *Each : Group) {
    SourceLocation End = Edit.need(fileRange(Code, Each->getEndLoc())).getEnd();
    (Moves(Each) ? ForHost : ForDevice)
        .push_back(Between(Start, End).ltrim(", \t\r\n"));
    Start = End;
  }
  StringRef Text = characters(Code, *Whole);
  // Comments, directives and composite types are not taken apart.
  Edit.require(Text.find_first_of("#/") == StringRef::npos &&
               Text.split('=').first.find_first_of("<{(") == StringRef::npos);
  Edit.replace(*Whole,
               (StringRef(HostSpecifiers).rtrim() + " " +
                llvm::join(ForHost, ", ") + ";" + lineEnding(Code, Start) +
                indentation(Code, Whole->getBegin()) +
                Between(Whole->getBegin(), Declarators->getLocation()).rtrim() +
                " " + llvm::join(ForDevice, ", "))
                   .str());
  return Edit.finish(FixKind::DropDeviceQualifier);
}

} // namespace cuda_tidy
