# NCCL. `pick` gives the size of an ncclDataType_t. A buffer that only the root uses is left open,
# and so is the number of ranks.
Functions:
  - Name: ncclAllReduce
    Does: compute
    Arguments: input[count * pick(type, 1, 1, 4, 4, 8, 8, 2, 4, 8, 2)],
      output[count * pick(type, 1, 1, 4, 4, 8, 8, 2, 4, 8, 2)], number count, number type, _, _, stream
  - Name: ncclReduce
    Does: compute
    Arguments: input[count * pick(type, 1, 1, 4, 4, 8, 8, 2, 4, 8, 2)], _, number count, number type, _, _,
      _, stream
  - Name: ncclBroadcast
    Does: compute
    Arguments: _, output[count * pick(type, 1, 1, 4, 4, 8, 8, 2, 4, 8, 2)], number count, number type, _, _,
      stream
  - Name: ncclAllGather
    Does: compute
    Arguments: input[count * pick(type, 1, 1, 4, 4, 8, 8, 2, 4, 8, 2)],
      output[count * pick(type, 1, 1, 4, 4, 8, 8, 2, 4, 8, 2)], number count, number type, _, stream
  - Name: ncclReduceScatter
    Does: compute
    Arguments: input[count * pick(type, 1, 1, 4, 4, 8, 8, 2, 4, 8, 2)],
      output[count * pick(type, 1, 1, 4, 4, 8, 8, 2, 4, 8, 2)], number count, number type, _, _, stream
  - Name: ncclSend
    Does: compute
    Arguments: optional input[count * pick(type, 1, 1, 4, 4, 8, 8, 2, 4, 8, 2)], number count, number type,
      _, _, stream
  - Name: ncclRecv
    Does: compute
    Arguments: optional output[count * pick(type, 1, 1, 4, 4, 8, 8, 2, 4, 8, 2)], number count, number type,
      _, _, stream
  - Name: ncclMemAlloc
    Does: allocate
    Arguments: slot, bytes
    Memory: device
  - Name: ncclMemFree
    Does: release
    Arguments: released
    Memory: device
  - Name: ncclGetErrorString
    Arguments: _
    Waits: nothing
