add_library(CudaTidySystem STATIC Output.cpp Subprocess.cpp)
