# The programs look for these in ../share/cuda-tidy/include, built or installed.
set(destination share/cuda-tidy/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*)
foreach(header IN LISTS headers)
  set(copy ${PROJECT_BINARY_DIR}/${destination}/${header})
  add_custom_command(OUTPUT ${copy} DEPENDS ${header}
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${header} ${copy}
    COMMENT "Copying ${header}" VERBATIM)
  list(APPEND copies ${copy})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${destination}/${folder})
endforeach()
add_custom_target(CudaTidyHeaders ALL DEPENDS ${copies})

# Further names under which programs include what `header` declares. A name
# with no extension gets `.h`.
function(add_header_aliases folder header)
  foreach(alias IN LISTS ARGN)
    if(NOT alias MATCHES "\\.")
      string(APPEND alias .h)
    endif()
    set(file ${PROJECT_BINARY_DIR}/${destination}/${folder}/${alias})
    file(CONFIGURE OUTPUT ${file} CONTENT "#pragma once\n#include <${header}>\n")
    cmake_path(GET alias PARENT_PATH below)
    install(FILES ${file} DESTINATION ${destination}/${folder}/${below})
  endforeach()
endfunction()
add_header_aliases(builtin cuda_runtime.h
  builtin_types channel_descriptor common_functions cuda_device_runtime_api
  device_atomic_functions device_functions device_launch_parameters device_types
  driver_functions math_functions sm_20_atomic_functions sm_30_intrinsics
  surface_types texture_types vector_functions)
add_header_aliases(fallback cuda_runtime.h
  cuda_surface_types cuda_texture_types sm_11_atomic_functions
  sm_12_atomic_functions sm_13_double_functions surface_functions
  texture_fetch_functions)
add_header_aliases(fallback cutil_inline.h cutil_inline_runtime)
add_header_aliases(fallback mex.h matrix tmwtypes)
add_header_aliases(fallback cuda_tidy/opencv.h opencv2/opencv.hpp opencv/cv opencv/highgui)
foreach(part IN ITEMS core highgui imgcodecs imgproc videoio)
  add_header_aliases(fallback cuda_tidy/opencv.h
    opencv2/${part}.hpp opencv2/${part}/${part}.hpp opencv2/${part}/${part}_c)
endforeach()
foreach(name IN ITEMS nvToolsExt nvToolsExtCuda nvToolsExtCudaRt)
  add_header_aliases(fallback nvtx3/${name}.h ${name})
endforeach()
add_header_aliases(fallback cuda_tidy/pybind11.h
  pybind11/complex pybind11/functional pybind11/numpy pybind11/pybind11 pybind11/pytypes
  pybind11/chrono pybind11/iostream pybind11/stl)
include(TorchNames.cmake)

# Clang's own headers travel with the programs too.
set(clang_headers ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include)
if(NOT EXISTS ${clang_headers}/stddef.h)
  message(FATAL_ERROR "Clang's headers are not in ${clang_headers}")
endif()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/cuda-tidy/clang)
file(CREATE_LINK ${clang_headers} ${PROJECT_BINARY_DIR}/share/cuda-tidy/clang/include SYMBOLIC)
install(DIRECTORY ${clang_headers}/ DESTINATION share/cuda-tidy/clang/include)
