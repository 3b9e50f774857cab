#include "checks/lifetimes/Elements.h"
#include "checks/lifetimes/ValueInitialize.h"
#include "checks/queries/Buffers.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/Nearby.h"
#include "checks/queries/PathNotes.h"
#include "checks/queries/Results.h"
#include "checks/syntax/Evaluation.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using Accesses = SmallVector<const Access *>;

/// Whether it touches one named field, at the same place in every round.
bool isField(const Access &Use) {
  // An atomic function is given the field's address.
  const auto *Address = dyn_cast<UnaryOperator>(Use.At.Stmt);
  const auto *Member = dyn_cast<MemberExpr>(
      Address && Address->getOpcode() == UO_AddrOf && Use.Launch
          ? Address->getSubExpr()
          : Use.At.Stmt);
  const Expr *Base = Member;
  for (; Member; Member = dyn_cast<MemberExpr>(Base))
    Base = Member->getBase()->IgnoreParenImpCasts();
  return isa_and_present<DeclRefExpr, CXXThisExpr>(Base) &&
         !Use.Pointer.Index && Use.Bytes && Use.Bytes->Known;
}

/// Whether Write may set bytes that Read gets. Offsets count from the pointers.
bool maySet(const Access &Write, const Value &Written, const Access &Read,
            const Value &Uploaded) {
  if (!isField(Write) || Read.Pointer.Index || Written.Index ||
      Uploaded.Index || !Read.Bytes || !Read.Bytes->Known)
    return true;
  int64_t WriteAt = Write.Pointer.Offset - Written.Offset;
  int64_t ReadAt = Read.Pointer.Offset - Uploaded.Offset;
  return WriteAt < ReadAt + *Read.Bytes->Known &&
         ReadAt < WriteAt + *Write.Bytes->Known;
}

struct Upload {
  const Run &In;
  const ApiCall &Call;
  const ApiCall::Operand &To, &From;
  /// What the source was given before the copy.
  Accesses Writes = {};
  /// They set some of the elements only.
  bool IsPartial = false;
};

/// The first access of the device that gets bytes which nothing has set.
const Access *firstBadRead(const Unit &Code, const Upload &Made) {
  const Region &Device = *Made.To.Is.region();
  Accesses Overwrites;
  for (const Access &Use : since(Made.In.accessesTo(&Device), Made.Call.At)) {
    if (Use.Call == Made.Call.Expr && Use.At.In == Made.Call.At.In)
      continue;
    if (Device.EscapesAt.value_or(UINT_MAX) < Use.At.Order)
      return nullptr;
    auto SetBy = [&](const Accesses &Writes, const Value &Through) {
      return llvm::any_of(Writes, [&](const Access *Write) {
        return maySet(*Write, Through, Use, Made.To.Is);
      });
    };
    if (Use.Reads && Use.By == Agent::Device &&
        !SetBy(Overwrites, Made.To.Is) &&
        (Made.IsPartial ? readsAll(Code, Use)
                        : !SetBy(Made.Writes, Made.From.Is)))
      return &Use;
    if (Use.Writes && !isField(Use))
      return nullptr;
    if (Use.Writes)
      Overwrites.push_back(&Use);
  }
  return nullptr;
}

/// Whether the copy is all that the device buffer has been given: with other
/// contents there, a read need not get the uploaded bytes.
bool fillsDestination(const Upload &Made) {
  const Region *Device = Made.To.Is.region();
  const Term *Bytes = Made.Call.value(api::Role::Bytes).Amount;
  if (Bytes && Device->Size &&
      (Bytes == Device->Size ||
       (Bytes->Known && Bytes->Known == Device->Size->Known)))
    return true;
  return !Made.To.Is.isInterior() && !Made.To.Is.Index &&
         llvm::none_of(Made.In.accessesTo(Device), [&](const Access &Use) {
           return Use.Writes && Use.At.Order < Made.Call.At.Order &&
                  Use.Call != Made.Call.Expr;
         });
}

/// Whether it is a number that the program never sets, and names only to upload
/// it. Unlike the host's twin of an output, that can only be a starting value.
bool isOnlyUploaded(const Unit &Code, const Upload &Made) {
  const Region &Host = *Made.From.Is.region();
  if (Host.Is != Region::Variable || Host.EscapesAt ||
      !Host.Decl->getType()->isArithmeticType())
    return false;
  return llvm::none_of(Made.In.accessesTo(&Host),
                       std::mem_fn(&Access::Writes)) &&
         llvm::all_of(Code.Index.uses(Host.Decl), [&](const Expr *Name) {
           const Stmt *User = writtenParent(Code, *Name);
           if (isa_and_present<UnaryExprOrTypeTraitExpr>(User))
             return true;
           const Stmt *Taker = isa_and_present<UnaryOperator>(User)
                                   ? parentPastCasts(Code, *User)
                                   : nullptr;
           std::optional<api::Call> Copy =
               Taker ? api::match(*Taker) : std::nullopt;
           const Expr *Source =
               Copy ? Copy->argument(api::Role::Source) : nullptr;
           return Source && addressed(*Source) == Name;
         });
}

