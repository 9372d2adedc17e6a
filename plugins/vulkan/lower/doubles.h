/* Division and roots of f64, for which Vulkan promises only the accuracy of f32. */
#ifndef VULKAN_LOWER_DOUBLES_H
#define VULKAN_LOWER_DOUBLES_H

#include <kernpipe/builder.h>

/* These two round correctly. */
kp_value *vulkan_divide_doubles(kp_builder *b, kp_value *x, kp_value *y);
kp_value *vulkan_root_of_double(kp_builder *b, kp_value *x);
kp_value *vulkan_inverse_root_of_double(kp_builder *b, kp_value *x);

#endif
