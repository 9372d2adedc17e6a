#include <hip/hip_runtime.h>

#include "layer_norm.cu"
