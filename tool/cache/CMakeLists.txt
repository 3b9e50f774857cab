add_library(CudaTidyCache STATIC CacheStore.cpp FileMemo.cpp Inputs.cpp)
