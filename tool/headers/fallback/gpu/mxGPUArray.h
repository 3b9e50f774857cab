/* Stands in for MATLAB's interface to arrays on the GPU. */
#pragma once

#include <mex.h>

typedef struct mxGPUArray mxGPUArray;
typedef enum {
  MX_GPU_DO_NOT_INITIALIZE,
  MX_GPU_INITIALIZE_VALUES
} mxGPUInitialize;
enum { MX_GPU_SUCCESS, MX_GPU_FAILURE };

#ifdef __cplusplus
extern "C" {
#endif
int mxInitGPU(void);
int mxIsGPUArray(const mxArray *), mxGPUIsValidGPUData(const mxArray *);
const mxGPUArray *mxGPUCreateFromMxArray(const mxArray *);
mxGPUArray *mxGPUCopyFromMxArray(const mxArray *);
mxGPUArray *mxGPUCopyGPUArray(const mxGPUArray *);
mxGPUArray *mxGPUCreateGPUArray(mwSize Rank, const mwSize *Shape, mxClassID,
                                mxComplexity, mxGPUInitialize);
mxArray *mxGPUCreateMxArrayOnCPU(const mxGPUArray *);
mxArray *mxGPUCreateMxArrayOnGPU(const mxGPUArray *);
void mxGPUDestroyGPUArray(const mxGPUArray *);
mxClassID mxGPUGetClassID(const mxGPUArray *);
mxComplexity mxGPUGetComplexity(const mxGPUArray *);
void *mxGPUGetData(mxGPUArray *);
const void *mxGPUGetDataReadOnly(const mxGPUArray *);
const mwSize *mxGPUGetDimensions(const mxGPUArray *);
mwSize mxGPUGetNumberOfDimensions(const mxGPUArray *);
mwSize mxGPUGetNumberOfElements(const mxGPUArray *);
#ifdef __cplusplus
}
#endif
