/* Removes what no effect depends on: ops, results of branches, carried values, private memory that
 * is never read, and symbols that no kernel reaches. All is dead until it is marked live. */
#include "analysis/alias.h"
#include "passes/passes.h"
#include "tensor/ops.h"

typedef struct liveness {
    bool *values;       /* by id */
    kp_map *owners;     /* the live ops that have regions, and the live globals */
    kp_value **pending; /* growing arrays of what is live and not yet followed */
    kp_op **functions;
    bool changed;
} liveness;

/* Private memory */

static bool list_stores_if_never_read(kp_op *op, void *data)
{
    kp_op ***stores = data;
    kp_value **pointers = NULL;
    size_t earlier = kp_array_count(*stores);
    bool is_read = false;

    if (op->kind != KP_OP_PRIVATE)
        return false;
    KP_PUSH(pointers, op->results[0]);
    for (size_t i = 0; i < kp_array_count(pointers) && !is_read; i++) {
        for (const kp_use *use = pointers[i]->uses; use && !is_read; use = use->next) {
            kp_op *user = use->op;
            if (user->kind == KP_OP_ADDRESS || user->kind == KP_OP_SPACE_CAST ||
                user->kind == KP_OP_BROADCAST)
                KP_PUSH(pointers, user->results[0]);
            else if (kp_is_plain_access(user) && user->result_count == 0 && kp_use_index(use) == 1)
                KP_PUSH(*stores, user);
            else
                is_read = true;
        }
    }
    if (is_read)
        kp_array_truncate(*stores, earlier);
    kp_array_free(pointers);
    return !is_read;
}

static bool erase_unread_stores(kp_op *function)
{
    kp_op **stores = NULL;

    kp_region_walk(function->regions[0], list_stores_if_never_read, (void *)&stores);
    size_t count = kp_array_count(stores);
    for (size_t i = 0; i < count; i++)
        kp_op_erase(stores[i]);
    kp_array_free(stores);
    return count > 0;
}

/* Marking */

static void mark_value(liveness *live, kp_value *value)
{
    if (live->values[value->id])
        return;
    live->values[value->id] = true;
    KP_PUSH(live->pending, value);
}

static void mark_symbol(liveness *live, kp_op *symbol)
{
    if (!symbol || kp_map_get(live->owners, symbol))
        return;
    kp_map_set(live->owners, symbol, symbol);
    if (symbol->kind == KP_OP_FUNCTION)
        KP_PUSH(live->functions, symbol);
}

static bool is_structured(const kp_op *op)
{
    return op->kind == KP_OP_IF || op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE;
}

/* Marks what the op needs in order to run at all, and likewise for the ops around it. */
static void mark_op(liveness *live, kp_op *op)
{
    for (; !op->region_count || !kp_map_get(live->owners, op); op = op->parent->owner) {
        uint32_t needed = op->kind == KP_OP_FOR ? KP_FOR_BOUNDS : op->operand_count;
        if (op->kind == KP_OP_WHILE) {
            needed = 0;
            mark_value(live, kp_operand(op->regions[0]->last, 0));
        }
        for (uint32_t i = 0; i < needed; i++)
            mark_value(live, kp_operand(op, i));
        for (uint32_t i = 0; kp_is_tensor_op(op) && i < op->region_count; i++) {
            const kp_op *end = op->regions[i]->last;
            for (uint32_t j = 0; j < end->operand_count; j++)
                mark_value(live, kp_operand(end, j));
        }
        if (op->kind == KP_OP_CALL || op->kind == KP_OP_ADDRESS_OF || op->kind == KP_OP_LAUNCH)
            mark_symbol(live, kp_ir_find(kp_op_ir(op), op->symbol));
        if (op->region_count > 0)
            kp_map_set(live->owners, op, op);
    }
}

static void follow_for(liveness *live, kp_op *loop, const kp_value *value)
{
    const kp_region *body = loop->regions[0];

    if (value == body->arguments[0])
        return;
    uint32_t index = value->op ? value->index : value->index - 1;
    mark_value(live, loop->results[index]);
    mark_value(live, kp_operand(loop, KP_FOR_BOUNDS + index));
    mark_value(live, kp_operand(body->last, index));
}

static void follow_while(liveness *live, kp_op *loop, const kp_value *value)
{
    if (!value->op && value->region == loop->regions[0]) {
        mark_value(live, kp_operand(loop, value->index));
        mark_value(live, kp_operand(loop->regions[1]->last, value->index));
    } else {
        mark_value(live, loop->results[value->index]);
        mark_value(live, kp_operand(loop->regions[0]->last, value->index + 1));
    }
}

