// Functions in system headers: chooses their model, holds those of the standard
// library's small helpers, and has a cautious rule for all the rest.
#include "checks/engine/MessageModel.h"
#include "checks/engine/Models.h"
#include "checks/models/Headers.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace cuda_tidy {

llvm::StringRef libraryOf(const Decl *Member) {
  const NamespaceDecl *Top = nullptr;
  for (const DeclContext *Scope = Member ? Member->getDeclContext() : nullptr;
       Scope; Scope = Scope->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(Scope))
      Top = Space;
  return nameOf(Top) == "__gnu_cxx" ? "std" : nameOf(Top);
}

const CXXRecordDecl *classOf(const Invocation &Call) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Call.Callee);
  return Method ? Method->getParent() : nullptr;
}

QualType typeArgument(const CXXRecordDecl *Class, unsigned Position) {
  const auto *Instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
  if (!Instance || Position >= Instance->getTemplateArgs().size())
    return {};
  const TemplateArgument &Given = Instance->getTemplateArgs()[Position];
  return Given.getKind() == TemplateArgument::Type ? Given.getAsType()
                                                   : QualType();
}

Value scalarAt(Engine &Eng, const Invocation &Call, size_t Position) {
  if (Position >= Call.Arguments.size())
    return {};
  QualType Type = Call.typeAt(Position);
  if (!Type->isReferenceType() || isAggregate(Type.getNonReferenceType()) ||
      Type.getNonReferenceType()->isFunctionType())
    return Call.argument(Position);
  Eng.Events.touch(Call, Call.Arguments[Position], Agent::Host, true, false);
  return Eng.Typed.load(Call.argument(Position), Type.getNonReferenceType());
}

Value wrap(Engine &Eng, const Invocation &Call, const Value &Pointer) {
  const Expr &Result = *Call.expr();
  if (Result.isGLValue() || !Result.getType()->isRecordType())
    return Pointer;
  Value Wrapper = Eng.Births.temporary(Result.getType(), Contents::Opaque);
  Eng.Heap.storePointer(Wrapper, Pointer);
  return Wrapper;
}

bool isOneOf(llvm::StringRef Name, llvm::StringRef Words) {
  return !Name.empty() && Words.contains(Name) &&
         llvm::is_contained(llvm::split(Words, ' '), Name);
}

