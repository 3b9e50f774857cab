#include "checks/engine/Engine.h"
#include "checks/engine/Models.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy {

Value Expressions::slot(const Stmt *For) {
  Value &Address = Active->Slots[For];
  if (!Address.Target) {
    Object &Storage = Heap.create(Region::Temporary);
    Address = pointerTo(Storage);
  }
  return Address;
}

void Expressions::execute(const FlowGraph::Step &Next) {
  const Stmt &Step = *Next.Node;
  Active->IsOffloaded = (Active->Caller && Active->Caller->IsOffloaded) ||
                        Active->Graph.isOffloaded(Step);
  if (const auto *Node = dyn_cast<Expr>(&Step)) {
    Value Result = !Next.Reads ? evaluate(*Node)
                   : cast<CastExpr>(Node)->getCastKind() == CK_ToVoid
                       ? Value()
                       : Eng.Typed.readFixed(*Next.Reads,
                                             Active->valueAt(Next.NumberRead));
    Active->valueAt(Next.Number) = Result;
    const FlowGraph &Graph = Active->Graph;
    if (const Expr *Conditional = Next.ArmOf)
      Heap.storePointer(slot(Conditional), Graph.isOnlyRead(Conditional) &&
                                                   !Graph.isOnlyRead(Node) &&
                                                   Node->isGLValue()
                                               ? Eng.Typed.read(*Node)
                                               : Result);
  } else if (const auto *Statement = dyn_cast<DeclStmt>(&Step)) {
    for (const Decl *Each : Statement->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        Eng.Births.declare(*Statement, *Variable);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&Step)) {
    if (Return->getRetValue())
      Eng.Births.returnValue(*Return->getRetValue());
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(&Step)) {
    Eng.Events.barrier(Assembly, Barrier::Unknown);
    for (const Expr *Operand : Assembly->outputs())
      invalidate(Eng, Eng.valueOf(Operand), AST.VoidPtrTy);
    for (const Expr *Operand : Assembly->inputs())
      invalidate(Eng, Eng.valueOf(Operand), AST.VoidPtrTy);
  }
}

Value Expressions::evaluateTree(const Expr *Node) {
  Node = unwrap(Node);
  // Without the CFG there is no telling which operand runs.
  const auto *Logical = dyn_cast<BinaryOperator>(Node);
  if (isa<AbstractConditionalOperator, LambdaExpr, StmtExpr>(Node) ||
      (Logical && Logical->isLogicalOp()))
    return Active->valueOf(Node) = Eng.Typed.conjureFor(Node, Origin::Derived);
  if (!isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(Node))
    for (const Stmt *Child : Node->children())
      if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
        evaluateTree(Operand);
  Value Result = evaluate(*Node);
  return Active->valueOf(Node) = Result;
}

Value Expressions::evaluateMember(const MemberExpr &Member) {
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  if (!Field)
    return isa<VarDecl>(Member.getMemberDecl())
               ? Eng.Typed.addressOf(*Member.getMemberDecl())
           : isa<EnumConstantDecl>(Member.getMemberDecl())
               ? evaluateUnknown(Member)
               : Value();
  Value Address = memberOf(Eng.valueOf(Member.getBase()), *Field);
  // In C, the member of a returned struct is a value.
  if (Field->getType()->isReferenceType() ||
      (Member.isPRValue() && !isAggregate(Field->getType())))
    return Eng.Typed.load(Address, Field->getType());
  return Address;
}

Value Expressions::evaluateCast(const CastExpr &Cast) {
  const Expr &Source = *Cast.getSubExpr();
  Value Operand = Eng.valueOf(&Source);
  switch (Cast.getCastKind()) {
  case CK_LValueToRValue:
    return Active->Graph.isOnlyRead(unwrap(&Source)) ? Operand
                                                     : Eng.Typed.read(Source);
  case CK_NoOp:
  case CK_BitCast:
  case CK_LValueBitCast:
  case CK_ArrayToPointerDecay:
  case CK_FunctionToPointerDecay:
  case CK_AddressSpaceConversion:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
    return Operand;
  case CK_ToVoid:
  case CK_BuiltinFnToFnPtr:
    return {};
  case CK_NullToPointer:
    return valueOfForm(Value::Null);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase: {
    QualType Type = Source.getType();
    const CXXRecordDecl *Derived =
        (Type->isPointerType() ? Type->getPointeeType() : Type)
            ->getAsCXXRecordDecl();
    Value Part = Operand;
    for (const CXXBaseSpecifier *Step : Cast.path()) {
      const CXXRecordDecl *Base = Step->getType()->getAsCXXRecordDecl();
      Part = baseOf(Part, std::exchange(Derived, Base), Base);
    }
    if (!Part.Target)
      Heap.Escape.expose(Operand);
    return Part;
  }
  case CK_BaseToDerived: {
    QualType Type = Cast.getType();
    const CXXRecordDecl *Derived =
        (Type->isPointerType() ? Type->getPointeeType() : Type)
            ->getAsCXXRecordDecl();
    for (const CXXBaseSpecifier *Step : Cast.path()) {
      const CXXRecordDecl *Base = Step->getType()->getAsCXXRecordDecl();
      std::optional<int64_t> Offset =
          baseOffset(std::exchange(Derived, Base), Base);
      if (!Offset)
        return evaluateUnknown(Cast);
      Operand = displaced(Operand, -*Offset);
    }
    return Operand;
  }
  default:
    return Eng.Math.convert(Cast, Operand);
  }
}

