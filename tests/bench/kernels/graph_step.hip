#include <hip/hip_runtime.h>

#include "graph_step.cu"
