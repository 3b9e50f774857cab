// Stands in for libcuda.so.1, with the host's own page tables. Arguments that it has no
// use for are left out. With NO_GAPS set, what is reserved can be used too.
#include <stdlib.h>
#include <sys/mman.h>

const int Usable = PROT_READ | PROT_WRITE;

extern "C" {
int cuCtxGetDevice(int *Device) { return *Device = 0; }
int cuDeviceGetCount(int *Count) { return *Count = 1, 0; }
int cuMemGetAllocationGranularity(size_t *Bytes) { return *Bytes = 1 << 16, 0; }
int cuMemAddressReserve(void **Start, size_t Bytes) {
  *Start = mmap(0, Bytes, getenv("NO_GAPS") ? Usable : PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return *Start == MAP_FAILED;
}
int cuMemAddressFree(void *Start, size_t Bytes) { return munmap(Start, Bytes); }
int cuMemSetAccess(void *Start, size_t Bytes) { return mprotect(Start, Bytes, Usable); }
int cuMemUnmap(void *Start, size_t Bytes) { return mprotect(Start, Bytes, PROT_NONE); }
int cuMemCreate() { return 0; }
int cuMemMap() { return 0; }
int cuMemRelease() { return 0; }
int cuCtxSynchronize() { return 0; }
}