/// Clang leaves a call unresolved if an argument has an error. Where that is
/// not the pointer, a CUDA allocator still gives it memory, of unknown size.
static bool allocateDespiteErrors(Engine &Eng, const Expr &Node) {
  const auto *Call = dyn_cast<CallExpr>(&Node);
  if (!Call || !Call->containsErrors() || Eng.frame().OnDevice)
    return false;
  const Decl *Named = Call->getCalleeDecl();
  if (const auto *Set = dyn_cast<UnresolvedLookupExpr>(Call->getCallee()))
    Named =
        Set->getNumDecls() ? Set->decls_begin()->getUnderlyingDecl() : nullptr;
  const FunctionDecl *Callee = Named ? Named->getAsFunction() : nullptr;
  const api::Function *Entry = Callee ? api::lookup(*Callee) : nullptr;
  if (!Entry || Entry->Does != api::Action::Allocate)
    return false;
  const Expr *Slot = api::Call{Call, Entry}.argument(api::Role::Slot);
  if (!Slot || Slot->containsErrors() || !Slot->isPRValue() ||
      !Eng.valueOf(Slot).AddressOf)
    return false;
  Object &Made = Eng.Births.allocate(Call, Entry->Allocates, Entry->Of, nullptr,
                                     Contents::Opaque);
  Eng.Typed.store(Eng.valueOf(Slot), Eng.AST.VoidPtrTy, pointerTo(Made));
  return true;
}

Value Expressions::evaluateUnknown(const Expr &Node) {
  Expr::EvalResult Folded;
  if (Node.isPRValue() && !Node.isValueDependent() &&
      Node.getType()->isIntegralOrEnumerationType() &&
      Node.EvaluateAsInt(Folded, AST)) {
    Wide Result = toWide(Folded.Val.getInt());
    const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&Node);
    return number(Size && Size->getKind() == UETT_SizeOf
                      ? Numbers.sizeOf(*Size, static_cast<int64_t>(Result))
                      : Numbers.constant(Result));
  }
  if (allocateDespiteErrors(Eng, Node))
    return {};
  for (const Stmt *Child : Node.children()) {
    Value Operand = Eng.valueOf(dyn_cast_or_null<Expr>(Child));
    Heap.Escape.expose(Operand);
    if (isa<AtomicExpr>(Node))
      Eng.Queues.poll(Operand);
    if (Node.containsErrors())
      Heap.overwrite(Operand, 0);
  }
  if (Node.containsErrors()) {
    Heap.forgetExposed();
    Eng.Queues.passUnseenCode();
    Eng.Events.barrier(&Node, Barrier::Unknown);
    return {};
  }
  return Eng.Typed.conjureFor(&Node, Origin::Unseen);
}

