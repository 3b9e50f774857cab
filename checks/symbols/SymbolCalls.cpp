#include "checks/symbols/SymbolCalls.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {

using api::Role;

std::optional<Path> SymbolCall::path() const {
  return TakesReference ? pathOf(*Symbol) : pathTo(*Symbol);
}

static bool isStringClass(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->isInStdNamespace() &&
         Class->getName().starts_with("basic_string");
}

/// Whether the expression is text, whatever its value at run time.
static bool isText(const Unit &Code, const Expr &Written) {
  const Expr *Bare = Written.IgnoreParenCasts();
  if (isa<StringLiteral>(Bare) || isStringClass(Bare->getType()))
    return true;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Bare))
    return isText(Code, *Choice->getTrueExpr()) ||
           isText(Code, *Choice->getFalseExpr());
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(Bare))
    return isStringClass(Method->getObjectType());
  return false;
}

bool SymbolCall::isString(const Unit &Code) const {
  if (isText(Code, *Symbol))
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
  for (const ApiCall *Context : Contexts)
    if (const ApiCall::Operand *Given = Context->operand(Role::Symbol)) {
      Space In = Given->Pointee.space();
      if (symbolAt(Given->Is) ||
          (In != Space::Unknown && In != Space::Pageable))
        return false;
      IsText |= In == Space::Pageable;
    }
  return IsText;
}

std::vector<SymbolCall> symbolCalls(const Unit &Code) {
  llvm::MapVector<const Stmt *, SymbolCall> Found;
  for (const FunctionDecl *Function : Code.Index.functions()) {
    if (!Code.Declared.runsOnHost(*Function))
      continue;
    auto Visit = [&](const Stmt &Node) {
      std::optional<api::Call> Call = api::match(Node);
      const Expr *Symbol = Call ? Call->argument(Role::Symbol) : nullptr;
      if (!Symbol || Symbol->containsErrors() ||
          Call->Expr->isInstantiationDependent())
        return;
      const ParmVarDecl *Parameter =
          Call->Expr->getDirectCallee()->getParamDecl(
              *Call->Entry->position(Role::Symbol));
      Found.insert({&Node,
                    {*Call, Symbol->IgnoreImplicit(),
                     Parameter->getType()->isReferenceType()}});
    };
    forEachNode(Function->getBody(), Visit);
  }
  for (const Run &Each : Code.Log.Runs)
    for (const ApiCall &Context : Each.Calls)
      if (auto *Known = Found.find(Context.Expr); Known != Found.end())
        Known->second.Contexts.push_back(&Context);
  auto Calls = llvm::make_second_range(Found);
  return {Calls.begin(), Calls.end()};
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
    for (const ApiCall &Context : Each.Calls)
      if (symbolAt(Context.value(Role::Symbol)) == &Variable &&
          symbolAt(Context.value(dataRole(*Context.Entry))) == &Variable)
        return true;
  return false;
}

} // namespace cuda_tidy
