// The types of a tensor's elements.
#pragma once

#include "support.h"
#include <complex>
#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#define __CUDA_TIDY_CONVERTS(T, Native)                                        \
  C10_HOST_DEVICE T(const Native &);                                           \
  C10_HOST_DEVICE operator Native() const;
#else
#define __CUDA_TIDY_CONVERTS(T, Native)
#endif

#define __CUDA_TIDY_MIXED(Result, T, Op, Other)                                \
  C10_HOST_DEVICE Result operator Op(T, Other);                                \
  C10_HOST_DEVICE Result operator Op(Other, T);
#define __CUDA_TIDY_OPERATOR(T, Op, Assign)                                    \
  C10_HOST_DEVICE T operator Op(const T &, const T &);                         \
  C10_HOST_DEVICE T &operator Assign(T &, const T &);                          \
  C10_HOST_DEVICE float &operator Assign(float &, const T &);                  \
  __CUDA_TIDY_MIXED(float, T, Op, float)                                       \
  __CUDA_TIDY_MIXED(double, T, Op, double)                                     \
  __CUDA_TIDY_MIXED(T, T, Op, int)                                             \
  __CUDA_TIDY_MIXED(T, T, Op, int64_t)
#define __CUDA_TIDY_NARROW(T, Native)                                          \
  namespace c10 {                                                              \
  struct alignas(2) T {                                                        \
    unsigned short x;                                                          \
    T() = default;                                                             \
    C10_HOST_DEVICE T(float);                                                  \
    C10_HOST_DEVICE operator float() const;                                    \
    __CUDA_TIDY_CONVERTS(T, Native)                                            \
  };                                                                           \
  C10_HOST_DEVICE T operator-(const T &);                                      \
  __CUDA_TIDY_OPERATOR(T, +, +=)                                               \
  __CUDA_TIDY_OPERATOR(T, -, -=)                                               \
  __CUDA_TIDY_OPERATOR(T, *, *=)                                               \
  __CUDA_TIDY_OPERATOR(T, /, /=)                                               \
  }                                                                            \
  template <> struct std::numeric_limits<c10::T> : numeric_limits<float> {     \
    static C10_HOST_DEVICE c10::T min(), max(), lowest(), epsilon(),           \
        infinity(), quiet_NaN();                                               \
  };
__CUDA_TIDY_NARROW(Half, __half)
__CUDA_TIDY_NARROW(BFloat16, __nv_bfloat16)
#undef __CUDA_TIDY_NARROW
#undef __CUDA_TIDY_OPERATOR
#undef __CUDA_TIDY_MIXED
#undef __CUDA_TIDY_CONVERTS

// clang-format off
#define __CUDA_TIDY_SCALAR_TYPES(Each)                                         \
  Each(Byte, uint8_t)                                                          \
  Each(Char, int8_t)                                                           \
  Each(Short, int16_t)                                                         \
  Each(Int, int)                                                               \
  Each(Long, int64_t)                                                          \
  Each(Half, c10::Half)                                                        \
  Each(Float, float)                                                           \
  Each(Double, double)                                                         \
  Each(ComplexFloat, c10::complex<float>)                                      \
  Each(ComplexDouble, c10::complex<double>)                                    \
  Each(Bool, bool)                                                             \
  Each(BFloat16, c10::BFloat16)                                                \
  Each(Float8_e5m2, c10::Float8_e5m2)                                          \
  Each(Float8_e4m3fn, c10::Float8_e4m3fn)                                      \
  Each(UInt16, uint16_t)                                                       \
  Each(UInt32, uint32_t)                                                       \
  Each(UInt64, uint64_t)
// clang-format on

