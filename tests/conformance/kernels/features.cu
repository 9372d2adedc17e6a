/* The kernels of features/list.def. As one file they share the cost of reading the headers. */
#include "features/groups.cuh"
#include "features/intrinsics.cuh"
#include "features/language.cuh"
#include "features/math.cuh"
#include "features/small_floats.cuh"
#include "features/threads.cuh"
