/* Runtime calls that a toolkit has dropped or changed, in their earlier form.
 */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#if __CUDA_TIDY_TOOLKIT >= 13000
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSetLimit(enum cudaLimit, size_t);
cudaError_t cudaThreadGetLimit(size_t *, enum cudaLimit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *);
cudaError_t cudaSetDoubleForDevice(double *);
cudaError_t cudaSetDoubleForHost(double *);
#endif

#ifdef __cplusplus
}

/* Some libraries include the runtime's header inside extern "C". */
extern "C++" {
#if __CUDA_TIDY_TOOLKIT >= 10010
cudaError_t cudaConfigureCall(dim3 Grid, dim3 Block, size_t SharedBytes = 0,
                              cudaStream_t = 0);
cudaError_t cudaSetupArgument(const void *, size_t Bytes, size_t Offset);
template <class T> cudaError_t cudaSetupArgument(T Value, size_t Offset) {
  return cudaSetupArgument(&Value, sizeof(T), Offset);
}
template <class T> cudaError_t cudaLaunch(T *Kernel);
#endif

#if __CUDA_TIDY_TOOLKIT >= 12000
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t, cudaGraph_t, cudaGraphNode_t *,
                                cudaGraphExecUpdateResult *);
#endif

#if __CUDA_TIDY_TOOLKIT >= 13000
cudaError_t cudaMemPrefetchAsync(const void *, size_t Bytes, int Device,
                                 cudaStream_t = 0);
cudaError_t cudaMemAdvise(const void *, size_t Bytes, cudaMemoryAdvise,
                          int Device);
cudaError_t cudaGraphAddDependencies(cudaGraph_t, const cudaGraphNode_t *From,
                                     const cudaGraphNode_t *To, size_t Count);
cudaError_t cudaGraphRemoveDependencies(cudaGraph_t,
                                        const cudaGraphNode_t *From,
                                        const cudaGraphNode_t *To,
                                        size_t Count);
cudaError_t cudaGraphGetEdges(cudaGraph_t, cudaGraphNode_t *From,
                              cudaGraphNode_t *To, size_t *Count);
cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t, cudaGraphNode_t *,
                                         size_t *Count);
cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t, cudaGraphNode_t *,
                                           size_t *Count);
cudaError_t cudaGraphAddNode(cudaGraphNode_t *, cudaGraph_t,
                             const cudaGraphNode_t *After, size_t Count,
                             struct cudaGraphNodeParams *);
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t, cudaStreamCaptureStatus *,
                                     unsigned long long *Id, cudaGraph_t *,
                                     const cudaGraphNode_t **After,
                                     size_t *Count);
cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t,
                                                cudaGraphNode_t *After,
                                                size_t Count,
                                                unsigned Flags = 0);
#endif
}
#endif

/* Results of cuFFT, which tables of error names list. */
#if __CUDA_TIDY_TOOLKIT >= 13000 && !defined(__CUDA_TIDY_NO_TOOLKIT)
#define CUFFT_INCOMPLETE_PARAMETER_LIST ((cufftResult)0xA)
#define CUFFT_PARSE_ERROR ((cufftResult)0xC)
#define CUFFT_LICENSE_ERROR ((cufftResult)0xF)
#endif

#if __CUDA_TIDY_TOOLKIT >= 12000 && defined(__CUDA_TIDY_TEXTURE_REFERENCES)
#include <cuda_tidy/texture_references.h>
#endif
