/* The runtime API with its C++ overloads. Which of them a call selects decides
   what its arguments mean, so each function has all that the toolkit gives it.
   The templates have bodies so that local types can instantiate them. */
#pragma once
#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"
#include "library_types.h"

struct cudaExtent make_cudaExtent(size_t Width, size_t Height, size_t Depth);
struct cudaPos make_cudaPos(size_t X, size_t Y, size_t Z);
struct cudaPitchedPtr make_cudaPitchedPtr(void *, size_t Pitch, size_t Width,
                                          size_t Height);

#ifdef __cplusplus
extern "C++" {
cudaError_t cudaEventCreate(cudaEvent_t *, unsigned Flags);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t,
                                 cudaGraphNode_t *Failed, char *Log, size_t);
cudaError_t cudaMallocAsync(void **, size_t Bytes, cudaMemPool_t, cudaStream_t);
cudaError_t cudaMallocHost(void **, size_t Bytes, unsigned Flags);

template <class T> cudaChannelFormatDesc cudaCreateChannelDesc() { return {}; }

template <class T> cudaError_t cudaMalloc(T **Slot, size_t Bytes) {
  return ::cudaMalloc((void **)Slot, Bytes);
}
template <class T>
cudaError_t cudaMallocAsync(T **Slot, size_t Bytes, cudaStream_t Stream) {
  return ::cudaMallocAsync((void **)Slot, Bytes, Stream);
}
template <class T>
cudaError_t cudaMallocAsync(T **Slot, size_t Bytes, cudaMemPool_t Pool,
                            cudaStream_t Stream) {
  return ::cudaMallocAsync((void **)Slot, Bytes, Pool, Stream);
}
template <class T>
cudaError_t cudaMallocFromPoolAsync(T **Slot, size_t Bytes, cudaMemPool_t Pool,
                                    cudaStream_t Stream) {
  return ::cudaMallocFromPoolAsync((void **)Slot, Bytes, Pool, Stream);
}
template <class T>
cudaError_t cudaMallocHost(T **Slot, size_t Bytes, unsigned Flags = 0) {
  return ::cudaMallocHost((void **)Slot, Bytes, Flags);
}
template <class T>
cudaError_t cudaMallocManaged(T **Slot, size_t Bytes,
                              unsigned Flags = cudaMemAttachGlobal) {
  return ::cudaMallocManaged((void **)Slot, Bytes, Flags);
}
template <class T>
cudaError_t cudaMallocPitch(T **Slot, size_t *Pitch, size_t Width,
                            size_t Height) {
  return ::cudaMallocPitch((void **)Slot, Pitch, Width, Height);
}
template <class T>
cudaError_t cudaHostAlloc(T **Slot, size_t Bytes, unsigned Flags) {
  return ::cudaHostAlloc((void **)Slot, Bytes, Flags);
}
template <class T>
cudaError_t cudaHostGetDevicePointer(T **Slot, void *Host, unsigned Flags) {
  return ::cudaHostGetDevicePointer((void **)Slot, Host, Flags);
}
template <class T>
cudaError_t cudaStreamAttachMemAsync(cudaStream_t Stream, T *Memory,
                                     size_t Bytes = 0,
                                     unsigned Flags = cudaMemAttachSingle) {
  return ::cudaStreamAttachMemAsync(Stream, (void *)Memory, Bytes, Flags);
}

