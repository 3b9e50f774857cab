// What a CUDA call in the table does to streams, events, captures and graphs.
#pragma once

#include "checks/engine/Models.h"

namespace cuda_tidy {

class StreamModel {
public:
  /// Logs the operation, and does the waiting that comes before its accesses.
  StreamModel(Engine &Eng, const Invocation &Call, ApiCall &Logged,
              const Term *Status);
  /// After the call's accesses.
  void finish();

  /// The library's handle that finish() has made.
  Value Created;

private:
  Value value(api::Role Wanted) const { return Logged.value(Wanted); }
  Streams &queued() { return Eng.Heap.Now.Queued; }
  bool queuesWork() const;
  Invocation::Operand stream() const;
  Lane lane();
  void wait();
  Value create(std::optional<bool> Blocks = std::nullopt);
  void beginCapture();
  void endCapture();
  void launchGraph();

  Engine &Eng;
  const Invocation &Call;
  ApiCall &Logged;
  const api::Function &Entry;
  const Term *Status;
  Invocation::Operand Stream = stream();
  Operation &Made = Eng.Queues.log(Logged.At, lane(), Stream.Is);
  api::Wait Waits = api::waitOf(Logged);
};

} // namespace cuda_tidy
