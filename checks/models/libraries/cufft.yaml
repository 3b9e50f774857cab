# cuFFT. A plan keeps its number of points, and the length of the spectrum of that many reals.
Functions:
  - Name: cufftPlan1d
    Does: create-handle
    Arguments: slot, number nx, _, number batch
    Sets: points = nx * batch, half = (nx / 2 + 1) * batch
  - Name: cufftMakePlan1d
    Arguments: handle, number nx, _, number batch, host-output
    Sets: points = nx * batch, half = (nx / 2 + 1) * batch
  - Name: cufftPlan2d
    Does: create-handle
    Arguments: slot, number nx, number ny, _
    Sets: points = nx * ny, half = nx * (ny / 2 + 1)
  - Name: cufftMakePlan2d
    Arguments: handle, number nx, number ny, _, host-output
    Sets: points = nx * ny, half = nx * (ny / 2 + 1)
  - Name: cufftPlan3d
    Does: create-handle
    Arguments: slot, number nx, number ny, number nz, _
    Sets: points = nx * ny * nz, half = nx * ny * (nz / 2 + 1)
  - Name: cufftMakePlan3d
    Arguments: handle, number nx, number ny, number nz, _, host-output
    Sets: points = nx * ny * nz, half = nx * ny * (nz / 2 + 1)
  - Name: cufftPlanMany
    Does: create-handle
    Arguments: slot, _, unused, unused, _, _, unused, _, _, _, _
  - Name: cufftCreate
    Does: create-handle
    Arguments: slot
  - Name: cufftDestroy
    Does: destroy-handle
    Arguments: handle
  - Name: cufftSetStream
    Does: set-stream
    Arguments: handle, stream

  # Transforms. One from complex to real may use its input as scratch space.
  - Name: cufftExec{C2C,Z2Z}
    Does: compute
    Arguments: handle plan, input[plan.points], output[plan.points], _
  - Name: cufftExec{R2C,D2Z}
    Does: compute
    Arguments: handle plan, input[plan.points], output[plan.half]
  - Name: cufftExec{C2R,Z2D}
    Does: compute
    Arguments: handle plan, updated[plan.half], output[plan.points]
