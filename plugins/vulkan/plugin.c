/* The vulkan plugin's descriptor. */
#include "compiler.h"
#include "launcher/launcher.h"

static const kp_backend backend = {
    .size = sizeof(kp_backend),
    .name = "vulkan",
    .summary = "Any GPU with a Vulkan 1.2 driver",
    .formats = (const char *const[]){"spirv", NULL},
    .remedy = "It needs a Vulkan 1.2 driver: mesa-vulkan-drivers on Debian and Ubuntu for AMD and "
              "Intel GPUs and for the CPU, or NVIDIA's own (nvidia-vulkan-icd on Debian).",
    .describe = vulkan_describe,
    .emit = vulkan_emit,
    .launcher = &vulkan_launcher,
};

static const kp_pass *const passes[] = {
#define VULKAN_PASS(name) &vulkan_pass_##name,
#include "passes.def"
#undef VULKAN_PASS
    NULL,
};

static const kp_plugin plugin = {
    .size = sizeof(kp_plugin),
    .abi = KP_PLUGIN_ABI,
    .name = "vulkan",
    .version = PACKAGE_VERSION,
    .backends = (const kp_backend *const[]){&backend, NULL},
    .passes = passes,
};

KP_PLUGIN_OFFERS("vulkan", "");

const kp_plugin *kp_plugin_entry(uint32_t oldest_abi, uint32_t newest_abi)
{
    return oldest_abi <= KP_PLUGIN_ABI && KP_PLUGIN_ABI <= newest_abi ? &plugin : NULL;
}
