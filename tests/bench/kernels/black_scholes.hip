#include <hip/hip_runtime.h>

#include "black_scholes.cu"
