// Device memory with nothing mapped on either side, so that a kernel which
// leaves it faults. It uses only the C library, and finds the CUDA driver at
// run time, so that it changes nothing about how a program is linked.

#include <cuda.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>

namespace cuda_tidy {
namespace guard {

// A project that keeps a driver may be linted where there is no toolkit.
#ifdef __CUDA_TIDY_NO_TOOLKIT
void *allocate(size_t Bytes, size_t Alignment, bool AtStart);
bool release(void *Given);
#else

struct Mapping {
  void *Given;
  CUdeviceptr Reserved;
  size_t Gap, Mapped;
  Mapping *Next;
};
static Mapping *Mappings;
static pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;

template <typename... Types> bool call(const char *Name, Types... Arguments) {
  void *Library = dlopen("libcuda.so.1", RTLD_LAZY);
  void *Function = Library ? dlsym(Library, Name) : nullptr;
  return Function &&
         ((CUresult (*)(Types...))Function)(Arguments...) == CUDA_SUCCESS;
}

static bool map(CUdeviceptr At, size_t Bytes, CUmemAllocationProp &Kind) {
  CUmemGenericAllocationHandle Memory;
  if (!call("cuMemCreate", &Memory, Bytes, &Kind, 0ULL))
    return false;
  bool IsMapped = call("cuMemMap", At, Bytes, size_t(0), Memory, 0ULL);
  // The mapping keeps it alive.
  call("cuMemRelease", Memory);
  // Other GPUs may be peers; for those that are not, the call fails.
  int Devices = 0;
  call("cuDeviceGetCount", &Devices);
  CUmemAccessDesc Access = {Kind.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  for (int Device = 0; IsMapped && Device < Devices; ++Device) {
    Access.location.id = Device;
    if (!call("cuMemSetAccess", At, Bytes, &Access, size_t(1)) &&
        Device == Kind.location.id) {
      call("cuMemUnmap", At, Bytes);
      IsMapped = false;
    }
  }
  return IsMapped;
}

// A buffer can touch only one of its two guards: it starts at the first, or
// ends as near to the second as the alignment allows. The caller must have a
// context. The result is null if the device cannot do it.
static void *allocate(size_t Bytes, size_t Alignment, bool AtStart) {
  CUmemAllocationProp Kind = {};
  Kind.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  Kind.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  size_t Page = 0;
  if (!Bytes || Bytes >> 46 || !call("cuCtxGetDevice", &Kind.location.id) ||
      !call("cuMemGetAllocationGranularity", &Page, &Kind,
            CU_MEM_ALLOC_GRANULARITY_MINIMUM))
    return nullptr;
  // A wrong stride jumps far, and addresses cost nothing.
  size_t Mapped = (Bytes + Page - 1) / Page * Page, Gap = Mapped + 16 * Page;
  CUdeviceptr Reserved;
  if (!call("cuMemAddressReserve", &Reserved, Mapped + 2 * Gap, Page,
            CUdeviceptr(0), 0ULL))
    return nullptr;
  Mapping *Made = (Mapping *)malloc(sizeof(Mapping));
  if (!Made || !map(Reserved + Gap, Mapped, Kind)) {
    call("cuMemAddressFree", Reserved, Mapped + 2 * Gap);
    free(Made);
    return nullptr;
  }
  size_t Skipped = AtStart ? 0 : (Mapped - Bytes) / Alignment * Alignment;
  void *Given = (void *)(Reserved + Gap + Skipped);
  pthread_mutex_lock(&Lock);
  *Made = Mapping{Given, Reserved, Gap, Mapped, Mappings};
  Mappings = Made;
  pthread_mutex_unlock(&Lock);
  return Given;
}

// Returns false for memory that allocate() did not give.
static bool release(void *Given) {
  pthread_mutex_lock(&Lock);
  Mapping **Link = &Mappings;
  while (*Link && (*Link)->Given != Given)
    Link = &(*Link)->Next;
  Mapping *Found = *Link;
  if (Found)
    *Link = Found->Next;
  pthread_mutex_unlock(&Lock);
  if (!Found)
    return false;
  // As cudaFree does.
  call("cuCtxSynchronize");
  call("cuMemUnmap", Found->Reserved + Found->Gap, Found->Mapped);
  call("cuMemAddressFree", Found->Reserved, Found->Mapped + 2 * Found->Gap);
  free(Found);
  return true;
}

#endif

} // namespace guard
} // namespace cuda_tidy
