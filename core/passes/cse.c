/* Reuses the results of equal ops, and values that are known to be in memory.
 *
 * Writes go into a log in the order of the program, and a loop's also on entering it. What was
 * loaded or stored is still there if no later entry of the log may touch it. */
#include "analysis/alias.h"
#include "passes/passes.h"
#include "tensor/ops.h"

enum { MAX_WRITES_PASSED = 64, MAX_BYTES_IN_KEY = 256 };

typedef struct available {
    kp_value *value;
    const bool *in_scope;
    size_t writes_before;
} available;

typedef struct cse {
    kp_arena *arena;
    kp_map *table;
    kp_text *key;
    kp_access *writes;       /* a growing array */
    size_t clobbered_upto;   /* nothing from before this many writes is known */
    const bool *in_scope;    /* true until the current region ends */
    const kp_op *threads;    /* the enclosing kp.each_thread */
    const kp_region *sealed; /* the enclosing region that may use no value from outside */
    bool changed;
} cse;

static void add_to_key(cse *c, uint64_t number)
{
    kp_text_append(c->key, &number, sizeof number);
}

static bool first_two_commute(const kp_op *op)
{
    return kp_has_trait(op, KP_TRAIT_COMMUTES) || op->kind == KP_OP_FMA ||
           op->kind == KP_OP_MUL_ADD || (op->kind == KP_OP_COMPARE && op->immediate <= KP_NE);
}

static void start_key(cse *c, kp_kind kind, kp_type type)
{
    kp_text_truncate(c->key, 0);
    add_to_key(c, kind);
    add_to_key(c, type);
    if (c->sealed)
        add_to_key(c, (uintptr_t)c->sealed);
}

static void add_attributes_to_key(cse *c, const kp_op *op)
{
    for (const kp_attribute *at = op->attributes.first; at; at = at->next) {
        size_t bytes = at->count * (at->form == KP_ATTRIBUTE_INTS ? sizeof(int64_t) : 1);
        add_to_key(c, (uint64_t)at->number);
        add_to_key(c, bytes);
        if (bytes)
            kp_text_append(c->key, at->data, bytes < MAX_BYTES_IN_KEY ? bytes : MAX_BYTES_IN_KEY);
    }
}

/* Whether it is a reduction or the like whose region applies one plain op to its two arguments. */
static bool has_plain_combiner(const kp_op *op)
{
    if (!kp_has_element_regions(op) || op->region_count != 1)
        return false;

    const kp_region *region = op->regions[0];
    const kp_op *first = region->first;
    return region->argument_count == 2 && first->next == region->last &&
           first->operand_count == 2 && first->result_count == 1 && !first->region_count &&
           !first->attributes.first && !first->immediate && !first->symbol &&
           kp_operand(first, 0) == region->arguments[0] &&
           kp_operand(first, 1) == region->arguments[1] &&
           kp_operand(region->last, 0) == first->results[0];
}

static void key_of_computation(cse *c, const kp_op *op)
{
    bool swaps = first_two_commute(op) && kp_operand(op, 0)->id > kp_operand(op, 1)->id;

    start_key(c, op->kind, op->results[0]->type);
    add_to_key(c, op->immediate);
    for (uint32_t i = 0; i < op->operand_count; i++)
        add_to_key(c, kp_operand(op, swaps && i < 2 ? 1 - i : i)->id);
    if (kp_has_trait(op, KP_TRAIT_VARYING))
        add_to_key(c, (uintptr_t)c->threads);
    if (op->symbol)
        kp_text_add(c->key, op->symbol);
    if (op->region_count)
        add_to_key(c, op->regions[0]->first->kind);
    add_attributes_to_key(c, op);
}

/* A store gets the key of the load that would read it back. */
static void key_of_access(cse *c, const kp_op *op, kp_type type)
{
    start_key(c, op->kind == KP_OP_STORE ? KP_OP_LOAD : op->kind, type);
    for (uint32_t i = (uint32_t)kp_op_pointer_index(op); i < op->operand_count; i++)
        add_to_key(c, kp_operand(op, i)->id);
}

static const available *look_up(const cse *c)
{
    const available *found = kp_map_find(c->table, kp_text_data(c->key), kp_text_size(c->key));
    return found && *found->in_scope ? found : NULL;
}

