# cuBLAS. Matrices are stored by columns, and an operation of 0 leaves one as it is.
Functions:
  - Name: cublasCreate
    Does: create-handle
    Arguments: slot
    Sets: mode = 0
    DestroyedBy: cublasDestroy
  - Name: cublasLtCreate
    Does: create-handle
    Arguments: slot
    DestroyedBy: cublasLtDestroy
  - Name: cublas{,Lt}Destroy
    Does: destroy-handle
    Arguments: handle
  - Name: cublasSetStream
    Does: set-stream
    Arguments: handle, stream
  - Name: cublasSetPointerMode
    Arguments: handle, number mode
    Sets: mode = mode
    Waits: nothing
  - Name: cublasGet{PointerMode,MathMode}
    Arguments: handle, host-output
    Waits: nothing
  - Name: cublasSetMathMode
    Arguments: handle, _
    Waits: nothing
  - Name: cublasGetStatus{Name,String}
    Arguments: _
    Waits: nothing

  # Copies. Their pointers have no type, so lengths are in bytes.
  - Name: cublasSetVector
    Does: copy
    Arguments: number n, number elemSize, from-host[n * elemSize], _, to-device[n * elemSize], _
  - Name: cublasSetVectorAsync
    Does: copy
    Arguments: number n, number elemSize, from-host[n * elemSize], _, to-device[n * elemSize], _, stream
  - Name: cublasGetVector
    Does: copy
    Arguments: number n, number elemSize, from-device[n * elemSize], _, to-host[n * elemSize], _
  - Name: cublasGetVectorAsync
    Does: copy
    Arguments: number n, number elemSize, from-device[n * elemSize], _, to-host[n * elemSize], _, stream
  - Name: cublasSetMatrix
    Does: copy
    Arguments: number rows, number cols, number elemSize, from-host[((cols - 1) * lda + rows) * elemSize],
      number lda, to-device[((cols - 1) * ldb + rows) * elemSize], number ldb
  - Name: cublasSetMatrixAsync
    Does: copy
    Arguments: number rows, number cols, number elemSize, from-host[((cols - 1) * lda + rows) * elemSize],
      number lda, to-device[((cols - 1) * ldb + rows) * elemSize], number ldb, stream
  - Name: cublasGetMatrix
    Does: copy
    Arguments: number rows, number cols, number elemSize, from-device[((cols - 1) * lda + rows) * elemSize],
      number lda, to-host[((cols - 1) * ldb + rows) * elemSize], number ldb
  - Name: cublasGetMatrixAsync
    Does: copy
    Arguments: number rows, number cols, number elemSize, from-device[((cols - 1) * lda + rows) * elemSize],
      number lda, to-host[((cols - 1) * ldb + rows) * elemSize], number ldb, stream

  # Vectors.
  - Name: cublas{S,D,C,Z,Cs,Zd}scal
    Does: compute
    Arguments: handle, elements, scalar, updated, increment
  - Name: cublas{S,D,C,Z}axpy
    Does: compute
    Arguments: handle, elements, scalar, input, increment, updated, increment
  - Name: cublas{S,D,C,Z}copy
    Does: compute
    Arguments: handle, elements, input, increment, output, increment
  - Name: cublas{S,D,C,Z}swap
    Does: compute
    Arguments: handle, elements, updated, increment, updated, increment
  - Name: cublas{S,D,C,Z,Cs,Zd}rot
    Does: compute
    Arguments: handle, elements, updated, increment, updated, increment, scalar, scalar
  - Name: cublas{S,D}dot cublas{C,Z}dot{u,c}
    Does: compute
    Arguments: handle, elements, input, increment, input, increment, result
    Waits: everything
  - Name: cublas{S,D,Sc,Dz}{nrm2,asum} cublasI{s,d,c,z}a{max,min}
    Does: compute
    Arguments: handle, elements, input, increment, result
    Waits: everything

  # A matrix and a vector.
  - Name: cublas{S,D,C,Z}gemv
    Does: compute
    Arguments: handle, number trans, number m, number n, scalar, input[(n - 1) * lda + m], number lda,
      input[pick(trans, n, m, m)], _, scale, output[pick(trans, m, n, n)], _
  - Name: cublas{S,D,C,Z}gbmv
    Does: compute
    Arguments: handle, _, _, _, _, _, scalar, input, _, input, _, scale, output, _
  - Name: cublas{S,D,C,Z}symv cublas{C,Z}hemv
    Does: compute
    Arguments: handle, _, number n, scalar, input, _, input[n], _, scale, output[n], _
  - Name: cublas{S,D,C,Z}tr{mv,sv}
    Does: compute
    Arguments: handle, _, _, _, number n, input, _, updated[n], _
  - Name: cublas{S,D}ger cublas{C,Z}ger{u,c}
    Does: compute
    Arguments: handle, number m, number n, scalar, input[m], _, input[n], _, updated[(n - 1) * lda + m],
      number lda

  # Matrices.
  - Name: cublas{H,S,D,C,Z}gemm
    Does: compute
    Arguments: handle, number transa, number transb, number m, number n, number k, scalar,
      input[pick(transa, (k - 1) * lda + m, (m - 1) * lda + k, (m - 1) * lda + k)], number lda,
      input[pick(transb, (n - 1) * ldb + k, (k - 1) * ldb + n, (k - 1) * ldb + n)], number ldb, scale,
      output[(n - 1) * ldc + m], number ldc
  - Name: cublas{H,S,D,C,Z}gemmStridedBatched
    Does: compute
    Arguments: handle, _, _, number m, number n, _, scalar, input, _, _, input, _, _, scale,
      output[(batchCount - 1) * strideC + (n - 1) * ldc + m], number ldc, number strideC, number batchCount
  - Name: cublasGemmEx
    Does: compute
    Arguments: handle, _, _, _, _, _, scalar, input, _, _, input, _, _, scalar, output, _, _, _, _
  - Name: cublasGemmStridedBatchedEx
    Does: compute
    Arguments: handle, _, _, _, _, _, scalar, input, _, _, _, input, _, _, _, scalar, output, _, _, _, _, _,
      _
  - Name: cublas{S,D,C,Z}{symm,syr2k} cublas{C,Z}{hemm,her2k}
    Does: compute
    Arguments: handle, _, _, _, _, scalar, input, _, input, _, scale, output, _
  - Name: cublas{S,D,C,Z}syrk cublas{C,Z}herk
    Does: compute
    Arguments: handle, _, _, _, _, scalar, input, _, scale, output, _
  - Name: cublas{S,D,C,Z}trsm
    Does: compute
    Arguments: handle, _, _, _, _, _, _, scalar, input, _, updated, _
  - Name: cublas{S,D,C,Z}trmm
    Does: compute
    Arguments: handle, _, _, _, _, _, _, scalar, input, _, input, _, output, _
  - Name: cublas{S,D,C,Z}dgmm
    Does: compute
    Arguments: handle, _, _, _, input, _, input, _, output, _

  # Tables of matrices.
  - Name: cublas{H,S,D,C,Z}gemmBatched
    Does: compute
    Arguments: handle, _, _, _, _, _, scalar, input-table[batch], _, input-table[batch], _, scalar,
      output-table[batch], _, number batch
  - Name: cublasGemmBatchedEx
    Does: compute
    Arguments: handle, _, _, _, _, _, scalar, input-table[batch], _, _, input-table[batch], _, _, scalar,
      output-table[batch], _, _, number batch, _, _
  - Name: cublas{S,D,C,Z}gemvBatched
    Does: compute
    Arguments: handle, _, _, _, scalar, input-table[batch], _, input-table[batch], _, scalar,
      output-table[batch], _, number batch
  - Name: cublas{S,D,C,Z}trsmBatched
    Does: compute
    Arguments: handle, _, _, _, _, _, _, scalar, input-table[batch], _, output-table[batch], _, number batch
  - Name: cublas{S,D,C,Z}getrfBatched
    Does: compute
    Arguments: handle, number n, output-table[batch], _, optional output[n * batch], optional output[batch],
      number batch
  - Name: cublas{S,D,C,Z}getriBatched
    Does: compute
    Arguments: handle, number n, input-table[batch], _, optional input[n * batch], output-table[batch], _,
      output[batch], number batch
  - Name: cublas{S,D,C,Z}getrsBatched
    Does: compute
    Arguments: handle, _, number n, _, input-table[batch], _, optional input[n * batch], output-table[batch],
      _, host-output, number batch
