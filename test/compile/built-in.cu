// What modern code asks of the runtime and of the 16-bit types is there without a toolkit.
// RUN: source %{root}/test/integration/Inputs/scratch.sh && cp %s built-in.cu
// RUN: %if toolkit %{ nvcc -arch=sm_80 -c built-in.cu %}
// RUN: cuda-tidy --no-toolkit built-in.cu

#include <cuda_bf16.h>
#include <cuda_fp16.h>

template <class T, class Pair> __device__ T soften(T x, Pair both) {
  T top = __shfl_xor_sync(~0U, __habs(x), 1);
  both = __h2div(h2exp(both), h2sqrt(__hneg2(both)));
  return __hgt(x, top) || __hisnan(x) ? -x : __hdiv(hexp(x), hlog(__ldg(&both.x)));
}

__global__ void kernel(half *out, nv_bfloat16 *other, int count) {
  *out = soften(__int2half_rn(count), make_half2(*out, __ushort_as_half(1)));
  *other = soften(*other, __bfloat162bfloat162(*other));
}

cudaDataType launch(half *out, nv_bfloat16 *other, cudaStream_t stream) {
  cudaStreamCaptureStatus capture;
  unsigned long long id;
  cudaStreamIsCapturing(stream, &capture);
  cudaStreamGetCaptureInfo(stream, &capture, &id);

  cudaLaunchAttribute attribute;
  attribute.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  attribute.val.programmaticStreamSerializationAllowed = 1;
  cudaLaunchConfig_t shape = {dim3(1), dim3(32), 0, stream, &attribute, 1};
  cudaLaunchKernelEx(&shape, kernel, out, other, 3L);
  return CUDA_R_16F;
}
