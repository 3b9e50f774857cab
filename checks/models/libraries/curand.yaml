# cuRAND's host interface.
Functions:
  - Name: curandCreateGenerator
    Does: create-generator
    Arguments: slot, _
    Memory: device
    Waits: nothing
    DestroyedBy: curandDestroyGenerator
  - Name: curandCreateGeneratorHost
    Does: create-generator
    Arguments: slot, _
    Memory: pageable
    Waits: nothing
  - Name: curandDestroyGenerator
    Does: destroy-handle
    Arguments: handle
  - Name: curandSetStream
    Does: set-stream
    Arguments: handle, stream
  - Name: curandSet{PseudoRandomGeneratorSeed,GeneratorOffset,GeneratorOrdering,QuasiRandomGeneratorDimensions}
    Arguments: handle, _
    Waits: nothing
  - Name: curandGenerate{,LongLong,Uniform,UniformDouble}
    Does: compute
    Arguments: generator, output, elements
  - Name: curandGenerate{,Log}Normal{,Double}
    Does: compute
    Arguments: generator, output, elements, _, _
  - Name: curandGeneratePoisson
    Does: compute
    Arguments: generator, output, elements, _
