/* Rewrites a program in place: adds pointers, launches and copies, then removes its tensors. */
#include "tensor/lower/draft.h"

#include "ir/signature.h"

static kp_type global_pointer(void)
{
    return kp_type_pointer(KP_SPACE_GLOBAL);
}

/* The global shares the constant's bytes. */
static kp_value *address_of_constant(kp_builder *b, const kp_node *node)
{
    kp_ir *ir = b->region->ir;
    kp_builder top = kp_at_start(&ir->body);
    char *name = kp_format("kp.constant.%u", kp_ir_value_limit(ir));
    kp_op *global = kp_build_global(&top, name, KP_SPACE_GLOBAL, node->storage->bytes,
                                    KP_LAUNCH_ALIGNMENT, NULL);

    kp_attribute_share(&global->attributes, "data", &node->constant->attributes, "value");
    kp_attribute_set_unit(&global->attributes, "read_only");
    kp_free(name);
    return kp_build_address_of(b, global);
}

static void add_pointers(const kp_graph *g, kp_op *function)
{
    kp_node *const *parameters = g->parameters;
    kp_region *body = function->regions[0];
    size_t count = kp_array_count((void *)g->nodes);
    kp_node *const *results = g->nodes[count - 1]->operands;
    kp_builder b = kp_at_start(body);
    kp_value *scratch =
        kp_build_value(&b, KP_OP_SCRATCH, global_pointer(), g->scratch_bytes, 0, NULL);

    for (uint32_t i = 0; i < body->argument_count; i++) {
        if (!parameters[i])
            continue;
        body->arguments[i]->type = global_pointer();
        parameters[i]->storage->pointer = body->arguments[i];
    }
    for (uint32_t i = 0; !g->targets && i < function->result_count; i++) {
        kp_value *pointer = kp_region_add_argument(body, global_pointer());
        kp_builder end = kp_before(body->last);
        if (kp_type_is_tensor(function->results[i]->type))
            kp_storage_of(*results++)->pointer = pointer;
        else
            kp_store_element(&end, kp_operand(body->last, i), pointer);
    }
    for (size_t i = 0; i < count; i++) {
        kp_storage *s = kp_storage_of(g->nodes[i]);
        if (s && !s->pointer)
            s->pointer = g->nodes[i]->constant ? address_of_constant(&b, g->nodes[i])
                                               : kp_build_offset(&b, scratch, (int64_t)s->offset);
    }
}

static kp_value *scalar_of(kp_builder *b, const kp_node *node)
{
    return node->value ? node->value : kp_build_int(b, node->type, node->bits);
}

static void build_copy(kp_builder *b, kp_value *to, kp_value *from, uint64_t bytes)
{
    kp_build_op(b, KP_OP_COPY, KP_VALUES(to, from, kp_build_int(b, KP_I64, bytes)));
}

static void transfer(kp_builder *b, const kp_node *copy)
{
    const kp_node *source = copy->operands[0];
    const kp_storage *to = kp_storage_of(copy);

    if (!copy->count || kp_storage_of(source) == to)
        return;
    if (source->is_stored) {
        build_copy(b, to->pointer, kp_storage_of(source)->pointer, to->bytes);
        return;
    }

    kp_value *value = scalar_of(b, source);
    value = value->type == KP_I1 ? kp_build_resize(b, value, KP_I8, false) : value;
    kp_build_op(b, KP_OP_FILL,
                KP_VALUES(to->pointer, value, kp_build_int(b, KP_I64, (uint64_t)copy->count)));
}

static kp_value *pass_into_loop(kp_op *loop, kp_value *pointer)
{
    kp_op_add_operand(loop, pointer);
    return kp_region_add_argument(loop->regions[0], pointer->type);
}

static kp_value *pass_condition(kp_op *loop, kp_value *pointer)
{
    kp_op_add_operand(loop->regions[0]->last, pointer);
    kp_op_add_result(loop, pointer->type);
    return kp_region_add_argument(loop->regions[1], pointer->type);
}

/* The loop carries the two pointers of a value that it cannot change in place. After an odd number
 * of turns the value is copied home. */
static void swap_pointers(kp_op *loop, kp_carried *carried, kp_host_event event)
{
    kp_storage *present = kp_storage_of(carried->present);
    kp_storage *next = kp_storage_of(carried->next);
    kp_builder after = kp_after(loop);

    if (present == next)
        return;
    if (event == KP_HOST_LOOP)
        carried->home = present->pointer;
    if (event != KP_HOST_REPEAT) {
        present->pointer =
            (event == KP_HOST_LOOP ? pass_into_loop : pass_condition)(loop, present->pointer);
        next->pointer =
            (event == KP_HOST_LOOP ? pass_into_loop : pass_condition)(loop, next->pointer);
        return;
    }
    kp_op_add_operand(loop->regions[1]->last, next->pointer);
    kp_op_add_operand(loop->regions[1]->last, present->pointer);
    build_copy(&after, carried->home, loop->results[present->pointer->index], present->bytes);
    present->pointer = carried->home;
}

