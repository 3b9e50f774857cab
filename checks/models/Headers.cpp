#include "checks/models/Headers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cuda_tidy {

constexpr llvm::StringLiteral HostOnly =
    // C
    "assert complex ctype errno fenv inttypes locale math setjmp signal stdio "
    "stdlib string time uchar wchar wctype "
    // POSIX, the GNU C library and OpenMP
    "alloca dirent fcntl fnmatch getopt glob grp libgen malloc memory omp poll "
    "pthread pwd regex sched semaphore strings syslog termios unistd utime "
    // The arithmetic that CUDA's headers give to host code
    "cuComplex cuda_bf16 cuda_fp16 math_functions vector_functions "
    "vector_types";

bool leavesDeviceAlone(llvm::StringRef Header) {
  namespace path = llvm::sys::path;
  return llvm::is_contained(llvm::split(HostOnly, ' '), path::stem(Header)) ||
         llvm::is_contained({"bits", "sys"},
                            path::filename(path::parent_path(Header)));
}

} // namespace cuda_tidy
