/* Loading modules: encodings, errors, kernel names and bundles. Needs no plugin. */
#include "rig.h"

#define KERNEL(name) "func.func @\"" name "\"() attributes {kp.kernel} {\n  func.return\n}\n"

static kp_context *context;

/* Frees the module at once. */
static kp_status try_loading(const char *name, const void *data, size_t size)
{
    kp_module *module;
    kp_status status = kp_module_load_memory(context, name, data, size, NULL, &module, &problem);

    kp_module_release(module);
    return status;
}

static kp_module *load(const char *name, const void *data, size_t size)
{
    kp_module *module;

    MUST(kp_module_load_memory(context, name, data, size, NULL, &module, &problem));
    return module;
}

static bool finds(kp_module *module, const char *name, const char *expected)
{
    kp_kernel *kernel;

    MUST(kp_kernel_find(module, name, &kernel, &problem));
    bool is_right = strcmp(kp_kernel_describe(kernel)->name, expected) == 0;
    kp_kernel_release(kernel);
    return is_right;
}

/* `text` is in Latin-1, whose bytes are its code points. */
static bool decodes(const char *text, size_t width, bool is_big_endian, bool has_mark)
{
    kp_text *wide = kp_text_create();

    for (ptrdiff_t i = has_mark ? -1 : 0; i < (ptrdiff_t)strlen(text); i++) {
        uint32_t code = i < 0 ? 0xfeff : (unsigned char)text[i];
        for (size_t byte = 0; byte < width; byte++) {
            uint8_t part = (uint8_t)(code >> 8 * (is_big_endian ? width - 1 - byte : byte));
            kp_text_append(wide, &part, 1);
        }
    }
    kp_module *module = load("wide.MLIR", kp_text_data(wide), kp_text_size(wide));
    bool is_right = finds(module, NULL, "caf\xc3\xa9");
    kp_module_release(module);
    kp_text_free(wide);
    return is_right;
}

static void test_sources(void)
{
    static const char latin[] = KERNEL("caf\xe9");
    static const char broken[] = "\xef\xbb\xbf" KERNEL("a") "what is this\r\n";
    kp_module *module;

    tap_ok(decodes(latin, 2, false, true) && decodes(latin, 2, true, true) &&
               decodes(latin, 2, false, false) && decodes(latin, 4, false, true),
           "UTF-16 and UTF-32 are decoded");
    tap_ok(failed(try_loading("odd.mlir", "\xff\xfex\0y", 5), KP_ERROR_INVALID, "UTF-16LE"),
           "broken UTF-16 is refused");
    tap_ok(failed(try_loading("a.mlir", broken, strlen(broken)), KP_ERROR_INVALID,
                  "\nwhat is this\n^"),
           "an error in a source in memory, with a byte-order mark, quotes its line");
    tap_ok(failed(try_loading("a.b/c", "x", 1), KP_ERROR_INVALID, "no extension") &&
               failed(try_loading("a.nonesuch", "x", 1), KP_ERROR_UNSUPPORTED, "nonesuch"),
           "an unknown language is refused");
    tap_ok(failed(kp_module_load_file(context, "/", NULL, &module, &problem), KP_ERROR_SYSTEM,
                  "/: error: cannot read it"),
           "a file that cannot be read is named");
}

static void test_names(void)
{
    static const char text[] =
        KERNEL("f<float, 4>") KERNEL("f<int, 4>") KERNEL("g<int>") KERNEL("main");
    kp_module *module = load("names.mlir", text, strlen(text));
    kp_kernel *kernel;

    tap_ok(finds(module, "f< float,4 >", "f<float, 4>") && finds(module, "g", "g<int>") &&
               finds(module, NULL, "main"),
           "a kernel is found with other spacing, by its bare name, or as main");
    tap_ok(
        failed(kp_kernel_find(module, "f", &kernel, &problem), KP_ERROR_INVALID, "more than one") &&
            failed(kp_kernel_find(module, "mai", &kernel, &problem), KP_ERROR_INVALID,
                   "'f<float, 4>', 'f<int, 4>', 'g<int>', 'main'"),
        "an unknown or ambiguous name lists the kernels");
    kp_module_release(module);
}

static bool is_refused(const char *data, size_t size)
{
    bool refused =
        try_loading("a.kpb", data, size) != KP_OK && strstr(kp_error_message(problem), "bundle");

    kp_error_free(problem);
    problem = NULL;
    return refused;
}

static void test_bundles(void)
{
    static const char text[] = "\n" KERNEL("only");
    kp_module *source = load("source.mlir", text, strlen(text));
    kp_text *bundle = kp_text_create();
    kp_kernel *kernel;
    size_t accepted = 0;

    MUST(kp_module_compile(source, NULL, bundle, &problem));
    char *data = kp_text_data(bundle);
    size_t size = kp_text_size(bundle);
    kp_module *module = load("any name.cu", data, size);
    MUST(kp_kernel_find(module, "only", &kernel, &problem));
    const kp_kernel_info *info = kp_kernel_describe(kernel);
    tap_ok(strcmp(info->file, "source.mlir") == 0 && info->line == 2,
           "a bundle is known by its contents, and keeps places in the source");

    for (size_t i = 0; i < size; i++) {
        accepted += !is_refused(data, i);
        data[i] ^= 0x10;
        accepted += !is_refused(data, size);
        data[i] ^= 0x10;
    }
    tap_ok(size > 100 && accepted == 0, "a bundle that is cut or changed at any byte is refused");
    data[8] = 2;
    tap_ok(failed(try_loading("a.kpb", data, size), KP_ERROR_UNSUPPORTED, "version 2"),
           "a newer format is named");
    kp_kernel_release(kernel);
    kp_module_release(module);
    kp_module_release(source);
    kp_text_free(bundle);
}

static kp_status load_sample(const char *name, kp_module **module)
{
    char *path = kp_format("%s/tests/unit/bundles/%s", getenv("KP_SOURCE"), name);
    kp_status status = kp_module_load_file(context, path, NULL, module, &problem);

    kp_free(path);
    return status;
}

/* bundles/make_samples.py wrote these from docs/bundles.md, with none of kernpipe's code. */
static void test_samples(void)
{
    kp_module *module;

    MUST(load_sample("version-1.kpb", &module));
    const kp_binary_info *binary = kp_module_binary(module, 0);
    tap_ok(kp_module_bundle_version(module) == 1 && finds(module, NULL, "answer") && binary &&
               !kp_module_binary(module, 1),
           "the sample of version 1 loads, past a section and a field that are unknown");
    tap_ok(binary && !strcmp(binary->backend, "cpu") && !strcmp(binary->arch, "x86-64") &&
               !strcmp(binary->kernel, "answer") && binary->block[0] == 4 &&
               binary->block[1] == 2 && !strcmp(binary->constants, "1=7") &&
               binary->code_bytes == 9 && binary->shared_bytes == 64 &&
               binary->max_block_threads == 256 && !strcmp(binary->figures[0]->name, "registers") &&
               binary->figures[0]->value == 24 && !binary->figures[1],
           "its binary is described");
    kp_module_release(module);
    tap_ok(failed(load_sample("required-section.kpb", &module), KP_ERROR_UNSUPPORTED, "kind 999"),
           "an unknown section that is required is refused");
    tap_ok(failed(load_sample("malformed.kpb", &module), KP_ERROR_INVALID, "malformed"),
           "a wrong length under a right checksum is refused");
}

int main(void)
{
    context = create_context();
    test_sources();
    test_names();
    test_bundles();
    test_samples();
    kp_context_release(context);
    return tap_done();
}
