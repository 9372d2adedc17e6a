#include <hip/hip_runtime.h>

#include "bitonic_sort.cu"
