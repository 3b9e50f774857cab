// The registration of operators.
#pragma once

#include "aten.h"

namespace c10 {
enum class DispatchKey : uint16_t {
  CPU,
  CUDA,
  Meta,
  Autograd,
  AutogradCPU,
  AutogradCUDA,
  Autocast,
  AutocastCUDA,
  CompositeExplicitAutograd,
  CompositeImplicitAutograd,
  PrivateUse1
};
} // namespace c10

namespace torch {
struct Library {
  template <class... Parts> Library &def(Parts &&...) { return *this; }
  template <class... Parts> Library &impl(Parts &&...) { return *this; }
};

struct RegisterOperators {
  template <class... Parts> RegisterOperators(Parts &&...) {}
  template <class... Parts> RegisterOperators op(Parts &&...) { return {}; }
};
} // namespace torch

#define TORCH_FN(Function) Function
#define TORCH_SELECTIVE_NAME(Name) Name
#define TORCH_SELECTIVE_SCHEMA(Schema) Schema
#define TORCH_LIBRARY(Space, Variable)                                         \
  static void C10_CONCATENATE(TORCH_LIBRARY_init_,                             \
                              __COUNTER__)(::torch::Library & Variable)
#define TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define TORCH_LIBRARY_IMPL(Space, Key, Variable) TORCH_LIBRARY(Space, Variable)
