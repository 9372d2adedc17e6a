#include <hip/hip_runtime.h>

#include "monte_carlo.cu"
