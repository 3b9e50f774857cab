// The domain of the store: the contents of memory during one run, reading,
// writing, forgetting, and combining what two paths know.
#pragma once

#include "checks/engine/Escapes.h"
#include "checks/engine/Invariants.h"
#include "checks/engine/State.h"

namespace cuda_tidy {

// The programs that link the checks have another type with this name.
inline namespace checks {

class Store {
public:
  /// Clock is the Order of the latest entry in the log.
  Store(Facts &Log, Invariants &Presumed, const unsigned &Clock)
      : Conditions(Log.Numbers, Log.Storage), Escape(*this, Clock), Log(Log),
        Presumed(Presumed) {}

  State Now;
  Paths Conditions;
  Escapes Escape;
  /// Globals and members whose value on entry was read.
  HolderUses HoldersRead;

  Object &create(Region::Form Is);
  llvm::ArrayRef<Object *> objects() const { return Objects; }
  /// Discards the contents of an object.
  void fill(const Region &Target, Contents::Filling With,
            Origin From = Origin::None);

  enum Scalar : uint8_t { Address, Integer };
  /// A pointer about which nothing is known except that it equals itself.
  Value conjurePointer(Origin From, const clang::ValueDecl *Holder = nullptr,
                       bool InGlobal = false);
  Value load(const Value &From, int64_t Size, Scalar Kind);
  void store(const Value &To, int64_t Size, const Value &Stored);
  Value loadPointer(const Value &From) { return load(From, 8, Address); }
  void storePointer(const Value &To, const Value &Stored) {
    store(To, 8, Stored);
  }
  /// A Size of 0 means that it is unknown, here and below.
  void copy(const Value &To, const Value &From, int64_t Size);
  /// Overwrites memory with zeros or with unknown bytes.
  void overwrite(const Value &To, int64_t Size,
                 Contents::Filling With = Contents::Opaque,
                 Origin From = Origin::None);

  /// Unseen code has run.
  void forgetExposed() { Now.Epoch = ++Generations; }

  /// The pointers that an object certainly holds, with their offsets.
  llvm::SmallVector<std::pair<int64_t, Value>> heldBy(const Region &Holder);
  void forEachHeld(const Value &Pointer, int64_t Size,
                   llvm::function_ref<void(const Value &)> Visit);

  /// The regions that the pointers in this one lead to, however indirectly.
  llvm::SmallPtrSet<const Region *, 8> reachedFrom(const Value &Pointer);

  /// Calls Visit for each number that was read where the caller left it.
  void forEachNumberOnEntry(
      llvm::function_ref<void(const Object &, int64_t, const Term &)> Visit);

  /// Calls Visit with the holder of each pointer that was found, not stored.
  void forEachPointerFound(
      llvm::function_ref<void(const Object &, const Object &)> Visit);

  /// Other is another path to the same place. Now becomes what holds on either.
  void join(const State &Other);
  /// Guard holds for Now and not for Other; without one, differences are lost.
  void join(const State &Other, const Term *Guard);

  /// The value that is A where the condition holds, and B elsewhere.
  Value choose(const Term *Condition, const Value &A, const Value &B);

  /// Without the choices that the path has decided.
  Value resolve(Value Either) const;

  // For widening.
  SharedContents contentsOf(const Region &Target, const State &In) const;
  Value read(const Contents &Source, Extent Wanted, Scalar Kind);
  /// Changes what a cell holds, without the effects of a write.
  void amend(const Object &Target, const Extent &Where,
             llvm::function_ref<void(Value &)> Change);

private:
  SharedContents contentsOf(const Region &Target) const {
    return contentsOf(Target, Now);
  }
  void write(const Value &To, Cell Written);
  Value readRest(const Contents &Source, const Extent &Wanted, Scalar Kind);

  /// Guard, if not null, holds for A and not for B.
  Value join(const Value &A, const Value &B, const Term *Guard = nullptr);
  Value either(const Value &A, const Value &B, const Term *Guard);
  const Term *join(const Term *A, const Term *B, const Term *Guard);
  void joinReleases(const State &Other, const Term *Guard);
  SharedContents join(const Contents &A, const Contents &B, const Term *Guard);

  Facts &Log;
  Invariants &Presumed;
  std::vector<Object *> Objects;
  unsigned Generations = 0;
  llvm::DenseMap<std::tuple<const Object *, unsigned, int64_t, const Term *>,
                 Value>
      Conjured;
};

} // namespace checks
} // namespace cuda_tidy
