#include <hip/hip_runtime.h>

#include "nbody.cu"
