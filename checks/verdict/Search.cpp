#include "checks/verdict/Search.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Counted in terms computed.
constexpr size_t Budget = 60'000;
constexpr size_t MaxConstants = 6;

class Search {
public:
  Search(llvm::ArrayRef<const Term *> Conditions, const Ranges &Limits)
      : Program(Conditions) {
    for (const Term *Symbol : Program.symbols())
      Bounds.push_back(Limits.of(*Symbol));
    Values.resize(Bounds.size());
    for (const Term *Condition : Conditions)
      Condition->any([&](const Term &Part) {
        if (Part.Known > 1 && !llvm::is_contained(Constants, Part.Range.Lo))
          Constants.push_back(Part.Range.Lo);
        return Constants.size() >= MaxConstants;
      });
  }

  std::optional<Witness> run() {
    bool IsFound = startFrom(1, /*InLastThread=*/false) ||
                   startFrom(1, /*InLastThread=*/true);
    for (Wide Constant : Constants)
      IsFound = IsFound || startFrom(Constant + 1, /*InLastThread=*/false);
    if (!IsFound)
      return std::nullopt;
    Witness Found;
    for (auto [Symbol, Number] : llvm::zip(Program.symbols(), Values))
      Found[Symbol] = Number;
    return Found;
  }

private:
  bool isOver() const { return Best == 0 || Spent > Budget; }

  double measure() {
    Spent += Program.size();
    Program.run(Values);
    return Program.distance();
  }

  /// Keeps the new value if it comes closer.
  bool tryValue(size_t Symbol, Wide Number) {
    Number = std::clamp(Number, Bounds[Symbol].Lo, Bounds[Symbol].Hi);
    if (Number == Values[Symbol] || isOver())
      return false;
    Wide Old = std::exchange(Values[Symbol], Number);
    double Distance = measure();
    if (Distance >= Best) {
      Values[Symbol] = Old;
      return false;
    }
    Best = Distance;
    return true;
  }

  /// Moves one symbol in steps that double for as long as they help.
  bool descend(size_t Symbol) {
    bool HasMoved = false;
    for (bool Moves = true; Moves; HasMoved |= Moves) {
      Moves = false;
      for (Wide Step : {1, -1})
        for (; tryValue(Symbol, Values[Symbol] + Step); Step *= 2)
          Moves = true;
    }
    return HasMoved;
  }

  /// For a symbol whose small steps change nothing, as under a division.
  bool jump(size_t Symbol) {
    for (Wide Constant : Constants)
      for (Wide Number : {Constant, Constant + 1, Values[Symbol] + Constant})
        if (tryValue(Symbol, Number))
          return true;
    return tryValue(Symbol, Bounds[Symbol].Hi) ||
           tryValue(Symbol, Bounds[Symbol].Lo);
  }

  bool startFrom(Wide Number, bool InLastThread) {
    if (Spent > Budget)
      return false;
    for (auto [Symbol, Range, Start] :
         llvm::zip(Program.symbols(), Bounds, Values))
      Start = Symbol->From != Origin::Thread
                  ? std::clamp(Number, Range.Lo, Range.Hi)
              : InLastThread ? Range.Hi
                             : Range.Lo;
    Best = measure();
    for (bool Moves = true; Moves && !isOver();) {
      Moves = false;
      for (size_t Symbol = 0; Symbol < Values.size(); ++Symbol)
        Moves |= descend(Symbol);
      for (size_t Symbol = 0; !Moves && Symbol < Values.size(); ++Symbol)
        Moves = jump(Symbol);
    }
    return Best == 0;
  }

  Evaluator Program;
  llvm::SmallVector<Interval, 8> Bounds;
  llvm::SmallVector<Wide, 8> Values, Constants;
  double Best = 1;
  size_t Spent = 0;
};

} // namespace

std::optional<Witness> search(llvm::ArrayRef<const Term *> Conditions,
                              const Ranges &Limits) {
  return Search(Conditions, Limits).run();
}

} // namespace cuda_tidy
