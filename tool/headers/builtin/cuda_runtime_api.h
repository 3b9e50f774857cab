/* The runtime API, as C sees it. */
#pragma once
#define __CUDA_RUNTIME_API_H__

#include "cuda_tidy/per_thread.h"
#include "driver_types.h"

#define CUDART_VERSION 13000

#ifdef __cplusplus
extern "C" {
#endif

const char *cudaGetErrorName(cudaError_t);
const char *cudaGetErrorString(cudaError_t);
cudaError_t cudaGetLastError(void);
cudaError_t cudaPeekAtLastError(void);

/* Devices */
cudaError_t cudaChooseDevice(int *, const struct cudaDeviceProp *);
cudaError_t cudaCtxResetPersistingL2Cache(void);
cudaError_t cudaDeviceCanAccessPeer(int *, int Device, int Peer);
cudaError_t cudaDeviceDisablePeerAccess(int Peer);
cudaError_t cudaDeviceEnablePeerAccess(int Peer, unsigned Flags);
cudaError_t cudaDeviceGetAttribute(int *, enum cudaDeviceAttr, int Device);
cudaError_t cudaDeviceGetByPCIBusId(int *, const char *);
cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *);
cudaError_t cudaDeviceGetLimit(size_t *, enum cudaLimit);
cudaError_t cudaDeviceGetPCIBusId(char *, int Length, int Device);
cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *);
cudaError_t cudaDeviceGetStreamPriorityRange(int *Least, int *Greatest);
cudaError_t cudaDeviceReset(void);
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache);
cudaError_t cudaDeviceSetLimit(enum cudaLimit, size_t);
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig);
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaDriverGetVersion(int *);
cudaError_t cudaGetDevice(int *);
cudaError_t cudaGetDeviceCount(int *);
cudaError_t cudaGetDeviceFlags(unsigned *);
cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *, int Device);
cudaError_t cudaInitDevice(int Device, unsigned DeviceFlags, unsigned Flags);
cudaError_t cudaRuntimeGetVersion(int *);
cudaError_t cudaSetDevice(int);
cudaError_t cudaSetDeviceFlags(unsigned);
cudaError_t cudaSetValidDevices(int *, int Count);

/* Allocation */
cudaError_t cudaMalloc(void **, size_t Bytes);
cudaError_t cudaMalloc3D(struct cudaPitchedPtr *, struct cudaExtent);
cudaError_t cudaMalloc3DArray(cudaArray_t *,
                              const struct cudaChannelFormatDesc *,
                              struct cudaExtent,
                              unsigned Flags __CUDA_TIDY_OR(0));
cudaError_t cudaMallocArray(cudaArray_t *, const struct cudaChannelFormatDesc *,
                            size_t Width, size_t Height __CUDA_TIDY_OR(0),
                            unsigned Flags __CUDA_TIDY_OR(0));
cudaError_t cudaMallocAsync(void **, size_t Bytes, cudaStream_t);
cudaError_t cudaMallocFromPoolAsync(void **, size_t Bytes, cudaMemPool_t,
                                    cudaStream_t);
cudaError_t cudaMallocHost(void **, size_t Bytes);
cudaError_t
cudaMallocManaged(void **, size_t Bytes,
                  unsigned Flags __CUDA_TIDY_OR(cudaMemAttachGlobal));
cudaError_t cudaMallocPitch(void **, size_t *Pitch, size_t Width,
                            size_t Height);
cudaError_t cudaHostAlloc(void **, size_t Bytes, unsigned Flags);
cudaError_t cudaHostGetDevicePointer(void **, void *Host, unsigned Flags);
cudaError_t cudaHostGetFlags(unsigned *, void *Host);
cudaError_t cudaHostRegister(void *, size_t Bytes, unsigned Flags);
cudaError_t cudaHostUnregister(void *);
cudaError_t cudaFree(void *);
cudaError_t cudaFreeArray(cudaArray_t);
cudaError_t cudaFreeAsync(void *, cudaStream_t);
cudaError_t cudaFreeHost(void *);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *, int Device);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *, int Device);
cudaError_t cudaDeviceSetMemPool(int Device, cudaMemPool_t);
cudaError_t cudaMemPoolCreate(cudaMemPool_t *, const struct cudaMemPoolProps *);
cudaError_t cudaMemPoolDestroy(cudaMemPool_t);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t, enum cudaMemPoolAttr,
                                    void *);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, enum cudaMemPoolAttr,
                                    void *);
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t, size_t Bytes);
cudaError_t cudaMemAdvise(const void *, size_t Bytes, enum cudaMemoryAdvise,
                          struct cudaMemLocation);
