#include "tool/driver/Affected.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

TargetSet touchedUnits(const Changes &Changed, Scope &Files, Linter &Engine) {
  TargetSet Touched;
  for (const Outcome &O : Engine.scan(Files.targets())) {
    std::set<std::string> Included = O.files();
    std::vector<std::string> Missing;
    for (const auto &Pass : O.Passes)
      append_range(Missing, Pass->MissingIncludes);
    // What a unit includes is unknown if its scan failed.
    if (!O.failure().empty() ||
        Changed.touches(O.Linted->File, to_vector(Included), Missing))
      Touched.insert(O.Linted);
  }
  DenseSet<const Target *> Scanned(from_range, Files.targets());
  for (const Target *T : Files.projectUnits())
    if (!Scanned.contains(T) && Changed.touches(T->File, T->MayInclude))
      Touched.insert(T);
  return Touched;
}

bool wantsAny(const Outcome &O, const StringSet<> &Keys) {
  return any_of(O.Passes, [&](const auto &Pass) {
    return any_of(Pass->WantedSummaries,
                  [&](StringRef Key) { return Keys.contains(Key); });
  });
}

} // namespace

TargetSet affectedUnits(const Changes &Changed, Scope &Files,
                        Neighbours &Others, Linter &Engine) {
  TargetSet Affected = touchedUnits(Changed, Files, Engine);
  std::vector<Outcome> Latest = Engine.lint(Affected.getArrayRef(), Others);
  // What a function did before the change is unknown, so all of them count.
  while (!Latest.empty()) {
    StringSet<> Keys;
    for (const Outcome &O : Latest)
      Keys.insert_range(make_first_range(O.Passes.front()->ExportedSummaries));
    Latest =
        Engine.lint(Others.mayCall(Latest, Affected).getArrayRef(), Others);
    erase_if(Latest, [&](const Outcome &O) {
      return O.failure().empty() && !wantsAny(O, Keys);
    });
    for (const Outcome &O : Latest)
      Affected.insert(O.Linted);
    // A caller whose own functions say nothing hands no change on.
    erase_if(Latest, [](const Outcome &O) {
      return all_of(make_second_range(O.Passes.front()->ExportedSummaries),
                    std::mem_fn(&std::string::empty));
    });
  }
  return Affected;
}

} // namespace cuda_tidy
