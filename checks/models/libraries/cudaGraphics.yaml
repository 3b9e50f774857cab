# Buffers that a graphics library owns.
Functions:
  - Name: cudaGraphicsResourceGetMappedPointer
    Does: allocate
    Arguments: slot, optional host-output, _
    Memory: borrowed
    Waits: nothing
