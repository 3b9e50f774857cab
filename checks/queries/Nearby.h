// Parts of a run's list of events, which is in the order of the log. They keep
// a check linear in a function that uses one buffer thousands of times.
#pragma once

#include "checks/ir/Events.h"
#include "llvm/ADT/STLExtras.h"

namespace cuda_tidy {

/// The events from this point on.
template <class Range> auto since(const Range &Events, const Site &At) {
  return llvm::make_range(
      llvm::partition_point(
          Events, [&](const auto &Each) { return Each.At.Order < At.Order; }),
      Events.end());
}

/// The first few events and those around this point: enough to find what an
/// author had in mind there.
template <class Range> auto nearby(const Range &Events, const Site &At) {
  constexpr std::ptrdiff_t Reach = 32;
  auto Here = since(Events, At).begin();
  auto From = Here - std::min<std::ptrdiff_t>(Here - Events.begin(), Reach);
  auto To = Here + std::min<std::ptrdiff_t>(Events.end() - Here, Reach);
  auto Start = Events.begin() +
               std::min<std::ptrdiff_t>(From - Events.begin(), Reach / 4);
  return llvm::concat<const std::remove_reference_t<decltype(*Here)>>(
      llvm::make_range(Events.begin(), Start), llvm::make_range(From, To));
}

} // namespace cuda_tidy
