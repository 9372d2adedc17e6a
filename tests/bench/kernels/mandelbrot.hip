#include <hip/hip_runtime.h>

#include "mandelbrot.cu"
