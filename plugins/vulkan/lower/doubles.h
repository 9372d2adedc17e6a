/* Division, roots and logarithms of f64. Vulkan promises at most the accuracy of f32 for them. */
#ifndef VULKAN_LOWER_DOUBLES_H
#define VULKAN_LOWER_DOUBLES_H

#include <kernpipe/builder.h>

/* These two round correctly. */
kp_value *vulkan_divide_doubles(kp_builder *b, kp_value *x, kp_value *y);
kp_value *vulkan_root_of_double(kp_builder *b, kp_value *x);
kp_value *vulkan_inverse_root_of_double(kp_builder *b, kp_value *x);
/* Leaves math.log, in a branch, for what is not positive and normal. */
kp_value *vulkan_logarithm_of_double(kp_builder *b, kp_value *x);

#endif
