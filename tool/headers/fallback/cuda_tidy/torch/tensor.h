// at::Tensor. Each method belongs to the class that has it in PyTorch.
#pragma once

#include "accessors.h"
#include "options.h"

namespace c10 {
struct TensorImpl;
} // namespace c10

namespace at {

class Tensor;
using TensorList = ArrayRef<Tensor>;
using __tensor_pair = std::tuple<Tensor, Tensor>;
struct Generator;

class DeprecatedTypeProperties {
public:
  Backend backend() const;
  DeviceType device_type() const;
  ScalarType scalarType() const;
  bool is_cuda() const;
  bool is_sparse() const;
  std::string toString() const;
  DeprecatedTypeProperties &toScalarType(ScalarType) const;
  TensorOptions options() const;
  operator TensorOptions() const;
  bool operator==(const DeprecatedTypeProperties &) const;
  bool operator!=(const DeprecatedTypeProperties &) const;
};
DeprecatedTypeProperties &CPU(ScalarType);
DeprecatedTypeProperties &CUDA(ScalarType);

namespace indexing {
constexpr nullopt_t None = nullopt;
struct EllipsisIndexType {};
constexpr EllipsisIndexType Ellipsis;
struct Slice {
  Slice(optional<int64_t> Start = {}, optional<int64_t> Stop = {},
        optional<int64_t> Step = {});
};
struct TensorIndex {
  template <class T> TensorIndex(const T &) {}
};
} // namespace indexing

class TensorBase {
public:
  TensorBase();
  TensorBase(const TensorBase &);
  TensorBase &operator=(const TensorBase &);
  ~TensorBase();

  int64_t dim() const, ndimension() const, numel() const;
  int64_t size(int64_t) const, stride(int64_t) const, storage_offset() const;
  IntArrayRef sizes() const, strides() const;
  int64_t element_size() const;
  size_t itemsize() const, nbytes() const;

  bool defined() const, is_cpu() const, is_cuda() const, is_meta() const;
  bool is_complex() const, is_floating_point() const, is_sparse() const;
  bool is_contiguous(MemoryFormat = MemoryFormat::Contiguous) const;
  bool is_non_overlapping_and_dense() const, requires_grad() const;
  bool is_same(const TensorBase &) const;
  MemoryFormat suggest_memory_format(bool ExactMatch = false) const;

  Device device() const;
  DeviceIndex get_device() const;
  caffe2::TypeMeta dtype() const;
  Layout layout() const;
  TensorOptions options() const;
  ScalarType scalar_type() const;
  const Storage &storage() const;
  std::string toString() const;
  void reset();

  void *data_ptr() const;
  void *mutable_data_ptr() const;
  const void *const_data_ptr() const;
  template <class T> T *data_ptr() const;
  template <class T> T *mutable_data_ptr() const;
  template <class T> const T *const_data_ptr() const;

  template <class T, size_t N> TensorAccessor<T, N> accessor() const;
  template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
  PackedTensorAccessor32<T, N, Traits> packed_accessor32() const;
  template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
  PackedTensorAccessor64<T, N, Traits> packed_accessor64() const;
  template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
            class Index = int64_t>
  GenericPackedTensorAccessor<T, N, Traits, Index>
  generic_packed_accessor() const;

private:
  TensorImpl *impl_;
};

class Tensor : public TensorBase {
public:
  Tensor() = default;

  DeprecatedTypeProperties &type() const;
  template <class T> T *data() const;
  Tensor data() const;
  template <class T> T item() const;
  Scalar item() const;
  template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
            class Index = int64_t>
  GenericPackedTensorAccessor<T, N, Traits, Index> packed_accessor() const;

  Tensor contiguous(MemoryFormat = MemoryFormat::Contiguous) const;
  MaybeOwned<Tensor>
      expect_contiguous(MemoryFormat = MemoryFormat::Contiguous) const;
  Tensor cpu() const, cuda() const, pin_memory() const;
  bool is_pinned() const;
  Tensor to(TensorOptions = {}, bool NonBlocking = false, bool Copy = false,
            optional<MemoryFormat> = {}) const;
  Tensor to(Device, ScalarType, bool NonBlocking = false, bool Copy = false,
            optional<MemoryFormat> = {}) const;
  Tensor to(ScalarType, bool NonBlocking = false, bool Copy = false,
            optional<MemoryFormat> = {}) const;
  Tensor to(const Tensor &, bool NonBlocking = false, bool Copy = false) const;
  Tensor toType(ScalarType) const, type_as(const Tensor &) const;

  Tensor view(IntArrayRef) const, view(ScalarType) const;
  Tensor expand(IntArrayRef) const, repeat(IntArrayRef) const;
  Tensor expand_as(const Tensor &) const, reshape_as(const Tensor &) const,
      view_as(const Tensor &) const;
  Tensor &resize_(IntArrayRef, optional<MemoryFormat> = {}) const;
  Tensor &resize_as_(const Tensor &, optional<MemoryFormat> = {}) const;

  Tensor new_empty(IntArrayRef, TensorOptions = {}) const;
  Tensor new_ones(IntArrayRef, TensorOptions = {}) const;
  Tensor new_zeros(IntArrayRef, TensorOptions = {}) const;
  Tensor new_full(IntArrayRef, const Scalar &, TensorOptions = {}) const;

  Tensor &copy_(const Tensor &, bool NonBlocking = false) const;
  Tensor &fill_(const Scalar &) const, &fill_(const Tensor &) const;
  Tensor &zero_() const;
  Tensor &normal_(double = 0, double = 1) const;
  Tensor &uniform_(double = 0, double = 1) const;

  Tensor &operator=(const Scalar &) &&;
  Tensor operator[](int64_t) const, operator[](const Tensor &) const;
  Tensor operator-() const, operator~() const;
  using Indices = std::initializer_list<indexing::TensorIndex>;
  Tensor index(Indices) const;
  Tensor &index_put_(Indices, const Tensor &),
      &index_put_(Indices, const Scalar &);

  const Tensor &grad() const;
  const Tensor &set_requires_grad(bool) const;
  const Tensor &requires_grad_(bool = true) const;
  void backward(const Tensor & = {}) const;

#define __CUDA_TIDY_BOTH(Result, Name, ...) Result Name(__VA_ARGS__) const;
#define __CUDA_TIDY_INPLACE(Result, Name, ...)                                 \
  Result Name(__VA_ARGS__) const;                                              \
  Tensor &Name##_(__VA_ARGS__) const;
#include "operations.def"
#undef __CUDA_TIDY_BOTH
#undef __CUDA_TIDY_INPLACE

#define __CUDA_TIDY_ASSIGNMENT(Op)                                             \
  Tensor &operator Op(const Tensor &);                                         \
  Tensor &operator Op(const Scalar &);
  __CUDA_TIDY_ASSIGNMENT(+=)
  __CUDA_TIDY_ASSIGNMENT(-=)
  __CUDA_TIDY_ASSIGNMENT(*=)
  __CUDA_TIDY_ASSIGNMENT(/=)
#undef __CUDA_TIDY_ASSIGNMENT
};

std::ostream &operator<<(std::ostream &, const Tensor &);
optional<Device> device_of(const Tensor &);
optional<Device> device_of(const optional<Tensor> &);

} // namespace at
