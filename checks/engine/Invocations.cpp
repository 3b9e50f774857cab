// Decides how a call is treated, and follows those that can be followed.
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

/// Marks an argument that is a copy made for a by-value parameter.
static void noteCopy(const Invocation::Operand &Given) {
  const auto *Copy =
      Given.Expr ? dyn_cast<CXXConstructExpr>(Given.Expr->IgnoreImplicit())
                 : nullptr;
  if (Copy && Given.Expr->isPRValue() && Given.Is.region() &&
      Copy->getConstructor()->isCopyConstructor() && !Copy->isElidable())
    objectOf(*Given.Is.Target).CopiedBy = Given.Expr;
}

Value Engine::evaluateCall(const CallExpr &Written) {
  Invocation Call{&Written, Written.getDirectCallee(), {}};
  if (const Region *Code = valueOf(Written.getCallee()).region();
      !Call.Callee && Code && Code->Is == Region::Code)
    Call.Callee = cast<FunctionDecl>(Code->Decl);
  for (const Expr *Argument : Written.arguments())
    Call.Arguments.push_back({Argument, valueOf(Argument)});

  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Written)) {
    const Expr *Self = Member->getImplicitObjectArgument();
    Call.Object = {Self, valueOf(Self)};
  } else if (Method && isa<CXXOperatorCallExpr>(Written) &&
             !Method->isExplicitObjectMemberFunction()) {
    Call.Object = Call.Arguments.front();
    Call.Arguments.erase(Call.Arguments.begin());
  }
  if (Method && Method->isTrivial() && Call.Arguments.size() == 1 &&
      Call.Object.Expr) {
    if (!Method->getParent()->isEmpty() &&
        !Call.Object.Expr->getType()->isPointerType())
      assign(*Call.Object.Expr, read(*Call.Arguments[0].Expr),
             /*AlsoReads=*/false);
    return Call.Object.Is;
  }
  const auto *Selector =
      dyn_cast<MemberExpr>(Written.getCallee()->IgnoreParens());
  if (Method && Method->isVirtual() && Call.Object.Expr &&
      TU.Index.isUserCode(*Method) && !(Selector && Selector->hasQualifier())) {
    const FunctionDecl *Override = resolve(*Method, Call.Object);
    if (!Override)
      return callSummarized(*this, Call, {});
    Call.Callee = Override;
  }

  const auto *Kernel = dyn_cast<CUDAKernelCallExpr>(&Written);
  if (!Kernel || frame().OnDevice)
    return invoke(Call);
  const CallExpr *Configuration = Kernel->getConfig();
  constexpr unsigned StreamPosition = 3;
  const Expr *Stream =
      Configuration && Configuration->getNumArgs() > StreamPosition
          ? Configuration->getArg(StreamPosition)
          : nullptr;
  if (!isInDoubt(nullptr)) {
    Launch &Logged = Entries.Launches.emplace_back(Launch{site(Kernel), {}});
    for (const Invocation::Operand &Argument : Call.Arguments)
      Logged.Arguments.push_back(Argument.Is);
  }
  launch(std::move(Call), {Stream, valueOf(Stream)});
  return {};
}

Value Engine::invoke(const Invocation &Call) {
  if (!Call.Callee)
    return callSummarized(*this, Call, {});
  if (Call.Callee == AST.getcudaConfigureCallDecl())
    return number(Numbers.constant(0));
  if (const api::Function *Entry = TU.entryOf(*Call.Callee);
      Entry && isa<CallExpr>(Call.At))
    return callApi(*this, Call, *Entry);
  if (Call.Callee->getBuiltinID() || !TU.Index.isUserCode(*Call.Callee))
    return callLibrary(*this, Call);
  return callUserCode(Call, frame().OnDevice);
}

