/* Short sequences for f32 math functions, for the backends of GPUs. */
#ifndef GPU_COMMON_FUNCTIONS_H
#define GPU_COMMON_FUNCTIONS_H

#include <kernpipe/builder.h>

enum {
    GPU_FUSES = 1,       /* math.fma is one instruction */
    GPU_NATIVE_MATH = 2, /* approximate exp2 and division are good to about an ulp */
};

/* Replaces the op if a device with those traits has a sequence for it. The device must take
 * approximate sin, cos, exp2 and log2. */
bool gpu_shorten_function(kp_builder *b, kp_op *op, uint32_t traits);

#endif
