// Does what the API table says that a call does.
#include "checks/engine/DescribedCall.h"
#include "checks/engine/StreamModel.h"
#include "checks/models/Devices.h"
#include "checks/syntax/Nodes.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::Action;
using api::Role;

class ApiModel {
public:
  ApiModel(Engine &Eng, const Invocation &Call, const api::Function &Entry)
      : Eng(Eng), Heap(Eng.Heap), Call(Call), Entry(Entry),
        Logged{Eng.site(Call.At), cast<CallExpr>(Call.At), &Entry, {}} {}

  Value run();

private:
  Origin originOfStatus() const;
  Origin originOfOutput() const;
  void collectOperands();
  void collectParameters(const ApiCall::Operand &Parameters);
  Value value(Role Wanted) const { return Logged.value(Wanted); }
  /// The address that a copy reads or writes, with a symbol's offset added.
  Value address(const ApiCall::Operand &Buffer);
  const Term *bytes();
  /// In bytes, for a library call that is given a count of elements.
  const Term *lengthOf(const ApiCall::Operand &Vector);
  int64_t knownBytes() { return bytes() ? bytes()->Known.value_or(0) : 0; }

  bool isScaled();
  void touchOperands();
  Value act();
  Value allocate();
  const Term *pitchedBytes();
  void release();
  void copy();
  void mapPointer();
  void launch();
  Launches::Configuration configuration();
  void reset();
  void output(const Value &Pointer);
  void describeDevice();

  Engine &Eng;
  Store &Heap;
  const Invocation &Call;
  const api::Function &Entry;
  ApiCall Logged;
  /// What the call returns, unless act() knows better.
  Value Status = Eng.Typed.conjureFor(Call.expr(), originOfStatus());
  /// What the call does with each of Logged.Operands.
  llvm::SmallVector<api::Argument, 6> Uses;
  std::optional<DescribedCall> Described;
};

Origin ApiModel::originOfStatus() const {
  if (Entry.Reports == Origin::Placement || Entry.Reports == Origin::Outside)
    return Entry.Reports;
  // What the C library makes of text from outside is from outside too.
  bool ReadsOutside = llvm::any_of(Call.Arguments, [](const auto &Given) {
    return Given.Is.Target &&
           objectOf(*Given.Is.Target).AddressFrom == Origin::Outside;
  });
  return ReadsOutside && !Entry.IsCuda ? Origin::Outside
                                       : originOfResult(Eng, Call);
}

Origin ApiModel::originOfOutput() const {
  for (const Invocation::Operand &Given : Call.Arguments)
    if (const auto *Attribute = dyn_cast_if_present<EnumConstantDecl>(
            Given.Expr ? entityOf(*Given.Expr->IgnoreParenCasts()) : nullptr);
        Attribute && api::describesPlacement(nameOf(Attribute)))
      return Origin::Placement;
  return Entry.Reports;
}

void ApiModel::collectOperands() {
  for (auto [Use, Given] : llvm::zip(Entry.Arguments, Call.Arguments)) {
    if (Use.Is == Role::None)
      continue;
    Value Pointee;
    if (Given.Is.region() && Given.Is.Names && Use.Is != Role::Slot &&
        Given.Is.Names->getType()->getBaseElementTypeUnsafe()->isPointerType())
      Pointee = Heap.loadPointer(Given.Is);
    Logged.Operands.push_back({Use.Is, Given.Expr, Given.Is, Pointee});
    Uses.push_back(Use);
  }
  if (const auto *Parameters = Logged.operand(Role::Parameters);
      Parameters && Entry.Does == Action::Copy)
    collectParameters(ApiCall::Operand(*Parameters));
  if (Entry.Described)
    Described.emplace(Eng, Call, Logged, Uses);
}

