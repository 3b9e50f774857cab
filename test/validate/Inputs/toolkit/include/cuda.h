// The types of the stand-in driver, ../driver.cpp.
#pragma once
#include <stddef.h>

typedef size_t CUdeviceptr, CUmemGenericAllocationHandle;
enum CUresult { CUDA_SUCCESS };
enum {
  CU_MEM_ACCESS_FLAGS_PROT_READWRITE,
  CU_MEM_ALLOCATION_TYPE_PINNED,
  CU_MEM_ALLOC_GRANULARITY_MINIMUM,
  CU_MEM_LOCATION_TYPE_DEVICE
};
struct CUmemLocation {
  int type, id;
};
struct CUmemAllocationProp {
  int type;
  CUmemLocation location;
};
struct CUmemAccessDesc {
  CUmemLocation location;
  int flags;
};
