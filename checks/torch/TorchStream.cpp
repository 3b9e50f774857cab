#include "checks/queries/CallingContexts.h"
#include "checks/syntax/ApiCalls.h"
#include "checks/torch/Operators.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr StringRef CurrentStream = "at::cuda::getCurrentCUDAStream()";

/// Intent: code that waits for the whole device before and after has chosen to
/// do without streams.
bool isFenced(const Run &In, const Operation &Work) {
  auto Waits = [&](bool Before) {
    return llvm::any_of(In.Calls, [&](const ApiCall &Call) {
      return Call.Entry->Name == "cudaDeviceSynchronize" &&
             (Call.At.Order < Work.At.Order) == Before;
    });
  };
  return Waits(true) && Waits(false);
}

bool isStray(const Run &In, const Operation &Work) {
  return Work.IsQueued && Work.Stream.isDefault() && !tensorsOf(Work).empty() &&
         !isFenced(In, Work);
}

/// Makes the work use the current stream, where that changes nothing else.
void move(Editor &Edit, const Operation &Work) {
  const auto *Call = dyn_cast<CallExpr>(Work.At.Stmt);
  const auto *Kernel = dyn_cast<CUDAKernelCallExpr>(Work.At.Stmt);
  std::optional<unsigned> Position =
      Work.Entry ? Work.Entry->position(api::Role::Stream) : std::nullopt;
  if (!Call || (!Kernel && !Position))
    return Edit.spoil();
  if (const Expr *Stream = Work.StreamArgument) {
    Edit.require(isa<IntegerLiteral, CXXNullPtrLiteralExpr, GNUNullExpr>(
        Stream->IgnoreParenImpCasts()));
    Edit.replace(*Stream, CurrentStream);
  } else if (Kernel) {
    const CallExpr &Brackets = *Kernel->getConfig();
    bool HasShared = !isa<CXXDefaultArgExpr>(Brackets.getArg(2));
    Edit.append(Brackets.getArg(HasShared ? 2 : 1)->getSourceRange(),
                (HasShared ? ", " : ", 0, ") + CurrentStream.str());
  } else {
    Edit.insertArgument(*Call, *Position, CurrentStream);
  }
}

/// Whether it calls code of the user's, or a library, that the run has not
/// seen.
bool callsUnseenCode(const Unit &Code, const Run &In) {
  auto IsUnseen = [&](const Stmt &Node) {
    const auto *Call = dyn_cast<CallExpr>(&Node);
    if (!Call || isa<CUDAKernelCallExpr>(Call))
      return false;
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee)
      return true;
    if (Callee->getBuiltinID() || Callee->isImplicit() || api::match(*Call))
      return false;
    std::string Name = Callee->getQualifiedNameAsString();
    return Code.Index.isUserCode(*Callee)
               ? !Callee->hasBody()
               : Name.find("thrust::") == 0 || Name.find("cub::") == 0;
  };
  return llvm::any_of(In.Followed, [&](const FunctionDecl *Each) {
    return !Each->hasAttr<CUDAGlobalAttr>() &&
           anyNode(Each->getBody(), IsUnseen);
  });
}

/// The current stream and those of the pool do not count on the default one.
/// Of the streams that existed before the run, only they have an origin.
bool isFromPyTorch(const Lane &Stream) {
  return Stream.Is == Lane::Given && Stream.Handle->Origin &&
         !Stream.Handle->IsPresumed;
}

/// Work that stayed in the default stream would lose its order with the rest.
bool canAllMove(const Unit &Code, const Run &In) {
  return !In.IsDamaged && !callsUnseenCode(Code, In) &&
         llvm::all_of(In.Operations, [&](const Operation *Each) {
           if (!Each->Stream.isDefault())
             return Each->Stream.Is == Lane::Host ||
                    isFromPyTorch(Each->Stream);
           Editor Trial(Code);
           move(Trial, *Each);
           return isStray(In, *Each) && Trial.finish(FixKind::UseCurrentStream);
         });
}

std::optional<Fix> useCurrentStream(const Unit &Code, const Operation &Work) {
  llvm::SmallVector<CallingContext> Contexts;
  for (const Run *In : runsThrough(Code, *Work.At.Stmt))
    for (const Operation *Same : In->Operations)
      if (isSameText(Same->At.Stmt, Work.At.Stmt)) {
        Contexts.push_back(
            {Same->At.In, Same->Stream.isDefault() && canAllMove(Code, *In)});
        break;
      }
  Editor Edit(Code);
  Edit.require(allAgree(Code, Contexts));
  move(Edit, Work);
  includeOneOf(Edit, {"ATen/cuda/CUDAContext.h", "c10/cuda/CUDAStream.h"},
               *Work.At.Stmt);
  return Edit.finish(FixKind::UseCurrentStream);
}

} // namespace

void checkTorchStream(const Unit &Code, Warnings &Found) {
  llvm::SmallPtrSet<const Stmt *, 8> Seen;
  for (const Run &In : Code.Log.Runs)
    for (const Operation *Work : In.Operations) {
      if (!isStray(In, *Work) || !Seen.insert(Work->At.Stmt).second)
        continue;
      Warning Report{
          Work->At.Stmt->getSourceRange(),
          (Work->Entry ? "'" + Work->Entry->Name.str() + "'"
           : isa<CUDAKernelCallExpr>(Work->At.Stmt) ? "this launch"
                                                    : "this call") +
              " uses a tensor in the default stream; it races with PyTorch's "
              "own work whenever another stream is current"};
      Report.Notes.push_back(
          {tensorsOf(*Work).front()->Tensor->Taken.Stmt->getBeginLoc(),
           "the tensor's pointer is taken here"});
      Report.Repair = useCurrentStream(Code, *Work);
      Report.Advice =
          "put all of the operator's work into " + CurrentStream.str();
      Found.push_back(std::move(Report));
    }
}

} // namespace cuda_tidy