void ApiModel::collectParameters(const ApiCall::Operand &Parameters) {
  QualType Type = Parameters.Expr->getType()->getPointeeType();
  if (Type.isNull())
    return;
  auto Add = [&](const Value &Found, api::Argument Use) {
    Logged.Operands.push_back({Use.Is, Parameters.Expr, Found, {}});
    Uses.push_back(Use);
  };
  // A null pointer means that the array beside it is the operand.
  for (bool Writes : {true, false})
    if (Value Buffer = Heap.loadPointer(
            memberOf(Parameters.Is, Type, Writes ? "dstPtr" : "srcPtr"));
        Buffer.Target)
      Add(Buffer, {Writes ? Role::Destination : Role::Source, !Writes, Writes,
                   Agent::Copy});
  if (Value Kind = memberOf(Parameters.Is, Type, "kind"); Kind.Target)
    Add(Eng.Typed.load(Kind, Kind.Names->getType()), {Role::Kind});
}

Value ApiModel::address(const ApiCall::Operand &Buffer) {
  return Buffer.Role == Role::Symbol && Logged.operand(Role::Offset)
             ? Eng.Math.advance(Buffer.Is, value(Role::Offset), 1)
             : Buffer.Is;
}

const Term *ApiModel::bytes() {
  const Term *Bytes = value(Role::Bytes).Amount;
  const Term *Elements = value(Role::Elements).Amount;
  return Bytes && Elements ? Eng.Numbers.binary(BO_Mul, Elements, Bytes)
                           : Bytes;
}

const Term *ApiModel::lengthOf(const ApiCall::Operand &Vector) {
  const Term *Elements = value(Role::Elements).Amount;
  int64_t Size = sizeOf(Eng.AST, pointee(Vector.Expr->getType()));
  // A vector with gaps is no range of bytes.
  const ApiCall::Operand *Next = &Vector + 1;
  bool HasGaps = Next != Logged.Operands.end() &&
                 Next->Role == Role::Increment && Next->Is.known() != 1;
  return Elements && Size && !HasGaps
             ? Eng.Numbers.binary(BO_Mul, Elements, Eng.Numbers.constant(Size))
             : nullptr;
}

/// Whether the output is scaled by a factor that is known not to be zero.
bool ApiModel::isScaled() {
  const ApiCall::Operand *Factor = Logged.operand(Role::Scale);
  QualType Type = Factor ? pointee(Factor->Expr->getType()) : QualType();
  if (Type.isNull() || !Type->isRealFloatingType())
    return false;
  const Term *Held = Eng.Typed.load(Factor->Is, Type).Amount;
  return Held && Held->Is == Term::Real && Held->RealValue != 0;
}

void ApiModel::touchOperands() {
  if (Entry.IsDeferred)
    return;
  // Reads come first, as in a copy from a buffer into itself.
  for (bool Writes : {false, true}) {
    for (auto [Use, Operand] : llvm::zip(Uses, Logged.Operands)) {
      if (Use.Writes != Writes || (!Use.Reads && !Use.Writes))
        continue;
      if (Described && Described->touch(Use, Operand))
        continue;
      bool IsCounted = Use.Is != Role::Slot && Use.Is != Role::Parameters &&
                       Entry.Does != Action::Allocate;
      const Term *Bytes = IsCounted ? bytes() : nullptr;
      if (!Bytes && Use.By == Agent::Device)
        Bytes = lengthOf(Operand);
      Agent By = Use.By;
      if (Logged.operand(Role::Generator)) {
        Space Fills = value(Role::Generator).space();
        By = Fills == Space::Device     ? Agent::Device
             : Fills == Space::Pageable ? Agent::Host
                                        : Agent::Copy;
      }
      if (!Bytes || Bytes->Known != 0)
        Eng.Events.touch(Call, {Operand.Expr, address(Operand)}, By,
                         Use.Reads || (Use.By == Agent::Device && isScaled()),
                         Use.Writes, Bytes, &Entry);
    }
  }
}

