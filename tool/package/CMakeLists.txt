# What `cmake --install` and CPack deliver. The layout is fixed, because the
# programs find their headers in ../share from where they are.
set(targets cuda-tidy cuda-tidy-validate cuda-clangd)
if(CUDA_TIDY_PORTABLE)
  # The plugin fits only a clang-tidy of the LLVM that it was built with.
  set_target_properties(CudaTidy PROPERTIES EXCLUDE_FROM_ALL ON)
else()
  list(APPEND targets CudaTidy)
endif()
foreach(target IN LISTS targets)
  if(TARGET ${target})
    set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${target} RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
  endif()
endforeach()

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/cuda-tidy)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/cuda-tidy RENAME copyright)
install(FILES ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION share/doc/cuda-tidy)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME cuda-tidy)

set(manual ${PROJECT_BINARY_DIR}/share/man/man1/cuda-tidy.1)
add_custom_command(OUTPUT ${manual}
  DEPENDS cuda-tidy cuda-tidy.1.in WriteManPage.cmake
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:cuda-tidy> -DVERSION=${PROJECT_VERSION}
    -DOUTPUT=${manual} -P ${CMAKE_CURRENT_SOURCE_DIR}/WriteManPage.cmake
  VERBATIM)
add_custom_target(CudaTidyManPage ALL DEPENDS ${manual})
install(FILES ${manual} DESTINATION share/man/man1)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(CudaTidyConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES CudaTidyConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/CudaTidyConfigVersion.cmake
  DESTINATION lib/cmake/CudaTidy)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cuda-tidy developers")
set(CPACK_PACKAGE_DESCRIPTION
  "Finds and repairs mistakes in the use of CUDA memory, on the command line,
in editors that use clangd, in CI and in a pre-commit hook.")
set(CPACK_PACKAGE_FILE_NAME cuda-tidy-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps finds the libraries, but does not always name LLVM's. The last
# package holds the headers that a parse reads.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libclang-cpp22, libllvm22, libz3-4, libstdc++-12-dev | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-tidy-${LLVM_VERSION_MAJOR}, git, pre-commit")
include(CPack)
