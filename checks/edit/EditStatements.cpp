// The editor's edits of whole statements: braces, indentation, line endings.
#include "checks/edit/Checker.h"
#include "checks/edit/Directives.h"
#include "checks/edit/Editor.h"
#include "checks/edit/NewNames.h"
#include "checks/syntax/Nodes.h"
#include "checks/syntax/Source.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cuda_tidy {
namespace {

bool isBlank(StringRef Text) { return Text.trim().empty(); }

/// Several uses in one statement can ask for the same preparation.
void appendOnce(Lines &To, const Lines &New) {
  if (std::search(To.begin(), To.end(), New.begin(), New.end()) == To.end())
    llvm::append_range(To, New);
}

/// The `)`, `else`, `do` or `:` before a statement that stands alone.
SourceLocation endOfHeader(const Statement &Alone) {
  if (const auto *If = dyn_cast<IfStmt>(Alone.Parent))
    return If->getElse() == Alone.Node ? If->getElseLoc() : If->getRParenLoc();
  if (const auto *For = dyn_cast<ForStmt>(Alone.Parent))
    return For->getRParenLoc();
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(Alone.Parent))
    return Range->getRParenLoc();
  if (const auto *While = dyn_cast<WhileStmt>(Alone.Parent))
    return While->getRParenLoc();
  if (const auto *Do = dyn_cast<DoStmt>(Alone.Parent))
    return Do->getDoLoc();
  const auto *Case = dyn_cast<SwitchCase>(Alone.Parent);
  return Case ? Case->getColonLoc() : SourceLocation();
}

/// Whether a jump may pass the statement, and so a new declaration.
bool mayBeJumpedOver(const Unit &Code, const Statement &Place) {
  return isa_and_nonnull<SwitchStmt>(Code.Index.parent(Place.Parent)) ||
         llvm::any_of(Place.Parent->children(), llvm::IsaPred<LabelStmt>);
}

/// Whether the statement is a macro that goes on with further statements, which
/// braces would take under the condition.
bool spillsOver(const Unit &Code, const Statement &Alone) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  const Stmt *Block = Alone.Parent;
  while (Block && !isa<CompoundStmt>(Block))
    Block = Code.Index.parent(Block);
  return Block && llvm::any_of(Block->children(), [&](const Stmt *Each) {
           return !isa<NullStmt>(Each) &&
                  Sources.getExpansionLoc(Each->getBeginLoc()) ==
                      Alone.Range.getBegin();
         });
}

/// The start of the `#pragma` lines that belong to a statement.
SourceLocation abovePragmas(const Unit &Code, SourceLocation Start) {
  for (;;) {
    StringRef Before = lineBefore(Code, Start);
    if (!isBlank(Before) ||
        Code.AST.getSourceManager().getSpellingLineNumber(Start) == 1)
      return Start;
    SourceLocation Above = Start.getLocWithOffset(-int(Before.size()) - 1);
    StringRef Line = lineBefore(Code, Above).ltrim();
    if (!Line.starts_with("#") ||
        !Line.drop_front().ltrim().starts_with("pragma"))
      return Start;
    Start = Above.getLocWithOffset(-int(Line.size()));
  }
}

/// What the OpenMP directives above a statement ask of new lines beside it.
struct Governance {
  bool AllowsLines = true;
  /// The lines belong under the directive too, and so into a block.
  bool TakesBlock = false;
  /// Where the lines go that come before the statement.
  SourceLocation Start;
};

Governance governanceOf(const Unit &Code, const Statement &Place) {
  ArrayRef<OpenMPDirective> Above = directivesAbove(Code, *Place.Node);
  SourceLocation Start = Place.Range.getBegin();
  if (Above.empty())
    return {true, false, abovePragmas(Code, Start)};
  const OpenMPDirective &Last = Above.back();
  if (!Last.needsLoop())
    return {!Last.has("atomic"), !Last.standsAlone(), Start};
  // Around a loop that an existing team shares, each thread would run them.
  bool RunsOnce = (Last.has("parallel") || !Last.has("for")) &&
                  llvm::all_of(Above.drop_back(),
                               std::mem_fn(&OpenMPDirective::standsAlone));
  bool IsConditional =
      characters(Code,
                 CharSourceRange::getCharRange(Last.Range.getEnd(), Start))
          .contains('#');
  return {RunsOnce && !IsConditional, false, Last.Range.getBegin()};
}

