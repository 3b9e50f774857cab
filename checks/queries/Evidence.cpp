#include "checks/queries/Evidence.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Symbols whose value the program fixes in a way that the run cannot follow.
constexpr Origin Unreadable =
    Origin::Global | Origin::Stored | Origin::Unseen | Origin::Derived;

/// The rules under which a branch on the way to an event may have been chosen
/// to suit the memory. docs/architecture.md gives an example of each.
class Ties {
public:
  Ties(const Unit &Code, const Run &In, const Site &At,
       llvm::ArrayRef<Value> Memory)
      : Code(Code), In(In), At(At), Memory(Memory) {}

  bool anyOnPath() const {
    return llvm::any_of(branches(At.Path), [&](const BranchCondition &Taken) {
      if (!Taken.Condition)
        return false;
      if (asksWhereItLies(*Taken.Condition))
        return true;
      return Taken.Is == BranchCondition::Choice && isGivenMemory(*Taken.In) &&
             !Taken.Condition->has(PerElement) &&
             llvm::any_of(Taken.Condition->symbols(), [&](const Term *Symbol) {
               return !describesMemory(*Symbol) &&
                      (isChosenWithIt(*Symbol) ||
                       otherSideUsesItRightly(Taken, *Symbol));
             });
    });
  }

private:
  static bool asksWhereItLies(const Term &Condition) {
    return Condition.has(Origin::Placement | Origin::Offloading);
  }

  /// Code that chose the memory itself is wrong or dead, whatever it tests.
  /// Code that is given it may be right for the memory of another caller.
  bool isGivenMemory(const Frame &Tester) const {
    return Tester.Caller || llvm::any_of(Memory, [](const Value &Pointer) {
             return Pointer.Target && Pointer.Target->IsPresumed;
           });
  }

  /// A test of the pointer or of its size rejects bad input, and chooses
  /// nothing.
  bool describesMemory(const Term &Symbol) const {
    return llvm::any_of(Memory, [&](const Value &Pointer) {
      const Region *Target = Pointer.Target;
      return Target && (Target->Address == &Symbol ||
                        (Target->Size && Target->Size->mentions(Symbol)));
    });
  }

  /// Whoever chose the pointer also chose the mode, or the member beside it.
  bool isChosenWithIt(const Term &Symbol) const {
    // The callers in view have their own runs, in which the argument is known.
    return Symbol.has(Origin::Derived | Origin::Stored) ||
           (Symbol.has(Origin::Parameter) &&
            !Code.Index.uses(In.Function).empty());
  }

  /// As in `if (useGpu) launch(p); else p[0] = 1;`.
  bool otherSideUsesItRightly(const BranchCondition &Taken,
                              const Term &Symbol) const {
    if (!Symbol.has(Unreadable | Origin::Device | Origin::Status |
                    Origin::Widened))
      return false;
    auto IsOtherSide = [&](PathCondition Path) {
      return llvm::any_of(branches(Path, commonTail(Path, At.Path)),
                          [&](const BranchCondition &Other) {
                            return Other.Is == BranchCondition::Choice &&
                                   Other.Condition != Taken.Condition &&
                                   Other.Condition->mentions(Symbol);
                          });
    };
    return llvm::any_of(Memory, [&](const Value &Pointer) {
      return Pointer.Target &&
             (llvm::any_of(In.accessesTo(Pointer.Target),
                           [&](const Access &Use) {
                             return canReach(Use) && IsOtherSide(Use.At.Path);
                           }) ||
              llvm::any_of(In.Releases, [&](const Release &Freed) {
                return Freed.Pointer.Target == Pointer.Target &&
                       Freed.As == Pointer.family() &&
                       IsOtherSide(Freed.At.Path);
              }));
    });
  }

  static bool canReach(const Access &Use) {
    return Use.By == Agent::Copy ||
           Use.Pointer.space() !=
               (Use.By == Agent::Host ? Space::Device : Space::Pageable);
  }

  const Unit &Code;
  const Run &In;
  const Site &At;
  llvm::ArrayRef<Value> Memory;
};

/// A witness of a guard must not also choose a second, separate condition: that
/// `owns` and `reads` can both be true is not something that the code shows.
bool needsOtherChoice(PathCondition Path, const Term &Guard) {
  return llvm::any_of(branches(Path), [&](const BranchCondition &Taken) {
    return Taken.Is == BranchCondition::Choice &&
           !Taken.Condition->has(Origin::Thread) &&
           llvm::any_of(Taken.Condition->symbols(), [&](const Term *Symbol) {
             return !Symbol->hasOnly(Origin::Status) &&
                    !Guard.mentions(*Symbol);
           });
  });
}

Verdict verdictOn(const Unit &Code, const Run &In, const Site &At,
                  llvm::ArrayRef<Value> Memory, const Term *Guard) {
  if (Ties(Code, In, At, Memory).anyOnPath())
    return Verdict::Unknown;
  Question Asked{At.Path, Guard,
                 Origin::Outside | Origin::Thread | Origin::Round};
  if (Code.Index.uses(In.Function).empty())
    Asked.Free = Asked.Free | Origin::Parameter;
  // Where a pointer is null, the event does not concern its memory.
  for (const Value &Pointer : Memory)
    if (Pointer.IfSet)
      Asked.Given.push_back(Pointer.IfSet);
  Verdict Is = Code.Verdicts.decide(Asked).Is;
  return Is == Verdict::Witnessed && needsOtherChoice(At.Path, *Guard)
             ? Verdict::Unknown
             : Is;
}

} // namespace

bool happens(const Unit &Code, const Run &In, const Site &At,
             llvm::ArrayRef<Value> Memory, const Term *Guard) {
  return Answer{verdictOn(Code, In, At, Memory, Guard)}.happens();
}

bool happens(const Unit &Code, const Run &In, const Access &Use) {
  return happens(Code, In, Use.At, Use.Pointer, Use.Guard);
}

bool happens(const Unit &Code, const Run &In, const ApiCall &Call) {
  llvm::SmallVector<Value, 4> Memory;
  for (const ApiCall::Operand &Given : Call.Operands)
    if (Given.Is.Target)
      Memory.push_back(Given.Is);
  return happens(Code, In, Call.At, Memory);
}

bool happens(const Unit &Code, const Run &In, const Release &Freed) {
  return happens(Code, In, Freed.At, Freed.Pointer);
}

bool happensAfter(const Unit &Code, const Run &In, const Site &At,
                  const Value &Pointer, const Released &Gone) {
  Verdict Is = verdictOn(Code, In, At, Pointer, Gone.Guard);
  return Is == Verdict::Definite ||
         (Is == Verdict::Witnessed && !Gone.MayBeFatal);
}

} // namespace cuda_tidy
