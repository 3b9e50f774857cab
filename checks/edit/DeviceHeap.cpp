#include "checks/edit/DeviceHeap.h"
#include "checks/syntax/ApiCalls.h"
#include "checks/syntax/Nodes.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// What the allocations of device code are converted to.
struct HeapTypes {
  explicit HeapTypes(const Unit &Code) {
    for (const FunctionDecl *Function : Code.Index.functions())
      if (Declarations::isDeclaredForDevice(*Function))
        forEachNode(Function->getBody(), [&](const Stmt &Node) {
          const auto *New = dyn_cast<CXXNewExpr>(&Node);
          std::optional<api::Call> Call = api::match(Node);
          if (New ? New->getNumPlacementArgs() > 0
                  : !Call || Call->Entry->Does != api::Action::Allocate)
            return;
          const Stmt *Result = &Node;
          while (
              isa_and_nonnull<CastExpr, ParenExpr>(Code.Index.parent(Result)))
            Result = Code.Index.parent(Result);
          Pointees.push_back(cast<Expr>(Result)->getType()->getPointeeType());
        });
  }

  /// Null or void where the code does not say.
  SmallVector<QualType> Pointees;
};

} // namespace

bool mayPointToDeviceHeap(const Unit &Code, QualType Pointer) {
  return Pointer->isPointerType() &&
         llvm::any_of(Code.Index.derived<HeapTypes>(Code).Pointees,
                      [&](QualType Made) {
                        return Made.isNull() || Made->isVoidType() ||
                               Pointer->isVoidPointerType() ||
                               ASTContext::hasSameUnqualifiedType(
                                   Made, Pointer->getPointeeType());
                      });
}

} // namespace cuda_tidy
