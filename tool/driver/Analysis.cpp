// Runs the checks on one unit.
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "tool/cache/Encoding.h"
#include "tool/compile/NvccLikeAction.h"
#include "tool/driver/FunctionIndex.h"
#include "tool/driver/KernelInstances.h"
#include "tool/driver/LibraryBodies.h"
#include "tool/driver/TidyFindings.h"

using namespace clang;
using namespace clang::tidy;

namespace cuda_tidy {
namespace {

std::unique_ptr<ClangTidyOptionsProvider> optionsFor(const Settings &Config) {
  ClangTidyOptions Options = ClangTidyOptions::getDefaults();
  Options.Checks = "clang-tidy-config," + llvm::join(Config.Checks, ",");
  // Headers are filtered later, when it is known which the user named.
  Options.HeaderFilterRegex = ".*";
  for (const auto &[Name, Value] : Config.CheckOptions)
    Options.CheckOptions[Name] = ClangTidyOptions::ClangTidyValue(Value);
  return std::make_unique<DefaultOptionsProvider>(ClangTidyGlobalOptions(),
                                                  std::move(Options));
}

/// Reports through clang-tidy's own machinery, which knows NOLINT.
class CheckRunner : public ASTConsumer {
public:
  CheckRunner(Compiler &Clang, const Settings &Config, StringRef File)
      : Clang(Clang), Context(optionsFor(Config)),
        Collector(Context, nullptr, /*RemoveIncompatibleErrors=*/false),
        Engine(DiagnosticIDs::create(), EngineOptions, &Collector,
               /*ShouldOwnClient=*/false) {
    CompilerInstance &CI = *Clang.instance();
    Context.setDiagnosticsEngine(std::make_unique<DiagnosticOptions>(),
                                 &Engine);
    Context.setSourceManager(&CI.getSourceManager());
    Context.setCurrentFile(File);
    Context.setASTContext(&CI.getASTContext());
    Preprocessor *PP = &CI.getPreprocessor();
    Collector.BeginSourceFile(CI.getLangOpts(), PP);

    ClangTidyCheckFactories Factories;
    for (const auto &Module : ClangTidyModuleRegistry::entries())
      Module.instantiate()->addCheckFactories(Factories);
    Checks = Factories.createChecksForLanguage(&Context);
    for (const std::unique_ptr<ClangTidyCheck> &Check : Checks) {
      Check->registerMatchers(&Finder);
      Check->registerPPCallbacks(CI.getSourceManager(), PP, PP);
    }
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    Kernels.offerToChecks();
    // Visit only the user's code, so that the libraries stay unread.
    std::vector<Decl *> UserCode = Clang.precompiled(&Preamble::Declarations);
    llvm::append_range(UserCode, Clang.parsedUserCode());
    AST.setTraversalScope(UserCode);
    Finder.matchAST(AST);
    addFindings(Collector.take(), *FrontEnd::current(), Clang);
    Functions.describe(UserCode, Clang);
  }

  bool shouldSkipFunctionBody(Decl *Function) override {
    return isUnreadLibraryBody(*Function);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Function) override {
    spareLibraryBody(*Function, Clang.instance()->getSema());
    Kernels.postponeIfLate(*Function);
  }

  ASTMutationListener *GetASTMutationListener() override { return &Functions; }

private:
  Compiler &Clang;
  ClangTidyContext Context;
  ClangTidyDiagnosticConsumer Collector;
  DiagnosticOptions EngineOptions;
  DiagnosticsEngine Engine;
  ast_matchers::MatchFinder Finder;
  FunctionIndex Functions;
  KernelInstances Kernels{Clang};
  std::vector<std::unique_ptr<ClangTidyCheck>> Checks;
};

class CheckAction : public NvccLikeAction {
public:
  CheckAction(Compiler &Clang, const Settings &Config)
      : Clang(Clang), Config(Config) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef File) override {
    return std::make_unique<CheckRunner>(Clang, Config, File);
  }

  Compiler &Clang;
  const Settings &Config;
};

void addSummaries(FrontEnd &Checks, UnitResult &Result) {
  llvm::append_range(Result.WantedSummaries, Checks.WantedSummaries);
  for (const std::string &Key : Result.WantedSummaries) {
    auto Found = Checks.ImportedSummaries.find(Key);
    bool IsKnown = Found != Checks.ImportedSummaries.end() &&
                   (!Found->second.empty() ||
                    StringRef(Key).starts_with(FrontEnd::AbsentWords));
    Result.Imported.push_back(IsKnown ? digest(Found->second) : "");
  }
  llvm::append_range(Result.ExportedSummaries, Checks.ExportedSummaries);
  for (const auto &[Key, Summary] : Result.ExportedSummaries) {
    std::vector<unsigned> &Places = Result.Needs.emplace_back();
    for (const std::string &Needed : Checks.Needs[Key])
      Places.push_back(llvm::lower_bound(Result.WantedSummaries, Needed) -
                       Result.WantedSummaries.begin());
  }
}

} // namespace

UnitResult analyse(const ParseRequest &Request, const Settings &Config,
                   std::map<std::string, std::string> Summaries) {
  Compiler Clang(Request);
  UnitResult &Result = Clang.Result;
  if (!Clang.instance())
    return std::move(Result);

  FrontEnd Checks;
  Checks.ImportedSummaries = std::move(Summaries);
  FrontEnd::current() = &Checks;
  Clang.run(*new CheckAction(Clang, Config));
  FrontEnd::current() = nullptr;

  addSummaries(Checks, Result);
  for (const Preamble *P : chainOf(Request.Over))
    llvm::append_range(Result.Called, P->Called);
  for (const FrontEnd::Declaration &Each : Checks.AlsoCalled)
    Result.Called.push_back({Each.Name, Each.Header});
  for (const FrontEnd::Declaration &Each : Checks.AlsoDefined)
    Result.Defined.push_back({Each.Name, Each.Header});
  for (const FrontEnd::Pointer &Each : Checks.Pointers)
    Result.Pointers.push_back({Each.Function,
                               std::string(Clang.realPath(Each.File)),
                               Each.Offset, Each.Position, Each.IsKnown});
  for (const FrontEnd::SkippedFunction &Function : Checks.Skipped) {
    Problem &P = Result.Problems.emplace_back();
    P.Why = Problem::Cause::OverBudget;
    P.File = Clang.realPath(Function.File);
    P.Line = Function.Line;
    P.Message = "function '" + Function.Name +
                "' was skipped: it exceeds the analysis budget";
  }
  return std::move(Result);
}

} // namespace cuda_tidy
