// What the linter's JSON report says about replaying each finding.
#pragma once

#include "tool/validate/Program.h"

namespace cuda_tidy::validate {

/// The `driver` of a finding. docs/validation.md describes the fields.
struct Plan {
  struct Launch {
    std::vector<int64_t> Grid, Block;
    int64_t SharedBytes = 0;
    bool IsCopy = false;
  };
  struct Argument {
    std::string Name, Value, Type;
    std::optional<int64_t> Buffer;
    int64_t Offset = 0;
    /// Of a struct, which has neither a Value nor a Buffer.
    std::vector<Argument> Fields;
  };
  struct Buffer {
    std::string Name, Scalar;
    int64_t Bytes = 0;
    bool IsExact = false, IsRead = false, IsWritten = false, IsOnHost = false;
  };
  struct Element {
    int64_t Buffer = 0, Offset = 0, Bytes = 0;
  };
  struct Lines {
    std::string File;
    int64_t From = 0, To = 0;
  };

  /// Empty if there is nothing that a driver could call.
  std::string Call;
  std::vector<std::string> Obstacles;
  /// Absent for the call of a launcher.
  std::optional<Launch> Started;
  std::vector<Argument> Arguments;
  std::vector<Buffer> Buffers;
  std::optional<Element> Written;
  std::vector<Lines> Code;
  int64_t Alignment = 1;
  bool IsWithinWarp = false, IsInArray = false;

  /// Whether the line is in a function that the call can reach.
  bool runs(llvm::StringRef Path, int64_t Line) const;
};

struct PlannedFinding : Finding {
  std::optional<Plan> Replay;
  std::map<std::string, int64_t> Witness;
};

/// Paths in the result are absolute, and every number of a buffer is in range.
llvm::Expected<std::vector<PlannedFinding>> parseFindings(llvm::StringRef Text);

} // namespace cuda_tidy::validate