void Engine::launch(Invocation Call, const Invocation::Operand &Stream) {
  Heap.Now.Queued.enqueue(Stream.Is);
  Streams::Work Queued;
  Queued.Shown = {site(Call.At),
                  isa_and_nonnull<CXXDefaultArgExpr>(Stream.Expr) ? nullptr
                                                                  : Stream.Expr,
                  Stream.Is};
  Queued.InLoop = LoopDepth > 0;
  llvm::SaveAndRestore InStream(Queueing, std::optional(Queued));
  llvm::SaveAndRestore InLaunch(Launching, Queued.Shown.At);
  llvm::SaveAndRestore OutsideLoops(LoopDepth, 0U);
  if (!Call.Callee || !TU.Index.isUserCode(*Call.Callee))
    return invalidate(*this, Call);

  for (size_t Position = 0; Position < Call.Arguments.size(); ++Position) {
    Invocation::Operand &Argument = Call.Arguments[Position];
    QualType Type = Call.typeAt(Position);
    if (Type.isNull() || !Type->isRecordType())
      continue;
    // The device gets the bytes of the host's copy, which the host destroys.
    noteCopy(Argument);
    Value OnDevice = temporary(Type, Contents::Opaque);
    objectOf(*OnDevice.Target).IsDeviceLocal = true;
    Heap.copy(OnDevice, Argument.Is, sizeOf(AST, Type));
    Argument.Is = OnDevice;
  }
  // What one thread assumed, or whether it returned, is nothing to the host.
  State Before = Heap.Now;
  callUserCode(Call, /*OnDevice=*/true);
  if (std::exchange(IsPathOver, false))
    Heap.Now = Before;
  Heap.Now.Assumed = Before.Assumed;
  for (const Streams::Work &Done : std::exchange(KernelWork, {}))
    Heap.Now.Queued.add(Done);
}

Value Engine::callUserCode(const Invocation &Call, bool OnDevice) {
  const FunctionDecl *Definition = nullptr;
  if (!Call.Callee->hasBody(Definition)) {
    TU.Presumed.recordUnseen(*Call.Callee);
    const Summary *Imported = TU.imported(*Call.Callee);
    return callSummarized(*this, Call, Imported ? *Imported : Summary());
  }
  const Analysis::Outcome *Alone = nullptr;
  if (Definition->getBody() && !Definition->isDependentContext() &&
      (OnDevice ? TU.Declared.runsOnDevice(*Definition)
                : TU.Declared.runsOnHost(*Definition)))
    Alone = TU.outcomeOf(*Definition, OnDevice);
  if (!Alone || !TU.graphOf(*Definition))
    return callSummarized(*this, Call, {});
  bool IsRecursive = false;
  for (const Frame *Outer = &frame(); Outer; Outer = Outer->Caller)
    IsRecursive |= Outer->Function == Definition;
  if (IsRecursive || frame().Depth >= budget::CallDepth ||
      Steps > budget::Following ||
      Alone->Cost >
          (OnDevice ? budget::FollowedOnDevice : budget::FollowedOnHost))
    return callSummarized(*this, Call, Alone->Effects);
  return follow(Call, *Definition, OnDevice);
}

Value Engine::handOver(const Invocation::Operand &Given, const Frame &To,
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

void Engine::bind(const ParmVarDecl &Parameter, const Value &Given) {
  QualType Type = Parameter.getType();
  if (Type->isReferenceType() || Type->isRecordType())
    Active->Variables[&Parameter] = Given;
  else
    store(variable(Parameter, Contents::Opaque), Type, Given);
}

void Engine::bindCaptures(const FunctionDecl &Definition) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Definition);
  if (!Method || !Method->getParent()->isLambda())
    return;
  Value Closure = std::exchange(Active->This, Value());
  for (auto [Capture, Field] : llvm::zip(Method->getParent()->captures(),
                                         Method->getParent()->fields())) {
    Value Held = memberOf(Closure, *Field);
    if (Capture.getCaptureKind() == LCK_ByRef ||
        Capture.getCaptureKind() == LCK_This)
      Held = load(Held, Field->getType());
    else if (Capture.capturesVariable())
      Held.Names = Capture.getCapturedVar();
    if (Capture.capturesThis())
      Active->This = Held;
    else if (Capture.capturesVariable())
      Active->Variables[Capture.getCapturedVar()] = Held;
  }
}

