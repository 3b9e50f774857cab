// Helpers of PyTorch's earlier releases.
#pragma once

#include <ATen/cuda/DeviceUtils.cuh>

// Projects for later releases define their own, which the empty pack lets win.
template <class T, class... None> constexpr T THCCeilDiv(T A, T B, None...) {
  return (A + B - 1) / B;
}
template <class T, class... None> constexpr T THCRoundUp(T A, T B, None...) {
  return THCCeilDiv(A, B) * B;
}