#ifdef __CUDA__
template <class T>
cudaError_t cudaGetSymbolAddress(void **Slot, const T &Symbol) {
  return ::cudaGetSymbolAddress(Slot, (const void *)&Symbol);
}
template <class T>
cudaError_t cudaGetSymbolSize(size_t *Bytes, const T &Symbol) {
  return ::cudaGetSymbolSize(Bytes, (const void *)&Symbol);
}
template <class T>
cudaError_t cudaMemcpyToSymbol(const T &Symbol, const void *From, size_t Bytes,
                               size_t Offset = 0,
                               cudaMemcpyKind Kind = cudaMemcpyHostToDevice) {
  return ::cudaMemcpyToSymbol((const void *)&Symbol, From, Bytes, Offset, Kind);
}
template <class T>
cudaError_t cudaMemcpyFromSymbol(void *To, const T &Symbol, size_t Bytes,
                                 size_t Offset = 0,
                                 cudaMemcpyKind Kind = cudaMemcpyDeviceToHost) {
  return ::cudaMemcpyFromSymbol(To, (const void *)&Symbol, Bytes, Offset, Kind);
}
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(
    const T &Symbol, const void *From, size_t Bytes, size_t Offset = 0,
    cudaMemcpyKind Kind = cudaMemcpyHostToDevice, cudaStream_t Stream = 0) {
  return ::cudaMemcpyToSymbolAsync((const void *)&Symbol, From, Bytes, Offset,
                                   Kind, Stream);
}
template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(
    void *To, const T &Symbol, size_t Bytes, size_t Offset = 0,
    cudaMemcpyKind Kind = cudaMemcpyDeviceToHost, cudaStream_t Stream = 0) {
  return ::cudaMemcpyFromSymbolAsync(To, (const void *)&Symbol, Bytes, Offset,
                                     Kind, Stream);
}
template <class T>
cudaError_t
cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *Node, cudaGraph_t Graph,
                               const cudaGraphNode_t *After, size_t AfterCount,
                               const T &Symbol, const void *From, size_t Bytes,
                               size_t Offset, cudaMemcpyKind Kind) {
  return ::cudaGraphAddMemcpyNodeToSymbol(Node, Graph, After, AfterCount,
                                          (const void *)&Symbol, From, Bytes,
                                          Offset, Kind);
}
template <class T>
cudaError_t cudaGraphAddMemcpyNodeFromSymbol(
    cudaGraphNode_t *Node, cudaGraph_t Graph, const cudaGraphNode_t *After,
    size_t AfterCount, void *To, const T &Symbol, size_t Bytes, size_t Offset,
    cudaMemcpyKind Kind) {
  return ::cudaGraphAddMemcpyNodeFromSymbol(Node, Graph, After, AfterCount, To,
                                            (const void *)&Symbol, Bytes,
                                            Offset, Kind);
}

template <class T>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *Result, T *Kernel) {
  return ::cudaFuncGetAttributes(Result, (const void *)Kernel);
}
template <class T>
cudaError_t cudaFuncSetAttribute(T *Kernel, cudaFuncAttribute Which,
                                 int Value) {
  return ::cudaFuncSetAttribute((const void *)Kernel, Which, Value);
}
template <class T>
cudaError_t cudaFuncSetCacheConfig(T *Kernel, cudaFuncCache Choice) {
  return ::cudaFuncSetCacheConfig((const void *)Kernel, Choice);
}
#endif

template <class T>
cudaError_t cudaLaunchKernel(T *Kernel, dim3 Grid, dim3 Block, void **Arguments,
                             size_t SharedBytes = 0, cudaStream_t Stream = 0) {
  return ::cudaLaunchKernel((const void *)Kernel, Grid, Block, Arguments,
                            SharedBytes, Stream);
}
#if __cplusplus >= 201103L
template <class... ExpTypes, class... ActTypes>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *Launch,
                               void (*Kernel)(ExpTypes...),
                               ActTypes &&...Given) {
  return [&](ExpTypes... Converted) {
    void *Arguments[] = {(void *)&Converted..., nullptr};
    return ::cudaLaunchKernelExC(Launch, (const void *)Kernel, Arguments);
  }(static_cast<ActTypes &&>(Given)...);
}
#endif
template <class T>
cudaError_t
cudaLaunchCooperativeKernel(T *Kernel, dim3 Grid, dim3 Block, void **Arguments,
                            size_t SharedBytes = 0, cudaStream_t Stream = 0) {
  return ::cudaLaunchCooperativeKernel((const void *)Kernel, Grid, Block,
                                       Arguments, SharedBytes, Stream);
}
template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks, T Kernel,
                                                          int BlockSize,
                                                          size_t SharedBytes) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      Blocks, (const void *)Kernel, BlockSize, SharedBytes);
}
template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *Grid, int *Block, T Kernel,
                                               size_t SharedBytes = 0,
                                               int Limit = 0) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      Grid, Kernel, *Block = Limit, SharedBytes);
}
}
#endif
