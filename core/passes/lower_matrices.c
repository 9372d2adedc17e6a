/* Replaces each matrix by the elements that a thread holds of it, so that the execution-model
 * passes see scalars only. A matrix first becomes a vector, which scalarize takes through branches
 * and loops. */
#include "matrix/lowering.h"
#include "passes/passes.h"

static kp_type matrix_type(const kp_lowering *l, const kp_value *value)
{
    return (kp_type)(uintptr_t)kp_map_get(l->types, value);
}

static void retype_values(const kp_lowering *l, kp_value *const *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        kp_type type = values[i]->type;
        if (!kp_type_is_matrix(type))
            continue;
        kp_map_set(l->types, values[i], (void *)(uintptr_t)type);
        values[i]->type = kp_type_vector(kp_matrix_element(type),
                                         kp_matrix_length(type) * KP_WARP_SIZE / l->lanes);
    }
}

static bool retype(kp_op *op, void *data)
{
    retype_values(data, op->results, op->result_count);
    for (uint32_t i = 0; i < op->region_count; i++)
        retype_values(data, op->regions[i]->arguments, op->regions[i]->argument_count);
    return false;
}

static kp_value **unpack(kp_lowering *l, kp_value *vector, kp_value **elements)
{
    for (uint32_t i = 0; i < kp_type_lanes(vector->type); i++)
        elements[i] = kp_build_extract(&l->b, vector, i);
    return elements;
}

static void lower_access(kp_lowering *l, const kp_op *op, kp_value **elements)
{
    bool is_store = op->kind == KP_OP_MATRIX_STORE;
    kp_value *matrix = is_store ? kp_operand(op, KP_MATRIX_PLACE) : op->results[0];
    kp_tiling tiling = kp_tiling_of(l, matrix_type(l, matrix));
    kp_matrix_memory memory = {kp_operand(op, 0), kp_operand(op, 1),
                               kp_attribute_has(&op->attributes, "column_major"),
                               (uint32_t)op->immediate};

    kp_lower_access(l, &tiling, memory, is_store,
                    is_store ? unpack(l, matrix, elements) : elements);
}

static void lower_product(kp_lowering *l, const kp_op *op, kp_value **elements)
{
    kp_value *a[KP_LONGEST_MATRIX];
    kp_value *b[KP_LONGEST_MATRIX];
    kp_type types[KP_MATRIX_USES];

    for (uint32_t use = 0; use < KP_MATRIX_USES; use++)
        types[use] = matrix_type(l, kp_operand(op, use));
    unpack(l, kp_operand(op, 0), a);
    unpack(l, kp_operand(op, 1), b);
    kp_lower_product(l, op, types, a, b, unpack(l, kp_operand(op, 2), elements));
}

static bool lower(kp_op *op, void *data)
{
    kp_lowering *l = data;
    kp_value *elements[KP_LONGEST_MATRIX];

    if (!kp_is_matrix_op(op))
        return false;
    kp_value *first = kp_operand(op, 0);
    l->b = kp_before(op);
    if (op->kind == KP_OP_MATRIX_ELEMENT) {
        kp_op_replace(op,
                      kp_build_extract(&l->b, first, op->immediate % kp_type_lanes(first->type)));
        return true;
    }
    if (op->kind == KP_OP_MATRIX_STORE) {
        lower_access(l, op, elements);
        kp_op_erase(op);
        return true;
    }

    kp_type vector = op->results[0]->type;
    kp_type type = matrix_type(l, op->results[0]);
    if (op->kind == KP_OP_MATRIX_LOAD)
        lower_access(l, op, elements);
    else if (op->kind == KP_OP_MATRIX_MUL_ADD)
        lower_product(l, op, elements);
    else if (op->kind == KP_OP_MATRIX_CONVERT)
        kp_lower_convert(l, matrix_type(l, first), type, unpack(l, first, elements));
    else
        for (uint32_t i = 0; i < kp_type_lanes(vector); i++)
            elements[i] = op->kind == KP_OP_MATRIX_FILL ? first : kp_operand(op, i);

    kp_value *result =
        kp_build_value(&l->b, KP_OP_FROM_ELEMENTS, vector, 0, kp_type_lanes(vector), elements);
    kp_map_set(l->types, result, (void *)(uintptr_t)type);
    kp_op_replace(op, result);
    return true;
}

static bool find_matrix(kp_op *op, void *found)
{
    bool has_matrix = kp_is_matrix_op(op) ||
                      (op->kind == KP_OP_UNDEFINED && kp_type_is_matrix(op->results[0]->type));

    if (has_matrix && !*(kp_op **)found)
        *(kp_op **)found = op;
    return has_matrix;
}

static kp_outcome check(kp_step *step, const kp_lowering *l, const kp_op *first)
{
    uint32_t block[3];

    if (!kp_op_is_kernel(l->function))
        return kp_step_refuse(step, first, "a matrix outside a kernel; inline its function first");
    if (!l->shape && l->lanes != KP_WARP_SIZE)
        return kp_step_refuse(step, first,
                              "with the native subgroup, every matrix of a kernel must be made of "
                              "the device's native shapes");
    if (kp_kernel_fixed_block(l->function, block) && block[0] * block[1] * block[2] < l->lanes)
        return kp_step_refuse(step, first, "a matrix needs %u threads, and the block has %u",
                              l->lanes, block[0] * block[1] * block[2]);
    return KP_CHANGED;
}

static kp_outcome lower_function(kp_step *step, kp_op *function, const kp_op *first)
{
    kp_expansion expansion;
    bool is_native = kp_attribute_has(&function->attributes, "kp.native_subgroup");
    kp_lowering l = {
        .function = function,
        .expansion = &expansion,
        .lanes = is_native ? kp_target_matrix_lanes(kp_step_target(step)) : KP_WARP_SIZE,
        .types = kp_map_create(),
    };

    kp_expansion_begin(&expansion, kp_step_target(step), kp_step_error(step));
    kp_choose_shape(&l);
    if (!kp_step_number(step, "native"))
        l.shape = NULL;
    kp_outcome outcome = check(step, &l, first);
    if (outcome != KP_FAILED) {
        kp_merge_carried(function);
        kp_region_walk(function->regions[0], retype, &l);
        kp_region_walk(function->regions[0], lower, &l);
    }
    kp_expansion_end(&expansion);
    kp_map_free(l.types);
    return outcome;
}

static kp_outcome run(kp_step *step, kp_ir *ir)
{
    bool changed = false;

    KP_EACH_OP (op, &ir->body) {
        kp_op *first = NULL;
        if (op->kind != KP_OP_FUNCTION ||
            !kp_region_walk(op->regions[0], find_matrix, (void *)&first))
            continue;
        if (lower_function(step, op, first) == KP_FAILED)
            return KP_FAILED;
        changed = true;
    }
    if (changed && kp_pass_scalarize.run_module(step, ir) == KP_FAILED)
        return KP_FAILED;
    return kp_changed_if(changed);
}

const kp_pass kp_pass_lower_matrices = {
    .size = sizeof(kp_pass),
    .name = "lower-matrices",
    .summary = "Cut matrices into the target's native tiles, or expand them",
    .run_module = run,
    .options = (const char *const[]){"native=1", NULL},
};
