/* Walks a program, and turns its control flow into ties between nodes and moments of the host. */
#include "tensor/lower/translate.h"

typedef struct translation {
    kp_step *step;
    kp_graph *g;
    kp_map *nodes;
    kp_map *times; /* from a host op to the number of nodes before its end */
} translation;

static kp_node *node_of(const translation *t, const kp_value *value)
{
    return kp_map_get(t->nodes, value);
}

static kp_node *add_input(kp_graph *g, kp_type tensor)
{
    uint64_t count = kp_tensor_count(tensor);

    g->is_too_large |= count > KP_MOST_ELEMENTS;
    return kp_node_input(g, kp_tensor_element(tensor), (int64_t)count);
}

static kp_node *add_event(kp_graph *g, kp_host_event event, kp_node **operands)
{
    kp_node *node = kp_node_add(g, &(kp_node){.kind = KP_NODE_HOST, .event = event},
                                (uint32_t)kp_array_count((void *)operands), operands);

    kp_array_free((void *)operands);
    return node;
}

static kp_node *splat(const translation *t, kp_value *value, int64_t count)
{
    kp_node model = {.kind = KP_NODE_SCALAR, .type = value->type, .count = count};

    if (!kp_value_as_uint(value, &model.bits))
        model.value = value;
    model.ready = model.value && value->op ? (uintptr_t)kp_map_get(t->times, value->op) : 0;
    return kp_node_add(t->g, &model, 0, NULL);
}

static void translate_constant(kp_graph *g, kp_node *const *in, kp_node **out)
{
    kp_type type = g->op->results[0]->type;
    uint64_t bits;

    (void)in;
    if (kp_constant_is_splat(g->op, &bits)) {
        *out = kp_node_scalar(g, kp_tensor_element(type), (int64_t)kp_tensor_count(type), bits);
        return;
    }
    *out = add_input(g, type);
    (*out)->constant = g->op;
}

static void translate_map(kp_graph *g, kp_node *const *in, kp_node **out)
{
    kp_type type = g->op->results[0]->type;
    kp_node model = {.type = kp_tensor_element(type),
                     .count = (int64_t)kp_tensor_count(type),
                     .rule = kp_rule_region,
                     .region = g->op->regions[0]};

    *out = kp_node_map(g, model, g->op->operand_count, in);
}

static void translate_reshape(kp_graph *g, kp_node *const *in, kp_node **out)
{
    (void)g;
    *out = in[0];
}

static kp_translator *const translators[KP_OP_LIMIT] = {
    [KP_OP_HLO_CONSTANT] = translate_constant,
    [KP_OP_HLO_IOTA] = kp_translate_iota,
    [KP_OP_HLO_MAP] = translate_map,
    [KP_OP_HLO_BROADCAST_IN_DIM] = kp_translate_broadcast,
    [KP_OP_HLO_RESHAPE] = translate_reshape,
    [KP_OP_HLO_TRANSPOSE] = kp_translate_transpose,
    [KP_OP_HLO_REVERSE] = kp_translate_reverse,
    [KP_OP_HLO_SLICE] = kp_translate_slice,
    [KP_OP_HLO_DYNAMIC_SLICE] = kp_translate_dynamic_slice,
    [KP_OP_HLO_DYNAMIC_UPDATE_SLICE] = kp_translate_update_slice,
    [KP_OP_HLO_PAD] = kp_translate_pad,
    [KP_OP_HLO_CONCATENATE] = kp_translate_concatenate,
    [KP_OP_HLO_REDUCE] = kp_translate_reduce,
    [KP_OP_HLO_REDUCE_WINDOW] = kp_translate_reduce_window,
    [KP_OP_HLO_SELECT_AND_SCATTER] = kp_translate_select_and_scatter,
    [KP_OP_HLO_SORT] = kp_translate_sort,
    [KP_OP_HLO_GATHER] = kp_translate_gather,
    [KP_OP_HLO_SCATTER] = kp_translate_scatter,
    [KP_OP_HLO_DOT_GENERAL] = kp_translate_dot,
    [KP_OP_HLO_CONVOLUTION] = kp_translate_convolution,
};

static void translate_primitive(const translation *t, const kp_op *op)
{
    kp_graph *g = t->g;
    kp_node **in = kp_node_array(g, op->operand_count);
    kp_node **out = kp_node_array(g, op->result_count);
    uint64_t count = kp_tensor_count(op->results[0]->type);

    g->is_too_large |= count > KP_MOST_ELEMENTS;
    for (uint32_t i = 0; i < op->operand_count; i++)
        in[i] = node_of(t, kp_operand(op, i));
    if (op->kind == KP_OP_HLO_SPLAT)
        *out = splat(t, kp_operand(op, 0), (int64_t)count);
    else if (count && !g->is_too_large)
        translators[op->kind](g, in, out);
    for (uint32_t i = 0; i < op->result_count; i++) {
        kp_type element = kp_tensor_element(op->results[i]->type);
        kp_map_set(t->nodes, op->results[i], out[i] ? out[i] : kp_node_scalar(g, element, 0, 0));
    }
}

