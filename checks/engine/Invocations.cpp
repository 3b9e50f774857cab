#include "checks/engine/Engine.h"
#include "checks/engine/Models.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy {

QualType Invocation::typeAt(size_t Position) const {
  if (Callee && Position < Callee->getNumParams())
    return Callee->getParamDecl(Position)->getType();
  const Expr *Written = Arguments[Position].Expr;
  return Written ? Written->getType() : QualType();
}

/// The override that a virtual call reaches, or null if that is not certain.
static const FunctionDecl *resolve(const CXXMethodDecl &Method,
                                   const Invocation::Operand &Self) {
  if (const CXXMethodDecl *Fixed =
          Method.getDevirtualizedMethod(Self.Expr, /*IsAppleKext=*/false))
    return Fixed->getParent() == Method.getParent() ||
                   Fixed->getParent()->getNumBases() == 1
               ? Fixed
               : nullptr;
  const Region *Storage = Self.Is.region();
  const CXXRecordDecl *Class = Storage ? objectOf(*Storage).Class : nullptr;
  if (!Class || Self.Is.Offset || Self.Is.Index || Class->getNumBases() > 1)
    return nullptr;
  return Method.getCorrespondingMethodInClass(Class);
}

static bool passesCudaMemory(Store &Heap, const Invocation &Call) {
  auto Holds = [&](const Invocation::Operand &Given) {
    return Given.Is.Target &&
           (belongsToCuda(Given.Is.Target) ||
            llvm::any_of(Heap.reachedFrom(Given.Is), belongsToCuda));
  };
  return Holds(Call.Object) || llvm::any_of(Call.Arguments, Holds);
}

void Invocations::noteCopy(const Invocation::Operand &Given) {
  const auto *Copy =
      Given.Expr ? dyn_cast<CXXConstructExpr>(Given.Expr->IgnoreImplicit())
                 : nullptr;
  if (Copy && Given.Expr->isPRValue() && Given.Is.region() &&
      Copy->getConstructor()->isCopyConstructor() && !Copy->isElidable())
    objectOf(*Given.Is.Target).CopiedBy = Given.Expr;
}

Value Invocations::evaluateCall(const CallExpr &Written) {
  Invocation Call{&Written, Written.getDirectCallee(), {}};
  if (const Region *Code = Eng.valueOf(Written.getCallee()).region();
      !Call.Callee && Code && Code->Is == Region::Code)
    Call.Callee = cast<FunctionDecl>(Code->Decl);
  for (const Expr *Argument : Written.arguments())
    Call.Arguments.push_back({Argument, Eng.valueOf(Argument)});

  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Written)) {
    const Expr *Self = Member->getImplicitObjectArgument();
    Call.Object = {Self, Eng.valueOf(Self)};
  } else if (Method && isa<CXXOperatorCallExpr>(Written) &&
             !Method->isExplicitObjectMemberFunction()) {
    Call.Object = Call.Arguments.front();
    Call.Arguments.erase(Call.Arguments.begin());
  }
  if (Method && Method->isTrivial() && Call.Arguments.size() == 1 &&
      Call.Object.Expr) {
    if (!Method->getParent()->isEmpty() &&
        !Call.Object.Expr->getType()->isPointerType())
      Eng.Typed.assign(*Call.Object.Expr,
                       Eng.Typed.read(*Call.Arguments[0].Expr),
                       /*AlsoReads=*/false);
    return Call.Object.Is;
  }
  const auto *Selector =
      dyn_cast<MemberExpr>(Written.getCallee()->IgnoreParens());
  if (Method && Method->isVirtual() && Call.Object.Expr &&
      TU.Index.isUserCode(*Method) && !TU.entryOf(*Method) &&
      !(Selector && Selector->hasQualifier())) {
    const FunctionDecl *Override = resolve(*Method, Call.Object);
    if (!Override)
      Override = TU.onlyOverride(*Method);
    if (!Override) {
      const Summary *Only =
          Method->isPureVirtual() ? TU.imported(*Method) : nullptr;
      return callSummarized(Eng, Call, Only ? *Only : Summary());
    }
    Call.Callee = Override;
  }

  const auto *Kernel = dyn_cast<CUDAKernelCallExpr>(&Written);
  if (!Kernel || frame().OnDevice)
    return invoke(Call);
  Eng.Kernels.launch(std::move(Call), Eng.Kernels.configurationOf(*Kernel));
  return {};
}

