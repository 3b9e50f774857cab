#include "checks/symbols/SymbolCalls.h"
#include "checks/syntax/Matchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {

using api::Role;

std::optional<Path> SymbolCall::path() const {
  return TakesReference ? pathOf(*Symbol) : pathTo(*Symbol);
}

namespace {

AST_MATCHER(QualType, isStringClass) {
  const CXXRecordDecl *Class = Node->getAsCXXRecordDecl();
  return Class && Class->isInStdNamespace() &&
         Class->getName().starts_with("basic_string");
}

/// The expression or an arm of its `?:`, apart from parentheses and casts.
AST_MATCHER_P(Expr, mayYield, StatementMatcher, Inner) {
  const Expr &Bare = *Node.IgnoreParenCasts();
  const auto *Choice = dyn_cast<ConditionalOperator>(&Bare);
  return Inner.matches(Bare, Finder, Builder) ||
         (Choice && (matches(*Choice->getTrueExpr(), Finder, Builder) ||
                     matches(*Choice->getFalseExpr(), Finder, Builder)));
}

AST_MATCHER(Expr, containsErrors) { return Node.containsErrors(); }

} // namespace

bool SymbolCall::isString(const Unit &Code) const {
  auto String = expr(hasType(isStringClass()));
  auto StringMethod = cxxMemberCallExpr(thisPointerType(isStringClass()));
  auto Text = expr(anyOf(stringLiteral(), String, StringMethod));
  if (isMatch(expr(mayYield(Text)), Symbol, Code.AST))
    return true;
  const clang::Expr *Bare = Symbol->IgnoreParenCasts();
  QualType Type = Bare->getType();
  if (!(Type->isPointerType() || Type->isArrayType()) ||
      !Code.AST.hasSameUnqualifiedType(
          QualType(Type->getPointeeOrArrayElementType(), 0), Code.AST.CharTy))
    return false;
  if (std::optional<Path> Array = pathTo(*Bare))
    return Code.Declared.spaceOf(Array->variable()) == Space::Pageable ||
           Array->variable().isConstexpr();
  std::optional<Path> Holder = pathOf(*Bare);
  if (!TakesReference || !Type->isPointerType() ||
      (Holder ? isSymbol(Code, Holder->variable())
              : Bare->isGLValue() && isa<DeclRefExpr, CallExpr>(Bare)))
    return false;
  // A pointer to characters is no symbol, but it may be a buffer.
  bool IsText = Type->getPointeeType().isConstQualified();
  for (const ApiCall *Event : Events)
    if (const ApiCall::Operand *Given = Event->operand(Role::Symbol)) {
      Space In = Given->Pointee.space();
      if (symbolAt(Given->Is) ||
          (In != Space::Unknown && In != Space::Pageable))
        return false;
      IsText |= In == Space::Pageable;
    }
  return IsText;
}

static std::vector<SymbolCall> findSymbolCalls(const Unit &Code) {
  auto Symbol = expr(unless(containsErrors()));
  auto TakesSymbol = callExpr(hasArgumentFor(Role::Symbol, Symbol),
                              unless(isInstantiationDependent()))
                         .bind("call");
  auto HostCode =
      functionDecl(runsOnHost(&Code), hasBody(eachNode(TakesSymbol)));

  llvm::MapVector<const Stmt *, SymbolCall> Found;
  for (const BoundNodes &Each :
       matchAmong(HostCode, Code.Index.functions(), Code.AST)) {
    api::Call Call = *api::match(*Each.getNodeAs<CallExpr>("call"));
    const ParmVarDecl *Parameter = Call.Expr->getDirectCallee()->getParamDecl(
        *Call.Entry->position(Role::Symbol));
    Found.insert({Call.Expr,
                  {Call, Call.argument(Role::Symbol)->IgnoreImplicit(),
                   Parameter->getType()->isReferenceType()}});
  }
  for (const Run &Each : Code.Log.Runs)
    for (const ApiCall &Event : Each.Calls)
      if (auto *Known = Found.find(Event.Expr); Known != Found.end())
        Known->second.Events.push_back(&Event);
  auto Calls = llvm::make_second_range(Found);
  return {Calls.begin(), Calls.end()};
}

std::vector<SymbolCall> symbolCalls(const Unit &Code) {
  struct Calls {
    explicit Calls(const Unit &Code) : All(findSymbolCalls(Code)) {}
    std::vector<SymbolCall> All;
  };
  return Code.Index.derived<Calls>(Code).All;
}

bool isUpload(const api::Function &Entry) {
  std::optional<unsigned> Symbol = Entry.position(Role::Symbol);
  return Symbol && Entry.Arguments[*Symbol].Writes;
}

Role dataRole(const api::Function &Entry) {
  return isUpload(Entry) ? Role::Source : Role::Destination;
}

const Expr *written(const api::Call &Call, Role Wanted) {
  const Expr *Argument = Call.argument(Wanted);
  return Argument && !Argument->isDefaultArgument() ? Argument : nullptr;
}

const VarDecl *symbolAt(const Value &Pointer) {
  const auto *Variable = Pointer.space() == Space::Symbol
                             ? dyn_cast_or_null<VarDecl>(Pointer.Target->Decl)
                             : nullptr;
  return Variable ? Variable->getCanonicalDecl() : nullptr;
}

bool isStagedInPlaceholder(const Unit &Code, const VarDecl &Variable) {
  for (const Run &Each : Code.Log.Runs)
    for (const ApiCall &Event : Each.Calls)
      if (symbolAt(Event.value(Role::Symbol)) == &Variable &&
          symbolAt(Event.value(dataRole(*Event.Entry))) == &Variable)
        return true;
  return false;
}

} // namespace cuda_tidy