static void copy_to_targets(kp_builder *b, const kp_graph *g)
{
    const kp_node *end = g->nodes[kp_array_count((void *)g->nodes) - 1];

    for (uint32_t i = 0; g->targets && i < end->operand_count; i++) {
        const kp_storage *from = kp_storage_of(end->operands[i]);
        const kp_storage *to = kp_storage_of(g->targets[i]);
        if (from != to && from->bytes)
            build_copy(b, to->pointer, from->pointer, from->bytes);
    }
}

static void run_event(kp_builder *b, const kp_node *event)
{
    if (event->event == KP_HOST_READ) {
        const kp_node *node = event->operands[0];
        /* Later nodes may name the op's result, so it stays until the tensors are removed. */
        kp_op_set_operand(event->origin, 0,
                          node->is_stored
                              ? kp_load_element(b, node->type, kp_storage_of(node)->pointer)
                              : scalar_of(b, node));
    } else if (event->event != KP_HOST_YIELD && event->event != KP_HOST_RETURN) {
        for (uint32_t i = 0; i < event->loop->carried_count; i++)
            swap_pointers(event->loop->op, &event->loop->carried[i], event->event);
    }
}

static kp_status build_fusion(kp_host_code *host, const kp_fusion *fusion)
{
    host->b = kp_before(fusion->members[0]->origin);
    switch (fusion->kind) {
    case KP_FUSION_ELEMENTS:
        kp_launch_elements(host, fusion);
        break;
    case KP_FUSION_ROWS:
        kp_launch_rows(host, fusion);
        break;
    case KP_FUSION_PRODUCT:
        return kp_launch_product(host, fusion);
    case KP_FUSION_SCATTER:
        kp_launch_scatter(host, fusion);
        break;
    case KP_FUSION_INSERTION:
        kp_launch_insertion(host, fusion);
        break;
    case KP_FUSION_MERGE:
        kp_launch_merge(host, fusion);
        break;
    case KP_FUSION_TRANSFER:
        transfer(&host->b, fusion->leader);
        break;
    case KP_FUSION_HOST:
        run_event(&host->b, fusion->leader);
        break;
    }
    return KP_OK;
}

/* Removing tensors. The parameters are pointers by now, so their uses are known by the op. */

static void remove_tensors(kp_region *region);

static void remove_carried_tensors(kp_op *op)
{
    bool is_loop = op->kind == KP_OP_WHILE;

    for (uint32_t i = op->result_count; i-- > 0;) {
        if (!kp_type_is_tensor(op->results[i]->type))
            continue;
        kp_op_remove_operand(op->regions[0]->last, i + is_loop);
        if (!is_loop)
            kp_op_remove_operand(op->regions[1]->last, i);
        kp_op_remove_result(op, i);
    }
    for (uint32_t i = op->operand_count; is_loop && i-- > 0;) {
        if (!kp_type_is_tensor(op->regions[0]->arguments[i]->type))
            continue;
        kp_op_remove_operand(op, i);
        kp_op_remove_operand(op->regions[1]->last, i);
    }
    for (uint32_t r = 0; r < op->region_count; r++) {
        remove_tensors(op->regions[r]);
        for (uint32_t i = op->regions[r]->argument_count; i-- > 0;) {
            if (kp_type_is_tensor(op->regions[r]->arguments[i]->type))
                kp_region_remove_argument(op->regions[r], i);
        }
    }
}

static void remove_tensors(kp_region *region)
{
    for (kp_op *op = region->last, *previous; op; op = previous) {
        previous = op->previous;
        if (op->kind == KP_OP_IF || op->kind == KP_OP_WHILE)
            remove_carried_tensors(op);
        else if (op->kind == KP_OP_HLO_READ)
            kp_op_replace(op, kp_operand(op, 0));
        else if (kp_is_tensor_op(op) ||
                 (op->result_count && kp_type_is_tensor(op->results[0]->type)))
            kp_op_erase(op);
    }
}

kp_status kp_build_host_code(kp_graph *g, kp_op *function, kp_error **error)
{
    kp_host_code host = {.g = g, .kernels = kp_map_create(), .error = error};
    kp_status status = KP_OK;

    kp_attribute_set_unit(&function->attributes, "kp.generated");
    add_pointers(g, function);
    for (size_t i = 0; i < kp_array_count((void *)g->fusions) && !status; i++)
        status = build_fusion(&host, g->fusions[i]);
    host.b = kp_before(function->regions[0]->last);
    if (!status)
        copy_to_targets(&host.b, g);
    while (!status && function->result_count) {
        kp_op_remove_operand(function->regions[0]->last, function->result_count - 1);
        kp_op_remove_result(function, function->result_count - 1);
    }
    if (!status)
        remove_tensors(function->regions[0]);
    kp_map_free(host.kernels);
    return status;
}
