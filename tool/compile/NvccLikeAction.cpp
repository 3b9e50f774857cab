#include "tool/compile/NvccLikeAction.h"
#include "tool/compile/GccVersion.h"
#include "tool/compile/SampleArguments.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr const char *HookName = "cuda_tidy_declared";

/// The execution space as written, without what Clang infers.
struct Qualifiers {
  bool Host, Device, Global;

  explicit Qualifiers(const FunctionDecl &F)
      : Host(has<CUDAHostAttr>(F)), Device(has<CUDADeviceAttr>(F)),
        Global(has<CUDAGlobalAttr>(F)) {}

  bool isEmpty() const { return !Host && !Device && !Global; }

  void addTo(FunctionDecl &F) const {
    add<CUDAHostAttr>(F, Host);
    add<CUDADeviceAttr>(F, Device);
    add<CUDAGlobalAttr>(F, Global);
  }

private:
  template <class Kind> static bool has(const FunctionDecl &F) {
    return F.hasAttr<Kind>() && !F.getAttr<Kind>()->isImplicit();
  }
  template <class Kind> static void add(FunctionDecl &F, bool Wanted) {
    if (Wanted && !F.hasAttr<Kind>())
      F.addAttr(Kind::Create(F.getASTContext(), F.getLocation()));
  }
};

/// To nvcc they are one function; Clang would take them for overloads.
void reconcile(FunctionDecl &Earlier, FunctionDecl &Later) {
  Qualifiers First(Earlier), Second(Later);
  if (Second.isEmpty())
    return First.addTo(Later);
  // A pair with one side each is Clang's own way to overload.
  if (First.Global || Second.Global ||
      (First.Host != First.Device && Second.Host != Second.Device))
    return;
  Second.Host |= First.Host || (First.isEmpty() && Second.Device);
  Second.Device |= First.Device;
  Second.addTo(Later);
  for (FunctionDecl *Each : Earlier.redecls())
    Second.addTo(*Each);
}

/// `extern const uint3 threadIdx;` declares the built-in variable again, but
/// Clang gives each of those a type of its own.
void adoptBuiltInType(VarDecl &Variable) {
  if (!Variable.hasExternalStorage() || !Variable.getIdentifier() ||
      !Variable.getDeclContext()->getRedeclContext()->isTranslationUnit() ||
      !llvm::is_contained({"threadIdx", "blockIdx", "blockDim", "gridDim"},
                          Variable.getName()))
    return;
  if (const auto *BuiltIn = Variable.getTranslationUnitDecl()
                                ->lookup(Variable.getDeclName())
                                .find_first<VarDecl>())
    Variable.setType(BuiltIn->getType());
}

/// Whether an initializer that Clang rejected holds nothing but constants.
bool isConstant(const Stmt *Value, const ASTContext &AST) {
  if (isa_and_present<RecoveryExpr, InitListExpr>(Value))
    return llvm::all_of(Value->children(), [&](const Stmt *Part) {
      return isConstant(Part, AST);
    });
  if (isa_and_present<StringLiteral>(Value))
    return true;
  const auto *Leaf = dyn_cast_if_present<Expr>(Value);
  return Leaf && !Leaf->isValueDependent() && Leaf->isEvaluatable(AST);
}

/// Stands between Sema and the diagnostic consumer for one parse.
class Tolerance : public ForwardingDiagnosticConsumer {
public:
  Tolerance(Sema &S, DiagnosticConsumer &Consumer)
      : ForwardingDiagnosticConsumer(Consumer), S(S) {}

  /// D has its attributes, and is yet to meet its earlier declarations.
  void declared(Decl &D) {
    if (auto *Variable = dyn_cast<VarDecl>(&D)) {
      LastVariable = Variable;
      if (HeldDeviceLocal && !Variable->hasAttr<CUDASharedAttr>())
        S.Diag(D.getLocation(), diag::err_cuda_nonstatic_constdev);
      HeldDeviceLocal = false;
      adoptBuiltInType(*Variable);
      return;
    }
    auto &Function = cast<FunctionDecl>(D);
    if (isInSystemHeader(D))
      return;
    for (NamedDecl *Found :
         Function.getDeclContext()->getRedeclContext()->lookup(
             Function.getDeclName()))
      if (FunctionDecl *Earlier = Found->getAsFunction();
          Earlier && Earlier != &Function && !Earlier->isDefined() &&
          !isInSystemHeader(*Earlier) &&
          !S.IsOverload(&Function, Earlier, /*UseMemberUsingDeclRules=*/false,
                        /*ConsiderCudaAttrs=*/false))
        return reconcile(*Earlier, Function);
  }

