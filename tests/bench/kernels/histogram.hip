#include <hip/hip_runtime.h>

#include "histogram.cu"
