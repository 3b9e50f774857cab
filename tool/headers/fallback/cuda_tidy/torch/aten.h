// The functions of ATen.
#pragma once

#include "dispatch.h"
#include "logging.h"

struct THCState;

namespace at {

#include "factories.def"

#define __CUDA_TIDY_BOTH(Result, Name, ...)                                    \
  Result Name(const Tensor &, ##__VA_ARGS__);
#define __CUDA_TIDY_INPLACE __CUDA_TIDY_BOTH
#include "operations.def"
#undef __CUDA_TIDY_BOTH
#undef __CUDA_TIDY_INPLACE

Tensor cat(TensorList, int64_t Dimension = 0);
Tensor stack(TensorList, int64_t Dimension = 0);
Tensor einsum(string_view, TensorList);
Tensor where(const Tensor &, const Tensor &, const Tensor &);
Tensor linear(const Tensor &, const Tensor &, const optional<Tensor> & = {});
Tensor bincount(const Tensor &, const optional<Tensor> & = {}, int64_t = 0);
Tensor searchsorted(const Tensor &, const Tensor &, bool = false, bool = false);
std::tuple<Tensor, Tensor> _unique(const Tensor &, bool Sorted = true,
                                   bool Inverse = false);
std::tuple<Tensor, Tensor, Tensor> _unique2(const Tensor &, bool Sorted = true,
                                            bool Inverse = false,
                                            bool Counts = false);
std::tuple<Tensor, Tensor, Tensor> unique_consecutive(const Tensor &,
                                                      bool Inverse = false,
                                                      bool Counts = false,
                                                      optional<int64_t> = {});
std::tuple<Tensor, Tensor, Tensor> unique_dim(const Tensor &, int64_t,
                                              bool Sorted = true,
                                              bool Inverse = false,
                                              bool Counts = false);
Tensor &add_out(Tensor &, const Tensor &, const Tensor &, const Scalar & = 1);
Tensor &bmm_out(Tensor &, const Tensor &, const Tensor &);
Tensor &cumsum_out(Tensor &, const Tensor &, int64_t,
                   optional<ScalarType> = {});
Tensor &mm_out(Tensor &, const Tensor &, const Tensor &);
Tensor &mul_out(Tensor &, const Tensor &, const Tensor &);
Tensor &sum_out(Tensor &, const Tensor &, OptionalIntArrayRef,
                bool Keep = false);

#define __CUDA_TIDY_OPERATOR(Op)                                               \
  Tensor operator Op(const Tensor &, const Tensor &);                          \
  Tensor operator Op(const Tensor &, const Scalar &);                          \
  Tensor operator Op(const Scalar &, const Tensor &);
__CUDA_TIDY_OPERATOR(+)
__CUDA_TIDY_OPERATOR(-)
__CUDA_TIDY_OPERATOR(*)
__CUDA_TIDY_OPERATOR(/)
__CUDA_TIDY_OPERATOR(%)
__CUDA_TIDY_OPERATOR(&)
__CUDA_TIDY_OPERATOR(|)
__CUDA_TIDY_OPERATOR(^)
__CUDA_TIDY_OPERATOR(<)
__CUDA_TIDY_OPERATOR(<=)
__CUDA_TIDY_OPERATOR(>)
__CUDA_TIDY_OPERATOR(>=)
__CUDA_TIDY_OPERATOR(==)
__CUDA_TIDY_OPERATOR(!=)
#undef __CUDA_TIDY_OPERATOR

using CheckedFrom = const char *;
struct TensorArg {
  const Tensor &tensor;
  const char *name;
  int pos;
  TensorArg(const Tensor &, const char *Name, int Position);
  const Tensor *operator->() const;
  const Tensor &operator*() const;
};
void checkAllContiguous(CheckedFrom, ArrayRef<TensorArg>);
void checkAllSameGPU(CheckedFrom, ArrayRef<TensorArg>);
void checkAllSameType(CheckedFrom, ArrayRef<TensorArg>);
void checkContiguous(CheckedFrom, const TensorArg &);
void checkDeviceType(CheckedFrom, TensorList, DeviceType);
void checkDim(CheckedFrom, const TensorArg &, int64_t);
void checkSameGPU(CheckedFrom, const TensorArg &, const TensorArg &);
void checkSameSize(CheckedFrom, const TensorArg &, const TensorArg &);
void checkSameType(CheckedFrom, const TensorArg &, const TensorArg &);
void checkScalarType(CheckedFrom, const TensorArg &, ScalarType);
void checkSize(CheckedFrom, const TensorArg &, IntArrayRef);
void checkSize(CheckedFrom, const TensorArg &, int64_t Dimension, int64_t);

struct Context {
  bool deterministicAlgorithms() const;
  static void alertNotDeterministic(string_view Caller);
  ::THCState *lazyInitCUDA();
};
Context &globalContext();
void manual_seed(uint64_t);

struct NoGradGuard {
  NoGradGuard();
  ~NoGradGuard();
};
struct AutoDispatchBelowADInplaceOrView {
  AutoDispatchBelowADInplaceOrView();
  ~AutoDispatchBelowADInplaceOrView();
};

int get_num_threads();
int get_thread_num();
template <class Body>
void parallel_for(int64_t Begin, int64_t End, int64_t Grain, const Body &Run) {
  Run(Begin, End);
}

} // namespace at
