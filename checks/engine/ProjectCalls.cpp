#include "checks/engine/ProjectCalls.h"
#include "checks/models/Libraries.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy {

/// Without template arguments, and without inline and unnamed namespaces.
static std::string modelName(const NamedDecl &Entity) {
  std::string Name = Entity.getName().str();
  for (const DeclContext *Scope = Entity.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Named = dyn_cast<NamedDecl>(Scope);
        Named && Named->getIdentifier() && !Scope->isInlineNamespace())
      Name.insert(0, (Named->getName() + "::").str());
  return Name;
}

/// A model that is never used would let mistakes pass in silence.
static void requireFit(const FunctionDecl &Callee,
                       llvm::ArrayRef<api::Function> Entries) {
  if (Callee.isInvalidDecl())
    return;
  for (const NamedDecl *Each :
       Callee.getDeclContext()->getRedeclContext()->lookup(
           Callee.getDeclName()))
    if (const FunctionDecl *Overload = Each->getAsFunction();
        Overload && api::fitting(Entries, *Overload))
      return;
  DiagnosticsEngine &Out = Callee.getASTContext().getDiagnostics();
  Out.Report(Callee.getLocation(),
             Out.getCustomDiagID(DiagnosticsEngine::Error,
                                 "the model of '%0' does not fit the number or "
                                 "the types of its parameters"))
      << Entries.front().Name;
}

const api::Function *describedEntry(const FunctionDecl &Callee,
                                    const Settings &Options) {
  if (!Callee.getIdentifier())
    return nullptr;
  std::string Name = modelName(Callee);
  if (llvm::ArrayRef Own = Options.Models ? Options.Models->find(Name)
                                          : llvm::ArrayRef<api::Function>();
      !Own.empty()) {
    const api::Function *Entry = api::fitting(Own, Callee);
    if (!Entry)
      requireFit(Callee, Own);
    return Entry;
  }
  // api::lookup() knows those at global scope, and tells them from namesakes.
  const api::Library *BuiltIn =
      StringRef(Name).contains("::") ? api::builtInLibrary(Name) : nullptr;
  return BuiltIn ? api::fitting(BuiltIn->find(Name), Callee) : nullptr;
}

std::optional<Space> describedContainer(const CXXRecordDecl &Class,
                                        const Settings &Options) {
  if (!Class.getIdentifier())
    return std::nullopt;
  std::string Name = modelName(Class);
  for (const api::Library *Each :
       {Options.Models.get(), api::builtInLibrary(Name)})
    if (Each && Each->Containers.contains(Name))
      return Each->Containers.at(Name);
  return std::nullopt;
}

} // namespace cuda_tidy
