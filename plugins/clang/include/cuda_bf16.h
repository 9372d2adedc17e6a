/* bfloat16. */
#pragma once

#define __KP_ONE __nv_bfloat16
#define __KP_TWO __nv_bfloat162
#define __KP_BITS __bf16
#define __KP_NAME(before, after) before##bfloat16##after
#include <kernpipe_cuda_small_float.h>

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
__KP_BOTH __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a) { return {a, a}; }