namespace {

/// The standard library reads what it is given by const reference or as a C
/// string, unless the function exists to keep the address.
void touchOperands(Engine &Eng, const Invocation &Call, llvm::StringRef Name) {
  const CXXRecordDecl *Class = classOf(Call);
  bool IsText = nameOf(Class).contains("stream") ||
                nameOf(Class) == "basic_string" ||
                Call.Callee->getOverloadedOperator() == OO_LessLess ||
                Call.Callee->getOverloadedOperator() == OO_GreaterGreater;
  bool Reads = IsText || isOneOf(Name, "min max clamp swap push_back") ||
               (Name == "emplace_back" && nameOf(Class) == "vector" &&
                typeArgument(Class, 0)->isScalarType());
  for (size_t Position = 0; Reads && Position < Call.Arguments.size();
       ++Position) {
    QualType Type = Call.typeAt(Position), Pointee = Type->getPointeeType();
    if (Pointee.isNull() ||
        !(Type->isReferenceType()
              ? Pointee->isScalarType() || (!IsText && Pointee->isRecordType())
              : Pointee->isCharType()))
      continue;
    bool IsRead = Pointee.isConstQualified() || !IsText;
    Eng.Events.touch(Call, Call.Arguments[Position], Agent::Host, IsRead,
                     !IsRead);
  }
  if (Class && Call.Object.Is.space() == Space::Device)
    Eng.Events.touch(Call, Call.Object, Agent::Host, true, false);
}

std::optional<Value> callHelper(Engine &Eng, const Invocation &Call,
                                llvm::StringRef Name) {
  size_t Count = Call.Arguments.size();
  QualType First = Count ? Call.typeAt(0).getNonReferenceType() : QualType();
  Value Place = Call.argument(0);
  if (Count == 1 && !classOf(Call) &&
      isOneOf(Name, "move forward as_const addressof __addressof launder"))
    return Place;
  if (Count == 2 && (Name == "swap" || Name == "exchange") &&
      First->isScalarType() && !classOf(Call)) {
    Value Old = scalarAt(Eng, Call, 0), New = scalarAt(Eng, Call, 1);
    Eng.Typed.store(Place, First,
                    First->isPointerType() && New.known() == 0
                        ? valueOfForm(Value::Null)
                        : New);
    Eng.Events.touch(Call, Call.Arguments[0], Agent::Host, false, true);
    if (Name == "swap") {
      Eng.Typed.store(Call.argument(1), First, Old);
      Eng.Events.touch(Call, Call.Arguments[1], Agent::Host, false, true);
    }
    return Old;
  }
  if (Count == 1 && First->isArrayType() && isOneOf(Name, "begin cbegin data"))
    return Place;
  return std::nullopt;
}

/// The device functions that load or store through a pointer.
void touchOnDevice(Engine &Eng, const Invocation &Call, llvm::StringRef Name) {
  // Its overloads differ in what comes before the destination and the source.
  if (Name.ends_with("memcpy_async")) {
    for (size_t To = 0; To + 1 < Call.Arguments.size(); ++To)
      if (Call.typeAt(To)->isPointerType() &&
          Call.typeAt(To + 1)->isPointerType()) {
        Eng.Events.touch(Call, Call.Arguments[To + 1], Agent::Device, true,
                         false);
        return Eng.Events.touch(Call, Call.Arguments[To], Agent::Device, false,
                                true);
      }
  }
  bool Writes = isOneOf(Name, "__stwb __stcg __stcs __stwt store_matrix_sync");
  size_t Position = Name == "load_matrix_sync" ? 1 : 0;
  if ((Writes || isOneOf(Name, "__ldg __ldcg __ldca __ldcs __ldlu __ldcv "
                               "load_matrix_sync")) &&
      Position < Call.Arguments.size())
    Eng.Events.touch(Call, Call.Arguments[Position], Agent::Device, !Writes,
                     Writes);
}

/// Templates choose their path with `typeid(T) == typeid(float)`.
std::optional<Value> compareTypes(Engine &Eng, const Invocation &Call) {
  OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
  if ((Operator != OO_EqualEqual && Operator != OO_ExclaimEqual) ||
      !Call.Object.Expr || Call.Arguments.size() != 1)
    return std::nullopt;
  auto TypeIn = [&](const Expr *Operand) {
    const auto *Query = dyn_cast<CXXTypeidExpr>(Operand->IgnoreParenImpCasts());
    if (!Query || Query->isPotentiallyEvaluated())
      return QualType();
    return Query->isTypeOperand() ? Query->getTypeOperand(Eng.AST)
                                  : Query->getExprOperand()->getType();
  };
  QualType Left = TypeIn(Call.Object.Expr),
           Right = TypeIn(Call.Arguments[0].Expr);
  if (Left.isNull() || Right.isNull())
    return std::nullopt;
  return number(
      Eng.Numbers.constant(Eng.AST.hasSameUnqualifiedType(Left, Right) ==
                           (Operator == OO_EqualEqual)));
}

/// Whether the library is given, or holds, some of the user's code to call.
bool mayCallBack(Engine &Eng, const Invocation &Call, llvm::StringRef Name) {
  if (Call.Callee->getOverloadedOperator() == OO_Call)
    return nameOf(classOf(Call)) == "function" ||
           nameOf(classOf(Call)).contains("Bind") ||
           nameOf(classOf(Call)) == "packaged_task";
  if (isOneOf(Name, "join wait pthread_join") ||
      nameOf(classOf(Call)) == "future")
    return true;
  for (size_t Position = 0; Position < Call.Arguments.size(); ++Position) {
    QualType Type = Call.typeAt(Position).getNonReferenceType();
    const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
    if (Type->isFunctionPointerType() || Type->isFunctionType() ||
        (Class && Class->isLambda()))
      return nameOf(classOf(Call)).empty() ||
             !nameOf(classOf(Call)).contains("stream");
    if (Class && Eng.TU.Index.isUserCode(*Class) &&
        !Class->lookup(Eng.AST.DeclarationNames.getCXXOperatorName(OO_Call))
             .empty())
      return true;
  }
  return false;
}

bool isStream(const CXXRecordDecl *Class) {
  return nameOf(Class).ends_with("stream") || nameOf(Class) == "basic_ios";
}

/// Any library may be built on CUDA, unless it is known not to be.
bool mayUseDevice(const FunctionDecl &Callee) {
  const SourceManager &Sources = Callee.getASTContext().getSourceManager();
  return libraryOf(&Callee) != "std" && !Callee.getBuiltinID() &&
         llvm::none_of(Callee.redecls(), [&](const FunctionDecl *Each) {
           return leavesDeviceAlone(
               Sources.getFilename(Sources.getFileLoc(Each->getLocation())));
         });
}

/// Notes calls through which running code can learn how far other code is.
void noteSignals(Engine &Eng, const Invocation &Call, llvm::StringRef Name) {
  llvm::StringRef Class = nameOf(classOf(Call));
  bool IsAtomic = Class.contains("atomic") || Name.contains("__atomic") ||
                  Name.starts_with("__sync_");
  if (IsAtomic ||
      (!Eng.frame().OnDevice &&
       (Class.contains("lock") || Class.contains("mutex") ||
        Class.contains("condition_variable") || Class.contains("semaphore") ||
        Name.starts_with("sem_") || Name.starts_with("pthread_")))) {
    Eng.Queues.poll(Call.Object.Is);
    Eng.Queues.poll(Call.argument(0));
  }
  Operation *Kernel = Eng.frame().OnDevice ? Eng.Queues.Running : nullptr;
  if (Kernel && Name.ends_with("_system"))
    Kernel->SignalsTo = Operation::System;
  else if (Kernel && (IsAtomic || Name == "__threadfence"))
    Kernel->SignalsTo = std::max(Kernel->SignalsTo, Operation::Device);
}

/// A library's function borrows a handle. Those that destroy one are in the
/// table.
void invalidateButHandles(Engine &Eng, const Invocation &Call) {
  llvm::SmallVector<Object *, 2> Lent;
  if (Call.expr() && api::isStatus(Call.expr()->getType()))
    for (const Invocation::Operand &Given : Call.Arguments)
      if (const Region *Target = Given.Is.Target;
          Target && Target->Is == Region::Handle && !objectOf(*Target).IsKept)
        Lent.push_back(&objectOf(*Target));
  invalidate(Eng, Call);
  for (Object *Each : Lent)
    Each->IsKept = false;
}

} // namespace

