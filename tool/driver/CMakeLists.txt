# The page of each check is built in, for --explain and SARIF.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/cuda*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(entries "")
foreach(page IN LISTS pages)
  get_filename_component(check ${page} NAME_WE)
  file(READ ${page} text)
  string(APPEND entries ".Case(\"${check}\", R\"markdown(${text})markdown\")\n")
endforeach()
file(CONFIGURE OUTPUT CheckPages.inc CONTENT "@entries@" @ONLY)

# The few files that see Clang's AST.
add_library(CudaTidyParse OBJECT Analysis.cpp Compiler.cpp FunctionIndex.cpp KernelInstances.cpp
  LibraryBodies.cpp PassWatcher.cpp PreambleBuilder.cpp TidyFindings.cpp)
target_precompile_headers(CudaTidyParse PRIVATE
  <clang-tidy/ClangTidyCheck.h>
  <clang/Frontend/CompilerInstance.h>
  <clang/Frontend/FrontendActions.h>
  <clang/Lex/Preprocessor.h>
  <llvm/Support/JSON.h>)

add_executable(cuda-tidy
  Affected.cpp ExcludeRules.cpp FileList.cpp Neighbours.cpp Notices.cpp Scope.cpp Statistics.cpp
  Configuration.cpp Diff.cpp FixExport.cpp Fixer.cpp Help.cpp Linter.cpp
  Main.cpp Options.cpp Outcome.cpp Preambles.cpp Run.cpp TextReport.cpp
  Workers.cpp Workspace.cpp)
target_sources(cuda-tidy PRIVATE EditSet.cpp FixHarm.cpp FixInclude.cpp
  CallGuess.cpp CalleesFirst.cpp Exchange.cpp Parses.cpp ResultStore.cpp
  HeaderFiles.cpp LibraryNames.cpp Opening.cpp OpeningReader.cpp ParserFiles.cpp Preamble.cpp
  PreambleStore.cpp)
target_precompile_headers(cuda-tidy PRIVATE
  <llvm/ADT/StringExtras.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>
  <llvm/Support/Path.h>
  <llvm/Support/VirtualFileSystem.h>
  <map>
  <set>)
target_include_directories(cuda-tidy SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_property(SOURCE Help.cpp PROPERTY COMPILE_DEFINITIONS CUDA_TIDY_VERSION="${PROJECT_VERSION}")
target_link_libraries(cuda-tidy PRIVATE
  CudaTidyParse CudaTidyChecks CudaTidyRegistry CudaTidyCompile CudaTidyCache CudaTidyReport
  CudaTidySystem)
prefer_archives(cuda-tidy)
target_link_libraries(cuda-tidy PRIVATE clangTidy clang-cpp LLVM)

set(models ${PROJECT_SOURCE_DIR}/checks/models)
add_fuzzer(model-fuzzer ModelFuzzer.cpp ${models}/Model.cpp ${models}/Signature.cpp ${models}/Table.cpp)
