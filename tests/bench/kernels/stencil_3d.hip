#include <hip/hip_runtime.h>

#include "stencil_3d.cu"