Value Expressions::evaluate(const Expr &Node) {
  if (Node.getType().isNull())
    return {};
  if (Node.isTypeDependent() || isa<RecoveryExpr>(Node))
    return evaluateUnknown(Node);
  if (const auto *Cast = dyn_cast<CastExpr>(&Node))
    return evaluateCast(*Cast);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
    return isa<EnumConstantDecl>(Name->getDecl())
               ? evaluateUnknown(Node)
               : Eng.Typed.addressOf(*Name->getDecl());
  if (const auto *Operation = dyn_cast<BinaryOperator>(&Node))
    return Eng.Math.evaluateBinary(*Operation);
  if (const auto *Call = dyn_cast<CallExpr>(&Node))
    return Eng.Calls.evaluateCall(*Call);
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&Node))
    return Eng.Births.construct(*Construction);

  switch (Node.getStmtClass()) {
  case Stmt::IntegerLiteralClass:
    return number(Numbers.constant(
        cast<IntegerLiteral>(Node).getValue().zextOrTrunc(64).getZExtValue()));
  case Stmt::FloatingLiteralClass:
    return number(Numbers.real(
        cast<FloatingLiteral>(Node).getValueAsApproximateDouble()));
  case Stmt::StringLiteralClass: {
    Object &Text = Heap.create(Region::Literal);
    Text.In = frame().OnDevice ? Space::Unknown : Space::Pageable;
    Text.From = Family::NotAllocated;
    Text.IsDeviceLocal = frame().OnDevice;
    Text.Origin = Eng.site(&Node);
    return pointerTo(Text);
  }
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
    return valueOfForm(Value::Null);
  case Stmt::CXXThisExprClass:
    return Active->This;
  case Stmt::MemberExprClass:
    return evaluateMember(cast<MemberExpr>(Node));
  case Stmt::ArraySubscriptExprClass: {
    const auto &Element = cast<ArraySubscriptExpr>(Node);
    return Eng.Math.advance(Eng.valueOf(Element.getBase()),
                            Eng.valueOf(Element.getIdx()),
                            sizeOf(AST, Node.getType()));
  }
  case Stmt::UnaryOperatorClass:
    return Eng.Math.evaluateUnary(cast<UnaryOperator>(Node));
  case Stmt::ConditionalOperatorClass: {
    Value Address = slot(&Node);
    Value Result =
        Heap.load(Address, 8,
                  (Node.isGLValue() && !Active->Graph.isOnlyRead(&Node)) ||
                          !Node.getType()->isArithmeticType()
                      ? Store::Address
                      : Store::Integer);
    Heap.fill(*Address.Target, Contents::Opaque);
    return Result;
  }
  case Stmt::StmtExprClass:
    return Eng.valueOf(
        dyn_cast_or_null<Expr>(cast<StmtExpr>(Node).getSubStmt()->body_back()));
  case Stmt::ParenExprClass:
  case Stmt::ConstantExprClass:
  case Stmt::ExprWithCleanupsClass:
  case Stmt::OpaqueValueExprClass:
    return Eng.valueOf(&Node);
  case Stmt::CXXBindTemporaryExprClass:
  case Stmt::SubstNonTypeTemplateParmExprClass:
  case Stmt::CompoundLiteralExprClass:
    if (Node.isGLValue() && !isAggregate(Node.getType()) &&
        isa<CompoundLiteralExpr>(Node))
      return evaluateUnknown(Node);
    return Eng.valueOf(cast<Expr>(*Node.child_begin()));
  case Stmt::CXXDefaultArgExprClass:
    return evaluateTree(cast<CXXDefaultArgExpr>(Node).getExpr());
  case Stmt::CXXDefaultInitExprClass: {
    const auto &Default = cast<CXXDefaultInitExpr>(Node);
    if (isa<CXXConstructorDecl>(frame().Function) &&
        Default.getField()->getParent() == frame().Function->getDeclContext())
      return Eng.valueOf(Default.getExpr());
    // It belongs to an aggregate, not to the running method's object.
    llvm::SaveAndRestore Other(Active->This, Value());
    return evaluateTree(Default.getExpr());
  }
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
    return isAggregate(Node.getType())
               ? Eng.Births.temporary(Node.getType(), Contents::Zero)
           : isAddress(Node.getType())        ? valueOfForm(Value::Null)
           : Node.getType()->isFloatingType() ? number(Numbers.real(0))
                                              : number(Numbers.constant(0));
  case Stmt::InitListExprClass:
    return Eng.Births.evaluateList(cast<InitListExpr>(Node));
  case Stmt::CXXParenListInitExprClass:
    if (const RecordDecl *Record = Node.getType()->getAsRecordDecl())
      for (const FieldDecl *Member : Record->fields())
        TU.Presumed.record(Member, Value());
    return evaluateUnknown(Node);
  case Stmt::CXXStdInitializerListExprClass: {
    Value List = Eng.Births.temporary(Node.getType(), Contents::Opaque);
    Heap.storePointer(List, Eng.valueOf(cast<Expr>(*Node.child_begin())));
    return List;
  }
  case Stmt::MaterializeTemporaryExprClass:
    return Eng.Births.materialize(cast<MaterializeTemporaryExpr>(Node));
  case Stmt::LambdaExprClass:
    return Eng.Births.evaluateLambda(cast<LambdaExpr>(Node));
  case Stmt::CXXNewExprClass:
    return Eng.Births.evaluateNew(cast<CXXNewExpr>(Node));
  case Stmt::CXXDeleteExprClass:
    Eng.Births.evaluateDelete(cast<CXXDeleteExpr>(Node));
    return {};
  case Stmt::PseudoObjectExprClass: {
    // Clang declares threadIdx.x and its kin as properties.
    const auto *Property = dyn_cast<MSPropertyRefExpr>(
        cast<PseudoObjectExpr>(Node).getSyntacticForm()->IgnoreParens());
    if (!Property)
      return Eng.Typed.conjureFor(&Node, Origin::Data);
    const Term *Coordinate =
        Eng.Kernels.coordinate(*Property->getPropertyDecl());
    return Coordinate ? number(Coordinate)
                      : Eng.Typed.conjureFor(&Node, Origin::Data);
  }
  default:
    return evaluateUnknown(Node);
  }
}

} // namespace cuda_tidy
