// CUB's device-wide algorithms, such as cub::DeviceReduce::Sum.
#include "checks/engine/Models.h"

using namespace clang;

namespace cuda_tidy {

static bool isStream(QualType Type) {
  return Type->isPointerType() &&
         nameOf(Type->getPointeeType()->getAsRecordDecl()) == "CUstream_st";
}

/// Logs the call as api::twoPhaseCall() says, and gives a query its answer.
static void logPhase(Engine &Eng, const Invocation &Call, const Value &Before) {
  using api::Role;
  QualType Size = Call.typeAt(1).getNonReferenceType();
  Value After = Eng.Typed.conjure(Size, Origin::Derived);
  Eng.Typed.store(Call.argument(1), Size, After);
  ApiCall Logged{
      Eng.site(Call.At), cast<CallExpr>(Call.At), &api::twoPhaseCall(), {}};
  const Expr *Bytes = Call.Arguments[1].Expr;
  Logged.Operands = {{Role::Buffer, Call.Arguments[0].Expr, Call.argument(0)},
                     {Role::Number, Bytes, Before},
                     {Role::Value, Bytes, After}};
  // Each call has its own copies of iterators and functors.
  for (size_t Position = 2; Position < Call.Arguments.size(); ++Position)
    if (Call.typeAt(Position)->isScalarType())
      Logged.Operands.push_back({Role::Opaque, Call.Arguments[Position].Expr,
                                 Call.argument(Position)});
  Eng.Entries.Calls.push_back(std::move(Logged));
}

std::optional<Value> callCub(Engine &Eng, const Invocation &Call) {
  if (!nameOf(classOf(Call)).starts_with("Device") || Eng.frame().OnDevice ||
      Call.Arguments.size() < 3 ||
      Call.Arguments.size() != Call.Callee->getNumParams() ||
      !Call.typeAt(0)->isVoidPointerType() ||
      !isStream(Call.typeAt(Call.Arguments.size() - 1)))
    return std::nullopt;
  // Without scratch memory, the call only tells how much it needs.
  if (Value Scratch = Call.argument(0); Scratch.Is != Value::Null) {
    Eng.Queues.start(Eng.site(Call.At), Call.Arguments.back(), Call.Arguments);
    for (auto [Parameter, Given] :
         llvm::zip(Call.Callee->parameters(), Call.Arguments)) {
      llvm::StringRef Name = nameOf(Parameter);
      bool Reads = Name.ends_with("_in");
      bool Writes = Name.ends_with("_out") || Name == "d_temp_storage";
      if ((Reads || Writes) && Given.Is.Target && Scratch.Target &&
          !Scratch.IfSet && Parameter->getType()->isPointerType())
        Eng.Events.touch(Call, Given, Agent::Device, Reads, Writes);
    }
    Eng.Queues.finish();
    Eng.Entries.BlindSpots.push_back(Eng.TU.Clock);
  }
  Invocation Rest = Call;
  Rest.Arguments.pop_back();
  QualType Size = Call.typeAt(1).getNonReferenceType();
  bool IsSized = Call.typeAt(1)->isReferenceType() && Size->isIntegerType();
  Value Before = IsSized ? Eng.Typed.load(Call.argument(1), Size) : Value();
  invalidate(Eng, Rest);
  if (IsSized)
    logPhase(Eng, Call, Before);
  return Eng.Typed.conjureFor(Call.expr(), Origin::Status);
}

} // namespace cuda_tidy
