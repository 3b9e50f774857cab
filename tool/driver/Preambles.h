// Chooses the preambles that units are parsed over, and which are worth
// building.
#pragma once

#include "tool/driver/Opening.h"
#include "tool/driver/PreambleStore.h"
#include <deque>

namespace cuda_tidy {

/// For one state of the workspace.
class Preambles {
public:
  Preambles(PreambleStore &Store, const EditedFiles &Edits,
            uint64_t MaxFileSize)
      : Store(Store), Edits(Edits), Disk(Edits, MaxFileSize) {}

  /// How likely a unit is to be parsed again soon.
  enum class Outlook {
    Once,
    /// It is one of a few that the user asked for.
    Perhaps,
    /// It has also changed since an earlier run.
    BeingEdited
  };

  struct Choice {
    /// Null if none fits, or none is worth building.
    const Preamble *Over = nullptr;
    /// See Opening::Fit.
    bool IsAheadOfCode = false;
    /// It suits only if no library defines one of these macros.
    std::vector<std::string> Presumed;
  };

  /// A parse that is about to be made.
  struct Request {
    const Unit *Source;
    CompilePass Pass;
    llvm::StringRef Text;
    Outlook Ahead;
    /// Called at once, or while the workers run.
    std::function<void(Choice)> Then;
  };
  void provide(std::vector<Request> Requests);

private:
  struct Client {
    Request Asked;
    Opening Includes;
    Choice Chosen;
    /// What could go on top of that.
    std::vector<Opening::Offer> Offers;
    /// Its `-I` folders hide a header that the shared preambles read.
    bool IsShadowed = false;
    /// What it has given up, after a preamble failed or did not fit.
    bool RefusesLibraries = false, RefusesInOrder = false;
  };
  using Clients = std::vector<Client *>;
  struct Wish;

  std::vector<Opening::Offer> offersOf(const Client &C) const;
  PreambleStore::Footing footingOf(const Client &C, bool HasOwnCode) const;
  bool take(Client &C, const Preamble &Next);
  bool takeKnown(Client &C);
  void plan(const Clients &Group);
  void order(const Clients &Takers, const Opening::Offer &Wanted);

  PreambleStore &Store;
  const EditedFiles &Edits;
  HeaderFiles Disk;
  std::deque<Client> All;
};

} // namespace cuda_tidy