cudaError_t cudaMemPrefetchAsync(const void *, size_t Bytes,
                                 struct cudaMemLocation, unsigned Flags,
                                 cudaStream_t __CUDA_TIDY_OR(0));
cudaError_t cudaMemGetInfo(size_t *Free, size_t *Total);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *,
                                     const void *);
cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *, void *);
cudaError_t cudaIpcOpenMemHandle(void **, cudaIpcMemHandle_t, unsigned Flags);
cudaError_t cudaIpcCloseMemHandle(void *);
cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *, cudaEvent_t);
cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *, cudaIpcEventHandle_t);

/* Memory of a graphics library */
cudaError_t cudaGraphicsMapResources(int Count, cudaGraphicsResource_t *,
                                     cudaStream_t __CUDA_TIDY_OR(0));
cudaError_t cudaGraphicsUnmapResources(int Count, cudaGraphicsResource_t *,
                                       cudaStream_t __CUDA_TIDY_OR(0));
cudaError_t cudaGraphicsResourceGetMappedPointer(void **, size_t *Bytes,
                                                 cudaGraphicsResource_t);
cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t);

/* Copies */
cudaError_t cudaMemcpy(void *To, const void *From, size_t Bytes,
                       enum cudaMemcpyKind);
cudaError_t cudaMemcpyAsync(void *To, const void *From, size_t Bytes,
                            enum cudaMemcpyKind,
                            cudaStream_t __CUDA_TIDY_OR(0));
cudaError_t cudaMemcpy2D(void *To, size_t ToPitch, const void *From,
                         size_t FromPitch, size_t Width, size_t Height,
                         enum cudaMemcpyKind);
cudaError_t cudaMemcpy2DAsync(void *To, size_t ToPitch, const void *From,
                              size_t FromPitch, size_t Width, size_t Height,
                              enum cudaMemcpyKind,
                              cudaStream_t __CUDA_TIDY_OR(0));
cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *);
cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *,
                              cudaStream_t __CUDA_TIDY_OR(0));
cudaError_t cudaMemcpyPeer(void *To, int ToDevice, const void *From,
                           int FromDevice, size_t Bytes);
cudaError_t cudaMemcpyPeerAsync(void *To, int ToDevice, const void *From,
                                int FromDevice, size_t Bytes,
                                cudaStream_t __CUDA_TIDY_OR(0));
cudaError_t cudaMemcpyToArray(cudaArray_t, size_t X, size_t Y, const void *From,
                              size_t Bytes, enum cudaMemcpyKind);
cudaError_t cudaMemcpyFromArray(void *To, cudaArray_const_t, size_t X, size_t Y,
                                size_t Bytes, enum cudaMemcpyKind);
cudaError_t cudaMemcpy2DToArray(cudaArray_t, size_t X, size_t Y,
                                const void *From, size_t Pitch, size_t Width,
                                size_t Height, enum cudaMemcpyKind);
cudaError_t cudaMemcpy2DFromArray(void *To, size_t Pitch, cudaArray_const_t,
                                  size_t X, size_t Y, size_t Width,
                                  size_t Height, enum cudaMemcpyKind);
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t, size_t X, size_t Y,
                                     const void *From, size_t Pitch,
                                     size_t Width, size_t Height,
                                     enum cudaMemcpyKind,
                                     cudaStream_t __CUDA_TIDY_OR(0));
cudaError_t cudaMemcpy2DFromArrayAsync(void *To, size_t Pitch,
                                       cudaArray_const_t, size_t X, size_t Y,
                                       size_t Width, size_t Height,
                                       enum cudaMemcpyKind,
                                       cudaStream_t __CUDA_TIDY_OR(0));
cudaError_t cudaMemset(void *, int Value, size_t Bytes);
cudaError_t cudaMemsetAsync(void *, int Value, size_t Bytes,
                            cudaStream_t __CUDA_TIDY_OR(0));
cudaError_t cudaMemset2D(void *, size_t Pitch, int Value, size_t Width,
                         size_t Height);
cudaError_t cudaMemset2DAsync(void *, size_t Pitch, int Value, size_t Width,
                              size_t Height, cudaStream_t __CUDA_TIDY_OR(0));
