#include "checks/pointers/UnfitOperands.h"
#include "checks/queries/Buffers.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using Operand = ApiCall::Operand;

bool isArrayHandle(QualType Type) {
  const RecordDecl *Class = Type->getPointeeCXXRecordDecl();
  return Class &&
         llvm::is_contained({"cudaArray", "cudaMipmappedArray", "CUarray_st"},
                            Class->getName());
}

/// Whether a parameter for plain memory is given the handle of an array.
bool isArrayAsMemory(const Operand &Given) {
  return Given.Expr->getType()->isVoidPointerType() &&
         (Given.Is.family() == Family::CudaArray ||
          isArrayHandle(Given.Expr->IgnoreParenCasts()->getType()));
}

/// Intent: a helper that is handed one pointer for both sides, as for work in
/// place, is not wrong. Only a call that spells the same operand twice is.
bool copiesOntoItself(const Unit &Code, const ApiCall &Call) {
  const Operand *To = Call.operand(api::Role::Destination),
                *From = Call.operand(api::Role::Source);
  if (!To || !From || To->Expr == From->Expr ||
      !Call.operand(api::Role::Bytes) || Call.Entry->Name.contains("Array"))
    return false;
  // Managed memory is on both sides, and programs copy it to move its pages.
  if (To->Is.space() == Space::Managed)
    return false;
  const Expr *One = To->Expr->IgnoreParenCasts(),
             *Other = From->Expr->IgnoreParenCasts();
  llvm::FoldingSetNodeID Mine, Theirs;
  One->Profile(Mine, Code.AST, /*Canonical=*/true);
  Other->Profile(Theirs, Code.AST, /*Canonical=*/true);
  return Mine == Theirs && !One->HasSideEffects(Code.AST) &&
         !One->containsErrors() && To->Is.Is != Value::Null;
}

} // namespace

std::optional<Warning> unfitOperands(const Unit &Code, const Run &In,
                                     const ApiCall &Call) {
  using api::Action;
  if (!Call.Entry->IsCuda ||
      !llvm::is_contained({Action::Copy, Action::Fill}, Call.Entry->Does))
    return std::nullopt;
  for (const Operand *Each : {destinationOf(Call), sourceOf(Call)}) {
    if (!Each || !isArrayAsMemory(*Each) || !happens(Code, In, Call))
      continue;
    Site Blamed = blame(Each->Is, beside(Call.At, Each->Expr));
    Warning Found{Blamed.Stmt->getSourceRange(),
                  llvm::formatv("{0} is the handle of a CUDA array, not the "
                                "address of memory; {1} fails",
                                quote(Code, *Blamed.Stmt), Call.Entry->Name)};
    noteOrigin(Code, Each->Is, Call.At, Found);
    Found.Advice = "use cudaMemcpy2DToArray or cudaMemcpy2DFromArray";
    return Found;
  }
  if (!copiesOntoItself(Code, Call) || !happens(Code, In, Call))
    return std::nullopt;
  const Expr &Source = *sourceOf(Call)->Expr;
  Warning Found{Source.getSourceRange(),
                llvm::formatv("{0} is both the source and the destination; {1} "
                              "fails or changes nothing",
                              quote(Code, Source), Call.Entry->Name)};
  Found.Advice = "one of the two should be another buffer";
  return Found;
}

} // namespace cuda_tidy
