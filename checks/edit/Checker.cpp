#include "checks/edit/Checker.h"
#include "checks/edit/CheckerSafety.h"
#include "checks/edit/Directives.h"
#include "checks/edit/Loops.h"
#include "checks/syntax/Evaluation.h"
#include "checks/syntax/Matchers.h"
#include "checks/syntax/Scope.h"
#include "checks/syntax/Source.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

/// Whether the token can be part of another argument and mean the same
/// anywhere.
bool isFiller(const Token &Each) {
  if (Each.is(tok::raw_identifier))
    return llvm::is_contained({"__FILE__", "__LINE__", "__func__",
                               "__FUNCTION__", "true", "false", "cudaSuccess"},
                              Each.getRawIdentifier());
  return Each.isLiteral() ||
         Each.isOneOf(tok::comma, tok::l_paren, tok::r_paren, tok::semi);
}

/// Visits the nodes of the statement that the checker contributes.
bool anyInChecker(const Unit &Code, const CallExpr &Call,
                  const Statement &Holder,
                  llvm::function_ref<bool(const Stmt &)> Matches) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  auto Copies = expansions(Code, Call);
  return llvm::any_of(Holder.Parent->children(), [&](const Stmt *Part) {
    return Part &&
           Sources.getExpansionLoc(Part->getBeginLoc()) ==
               Holder.Range.getBegin() &&
           anyNode(Part, [&](const Stmt &Node) {
             return Matches(Node) &&
                    llvm::none_of(Copies, [&](const Expr *Copy) {
                      return contains(Code, *Copy, Node);
                    });
           });
  });
}

/// The name, if the node is one that the statement does not declare itself.
const DeclRefExpr *outsideName(const Unit &Code, const Stmt &Node,
                               const Statement &Holder) {
  const auto *Name = dyn_cast<DeclRefExpr>(&Node);
  return Name && Name->getDecl()->getIdentifier() &&
                 Code.Index.isUserCode(*Name->getDecl()) &&
                 Code.AST.getSourceManager().getExpansionLoc(
                     Name->getDecl()->getLocation()) != Holder.Range.getBegin()
             ? Name
             : nullptr;
}

bool isValidAt(const Unit &Code, const CallExpr &Call, const Checker &Used,
               const Stmt &Near) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  Statement Holder = *statementOf(Code, Call);
  if (isa<DeclStmt>(Holder.Node) ||
      (Used.IsTiedToFunction &&
       Code.Index.function(&Call) != Code.Index.function(&Near)))
    return false;
  if (contains(Code, *Holder.Node, Near))
    return true;
  if (Holder.Node->getBeginLoc().isMacroID() &&
      !Code.PP.getMacroDefinitionAtLoc(
          &Code.AST.Idents.get(StringRef(Used.Before).split('(').first.trim()),
          Sources.getExpansionLoc(Near.getBeginLoc())))
    return false;
  return !anyInChecker(Code, Call, Holder, [&](const Stmt &Node) {
    if (const DeclRefExpr *Name = outsideName(Code, Node, Holder))
      return !meansSameAt(Code, *Name, Near);
    return isa<BreakStmt, ContinueStmt>(Node) && !isa<DoStmt>(Holder.Node);
  });
}

/// Whether a branch of the checker decides if the call is made.
bool isConditional(const Unit &Code, const Expr &Call,
                   const Statement &Holder) {
  for (const Stmt *Node = &Call, *Parent = nullptr;
       Node != Holder.Node && (Parent = Code.Index.parent(Node));
       Node = Parent) {
    const auto *Binary = dyn_cast<BinaryOperator>(Parent);
    if ((isa<IfStmt, ConditionalOperator>(Parent) ||
         (Binary && Binary->isLogicalOp())) &&
        *Parent->child_begin() != Node)
      return true;
  }
  return false;
}

/// Whether the checker makes its call in every build, and expects success.
bool canBeReused(const Unit &Code, const CallExpr &Call, const Checker &Used) {
  Statement Holder = *statementOf(Code, Call);
  // Before is a name, a parenthesis and the earlier arguments.
  StringRef Name = StringRef(Used.Before).split('(').first.trim();
  if (!alwaysEvaluates(Code, Name, StringRef(Used.Before).count(','),
                       Holder.Range.getBegin()) ||
      Name.ends_with("_NE") ||
      isConditional(Code, *expansions(Code, Call).front(), Holder))
    return false;
  return !anyInChecker(Code, Call, Holder, [&](const Stmt &Node) {
    const auto *Helper = dyn_cast<CallExpr>(&Node);
    const FunctionDecl *Callee = Helper ? Helper->getDirectCallee() : nullptr;
    if (Callee && Callee->hasBody() && Code.Index.isUserCode(*Callee))
      return anyReachable(Code, *Callee->getBody(), [&](const Stmt &Inner) {
        return objectsToSuccess(Code, Inner, /*InMacro=*/false);
      });
    return objectsToSuccess(Code, Node, /*InMacro=*/true);
  });
}

