#include "tool/driver/LibraryNames.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy {

bool isSmallLibrary(StringRef Name) {
  if (Name.starts_with("sys/"))
    return true;
  if (!Name.consume_back(".h") && !Name.consume_front("c"))
    return false;
  return is_contained(
      {"assert",   "ctype",  "dirent",  "errno",   "fcntl",  "float",  "getopt",
       "inttypes", "limits", "locale",  "malloc",  "math",   "memory", "omp",
       "pthread",  "signal", "stdarg",  "stdbool", "stddef", "stdint", "stdio",
       "stdlib",   "string", "strings", "time",    "unistd", "wchar"},
      Name);
}

bool isCxxLibrary(StringRef Name) {
  return all_of(Name, [](char C) { return isLower(C) || C == '_'; });
}

bool hasToolkitName(StringRef Name) {
  const StringRef Prefixes[] = {"cu",      "thrust/", "cooperative_groups",
                                "mma.h",   "npp",     "nvtx3/",
                                "device_", "vector_", "driver_",
                                "math_"};
  return !Name.starts_with("cutlass/") && !Name.starts_with("cute/") &&
         any_of(Prefixes, [&](StringRef P) { return Name.starts_with(P); });
}

} // namespace cuda_tidy
