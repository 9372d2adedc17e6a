#include <hip/hip_runtime.h>

#include "convolution.cu"