/* A view that differs from all others keeps equal nodes on its two sides apart. */
static void translate_barrier(const translation *t, const kp_op *op)
{
    kp_graph *g = t->g;

    g->has_barrier = true;
    for (uint32_t i = 0; i < op->result_count; i++) {
        kp_node *x = node_of(t, kp_operand(op, i));
        kp_node model = {.kind = KP_NODE_VIEW, .type = x->type, .count = x->count};
        model.number = (int64_t)kp_array_count((void *)g->nodes);
        kp_view_add(g, &model.view, x->count, 1);
        kp_map_set(t->nodes, op->results[i],
                   g->keeps_barriers && x->count ? kp_node_add(g, &model, 1, &x) : x);
    }
}

static void choose(kp_builder *b, const kp_node *node, kp_value *const *in, kp_value **out)
{
    (void)node;
    *out = kp_build_select(b, in[0], in[1], in[2]);
}

/* Folding makes these of branches. */
static void translate_select(const translation *t, const kp_op *op)
{
    kp_node *yes = node_of(t, kp_operand(op, 1));
    kp_node *condition = splat(t, kp_operand(op, 0), yes->count);

    kp_map_set(t->nodes, op->results[0],
               kp_node_map(t->g, (kp_node){.type = yes->type, .rule = choose},
                           KP_NODES(condition, yes, node_of(t, kp_operand(op, 2)))));
}

/* The node itself if its memory can be handed over, else a copy. */
static kp_node *claim(kp_graph *g, kp_node *x)
{
    bool has_memory = x->kind == KP_NODE_INPUT ? x->is_owned : x->operand_count > 0;

    if (!has_memory || x->is_claimed || x->home != g->region)
        x = kp_node_copy(g, x);
    x->is_claimed = true;
    return x;
}

/* Adds the event at which a terminator hands over its tensors. */
static kp_node *hand_over(const translation *t, kp_host_event event)
{
    const kp_op *end = t->g->op;
    kp_node **nodes = NULL;

    for (uint32_t i = 0; i < end->operand_count; i++) {
        if (kp_type_is_tensor(kp_operand(end, i)->type))
            KP_PUSH(nodes, claim(t->g, node_of(t, kp_operand(end, i))));
    }
    return add_event(t->g, event, nodes);
}

static bool translate_region(const translation *t, kp_region *region);

static void return_to(kp_graph *g, kp_op *op)
{
    g->op = op;
    g->region = op->parent;
}

static kp_node *add_result(kp_graph *g, kp_node *source)
{
    kp_node *result = kp_node_input(g, source->type, source->count);

    result->is_owned = true;
    KP_PUSH(g->ties, (kp_tie){{result, source}});
    return result;
}

static bool translate_if(const translation *t, kp_op *op)
{
    kp_graph *g = t->g;
    kp_node *ends[2];

    for (int i = 0; i < 2; i++) {
        if (!translate_region(t, op->regions[i]))
            return false;
        ends[i] = hand_over(t, KP_HOST_YIELD);
    }
    return_to(g, op);
    for (uint32_t i = 0, next = 0; i < op->result_count; i++) {
        if (!kp_type_is_tensor(op->results[i]->type))
            continue;
        kp_node *result = add_result(g, ends[0]->operands[next]);
        KP_PUSH(g->ties, (kp_tie){{result, ends[1]->operands[next++]}});
        kp_map_set(t->nodes, op->results[i], result);
    }
    return true;
}

static bool changes(const kp_op *loop, uint32_t index)
{
    const kp_value *next = kp_operand(loop->regions[1]->last, index);

    if (!kp_type_is_tensor(next->type) || !kp_tensor_count(next->type))
        return false;
    return next->region != loop->regions[1] ||
           kp_operand(loop->regions[0]->last, next->index + 1) !=
               loop->regions[0]->arguments[index];
}

static kp_tensor_loop *enter_loop(const translation *t, kp_op *op)
{
    kp_graph *g = t->g;
    kp_tensor_loop *loop = kp_graph_allocate(g, 1, sizeof *loop);
    kp_node **copies = NULL;

    *loop = (kp_tensor_loop){.outer = g->loop, .op = op};
    loop->carried = kp_graph_allocate(g, op->operand_count, sizeof(kp_carried));
    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_node *first = node_of(t, kp_operand(op, i));
        kp_map_set(t->nodes, op->regions[0]->arguments[i], first);
        if (!changes(op, i))
            continue;
        first->is_overwritten = true;
        KP_PUSH(copies, kp_node_copy(g, first));
    }
    g->loop = loop;

    const kp_node *start = add_event(g, KP_HOST_LOOP, copies);
    loop->start = start->time;
    g->region = op->regions[0];
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!changes(op, i))
            continue;
        kp_carried *carried = &loop->carried[loop->carried_count];
        carried->first = start->operands[loop->carried_count++];
        carried->present = kp_node_input(g, carried->first->type, carried->first->count);
        kp_map_set(t->nodes, op->regions[0]->arguments[i], carried->present);
    }
    return loop;
}