void ApiModel::output(const Value &Pointer) {
  Value Slot = value(Role::Slot);
  // The rest of a cudaPitchedPtr is written too.
  QualType Type = Logged.operand(Role::Slot)->Expr->getType()->getPointeeType();
  if (!Type.isNull() && Type->isRecordType())
    Heap.overwrite(Slot, sizeOf(Eng.AST, Type));
  // Through an unset pointer, the allocation is lost rather than kept.
  if (!Slot.isUnset())
    Eng.Typed.store(Slot, Eng.AST.VoidPtrTy, Pointer);
}

/// Also stores the pitch: the width, rounded up as the device needs it.
const Term *ApiModel::pitchedBytes() {
  Terms &Numbers = Eng.Numbers;
  const Term *Width = value(Role::Width).Amount,
             *Height = value(Role::Height).Amount;
  if (!Width || !Height)
    return nullptr;
  auto Compute = [&](BinaryOperatorKind Operator, const Term *A,
                     const Term *B) {
    return Numbers.binary(Operator, A, B, UInt64);
  };
  const Term *Alignment = Compute(
      BO_Shl, Numbers.constant(1),
      Numbers.symbol(Origin::Device, UInt32,
                     {devices::LeastPitchBits, devices::MostPitchBits}));
  const Term *Units = Compute(
      BO_Div,
      Compute(BO_Add, Width, Compute(BO_Sub, Alignment, Numbers.constant(1))),
      Alignment);
  const Term *Pitch = Compute(BO_Mul, Units, Alignment);
  Eng.Typed.store(value(Role::Buffer), Eng.AST.getSizeType(), number(Pitch));
  return Compute(BO_Mul, Pitch, Height);
}

Value ApiModel::allocate() {
  bool Reallocates = Logged.operand(Role::Released);
  if (Reallocates) {
    Heap.Escape.exposeHeld(value(Role::Released), 0);
    release();
  }
  bool IsZeroed = Logged.operand(Role::Elements);
  bool OnDevice = Eng.frame().OnDevice;
  Object &Made = Eng.Births.allocate(
      Call.At, OnDevice ? Space::Unknown : Entry.Allocates,
      OnDevice ? Family::Unknown : Entry.Of,
      Logged.operand(Role::Height) ? pitchedBytes() : bytes(),
      IsZeroed ? Contents::Zero
      : Reallocates || Described || !Logged.operand(Role::Bytes)
          ? Contents::Opaque
          : Contents::Uninitialized);
  Made.Allocator = &Entry;
  Logged.Allocated = &Made;
  if (!Logged.operand(Role::Slot))
    return pointerTo(Made);
  output(pointerTo(Made));
  return {};
}

void ApiModel::release() {
  const auto *Pointer = Logged.operand(Role::Released);
  if (Pointer)
    // realloc may fail, or leave the memory where it is.
    Eng.Lives.release(
        {Logged.At, Pointer->Expr, Pointer->Is, Entry.Of, &Entry, {}},
        /*IsCertain=*/Entry.Does == Action::Release, Status.Amount);
}

void ApiModel::copy() {
  Value From, To;
  for (auto [Use, Operand] : llvm::zip(Uses, Logged.Operands))
    if (Use.Is == Role::Destination || Use.Is == Role::Source ||
        Use.Is == Role::Symbol)
      (Use.Writes ? To : From) = address(Operand);
  if (Entry.IsDeferred) {
    invalidate(Eng, Call);
    return;
  }
  Eng.TU.Presumed.record(To.Names, Value());
  // Data that lands on a pointer by mistake is no null pointer.
  bool OverrunsPointer = To.AddressOf && To.Names &&
                         To.Names->getType()->isPointerType() &&
                         knownBytes() != sizeOf(Eng.AST, To.Names->getType());
  if (Logged.operand(Role::Bytes) && !OverrunsPointer) {
    Heap.copy(To, From, knownBytes());
  } else {
    Heap.Escape.exposeHeld(From, 0);
    Heap.overwrite(To, 0);
  }
}

