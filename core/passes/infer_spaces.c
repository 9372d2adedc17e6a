/* Gives a generic pointer the address space that it must come from. Spaces flow forward from casts
 * until nothing changes; then types are set, and a cast is put back wherever a use needs one. */
#include "passes/passes.h"

/* That of null and undef, which fit any space. */
#define ANY_SPACE UINT32_MAX

typedef struct pointer {
    kp_value *value;
    uint32_t space;
} pointer;

typedef struct inference {
    kp_arena *arena;
    kp_map *of_value;
    kp_map *is_in_place; /* by ptrtoint op: it needs no generic address */
    pointer **pointers;  /* all scalar generic ones */
    pointer **work;
    kp_op **casts;
    bool has_unseen_sources;
    bool is_rest_global;
} inference;

static bool is_device_memory(uint32_t space)
{
    return space == KP_SPACE_GLOBAL || space == KP_SPACE_CONSTANT;
}

static bool is_local_memory(uint32_t space)
{
    return space != KP_SPACE_GENERIC && space != ANY_SPACE && !is_device_memory(space);
}

static uint32_t join(uint32_t x, uint32_t y)
{
    if (x == ANY_SPACE || y == ANY_SPACE || x == y)
        return x == ANY_SPACE ? y : x;
    return is_device_memory(x) && is_device_memory(y) ? KP_SPACE_GLOBAL : KP_SPACE_GENERIC;
}

/* A cast between two named spaces goes by way of generic, unless both are the device's memory. */
static kp_value *convert(kp_builder *b, kp_value *value, uint32_t space)
{
    uint32_t from = kp_type_space(value->type);

    if (from == space)
        return value;
    if (kp_defined_by(value, KP_OP_NULL_POINTER) || kp_defined_by(value, KP_OP_UNDEFINED))
        return kp_build_value(b, value->op->kind, kp_type_pointer(space), 0, 0, NULL);
    if (space != KP_SPACE_GENERIC && join(from, space) == KP_SPACE_GENERIC)
        value = convert(b, value, KP_SPACE_GENERIC);
    return kp_build_cast(b, KP_OP_SPACE_CAST, value, kp_type_pointer(space));
}

static bool skip_integer(kp_op *op, void *data)
{
    (void)data;
    if (op->kind != KP_OP_INT_TO_POINTER || kp_type_lanes(op->results[0]->type))
        return false;

    kp_op *to_int = kp_defined_by(kp_operand(op, 0), KP_OP_POINTER_TO_INT);
    if (!to_int)
        return false;

    kp_value *source = kp_operand(to_int, 0);
    uint32_t from = kp_type_space(source->type);
    uint32_t to = kp_type_space(op->results[0]->type);
    if (from != KP_SPACE_GENERIC && to != KP_SPACE_GENERIC && join(from, to) == KP_SPACE_GENERIC)
        return false;

    kp_builder b = kp_before(op);
    kp_op_replace(op, convert(&b, source, to));
    if (!to_int->results[0]->uses)
        kp_op_erase(to_int);
    return true;
}

/* The values that a use hands its pointer on to; none if it consumes it. */
typedef struct heirs {
    kp_value *values[2];
} heirs;

static heirs heirs_in_loop(const kp_op *loop, uint32_t index)
{
    if (loop->kind == KP_OP_WHILE)
        return (heirs){{loop->regions[0]->arguments[index]}};
    return (heirs){{loop->regions[0]->arguments[index + 1], loop->results[index]}};
}

static heirs heirs_of(const kp_use *use)
{
    const kp_op *op = use->op;
    const kp_op *owner = op->parent->owner;
    uint32_t index = kp_use_index(use);

    switch (op->kind) {
    case KP_OP_ADDRESS:
    case KP_OP_SELECT:
        return (heirs){{kp_type_lanes(op->results[0]->type) ? NULL : op->results[0]}};
    case KP_OP_FOR:
        return heirs_in_loop(op, index - 3);
    case KP_OP_WHILE:
        return heirs_in_loop(op, index);
    case KP_OP_CONDITION:
        return (heirs){{owner->results[index - 1], owner->regions[1]->arguments[index - 1]}};
    case KP_OP_YIELD:
        if (owner->kind == KP_OP_FOR || owner->kind == KP_OP_WHILE)
            return heirs_in_loop(owner, index);
        return (heirs){{owner->kind == KP_OP_IF ? owner->results[index] : NULL}};
    default:
        return (heirs){{NULL}};
    }
}

