/* Stands in for MATLAB's C interface to arrays and to MEX files. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct mxArray_tag mxArray;
typedef size_t mwSize, mwIndex;
typedef ptrdiff_t mwSignedIndex;
typedef bool mxLogical;
typedef float mxSingle, real32_T;
typedef double mxDouble, real64_T, real_T;
typedef int8_t mxInt8, int8_T;
typedef uint8_t mxUint8, uint8_T;
typedef int16_t mxInt16, int16_T;
typedef uint16_t mxUint16, uint16_T;
typedef int32_t mxInt32, int32_T;
typedef uint32_t mxUint32, uint32_T;
typedef int64_t mxInt64, int64_T;
typedef uint64_t mxUint64, uint64_T;

typedef enum { mxREAL, mxCOMPLEX } mxComplexity;
typedef enum {
  mxUNKNOWN_CLASS,
  mxCELL_CLASS,
  mxSTRUCT_CLASS,
  mxLOGICAL_CLASS,
  mxCHAR_CLASS,
  mxVOID_CLASS,
  mxDOUBLE_CLASS,
  mxSINGLE_CLASS,
  mxINT8_CLASS,
  mxUINT8_CLASS,
  mxINT16_CLASS,
  mxUINT16_CLASS,
  mxINT32_CLASS,
  mxUINT32_CLASS,
  mxINT64_CLASS,
  mxUINT64_CLASS,
  mxFUNCTION_CLASS
} mxClassID;

#define mxAssert(Condition, Message) ((void)0)

#ifdef __cplusplus
extern "C" {
#endif

void mexFunction(int OutputCount, mxArray *Outputs[], int InputCount,
                 const mxArray *Inputs[]);

/* These return to MATLAB, not to their caller. */
__attribute__((noreturn)) void mexErrMsgTxt(const char *);
__attribute__((noreturn)) void mexErrMsgIdAndTxt(const char *Id,
                                                 const char *Format, ...);
void mexWarnMsgTxt(const char *);
void mexWarnMsgIdAndTxt(const char *Id, const char *Format, ...);
int mexPrintf(const char *Format, ...);
int mexAtExit(void (*)(void));
int mexCallMATLAB(int OutputCount, mxArray *Outputs[], int InputCount,
                  mxArray *Inputs[], const char *Function);
int mexEvalString(const char *);
void mexLock(void), mexUnlock(void);
bool mexIsLocked(void);
void mexMakeArrayPersistent(mxArray *), mexMakeMemoryPersistent(void *);

void *mxMalloc(size_t Bytes), *mxCalloc(size_t Count, size_t Size);
void *mxRealloc(void *, size_t Bytes);
void mxFree(void *), mxDestroyArray(mxArray *);

mxArray *mxCreateCellArray(mwSize Rank, const mwSize *Shape);
mxArray *mxCreateCellMatrix(mwSize Rows, mwSize Columns);
mxArray *mxCreateDoubleMatrix(mwSize Rows, mwSize Columns, mxComplexity);
mxArray *mxCreateDoubleScalar(double), *mxCreateLogicalScalar(bool);
mxArray *mxCreateLogicalArray(mwSize Rank, const mwSize *Shape);
mxArray *mxCreateLogicalMatrix(mwSize Rows, mwSize Columns);
mxArray *mxCreateNumericArray(mwSize Rank, const mwSize *Shape, mxClassID,
                              mxComplexity);
mxArray *mxCreateNumericMatrix(mwSize Rows, mwSize Columns, mxClassID,
                               mxComplexity);
mxArray *mxCreateSparse(mwSize Rows, mwSize Columns, mwSize Room, mxComplexity);
mxArray *mxCreateString(const char *), *mxDuplicateArray(const mxArray *);
mxArray *mxCreateStructArray(mwSize Rank, const mwSize *Shape, int FieldCount,
                             const char **Names);
mxArray *mxCreateStructMatrix(mwSize Rows, mwSize Columns, int FieldCount,
                              const char **Fields);

#define __CUDA_TIDY_GET(Result, Name) Result mx##Name(const mxArray *);
#define __CUDA_TIDY_CLASS(Name)                                                \
  __CUDA_TIDY_GET(bool, Is##Name)                                              \
  __CUDA_TIDY_GET(mx##Name *, Get##Name##s)
__CUDA_TIDY_CLASS(Double)
__CUDA_TIDY_CLASS(Single)
__CUDA_TIDY_CLASS(Logical)
__CUDA_TIDY_CLASS(Int8)
__CUDA_TIDY_CLASS(Uint8)
__CUDA_TIDY_CLASS(Int16)
__CUDA_TIDY_CLASS(Uint16)
__CUDA_TIDY_CLASS(Int32)
__CUDA_TIDY_CLASS(Uint32)
__CUDA_TIDY_CLASS(Int64)
__CUDA_TIDY_CLASS(Uint64)
__CUDA_TIDY_GET(bool, IsCell)
__CUDA_TIDY_GET(bool, IsChar)
__CUDA_TIDY_GET(bool, IsComplex)
__CUDA_TIDY_GET(bool, IsEmpty)
__CUDA_TIDY_GET(bool, IsNumeric)
__CUDA_TIDY_GET(bool, IsScalar)
__CUDA_TIDY_GET(bool, IsSparse)
__CUDA_TIDY_GET(bool, IsStruct)
__CUDA_TIDY_GET(char *, ArrayToString)
__CUDA_TIDY_GET(mxClassID, GetClassID)
__CUDA_TIDY_GET(const char *, GetClassName)
__CUDA_TIDY_GET(void *, GetData)
__CUDA_TIDY_GET(const mwSize *, GetDimensions)
__CUDA_TIDY_GET(size_t, GetElementSize)
__CUDA_TIDY_GET(void *, GetImagData)
__CUDA_TIDY_GET(mwIndex *, GetIr)
__CUDA_TIDY_GET(mwIndex *, GetJc)
__CUDA_TIDY_GET(size_t, GetM)
__CUDA_TIDY_GET(size_t, GetN)
__CUDA_TIDY_GET(mwSize, GetNumberOfDimensions)
__CUDA_TIDY_GET(size_t, GetNumberOfElements)
__CUDA_TIDY_GET(int, GetNumberOfFields)
__CUDA_TIDY_GET(mwSize, GetNzmax)
__CUDA_TIDY_GET(double *, GetPi)
__CUDA_TIDY_GET(double *, GetPr)
__CUDA_TIDY_GET(double, GetScalar)
#undef __CUDA_TIDY_CLASS
#undef __CUDA_TIDY_GET

bool mxIsClass(const mxArray *, const char *Name);
int mxGetString(const mxArray *, char *, mwSize Room);
mxArray *mxGetCell(const mxArray *, mwIndex);
mxArray *mxGetField(const mxArray *, mwIndex, const char *Name);
mxArray *mxGetFieldByNumber(const mxArray *, mwIndex, int Field);
int mxGetFieldNumber(const mxArray *, const char *Name);
void mxSetCell(mxArray *, mwIndex, mxArray *);
void mxSetField(mxArray *, mwIndex, const char *Name, mxArray *);
void mxSetData(mxArray *, void *), mxSetPr(mxArray *, double *);
void mxSetM(mxArray *, mwSize), mxSetN(mxArray *, mwSize);
int mxSetDimensions(mxArray *, const mwSize *Shape, mwSize Rank);
double mxGetEps(void), mxGetInf(void), mxGetNaN(void);
bool mxIsFinite(double), mxIsInf(double), mxIsNaN(double);

#ifdef __cplusplus
}
#endif
