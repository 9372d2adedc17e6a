#include <hip/hip_runtime.h>

#include "scan.cu"
