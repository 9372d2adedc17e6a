#include <hip/hip_runtime.h>

#include "cheapest_path.cu"
