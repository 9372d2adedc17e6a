#include <hip/hip_runtime.h>

#include "matmul_naive.cu"
