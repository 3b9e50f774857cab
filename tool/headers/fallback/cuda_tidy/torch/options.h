// Where a tensor lies, and how it is laid out.
#pragma once

#include "scalars.h"

namespace caffe2 {
class TypeMeta {
public:
  template <class T> static TypeMeta Make();
  template <class T> bool Match() const;
  size_t itemsize() const;
  std::string_view name() const;
  c10::ScalarType toScalarType() const;

private:
  uint16_t Which;
};
#define __CUDA_TIDY_EQUALITY(A, B)                                             \
  bool operator==(A, B);                                                       \
  bool operator!=(A, B);
__CUDA_TIDY_EQUALITY(TypeMeta, TypeMeta)
__CUDA_TIDY_EQUALITY(TypeMeta, c10::ScalarType)
__CUDA_TIDY_EQUALITY(c10::ScalarType, TypeMeta)
#undef __CUDA_TIDY_EQUALITY
std::ostream &operator<<(std::ostream &, TypeMeta);
} // namespace caffe2

namespace c10 {

ScalarType typeMetaToScalarType(caffe2::TypeMeta);
caffe2::TypeMeta scalarTypeToTypeMeta(ScalarType);

enum class DeviceType : int8_t {
  CPU,
  CUDA,
  HIP = 6,
  XLA = 9,
  XPU = 12,
  MPS,
  Meta,
  PrivateUse1 = 20,
  COMPILE_TIME_MAX_DEVICE_TYPES
};
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA,
                     kHIP = DeviceType::HIP, kXLA = DeviceType::XLA,
                     kXPU = DeviceType::XPU, kMPS = DeviceType::MPS,
                     kMeta = DeviceType::Meta,
                     kPrivateUse1 = DeviceType::PrivateUse1;
constexpr int COMPILE_TIME_MAX_DEVICE_TYPES =
    int(DeviceType::COMPILE_TIME_MAX_DEVICE_TYPES);
std::string DeviceTypeName(DeviceType, bool LowerCase = false);
std::ostream &operator<<(std::ostream &, DeviceType);
using DeviceIndex = int8_t;

struct Device {
  using Type = DeviceType;
  Device(DeviceType, DeviceIndex = -1);
  Device(const std::string &);
  DeviceType type() const;
  DeviceIndex index() const;
  bool has_index() const;
  bool is_cpu() const;
  bool is_cuda() const;
  std::string str() const;
  bool operator==(const Device &) const;
  bool operator!=(const Device &) const;

private:
  DeviceType Kind;
  DeviceIndex Number;
};
std::ostream &operator<<(std::ostream &, const Device &);

struct DeviceGuard {
  explicit DeviceGuard(Device);
  ~DeviceGuard();
  void reset_device(Device);
};

struct OptionalDeviceGuard {
  OptionalDeviceGuard();
  explicit OptionalDeviceGuard(optional<Device>);
  ~OptionalDeviceGuard();
  void reset_device(Device);
};

enum class Backend { CPU, CUDA };
enum class Layout : int8_t { Strided, Sparse };
constexpr Layout kStrided = Layout::Strided, kSparse = Layout::Sparse;
enum class MemoryFormat : int8_t {
  Contiguous,
  Preserve,
  ChannelsLast,
  ChannelsLast3d
};
#define LEGACY_CONTIGUOUS_MEMORY_FORMAT c10::MemoryFormat::Contiguous

struct TensorOptions {
  TensorOptions();
  TensorOptions(Device);
  TensorOptions(DeviceType);
  TensorOptions(Layout);
  TensorOptions(MemoryFormat);
  TensorOptions(ScalarType);
  TensorOptions(caffe2::TypeMeta);

  TensorOptions device(optional<Device>) const;
  TensorOptions device(DeviceType, DeviceIndex) const;
  TensorOptions device_index(DeviceIndex) const;
  TensorOptions dtype(optional<ScalarType>) const;
  TensorOptions dtype(optional<caffe2::TypeMeta>) const;
  template <class T> TensorOptions &dtype();
  TensorOptions layout(optional<Layout>) const;
  TensorOptions memory_format(optional<MemoryFormat>) const;
  TensorOptions pinned_memory(optional<bool>) const;
  TensorOptions requires_grad(optional<bool>) const;

  Device device() const;
  DeviceIndex device_index() const;
  caffe2::TypeMeta dtype() const;
  Layout layout() const;
  bool pinned_memory() const;
  bool requires_grad() const;

private:
  uint64_t Choices;
};

std::ostream &operator<<(std::ostream &, const TensorOptions &);
TensorOptions device(Device);
TensorOptions dtype(ScalarType);
TensorOptions dtype(caffe2::TypeMeta);
template <class T> TensorOptions dtype();
TensorOptions layout(Layout);
TensorOptions requires_grad(bool = true);

class DataPtr {
public:
  DataPtr();
  DataPtr(DataPtr &&);
  DataPtr &operator=(DataPtr &&);
  ~DataPtr();
  void *get() const;
  void *mutable_get();
  void clear();
  explicit operator bool() const;
};

struct Allocator {
  DataPtr allocate(size_t Bytes);
  void *raw_allocate(size_t Bytes);
  void raw_deallocate(void *);
};

struct Storage {
  const void *data() const;
  void *mutable_data() const;
  size_t nbytes() const;
};

} // namespace c10