/// Whether the function leaves the uploaded bytes to callers in other files.
/// One that repeats the copy is more likely timing it.
bool isLeftToCallers(const Unit &Code, const Upload &Made) {
  const Run &In = Made.In;
  const Region *Device = Made.To.Is.region();
  return !In.Function->isMain() && Code.Index.uses(In.Function).empty() &&
         !isa<CXXMethodDecl>(In.Function) &&
         !enclosingLoop(Code, *Made.Call.At.Stmt) &&
         !llvm::is_contained(In.Leaks, Device) &&
         llvm::none_of(In.Releases,
                       [&](const Release &Freed) {
                         return Freed.Pointer.Target == Device;
                       }) &&
         llvm::none_of(In.accessesTo(Device), [&](const Access &Use) {
           return Use.Writes && Use.At.Order > Made.Call.At.Order &&
                  Use.Call != Made.Call.Expr;
         });
}

std::optional<Warning> inspect(const Unit &Code, Upload Made) {
  const Region *Host = Made.From.Is.region(), *Device = Made.To.Is.region();
  if (!Host || !Device || !Host->StartsUninitialized || Made.From.Is.Index ||
      (Host->In != Space::Pageable && Host->In != Space::Pinned) ||
      Device->In == Space::Pageable ||
      Host->EscapesAt.value_or(UINT_MAX) <= Made.Call.At.Order)
    return std::nullopt;
  for (const Access &Use : Made.In.accessesTo(Host)) {
    if (Use.At.Order > Made.Call.At.Order)
      break;
    if (Use.Writes)
      Made.Writes.push_back(&Use);
  }
  Made.IsPartial = !Made.Writes.empty() &&
                   Made.Writes.front()->Pointer.region() == Host &&
                   marksSome(Code, *Made.Writes.front()) &&
                   llvm::all_of(Made.Writes, [&](const Access *Write) {
                     return Write->At.Stmt == Made.Writes.front()->At.Stmt &&
                            Write->At.In == Made.Writes.front()->At.In;
                   });
  const Access *Read = firstBadRead(Code, Made);
  bool IsUsed = isOnlyUploaded(Code, Made) ? Read || isLeftToCallers(Code, Made)
                                           : Read && fillsDestination(Made);
  if (!IsUsed || namesWrongObject(Code, Made.Call) ||
      !happens(Code, Made.In, Made.Call) ||
      (Read && !happens(Code, Made.In, *Read)) ||
      (Read && Made.In.Function->isMain() &&
       fateOfResult(Made.In, *Read) == Fate::Discarded))
    return std::nullopt;

  Site Use = beside(Made.Call.At, Made.From.Expr);
  Site Blamed = blame(Made.From.Is, Use);
  Warning Found{Blamed.Stmt->getSourceRange(),
                llvm::formatv("{0} is uploaded while {1} uninitialized; the "
                              "device reads whatever the memory held",
                              quote(Code, *Blamed.Stmt),
                              Made.Writes.empty() ? "it is" : "part of it is")};
  noteOrigin(Code, Made.From.Is, Use, Found);
  if (Made.IsPartial)
    Found.Notes.push_back({Made.Writes.front()->At.Stmt->getBeginLoc(),
                           "only some elements are set here"});
  notePath(Code, Made.From.Is, Use, "uploaded here", Found);
  if (Read)
    Found.Notes.push_back(
        {Read->At.Stmt->getBeginLoc(), "read on the device here"});
  bool IsSetLate =
      Read && llvm::any_of(Made.In.accessesTo(Host), [&](const Access &Late) {
        return Late.Writes && Late.At.Order > Made.Call.At.Order &&
               Late.At.Order < Read->At.Order;
      });
  if (!IsSetLate)
    Found.Repair = valueInitialize(Code, *Host);
  Found.Advice = "set the memory before the copy";
  return Found;
}

} // namespace

void checkUninitializedCopy(const Unit &Code, Warnings &Found) {
  for (const Run &Each : Code.Log.Runs)
    for (const ApiCall &Call : Each.Calls) {
      const api::Function &Entry = *Call.Entry;
      if (Each.IsDamaged || Entry.Does != api::Action::Copy || !Entry.IsCuda ||
          Entry.IsDeferred || Call.Queued->IsCaptured != false ||
          !destinationOf(Call) || !sourceOf(Call))
        continue;
      if (std::optional<Warning> Wrong = inspect(
              Code, {Each, Call, *destinationOf(Call), *sourceOf(Call)}))
        Found.push_back(std::move(*Wrong));
    }
}

} // namespace cuda_tidy
