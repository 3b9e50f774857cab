file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "Fuzzer\\.cpp$")
add_library(CudaTidyCompile STATIC ${sources})
target_link_libraries(CudaTidyCompile PUBLIC clang-cpp LLVM)
target_precompile_headers(CudaTidyCompile PRIVATE
  <llvm/ADT/STLExtras.h>
  <llvm/ADT/StringExtras.h>
  <llvm/ADT/StringSet.h>
  <llvm/Support/Error.h>
  <llvm/Support/FileSystem.h>
  <llvm/Support/MemoryBuffer.h>
  <llvm/Support/Path.h>)
set_source_files_properties(Unit.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS CLANG_PROGRAM="${CUDA_TIDY_CLANG}")
set_source_files_properties(GccVersion.cpp NvccLikeAction.cpp SampleArguments.cpp
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
add_dependencies(CudaTidyCompile CudaTidyHeaders)
target_link_libraries(CudaTidyCompile PUBLIC CudaTidyCache CudaTidySystem)

add_fuzzer(flags-fuzzer FlagsFuzzer.cpp BuildFlags.cpp HostFlags.cpp NvccFlags.cpp
  OptionsFile.cpp Paths.cpp)
add_fuzzer(source-fuzzer SourceFuzzer.cpp Directives.cpp LaunchSpelling.cpp Outline.cpp
  SourceScan.cpp)