Value callLibrary(Engine &Eng, const Invocation &Call) {
  llvm::StringRef Name = nameOf(Call.Callee), Library = libraryOf(Call.Callee);
  bool IsThrust = Library == "thrust";
  if (Call.Callee->getBuiltinID() == Builtin::BI__builtin_expect)
    return Call.argument(0);
  if (std::optional<Value> Result = Library == "at" && !classOf(Call)
                                        ? callInteger(Eng, Call)
                                        : std::nullopt)
    return *Result;
  if (std::optional<Value> Result = callTorch(Eng, Call))
    return *Result;
  noteSignals(Eng, Call, Name);
  // `thrust::cuda::par.on(stream)` is taken to begin with its stream.
  if (IsThrust && Name == "on" && Call.Arguments.size() == 1)
    return wrap(Eng, Call, scalarAt(Eng, Call, 0));
  if (std::optional<Value> Result =
          Library == "cub" ? callCub(Eng, Call) : std::nullopt)
    return *Result;
  if (Library.empty() || Library == "std" || Library == "cuda" || IsThrust)
    if (std::optional<Value> Result = callInteger(Eng, Call))
      return *Result;
  if (std::optional<Value> Result =
          Eng.frame().OnDevice ? callGroup(Eng, Call) : std::nullopt)
    return *Result;
  if (Library == "std" || IsThrust || Library == "cuda") {
    for (auto *Model : {callContainer, callIterator, callSmartPointer,
                        callTuple, callFunction, compareTypes})
      if (std::optional<Value> Result = Model(Eng, Call))
        return *Result;
    if (std::optional<Value> Result = callHelper(Eng, Call, Name))
      return *Result;
    touchRanges(Eng, Call, Name, IsThrust);
    if (Library == "std")
      touchOperands(Eng, Call, Name);
  }
  if (Expr::EvalResult Folded;
      Call.Arguments.empty() && Call.Callee->isConstexpr() && Call.expr() &&
      !Call.Object.Expr && !Call.expr()->isValueDependent() &&
      Call.expr()->getType()->isIntegerType() &&
      Call.expr()->EvaluateAsInt(Folded, Eng.AST))
    return number(Eng.Numbers.constant(toWide(Folded.Val.getInt())));

  // An atomic function updates one element, and keeps no pointer.
  if (Eng.frame().OnDevice &&
      (Name.starts_with("atomic") || Name.starts_with("gpuAtomic")) &&
      !Call.Arguments.empty() && Call.typeAt(0)->isPointerType()) {
    QualType Element = Call.typeAt(0)->getPointeeType();
    Eng.Events.touch(Call, Call.Arguments[0], Agent::Device,
                     /*Reads=*/!Name.starts_with("atomicExch"), /*Writes=*/true,
                     Eng.Numbers.constant(sizeOf(Eng.AST, Element)));
    Eng.Typed.store(Call.argument(0), Element,
                    Eng.Typed.conjure(Element, Origin::Data));
    return Eng.Typed.conjureFor(Call.expr(), Origin::Data);
  }
  if (Eng.frame().OnDevice)
    touchOnDevice(Eng, Call, Name);
  if (std::optional<Value> Result =
          Library.empty() ? callNumeric(Eng, Call) : std::nullopt)
    return *Result;

  touchMessage(Eng, Call);
  invalidateButHandles(Eng, Call);
  bool CallsBack = mayCallBack(Eng, Call, Name);
  if (CallsBack)
    Eng.Heap.forgetExposed();
  if (!Eng.frame().OnDevice && (CallsBack || mayUseDevice(*Call.Callee))) {
    Eng.Queues.passUnseenCode();
    Eng.Lives.reviveInputs();
  }
  if (!isStream(classOf(Call)) || Library != "std")
    return Eng.Typed.conjureFor(Call.expr(), originOfResult(Eng, Call));
  if (Call.Callee->getOverloadedOperator() == OO_GreaterGreater &&
      Call.Arguments.size() == 1)
    readFromOutside(Eng, Call, 0);
  return Eng.Typed.conjureFor(Call.expr(), Origin::Outside);
}

} // namespace cuda_tidy
