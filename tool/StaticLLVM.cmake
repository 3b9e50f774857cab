# Two ways to link LLVM and Clang from their static archives.

# Writes a linker script that stands for all the archives that match.
function(write_archive_group script)
  file(GLOB archives ${ARGN})
  if(NOT archives)
    message(FATAL_ERROR "A portable build needs static libraries: ${ARGN}")
  endif()
  list(JOIN archives "\"\n  \"" archives)
  file(CONFIGURE OUTPUT ${script} CONTENT "GROUP(\n  \"@archives@\")\n" @ONLY)
endfunction()

function(replace_with_archives target)
  set(script ${PROJECT_BINARY_DIR}/static/lib${target}.so)
  write_archive_group(${script} ${ARGN})
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION_RELEASE ${script}
    IMPORTED_LINK_DEPENDENT_LIBRARIES_RELEASE "" INTERFACE_LINK_LIBRARIES "")
endfunction()

# For CUDA_TIDY_PORTABLE: whatever links to the shared libraries gets a script in their place.
# LLVM's own targets name the shared libraries too, so they cannot be left out.
function(link_archives_everywhere)
  replace_with_archives(clang-cpp ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a)
  replace_with_archives(LLVM ${LLVM_LIBRARY_DIR}/libLLVM*.a
    ${LLVM_LIBRARY_DIR}/libz.a ${LLVM_LIBRARY_DIR}/libzstd.a)
  set_property(TARGET LLVM PROPERTY INTERFACE_LINK_LIBRARIES pthread rt dl m)
  # Z3 is a shared library with a C++ library of its own, which must not see ours.
  add_link_options(-fuse-ld=lld -static-libstdc++ -static-libgcc
    LINKER:--exclude-libs,ALL,--as-needed,--gc-sections)
endfunction()

# For one program of an ordinary build, where the archives are installed. Binding the shared
# libraries takes as long as linting a small file, and a hook pays that at every start.
function(prefer_archives target)
  find_library(CUDA_TIDY_ZLIB z)
  find_library(CUDA_TIDY_ZSTD zstd)
  if(CUDA_TIDY_PORTABLE OR CUDA_TIDY_SANITIZE OR NOT CUDA_TIDY_ZLIB OR NOT CUDA_TIDY_ZSTD
      OR NOT EXISTS ${LLVM_LIBRARY_DIR}/libclangSema.a
      OR NOT EXISTS ${LLVM_LIBRARY_DIR}/libLLVMSupport.a)
    return()
  endif()
  set(script ${PROJECT_BINARY_DIR}/static/archives.a)
  write_archive_group(${script}
    ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
  target_link_libraries(${target} PRIVATE ${script} ${CUDA_TIDY_ZLIB} ${CUDA_TIDY_ZSTD})
  # The shared libraries follow on the command line, and nothing is left for them to provide.
  target_link_options(${target} PRIVATE LINKER:--as-needed,--gc-sections)
endfunction()
