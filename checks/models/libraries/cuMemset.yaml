# The driver's fills that count 16-bit or 32-bit words.
Functions:
  - Name: cuMemsetD16
    Does: fill
    Arguments: filled[count * 2], _, number count
  - Name: cuMemsetD16Async
    Does: fill
    Arguments: filled[count * 2], _, number count, stream
  - Name: cuMemsetD32
    Does: fill
    Arguments: filled[count * 4], _, number count
  - Name: cuMemsetD32Async
    Does: fill
    Arguments: filled[count * 4], _, number count, stream
  - Name: cuMemsetD2D{16,32}
    Does: fill
    Arguments: filled, _, _, _, _
  - Name: cuMemsetD2D{16,32}Async
    Does: fill
    Arguments: filled, _, _, _, _, stream