Value Engine::follow(const Invocation &Call, const FunctionDecl &Definition,
                     bool OnDevice) {
  const auto *Inner = new (TU.Log.Storage)
      Frame{&Definition, &frame(), Call.At, OnDevice, frame().Depth + 1};
  Activation Callee{Inner, *TU.graphOf(Definition)};
  Callee.Caller = Active;
  Callee.IsOffloaded = Active->IsOffloaded;
  Callee.This = handOver(Call.Object, *Inner, /*IsObject=*/true);
  llvm::SmallVector<Value, 4> Arguments;
  for (const Invocation::Operand &Given : Call.Arguments)
    Arguments.push_back(handOver(Given, *Inner, /*IsObject=*/false));
  Entries.IsDamaged |= TU.Declared.isDamaged(Definition);

  llvm::SaveAndRestore Enter(Active, &Callee);
  bindCaptures(Definition);
  for (auto [Position, Given] : llvm::enumerate(Arguments)) {
    if (Position < Definition.getNumParams())
      bind(*Definition.getParamDecl(Position), Given);
    else
      invalidate(*this, Given, AST.VoidPtrTy);
  }
  if (!runBody() || !Callee.Slots.count(nullptr))
    return {};
  QualType Type = Definition.getReturnType();
  return Heap.load(slot(nullptr), 8,
                   isAddress(Type) || isAggregate(Type) ? Store::Address
                                                        : Store::Integer);
}

Value Engine::input(QualType Type, int Position, const ValueDecl *Holder) {
  if (!isAddress(Type) && !isAggregate(Type))
    return conjure(Type, /*Varies=*/false);
  Value Given = Heap.conjure(Store::Address, Holder);
  objectOf(*Given.Target).Argument = Position;
  if (!Type->isPointerType())
    objectOf(*Given.Target).Address = Numbers.symbol(false, /*Minimum=*/1);
  return Given;
}

void Engine::run(bool OnDevice, Analysis::Outcome &Result) {
  const FunctionDecl &Function = *Entries.Function;
  const FlowGraph *Graph = TU.graphOf(Function);
  Entries.IsDamaged = TU.Declared.isDamaged(Function);
  if (!Graph) {
    // A compile error is reported as that.
    Result.IsOverBudget = !AST.getDiagnostics().hasErrorOccurred();
    return;
  }
  Activation Root{new (TU.Log.Storage)
                      Frame{&Function, nullptr, nullptr, OnDevice},
                  *Graph};
  Active = &Root;
  Root.This = input(AST.VoidPtrTy, ObjectArgument, nullptr);
  bindCaptures(Function);
  for (auto [Position, Parameter] : llvm::enumerate(Function.parameters())) {
    Value Given = input(Parameter->getType(), Position, Parameter);
    if (!Parameter->getType()->isRecordType()) {
      bind(*Parameter, Given);
      continue;
    }
    // The caller does not see what is stored in a struct that it copied.
    Heap.copy(variable(*Parameter, Contents::Opaque), Given,
              sizeOf(AST, Parameter->getType()));
  }
  if (runBody()) {
    Value Returned = Heap.loadPointer(slot(nullptr));
    confirmByReleases();
    summarize(Returned);
    findLeaks(Returned);
  }
  Result.Cost = Steps + 1;
  Result.IsOverBudget = Steps > budget::Run;
  Result.Effects = std::move(Effects);
  Result.HoldersRead = std::move(Heap.HoldersRead);
  Active = nullptr;
}

} // namespace cuda_tidy
