#include <hip/hip_runtime.h>

#include "empty.cu"
