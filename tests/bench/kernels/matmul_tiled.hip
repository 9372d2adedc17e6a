#include <hip/hip_runtime.h>

#include "matmul_tiled.cu"
