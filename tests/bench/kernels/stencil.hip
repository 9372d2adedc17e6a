#include <hip/hip_runtime.h>

#include "stencil.cu"
