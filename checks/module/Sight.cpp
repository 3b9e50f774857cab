#include "checks/module/Sight.h"
#include "checks/FrontEnd.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace cuda_tidy {

void reportSight(const Unit &Code) {
  FrontEnd *Host = FrontEnd::current();
  if (!Host)
    return;
  const SourceManager &Sources = Code.AST.getSourceManager();
  // By the place of the call and the position of the argument. One calling
  // context that knows the memory is enough.
  llvm::MapVector<std::pair<SourceLocation, unsigned>,
                  std::pair<const FunctionDecl *, bool>>
      Pointers;
  auto Add = [&](const Site &At, unsigned Position, const Value &Given) {
    if (Given.isUnset() || Given.Is == Value::Number ||
        (Given.Target && Given.Target->Is >= Region::Handle))
      return;
    auto &[Function, IsKnown] =
        Pointers[{Sources.getFileLoc(At.Stmt->getBeginLoc()), Position}];
    Function = At.In->Function;
    IsKnown |= Given.space() != Space::Unknown;
  };
  for (const Run &In : Code.Log.Runs) {
    for (const Launch &Started : In.Launches)
      for (auto [Position, Given] : llvm::enumerate(Started.Arguments))
        if (Started.Kernel && Position < Started.Kernel->getNumParams() &&
            Started.Kernel->getParamDecl(Position)->getType()->isPointerType())
          Add(Started.At, Position, Given);
    for (const ApiCall &Call : In.Calls)
      for (auto [Position, Given] : llvm::enumerate(Call.Operands))
        if (Call.Entry->IsCuda && Call.Entry->Does == api::Action::Copy &&
            (Given.Role == api::Role::Source ||
             Given.Role == api::Role::Destination))
          Add(Call.At, Position, Given.Is);
  }
  for (const auto &[Place, Seen] : Pointers)
    Host->Pointers.push_back({Seen.first->getQualifiedNameAsString(),
                              Sources.getFilename(Place.first).str(),
                              Sources.getFileOffset(Place.first), Place.second,
                              Seen.second});
}

} // namespace cuda_tidy
