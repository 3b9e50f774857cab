# The files in embedded/ are built on the GPU machine, so the program carries
# their text.
foreach(file Canary.cu Device.cpp Driver.cuh GuardPages.h Probe.cpp ld.sh)
  get_filename_component(name ${file} NAME_WE)
  file(READ embedded/${file} embedded_${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS embedded/${file})
endforeach()
configure_file(Embedded.h.in Embedded.h @ONLY)

add_executable(cuda-tidy-validate
  Bundle.cpp
  CMakeBuild.cpp
  Coverage.cpp
  Database.cpp
  Diff.cpp
  DriverRuling.cpp
  DriverText.cpp
  Drivers.cpp
  ErrorProbe.cpp
  Evidence.cpp
  Files.cpp
  GuardedRun.cpp
  Judge.cpp
  Lab.cpp
  Linter.cpp
  Machine.cpp
  Main.cpp
  Manifest.cpp
  Plan.cpp
  Prepare.cpp
  Process.cpp
  ReportData.cpp
  ReportText.cpp
  Sanitizer.cpp
  Sources.cpp)
target_include_directories(cuda-tidy-validate PRIVATE ${PROJECT_BINARY_DIR})
set_source_files_properties(Main.cpp PROPERTIES
  COMPILE_DEFINITIONS CUDA_TIDY_VERSION="${PROJECT_VERSION}")

# GPU machines rarely have LLVM: the program may need only the C library.
# The archives are named as files, because their targets would bring in Z3,
# zlib and zstd, which nothing here uses.
set(support $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle> ${CMAKE_DL_LIBS})
find_package(Threads REQUIRED)
target_link_libraries(cuda-tidy-validate PRIVATE CudaTidyRegistry ${support} Threads::Threads)
target_link_options(cuda-tidy-validate PRIVATE
  -static-libstdc++ -static-libgcc LINKER:--gc-sections)

add_fuzzer(manifest-fuzzer ManifestFuzzer.cpp Manifest.cpp)
