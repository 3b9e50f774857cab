// Carries function summaries between units until each has what the others
// export. Callees go first, so most units are parsed once.
#pragma once

#include "tool/driver/Neighbours.h"
#include "tool/driver/Parses.h"
#include "llvm/ADT/StringSet.h"

namespace cuda_tidy {

class Exchange {
public:
  Exchange(Parses &Work, Neighbours &Others) : Work(Work), Others(Others) {}

  struct Member {
    UnitPass *Runs;
    /// False for the second pass over a unit.
    bool Exports;
    /// Its result is from another run, and has not been compared with the rest.
    bool IsInherited;
    /// Of its exports, those that a target depends on.
    llvm::StringSet<> Asked;
    llvm::SetVector<Member *> Providers;
    bool IsGuessed = false;
    unsigned Changes = 0;

    bool isNeeded() const { return Runs->IsTarget || !Asked.empty(); }
    /// The places of the wanted keys that matter, were this its result.
    std::vector<unsigned> demands(const UnitResult &Result) const;
  };

  Member &add(UnitPass &P, bool Exports);

  /// Works out which members, and which of their imports, the targets need.
  void traceDemand();
  const std::deque<Member> &members() const { return Members; }

  /// Parses until the needed members agree. AddMembers follows each sweep over
  /// them, and tells whether it added any.
  void solve(llvm::function_ref<bool()> AddMembers);

private:
  using Lenders = std::vector<ResultPtr>;

  bool agrees(const Member &M, const UnitResult &Result, const Lenders &From);
  void dropInherited();
  void guessProviders();
  /// Each pair is a member and one that may provide for it.
  void addUnlessCyclic(llvm::ArrayRef<std::pair<Member *, Member *>> Perhaps);
  bool sweep();

  Parses &Work;
  Neighbours &Others;
  std::deque<Member> Members;
};

} // namespace cuda_tidy
