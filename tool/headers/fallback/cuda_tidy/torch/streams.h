// PyTorch's streams, guards, allocator and error checks for CUDA.
#pragma once

#include "options.h"
#include <cuda.h>
#include <cuda_runtime_api.h>

#define C10_CUDA_CHECK(Call)                                                   \
  do {                                                                         \
    const cudaError_t __status = Call;                                         \
    ::c10::cuda::c10_cuda_check_implementation(__status, __FILE__, __func__,   \
                                               __LINE__, true);                \
  } while (0)
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define AT_CUDA_CHECK(Call) C10_CUDA_CHECK(Call)
#define THCudaCheck(Call) C10_CUDA_CHECK(Call)
#define TORCH_CUDABLAS_CHECK(Call)                                             \
  do {                                                                         \
    TORCH_CHECK((Call) == 0)                                                   \
  } while (0)

namespace c10::cuda {

void c10_cuda_check_implementation(int32_t Status, const char *File,
                                   const char *Function, uint32_t Line, bool);

DeviceIndex current_device();
DeviceIndex device_count();
void device_synchronize();
void set_device(DeviceIndex);

class CUDAStream {
public:
  operator cudaStream_t() const;
  cudaStream_t stream() const;
  Device device() const;
  DeviceIndex device_index() const;
  int64_t id() const;
  bool query() const;
  void synchronize() const;
  bool operator==(const CUDAStream &) const;
  bool operator!=(const CUDAStream &) const;

private:
  int64_t Number, OnDevice;
};
CUDAStream getCurrentCUDAStream(DeviceIndex = -1);
CUDAStream getDefaultCUDAStream(DeviceIndex = -1);
CUDAStream getStreamFromExternal(cudaStream_t, DeviceIndex);
CUDAStream getStreamFromPool(bool IsHighPriority = false, DeviceIndex = -1);
void setCurrentCUDAStream(CUDAStream);

struct CUDAGuard {
  explicit CUDAGuard(Device);
  explicit CUDAGuard(DeviceIndex);
  ~CUDAGuard();
  void set_device(Device), reset_device(Device), set_index(DeviceIndex);
  Device current_device() const, original_device() const;
};

struct OptionalCUDAGuard {
  OptionalCUDAGuard();
  explicit OptionalCUDAGuard(optional<Device>);
  explicit OptionalCUDAGuard(optional<DeviceIndex>);
  ~OptionalCUDAGuard();
  void set_device(Device), reset_device(Device), set_index(DeviceIndex);
};

struct CUDAStreamGuard {
  explicit CUDAStreamGuard(CUDAStream);
  ~CUDAStreamGuard();
  void reset_stream(CUDAStream);
  CUDAStream current_stream() const, original_stream() const;
};

namespace CUDACachingAllocator {
struct CUDAAllocator : Allocator {};
CUDAAllocator *get();
void *raw_alloc(size_t Bytes);
void *raw_alloc_with_stream(size_t Bytes, cudaStream_t);
void raw_delete(void *);
void emptyCache();
} // namespace CUDACachingAllocator

} // namespace c10::cuda