static uint32_t starting_space(const kp_value *value)
{
    const kp_op *op = value->op ? value->op : value->region->owner;

    switch (op->kind) {
    case KP_OP_SPACE_CAST:
        return kp_type_space(kp_operand(op, 0)->type);
    case KP_OP_NULL_POINTER:
    case KP_OP_UNDEFINED:
    case KP_OP_ADDRESS:
    case KP_OP_SELECT:
    case KP_OP_IF:
    case KP_OP_FOR:
    case KP_OP_WHILE:
        return ANY_SPACE;
    default:
        return KP_SPACE_GENERIC;
    }
}

static void note_values(inference *in, uint32_t count, kp_value **values)
{
    for (uint32_t i = 0; i < count; i++) {
        kp_value *value = values[i];
        if (kp_type_element(value->type) != kp_type_pointer(KP_SPACE_GENERIC))
            continue;
        if (kp_type_lanes(value->type)) {
            in->has_unseen_sources = true;
            continue;
        }
        pointer *noted = kp_arena_allocate(in->arena, 1, sizeof *noted);
        *noted = (pointer){value, starting_space(value)};
        kp_map_set(in->of_value, value, noted);
        KP_PUSH(in->pointers, noted);
        KP_PUSH(in->work, noted);
    }
}

static bool note_op(kp_op *op, void *data)
{
    inference *in = data;

    in->has_unseen_sources |= op->kind == KP_OP_CALL || op->kind == KP_OP_FOREIGN;
    if (op->kind == KP_OP_SPACE_CAST && !kp_type_lanes(op->results[0]->type))
        KP_PUSH(in->casts, op);
    note_values(in, op->result_count, op->results);
    for (uint32_t i = 0; i < op->region_count; i++)
        note_values(in, op->regions[i]->argument_count, op->regions[i]->arguments);
    return false;
}

static void propagate(inference *in)
{
    for (size_t i = 0; i < kp_array_count(in->work); i++) {
        const pointer *source = in->work[i];
        for (kp_use *use = source->value->uses; use; use = use->next) {
            heirs next = heirs_of(use);
            for (int j = 0; j < 2 && next.values[j]; j++) {
                pointer *heir = kp_map_get(in->of_value, next.values[j]);
                uint32_t space = join(heir->space, source->space);
                if (space != heir->space)
                    KP_PUSH(in->work, heir);
                heir->space = space;
            }
        }
    }
}

static uint32_t space_of(const inference *in, const kp_value *value)
{
    const pointer *found = kp_map_get(in->of_value, value);
    return found ? found->space : kp_type_space(value->type);
}

/* The generic address that a number is compared with or subtracted from, if that is its use. */
static kp_value *partner(const inference *in, const kp_use *use)
{
    if (use->op->kind != KP_OP_COMPARE && use->op->kind != KP_OP_SUB)
        return NULL;

    kp_value *other = kp_operand(use->op, 1 - kp_use_index(use));
    bool is_address = kp_defined_by(other, KP_OP_POINTER_TO_INT) &&
                      kp_map_get(in->of_value, kp_operand(other->op, 0));
    return is_address ? kp_operand(other->op, 0) : NULL;
}

static bool is_relative(const inference *in, const kp_use *use, uint32_t space)
{
    const kp_value *other = partner(in, use);
    return other && space_of(in, other) == space;
}

/* Whether, through this use, a generic pointer of unknown space may come to point into `space`. */
static bool leaks(const inference *in, const kp_use *use, uint32_t space)
{
    const kp_op *op = use->op;
    const kp_value *heir = heirs_of(use).values[0];

    if (heir)
        return space_of(in, heir) != space;
    if (op->kind != KP_OP_POINTER_TO_INT)
        return op->kind != KP_OP_SPACE_CAST && (int)kp_use_index(use) != kp_op_pointer_index(op);
    for (const kp_use *next = op->results[0]->uses; next; next = next->next) {
        if (next->op->kind != KP_OP_COMPARE && !is_relative(in, next, space))
            return true;
    }
    return false;
}

static bool any_local_leaks(const inference *in)
{
    for (size_t i = 0; i < kp_array_count(in->pointers); i++) {
        const pointer *p = in->pointers[i];
        for (const kp_use *use = p->value->uses; use && is_local_memory(p->space);
             use = use->next) {
            if (leaks(in, use, p->space))
                return true;
        }
    }
    return false;
}