static void follow(liveness *live, const kp_value *value)
{
    kp_op *op = value->op ? value->op : value->region->owner;

    mark_op(live, op);
    if (op->kind == KP_OP_FOR)
        follow_for(live, op, value);
    if (op->kind == KP_OP_WHILE)
        follow_while(live, op, value);
    for (uint32_t i = 0; i < 2 && op->kind == KP_OP_IF; i++)
        mark_value(live, kp_operand(op->regions[i]->last, value->index));
}

/* An scf.while counts, as it may never end. */
static bool is_needed_for_itself(const kp_op *op)
{
    if (kp_has_trait(op, KP_TRAIT_TERMINATOR))
        return op->operand_count > 0 && !is_structured(op->parent->owner) &&
               !kp_is_tensor_op(op->parent->owner);
    return op->kind == KP_OP_WHILE || (op->flags & KP_FLAG_VOLATILE) ||
           (op->kind != KP_OP_EACH_THREAD &&
            kp_has_trait(op, KP_EFFECT_WRITES | KP_EFFECT_BARRIER));
}

static bool mark_if_needed(kp_op *op, void *data)
{
    if (is_needed_for_itself(op))
        mark_op(data, op);
    return false;
}

/* Sweeping */

static void sweep_carried(liveness *live, kp_op *op)
{
    for (uint32_t i = op->result_count; i-- > 0;) {
        if (live->values[op->results[i]->id])
            continue;
        kp_op_remove_operand(op->regions[0]->last, i + (op->kind == KP_OP_WHILE));
        if (op->kind == KP_OP_FOR) {
            kp_op_remove_operand(op, KP_FOR_BOUNDS + i);
            kp_region_remove_argument(op->regions[0], i + 1);
        } else if (op->kind == KP_OP_WHILE) {
            kp_region_remove_argument(op->regions[1], i);
        } else {
            kp_op_remove_operand(op->regions[1]->last, i);
        }
        kp_op_remove_result(op, i);
        live->changed = true;
    }
    for (uint32_t i = op->operand_count; op->kind == KP_OP_WHILE && i-- > 0;) {
        if (live->values[op->regions[0]->arguments[i]->id])
            continue;
        kp_op_remove_operand(op, i);
        kp_op_remove_operand(op->regions[1]->last, i);
        kp_region_remove_argument(op->regions[0], i);
        live->changed = true;
    }
}

static bool is_live(const liveness *live, const kp_op *op)
{
    if (op->region_count > 0 || op->kind == KP_OP_GLOBAL)
        return kp_map_get(live->owners, op) != NULL;
    for (uint32_t i = 0; i < op->result_count; i++) {
        if (live->values[op->results[i]->id])
            return true;
    }
    return kp_has_trait(op, KP_TRAIT_TERMINATOR) || is_needed_for_itself(op);
}

static void sweep(liveness *live, kp_region *region)
{
    KP_EACH_OP (op, region) {
        if (!is_live(live, op)) {
            kp_op_erase(op);
            live->changed = true;
            continue;
        }
        if (is_structured(op))
            sweep_carried(live, op);
        for (uint32_t i = 0; i < op->region_count; i++)
            sweep(live, op->regions[i]);
    }
}

/* The host may reach a global that can be written. A module with no kernel is a library. */
static void mark_entry_points(liveness *live, kp_ir *ir)
{
    bool has_entry = false;

    KP_EACH_OP (op, &ir->body)
        has_entry |= kp_op_is_kernel(op) || kp_op_is_program(op);
    KP_EACH_OP (op, &ir->body) {
        bool is_entry = kp_op_is_kernel(op) || kp_op_is_program(op) || !has_entry;
        if (op->kind == KP_OP_GLOBAL)
            is_entry = !kp_attribute_has(&op->attributes, "read_only") &&
                       kp_attribute_int(&op->attributes, "space", 0) != KP_SPACE_SHARED;
        if (is_entry)
            mark_symbol(live, op);
    }
}

static kp_outcome run(kp_step *step, kp_ir *ir)
{
    liveness live = {.values = kp_allocate(ir->value_limit, sizeof(bool)),
                     .owners = kp_map_create()};

    (void)step;
    mark_entry_points(&live, ir);
    for (size_t i = 0; i < kp_array_count(live.functions); i++) {
        live.changed |= erase_unread_stores(live.functions[i]);
        kp_region_walk(live.functions[i]->regions[0], mark_if_needed, &live);
        for (size_t next = 0; next < kp_array_count(live.pending); next++)
            follow(&live, live.pending[next]);
        kp_array_truncate(live.pending, 0);
    }
    sweep(&live, &ir->body);

    kp_free(live.values);
    kp_map_free(live.owners);
    kp_array_free(live.pending);
    kp_array_free(live.functions);
    return kp_changed_if(live.changed);
}

const kp_pass kp_pass_dce = {
    .size = sizeof(kp_pass),
    .name = "dce",
    .summary = "Remove the code, values and symbols that nothing needs",
    .run_module = run,
};
