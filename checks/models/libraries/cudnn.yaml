# cuDNN's handle.
Functions:
  - Name: cudnnCreate
    Does: create-handle
    Arguments: slot
    DestroyedBy: cudnnDestroy
  - Name: cudnnDestroy
    Does: destroy-handle
    Arguments: handle