/// The blanks around a statement that ends the line of its `if` or loop, or has
/// a one-line block to itself. With more lines, it gets a line of its own.
std::optional<std::pair<CharSourceRange, CharSourceRange>>
marginsOnSharedLine(const Unit &Code, const Statement &Place) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  SourceLocation Start = Place.Range.getBegin(), End = Place.Range.getEnd();
  StringRef Before = lineBefore(Code, Start), After = lineAfter(Code, End);
  if (isBlank(Before) || characters(Code, Place.Range).contains('\n') ||
      Place.Parent->getBeginLoc().isMacroID())
    return std::nullopt;
  auto Left = CharSourceRange::getCharRange(
      Start.getLocWithOffset(int(Before.rtrim().size()) - int(Before.size())),
      Start);
  if (const auto *Block = dyn_cast<CompoundStmt>(Place.Parent)) {
    if (Block->size() != 1 || !Before.rtrim().ends_with("{") ||
        !After.ltrim().starts_with("}") ||
        !isBlank(After.ltrim().drop_front().ltrim(';')))
      return std::nullopt;
    return std::pair(Left,
                     CharSourceRange::getCharRange(End, Block->getRBracLoc()));
  }
  SourceLocation Opening = Place.Parent->getBeginLoc();
  if (!isBlank(After) || isa<SwitchCase, LabelStmt>(Place.Parent) ||
      !isBlank(lineBefore(Code, Opening)) ||
      Sources.getSpellingLineNumber(Opening) !=
          Sources.getSpellingLineNumber(Start) ||
      Before.contains("else"))
    return std::nullopt;
  return std::pair(Left, CharSourceRange::getCharRange(End, End));
}

/// The statement's characters, with its line if it has that to itself.
CharSourceRange withLine(const Unit &Code, CharSourceRange Range) {
  StringRef Before = lineBefore(Code, Range.getBegin());
  StringRef After = lineAfter(Code, Range.getEnd());
  size_t Blanks = After.size() - After.ltrim().size();
  if (isBlank(After))
    Range.setBegin(Range.getBegin().getLocWithOffset(
        int(Before.rtrim().size()) - int(Before.size())));
  if (isBlank(After) && isBlank(Before))
    Blanks += *After.end() == '\r' ? 2 : 1;
  Range.setEnd(Range.getEnd().getLocWithOffset(Blanks));
  return Range;
}

/// Whether the expression names something that the statement itself declares.
bool usesNameFrom(const Unit &Code, const Expr &Part, const Statement &Holder) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  return anyNode(&Part, [&](const Stmt &Node) {
    const auto *Name = dyn_cast<DeclRefExpr>(&Node);
    return Name && Name->getDecl()->getLocation().isValid() &&
           Sources.isPointWithin(
               Sources.getExpansionLoc(Name->getDecl()->getLocation()),
               Holder.Range.getBegin(), Holder.Range.getEnd());
  });
}

/// Whether the call, alone or in its checker, is all that a statement holds.
bool isWholeStatement(const Unit &Code, const CallExpr &Call) {
  auto Holder = statementOf(Code, Call);
  auto Range = fileRange(Code, Call.getSourceRange());
  if (!Holder || !Range)
    return false;
  const auto *Whole = dyn_cast<Expr>(Holder->Node);
  return (Whole && Whole->IgnoreParenCasts() == &Call &&
          fileRange(Code, Whole->getSourceRange())) ||
         checkerOf(Code, Call);
}

} // namespace

