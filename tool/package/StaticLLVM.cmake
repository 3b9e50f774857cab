# For CUDA_TIDY_PORTABLE: whatever links to the shared libraries of LLVM and Clang
# gets their static archives instead, through a linker script in their place.
# LLVM's own targets name the shared libraries too, so they cannot be left out.

function(replace_with_archives target)
  file(GLOB archives ${ARGN})
  if(NOT archives)
    message(FATAL_ERROR "A portable build needs static libraries: ${ARGN}")
  endif()
  list(JOIN archives "\"\n  \"" archives)
  set(script ${PROJECT_BINARY_DIR}/static/lib${target}.so)
  file(CONFIGURE OUTPUT ${script} CONTENT "GROUP(\n  \"@archives@\")\n" @ONLY)
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION_RELEASE ${script}
    IMPORTED_LINK_DEPENDENT_LIBRARIES_RELEASE "" INTERFACE_LINK_LIBRARIES "")
endfunction()

replace_with_archives(clang-cpp ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a)
replace_with_archives(LLVM ${LLVM_LIBRARY_DIR}/libLLVM*.a
  ${LLVM_LIBRARY_DIR}/libz.a ${LLVM_LIBRARY_DIR}/libzstd.a)
set_property(TARGET LLVM PROPERTY INTERFACE_LINK_LIBRARIES pthread rt dl m)

# Z3 is a shared library with a C++ library of its own, which must not see ours.
add_link_options(-fuse-ld=lld -static-libstdc++ -static-libgcc
  LINKER:--exclude-libs,ALL,--as-needed,--gc-sections)
