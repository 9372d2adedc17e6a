/* Gives each module variable its home: the state buffer, the kernel's tables, the binary or shared
 * memory. Refuses a kernel that needs more memory than the target has. */
#include "ir/signature.h"
#include "passes/passes.h"

#include <inttypes.h>
#include <string.h>

#define MAX_TABLE_BYTES (UINT64_C(1) << 28)

typedef struct lowering {
    kp_step *step;
    const kp_target *target;
    kp_text *tables;
} lowering;

static bool moves_to_tables(const lowering *l, const kp_op *op)
{
    return op->kind == KP_OP_GLOBAL && !kp_global_is_state(op) &&
           kp_global_space(op) != KP_SPACE_SHARED &&
           !(l->target && (l->target->features & KP_FEATURE_CONSTANT_DATA));
}

static bool add_table(lowering *l, kp_op *global)
{
    uint64_t offset = kp_round_up(kp_text_size(l->tables), kp_global_alignment(global));
    uint64_t end = offset + kp_global_size(global);
    size_t size;
    const char *data = kp_attribute_bytes(&global->attributes, "data", &size);

    if (kp_attribute_has(&global->attributes, "table_offset"))
        return true;
    if (end > MAX_TABLE_BYTES) {
        kp_step_refuse(l->step, global,
                       "'%s' takes constant data past its limit of %" PRIu64 " bytes",
                       global->symbol, MAX_TABLE_BYTES);
        return false;
    }
    size_t added = end - kp_text_size(l->tables);
    void *zeros = kp_allocate(added, 1);
    kp_text_append(l->tables, zeros, added);
    kp_free(zeros);
    if (data)
        memcpy(kp_text_data(l->tables) + offset, data, size);
    kp_attribute_set_int(&global->attributes, "table_offset", (int64_t)offset);
    return true;
}

/* The most private memory that is alive at once in a region, and the largest piece of it. */
static uint64_t private_bytes(const kp_region *region, const kp_op **largest)
{
    uint64_t own = 0;
    uint64_t peak = 0;

    KP_EACH_OP (op, region) {
        if (op->kind == KP_OP_PRIVATE) {
            own += op->immediate < KP_MAX_VARIABLE_BYTES ? op->immediate : KP_MAX_VARIABLE_BYTES;
            if (!*largest || op->immediate > (*largest)->immediate)
                *largest = op;
        }
        peak = own > peak ? own : peak;
        for (uint32_t i = 0; i < op->region_count; i++) {
            uint64_t inside = own + private_bytes(op->regions[i], largest);
            peak = inside > peak ? inside : peak;
        }
    }
    return peak;
}

static bool fits(const lowering *l, const kp_op *kernel, const kp_op *largest, const char *space,
                 uint64_t bytes, uint64_t limit)
{
    if (limit == 0 || bytes <= limit)
        return true;
    kp_step_refuse(l->step, largest->location ? largest : kernel,
                   "kernel '%s' needs %" PRIu64 " bytes of %s, and the device has %" PRIu64,
                   kernel->symbol, bytes, space, limit);
    return false;
}

static bool place_variables(lowering *l, kp_op *kernel)
{
    kp_op **symbols = kp_reached_symbols(kernel);
    const kp_op *largest = NULL;
    bool has_tables = false;
    bool placed = true;

    for (size_t i = 0; placed && i < kp_array_count(symbols); i++) {
        kp_op *symbol = symbols[i];
        if (moves_to_tables(l, symbol)) {
            has_tables = true;
            placed = add_table(l, symbol);
        } else if (symbol->kind == KP_OP_GLOBAL && kp_global_space(symbol) == KP_SPACE_SHARED &&
                   (!largest || kp_global_size(symbol) > kp_global_size(largest))) {
            largest = symbol;
        }
    }
    kp_array_free((void *)symbols);
    if (!placed)
        return false;
    if (has_tables)
        kp_attribute_set_bytes(&kernel->attributes, "kp.tables", kp_text_data(l->tables),
                               kp_text_size(l->tables));

    uint64_t shared = kp_static_shared_bytes(kernel);
    kp_attribute_set_int(&kernel->attributes, "kp.shared_bytes", (int64_t)shared);
    if (!l->target)
        return true;
    if (largest && !fits(l, kernel, largest, "shared memory", shared, l->target->max_shared_bytes))
        return false;
    largest = NULL;
    uint64_t own = private_bytes(kernel->regions[0], &largest);
    return !largest || fits(l, kernel, largest, "private memory for each thread", own,
                            l->target->max_private_bytes);
}

static bool lower_address(kp_op *op, void *data)
{
    const kp_op *global =
        op->kind == KP_OP_ADDRESS_OF ? kp_ir_find(kp_op_ir(op), op->symbol) : NULL;

    if (!global)
        return false;
    bool is_state = kp_global_is_state(global);
    int64_t offset =
        kp_attribute_int(&global->attributes, is_state ? "state_offset" : "table_offset", -1);
    if (offset < 0) {
        kp_map_set(data, global, op);
        return false;
    }

    kp_builder b = kp_before(op);
    size_t field =
        is_state ? offsetof(kp_hidden_arguments, state) : offsetof(kp_hidden_arguments, tables);
    kp_value *start = kp_build_value(&b, KP_OP_ARGUMENT, op->results[0]->type, field, 0, NULL);
    if (!is_state)
        kp_attribute_set_unit(&start->op->attributes, "read_only");
    kp_op_replace(op, kp_build_offset(&b, start, offset));
    return true;
}

static kp_outcome run(kp_step *step, kp_ir *ir)
{
    lowering l = {step, kp_step_target(step), kp_text_create()};
    bool placed = true;

    kp_state_lay_out(ir);
    KP_EACH_OP (op, &ir->body) {
        if (placed && kp_op_is_kernel(op))
            placed = place_variables(&l, op);
    }
    kp_text_free(l.tables);
    if (!placed)
        return KP_FAILED;

    kp_map *staying = kp_map_create();
    kp_region_walk(&ir->body, lower_address, staying);
    KP_EACH_OP (op, &ir->body) {
        if (op->kind == KP_OP_GLOBAL && !kp_map_get(staying, op))
            kp_op_erase(op);
    }
    kp_map_free(staying);
    return KP_CHANGED;
}

const kp_pass kp_pass_lower_globals = {
    .size = sizeof(kp_pass),
    .name = "lower-globals",
    .summary = "Move variables to the state buffer and tables, and check memory limits",
    .run_module = run,
};