bool Editor::layOut(const StatementChange &Planned,
                    std::vector<Change> &Out) const {
  const SourceManager &Sources = Code.AST.getSourceManager();
  const Statement &Place = Planned.Of;
  bool IsInBlock = isa<CompoundStmt>(Place.Parent);
  bool IsLabelled = isa<SwitchCase, LabelStmt>(Place.Parent);
  size_t Count = Planned.Before.size() + Planned.After.size() +
                 (Planned.Instead ? Planned.Instead->size() : 1);
  if (!IsInBlock && !IsLabelled && spillsOver(Code, Place))
    return false;
  Governance Ruled = governanceOf(Code, Place);
  if (!Ruled.AllowsLines)
    return false;
  if (Count == 0) {
    Out.push_back(IsInBlock && !Ruled.TakesBlock
                      ? Change{withLine(Code, Place.Range), ""}
                      : Change{Place.Range, "{}"});
    return true;
  }
  // The new statement may be a macro that ends in a brace, which with its
  // semicolon would cut off the `else`.
  const auto *If = dyn_cast<IfStmt>(Place.Parent);
  bool NeedsBraces = Count == 1
                         ? If && If->getElse() && If->getThen() == Place.Node
                         : !IsInBlock || mayBeJumpedOver(Code, Place);
  if (isa<DeclStmt>(Place.Node) && (IsInBlock || IsLabelled))
    NeedsBraces = false;

  NeedsBraces |= Count > 1 && Ruled.TakesBlock;

  SourceLocation Start = Ruled.Start;
  SourceLocation End = Place.Range.getEnd();
  const auto *Attributed = dyn_cast<AttributedStmt>(Place.Node);
  StringRef Indent =
      indentation(Code, Attributed ? Attributed->getSubStmt()->getBeginLoc()
                                   : Place.Range.getBegin());
  StringRef Rest = lineAfter(Code, End);
  bool EndsLine = isBlank(Rest) || Rest.ltrim().starts_with("//");
  bool StartsLine = isBlank(lineBefore(Code, Start));
  std::string NewLine = lineEnding(Code, Start).str();
  std::string Break = StartsLine ? NewLine + Indent.str() : " ";
  if (auto Margins =
          Count > 1 ? marginsOnSharedLine(Code, Place) : std::nullopt) {
    Break = NewLine + Indent.str() + indentationStep(Code, *Place.Node);
    Out.push_back({Margins->first, (IsInBlock ? "" : " {") + Break, -2});
    Out.push_back({Margins->second,
                   NewLine + Indent.str() + (IsInBlock ? "" : "}"),
                   int(characters(Code, Place.Range).size()) + 1});
    StartsLine = true;
    NeedsBraces = EndsLine = false;
  }
  auto Trimmed = [&](StringRef Line) {
    return (StartsLine ? Line : Line.ltrim()).str();
  };
  auto At = [](SourceLocation Where) {
    return CharSourceRange::getCharRange(Where, Where);
  };

  // The opening brace joins the line of the `if` or the loop, where it can.
  SourceLocation Header = NeedsBraces ? endOfHeader(Place) : SourceLocation();
  SourceLocation Brace = Header.isInvalid()
                             ? Header
                             : Lexer::getLocForEndOfToken(
                                   Sources.getExpansionRange(Header).getEnd(),
                                   0, Sources, Code.AST.getLangOpts());
  bool JoinsHeader =
      StartsLine && Brace.isValid() &&
      !characters(Code, CharSourceRange::getCharRange(Brace, Start))
           .contains('#');
  std::string Outer = Break;
  // A #pragma may stand further left than its statement.
  StringRef Present = indentation(Code, Start);
  std::string Missing = Indent.substr(Present.size()).str();
  if (NeedsBraces && !JoinsHeader && StartsLine && Missing.empty() &&
      !characters(Code, Place.Range).contains('\n'))
    Break += indentationStep(Code, *Place.Node);

  std::string Opening, Closing;
  for (const std::string &Line : Planned.Before)
    Opening += Missing + Trimmed(Line) +
               (Missing.empty() ? Break : NewLine + Present.str());
  for (const std::string &Line : Planned.After)
    Closing += Break + Trimmed(Line);

  if (JoinsHeader) {
    bool IsElse = If && If->getElse() == Place.Node;
    Out.push_back({At(Brace), " {"});
    Closing +=
        NewLine +
        indentation(Code, IsElse ? Header : Place.Parent->getBeginLoc()).str() +
        "}";
  } else if (NeedsBraces) {
    Opening.insert(0, "{" + Break);
    Closing += Outer + "}";
  }

  if (!Opening.empty())
    Out.push_back({At(Start), Opening, -1});
  if (Planned.Instead)
    Out.push_back(
        {CharSourceRange::getCharRange(Start, End),
         llvm::join(llvm::map_range(*Planned.Instead, Trimmed), Break)});
  // A comment stays with its statement. Of two statements that end together,
  // the inner one closes first.
  if (!Closing.empty())
    Out.push_back(
        {At(StartsLine && EndsLine ? End.getLocWithOffset(Rest.size()) : End),
         Closing, int(characters(Code, Place.Range).size())});
  return true;
}

