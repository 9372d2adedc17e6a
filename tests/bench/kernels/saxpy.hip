#include <hip/hip_runtime.h>

#include "saxpy.cu"
