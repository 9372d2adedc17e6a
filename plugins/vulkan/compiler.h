/* The vulkan backend's compiling half: its description of a target, its passes and its emitter. */
#ifndef VULKAN_COMPILER_H
#define VULKAN_COMPILER_H

#include "traits.h"

#include <kernpipe/plugin.h>

const kp_target *vulkan_target(const vulkan_traits *traits, kp_arena *arena);
kp_status vulkan_describe(const char *arch, kp_arena *arena, const kp_target **target,
                          kp_error **error);
kp_status vulkan_emit(const kp_target *target, kp_op *kernel, const char *format, kp_text *out,
                      kp_error **error);

#define VULKAN_PASS(name) extern const kp_pass vulkan_pass_##name;
#include "passes.def"
#undef VULKAN_PASS

#endif
