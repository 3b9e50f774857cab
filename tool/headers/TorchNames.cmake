# The headers of PyTorch, each with the stand-in that serves for it.
function(add_torch_names part folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE names)
  add_header_aliases(fallback cuda_tidy/torch/${part}.h ${names})
endfunction()

add_torch_names(support c10 macros/Export macros/Macros)
add_torch_names(support c10/util
  ArrayRef Exception MaybeOwned Optional SmallVector accumulate irange)
add_torch_names(support torch version)
add_torch_names(logging c10/util Logging)
add_torch_names(scalars c10/util BFloat16 Float8_e4m3fn Float8_e5m2 Half complex)
add_torch_names(options c10/core
  Allocator Device DeviceGuard DeviceType MemoryFormat Scalar ScalarType TensorOptions)
add_torch_names(aten ATen
  ATen AccumulateType Context DeviceGuard Dispatch ExpandUtils Functions NativeFunctions
  OpMathType Parallel ScalarType Tensor TensorIndexing TensorOperators TensorUtils Utils ceil_div
  core/Tensor core/TensorAccessor core/TensorBase core/TensorBody)
add_torch_names(aten ATen/ops
  arange cat empty empty_like from_blob full ones ones_like sum zeros zeros_like)
add_torch_names(streams c10/cuda
  CUDACachingAllocator CUDAException CUDAFunctions CUDAGuard CUDAMacros CUDAStream)
add_torch_names(context ATen/cuda CUDAContext CUDAContextLight CUDAEvent CUDAUtils Exceptions)
add_torch_names(context THC THC)
add_torch_names(atomics ATen/cuda Atomic.cuh)
add_torch_names(atomics THC THCAtomics.cuh)
add_torch_names(kernels ATen
  cuda/CUDAApplyUtils.cuh cuda/detail/IndexUtils.cuh cuda/detail/TensorInfo.cuh
  native/cuda/KernelUtils.cuh)
add_torch_names(library torch library)
add_torch_names(torch torch all autograd cuda script serialize/tensor types)
# The build of an extension has `torch/torch.h` bring the bindings too.
add_torch_names(extension torch extension python torch)
