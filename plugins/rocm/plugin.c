/* The rocm plugin's descriptor. */
#include "compiler.h"
#include "device.h"
#include "target.h"

/* The default is the first device's architecture, or with no device a common one. */
static kp_status describe(const char *arch, kp_arena *arena, const kp_target **target,
                          kp_error **error)
{
    const kp_device_info *const *devices;
    kp_driver *driver;

    if (arch)
        return rocm_describe(arch, arena, target, error);
    if (rocm_launcher.driver_open(&driver, &devices, NULL))
        return rocm_describe("gfx1100", arena, target, error);

    kp_status status = rocm_describe(devices[0]->target->arch, arena, target, error);
    rocm_launcher.driver_close(driver);
    return status;
}

static const kp_backend backend = {
    .size = sizeof(kp_backend),
    .name = "rocm",
    .summary = "AMD GPUs, through the HIP runtime",
    .formats = (const char *const[]){"llvm", "asm", "hsaco", NULL},
    .remedy =
        "It needs an AMD GPU, the amdgpu kernel driver, access to /dev/kfd (the group 'render'), "
        "and a HIP runtime: libamdhip64-5 or later on Debian and Ubuntu, or ROCm's own.",
    .describe = describe,
    .emit = rocm_emit,
    .launcher = &rocm_launcher,
    .identify = rocm_identify,
};

static const kp_plugin plugin = {
    .size = sizeof(kp_plugin),
    .abi = KP_PLUGIN_ABI,
    .name = "rocm",
    .version = PACKAGE_VERSION,
    .backends = (const kp_backend *const[]){&backend, NULL},
    .passes = (const kp_pass *const[]){&rocm_pass_match_shuffles, &rocm_pass_keep_scalars,
                                       &rocm_pass_shorten_functions, &rocm_pass_guard_division,
                                       &rocm_pass_lower_pointers, NULL},
};

KP_PLUGIN_OFFERS("rocm", "");

const kp_plugin *kp_plugin_entry(uint32_t oldest_abi, uint32_t newest_abi)
{
    return oldest_abi <= KP_PLUGIN_ABI && KP_PLUGIN_ABI <= newest_abi ? &plugin : NULL;
}
