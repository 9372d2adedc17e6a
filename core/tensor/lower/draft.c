/* A generated kernel's parameters and its launch. */
#include "tensor/lower/draft.h"

#include "ir/signature.h"
#include "runtime/compile.h"

kp_draft kp_draft_open(kp_host_code *host, const kp_fusion *fusion)
{
    kp_draft d = {host,
                  host->g,
                  fusion,
                  kp_open_kernel(fusion->leader->origin),
                  .known = kp_map_create(),
                  .parameters = kp_map_create()};

    d.b = kp_builder_create(kp_op_ir(d.function));
    *d.b = kp_at_end(d.function->regions[0]);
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

/* A launch would note this, and then compile the kernel again. */
static void limit_items(const kp_draft *d)
{
    uint32_t block[3];

    kp_kernel_fixed_block(d->function, block);

    uint32_t items = kp_most_items((double)d->blocks * block[0] * block[1], d->g->units);
    if (items && d->g->target->features & KP_FEATURE_MANY_THREADS)
        kp_attribute_set_int(&d->function->attributes, "kp.most_items", items);
}

void kp_draft_launch(kp_draft *d)
{
    kp_builder *b = &d->host->b;

    limit_items(d);
    for (size_t i = 0; i < kp_array_count((void *)d->arguments); i++) {
        if (d->arguments[i]->type == KP_I1)
            d->arguments[i] = kp_build_resize(b, d->arguments[i], KP_I32, false);
    }
    b->location = d->fusion->leader->origin->location;
    kp_build_launch(
        b, kp_adopt_kernel(b->region->ir, d->function, main_op_of(d->fusion), d->host->kernels),
        d->blocks, d->arguments);
    kp_draft_free(d);
}
