// Earlier releases of this header brought these too.
#pragma once

#include_next <thrust/device_vector.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