Value Invocations::invoke(const Invocation &Call) {
  if (!Call.Callee)
    return callSummarized(Eng, Call, {});
  if (Call.Callee == AST.getcudaConfigureCallDecl())
    return number(Numbers.constant(0));
  if (const api::Function *Entry = TU.entryOf(*Call.Callee);
      Entry && isa<CallExpr>(Call.At))
    return callApi(Eng, Call, *Entry);
  if (std::optional<Value> Result = callDescribedContainer(Eng, Call))
    return *Result;
  if (Call.Callee->getBuiltinID() || !TU.isUserCode(*Call.Callee))
    return callLibrary(Eng, Call);
  return callUserCode(Call, frame().OnDevice);
}

Value Invocations::callUserCode(const Invocation &Call, bool OnDevice) {
  if (OnDevice && !TU.Templated.admit(*Call.Callee)) {
    Eng.Kernels.Threads->IsOverBudget = true;
    return callSummarized(Eng, Call, {});
  }
  if (!Call.Callee->hasBody()) {
    TU.Presumed.recordUnseen(*Call.Callee);
    const Summary *Imported = TU.imported(*Call.Callee);
    return callSummarized(Eng, Call, Imported ? *Imported : Summary());
  }
  const FunctionDecl *Definition = TU.definitionToRun(*Call.Callee, OnDevice);
  if (!Definition)
    return callSummarized(Eng, Call, {});
  bool IsRecursive = false;
  for (const Frame *Outer = &frame(); Outer; Outer = Outer->Caller)
    IsRecursive |= Outer->Function == Definition;
  bool IsTooCostly = frame().Depth >= (OnDevice ? budget::CallDepthOnDevice
                                                : budget::CallDepth) ||
                     Eng.Steps > budget::Following;
  if (OnDevice && !IsRecursive && !IsTooCostly && TU.graphOf(*Definition)) {
    // No check reads what a device function does on its own.
    if (!Definition->hasAttr<CUDAGlobalAttr>())
      return follow(Call, *Definition, OnDevice);
    if (Instances::isPostponed(*Definition) && !frame().OnDevice &&
        !TU.Templated.mayBeTooLarge(*Definition))
      return followInstance(Call, *Definition);
  }

  const Analysis::Outcome *Alone = TU.outcomeOf(*Definition, OnDevice);
  if (!Alone || !TU.graphOf(*Definition))
    return callSummarized(Eng, Call, {});
  if (Alone->Cost >
      (OnDevice ? budget::FollowedOnDevice : budget::FollowedOnHost)) {
    IsTooCostly = true;
    TU.Templated.noteTooLarge(*Definition);
  }
  if (IsTooCostly && OnDevice)
    Eng.Kernels.Threads->IsOverBudget = true;
  bool IsSideline = !OnDevice && !Eng.HasCalledCuda &&
                    Eng.Steps > Eng.FollowsPlainUntil && Alone->IsPlain &&
                    Alone->Cost > budget::Accessor &&
                    !passesCudaMemory(Heap, Call);
  // A caller that follows this run may follow the callee too.
  if (IsSideline && !IsTooCostly && Eng.Saved < budget::FollowedOnHost)
    Eng.Saved += Alone->Cost;
  if (IsRecursive || IsTooCostly || IsSideline)
    return callSummarized(Eng, Call, Alone->Effects);
  return follow(Call, *Definition, OnDevice);
}

Value Invocations::followInstance(const Invocation &Call,
                                  const FunctionDecl &Kernel) {
  unsigned Before = Eng.Steps;
  Value Result = follow(Call, Kernel, /*OnDevice=*/true);
  if (Eng.Steps - Before > budget::FollowedOnDevice)
    TU.Templated.noteTooLarge(Kernel);
  if (Eng.Kernels.Threads->Placed && !Eng.Kernels.Threads->IsOverBudget)
    TU.Templated.Followed.insert(&Kernel);
  return Result;
}

Value Invocations::handOver(const Invocation::Operand &Given, const Frame &To,
                            bool IsObject) {
  Value Passed = Given.Is;
  if (!Given.Expr)
    return Passed;
  if (!To.OnDevice)
    noteCopy(Given);
  const Handoff *Earlier = Passed.Passed;
  while (Earlier && !frame().isWithin(Earlier->Callee))
    Earlier = Earlier->Previous;
  const Expr *Shown =
      isa<CXXDefaultArgExpr>(Given.Expr) ? cast<Expr>(To.Call) : Given.Expr;
  Passed.Passed = new (TU.Log.Storage) Handoff{Shown, &To, Earlier, IsObject};
  return Passed;
}

