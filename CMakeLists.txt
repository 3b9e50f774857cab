cmake_minimum_required(VERSION 3.20)
# The programs, the packages and the release workflow all take the version from here.
project(cuda-tidy VERSION 0.2.0 LANGUAGES C CXX
  DESCRIPTION "A linter for CUDA memory misuse whose fixes are proven on a GPU")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(Clang REQUIRED CONFIG HINTS ${LLVM_INSTALL_PREFIX} NO_DEFAULT_PATH)

include_directories(${PROJECT_SOURCE_DIR})
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
add_compile_options(-Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers)
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options(-fno-rtti)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # Lets compiler caches reuse precompiled headers.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

option(CUDA_TIDY_SANITIZE "Build with AddressSanitizer and UBSan (needs Clang)" OFF)
if(CUDA_TIDY_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all
    -fno-omit-frame-pointer -gline-tables-only)
  add_link_options(-fsanitize=address,undefined -fno-sanitize=vptr)
endif()

option(CUDA_TIDY_PORTABLE "Link LLVM into the programs, as scripts/package does" OFF)
include(tool/StaticLLVM.cmake)
if(CUDA_TIDY_PORTABLE)
  link_archives_everywhere()
  # Clang looks for the C++ library beside this path, on the user's machine.
  set(CUDA_TIDY_CLANG /usr/bin/clang)
else()
  set(CUDA_TIDY_CLANG ${LLVM_TOOLS_BINARY_DIR}/clang)
endif()

add_subdirectory(checks)
add_subdirectory(tool)
add_subdirectory(tool/package)
if(NOT CUDA_TIDY_PORTABLE)
  add_subdirectory(test)
endif()