/* Order and distance within one space need no generic address. */
static void compare_in_place(inference *in, const pointer *p)
{
    kp_use **relative = NULL;

    for (kp_use *use = p->value->uses; use; use = use->next) {
        if (use->op->kind != KP_OP_POINTER_TO_INT)
            continue;
        for (kp_use *next = use->op->results[0]->uses; next; next = next->next) {
            if (kp_use_index(next) == 0 && is_relative(in, next, p->space))
                KP_PUSH(relative, next);
        }
    }
    for (size_t i = 0; i < kp_array_count(relative); i++) {
        kp_op *op = relative[i]->op;
        kp_builder b = kp_before(op);
        for (uint32_t side = 0; side < 2; side++) {
            kp_op *old = kp_operand(op, side)->op;
            kp_value *number = kp_build_cast(&b, KP_OP_POINTER_TO_INT, kp_operand(old, 0), KP_I64);
            kp_map_set(in->is_in_place, number->op, number);
            kp_op_set_operand(op, side, number);
            if (!old->results[0]->uses)
                kp_op_erase(old);
        }
    }
    kp_array_free(relative);
}

static uint32_t wanted_space(const inference *in, const kp_use *use)
{
    const kp_op *op = use->op;
    const kp_value *heir = heirs_of(use).values[0];
    uint32_t space = kp_type_space(use->value->type);

    if (heir)
        return kp_type_space(heir->type);
    if (op->kind == KP_OP_SPACE_CAST || (int)kp_use_index(use) == kp_op_pointer_index(op))
        return space;
    /* A generic pointer to the device's memory has the same bits as a global one. */
    if (op->kind == KP_OP_POINTER_TO_INT &&
        (is_device_memory(space) || kp_map_get(in->is_in_place, op)))
        return space;
    if (op->kind == KP_OP_STORE && in->is_rest_global)
        return space;
    return KP_SPACE_GENERIC;
}

/* Whether the value's op can give a pointer of any space. */
static bool can_retype(const kp_value *value)
{
    return starting_space(value) != KP_SPACE_GENERIC || kp_defined_by(value, KP_OP_LOAD) ||
           kp_defined_by(value, KP_OP_INT_TO_POINTER);
}

static bool set_types(inference *in)
{
    bool changed = false;

    for (size_t i = 0; i < kp_array_count(in->pointers); i++) {
        const pointer *p = in->pointers[i];
        uint32_t space = p->space == ANY_SPACE ? KP_SPACE_GENERIC : p->space;
        if (space == KP_SPACE_GENERIC && in->is_rest_global && can_retype(p->value))
            space = KP_SPACE_GLOBAL;
        kp_value_set_type(p->value, kp_type_pointer(space));
        changed |= space != KP_SPACE_GENERIC;
    }
    return changed;
}

static void repair_uses(const inference *in, kp_value *value)
{
    for (kp_use *use = value->uses, *next; use; use = next) {
        uint32_t space = wanted_space(in, use);
        kp_builder b = kp_before(use->op);
        next = use->next;
        if (space != kp_type_space(value->type))
            kp_op_set_operand(use->op, kp_use_index(use), convert(&b, value, space));
    }
}

static void rewrite(inference *in)
{
    for (size_t i = 0; i < kp_array_count(in->pointers); i++) {
        if (is_local_memory(in->pointers[i]->space))
            compare_in_place(in, in->pointers[i]);
    }
    for (size_t i = 0; i < kp_array_count(in->pointers); i++)
        repair_uses(in, in->pointers[i]->value);
    for (size_t i = 0; i < kp_array_count(in->casts); i++) {
        kp_op *cast = in->casts[i];
        kp_builder b = kp_before(cast);
        kp_op_replace(cast,
                      convert(&b, kp_operand(cast, 0), kp_type_space(cast->results[0]->type)));
    }
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    kp_region *body = function->regions[0];
    inference in = {
        .arena = kp_arena_create(), .of_value = kp_map_create(), .is_in_place = kp_map_create()};
    bool changed = kp_region_walk(body, skip_integer, NULL);

    (void)step;
    note_values(&in, body->argument_count, body->arguments);
    kp_region_walk(body, note_op, &in);
    propagate(&in);
    in.is_rest_global =
        kp_op_is_kernel(function) && !in.has_unseen_sources && !any_local_leaks(&in);
    if (set_types(&in)) {
        rewrite(&in);
        changed = true;
    }
    kp_array_free(in.pointers);
    kp_array_free(in.work);
    kp_array_free(in.casts);
    kp_map_free(in.of_value);
    kp_map_free(in.is_in_place);
    kp_arena_free(in.arena);
    return kp_changed_if(changed);
}

const kp_pass kp_pass_infer_spaces = {
    .size = sizeof(kp_pass),
    .name = "infer-spaces",
    .summary = "Gives generic pointers the address space that they must come from",
    .run_function = run,
};
