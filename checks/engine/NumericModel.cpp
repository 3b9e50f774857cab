// A library's structs of numbers, such as `half` and `float2`.
#include "checks/engine/Models.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Whether it is a number, or a library's struct of numbers, as `half2` is.
bool isNumeric(const Engine &Eng, QualType Type) {
  if (Type.isNull() || Type->isArithmeticType())
    return !Type.isNull();
  const RecordDecl *Record = Type->getAsRecordDecl();
  return Record && libraryOf(Record).empty() &&
         !Eng.TU.Index.isUserCode(*Record) && sizeOf(Eng.AST, Type) &&
         !hasPointers(Type);
}

} // namespace

/// The constructors, conversions and operators of such structs use their
/// operands as the built-in ones do, and keep no address.
std::optional<Value> callNumeric(Engine &Eng, const Invocation &Call) {
  OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
  bool Constructs = isa<CXXConstructorDecl>(Call.Callee);
  if ((!Operator && !Constructs && !isa<CXXConversionDecl>(Call.Callee)) ||
      (!Constructs &&
       !isNumeric(Eng, Call.Callee->getReturnType().getNonReferenceType())))
    return std::nullopt;
  llvm::SmallVector<std::pair<Invocation::Operand, QualType>, 3> Operands;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Call.Callee);
      Method && Method->isImplicitObjectMemberFunction())
    Operands.emplace_back(Call.Object,
                          Method->getFunctionObjectParameterReferenceType());
  for (auto [Position, Given] : llvm::enumerate(Call.Arguments))
    Operands.emplace_back(Given, Call.typeAt(Position));
  if (Operands.empty() || !llvm::all_of(Operands, [&](const auto &Each) {
        return isNumeric(Eng, Each.second.getNonReferenceType());
      }))
    return std::nullopt;

  bool Assigns = CXXOperatorCallExpr::isAssignmentOp(Operator) ||
                 Operator == OO_PlusPlus || Operator == OO_MinusMinus;
  if (!Assigns && Call.Callee->getReturnType()->isReferenceType())
    return std::nullopt;
  for (auto [Position, Each] :
       llvm::drop_begin(llvm::enumerate(Operands), Constructs ? 1 : 0)) {
    auto [Given, Type] = Each;
    if (!Type->isReferenceType())
      continue;
    Type = Type.getNonReferenceType();
    bool Writes = Assigns && Position == 0;
    Eng.Events.touch(Call, Given, Agent::Host,
                     /*Reads=*/!Writes || Operator != OO_Equal, Writes,
                     Eng.Numbers.constant(sizeOf(Eng.AST, Type)));
    if (Writes)
      Eng.Typed.store(Given.Is, Type, Eng.Typed.conjure(Type, Origin::Data));
  }
  if (Call.Callee->getReturnType()->isReferenceType())
    return Operands.front().first.Is;
  return Constructs ? Value() : Eng.Typed.conjureFor(Call.expr(), Origin::Data);
}

} // namespace cuda_tidy
