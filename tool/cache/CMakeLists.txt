add_library(CudaTidyCache STATIC CacheStore.cpp Inputs.cpp)
