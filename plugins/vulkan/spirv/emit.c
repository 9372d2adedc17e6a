/* Writes a kernel as SPIR-V. */
#include "../compiler.h"

kp_status vulkan_emit(const kp_target *target, kp_op *kernel, const char *format, kp_text *out,
                      kp_error **error)
{
    (void)target, (void)kernel, (void)out;
    return kp_fail(error, KP_ERROR_UNSUPPORTED, "the vulkan backend cannot write %s yet", format);
}
