// What a function does to its arguments and to globals, for callers that do not
// follow it: those in other files, and those for which it is too large. It
// holds no pointer into the AST or into a run.
#pragma once

#include "checks/ir/Api.h"
#include "checks/ir/Formula.h"

namespace cuda_tidy {

struct Effect {
  enum Form : uint8_t {
    /// New memory, which later effects name by its position among these.
    Allocates,
    Reads,
    Writes,
    Releases,   ///< Whenever Guard holds.
    MayRelease, ///< On some path on which it holds.
    Pins,
    /// Unseen code can reach the memory, or only what it points to.
    Exposes,
    ExposesHeld,
    /// Leaves unknown bytes: Width of them at Offset, or with a Stride that
    /// many
    /// of each element. A Width of zero reaches to the end.
    Overwrites,
    /// Puts a value at Offset. A later one for that place holds over it, where
    /// its Guard does.
    Stores,
    Returns, ///< Likewise, for the result.
  };
  enum Content : uint8_t { Unknown, Null, Pointer, Number };

  Form Is = Reads;
  /// The pointer concerned.
  AccessPath Of = {};
  int64_t Offset = 0;
  Agent By = Agent::Host;
  /// Of the memory that is allocated, released, stored or returned.
  Space In = Space::Unknown;
  Family From = Family::Unknown;
  /// It happens only if this holds.
  Formula Guard = {};
  /// It also hangs on a condition that callers cannot evaluate.
  bool HasHiddenGuard = false;
  /// In bytes: of new memory, or of an access at the pointer.
  Formula Size = {};
  /// In bytes. For an access, Stride is the size of an element.
  int64_t Width = 0, Stride = 0;
  /// An access includes the first byte.
  bool IsAtStart = false;
  /// The function cannot have written what this access reads.
  bool ComesFirst = false;
  /// The value: a Number is Amount, and a Pointer lies Amount bytes after To.
  /// Without an Amount, that is unknown.
  Content Holds = Unknown;
  AccessPath To = {};
  Formula Amount = {};

  auto fields() const {
    return std::tie(Is, Of, Offset, By, In, From, Guard, HasHiddenGuard, Size,
                    Width, Stride, IsAtStart, ComesFirst, Holds, To, Amount);
  }
  bool operator==(const Effect &Other) const {
    return fields() == Other.fields();
  }
};

struct Summary {
  std::vector<Effect> Effects;
  /// The function ends the program unless this holds.
  Formula Precondition;
  /// The names of the globals that paths start from.
  std::vector<std::string> Globals = {};
  /// The effects tell all that it does to what its arguments reach.
  bool IsComplete = false;
  /// It may change any memory that unseen code can reach.
  bool ChangesExposed = true;

  enum Queueing : uint8_t {
    MayWait,
    QueuesNothing,
    /// It puts all of its work into one stream, and waits for nothing.
    InDefaultStream,
    InStream,
  };
  Queueing Queues = MayWait;
  AccessPath Stream = {};
};

/// Empty if the summary says nothing, so that importing it costs no work.
std::string serialize(const Summary &Described);
/// Nothing if the text is empty, or not what serialize() writes.
std::optional<Summary> parseSummary(llvm::StringRef Text);

} // namespace cuda_tidy