cudaError_t cudaMemset3D(struct cudaPitchedPtr, int Value, struct cudaExtent);
cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr, int Value,
                              struct cudaExtent,
                              cudaStream_t __CUDA_TIDY_OR(0));

/* Symbols */
cudaError_t cudaGetSymbolAddress(void **, const void *Symbol);
cudaError_t cudaGetSymbolSize(size_t *, const void *Symbol);
cudaError_t
cudaMemcpyToSymbol(const void *Symbol, const void *From, size_t Bytes,
                   size_t Offset __CUDA_TIDY_OR(0),
                   enum cudaMemcpyKind __CUDA_TIDY_OR(cudaMemcpyHostToDevice));
cudaError_t cudaMemcpyFromSymbol(
    void *To, const void *Symbol, size_t Bytes, size_t Offset __CUDA_TIDY_OR(0),
    enum cudaMemcpyKind __CUDA_TIDY_OR(cudaMemcpyDeviceToHost));
cudaError_t cudaMemcpyToSymbolAsync(const void *Symbol, const void *From,
                                    size_t Bytes, size_t Offset,
                                    enum cudaMemcpyKind,
                                    cudaStream_t __CUDA_TIDY_OR(0));
cudaError_t cudaMemcpyFromSymbolAsync(void *To, const void *Symbol,
                                      size_t Bytes, size_t Offset,
                                      enum cudaMemcpyKind,
                                      cudaStream_t __CUDA_TIDY_OR(0));

/* Streams and events */
cudaError_t cudaStreamAddCallback(cudaStream_t, cudaStreamCallback_t,
                                  void *Data, unsigned Flags);
cudaError_t
cudaStreamAttachMemAsync(cudaStream_t, void *, size_t Bytes __CUDA_TIDY_OR(0),
                         unsigned Flags __CUDA_TIDY_OR(cudaMemAttachSingle));
cudaError_t cudaStreamCreate(cudaStream_t *);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *, unsigned Flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *, unsigned Flags,
                                         int Priority);
cudaError_t cudaStreamDestroy(cudaStream_t);
cudaError_t cudaStreamGetAttribute(cudaStream_t, cudaStreamAttrID,
                                   cudaStreamAttrValue *);
cudaError_t cudaStreamSetAttribute(cudaStream_t, cudaStreamAttrID,
                                   const cudaStreamAttrValue *);
cudaError_t cudaStreamGetFlags(cudaStream_t, unsigned *);
cudaError_t cudaStreamGetId(cudaStream_t, unsigned long long *);
cudaError_t cudaStreamGetPriority(cudaStream_t, int *);
cudaError_t cudaStreamQuery(cudaStream_t);
cudaError_t cudaStreamSynchronize(cudaStream_t);
cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t,
                                unsigned Flags __CUDA_TIDY_OR(0));
cudaError_t cudaEventCreate(cudaEvent_t *);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *, unsigned Flags);
cudaError_t cudaEventDestroy(cudaEvent_t);
cudaError_t cudaEventElapsedTime(float *, cudaEvent_t Start, cudaEvent_t End);
cudaError_t cudaEventQuery(cudaEvent_t);
cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t __CUDA_TIDY_OR(0));
cudaError_t cudaEventRecordWithFlags(cudaEvent_t,
                                     cudaStream_t __CUDA_TIDY_OR(0),
                                     unsigned Flags __CUDA_TIDY_OR(0));
cudaError_t cudaEventSynchronize(cudaEvent_t);

/* Kernels */
cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *,
                                  const void *Kernel);
cudaError_t cudaFuncSetAttribute(const void *Kernel, enum cudaFuncAttribute,
                                 int Value);
cudaError_t cudaFuncSetCacheConfig(const void *Kernel, enum cudaFuncCache);
cudaError_t cudaLaunchKernel(const void *Kernel, dim3 Grid, dim3 Block,
                             void **Arguments, size_t SharedBytes,
                             cudaStream_t);
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *, const void *Kernel,
                                void **Arguments);
cudaError_t cudaLaunchCooperativeKernel(const void *Kernel, dim3 Grid,
                                        dim3 Block, void **Arguments,
                                        size_t SharedBytes, cudaStream_t);
cudaError_t cudaLaunchHostFunc(cudaStream_t, cudaHostFn_t, void *Data);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *,
                                                          const void *Kernel,
                                                          int BlockSize,
                                                          size_t SharedBytes);

