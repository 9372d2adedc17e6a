/* A generated kernel's parameters, its name and its launch. */
#include "tensor/lower/draft.h"

#include "ir/signature.h"
#include "store/file.h"

#include <inttypes.h>

kp_draft kp_draft_open(kp_host_code *host, const kp_fusion *fusion)
{
    const kp_op *origin = fusion->leader->origin;
    kp_ir *ir = kp_ir_create();
    kp_draft d = {host,
                  host->g,
                  fusion,
                  .b = kp_builder_create(ir),
                  .known = kp_map_create(),
                  .parameters = kp_map_create()};

    if (origin->location)
        d.b->location = kp_location_make(ir, kp_location_file(kp_op_ir(origin), origin->location),
                                         kp_location_line(origin->location),
                                         kp_location_column(origin->location));
    d.function = kp_build_function(d.b, "draft");
    kp_attribute_set_unit(&d.function->attributes, "kp.kernel");
    kp_builder_at_end(d.b, d.function->regions[0]);
    kp_builder_before(d.b, kp_build_return(d.b, 0, NULL));
    return d;
}

void kp_draft_free(kp_draft *d)
{
    kp_map_free(d->known);
    kp_map_free(d->parameters);
    kp_array_free((void *)d->arguments);
    kp_ir_free(kp_op_ir(d->function));
}

static kp_value *parameter_for(kp_draft *d, kp_value *value, bool *is_new)
{
    kp_value *parameter = kp_map_get(d->parameters, value);

    *is_new = !parameter;
    if (parameter)
        return parameter;
    parameter = kp_region_add_argument(d->function->regions[0],
                                       value->type == KP_I1 ? KP_I32 : value->type);
    kp_map_set(d->parameters, value, parameter);
    KP_PUSH(d->arguments, value);
    return parameter;
}

kp_value *kp_draft_argument(kp_draft *d, kp_value *value)
{
    bool is_new;
    kp_value *parameter = parameter_for(d, value, &is_new);

    return value->type == KP_I1 ? kp_build_compare_int(d->b, KP_NE, parameter, 0) : parameter;
}

/* Memory that a kernel writes comes to it through one pointer alone. */
kp_value *kp_draft_pointer(kp_draft *d, const kp_node *node, bool writes)
{
    bool is_new;
    kp_value *parameter = parameter_for(d, kp_storage_of(node)->pointer, &is_new);

    if (is_new) {
        kp_attribute_set_unit(&parameter->attributes, "kp.no_alias");
        kp_attribute_set_unit(&parameter->attributes, "kp.read_only");
        kp_attribute_set_int(&parameter->attributes, "kp.alignment", KP_LAUNCH_ALIGNMENT);
    }
    if (writes)
        kp_attribute_remove(&parameter->attributes, "kp.read_only");
    return parameter;
}

static const char *main_op_of(const kp_fusion *fusion)
{
    const kp_op *op = fusion->leader->origin;

    return kp_is_tensor_op(op) ? strchr(kp_op_name(op), '.') + 1 : "copy";
}

static bool add_prefix(kp_op *op, void *prefix)
{
    if (op->kind != KP_OP_GLOBAL && op->kind != KP_OP_ADDRESS_OF)
        return false;

    char *name = kp_format("%s.%s", (const char *)prefix, op->symbol);
    kp_op_set_symbol(op, name);
    kp_free(name);
    return true;
}

static const kp_op *adopt(const kp_draft *d, kp_hash hash)
{
    kp_ir *program = d->host->b.region->ir;
    kp_region *body = d->function->parent;
    char *name = kp_format("%s_%016" PRIx64, main_op_of(d->fusion), hash.low);
    const kp_op *kernel = kp_ir_find(program, name);
    kp_builder b = kp_at_end(&program->body);
    kp_map *values = kp_map_create();

    kp_op_set_symbol(d->function, name);
    kp_region_walk(body, add_prefix, name);
    for (const kp_op *op = body->first; op && !kernel; op = op->next)
        kp_build_clone(&b, op, values);
    kernel = kp_ir_find(program, name);
    kp_map_free(values);
    kp_free(name);
    return kernel;
}

static const kp_op *find_or_adopt(const kp_draft *d)
{
    kp_text *text = kp_text_create();

    kp_ir_print(kp_op_ir(d->function), 0, text);

    kp_hash hash = kp_hash_of(kp_text_data(text), kp_text_size(text));
    const kp_op *kernel = kp_map_find(d->host->kernels, &hash, sizeof hash);
    kp_text_free(text);
    if (!kernel) {
        kernel = adopt(d, hash);
        kp_map_insert(d->host->kernels, &hash, sizeof hash, (void *)kernel);
    }
    return kernel;
}

void kp_draft_launch(kp_draft *d)
{
    kp_builder *b = &d->host->b;
    size_t count = kp_array_count((void *)d->arguments);
    kp_value **operands = kp_value_array(d, KP_LAUNCH_SIZES + count);
    uint32_t block[3];

    kp_kernel_fixed_block(d->function, block);

    uint64_t sizes[KP_LAUNCH_SIZES] = {(uint64_t)d->blocks, 1, 1, block[0], block[1], block[2], 0};
    for (size_t i = 0; i < KP_LAUNCH_SIZES; i++)
        operands[i] = kp_build_int(b, KP_I64, sizes[i]);
    for (size_t i = 0; i < count; i++) {
        kp_value *value = d->arguments[i];
        operands[KP_LAUNCH_SIZES + i] =
            value->type == KP_I1 ? kp_build_resize(b, value, KP_I32, false) : value;
    }

    kp_op *launch = kp_build_op(b, KP_OP_LAUNCH, (uint32_t)(KP_LAUNCH_SIZES + count), operands);
    kp_op_set_symbol(launch, find_or_adopt(d)->symbol);
    if (d->fusion->leader->origin->location)
        launch->location = d->fusion->leader->origin->location;
    kp_draft_free(d);
}
