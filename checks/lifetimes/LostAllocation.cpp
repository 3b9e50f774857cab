#include "checks/lifetimes/LostPointer.h"
#include "checks/lifetimes/MissingScratch.h"
#include "checks/lifetimes/Receivers.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::Role;

std::string quoteName(const NamedDecl &Entity) {
  return "'" + Entity.getNameAsString() + "'";
}

/// The allocator is given something other than the address of a pointer.
std::optional<Warning> wrongSlot(const Unit &Code, const ApiCall &Call) {
  Site Written = misplacedSlot(Code, Call);
  if (!Written)
    return std::nullopt;
  const Expr &Bare = *expression(Written).IgnoreParenCasts();
  std::string Allocator = "'" + Call.Entry->Name.str() + "'";
  Warning Report{Written.Stmt->getSourceRange()};
  if (!Bare.isLValue() || !Bare.getType()->isPointerType()) {
    Report.Text = Allocator + " stores a pointer through " + quote(Code, Bare) +
                  ", which leads to no pointer; the object is overwritten "
                  "and does not move to the new memory";
    Report.Advice = "declare a pointer, and pass its address";
    return Report;
  }
  Report.Text = Allocator + " needs the address of the pointer but is given " +
                quote(Code, Bare) + " itself, which therefore stays unset";
  Report.Advice = "pass the address of the pointer that is to be set";
  Report.Repair = addSlotAddress(Code, expression(Written));
  return Report;
}

class Finder {
public:
  Finder(const Unit &Code, Warnings &Found) : Code(Code), Found(Found) {}

  void findLost(const Run &In) {
    llvm::DenseSet<const Region *> Leaks(In.Leaks.begin(), In.Leaks.end());
    for (const ApiCall &Call : In.Calls) {
      if (auto Report = wrongSlot(Code, Call);
          Report && happens(Code, In, Call)) {
        Found.push_back(std::move(*Report));
        WrongSlots.insert(&In);
      } else if (!In.IsDamaged && Call.Allocated &&
                 Leaks.contains(Call.Allocated) && happens(Code, In, Call)) {
        checkReceiver(In, Call);
      }
    }
  }

  /// Needs findLost() of all runs, whose consequences it leaves out.
  void findNeverAllocated(const Run &In) {
    if (In.IsDamaged || WrongSlots.contains(&In) ||
        llvm::any_of(In.Calls, [&](const ApiCall &Call) {
          // An allocation that went to an unknown place may have set any
          // pointer.
          Value Slot = Call.value(Role::Slot);
          return (Call.operand(Role::Slot) && !Slot.region()) ||
                 Slot.space() == Space::Symbol || isWithinLost(Call.At);
        }))
      return;
    for (const Access &Use : In.Accesses) {
      const Value &Pointer = Use.Pointer;
      if (Use.By == Agent::Host || !Pointer.isUnset() || !Pointer.Names ||
          (Use.Bytes && Use.Bytes->Known == 0) ||
          Explained.contains(Pointer.Names->getLocation()) ||
          !happens(Code, In, Use))
        continue;
      Explained.insert(Pointer.Names->getLocation());
      Site Blamed = blame(Pointer, Use.At);
      if (Blamed.In->OnDevice && !Use.Launch)
        continue;
      Warning Report{
          Blamed.Stmt->getSourceRange(),
          quoteName(*Pointer.Names) + " is " +
              (Pointer.Is == Value::Null ? "null" : "uninitialized") +
              " here because no memory was allocated for it; " +
              (Use.Launch ? "the kernel" : "the call") + " will fail"};
      Report.Notes.push_back({Pointer.Names->getLocation(), "declared here"});
      notePath(Code, Pointer, Use.At, "it is used here", Report);
      Report.Advice = "allocate the buffer before this use";
      Found.push_back(std::move(Report));
    }
  }

private:
  bool isWithinLost(const Site &At) const {
    for (const Frame *In = At.In; In; In = In->Caller)
      if (Lost.contains(seenFrom(In, At).Stmt))
        return true;
    return false;
  }

  void checkReceiver(const Run &In, const ApiCall &Call) {
    const VarDecl *Receiver = receiverOf(Code, In, Call);
    if (!Receiver || !Receiver->hasLocalStorage() ||
        Receiver->getType()->isReferenceType())
      return;
    const Stmt *Place = seenFrom(&Call.At.In->root(), Call.At).Stmt;
    const Expr *Slot = Call.At.In->Caller ? nullptr : Call.argument(Role::Slot);
    std::string Name = quoteName(*Receiver);
    Warning Report{(Slot ? Slot : Place)->getSourceRange()};
    Report.Notes.push_back(
        {Receiver->getLocation(), Name + " is declared here"});

    if (const auto *Parameter = dyn_cast<ParmVarDecl>(Receiver)) {
      auto Arguments = argumentsFor(Code, *Parameter);
      if (!isAwaitedByCaller(Code, In, *Call.Allocated, Arguments))
        return;
      if (Slot && isOutParameter(*Parameter, Arguments, Call))
        describeExtraAddress(*Slot->IgnoreParenCasts(), Name, Report);
      else
        describeCopy(*Receiver, "the caller's", Report);
    } else if (Receiver->isCXXForRangeDecl()) {
      describeCopy(*Receiver, "the range's", Report);
    } else if (const ValueDecl *Hidden = hiddenPointer(Code, *Receiver)) {
      Report.Text = "the allocation goes to the local " + Name +
                    ", which hides another pointer of that name; the memory "
                    "leaks, and the other pointer stays unset";
      Report.Notes.push_back(
          {Hidden->getLocation(), "the hidden pointer is declared here"});
      Report.Repair = deleteShadowingLocal(Code, *Receiver);
      Report.Advice = "remove the local declaration";
      Explained.insert(Hidden->getLocation());
    } else {
      return;
    }
    Lost.insert(Place);
    Found.push_back(std::move(Report));
  }

  void describeExtraAddress(const Expr &Slot, const std::string &Name,
                            Warning &Report) const {
    Report.Text = Name +
                  " already is the address of the caller's pointer; with "
                  "'&', the allocation replaces the parameter and leaks";
    Report.Advice = "pass the parameter itself";
    Report.Repair = removeSlotAddress(Code, Slot);
  }

  void describeCopy(const VarDecl &Copy, const std::string &Whose,
                    Warning &Report) const {
    Report.Text = "the allocation goes to " + quoteName(Copy) +
                  ", which is a copy; the memory leaks, and " + Whose +
                  " pointer stays as it was";
    Report.Repair = takeByReference(Code, Copy);
    Report.Advice = "take the pointer by reference, or return it";
  }

  const Unit &Code;
  Warnings &Found;
  llvm::SmallPtrSet<const Run *, 4> WrongSlots;
  llvm::SmallPtrSet<const Stmt *, 4> Lost;
  /// The declarations of pointers that already have their warning.
  llvm::DenseSet<SourceLocation> Explained;
};

} // namespace

void checkLostAllocation(const Unit &Code, Warnings &Found) {
  Finder Find(Code, Found);
  for (const Run &In : Code.Log.Runs)
    Find.findLost(In);
  for (const Run &In : Code.Log.Runs) {
    Find.findNeverAllocated(In);
    findMissingScratch(Code, In, Found);
  }
}

} // namespace cuda_tidy