/* Graphs */
cudaError_t cudaStreamBeginCapture(cudaStream_t, enum cudaStreamCaptureMode);
cudaError_t cudaStreamEndCapture(cudaStream_t, cudaGraph_t *);
cudaError_t cudaStreamIsCapturing(cudaStream_t, enum cudaStreamCaptureStatus *);
cudaError_t
cudaStreamGetCaptureInfo(cudaStream_t, enum cudaStreamCaptureStatus *,
                         unsigned long long *Id __CUDA_TIDY_OR(0),
                         cudaGraph_t *__CUDA_TIDY_OR(0),
                         const cudaGraphNode_t **After __CUDA_TIDY_OR(0),
                         const cudaGraphEdgeData **__CUDA_TIDY_OR(0),
                         size_t *AfterCount __CUDA_TIDY_OR(0));
cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *);
cudaError_t cudaGraphCreate(cudaGraph_t *, unsigned Flags);
cudaError_t cudaGraphDestroy(cudaGraph_t);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t,
                                 unsigned long long Flags __CUDA_TIDY_OR(0));
cudaError_t
cudaGraphInstantiateWithFlags(cudaGraphExec_t *, cudaGraph_t,
                              unsigned long long Flags __CUDA_TIDY_OR(0));
cudaError_t cudaGraphLaunch(cudaGraphExec_t, cudaStream_t);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t);
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t, cudaGraph_t,
                                cudaGraphExecUpdateResultInfo *);
cudaError_t cudaGraphUpload(cudaGraphExec_t, cudaStream_t);
cudaError_t cudaGraphClone(cudaGraph_t *, cudaGraph_t);
cudaError_t cudaGraphDebugDotPrint(cudaGraph_t, const char *Path,
                                   unsigned Flags);
cudaError_t cudaGraphGetNodes(cudaGraph_t, cudaGraphNode_t *, size_t *Count);
cudaError_t cudaGraphNodeGetType(cudaGraphNode_t, enum cudaGraphNodeType *);
cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t,
                                         struct cudaKernelNodeParams *);
cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t,
                                         const struct cudaKernelNodeParams *);
cudaError_t
cudaGraphExecKernelNodeSetParams(cudaGraphExec_t, cudaGraphNode_t,
                                 const struct cudaKernelNodeParams *);
cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *, cudaGraph_t,
                                  const cudaGraphNode_t *After,
                                  size_t AfterCount);
cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *, cudaGraph_t,
                                 const cudaGraphNode_t *After,
                                 size_t AfterCount,
                                 const struct cudaHostNodeParams *);
cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *, cudaGraph_t,
                                   const cudaGraphNode_t *After,
                                   size_t AfterCount,
                                   const struct cudaKernelNodeParams *);
cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *, cudaGraph_t,
                                   const cudaGraphNode_t *After,
                                   size_t AfterCount,
                                   const struct cudaMemsetParams *);
cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *, cudaGraph_t,
                                   const cudaGraphNode_t *After,
                                   size_t AfterCount,
                                   const struct cudaMemcpy3DParms *);
cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *, cudaGraph_t,
                                     const cudaGraphNode_t *After,
                                     size_t AfterCount, void *To,
                                     const void *From, size_t Bytes,
                                     enum cudaMemcpyKind);
cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *, cudaGraph_t,
                                           const cudaGraphNode_t *After,
                                           size_t AfterCount,
                                           const void *Symbol, const void *From,
                                           size_t Bytes, size_t Offset,
                                           enum cudaMemcpyKind);
cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *, cudaGraph_t,
                                             const cudaGraphNode_t *After,
                                             size_t AfterCount, void *To,
                                             const void *Symbol, size_t Bytes,
                                             size_t Offset,
                                             enum cudaMemcpyKind);

/* Textures and surfaces */
cudaError_t cudaCreateTextureObject(cudaTextureObject_t *,
                                    const struct cudaResourceDesc *,
                                    const struct cudaTextureDesc *,
                                    const struct cudaResourceViewDesc *);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *,
                                    const struct cudaResourceDesc *);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t);
cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *,
                               cudaArray_const_t);
struct cudaChannelFormatDesc cudaCreateChannelDesc(int X, int Y, int Z, int W,
                                                   enum cudaChannelFormatKind);

#ifdef __cplusplus
}
#endif
