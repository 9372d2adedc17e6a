#include <hip/hip_runtime.h>

#include "reduction.cu"
