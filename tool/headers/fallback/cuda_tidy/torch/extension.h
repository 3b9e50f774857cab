// PyTorch with its bindings for Python.
#pragma once

#include "torch.h"

// An installed pybind11 is of no use without Python's own headers.
#if __has_include(<Python.h>)
#include <pybind11/pybind11.h>
#else
#include <cuda_tidy/pybind11.h>
#endif

namespace py = pybind11;
