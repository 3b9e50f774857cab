// The buffers of MPI's messages. A CUDA-aware MPI takes device memory, but
// knows nothing of streams.
#pragma once

namespace cuda_tidy {

class Engine;
struct Invocation;

/// Logs that a call of MPI uses a buffer on which work is pending.
void touchMessage(Engine &Eng, const Invocation &Call);

} // namespace cuda_tidy