static void offer(cse *c, kp_value *value)
{
    available *entry = kp_arena_allocate(c->arena, 1, sizeof *entry);

    *entry = (available){value, c->in_scope, kp_array_count(c->writes)};
    kp_map_insert(c->table, kp_text_data(c->key), kp_text_size(c->key), entry);
}

static void visit_computation(cse *c, kp_op *op)
{
    key_of_computation(c, op);
    const available *found = look_up(c);

    if (!found || !kp_attributes_equal(&found->value->op->attributes, &op->attributes)) {
        offer(c, op->results[0]);
        return;
    }
    found->value->op->flags &= op->flags;
    kp_op_replace(op, found->value);
    c->changed = true;
}

static bool is_still_there(const cse *c, const available *entry, kp_op *load)
{
    size_t count = kp_array_count(c->writes);

    if (entry->writes_before < c->clobbered_upto ||
        count - entry->writes_before > MAX_WRITES_PASSED)
        return false;
    kp_access read = kp_access_of(load);
    for (size_t i = entry->writes_before; i < count; i++) {
        if (kp_may_alias(&read, &c->writes[i]))
            return false;
    }
    return true;
}

static void visit_load(cse *c, kp_op *op)
{
    key_of_access(c, op, op->results[0]->type);
    const available *found = look_up(c);

    if (!found || !is_still_there(c, found, op)) {
        offer(c, op->results[0]);
        return;
    }
    kp_op_replace(op, found->value);
    c->changed = true;
}

static bool log_write(kp_op *op, void *data)
{
    cse *c = data;

    if (kp_clobbers_all_memory(op)) {
        KP_PUSH(c->writes, (kp_access){0});
        c->clobbered_upto = kp_array_count(c->writes);
    } else if (kp_is_plain_access(op) && op->result_count == 0) {
        KP_PUSH(c->writes, kp_access_of(op));
    }
    return false;
}

static void visit_region(cse *c, kp_region *region);

static void visit_regions_of(cse *c, kp_op *op)
{
    const kp_op *outer_threads = c->threads;
    const kp_region *outer_sealed = c->sealed;

    if (op->kind == KP_OP_EACH_THREAD)
        c->threads = op;
    /* Any region but a branch's may run again after its own writes. */
    for (uint32_t i = 0; i < op->region_count && op->kind != KP_OP_IF; i++)
        kp_region_walk(op->regions[i], log_write, c);
    for (uint32_t i = 0; i < op->region_count; i++) {
        log_write(op, c);
        c->sealed = kp_has_element_regions(op) ? op->regions[i] : outer_sealed;
        visit_region(c, op->regions[i]);
    }
    c->sealed = outer_sealed;
    c->threads = outer_threads;
}

static void visit_region(cse *c, kp_region *region)
{
    const bool *outer = c->in_scope;
    bool *in_scope = kp_arena_allocate(c->arena, 1, sizeof *in_scope);

    *in_scope = true;
    c->in_scope = in_scope;
    KP_EACH_OP (op, region) {
        if (op->region_count > 0)
            visit_regions_of(c, op);
        log_write(op, c);
        if (op->kind == KP_OP_STORE && kp_is_plain_access(op)) {
            key_of_access(c, op, kp_operand(op, 0)->type);
            offer(c, kp_operand(op, 0));
        } else if (op->result_count == 1 && kp_is_plain_access(op)) {
            visit_load(c, op);
        } else if (op->result_count == 1 && (op->region_count == 0 || has_plain_combiner(op)) &&
                   !kp_op_effects(op)) {
            visit_computation(c, op);
        }
    }
    *in_scope = false;
    c->in_scope = outer;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    cse c = {.arena = kp_arena_create(), .table = kp_map_create(), .key = kp_text_create()};

    (void)step;
    visit_region(&c, function->regions[0]);
    kp_arena_free(c.arena);
    kp_map_free(c.table);
    kp_text_free(c.key);
    kp_array_free(c.writes);
    return kp_changed_if(c.changed);
}

const kp_pass kp_pass_cse = {
    .size = sizeof(kp_pass),
    .name = "cse",
    .summary = "Reuse equal computations, and values already loaded or stored",
    .run_function = run,
};
