#include <hip/hip_runtime.h>

#include "softmax.cu"