void ApiModel::mapPointer() {
  Value Symbol = value(Role::Symbol);
  if (value(Role::Source).space() == Space::Pinned)
    return output(displaced(value(Role::Source), 0));
  Heap.Escape.expose(value(Role::Source));
  if (Symbol.space() != Space::Symbol)
    return output(Symbol.space() == Space::Managed
                      ? Symbol
                      : Eng.Typed.conjure(Eng.AST.VoidPtrTy, Origin::Address));
  // Two regions now stand for one variable, so neither's log is complete.
  Object &Alias =
      Eng.Births.allocate(Call.At, Space::Device, Family::NotAllocated,
                          Symbol.Target->Size, Contents::Opaque);
  Alias.Allocator = &Entry;
  Heap.Escape.expose(pointerTo(Alias));
  Heap.Escape.expose(Symbol);
  Heap.overwrite(Symbol, 0);
  output(pointerTo(Alias));
}

void ApiModel::launch() {
  const Region *Code = value(Role::Kernel).region();
  if (!Code || Code->Is != Region::Code || Eng.frame().OnDevice) {
    if (!Eng.frame().OnDevice)
      Eng.Queues.passUnseenCode();
    return invalidate(Eng, Call);
  }
  Invocation Kernel{Call.At, cast<FunctionDecl>(Code->Decl), {}};
  const auto *Table = Logged.operand(Role::Parameters);
  // Without a table of addresses, the arguments follow the kernel.
  size_t Next = *Entry.position(Role::Kernel) + 1;
  for (auto [Position, Parameter] :
       llvm::enumerate(Kernel.Callee->parameters())) {
    QualType Type = Parameter->getType();
    if (Table) {
      Value Address = Heap.loadPointer(
          displaced(Table->Is, static_cast<int64_t>(Position) *
                                   sizeOf(Eng.AST, Eng.AST.VoidPtrTy)));
      Kernel.Arguments.push_back(
          {Table->Expr,
           isAggregate(Type) ? Address : Eng.Typed.load(Address, Type)});
    } else if (size_t At = Next + Position; At < Call.Arguments.size()) {
      Kernel.Arguments.push_back(
          {Call.Arguments[At].Expr,
           Eng.Math.convert(scalarAt(Eng, Call, At),
                            Call.typeAt(At).getNonReferenceType(), Type)});
    }
  }
  Eng.Kernels.launch(Kernel, configuration());
}

Launches::Configuration ApiModel::configuration() {
  const auto *Whole = Logged.operand(Role::Configuration);
  if (!Whole) {
    const auto *Stream = Logged.operand(Role::Stream);
    return {value(Role::Grid),
            value(Role::Block),
            value(Role::SharedBytes),
            {Stream ? Stream->Expr : nullptr, value(Role::Stream)}};
  }
  auto Member = [&](llvm::StringRef Name) {
    return memberOf(Whole->Is, pointee(Whole->Expr->getType()), Name);
  };
  return {Member("gridDim"),
          Member("blockDim"),
          Eng.Typed.load(Member("dynamicSmemBytes"), Eng.AST.getSizeType()),
          {nullptr, Heap.loadPointer(Member("stream"))}};
}

void ApiModel::reset() {
  for (Object *Each : Heap.objects()) {
    if (Each->Is == Region::Handle)
      Each->IsKept = true;
    if (!isCudaFamily(Each->From) || api::isFromPool(*Each))
      continue;
    Each->IsKept = true;
    if (Each->Is == Region::Allocation && Each->Device == Heap.Now.Device &&
        Heap.Now.Objects.get(Each->Id))
      Eng.Lives.markReleased(*Each, {Logged.At, /*ByReset=*/true});
  }
}

