// Words and notes that tell how a pointer came to a place.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// The expression to warn at for a value that is misused at Use: the argument
/// of the outermost unfinished call or launch that passed it, else Use itself.
Site blame(const Value &Misused, const Site &Use);

/// The expression as the user wrote it, in quotes; "this expression" if it is
/// long or has no spelling.
std::string quote(const Unit &Code, const clang::Stmt &Written);

/// "device memory", "pinned host memory" and so on.
llvm::StringRef describe(Space In);

/// Adds "allocated here" or "declared here", and the calls that returned it.
void noteOrigin(const Unit &Code, const Value &Pointer, const Site &Use,
                Warning &To);

/// Adds a note for each call from blame() down to Use and, if Use is not where
/// the warning stands, one with UseText there. Where the warning is inside a
/// function that is wrong only for one caller, it names that call.
void notePath(const Unit &Code, const Value &Misused, const Site &Use,
              llvm::StringRef UseText, Warning &To);

} // namespace cuda_tidy
