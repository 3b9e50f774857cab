// Helpers of PyTorch's earlier releases.
#pragma once

#include <ATen/cuda/DeviceUtils.cuh>

template <class T> constexpr T THCCeilDiv(T A, T B) { return (A + B - 1) / B; }
template <class T> constexpr T THCRoundUp(T A, T B) {
  return THCCeilDiv(A, B) * B;
}
