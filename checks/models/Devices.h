// The limits of CUDA devices, from the table of compute capabilities in the
// CUDA C++ Programming Guide.
#pragma once

#include <cstdint>

namespace cuda_tidy::devices {

/// These are the same on every architecture that Clang compiles for.
constexpr int64_t MaxGridDim[] = {INT32_MAX, 65535, 65535};
constexpr int64_t MaxBlockDim[] = {1024, 1024, 64};

constexpr int64_t MaxThreadsPerBlock = 1024, WarpSize = 32;
/// In bytes, static and dynamic together, unless the kernel opts in to more.
constexpr int64_t SharedWithoutOptIn = int64_t{48} * 1024;
/// A pitch is a multiple of the device's texture alignment, 256 or 512 bytes.
constexpr int LeastPitchBits = 8, MostPitchBits = 9;

/// The most shared memory that a block can opt in to, in bytes, for a compute
/// capability such as 86. For one that is not listed, the most that any has.
constexpr int64_t maxSharedBytes(int Capability) {
  constexpr struct {
    int From, To, KiB;
  } Limits[] = {{50, 62, 48}, {70, 72, 96},  {75, 75, 64}, {80, 80, 163},
                {86, 86, 99}, {87, 87, 163}, {89, 89, 99}, {120, 121, 99}};
  for (auto [From, To, KiB] : Limits)
    if (From <= Capability && Capability <= To)
      return int64_t{KiB} * 1024;
  return int64_t{227} * 1024;
}

} // namespace cuda_tidy::devices
