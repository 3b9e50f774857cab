#include "tool/compile/SampleArguments.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// What each parameter of a kind is given.
struct Sample {
  QualType Type;
  uint64_t Number;
  bool Flag;
};

/// Defaults are kept, and a pack stays empty.
bool chooseArguments(Sema &S, const TemplateDecl &Template, const Sample &With,
                     TemplateArgumentListInfo &Chosen) {
  auto Add = [&](const TemplateArgument &Given, QualType Type) {
    Chosen.addArgument(
        S.getTrivialTemplateArgumentLoc(Given, Type, Template.getLocation()));
  };
  const TemplateParameterList &All = *Template.getTemplateParameters();
  for (const NamedDecl *Each :
       All.asArray().take_front(All.getMinRequiredArguments())) {
    if (isa<TemplateTypeParmDecl>(Each)) {
      Add(With.Type, {});
      continue;
    }
    const auto *Number = dyn_cast<NonTypeTemplateParmDecl>(Each);
    if (!Number || !Number->getType()->isIntegralType(S.Context))
      return false;
    QualType Type = Number->getType().getUnqualifiedType();
    Add({S.Context,
         S.Context.MakeIntValue(Type->isBooleanType() ? With.Flag : With.Number,
                                Type),
         Type},
        Type);
  }
  return true;
}

FunctionDecl *declare(Sema &S, FunctionTemplateDecl &Template,
                      const Sample &With) {
  SourceLocation Where = Template.getLocation();
  TemplateArgumentListInfo Written(Where, Where);
  Sema::CheckTemplateArgumentInfo Checked;
  if (Template.getDeclContext()->isDependentContext() ||
      Template.getLexicalDeclContext()->isDependentContext() ||
      !chooseArguments(S, Template, With, Written) ||
      S.CheckTemplateArgumentList(&Template, Where, Written, {},
                                  /*PartialTemplateArgs=*/false, Checked))
    return nullptr;
  return S.InstantiateFunctionDeclaration(
      &Template,
      TemplateArgumentList::CreateCopy(S.Context, Checked.CanonicalConverted),
      Where);
}

FunctionDecl *declare(Sema &S, const CXXMethodDecl &Method,
                      const Sample &With) {
  ClassTemplateDecl *Template = Method.getParent()->getDescribedClassTemplate();
  SourceLocation Where = Method.getLocation();
  TemplateArgumentListInfo Written(Where, Where);
  if (!Template || Template->getDeclContext()->isDependentContext() ||
      !chooseArguments(S, *Template, With, Written))
    return nullptr;
  QualType Class = S.CheckTemplateIdType(
      ElaboratedTypeKeyword::None, TemplateName(Template), Where, Written,
      /*Scope=*/nullptr, /*ForNestedNameSpecifier=*/false);
  if (Class.isNull() || !S.isCompleteType(Where, Class) ||
      Class->getAsCXXRecordDecl()->isInvalidDecl())
    return nullptr;
  for (CXXMethodDecl *Each : Class->getAsCXXRecordDecl()->methods())
    if (Each->getTemplateInstantiationPattern() == &Method)
      return Each;
  return nullptr;
}

const FunctionDecl *instantiate(Sema &S, const FunctionDecl &Template,
                                const Sample &With) {
  DiagnosticErrorTrap Errors(S.getDiagnostics());
  FunctionDecl *Instance = nullptr;
  if (FunctionTemplateDecl *Own = Template.getDescribedFunctionTemplate())
    Instance = declare(S, *Own, With);
  else if (const auto *Method = dyn_cast<CXXMethodDecl>(&Template))
    Instance = declare(S, *Method, With);
  if (!Instance || Instance->isInvalidDecl() || Errors.hasErrorOccurred() ||
      Instance->getTemplateInstantiationPattern() != &Template)
    return nullptr;
  S.InstantiateFunctionDefinition(Template.getLocation(), Instance,
                                  /*Recursive=*/true);
  if (Errors.hasErrorOccurred())
    Instance->setInvalidDecl();
  return !Instance->isInvalidDecl() && Instance->hasBody() ? Instance : nullptr;
}

} // namespace

SampleInstances instantiateWithSamples(Sema &S, const FunctionDecl &Template) {
  const ASTContext &AST = S.Context;
  // Sema has let go of this scope, but built-in functions are declared there.
  llvm::SaveAndRestore Outermost(S.TUScope, S.getCurScope());
  DiagnosticsEngine &Out = S.getDiagnostics();
  bool WasSilent = Out.getSuppressAllDiagnostics();
  Out.setSuppressAllDiagnostics(true);
  SampleInstances Made{};
  // A number may be a rank or the size of a block, so one is tried for each.
  for (auto [Narrow, Wide] : {std::pair(AST.FloatTy, AST.DoubleTy),
                              std::pair(AST.IntTy, AST.UnsignedLongLongTy)}) {
    const FunctionDecl *First = instantiate(S, Template, {Narrow, 256, true});
    if (const FunctionDecl *Second =
            First ? instantiate(S, Template, {Wide, 2, false}) : nullptr) {
      Made = {First, Second};
      break;
    }
  }
  Out.setSuppressAllDiagnostics(WasSilent);
  return Made;
}

} // namespace cuda_tidy
