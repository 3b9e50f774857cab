# RMM. A resource may give any kind of memory, and newer releases put the stream first.
Functions:
  - Name: rmm::mr::device_memory_resource::allocate
    Does: allocate
    Arguments: bytes, _
    Memory: any
  - Name: rmm::mr::device_memory_resource::allocate
    Does: allocate
    Arguments: _, bytes, _
    Memory: any
  - Name: rmm::mr::device_memory_resource::deallocate
    Does: release
    Arguments: released, _, _
    Memory: any
  - Name: rmm::mr::device_memory_resource::deallocate
    Does: release
    Arguments: _, released, _, _
    Memory: any
Containers:
  - Name: rmm::device_{buffer,uvector}
    Memory: device
