# cuSPARSE. Scratch memory may be null, since a call may need none.
Functions:
  - Name: cusparseCreate
    Does: create-handle
    Arguments: slot
    DestroyedBy: cusparseDestroy
    Sets: mode = 0
  - Name: cusparseDestroy
    Does: destroy-handle
    Arguments: handle
  - Name: cusparseSetStream
    Does: set-stream
    Arguments: handle, stream
  - Name: cusparseSetPointerMode
    Arguments: handle, number mode
    Waits: nothing
    Sets: mode = mode

  # Descriptors.
  - Name: cusparseCreate{,Const}{Csr,Csc}
    Does: create-handle
    Arguments: slot, _, _, _, held, held, held, _, _, _, _
    Waits: nothing
    DestroyedBy: cusparseDestroySpMat
  - Name: cusparseCreate{,Const}Coo
    Does: create-handle
    Arguments: slot, _, _, _, held, held, held, _, _, _
    Waits: nothing
    DestroyedBy: cusparseDestroySpMat
  - Name: cusparseCreate{,Const}SpVec
    Does: create-handle
    Arguments: slot, _, _, held, held, _, _, _
    Waits: nothing
    DestroyedBy: cusparseDestroySpVec
  - Name: cusparseCreate{,Const}DnVec
    Does: create-handle
    Arguments: slot, _, held, _
    Waits: nothing
    DestroyedBy: cusparseDestroyDnVec
  - Name: cusparseCreate{,Const}DnMat
    Does: create-handle
    Arguments: slot, _, _, _, held, _, _
    Waits: nothing
    DestroyedBy: cusparseDestroyDnMat
  - Name: cusparseDestroy{SpMat,SpVec,DnVec,DnMat}
    Does: destroy-handle
    Arguments: handle
    Waits: nothing

  # Products.
  - Name: cusparseSpMV_bufferSize
    Arguments: handle, _, unused, unused, unused, unused, unused, _, _, host-output
    Waits: nothing
  - Name: cusparseSpMM_bufferSize
    Arguments: handle, _, _, unused, unused, unused, unused, unused, _, _, host-output
    Waits: nothing
  - Name: cusparseSpMV
    Does: compute
    Arguments: handle, _, scalar, input-descriptor, input-descriptor, scalar, output-descriptor, _, _,
      optional output
  - Name: cusparseSpMM
    Does: compute
    Arguments: handle, _, _, scalar, input-descriptor, input-descriptor, scalar, output-descriptor, _, _,
      optional output
  - Name: cusparseSpVV
    Does: compute
    Arguments: handle, _, input-descriptor, input-descriptor, result, _, optional output
    Waits: everything

  # Plain arrays.
  - Name: cusparseXcoo2csr
    Does: compute
    Arguments: handle, optional input[nnz], number nnz, number m, output[m + 1], _
  - Name: cusparseXcsr2coo
    Does: compute
    Arguments: handle, input[m + 1], number nnz, number m, optional output[nnz], _
  - Name: cusparse{S,D,C,Z}gtsv2{,_nopivot}
    Does: compute
    Arguments: handle, number m, _, input[m], input[m], input[m], updated, _, optional output