/* The loop may end here, so all that it carries must still be there. */
static void pass_condition(const translation *t, const kp_tensor_loop *loop)
{
    const kp_region *body = loop->op->regions[1];
    kp_node **needed = NULL;

    for (uint32_t i = 0; i < body->argument_count; i++) {
        kp_node *node = node_of(t, kp_operand(t->g->op, i + 1));
        if (node && node->loop == loop && node->kind != KP_NODE_INPUT && node->count) {
            node = kp_node_copy(t->g, node);
            KP_PUSH(needed, node);
        }
        kp_map_set(t->nodes, body->arguments[i], node);
    }
    for (uint32_t i = 0; i < loop->carried_count; i++)
        KP_PUSH(needed, loop->carried[i].present);
    add_event(t->g, KP_HOST_CONDITION, needed);
}

static void leave_loop(const translation *t, kp_tensor_loop *loop)
{
    kp_graph *g = t->g;
    kp_op *op = loop->op;
    kp_map *results = kp_map_create();
    kp_node **next = NULL;

    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (changes(op, i))
            KP_PUSH(next, claim(g, node_of(t, kp_operand(g->op, i))));
    }

    const kp_node *end = add_event(g, KP_HOST_REPEAT, next);
    loop->end = end->time;
    g->loop = loop->outer;
    return_to(g, op);
    for (uint32_t i = 0; i < loop->carried_count; i++) {
        loop->carried[i].next = end->operands[i];
        kp_map_set(results, loop->carried[i].present, add_result(g, loop->carried[i].first));
    }
    for (uint32_t i = 0; i < op->result_count; i++) {
        kp_node *node = node_of(t, op->regions[1]->arguments[i]);
        kp_node *last = kp_map_get(results, node);
        kp_map_set(t->nodes, op->results[i], last ? last : node);
    }
    kp_map_free(results);
}

static bool translate_while(const translation *t, kp_op *op)
{
    kp_tensor_loop *loop = enter_loop(t, op);

    if (!translate_region(t, op->regions[0]))
        return false;
    pass_condition(t, loop);
    if (!translate_region(t, op->regions[1]))
        return false;
    leave_loop(t, loop);
    return true;
}

static void translate_read(const translation *t, const kp_op *op)
{
    kp_node *node = node_of(t, kp_operand(op, 0));
    kp_node **operands = NULL;

    KP_PUSH(operands,
            node->kind == KP_NODE_POSITION ? kp_node_scalar(t->g, node->type, 1, 0) : node);
    add_event(t->g, KP_HOST_READ, operands);
}

static bool touches_tensors(const kp_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (kp_type_is_tensor(kp_operand(op, i)->type))
            return true;
    }
    return op->result_count && kp_type_is_tensor(op->results[0]->type);
}

static bool translate_op(const translation *t, kp_op *op)
{
    if (op->kind == KP_OP_IF)
        return translate_if(t, op);
    if (op->kind == KP_OP_WHILE)
        return translate_while(t, op);
    if (translators[op->kind] || op->kind == KP_OP_HLO_SPLAT)
        translate_primitive(t, op);
    else if (op->kind == KP_OP_HLO_READ)
        translate_read(t, op);
    else if (op->kind == KP_OP_HLO_BARRIER)
        translate_barrier(t, op);
    else if (op->kind == KP_OP_SELECT && touches_tensors(op))
        translate_select(t, op);
    else if (touches_tensors(op))
        return !kp_step_refuse(t->step, op, "'%s' is not a primitive on tensors", kp_op_name(op));
    return true;
}

static bool is_small_enough(const translation *t)
{
    return !t->g->is_too_large ||
           !kp_step_refuse(t->step, t->g->op, "'%s' works on more than 2^56 elements",
                           kp_op_name(t->g->op));
}

/* Ends at the terminator. */
static bool translate_region(const translation *t, kp_region *region)
{
    KP_EACH_OP (op, region) {
        return_to(t->g, op);
        if (op != region->last && !(translate_op(t, op) && is_small_enough(t)))
            return false;
        if (!kp_is_tensor_op(op) || op->kind == KP_OP_HLO_READ)
            kp_map_set(t->times, op, (void *)kp_array_count((void *)t->g->nodes));
    }
    return true;
}

kp_outcome kp_translate_program(kp_step *step, kp_graph *g, kp_op *function)
{
    translation t = {step, g, kp_map_create(), kp_map_create()};
    kp_region *body = function->regions[0];

    g->parameters = kp_node_array(g, body->argument_count);
    g->op = function;
    g->region = body;
    for (uint32_t i = 0; i < body->argument_count; i++) {
        if (!kp_type_is_tensor(body->arguments[i]->type))
            continue;
        g->parameters[i] = add_input(g, body->arguments[i]->type);
        kp_map_set(t.nodes, body->arguments[i], g->parameters[i]);
    }

    bool is_done = is_small_enough(&t) && translate_region(&t, body);
    if (is_done)
        hand_over(&t, KP_HOST_RETURN);
    kp_map_free(t.nodes);
    kp_map_free(t.times);
    return is_done ? KP_CHANGED : KP_FAILED;
}
