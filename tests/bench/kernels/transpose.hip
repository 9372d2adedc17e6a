#include <hip/hip_runtime.h>

#include "transpose.cu"
