/* Turns private memory into SSA values, where it is used only at constant offsets. The memory is
 * cut wherever an access starts or ends, and each slice becomes a variable. */
#include "flow/variables.h"
#include "passes/passes.h"

#include <stdlib.h>

/* Each round frees the memory whose address was kept only in that of the round before. */
enum { MOST_ROUNDS = 8 };

typedef struct place {
    kp_op *op; /* an access, or an op that gives an address */
    uint64_t offset;
} place;

typedef struct slice {
    uint64_t offset;
    kp_type type;
    kp_variable *variable;
} slice;

typedef struct memory {
    place *addresses; /* each after the one that it derives from */
    place *accesses;
    slice *slices;
} memory;

static kp_type accessed_type(const kp_op *access)
{
    return access->kind == KP_OP_LOAD ? access->results[0]->type : kp_operand(access, 0)->type;
}

static uint32_t element_count(kp_type type)
{
    return kp_type_lanes(type) ? kp_type_lanes(type) : 1;
}

static bool is_in_plain_flow(const kp_op *op, const kp_region *home)
{
    for (; op->parent != home; op = op->parent->owner) {
        kp_kind kind = op->parent->owner->kind;
        if (kind != KP_OP_IF && kind != KP_OP_FOR && kind != KP_OP_WHILE)
            return false;
    }
    return true;
}

static bool note_use(memory *m, const kp_use *use, uint64_t offset)
{
    const kp_op *allocation = m->addresses[0].op;
    kp_op *op = use->op;
    int64_t index;

    if (op->kind == KP_OP_SPACE_CAST) {
        KP_PUSH(m->addresses, (place){op, offset});
        return true;
    }
    if (op->kind == KP_OP_ADDRESS) {
        if (kp_type_lanes(op->results[0]->type) || !kp_value_as_int(kp_operand(op, 1), &index))
            return false;
        KP_PUSH(m->addresses, (place){op, offset + (uint64_t)index * op->immediate});
        return true;
    }
    if ((op->kind != KP_OP_LOAD && op->kind != KP_OP_STORE) || (op->flags & KP_FLAG_VOLATILE) ||
        (int)kp_use_index(use) != kp_op_pointer_index(op))
        return false;
    KP_PUSH(m->accesses, (place){op, offset});
    return offset <= allocation->immediate &&
           kp_type_bytes(accessed_type(op)) <= allocation->immediate - offset &&
           is_in_plain_flow(op, allocation->parent);
}

static bool find_accesses(memory *m, kp_op *allocation)
{
    KP_PUSH(m->addresses, (place){allocation, 0});
    for (size_t i = 0; i < kp_array_count(m->addresses); i++) {
        for (kp_use *use = m->addresses[i].op->results[0]->uses; use; use = use->next) {
            if (!note_use(m, use, m->addresses[i].offset))
                return false;
        }
    }
    return true;
}

/* Where the access of an element starts, with its type, or ends, with none. */
typedef struct cut {
    uint64_t offset;
    kp_type type;
} cut;

static int compare_cuts(const void *first, const void *second)
{
    const cut *x = first;
    const cut *y = second;

    if (x->offset != y->offset)
        return x->offset < y->offset ? -1 : 1;
    return (x->type > y->type) - (x->type < y->type);
}

static cut *sorted_cuts(const memory *m)
{
    cut *cuts = NULL;

    for (size_t i = 0; i < kp_array_count(m->accesses); i++) {
        kp_type type = accessed_type(m->accesses[i].op);
        kp_type element = kp_type_element(type);
        uint64_t offset = m->accesses[i].offset;
        for (uint32_t lane = 0; lane < element_count(type); lane++) {
            KP_PUSH(cuts, (cut){offset, element});
            offset += kp_type_bytes(element);
            KP_PUSH(cuts, (cut){offset, 0});
        }
    }
    if (cuts)
        qsort(cuts, kp_array_count(cuts), sizeof *cuts, compare_cuts);
    return cuts;
}

static void add_slices(memory *m, kp_variables *variables, uint64_t offset, uint64_t end,
                       kp_type type)
{
    while (offset < end) {
        uint32_t bytes = UINT32_C(1) << (63 - __builtin_clzll(end - offset));
        kp_type piece = type ? type : kp_type_int(8 * bytes);
        KP_PUSH(m->slices, (slice){offset, piece, kp_variable_create(variables, piece)});
        offset += bytes;
    }
}

/* A slice is an integer unless it is also used whole as a float or a pointer: the integer
 * accesses are then likely to be mere copies. */
static void cut_slices(memory *m, kp_variables *variables)
{
    cut *cuts = sorted_cuts(m);
    size_t count = kp_array_count(cuts);
    size_t open = 0;

    for (size_t i = 0, next = 0; i < count; i = next) {
        kp_type type = 0;
        while (next < count && cuts[next].offset == cuts[i].offset)
            next++;
        if (next == count)
            break;
        for (size_t j = i; j < next; j++) {
            kp_type used = cuts[j].type;
            open = used ? open + 1 : open - 1;
            if (used && !kp_type_is_int(used) &&
                kp_type_bytes(used) == cuts[next].offset - cuts[i].offset)
                type = used;
        }
        if (open > 0)
            add_slices(m, variables, cuts[i].offset, cuts[next].offset, type);
    }
    kp_array_free(cuts);
}

static int compare_slice(const void *offset, const void *element)
{
    uint64_t x = *(const uint64_t *)offset;
    uint64_t y = ((const slice *)element)->offset;
    return (x > y) - (x < y);
}

static const slice *slice_at(const memory *m, uint64_t offset)
{
    return bsearch(&offset, m->slices, kp_array_count(m->slices), sizeof(slice), compare_slice);
}