Value ApiModel::act() {
  // Whatever else it writes becomes unknown.
  for (auto [Use, Operand] : llvm::zip(Uses, Logged.Operands)) {
    if ((Use.Is != Role::Buffer && Use.Is != Role::Scalar) || !Use.Writes)
      continue;
    QualType Type = Operand.Expr->getType()->getPointeeType();
    bool IsOneObject =
        Operand.Is.AddressOf && !Type.isNull() && !bytes() &&
        Operand.Is.Names &&
        Eng.AST.hasSameUnqualifiedType(Operand.Is.Names->getType(), Type);
    Eng.TU.Presumed.record(Operand.Is.Names, Value());
    Heap.overwrite(Operand.Is,
                   IsOneObject ? sizeOf(Eng.AST, Type) : knownBytes(),
                   Contents::Opaque, originOfOutput());
  }
  switch (Entry.Does) {
  case Action::Allocate:
    return allocate();
  case Action::Release:
    release();
    break;
  case Action::Copy:
    copy();
    break;
  case Action::Fill:
    // Zeros are certain only where the count is.
    Heap.overwrite(value(Role::Destination), knownBytes(),
                   value(Role::Value).known() == 0 && knownBytes() &&
                           !Entry.IsCuda
                       ? Contents::Zero
                       : Contents::Opaque);
    break;
  case Action::MapPointer:
    if (Logged.operand(Role::Slot))
      mapPointer();
    break;
  case Action::WrapPointer:
    return wrap(Eng, Call, value(Role::Source));
  case Action::Register:
    Eng.Placement.pin(value(Role::Source));
    break;
  case Action::Launch:
    launch();
    break;
  case Action::SetDevice:
    Heap.Now.Device = Eng.Math.termOf(value(Role::Value));
    break;
  case Action::Reset:
    reset();
    break;
  default:
    break;
  }
  return {};
}

/// Sets the properties that are the same on every device.
void ApiModel::describeDevice() {
  const ApiCall::Operand &Properties = Logged.Operands.front();
  auto Set = [&](llvm::StringRef Name, llvm::ArrayRef<int64_t> Numbers) {
    QualType Type = Properties.Expr->getType()->getPointeeType();
    Value Member =
        Type.isNull() ? Value() : memberOf(Properties.Is, Type, Name);
    if (!Member.Target)
      return;
    for (auto [Position, Each] : llvm::enumerate(Numbers))
      Eng.Typed.store(displaced(Member, static_cast<int64_t>(4 * Position)),
                      Eng.AST.IntTy, number(Eng.Numbers.constant(Each)));
  };
  Set("maxGridSize", devices::MaxGridDim);
  Set("maxThreadsDim", devices::MaxBlockDim);
  Set("maxThreadsPerBlock", devices::MaxThreadsPerBlock);
  Set("warpSize", devices::WarpSize);
}

Value ApiModel::run() {
  collectOperands();
  bool OnHost = !Eng.frame().OnDevice;
  std::optional<StreamModel> InOrder;
  if (OnHost && Entry.IsCuda && Entry.Does != Action::Launch)
    InOrder.emplace(Eng, Call, Logged, Status.Amount);
  else if (OnHost && Entry.Waits == api::Wait::Everything)
    Heap.Now.Queued.waitForAll();
  else if (!OnHost && Entry.position(Role::Slot) &&
           Entry.Does != Action::Allocate)
    invalidate(Eng, Call);
  touchOperands();
  touchFormatted(Eng, Call, Entry);
  Value Result = act();
  if (Entry.Name == "cudaGetDeviceProperties" && !Logged.Operands.empty())
    describeDevice();
  if (InOrder)
    InOrder->finish();
  if (Described)
    Described->finish(InOrder ? InOrder->Created : Value());
  for (ApiCall::Operand &Each : Logged.Operands)
    Each.Is = Spaces::snapshot(Each.Is);
  if (OnHost)
    Eng.Entries.Calls.push_back(std::move(Logged));
  if (Result.Target)
    return Result;
  // strchr and its kin return a pointer into an argument.
  if (Call.expr()->getType()->isPointerType() && !Entry.IsCuda)
    Heap.Escape.markEscaped(Entry.Does == Action::None ? Call.argument(0)
                                                       : Value());
  return Status;
}

} // namespace

Value callApi(Engine &Eng, const Invocation &Call, const api::Function &Entry) {
  Eng.HasCalledCuda |= Entry.IsCuda;
  return ApiModel(Eng, Call, Entry).run();
}

} // namespace cuda_tidy