Editor::StatementChange *Editor::changeOf(const Stmt &Inside) {
  auto Holder = statementOf(Code, Inside);
  if (!Holder) {
    spoil();
    return nullptr;
  }
  for (StatementChange &Planned : Statements)
    if (Planned.Of.Range.getAsRange() == Holder->Range.getAsRange())
      return &Planned;
  return &Statements.emplace_back(StatementChange{*Holder});
}

void Editor::insertBefore(const Stmt &Inside, const Lines &New) {
  if (StatementChange *Planned = changeOf(Inside))
    appendOnce(Planned->Before, New);
}

void Editor::insertAfter(const Stmt &Inside, const Lines &New) {
  if (StatementChange *Planned = changeOf(Inside)) {
    require(
        !isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(Planned->Of.Node));
    appendOnce(Planned->After, New);
  }
}

void Editor::replaceStatement(const Stmt &Inside, const Lines &New) {
  if (StatementChange *Planned = changeOf(Inside)) {
    require(!Planned->Instead || *Planned->Instead == New);
    // Directives within it may guard other code, or be half of an #if.
    require(llvm::none_of(
        rawTokens(Code, Planned->Of.Range), [&](const Token &Each) {
          return Each.is(tok::hash) &&
                 !lineAfter(Code, Each.getLocation()).contains("pragma");
        }));
    Planned->Instead = New;
  }
}

std::string Editor::defer(StringRef Stem, StringRef Verb, StringRef Parameters,
                          const Lines &Body, const Expr &For) {
  // Nothing can stand between an `else` and its `if`.
  std::optional<Statement> Holder = statementOf(Code, For);
  while (Holder && isa<IfStmt>(Holder->Node) && isa<IfStmt>(Holder->Parent) &&
         cast<IfStmt>(Holder->Parent)->getElse() == Holder->Node)
    Holder = statementOf(Code, *Holder->Parent);
  if (!Holder) {
    spoil();
    return {};
  }
  require(!Parameters.empty() || !usesNameFrom(Code, For, *Holder));
  bool IsSnakeCase = Stem.contains('_') || Stem.size() == 1;
  std::string Name =
      IsSnakeCase
          ? freshName(Code, (Verb + "_" + Stem.trim('_')).str(), "", For)
          : freshName(Code, Verb, Stem, For);
  Lines Declaration{"auto " + Name + " = [&]" +
                    (Parameters.empty() ? "" : "(" + Parameters.str() + ")") +
                    " {"};
  std::string Step = indentationStep(Code, For);
  for (const std::string &Line : Body)
    Declaration.push_back(Step + Line);
  Declaration.emplace_back("};");
  insertBefore(*Holder->Node, Declaration);
  return Name;
}

void Editor::deleteCall(const CallExpr &Call) {
  if (isWholeStatement(Code, Call))
    replaceStatement(Call, {});
  else
    replace(Call, isDiscarded(Code, Call) ? "(void)0" : "cudaSuccess");
}

void Editor::replaceCheckedCall(const CallExpr &Call, StringRef New) {
  if (isDiscarded(Code, Call))
    return replace(Call, New);
  require(isWholeStatement(Code, Call));
  replaceStatement(Call, {New.str() + ";"});
}

} // namespace cuda_tidy
