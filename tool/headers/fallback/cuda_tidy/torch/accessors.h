// Views of a tensor's elements that are indexed like nested arrays.
#pragma once

#include "support.h"

namespace at {

template <class T> struct DefaultPtrTraits {
  using PtrType = T *;
};
template <class T> struct RestrictPtrTraits {
  using PtrType = T *__restrict__;
};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
class TensorAccessor {
public:
  C10_HOST_DEVICE TensorAccessor(T *Data, const Index *Sizes,
                                 const Index *Strides);
  IntArrayRef sizes() const;
  IntArrayRef strides() const;
  C10_HOST_DEVICE Index size(Index Dimension) const;
  C10_HOST_DEVICE Index stride(Index Dimension) const;
  C10_HOST_DEVICE T *data() const;
  C10_HOST_DEVICE
  std::conditional_t<N == 1, T &, TensorAccessor<T, N - 1, Traits, Index>>
  operator[](Index) const;

private:
  T *data_;
  const Index *sizes_, *strides_;
};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
class GenericPackedTensorAccessor {
public:
  template <class Given>
  GenericPackedTensorAccessor(T *Data, const Given *Sizes,
                              const Given *Strides);
  C10_HOST_DEVICE Index size(Index Dimension) const;
  C10_HOST_DEVICE Index stride(Index Dimension) const;
  C10_HOST_DEVICE T *data() const;
  C10_DEVICE
  std::conditional_t<N == 1, T &, TensorAccessor<T, N - 1, Traits, Index>>
  operator[](Index) const;

private:
  T *data_;
  Index sizes_[N], strides_[N];
};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor32 =
    GenericPackedTensorAccessor<T, N, Traits, int32_t>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor64 =
    GenericPackedTensorAccessor<T, N, Traits, int64_t>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
using PackedTensorAccessor = GenericPackedTensorAccessor<T, N, Traits, Index>;

} // namespace at
