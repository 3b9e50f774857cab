if(NOT TARGET clangdMain)
  message(STATUS "Skipping cuda-clangd: this LLVM has no clangd libraries")
  return()
endif()

# A clangd that was built with its remote index needs gRPC, which LLVM's CMake
# files name but do not look for.
if(TARGET clangdRemoteIndexProto)
  find_package(PkgConfig QUIET)
  if(PkgConfig_FOUND)
    pkg_check_modules(Grpc QUIET IMPORTED_TARGET GLOBAL grpc++ grpc protobuf)
  endif()
  if(NOT Grpc_FOUND)
    message(STATUS "Skipping cuda-clangd: it needs pkg-config, libgrpc++-dev and libprotobuf-dev")
    return()
  endif()
  foreach(name gRPC::grpc++ protobuf::libprotobuf)
    add_library(${name} INTERFACE IMPORTED GLOBAL)
    target_link_libraries(${name} INTERFACE PkgConfig::Grpc)
  endforeach()
endif()

add_executable(cuda-clangd
  Document.cpp EditorCommands.cpp Hooks.cpp LintQueue.cpp Linting.cpp Main.cpp Protocol.cpp
  Relay.cpp StandIns.cpp)
add_dependencies(cuda-clangd cuda-tidy)

# Nothing refers to clangd's refactorings, which register themselves.
target_link_libraries(cuda-clangd PRIVATE
  -Wl,--as-needed
  CudaTidyRegistry CudaTidyCompile
  -Wl,--whole-archive $<TARGET_FILE:clangDaemonTweaks> -Wl,--no-whole-archive
  clangdMain)

# Hooks.cpp names the functions of clangd that it stands in front of.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Hooks.cpp)
file(READ Hooks.cpp hooks)
string(REGEX MATCHALL "\"_Z[A-Za-z0-9_]+\"" symbols "${hooks}")
foreach(symbol IN LISTS symbols)
  string(REPLACE "\"" "" symbol ${symbol})
  target_link_options(cuda-clangd PRIVATE LINKER:--wrap=${symbol})
endforeach()
