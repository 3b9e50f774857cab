// The contents of memory during one run: reading, writing, forgetting, and
// combining what two paths know.
#pragma once

#include "checks/engine/Invariants.h"
#include "checks/engine/State.h"

namespace cuda_tidy {

class Store {
public:
  /// Clock is the Order of the latest entry in the log.
  Store(Facts &Log, Invariants &Presumed, const unsigned &Clock)
      : Log(Log), Presumed(Presumed), Clock(Clock) {}

  State Now;
  /// Globals and members whose value on entry was read.
  llvm::SmallPtrSet<const clang::ValueDecl *, 4> HoldersRead;

  Object &create(Region::Form Is);
  llvm::ArrayRef<Object *> objects() const { return Objects; }
  /// Discards the contents of an object.
  void fill(const Region &Target, Contents::Filling With);

  enum Scalar : uint8_t { Address, Integer };
  /// A value about which nothing is known except that it equals itself.
  Value conjure(Scalar Kind, const clang::ValueDecl *Holder = nullptr,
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
                 Contents::Filling With = Contents::Opaque);

  /// Unseen code can reach the memory from now on, and all that it points to.
  void expose(const Value &Pointer);
  /// The same for only the pointers that the memory holds.
  void exposeHeld(const Value &Pointer, int64_t Size);
  /// The log may lack accesses to it from now on.
  void markEscaped(const Value &Pointer);
  /// Unseen code has run.
  void forgetExposed() { Now.Epoch = ++Generations; }

  /// The pointers that an object certainly holds, with their offsets.
  llvm::SmallVector<std::pair<int64_t, Value>> heldBy(const Region &Holder);
  void forEachHeld(const Value &Pointer, int64_t Size,
                   llvm::function_ref<void(const Value &)> Visit);

  /// The regions that the pointers in this one lead to, however indirectly.
  llvm::SmallPtrSet<const Region *, 8> reachedFrom(const Value &Pointer);

  /// Keeps in Now what also holds in Other.
  void join(const State &Other);
  /// Now is the end of a round of a loop that began with Before. Lets whatever
  /// the round counted up or down stand for any later round.
  void widen(const State &Before);
  /// Whether a round that began with Before changed something that another
  /// round could depend on. IsLocal tells the loop's own objects.
  bool differsFrom(const State &Before,
                   llvm::function_ref<bool(const Region &)> IsLocal);

private:
  SharedContents contentsOf(const Region &Target, const State &In) const;
  SharedContents contentsOf(const Region &Target) const {
    return contentsOf(Target, Now);
  }
  void write(const Value &To, Cell Written);
  Value read(const Contents &Source, Extent Wanted, Scalar Kind);
  Value readRest(const Contents &Source, const Extent &Wanted, Scalar Kind);
  Value resolve(Value Chosen) const;

  Value join(const Value &A, const Value &B);
  Value either(const Value &A, const Value &B);
  /// Condition, if not null, holds for A and not for B.
  SharedContents join(const Contents &A, const Contents &B,
                      const Term *Condition);
  Value widen(const Value &Before, Value After);

  Facts &Log;
  Invariants &Presumed;
  const unsigned &Clock;
  std::vector<Object *> Objects;
  unsigned Generations = 0;
  llvm::DenseMap<std::tuple<const Object *, unsigned, int64_t, const Term *>,
                 Value>
      Conjured;
};

} // namespace cuda_tidy