void Invocations::bind(const ParmVarDecl &Parameter, const Value &Given) {
  QualType Type = Parameter.getType();
  if (Type->isReferenceType() || Type->isRecordType())
    Active->Variables[&Parameter] = Given;
  else if (Active->Graph.locals().isFixed(&Parameter))
    Eng.Typed.fix(Parameter, Given);
  else
    Eng.Typed.store(Eng.Births.variable(Parameter, Contents::Opaque), Type,
                    Given);
}

void Invocations::bindCaptures(const FunctionDecl &Definition) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Definition);
  if (!Method || !Method->getParent()->isLambda())
    return;
  Value Closure = std::exchange(Active->This, Value());
  for (auto [Capture, Field] : llvm::zip(Method->getParent()->captures(),
                                         Method->getParent()->fields())) {
    Value Held = memberOf(Closure, *Field);
    if (Capture.getCaptureKind() == LCK_ByRef ||
        Capture.getCaptureKind() == LCK_This)
      Held = Eng.Typed.load(Held, Field->getType());
    else if (Capture.capturesVariable())
      Held.Names = Capture.getCapturedVar();
    if (Capture.capturesThis())
      Active->This = Held;
    else if (Capture.capturesVariable())
      Active->Variables[Capture.getCapturedVar()] = Held;
  }
}

Value Invocations::follow(const Invocation &Call,
                          const FunctionDecl &Definition, bool OnDevice) {
  const auto *Inner = new (TU.Log.Storage)
      Frame{&Definition, &frame(), Call.At, OnDevice, frame().Depth + 1};
  Activation Callee{Inner, *TU.graphOf(Definition)};
  Callee.Caller = Active;
  Callee.IsOffloaded = Active->IsOffloaded;
  Callee.This = handOver(Call.Object, *Inner, /*IsObject=*/true);
  llvm::SmallVector<Value, 4> Arguments;
  for (const Invocation::Operand &Given : Call.Arguments)
    Arguments.push_back(handOver(Given, *Inner, /*IsObject=*/false));
  Entries.Followed.insert(&Definition);
  Entries.IsDamaged |= TU.Declared.isDamaged(Definition);

  llvm::SaveAndRestore Enter(Active, &Callee);
  bindCaptures(Definition);
  for (auto [Position, Given] : llvm::enumerate(Arguments)) {
    if (Position < Definition.getNumParams())
      bind(*Definition.getParamDecl(Position), Given);
    else
      invalidate(Eng, Given, AST.VoidPtrTy);
  }
  if (!Eng.Flow.runBody() || !Callee.Slots.count(nullptr))
    return {};
  QualType Type = Definition.getReturnType();
  return Heap.load(Eng.Exprs.slot(nullptr), 8,
                   isAddress(Type) || isAggregate(Type) ? Store::Address
                                                        : Store::Integer);
}

Value Invocations::input(QualType Type, int Position, const ValueDecl *Holder) {
  Origin From =
      frame().Function->isMain() ? Origin::Outside : Origin::Parameter;
  if (!isAddress(Type) && !isAggregate(Type)) {
    Value Given = Eng.Typed.conjure(Type, From);
    Eng.Effects.Parameters[Given.Amount] = Position;
    return Given;
  }
  Value Given = Heap.conjurePointer(From, Holder);
  objectOf(*Given.Target).Argument = Position;
  if (!Type->isPointerType())
    objectOf(*Given.Target).Address =
        Numbers.symbol(Origin::Address, Int64, {1, INT64_MAX});
  return Given;
}

void Invocations::bindInputs() {
  const FunctionDecl &Function = *frame().Function;
  Active->This = input(AST.VoidPtrTy, AccessPath::Object, nullptr);
  bindCaptures(Function);
  for (auto [Position, Parameter] : llvm::enumerate(Function.parameters())) {
    Value Given = input(Parameter->getType(), Position, Parameter);
    if (!Parameter->getType()->isRecordType()) {
      bind(*Parameter, Given);
      continue;
    }
    // The caller does not see what is stored in a struct that it copied.
    Heap.copy(Eng.Births.variable(*Parameter, Contents::Opaque), Given,
              sizeOf(AST, Parameter->getType()));
  }
}

} // namespace cuda_tidy
