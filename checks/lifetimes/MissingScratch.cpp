#include "checks/lifetimes/MissingScratch.h"
#include "checks/models/Table.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace cuda_tidy {

using api::Role;

/// Whether Later asks again what Earlier has just answered.
static bool repeats(const ApiCall &Later, const ApiCall &Earlier) {
  const Term *Answer = Earlier.value(Role::Value).Amount;
  return Later.Expr != Earlier.Expr && Later.At.In == Earlier.At.In && Answer &&
         Later.value(Role::Number).Amount == Answer &&
         llvm::equal(Later.Operands, Earlier.Operands,
                     [](const auto &One, const auto &Other) {
                       return One.Role != Role::Opaque ||
                              (One.Is.Target == Other.Is.Target &&
                               One.Is.Offset == Other.Is.Offset &&
                               One.Is.Amount == Other.Is.Amount);
                     });
}

void findMissingScratch(const Unit &Code, const Run &In, Warnings &Found) {
  // By algorithm: its calls since it last had memory to work in.
  llvm::MapVector<const FunctionDecl *, SmallVector<const ApiCall *, 2>>
      Queries;
  for (const ApiCall &Call : In.Calls) {
    if (Call.Entry != &api::twoPhaseCall())
      continue;
    auto &Asked = Queries[Call.Expr->getDirectCallee()];
    if (Call.value(Role::Buffer).Is == Value::Null)
      Asked.push_back(&Call);
    else
      Asked.clear();
  }
  for (const auto &Asked : llvm::make_second_range(Queries))
    for (auto [First, Second] :
         llvm::zip(Asked, llvm::drop_begin(Asked, !Asked.empty()))) {
      if (In.IsDamaged || !repeats(*Second, *First) ||
          !happens(Code, In, Second->At, {}))
        continue;
      const Expr &Scratch = *Second->argument(Role::Buffer);
      Found.push_back(
          {Scratch.getSourceRange(),
           quote(Code, Scratch) +
               " is still null, so this call only tells its size again; the "
               "algorithm never runs",
           {{First->Expr->getBeginLoc(), "the size was asked for here"}},
           std::nullopt,
           "allocate that many bytes between the two calls, and pass them"});
    }
}

} // namespace cuda_tidy
