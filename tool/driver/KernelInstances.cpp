#include "tool/driver/KernelInstances.h"
#include "checks/syntax/Postponed.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy {

static const Decl *templateOf(const Decl &Instance) {
  return cast<FunctionDecl>(Instance).getPrimaryTemplate()->getCanonicalDecl();
}

/// A preamble postpones as a plain parse does, so that both find the same.
void KernelInstances::loadPrecompiled() {
  if (Precompiled)
    return;
  Precompiled = Clang.precompiled(&Preamble::KernelInstances);
  for (const Decl *Instance : *Precompiled)
    Begun.insert(templateOf(*Instance));
}

void KernelInstances::postponeIfLate(FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  // A preamble does not record the mark on a declaration of the one below it.
  if (IsParsed || Function.isFromASTFile() ||
      !Function.hasAttr<CUDAGlobalAttr>() || !Function.getPrimaryTemplate() ||
      Function.getTemplateSpecializationKind() != TSK_ImplicitInstantiation ||
      !Pattern || !Pattern->isThisDeclarationADefinition() ||
      Function.isDefined() || Function.getReturnType()->isUndeducedType() ||
      Clang.instance()->getSourceManager().isInSystemHeader(
          Pattern->getLocation()) ||
      !Added.insert(&Function))
    return;
  loadPrecompiled();
  if (!Begun.insert(templateOf(Function)).second)
    Function.setHasSkippedBody();
}

void KernelInstances::offerToChecks() {
  IsParsed = true;
  loadPrecompiled();
  Postponed &Waiting = Postponed::current();
  for (Decl *Each : llvm::concat<Decl *const>(*Precompiled, added()))
    if (auto *Kernel = cast<FunctionDecl>(Each); Kernel->hasSkippedBody())
      Waiting.Kernels.insert(Kernel);
  Sema &S = Clang.instance()->getSema();
  Waiting.Instantiate = [&S](const FunctionDecl &Asked) {
    auto &Kernel = const_cast<FunctionDecl &>(Asked);
    // Sema has let go of this scope, but built-in functions are declared there.
    llvm::SaveAndRestore Outermost(S.TUScope, S.getCurScope());
    Kernel.setHasSkippedBody(false);
    S.InstantiateFunctionDefinition(Kernel.getPointOfInstantiation(), &Kernel,
                                    /*Recursive=*/true);
  };
}

} // namespace cuda_tidy
