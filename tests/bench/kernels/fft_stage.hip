#include <hip/hip_runtime.h>

#include "fft_stage.cu"
