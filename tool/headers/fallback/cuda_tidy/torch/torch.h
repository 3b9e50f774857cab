// The namespace `torch`: ATen's names, with factories of its own, and autograd.
#pragma once

#include "library.h"

namespace c10 {
template <class T> struct List : std::vector<T> {
  using std::vector<T>::vector;
  T get(size_t) const;
  std::vector<T> vec() const;
};

struct IValue {
  IValue();
  template <class T> IValue(const T &) {}
  bool toBool() const;
  double toDouble() const;
  int64_t toInt() const;
  List<int64_t> toIntList() const;
  std::vector<int64_t> toIntVector() const;
  at::Tensor toTensor() const;
};
} // namespace c10

namespace torch {

using namespace at;
using Dtype = ScalarType;
constexpr Dtype kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt,
                kInt64 = kLong, kFloat16 = kHalf, kFloat32 = kFloat,
                kFloat64 = kDouble;
constexpr Dtype kU8 = kByte, kI8 = kChar, kI16 = kShort, kI32 = kInt,
                kI64 = kLong, kF16 = kHalf, kF32 = kFloat, kF64 = kDouble;

#include "factories.def"

namespace detail {
struct TensorDataContainer {
  template <class T> TensorDataContainer(const T &) {}
  TensorDataContainer(std::initializer_list<TensorDataContainer>);
};
} // namespace detail
Tensor tensor(detail::TensorDataContainer, const TensorOptions & = {});

namespace cuda {
bool is_available();
size_t device_count();
void synchronize(int64_t Device = -1);
} // namespace cuda

namespace autograd {
using Variable = Tensor;
using variable_list = std::vector<Tensor>;
using tensor_list = variable_list;

struct AutogradContext {
  std::unordered_map<std::string, IValue> saved_data;
  void save_for_backward(variable_list);
  void mark_dirty(const variable_list &);
  void mark_non_differentiable(const variable_list &);
  variable_list get_saved_variables() const;
  bool needs_input_grad(size_t) const;
};

template <class Derived> struct Function {
  template <class... Inputs> static auto apply(Inputs &&...Given) {
    AutogradContext Context;
    return Derived::forward(&Context, std::forward<Inputs>(Given)...);
  }
};
} // namespace autograd

} // namespace torch
