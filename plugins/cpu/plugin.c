/* The cpu plugin's descriptor. */
#include "../llvm-common/compile.h"
#include "compiler.h"
#include "launcher.h"
#include "program.h"

static const kp_backend backend = {
    .size = sizeof(kp_backend),
    .name = "cpu",
    .summary = "This host's cores, with work-items as SIMD lanes",
    .formats = (const char *const[]){"llvm", "asm", NULL},
    .describe = cpu_describe,
    .emit = cpu_emit,
    .launcher = &cpu_launcher,
    .identify = llvm_identify,
};

static const kp_plugin plugin = {
    .size = sizeof(kp_plugin),
    .abi = KP_PLUGIN_ABI,
    .name = "cpu",
    .version = PACKAGE_VERSION,
    .backends = (const kp_backend *const[]){&backend, NULL},
    .passes = (const kp_pass *const[]){&cpu_pass_lower_matrices, &cpu_pass_shorten_functions,
                                       &cpu_pass_join_blocks, &cpu_pass_prefetch,
                                       &cpu_pass_lower_gathers, &cpu_pass_lower_masks,
                                       &cpu_pass_lower_division, &cpu_pass_place_memory, NULL},
};

KP_PLUGIN_OFFERS("cpu", "");

const kp_plugin *kp_plugin_entry(uint32_t oldest_abi, uint32_t newest_abi)
{
    return oldest_abi <= KP_PLUGIN_ABI && KP_PLUGIN_ABI <= newest_abi ? &plugin : NULL;
}
