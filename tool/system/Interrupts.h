// Keeps an interrupt from striking while a temporary file exists.
#pragma once

#include <csignal>
#include <initializer_list>

namespace cuda_tidy {

/// The signals that ask a process to end wait until this object is gone.
class DeferredInterrupts {
public:
  DeferredInterrupts() {
    sigset_t Deferred;
    sigemptyset(&Deferred);
    for (int Signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM})
      sigaddset(&Deferred, Signal);
    pthread_sigmask(SIG_BLOCK, &Deferred, &Before);
  }
  ~DeferredInterrupts() { pthread_sigmask(SIG_SETMASK, &Before, nullptr); }

  DeferredInterrupts(const DeferredInterrupts &) = delete;
  DeferredInterrupts &operator=(const DeferredInterrupts &) = delete;

private:
  sigset_t Before;
};

} // namespace cuda_tidy
