#include <hip/hip_runtime.h>

#include "k_means.cu"
