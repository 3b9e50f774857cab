// Makes the state after the first round of a loop stand for all later rounds.
// It guesses how each number goes on, and then holds a pass to the guess.
#pragma once

#include "checks/engine/Store.h"

namespace cuda_tidy {

/// How a number changes from round to round.
struct Progression {
  enum Form : uint8_t {
    Adds,    ///< Step.
    Doubles, ///< Step times.
    Halves,  ///< Step times.
    Stays,
    Unknown, ///< Within the range of Later.
  };
  Form Is = Unknown;
  const Term *Step = nullptr;
  /// The value after the first round, and at the start of any later one.
  const Term *Second = nullptr, *Later = nullptr;

  static Progression staying(const Term &Second) {
    return {Stays, nullptr, &Second, &Second};
  }
  static Progression unknown(Terms &Numbers, IntType Type) {
    return {Unknown, nullptr, nullptr, Numbers.symbol(Origin::Widened, Type)};
  }
  /// For a number that went from First to Second. Terms from the Id NewFrom on
  /// were made in the loop.
  static Progression guess(Terms &Numbers, const Term &First,
                           const Term &Second, IntType Type, const Term &Rounds,
                           unsigned NewFrom);
  /// Whether a round that starts with Later and ends with End bears it out.
  bool covers(const Term &End) const;
  /// The next guess, after one that End did not bear out.
  Progression weakened(Terms &Numbers, const Term &End, IntType Type) const;
};

class Widening {
public:
  /// How numbers went on when the loop last ran, where the first guess failed.
  /// They are known by the place of their declaration, and their offset.
  using Lessons =
      std::map<std::pair<clang::SourceLocation, int64_t>, Progression::Form>;

  /// Make it before the first round. IsDead tells the variables that are not
  /// read again with what a round leaves in them.
  Widening(Store &Heap, Terms &Numbers, unsigned Clock,
           llvm::function_ref<bool(const Region &)> IsDead)
      : Heap(Heap), Numbers(Numbers), IsDead(IsDead), Before(Heap.Now),
        FirstObject(Heap.objects().size()), FirstTerm(Numbers.count()),
        Started(Clock) {}

  /// Call it after the first round. Returns the symbol that counts rounds.
  const Term *begin(const Lessons *Earlier = nullptr);
  /// Call it after a pass that began with Start. Returns true if Start covers
  /// the next round too; else leaves a weaker state to pass through again.
  bool settle(const State &Start);
  /// Adds the guesses that have failed so far.
  void teach(Lessons &Later) const;

private:
  /// A number, or the offset of a pointer into one region, that has changed.
  struct Change {
    const Object *Of;
    Extent Where;
    Value Old, New;

    IntType type() const { return New.Target ? Int64 : Where.integerType(); }
  };
  std::vector<Change> changesSince(const State &Earlier);
  const Term &numberIn(const Value &Held);
  void set(const Change &Changed, const Term *Later);
  bool isLocal(const Region &Each) const;
  bool needsNoGuess(const Object &Each, const State &Start) const;
  bool pointersDiffer(const State &Start);

  Store &Heap;
  Terms &Numbers;
  llvm::function_ref<bool(const Region &)> IsDead;
  State Before;
  /// The first object that the loop made, and that its latest pass did.
  size_t FirstObject, FirstOfPass = SIZE_MAX;
  unsigned FirstTerm, Started;
  const Term *Rounds = nullptr;
  /// What the first round changed.
  std::vector<Change> Stepped;
  llvm::DenseMap<std::pair<const Object *, int64_t>, Progression> Guesses;
  llvm::SmallVector<std::pair<const Object *, int64_t>> Failed;
};

} // namespace cuda_tidy
