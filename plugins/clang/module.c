/* Imports a whole module: kernels first, so that they have the first pick of names. */
#include "importer.h"

#include <stdlib.h>
#include <string.h>

static const char *string_attribute(LLVMValueRef function, const char *name)
{
    LLVMAttributeRef attribute = LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                                               name, (unsigned)strlen(name));
    unsigned length = 0;
    const char *value = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
    return length ? value : "";
}

static uint64_t launch_bound(LLVMValueRef kernel)
{
    const char *shape = string_attribute(kernel, "nvvm.maxntid");
    const char *range = strchr(string_attribute(kernel, "amdgpu-flat-work-group-size"), ',');
    uint64_t threads = 1;

    if (range)
        return strtoul(range + 1, NULL, 10);
    if (!*shape)
        return nvvm_annotation(kernel, "maxntidx");
    for (; shape; shape = strchr(shape + 1, ','))
        threads *= strtoul(shape + (*shape == ','), NULL, 10);
    return threads;
}

static void describe_kernel(LLVMValueRef kernel, kp_op *op)
{
    kp_attributes *attributes = kp_op_attributes(op);
    LLVMValueRef required = function_metadata(kernel, "reqd_work_group_size");
    uint64_t bound = launch_bound(kernel);
    int64_t block[3];

    kp_attribute_set_unit(attributes, "kp.kernel");
    for (unsigned i = 0; i < 3; i++)
        block[i] = (int64_t)node_number(node_operand(required, i));
    if (block[0] > 0 && block[1] > 0 && block[2] > 0)
        kp_attribute_set_ints(attributes, "kp.block", block, 3);
    if (bound > 0 && bound <= INT32_MAX)
        kp_attribute_set_int(attributes, "kp.max_block_threads", (int64_t)bound);
}

/* Overloads are told apart by their parameters. */
static void declare_kernels(importer *im, LLVMValueRef *kernels)
{
    kp_map *last_with_name = kp_map_create();
    kp_map *overloaded = kp_map_create();

    for (size_t i = 0; i < kp_array_count(kernels); i++) {
        const char *name = source_name(im, kernels[i], false);
        LLVMValueRef other = kp_map_find(last_with_name, name, strlen(name));
        if (other) {
            kp_map_set(overloaded, other, kernels[i]);
            kp_map_set(overloaded, kernels[i], other);
        }
        kp_map_insert(last_with_name, name, strlen(name), kernels[i]);
    }
    for (size_t i = 0; i < kp_array_count(kernels); i++) {
        const char *name = source_name(im, kernels[i], kp_map_get(overloaded, kernels[i]));
        describe_kernel(kernels[i], declare_function(im, kernels[i], name));
    }
    kp_map_free(overloaded);
    kp_map_free(last_with_name);
}

static kp_status import_symbols(importer *im, LLVMModuleRef module, kp_error **error)
{
    LLVMValueRef *kernels = NULL;
    LLVMValueRef *others = NULL;
    kp_status status = KP_OK;

    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        if (LLVMIsDeclaration(f))
            continue;
        if (is_kernel(f))
            KP_PUSH(kernels, f);
        else
            KP_PUSH(others, f);
    }
    declare_kernels(im, kernels);
    for (LLVMValueRef g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g))
        import_global(im, g);
    /* A library's users find its functions by their linkage names. */
    for (size_t i = 0; i < kp_array_count(others); i++) {
        bool keeps_name = im->is_library && *value_name(others[i]);
        declare_function(im, others[i],
                         keeps_name ? value_name(others[i]) : source_name(im, others[i], false));
    }
    for (size_t i = 0; i < kp_array_count(kernels) && status == KP_OK; i++)
        status = import_body(im, kernels[i], error);
    for (size_t i = 0; i < kp_array_count(others) && status == KP_OK; i++)
        status = import_body(im, others[i], error);
    kp_array_free(others);
    kp_array_free(kernels);
    return status;
}

/* `sum<real>` must find the kernel that it made, which may be called `sum<float, 4>`. */
static void add_requested_names(importer *im, LLVMModuleRef module, const char *const *names)
{
    for (unsigned i = 0; names[i]; i++) {
        char *symbol = kp_format(REQUEST_VARIABLE, i);
        LLVMValueRef request = LLVMGetNamedGlobal(module, symbol);
        kp_op *kernel = request ? kp_map_get(im->symbols, LLVMGetInitializer(request)) : NULL;

        kp_free(symbol);
        if (!kernel)
            continue;
        size_t size = 0;
        const char *others = kp_attribute_bytes(kp_op_attributes(kernel), "kp.other_names", &size);
        kp_text *all = kp_text_create();
        if (others)
            kp_text_append(all, others, size + 1);
        kp_text_add(all, names[i]);
        kp_attribute_set_bytes(kp_op_attributes(kernel), "kp.other_names", kp_text_data(all),
                               kp_text_size(all));
        kp_text_free(all);
    }
}

kp_status import_module(LLVMModuleRef module, const kp_source *source, kp_ir *ir, kp_error **error)
{
    const uint32_t relaxed =
        KP_FLAG_CONTRACT | KP_FLAG_REASSOCIATE | KP_FLAG_APPROXIMATE | KP_FLAG_RECIPROCAL;
    importer im = {
        .ir = ir,
        .b = kp_builder_create(ir),
        .module_end = kp_builder_create(ir),
        .arena = kp_arena_create(),
        .context = LLVMGetModuleContext(module),
        .data_layout = LLVMGetModuleDataLayout(module),
        .file = source->name,
        .has_spir_spaces = starts_with(LLVMGetTarget(module), "spir"),
        .is_nvptx = starts_with(LLVMGetTarget(module), "nvptx"),
        .is_library = !has_kernels(module),
        .float_flags = allows_fast_math(source) ? relaxed : 0,
        .layouts = kp_map_create(),
        .symbols = kp_map_create(),
        .builtins = index_builtins(),
    };
    kp_status status = import_symbols(&im, module, error);

    add_requested_names(&im, module, source->kernels);
    kp_map_free(im.builtins);
    kp_map_free(im.symbols);
    kp_map_free(im.layouts);
    kp_arena_free(im.arena);
    return status;
}
