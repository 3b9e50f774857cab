// PyTorch's macros and containers. Every stand-in for PyTorch starts here.
#pragma once

#if __has_include(<c10/core/TensorImpl.h>)
#error "the installed PyTorch lacks a header that this file includes"
#endif

// Extensions rely on these without asking.
#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 9
#define TORCH_VERSION_PATCH 0

#ifdef __CUDACC__
#define C10_HOST __host__
#define C10_DEVICE __device__
#else
#define C10_HOST
#define C10_DEVICE
#endif
#define C10_HOST_DEVICE C10_HOST C10_DEVICE
#define C10_API
#define C10_EXPORT
#define TORCH_API
#define C10_ALWAYS_INLINE inline
#define C10_RESTRICT __restrict
#define C10_UNUSED __attribute__((unused))
#define C10_LIKELY(Condition) static_cast<bool>(Condition)
#define C10_UNLIKELY(Condition) static_cast<bool>(Condition)
#define C10_WARP_SIZE 32
#define C10_LAUNCH_BOUNDS_1(Threads) __launch_bounds__(Threads)
#define C10_LAUNCH_BOUNDS_2(Threads, Blocks) __launch_bounds__(Threads, Blocks)
#define __CUDA_TIDY_PASTE(A, B) A##B
#define __CUDA_TIDY_QUOTE(Text) #Text
#define C10_CONCATENATE(A, B) __CUDA_TIDY_PASTE(A, B)
#define C10_STRINGIZE(Text) __CUDA_TIDY_QUOTE(Text)
#define CUDA_KERNEL_ASSERT(Condition) assert(Condition);
#define CUDA_KERNEL_ASSERT_MSG(Condition, Message) assert(Condition);

// Statements that are complete without a semicolon, as PyTorch's are.
#define TORCH_CHECK(Condition, ...)                                            \
  if (!(Condition)) {                                                          \
    ::c10::detail::torchCheckFail(__func__, __FILE__, __LINE__,                \
                                  ::c10::str(__VA_ARGS__));                    \
  }
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY TORCH_CHECK
#define AT_ASSERT TORCH_CHECK
#define AT_ASSERTM TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define AT_ERROR(...) TORCH_CHECK(false, __VA_ARGS__)
#define TORCH_WARN(...) ::c10::str(__VA_ARGS__);
#define TORCH_WARN_ONCE TORCH_WARN

#define __CUDA_TIDY_REQUIRE(Condition)                                         \
  if (!(Condition))                                                            \
  ::c10::FatalMessage() << ""
#define TORCH_CHECK_EQ(A, B) __CUDA_TIDY_REQUIRE((A) == (B))
#define TORCH_CHECK_NE(A, B) __CUDA_TIDY_REQUIRE((A) != (B))
#define TORCH_CHECK_LE(A, B) __CUDA_TIDY_REQUIRE((A) <= (B))
#define TORCH_CHECK_LT(A, B) __CUDA_TIDY_REQUIRE((A) < (B))
#define TORCH_CHECK_GE(A, B) __CUDA_TIDY_REQUIRE((A) >= (B))
#define TORCH_CHECK_GT(A, B) __CUDA_TIDY_REQUIRE((A) > (B))

namespace c10 {

using std::make_optional;
using std::nullopt;
using std::nullopt_t;
using std::optional;
using std::string_view;

struct Error : std::exception {};

struct FatalMessage {
  [[noreturn]] ~FatalMessage();
  template <class T> FatalMessage &operator<<(const T &) { return *this; }
  FatalMessage &operator<<(std::ostream &(*)(std::ostream &));
};

template <class... Parts> std::string str(const Parts &...) { return {}; }

namespace detail {
[[noreturn]] void torchCheckFail(const char *Function, const char *File,
                                 uint32_t Line, const std::string &Message);
} // namespace detail

template <class T, unsigned InPlace = 4> struct SmallVector : std::vector<T> {
  using std::vector<T>::vector;
};

template <class T> class ArrayRef {
public:
  using value_type = T;
  using iterator = const T *;
  using const_iterator = const T *;

  ArrayRef();
  ArrayRef(const T &);
  ArrayRef(const T *, size_t);
  ArrayRef(const T *Begin, const T *End);
  ArrayRef(const std::vector<T> &);
  ArrayRef(const std::initializer_list<T> &);
  template <size_t N> ArrayRef(const std::array<T, N> &);
  template <size_t N> ArrayRef(const T (&)[N]);

  const T *begin() const;
  const T *end() const;
  const T *data() const;
  size_t size() const;
  bool empty() const;
  const T &front() const;
  const T &back() const;
  const T &at(size_t) const;
  const T &operator[](size_t) const;
  ArrayRef slice(size_t First) const;
  ArrayRef slice(size_t First, size_t Count) const;
  std::vector<T> vec() const;
  bool equals(ArrayRef) const;
  friend bool operator==(ArrayRef A, ArrayRef B) { return A.equals(B); }
  friend bool operator!=(ArrayRef A, ArrayRef B) { return !A.equals(B); }

private:
  const T *Data;
  size_t Length;
};
template <class T> std::ostream &operator<<(std::ostream &, ArrayRef<T>);
using IntArrayRef = ArrayRef<int64_t>;
using IntList = IntArrayRef;

template <class T> struct OptionalArrayRef : optional<ArrayRef<T>> {
  using optional<ArrayRef<T>>::optional;
  OptionalArrayRef(const T &);
  OptionalArrayRef(const std::initializer_list<T> &);
};
using OptionalIntArrayRef = OptionalArrayRef<int64_t>;

template <class T> struct MaybeOwned {
  const T &operator*() const;
  const T *operator->() const;
};

template <class T> struct integer_range {
  struct iterator {
    T Value;
    constexpr T operator*() const { return Value; }
    constexpr void operator++() { ++Value; }
    constexpr bool operator!=(iterator End) const { return Value < End.Value; }
  } First, Last;
  constexpr iterator begin() const { return First; }
  constexpr iterator end() const { return Last; }
};
template <class T> constexpr integer_range<T> irange(T End) {
  return {{0}, {End}};
}
template <class T, class U> constexpr integer_range<U> irange(T Begin, U End) {
  return {{static_cast<U>(Begin)}, {End}};
}

template <class Range> int64_t multiply_integers(const Range &);

namespace cuda {}
} // namespace c10

namespace at {
using namespace c10;
using DimVector = SmallVector<int64_t, 5>;
template <class T> constexpr T ceil_div(T A, T B) { return (A + B - 1) / B; }
template <class T> constexpr T round_up(T A, T B) { return ceil_div(A, B) * B; }
namespace cuda {
using namespace c10::cuda;
} // namespace cuda
namespace native {}
} // namespace at
