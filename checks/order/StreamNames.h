// How a fix can write a stream, and give it to a call.
#pragma once

#include "checks/edit/Editor.h"

namespace cuda_tidy {

/// Text that names the stream of Work at a place, where that stream is alive.
std::optional<std::string> streamAt(const Unit &Code, const Run &In,
                                    const Operation &Work, const Site &At);

/// Whether it is in the default stream because its stream argument is left out.
bool omitsStream(const Operation &Work);

/// Puts the work into this stream. A blocking call becomes its asynchronous
/// twin.
void passStream(Editor &Edit, const Operation &Work, llvm::StringRef Stream);

/// "this launch", "'cudaMemcpy'" or "this call".
std::string describe(const Operation &Work);

} // namespace cuda_tidy
