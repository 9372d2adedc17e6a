/* The clang plugin: a frontend for OpenCL C, CUDA, HIP and LLVM IR. */
#include "frontend.h"

#include <sys/stat.h>

static kp_status import(const kp_source *source, kp_ir *ir, kp_error **error)
{
    kp_text *code = kp_text_create();
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = NULL;
    kp_status status = compile_source(source, code, error);

    if (status == KP_OK)
        status = load_module(context, source->name, code, &module, error);
    if (status == KP_OK)
        status = simplify_module(module, error);
    if (status == KP_OK)
        status = import_module(module, source, ir, error);
    /* The context owns the module. */
    LLVMContextDispose(context);
    kp_text_free(code);
    return status;
}

static void identify(kp_text *key)
{
    struct stat clang = {0};
    char *headers = find_header_folder();
    unsigned major;
    unsigned minor;
    unsigned patch;

    /* A missing clang is reported when it is needed. */
    (void)stat(CLANG_PATH, &clang);
    LLVMGetVersion(&major, &minor, &patch);
    kp_text_format(key, "%s %lld %lld, LLVM %u.%u.%u, %s", CLANG_PATH, (long long)clang.st_size,
                   (long long)clang.st_mtime, major, minor, patch, headers);
    kp_free(headers);
}

static const kp_frontend frontend = {
    .size = sizeof frontend,
    .name = "clang",
    .languages = (const char *const[]){"cl", "cu", "hip", "ll", "bc", NULL},
    .import = import,
    .identify = identify,
};

static const kp_plugin plugin = {
    .size = sizeof plugin,
    .abi = KP_PLUGIN_ABI,
    .name = "clang",
    .version = PACKAGE_VERSION,
    .frontends = (const kp_frontend *const[]){&frontend, NULL},
};

const kp_plugin *kp_plugin_entry(uint32_t oldest_abi, uint32_t newest_abi)
{
    return oldest_abi <= KP_PLUGIN_ABI && KP_PLUGIN_ABI <= newest_abi ? &plugin : NULL;
}
