/* The clang plugin: a frontend for OpenCL C, CUDA, HIP and LLVM IR. */
#include "frontend.h"

static kp_status import(const kp_source *source, kp_ir *ir, kp_error **error)
{
    kp_text *code = kp_text_create();
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = NULL;
    remarks noted = {.arena = kp_arena_create()};
    kp_status status = compile_source(source, code, &noted, error);

    if (status == KP_OK)
        status = load_module(context, source->name, code, &module, error);
    if (status == KP_OK && noted.is_cuda)
        supply_stand_ins(module, source, &noted);
    if (status == KP_OK)
        status = simplify_module(module, error);
    if (status == KP_OK)
        status = import_module(module, source, ir, error);
    if (status == KP_OK) {
        add_remarks(&noted, ir);
        status = check_for_survivors(source, &noted, ir, error);
    }
    clear_remarks(&noted);
    /* The context owns the module. */
    LLVMContextDispose(context);
    kp_text_free(code);
    return status;
}

static const kp_frontend frontend = {
    .size = sizeof frontend,
    .name = "clang",
    .languages = (const char *const[]){"cl", "cu", "cuda", "cuh", "hip", "ll", "bc", NULL},
    .import = import,
};

static const kp_plugin plugin = {
    .size = sizeof plugin,
    .abi = KP_PLUGIN_ABI,
    .name = "clang",
    .version = PACKAGE_VERSION,
    .frontends = (const kp_frontend *const[]){&frontend, NULL},
};

KP_PLUGIN_OFFERS("", "cl cu cuda cuh hip ll bc");

const kp_plugin *kp_plugin_entry(uint32_t oldest_abi, uint32_t newest_abi)
{
    return oldest_abi <= KP_PLUGIN_ABI && KP_PLUGIN_ABI <= newest_abi ? &plugin : NULL;
}
