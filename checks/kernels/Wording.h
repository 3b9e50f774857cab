// A witness in the user's names.
#pragma once

#include "checks/kernels/Replay.h"

namespace cuda_tidy {

/// Gives the words for a warning's text, and adds the same numbers to it as
/// data, with the way to make it happen in a driver.
class Wording {
public:
  Wording(const Pass &Through, const Witness &Values, Warning &Report,
          ReplayHints Hints = {})
      : Through(Through), Values(Values), Report(Report),
        Hints(std::move(Hints)) {}

  /// "with n = 1000, ", or nothing if no argument has a value.
  std::string arguments();
  /// "thread 232", or "thread (3, 4)".
  std::string thread(const Geometry::Triple &Index, const Witness &Its,
                     llvm::StringRef Prefix = "");
  /// "thread 232 of block 3".
  std::string threadInGrid();
  /// "256", or "(16, 16)".
  std::string sizes(llvm::StringRef Name, const Geometry::Triple &Each);
  std::string number(llvm::StringRef Name, Wide Value);
  /// Adds the note "launched here with 4 blocks of 256 threads".
  void noteLaunch();
  /// Only a warning that uses neither arguments() nor noteLaunch() needs this.
  void addDriver();

private:
  std::string triple(llvm::StringRef Name, const Geometry::Triple &Each,
                     const Geometry::Triple &Sizes, const Witness &Its);

  const Pass &Through;
  const Witness &Values;
  Warning &Report;
  /// Gone once the warning has its driver.
  std::optional<ReplayHints> Hints;
};

/// The name of the array or of the pointer that an access goes through, quoted.
std::string nameOfBuffer(const Access &Use);

} // namespace cuda_tidy
