#include <hip/hip_runtime.h>

#include "spmv.cu"
