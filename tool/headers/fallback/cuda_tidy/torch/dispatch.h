// Macros that call a lambda once for each type, with `scalar_t` naming it.
#pragma once

#include "tensor.h"

namespace detail {
at::ScalarType scalar_type(at::ScalarType);
at::ScalarType scalar_type(const at::DeprecatedTypeProperties &);
} // namespace detail

#define AT_DISPATCH_SWITCH(Type, Name, ...)                                    \
  [&] {                                                                        \
    switch (::detail::scalar_type(Type)) {                                     \
      __VA_ARGS__                                                              \
    default:                                                                   \
      AT_ERROR(Name)                                                           \
    }                                                                          \
  }()
#define AT_PRIVATE_CASE_TYPE_USING_HINT(Type, Alias, ...)                      \
  case Type: {                                                                 \
    using Alias = ::c10::impl::ScalarTypeToCPPTypeT<Type>;                     \
    return __VA_ARGS__();                                                      \
  }
#define AT_DISPATCH_CASE(Type, ...)                                            \
  AT_PRIVATE_CASE_TYPE_USING_HINT(Type, scalar_t, __VA_ARGS__)
#define AT_DISPATCH_INDEX_TYPES(Type, Name, ...)                               \
  AT_DISPATCH_SWITCH(                                                          \
      Type, Name,                                                              \
      AT_PRIVATE_CASE_TYPE_USING_HINT(::at::kInt, index_t, __VA_ARGS__)        \
          AT_PRIVATE_CASE_TYPE_USING_HINT(::at::kLong, index_t, __VA_ARGS__))

#define AT_DISPATCH_CASE_FLOATING_TYPES(...)                                   \
  AT_DISPATCH_CASE(::at::kDouble, __VA_ARGS__)                                 \
  AT_DISPATCH_CASE(::at::kFloat, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(...)                          \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)                                 \
  AT_DISPATCH_CASE(::at::kHalf, __VA_ARGS__)
#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...)                           \
  AT_DISPATCH_CASE(::at::kHalf, __VA_ARGS__)                                   \
  AT_DISPATCH_CASE(::at::kBFloat16, __VA_ARGS__)
#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...)                                   \
  AT_DISPATCH_CASE(::at::kByte, __VA_ARGS__)                                   \
  AT_DISPATCH_CASE(::at::kChar, __VA_ARGS__)                                   \
      AT_DISPATCH_CASE(::at::kInt, __VA_ARGS__)                                \
          AT_DISPATCH_CASE(::at::kLong, __VA_ARGS__)                           \
              AT_DISPATCH_CASE(::at::kShort, __VA_ARGS__)
#define AT_DISPATCH_CASE_COMPLEX_TYPES(...)                                    \
  AT_DISPATCH_CASE(::at::kComplexDouble, __VA_ARGS__)                          \
  AT_DISPATCH_CASE(::at::kComplexFloat, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES(...)                                        \
  AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__)                                 \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(...)                       \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)                                 \
  AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(...)                            \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__)                                      \
  AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)

#define AT_DISPATCH_FLOATING_TYPES(Type, Name, ...)                            \
  AT_DISPATCH_SWITCH(Type, Name, AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__))
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(Type, Name, ...)                   \
  AT_DISPATCH_SWITCH(Type, Name,                                               \
                     AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(__VA_ARGS__))
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(Type, Name, ...)                    \
  AT_DISPATCH_SWITCH(Type, Name,                                               \
                     AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(__VA_ARGS__))
#define AT_DISPATCH_INTEGRAL_TYPES(Type, Name, ...)                            \
  AT_DISPATCH_SWITCH(Type, Name, AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__))
#define AT_DISPATCH_COMPLEX_TYPES(Type, Name, ...)                             \
  AT_DISPATCH_SWITCH(Type, Name, AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__))
#define AT_DISPATCH_ALL_TYPES(Type, Name, ...)                                 \
  AT_DISPATCH_SWITCH(Type, Name, AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__))
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(Type, Name, ...)                \
  AT_DISPATCH_SWITCH(Type, Name,                                               \
                     AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__))
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX(Type, Name, ...)                     \
  AT_DISPATCH_SWITCH(Type, Name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__))

// A set of types, and up to three more.
#define __CUDA_TIDY_DISPATCH1(Set, A, Type, Name, ...)                         \
  AT_DISPATCH_SWITCH(Type, Name,                                               \
                     Set(__VA_ARGS__) AT_DISPATCH_CASE(A, __VA_ARGS__))
#define __CUDA_TIDY_DISPATCH2(Set, A, B, Type, Name, ...)                      \
  AT_DISPATCH_SWITCH(Type, Name,                                               \
                     Set(__VA_ARGS__) AT_DISPATCH_CASE(A, __VA_ARGS__)         \
                         AT_DISPATCH_CASE(B, __VA_ARGS__))
#define __CUDA_TIDY_DISPATCH3(Set, A, B, C, Type, Name, ...)                   \
  AT_DISPATCH_SWITCH(Type, Name,                                               \
                     Set(__VA_ARGS__) AT_DISPATCH_CASE(A, __VA_ARGS__)         \
                         AT_DISPATCH_CASE(B, __VA_ARGS__)                      \
                             AT_DISPATCH_CASE(C, __VA_ARGS__))
#define AT_DISPATCH_FLOATING_TYPES_AND(...)                                    \
  __CUDA_TIDY_DISPATCH1(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(...)                                   \
  __CUDA_TIDY_DISPATCH2(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND3(...)                                   \
  __CUDA_TIDY_DISPATCH3(AT_DISPATCH_CASE_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(...)                                    \
  __CUDA_TIDY_DISPATCH1(AT_DISPATCH_CASE_INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND(...)                                         \
  __CUDA_TIDY_DISPATCH1(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND2(...)                                        \
  __CUDA_TIDY_DISPATCH2(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND3(...)                                        \
  __CUDA_TIDY_DISPATCH3(AT_DISPATCH_CASE_ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(...)                       \
  __CUDA_TIDY_DISPATCH1(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES,           \
                        __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(...)                       \
  __CUDA_TIDY_DISPATCH2(AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES,           \
                        __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(...)                             \
  __CUDA_TIDY_DISPATCH1(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(...)                            \
  __CUDA_TIDY_DISPATCH2(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(...)                            \
  __CUDA_TIDY_DISPATCH3(AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
