Functions:
  - Name: acme::Pool::take
    Does: allocate
    Arguments: bytes
    Memory: device
  - Name: acme::Pool::give
    Does: release
    Arguments: released
    Memory: device
  - Name: acme::{blur,sharpen}
    Does: compute
    Arguments: input[w * h], output[w * h], number w, number h, stream
  - Name: acme::upload
    Does: copy
    Arguments: to-device, from-host, bytes
  - Name: acme::histogram
    Does: compute
    Arguments: input, elements, _
  - Name: acmePlan
    Does: create-handle
    Arguments: slot, number n
    Sets: length = 2 * n + 1
  - Name: acmeRun
    Does: compute
    Arguments: handle plan, output[plan.length]
  - Name: acmeDrop
    Does: destroy-handle
    Arguments: handle
Containers:
  - Name: acme::Array
    Memory: device
