# cuSOLVER's dense routines. Any of them may wait for its stream.
Functions:
  - Name: cusolverDnCreate
    Does: create-handle
    Arguments: slot
    DestroyedBy: cusolverDnDestroy
  - Name: cusolverDnDestroy
    Does: destroy-handle
    Arguments: handle
  - Name: cusolverDnSetStream
    Does: set-stream
    Arguments: handle, stream

  # Sizes of workspaces.
  - Name: cusolverDn{S,D,C,Z}{potrf,potri,getrf,geqrf}_bufferSize
    Arguments: handle, _, _, unused, _, host-output
    Waits: nothing
  - Name: cusolverDn{S,D,C,Z}gesvd_bufferSize
    Arguments: handle, _, _, host-output
    Waits: nothing
  - Name: cusolverDn{Ssy,Dsy,Che,Zhe}evd_bufferSize
    Arguments: handle, _, _, _, unused, _, unused, host-output
    Waits: nothing

  # Typed routines.
  - Name: cusolverDn{S,D,C,Z}potr{f,i}
    Does: compute
    Arguments: handle, _, number n, updated[(n - 1) * lda + n], number lda, optional output[lwork],
      number lwork, optional output
    Waits: everything
  - Name: cusolverDn{S,D,C,Z}potrs
    Does: compute
    Arguments: handle, _, number n, number nrhs, input, _, updated[(nrhs - 1) * ldb + n], number ldb,
      optional output
    Waits: everything
  - Name: cusolverDn{S,D,C,Z}potrfBatched
    Does: compute
    Arguments: handle, _, _, output-table[batch], _, optional output[batch], number batch
    Waits: everything
  - Name: cusolverDn{S,D,C,Z}getrf
    Does: compute
    Arguments: handle, number m, number n, updated[(n - 1) * lda + m], number lda, optional output,
      optional output, optional output
    Waits: everything
  - Name: cusolverDn{S,D,C,Z}getrs
    Does: compute
    Arguments: handle, _, number n, number nrhs, input, _, optional input[n], updated[(nrhs - 1) * ldb + n],
      number ldb, optional output
    Waits: everything
  - Name: cusolverDn{S,D,C,Z}geqrf
    Does: compute
    Arguments: handle, number m, number n, updated[(n - 1) * lda + m], number lda, output,
      optional output[lwork], number lwork, optional output
    Waits: everything
  - Name: cusolverDn{Sor,Dor,Cun,Zun}gqr
    Does: compute
    Arguments: handle, number m, number n, number k, updated[(n - 1) * lda + m], number lda, input[k],
      optional output[lwork], number lwork, optional output
    Waits: everything
  - Name: cusolverDn{Sor,Dor,Cun,Zun}mqr
    Does: compute
    Arguments: handle, _, _, _, _, number k, input, _, input[k], updated, _, optional output[lwork],
      number lwork, optional output
    Waits: everything
  - Name: cusolverDn{S,D,C,Z}gesvd
    Does: compute
    Arguments: handle, _, _, number m, number n, updated[(n - 1) * lda + m], number lda, output, _, _, _, _,
      optional output[lwork], number lwork, _, optional output
    Waits: everything
  - Name: cusolverDn{Ssy,Dsy,Che,Zhe}evd
    Does: compute
    Arguments: handle, _, _, number n, updated[(n - 1) * lda + n], number lda, output[n],
      optional output[lwork], number lwork, optional output
    Waits: everything
  - Name: cusolverDn{Ssy,Dsy,Che,Zhe}evj
    Does: compute
    Arguments: handle, _, _, number n, updated[(n - 1) * lda + n], number lda, output[n],
      optional output[lwork], number lwork, optional output, _
    Waits: everything

  # Routines for any type, with a workspace on each side.
  - Name: cusolverDnXpotrf
    Does: compute
    Arguments: handle, _, _, _, _, updated, _, _, optional output[onDevice], number onDevice,
      optional host-output[onHost], number onHost, optional output
    Waits: everything
  - Name: cusolverDnXgetrf
    Does: compute
    Arguments: handle, _, _, _, _, updated, _, optional output, _, optional output[onDevice],
      number onDevice, optional host-output[onHost], number onHost, optional output
    Waits: everything
  - Name: cusolverDnXgeqrf
    Does: compute
    Arguments: handle, _, _, _, _, updated, _, _, output, _, optional output[onDevice], number onDevice,
      optional host-output[onHost], number onHost, optional output
    Waits: everything
  - Name: cusolverDnXsyevd
    Does: compute
    Arguments: handle, _, _, _, _, _, updated, _, _, output, _, optional output[onDevice], number onDevice,
      optional host-output[onHost], number onHost, optional output
    Waits: everything