/// The calls that may have a checker, by their place. A call is examined when a
/// search first meets it, and forgotten if it can serve no search.
class CheckedCalls {
public:
  explicit CheckedCalls(const Unit &Code) : Code(Code) {
    auto StatusCall = callExpr(hasType(isRuntimeStatus())).bind("call");
    auto Caller = functionDecl(hasBody(eachNode(StatusCall))).bind("caller");
    for (const BoundNodes &Each :
         matchAmong(Caller, Code.Index.functions(), Code.AST)) {
      const auto *Call = Each.getNodeAs<CallExpr>("call");
      auto [File, Offset] = placeOf(*Call);
      Scopes[{File, Each.getNodeAs<FunctionDecl>("caller")}][Offset].push_back(
          Call);
      Scopes[{File, nullptr}][Offset].push_back(Call);
    }
  }

  /// The nearest valid checker in the function, or in the file if that is null.
  std::optional<Checker> nearest(const Stmt &Near, const FunctionDecl *In) {
    auto [File, Offset] = placeOf(Near);
    ByOffset &Calls = Scopes[{File, In}];
    // Those from First up to Last have been tried.
    auto Last = Calls.lower_bound(Offset), First = Last;
    while (First != Calls.begin() || Last != Calls.end()) {
      bool GoesBack =
          First != Calls.begin() &&
          (Last == Calls.end() ||
           Offset - std::prev(First)->first <= Last->first - Offset);
      auto Next = GoesBack ? --First : Last++;
      llvm::erase_if(Next->second, [&](const CallExpr *Call) {
        std::optional<Checker> Used = checker(*Call);
        return !Used || (!In && Used->IsTiedToFunction);
      });
      for (const CallExpr *Call : Next->second)
        if (isValidAt(Code, *Call, *checker(*Call), Near))
          return checker(*Call);
      if (Next->second.empty()) {
        if (Next == First)
          ++First;
        Calls.erase(Next);
      }
    }
    return std::nullopt;
  }

private:
  /// A macro or a template puts several calls at one offset.
  using ByOffset = std::map<unsigned, SmallVector<const CallExpr *, 1>>;

  std::pair<FileID, unsigned> placeOf(const Stmt &Node) const {
    return Code.AST.getSourceManager().getDecomposedExpansionLoc(
        Node.getBeginLoc());
  }

  std::optional<Checker> checker(const CallExpr &Call) {
    auto [Entry, IsNew] = Checkers.try_emplace(&Call);
    if (IsNew)
      if (auto Used = checkerOf(Code, Call);
          Used && canBeReused(Code, Call, *Used))
        Entry->second = Used;
    return Entry->second;
  }

  const Unit &Code;
  llvm::DenseMap<std::pair<FileID, const FunctionDecl *>, ByOffset> Scopes;
  llvm::DenseMap<const CallExpr *, std::optional<Checker>> Checkers;
};

} // namespace

std::optional<Checker> checkerOf(const Unit &Code, const CallExpr &Call) {
  auto Holder = statementOf(Code, Call);
  auto Inner = fileRange(Code, Call.getSourceRange());
  if (!Holder || !Inner || isDiscarded(Code, Call))
    return std::nullopt;
  auto InUserCall = hasWrittenParent(
      &Code, callExpr(callee(functionDecl(isUserCode(&Code)))));
  if (Holder->Node->getBeginLoc().isFileID() &&
      !isMatch(InUserCall, &Call, Code.AST))
    return std::nullopt;
  auto Before = CharSourceRange::getCharRange(Holder->Range.getBegin(),
                                              Inner->getBegin());
  auto After =
      CharSourceRange::getCharRange(Inner->getEnd(), Holder->Range.getEnd());
  std::vector<Token> Head = rawTokens(Code, Before);
  auto Arguments = ArrayRef(Head).drop_while([](const Token &Each) {
    return Each.isOneOf(tok::raw_identifier, tok::coloncolon);
  });
  if (Arguments.empty() || Arguments.size() == Head.size() ||
      Arguments.front().isNot(tok::l_paren) ||
      characters(Code, Before).split('(').first.trim() == "assert" ||
      !llvm::all_of(Arguments, isFiller) ||
      !llvm::all_of(rawTokens(Code, After), isFiller))
    return std::nullopt;

  auto OnOneLine = [&](CharSourceRange Range) {
    std::string Text;
    for (const Token &Each : rawTokens(Code, Range))
      if (Each.isNot(tok::semi))
        Text += Code.PP.getSpelling(Each) + (Each.is(tok::comma) ? " " : "");
    return Text;
  };
  bool IsTied = anyInChecker(Code, Call, *Holder, [&](const Stmt &Node) {
    const DeclRefExpr *Name = outsideName(Code, Node, *Holder);
    return (Name && Name->getDecl()->getParentFunctionOrMethod()) ||
           isa<ReturnStmt, GotoStmt, BreakStmt, ContinueStmt, CXXThisExpr>(
               Node);
  });
  return Checker{OnOneLine(Before), OnOneLine(After), IsTied};
}

std::optional<Checker> checkerAt(const Unit &Code, const Stmt &Near) {
  // The checker may name a variable, such as stderr, that no clause lists.
  if (restrictsVariables(Code, Near))
    return std::nullopt;
  if (!Code.Options.CheckingMacro.empty())
    return Checker{Code.Options.CheckingMacro + "(", ")"};
  auto &Calls = Code.Index.derived<CheckedCalls>(Code);
  // No jump may leave an OpenMP region.
  if (auto Own = Calls.nearest(Near, Code.Index.function(&Near));
      Own && (!Own->IsTiedToFunction || directivesAround(Code, Near).empty()))
    return Own;
  return Calls.nearest(Near, nullptr);
}

} // namespace cuda_tidy
