find_package(CUDAToolkit QUIET)
if(CUDA_TIDY_SANITIZE)
  # Stock clang-tidy lacks the run-time library that the plugin then needs.
  execute_process(OUTPUT_VARIABLE asan OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND
    ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so)
  configure_file(sanitized-clang-tidy.in ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/clang-tidy @ONLY)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_executable(compare-table api/CompareTable.cpp)
set_target_properties(compare-table PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(compare-table PRIVATE CudaTidySyntax CudaTidyModels CudaTidyIR clang-cpp LLVM)

add_executable(unit-tests unit/Joins.cpp unit/Main.cpp unit/Maps.cpp unit/Terms.cpp
               unit/Verdicts.cpp unit/Widening.cpp)
add_executable(random-terms unit/RandomTerms.cpp)
foreach(program unit-tests random-terms)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${program} PRIVATE CudaTidyIR CudaTidyVerdict ${Z3_LIBRARY} LLVM)
endforeach()
target_link_libraries(unit-tests PRIVATE CudaTidyEngine CudaTidySyntax CudaTidyModels clang-cpp)