static kp_type bits_type(kp_type type)
{
    return kp_type_int(8 * kp_type_bytes(type));
}

/* Between scalar types of one size. */
static kp_value *reinterpret(kp_builder *b, kp_value *value, kp_type type)
{
    if (value->type == type)
        return value;
    if (kp_type_is_pointer(value->type))
        return reinterpret(b, kp_build_cast(b, KP_OP_POINTER_TO_INT, value, KP_I64), type);
    if (kp_type_is_pointer(type))
        return kp_build_cast(b, KP_OP_INT_TO_POINTER, reinterpret(b, value, KP_I64), type);
    return kp_build_cast(b, KP_OP_BITCAST, value, type);
}

static kp_value *read_element(kp_builder *b, const memory *m, uint64_t offset, kp_type type)
{
    const slice *part = slice_at(m, offset);
    uint32_t bytes = kp_type_bytes(type);
    kp_value *whole = NULL;

    if (kp_type_bytes(part->type) == bytes)
        return reinterpret(b, kp_variable_read(b, part->variable), type);
    for (uint64_t done = 0; done < bytes; done += kp_type_bytes(part++->type)) {
        kp_value *bits = reinterpret(b, kp_variable_read(b, part->variable), bits_type(part->type));
        bits = kp_build_resize(b, bits, bits_type(type), false);
        if (whole)
            bits = kp_build_binary(b, KP_OP_OR, whole,
                                   kp_build_binary_int(b, KP_OP_SHL, bits, 8 * done));
        whole = bits;
    }
    return reinterpret(b, whole, type);
}

static void write_element(kp_builder *b, const memory *m, uint64_t offset, kp_value *value)
{
    const slice *part = slice_at(m, offset);
    uint32_t bytes = kp_type_bytes(value->type);

    if (kp_type_bytes(part->type) == bytes) {
        kp_variable_write(b, part->variable, reinterpret(b, value, part->type));
        return;
    }
    value = reinterpret(b, value, bits_type(value->type));
    for (uint64_t done = 0; done < bytes; done += kp_type_bytes(part++->type)) {
        kp_value *bits = done ? kp_build_binary_int(b, KP_OP_USHR, value, 8 * done) : value;
        bits = kp_build_resize(b, bits, bits_type(part->type), false);
        kp_variable_write(b, part->variable, reinterpret(b, bits, part->type));
    }
}

static void rewrite_load(const memory *m, kp_op *load, uint64_t offset)
{
    kp_builder b = kp_before(load);
    kp_type type = accessed_type(load);
    kp_type element = kp_type_element(type);
    kp_value **lanes = kp_allocate(element_count(type), sizeof(kp_value *));

    for (uint32_t i = 0; i < element_count(type); i++, offset += kp_type_bytes(element))
        lanes[i] = read_element(&b, m, offset, element);
    if (type != element)
        lanes[0] = kp_build_value(&b, KP_OP_FROM_ELEMENTS, type, 0, element_count(type), lanes);
    kp_op_replace(load, lanes[0]);
    kp_free(lanes);
}

static void rewrite_store(const memory *m, kp_op *store, uint64_t offset)
{
    kp_builder b = kp_before(store);
    kp_value *value = kp_operand(store, 0);
    kp_type element = kp_type_element(value->type);

    for (uint32_t i = 0; i < element_count(value->type); i++, offset += kp_type_bytes(element))
        write_element(&b, m, offset,
                      value->type == element ? value : kp_build_extract(&b, value, i));
    kp_op_erase(store);
}

typedef struct promotion {
    kp_variables *variables;
    kp_op **allocations;
    bool has_freed_pointer;
} promotion;

static void rewrite(promotion *p, memory *m)
{
    kp_builder b = kp_before(m->addresses[0].op);

    cut_slices(m, p->variables);
    for (size_t i = 0; i < kp_array_count(m->slices); i++) {
        /* In a loop, the memory is new each time. */
        kp_variable_write(&b, m->slices[i].variable, NULL);
        p->has_freed_pointer |= kp_type_is_pointer(m->slices[i].type);
    }
    for (size_t i = 0; i < kp_array_count(m->accesses); i++) {
        place access = m->accesses[i];
        if (access.op->kind == KP_OP_LOAD)
            rewrite_load(m, access.op, access.offset);
        else
            rewrite_store(m, access.op, access.offset);
    }
    for (size_t i = kp_array_count(m->addresses); i-- > 0;)
        kp_op_erase(m->addresses[i].op);
}

static bool collect_allocation(kp_op *op, void *data)
{
    promotion *p = data;

    if (op->kind == KP_OP_PRIVATE)
        KP_PUSH(p->allocations, op);
    return false;
}

static bool promote_once(promotion *p, kp_op *function)
{
    bool changed = false;

    kp_region_walk(function->regions[0], collect_allocation, p);
    p->variables = kp_variables_create(function);
    for (size_t i = 0; i < kp_array_count(p->allocations); i++) {
        memory m = {0};
        if (find_accesses(&m, p->allocations[i])) {
            rewrite(p, &m);
            changed = true;
        }
        kp_array_free(m.addresses);
        kp_array_free(m.accesses);
        kp_array_free(m.slices);
    }
    if (changed) {
        kp_variables_carry_written(p->variables);
        kp_variables_resolve(p->variables);
    }
    kp_variables_free(p->variables);
    kp_array_free(p->allocations);
    return changed;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    bool changed = false;

    (void)step;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        promotion p = {0};
        changed |= promote_once(&p, function);
        if (!p.has_freed_pointer)
            break;
    }
    return kp_changed_if(changed);
}

const kp_pass kp_pass_promote = {
    .size = sizeof(kp_pass),
    .name = "promote",
    .summary = "Turns private memory that is used only at constant offsets into values",
    .run_function = run,
};