  /// Sema spoils a declaration just after it reports the error.
  void beforeNextToken() {
    if (SharedObject)
      std::exchange(SharedObject, nullptr)->setInvalidDecl(false);
    if (!SizedArray)
      return;
    if (isConstant(SizedArray->getInit(), S.Context)) {
      SizedArray->setInit(new (S.Context)
                              ImplicitValueInitExpr(SizedArray->getType()));
      SizedArray->setInvalidDecl(false);
    } else {
      S.Diag(SizedArray->getLocation(), diag::err_variable_object_no_init);
    }
    SizedArray = nullptr;
  }

private:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (!tolerates(Info))
      ForwardingDiagnosticConsumer::HandleDiagnostic(Level, Info);
  }

  bool tolerates(const Diagnostic &Info) {
    switch (Info.getID()) {
    case diag::err_pragma_loop_precedes_nonloop:
    case diag::err_asm_invalid_escape:
      return true;
    case diag::err_ref_bad_target: {
      // Reported later than the function's body, the call is in the AST.
      constexpr unsigned CallerArgument = 3;
      return !S.getCurFunctionDecl(/*AllowLambda=*/true) &&
             Info.getRawArg(CallerArgument) ==
                 static_cast<uint64_t>(CUDAFunctionTarget::HostDevice);
    }
    case diag::err_cuda_nonstatic_constdev:
      // Whether `__shared__` goes with it is not known yet.
      return !std::exchange(HeldDeviceLocal, true);
    case diag::err_shared_var_init:
      if (!LastVariable || LastVariable->getLocation() != Info.getLocation() ||
          S.inTemplateInstantiation() ||
          !isa_and_present<CXXConstructExpr>(LastVariable->getInit()))
        return false;
      SharedObject = LastVariable;
      return true;
    case diag::err_variable_object_no_init:
      if (SizedArray || !LastVariable || S.inTemplateInstantiation() ||
          !LastVariable->getType()->isVariableArrayType())
        return false;
      SizedArray = LastVariable;
      return true;
    default:
      return false;
    }
  }

  bool isInSystemHeader(const Decl &D) const {
    return S.getSourceManager().isInSystemHeader(D.getLocation());
  }

  Sema &S;
  VarDecl *LastVariable = nullptr;
  /// Declarations whose error was held back, until the next token.
  VarDecl *SharedObject = nullptr, *SizedArray = nullptr;
  bool HeldDeviceLocal = false;
};

/// An attribute's handler is the one place where Sema shows a declaration
/// before it checks it.
struct DeclarationHook : ParsedAttrInfo {
  DeclarationHook() {
    static constexpr Spelling Names[] = {{ParsedAttr::AS_GNU, HookName}};
    Spellings = Names;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &Use) const override {
    // A source that spells the attribute itself gives it a location.
    if (Use.getLoc().isInvalid())
      static_cast<Tolerance *>(S.getDiagnostics().getClient())->declared(*D);
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<DeclarationHook> Registration(HookName, "");

} // namespace

void NvccLikeAction::ExecuteAction() {
  CompilerInstance &CI = getCompilerInstance();
  showGccVersionToProject(CI.getPreprocessor());
  llvm::SaveAndRestore<Instantiator> Samples(
      currentInstantiator(), [&](const FunctionDecl &Template) {
        return instantiateWithSamples(CI.getSema(), Template);
      });
  if (!CI.getLangOpts().CUDA)
    return ASTFrontendAction::ExecuteAction();
  CI.createSema(getTranslationUnitKind(), /*CompletionConsumer=*/nullptr);
  Sema &S = CI.getSema();
  Preprocessor &PP = CI.getPreprocessor();

  DiagnosticsEngine &Engine = CI.getDiagnostics();
  DiagnosticConsumer &Consumer = *Engine.getClient();
  bool OwnsConsumer = Engine.takeClient().release() != nullptr;
  Tolerance Filter(S, Consumer);
  Engine.setClient(&Filter, /*ShouldOwnClient=*/false);

  // As if the whole file stood inside `#pragma clang attribute`.
  AttributeFactory Factory;
  AttributePool Pool(Factory);
  IdentifierInfo *Name = PP.getIdentifierInfo(HookName);
  ParsedAttr *Hook = Pool.create(Name, SourceRange(), AttributeScopeInfo(),
                                 nullptr, 0, ParsedAttr::Form::GNU());
  S.ActOnPragmaAttributeEmptyPush(SourceLocation(), Name);
  S.PragmaAttributeStack.back().Entries.push_back(
      {SourceLocation(),
       Hook,
       {attr::SubjectMatchRule_function, attr::SubjectMatchRule_variable},
       /*IsUsed=*/true});
  PP.setTokenWatcher([&](const Token &Next) {
    Filter.beforeNextToken();
    if (Next.is(tok::eof) && !Next.getEofData())
      llvm::erase_if(S.PragmaAttributeStack, [&](const auto &Group) {
        return Group.Namespace == Name;
      });
  });

  ASTFrontendAction::ExecuteAction();
  PP.setTokenWatcher(nullptr);
  Engine.setClient(&Consumer, OwnsConsumer);
}

} // namespace cuda_tidy
