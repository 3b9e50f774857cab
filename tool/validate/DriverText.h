// The source of a driver, and the files in which the user keeps it.
#pragma once

#include "tool/validate/Plan.h"
#include "llvm/ADT/ArrayRef.h"

namespace cuda_tidy::validate {

/// Beside the source in the copy of a program.
inline constexpr llvm::StringLiteral DriverName = "cuda-tidy-driver.cu";

/// The header that every driver includes, under its name.
Tree driverSupport();

/// Whether the mistake shows only as an element that nothing wrote.
bool leavesElementOut(llvm::StringRef Check);

/// `Source` is the way from the driver to the file that it tests.
llvm::Expected<std::string> driverText(const PlannedFinding &,
                                       llvm::StringRef Source);

struct KeptDriver {
  /// Absolute.
  std::string Source;
  PlannedFinding About;
};

/// Writes the drivers into the folder, and over no file that is there.
llvm::Error keepDrivers(llvm::StringRef Folder, llvm::ArrayRef<KeptDriver>);

} // namespace cuda_tidy::validate
