// Registers every check with clang-tidy, and shares one analysis between them.
#include "checks/engine/Analysis.h"
#include "checks/engine/Dump.h"
#include "checks/models/Libraries.h"
#include "checks/module/Emit.h"
#include "checks/module/Sight.h"
#include "checks/module/UnusedTemplates.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"

using namespace clang;
using namespace clang::tidy;

namespace cuda_tidy {
namespace {

/// The driver hands over the text of each file. The plugin has only paths.
std::shared_ptr<const api::Library> readModels(ClangTidyContext &Context) {
  const ClangTidyOptions::OptionMap &Given = Context.getOptions().CheckOptions;
  auto Models = std::make_shared<api::Library>();
  auto Report = [&](llvm::Error Fault) {
    if (Fault)
      Context.configurationDiag("bad model file: %0", DiagnosticIDs::Error)
          << toString(std::move(Fault));
  };
  for (unsigned Number = 0;; ++Number) {
    auto Text = Given.find(api::ModelTextOption.str() + std::to_string(Number));
    if (Text == Given.end())
      break;
    Report(Models->add({Text->second.Value, Text->first()}));
  }
  std::string Paths = Given.lookup(api::ModelsOption).Value;
  for (llvm::StringRef Path : api::modelPaths(Paths)) {
    llvm::SmallString<256> Source(Context.getCurrentFile());
    llvm::sys::path::make_absolute(Context.getCurrentBuildDirectory(), Source);
    Report(api::readModelFile(
               api::locateModelFile(Path, llvm::sys::path::parent_path(Source)),
               *Models)
               .takeError());
  }
  return Models;
}

Settings readSettings(ClangTidyContext &Context) {
  const ClangTidyOptions::OptionMap &Given = Context.getOptions().CheckOptions;
  auto Text = [&](llvm::StringRef Name) { return Given.lookup(Name).Value; };
  auto Names = [&](llvm::StringRef Option) {
    std::string List = Text(Option);
    std::vector<std::string> Each;
    for (llvm::StringRef Name : llvm::split(List, ';'))
      if (Name = Name.trim().ltrim(':'); !Name.empty())
        Each.push_back(Name.str());
    return Each;
  };
  auto Flag = [&](llvm::StringRef Name) {
    return Text(Name) == "1" || llvm::yaml::parseBool(Text(Name)) == true;
  };
  return {Names("cuda.DeviceAllocators"),
          Names("cuda.PinnedAllocators"),
          Names("cuda.ManagedAllocators"),
          Names("cuda.DeviceDeallocators"),
          Names("cuda.PinnedDeallocators"),
          Text("cuda.CheckingMacro"),
          Flag("cuda-host-pointer-to-device.PageableMemoryAccess"),
          Flag("cuda.DumpFacts"),
          readModels(Context)};
}

/// The analysis of one translation unit. It lives as long as a check holds it.
class Analysed {
public:
  Analysed(ASTContext &AST, Preprocessor &PP, ClangTidyContext &Context)
      : Options(readSettings(Context)), Index(AST), Declared(AST, PP),
        Code{{AST, PP, Index, Declared}, Options, Log, Log.Numbers, Verdicts} {
    Analysis Runs(AST, PP, Options, Index, Declared, Log);
    // Without the checks on kernels, a large one leaves its file whole.
    Runs.Templated.MayGiveUp = Context.isCheckEnabled("cuda-out-of-bounds");
    Runs.run();
    reportSight(Code);
    if (Options.DumpFacts)
      dump(Log, AST.getSourceManager(), llvm::errs());
    Templates.emplace(Code);
  }

  static std::shared_ptr<Analysed> of(ASTContext &AST, Preprocessor &PP,
                                      ClangTidyContext &Context) {
    static thread_local std::weak_ptr<Analysed> Latest;
    std::shared_ptr<Analysed> Shared = Latest.lock();
    if (!Shared || &Shared->Code.AST != &AST)
      Latest = Shared = std::make_shared<Analysed>(AST, PP, Context);
    return Shared;
  }

  const Unit &unit() const { return Code; }
  const UnusedTemplates &templates() const { return *Templates; }

private:
  Settings Options;
  Syntax Index;
  Declarations Declared;
  Facts Log;
  Judge Verdicts{Log.Numbers};
  Unit Code;
  std::optional<UnusedTemplates> Templates;
};

/// Threads leave a buffer that was given the wrong size, which is one mistake.
void dropConsequences(const Unit &Code, Warnings &Overruns) {
  Warnings Sizes;
  if (!Overruns.empty())
    checkBufferSize(Code, Sizes);
  llvm::erase_if(Overruns, [&](const Warning &Overrun) {
    return llvm::any_of(Sizes, [&](const Warning &Size) {
      return Size.Allocation && Size.Allocation == Overrun.Allocation;
    });
  });
}

class Adapter : public ClangTidyCheck {
public:
  using Body = void(const Unit &, Warnings &);

  Adapter(llvm::StringRef Name, ClangTidyContext *Context, Body *Run)
      : ClangTidyCheck(Name, Context), Context(*Context), Name(Name), Run(Run) {
  }

  void registerPPCallbacks(const SourceManager &, Preprocessor *Running,
                           Preprocessor *) override {
    PP = Running;
  }
  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }
  void check(const ast_matchers::MatchFinder::MatchResult &Result) override {
    Shared = Analysed::of(*Result.Context, *PP, Context);
    auto Inspect = [&](const Unit &Code, Warnings &Found) {
      Run(Code, Found);
      if (Run == checkOutOfBounds && Context.isCheckEnabled("cuda-buffer-size"))
        dropConsequences(Code, Found);
    };
    Warnings Found;
    Inspect(Shared->unit(), Found);
    Shared->templates().inspect(Inspect, Found);
    emit(*this, Name, Shared->unit(), std::move(Found));
  }
  void onEndOfTranslationUnit() override { Shared.reset(); }

private:
  ClangTidyContext &Context;
  std::string Name;
  Body *Run;
  Preprocessor *PP = nullptr;
  std::shared_ptr<Analysed> Shared;
};

class Module : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
#define CHECK(Class, Name, Summary)                                            \
  Factories.registerCheckFactory(                                              \
      Name, [](llvm::StringRef As, ClangTidyContext *Context) {                \
        return std::make_unique<Adapter>(As, Context, check##Class);           \
      });
#include "checks/Checks.def"
  }
};

const ClangTidyModuleRegistry::Add<Module>
    Registration("cuda-module", "Finds misuse of CUDA memory.");

} // namespace
} // namespace cuda_tidy
