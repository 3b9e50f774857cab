// Inside clangd, each check only says that it is on. What reaches the relay
// has thus passed all that can switch a check off or make it an error: the
// command line, .clang-tidy, and every part of .clangd.
#include "checks/Registry.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"

using namespace clang;
using namespace clang::tidy;

namespace cuda_tidy {
namespace {

class StandIn : public ClangTidyCheck {
public:
  using ClangTidyCheck::ClangTidyCheck;

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Result) override {
    const SourceManager &SM = *Result.SourceManager;
    // clangd merges equal messages at one place.
    diag(SM.getLocForStartOfFile(SM.getMainFileID()), "%0 is on") << Name;
  }

  StringRef Name;
};

class StandInModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const CheckInfo &Check : allChecks())
      Factories.registerCheckFactory(
          Check.Name, [&Check](StringRef As, ClangTidyContext *Context) {
            auto Made = std::make_unique<StandIn>(As, Context);
            Made->Name = Check.Name;
            return Made;
          });
  }
};

const ClangTidyModuleRegistry::Add<StandInModule>
    Registration("cuda-module", "Stands in for cuda-tidy's checks.");

} // namespace
} // namespace cuda_tidy
