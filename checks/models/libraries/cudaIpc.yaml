# Device memory of another process.
Functions:
  - Name: cudaIpcOpenMemHandle
    Does: allocate
    Arguments: slot, _, _
    Memory: ipc
  - Name: cudaIpcCloseMemHandle
    Does: release
    Arguments: released
    Memory: ipc