namespace c10 {

#ifdef __CUDACC__
__device__ Half __ldg(const Half *);
__device__ BFloat16 __ldg(const BFloat16 *);
#endif

// Without these, comparing as `float` would tie with comparing as CUDA's type.
// PyTorch's builds turn CUDA's operators off instead.
#define __CUDA_TIDY_ORDERING(Op)                                               \
  template <class T, class = std::enable_if_t<std::is_same_v<T, Half> ||       \
                                              std::is_same_v<T, BFloat16>>>    \
  C10_HOST_DEVICE bool operator Op(T, T);
__CUDA_TIDY_ORDERING(<)
__CUDA_TIDY_ORDERING(<=)
__CUDA_TIDY_ORDERING(>)
__CUDA_TIDY_ORDERING(>=)
__CUDA_TIDY_ORDERING(==)
__CUDA_TIDY_ORDERING(!=)
#undef __CUDA_TIDY_ORDERING

#define __CUDA_TIDY_TINY(T)                                                    \
  struct T {                                                                   \
    uint8_t x;                                                                 \
    T() = default;                                                             \
    C10_HOST_DEVICE T(float);                                                  \
    C10_HOST_DEVICE operator float() const;                                    \
  };
__CUDA_TIDY_TINY(Float8_e5m2)
__CUDA_TIDY_TINY(Float8_e4m3fn)
#undef __CUDA_TIDY_TINY

template <class T> struct alignas(2 * sizeof(T)) complex : std::complex<T> {
  using value_type = T;
  constexpr complex(T Real = 0, T Imaginary = 0)
      : std::complex<T>(Real, Imaginary) {}
#define __CUDA_TIDY_OPERATOR(Op, Assign)                                       \
  C10_HOST_DEVICE complex &operator Assign(const complex &);                   \
  friend C10_HOST_DEVICE complex operator Op(complex A, complex B) {           \
    return A Assign B;                                                         \
  }
  __CUDA_TIDY_OPERATOR(+, +=)
  __CUDA_TIDY_OPERATOR(-, -=)
  __CUDA_TIDY_OPERATOR(*, *=)
  __CUDA_TIDY_OPERATOR(/, /=)
#undef __CUDA_TIDY_OPERATOR
};

#define __CUDA_TIDY_ENUMERATOR(Name, T) Name,
enum class ScalarType : int8_t {
  __CUDA_TIDY_SCALAR_TYPES(__CUDA_TIDY_ENUMERATOR) Undefined
};
#undef __CUDA_TIDY_ENUMERATOR

template <class> struct CppTypeToScalarType;
namespace impl {
template <ScalarType> struct ScalarTypeToCPPType;
template <ScalarType Type>
using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<Type>::type;
} // namespace impl
#define __CUDA_TIDY_RELATE(Name, T)                                            \
  constexpr ScalarType k##Name = ScalarType::Name;                             \
  template <>                                                                  \
  struct CppTypeToScalarType<T>                                                \
      : std::integral_constant<ScalarType, k##Name> {};                        \
  template <> struct impl::ScalarTypeToCPPType<k##Name> {                      \
    using type = T;                                                            \
  };
__CUDA_TIDY_SCALAR_TYPES(__CUDA_TIDY_RELATE)
#undef __CUDA_TIDY_RELATE

const char *toString(ScalarType);
size_t elementSize(ScalarType);
bool isFloatingType(ScalarType);
bool isIntegralType(ScalarType, bool IncludeBool);
ScalarType promoteTypes(ScalarType, ScalarType);
std::ostream &operator<<(std::ostream &, ScalarType);

class Scalar {
public:
  Scalar();
  template <class T, class = std::enable_if_t<std::is_convertible_v<T, double>>>
  Scalar(T) {}
  template <class T> T to() const;
#define __CUDA_TIDY_CONVERSION(Name, T) T to##Name() const;
  __CUDA_TIDY_SCALAR_TYPES(__CUDA_TIDY_CONVERSION)
#undef __CUDA_TIDY_CONVERSION
};

} // namespace c10

namespace at {
template <class T> struct OpMathType {
  using type =
      std::conditional_t<std::is_class_v<T> && sizeof(T) <= 2, float, T>;
};
template <class T> using opmath_type = typename OpMathType<T>::type;

template <class T, bool IsCuda> struct AccumulateType {
  using type =
      std::conditional_t<std::is_integral_v<T> && !std::is_same_v<T, bool>,
                         int64_t,
                         std::conditional_t<!IsCuda && std::is_same_v<T, float>,
                                            double, opmath_type<T>>>;
};
template <class T, bool IsCuda>
using acc_type = typename AccumulateType<T, IsCuda>::type;
} // namespace at
