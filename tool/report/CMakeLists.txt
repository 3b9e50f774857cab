# Needs LLVM's support library and CudaTidyRegistry, and no part of Clang.
add_library(CudaTidyReport STATIC
  Baseline.cpp
  Changes.cpp
  Finding.cpp
  GitHub.cpp
  GitLab.cpp
  Json.cpp
  Portable.cpp
  Sarif.cpp
  SarifRegions.cpp)
target_link_libraries(CudaTidyReport PUBLIC CudaTidySystem)
target_compile_definitions(CudaTidyReport PRIVATE CUDA_TIDY_VERSION="${PROJECT_VERSION}")
target_precompile_headers(CudaTidyReport PRIVATE
  <llvm/ADT/StringExtras.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>)

add_fuzzer(baseline-fuzzer BaselineFuzzer.cpp Baseline.cpp Finding.cpp Portable.cpp
  ../system/Output.cpp)
