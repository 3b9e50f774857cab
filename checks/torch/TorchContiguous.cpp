#include "checks/queries/CallingContexts.h"
#include "checks/queries/PathNotes.h"
#include "checks/syntax/Scope.h"
#include "checks/torch/Operators.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The argument that the access takes to be contiguous without grounds.
const TensorArgument *uncheckedArgument(const Access &Use) {
  const Region *Memory = Use.Pointer.region();
  const TensorArgument *Given =
      Memory && Memory->Tensor ? Memory->Tensor->LaidOutBy : nullptr;
  // The first element is where it is in any layout. A summary gives the size of
  // an access that keeps to it.
  bool IsIndexed =
      Use.SummedUp ? Use.By == Agent::Device && !Use.Bytes
                   : Use.Launch && (Use.Pointer.Index || Use.Pointer.Offset);
  return Given && !Given->IsLayoutAsked && IsIndexed ? Given : nullptr;
}

/// A copy would lose what the kernel writes, so the fix refuses the tensor.
std::optional<Fix> requireContiguous(const Unit &Code, const Site &Taken,
                                     const ParmVarDecl &Tensor) {
  const Stmt &At = *seenFrom(&Taken.In->root(), Taken).Stmt;
  Editor Edit(Code);
  std::string Name = Edit.need(nameAt(Code, Tensor, At));
  Edit.insertBefore(At, {"TORCH_CHECK(" + Name + ".is_contiguous(), \"" + Name +
                         " must be contiguous\");"});
  return Edit.finish(FixKind::RequireContiguous);
}

} // namespace

void checkTorchContiguous(const Unit &Code, Warnings &Found) {
  for (const Run &In : Code.Log.Runs) {
    llvm::SmallPtrSet<const TensorArgument *, 4> Seen;
    for (const Access &Use : In.Accesses) {
      const TensorArgument *Given = uncheckedArgument(Use);
      if (!Given || !Seen.insert(Given).second || !startsAtOperator(Code, In))
        continue;
      const Site &Taken = Use.Pointer.Target->Tensor->Taken;
      std::string Name = "'" + Given->Parameter->getNameAsString() + "'";
      Warning Report{blame(Use.Pointer, Use.At).Stmt->getSourceRange(),
                     "the kernel indexes " + Name +
                         " as if it were contiguous; with a transposed or "
                         "sliced tensor it uses the wrong elements"};
      Report.Notes.push_back({Given->Parameter->getLocation(),
                              "nothing checks the layout of " + Name});
      notePath(Code, Use.Pointer, Use.At, "indexed here", Report);
      Report.Repair = requireContiguous(Code, Taken, *Given->Parameter);
      Report.Advice = "check is_contiguous(), keep the result of contiguous() "
                      "and use that, or pass the strides";
      Found.push_back(std::move(Report));
    }
  }
}

} // namespace cuda_tidy
