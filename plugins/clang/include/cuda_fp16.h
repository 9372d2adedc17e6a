/* Half precision. */
#pragma once

#define __KP_ONE __half
#define __KP_TWO __half2
#define __KP_BITS _Float16
#define __KP_NAME(before, after) before##half##after
#include <kernpipe_cuda_small_float.h>

typedef __half half;
typedef __half2 half2;
__KP_BOTH __half2 __half2half2(__half a) { return {a, a}; }
