#include "checks/order/Overlap.h"
#include "checks/ir/Polynomial.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The values that all unknowns are given at once, and the factor by which each
/// is then made larger.
constexpr Wide OrdinarySizes[] = {1024, 16, 4}, Larger = 8;

bool coversAll(const Access &Use) {
  const Term *Size = Use.Pointer.Target->Size;
  return !Use.Pointer.Offset && !Use.Pointer.Index && Size && Use.Bytes &&
         Polynomial(*Size) == Polynomial(*Use.Bytes);
}

/// Whether a thread found the value for itself, or the kernel lost track of it.
bool isThreadsOwn(const Access &Use, const Term &Symbol) {
  return Use.Threads && Symbol.Id >= Use.Threads->FirstTerm &&
         Symbol.has(Origin::Data | Origin::Widened);
}

bool isLostOnHost(const Access &Use) {
  return Use.Pointer.Index &&
         llvm::any_of(Use.Pointer.Index->symbols(), [&](const Term *Symbol) {
           return Symbol->has(Origin::Widened) && !isThreadsOwn(Use, *Symbol);
         });
}

bool isChosenByData(const Access &Use) {
  return Use.Threads &&
         llvm::any_of(branches(Use.At.Path), [&](const BranchCondition &Taken) {
           return Taken.Is == BranchCondition::Choice && Taken.In->OnDevice &&
                  Taken.Condition->has(Origin::Data | Origin::Stored);
         });
}

class Overlap {
public:
  Overlap(const Unit &Code, const Access &Earlier, const Access &Later)
      : Code(Code), Numbers(Code.Numbers), Later(Later) {
    Possible.Path = Later.At.Path;
    Possible.UsesSolver = false;
    for (const BranchCondition &Taken :
         branches(Earlier.At.Path, commonTail(Earlier.At.Path, Later.At.Path)))
      if (Taken.Condition)
        Possible.Given.push_back(Taken.Condition);
    Meet = Numbers.both(Numbers.binary(BO_LT, start(Earlier), end(Later)),
                        Numbers.binary(BO_LT, start(Later), end(Earlier)));
    add(Earlier);
    add(Later);
  }

  bool holds() {
    if (Meet->Range.truth() == false)
      return false;
    for (Wide Ordinary : OrdinarySizes) {
      for (const Term *Symbol : Unknowns)
        set(*Symbol, Ordinary);
      if (meet())
        return llvm::all_of(Unknowns, [&](const Term *Symbol) {
          bool Stays = llvm::all_of(std::array<Wide, 2>{Ordinary * Larger, 1},
                                    [&](Wide Other) {
                                      set(*Symbol, Other);
                                      return meet() || isRuledOut();
                                    });
          set(*Symbol, Ordinary);
          return Stays;
        });
      if (Unknowns.empty() || !isRuledOut())
        break;
    }
    return false;
  }

private:
  const Term *start(const Access &Use) {
    return offsetOf(Numbers, Use.Pointer);
  }
  /// An access of unknown length is sure to reach only its first byte.
  const Term *end(const Access &Use) {
    return Numbers.binary(BO_Add, start(Use),
                          Use.Bytes ? Numbers.cast(Use.Bytes, Int64)
                                    : Numbers.constant(1));
  }

  /// Sorts the symbols that decide where the access lies.
  void add(const Access &Use) {
    llvm::SmallVector<const Term *> Deciding{end(Use)};
    llvm::SmallPtrSet<const Term *, 4> Open;
    for (const BranchCondition &Taken : branches(Use.At.Path)) {
      if (Taken.Condition &&
          Taken.Condition->has(Origin::Thread | Origin::Round))
        Deciding.push_back(Taken.Condition);
      if (Taken.Rounds && Taken.Rounds->KeepOrder)
        Open.insert(Taken.Rounds->Count);
      // What is pending is known for the second round of other loops.
      else if (Taken.Rounds && &Use == &Later)
        Possible.Fixed[Taken.Rounds->Count] = 1;
    }
    if (const Term *Size = Use.Pointer.Target->Size) {
      Possible.Given.push_back(
          Numbers.binary(BO_LE, end(Use), Numbers.cast(Size, Int64)));
      Deciding.push_back(Size);
    }
    Possible.Given.push_back(
        Numbers.binary(BO_GE, start(Use), Numbers.constant(0)));
    for (const Term *Each : Deciding)
      for (const Term *Symbol : Each->symbols())
        if (Symbol->From != Origin::Thread && !Open.contains(Symbol) &&
            !(isThreadsOwn(Use, *Symbol) &&
              (Later.By == Agent::Host || !end(Use)->mentions(*Symbol))))
          Unknowns.insert(Symbol);
    Unknowns.remove_if(
        [&](const Term *Symbol) { return Possible.Fixed.count(Symbol); });
  }

  void set(const Term &Symbol, Wide Number) {
    Possible.Fixed[&Symbol] =
        std::clamp(Number, Symbol.Range.Lo, Symbol.Range.Hi);
  }
  bool meet() const {
    Question Asked = Possible;
    Asked.Given.push_back(Meet);
    return Code.Verdicts.decide(Asked).happens();
  }
  /// Values with which one of them is not made, or leaves the buffer, say
  /// nothing.
  bool isRuledOut() const {
    return Code.Verdicts.decide(Possible).Is == Verdict::Refuted;
  }

  const Unit &Code;
  Terms &Numbers;
  const Access &Later;
  Question Possible;
  const Term *Meet;
  llvm::SmallSetVector<const Term *, 8> Unknowns;
};

} // namespace

bool overlaps(const Unit &Code, const Access &Earlier, const Access &Later) {
  if (coversAll(Earlier) || coversAll(Later))
    return true;
  // Intent: two kernels may share out the elements by what they hold, or by
  // arguments that a summary does not tell.
  auto IsVague = [](const Access &Use) {
    return Use.By == Agent::Device && !Use.Bytes &&
           (Use.Threads || Use.SummedUp);
  };
  if (Earlier.SummedUp == Access::Somewhere ||
      Later.SummedUp == Access::Somewhere ||
      (IsVague(Earlier) && Later.By == Agent::Device) ||
      (IsVague(Later) && Earlier.By == Agent::Device) ||
      (isChosenByData(Earlier) && isChosenByData(Later)))
    return false;
  // Places that a loop has made unknown may have kept apart in any way.
  if (Earlier.Pointer.Index != Later.Pointer.Index &&
      (isLostOnHost(Earlier) || isLostOnHost(Later)))
    return false;
  return Overlap(Code, Earlier, Later).holds();
}

} // namespace cuda_tidy
