/* Turns fragments into cooperative matrices, which are opaque: a driver keeps one in registers, in
 * its own packing, only while it stays whole. So branches and loops that carry all the elements of
 * a matrix carry the matrix instead, and it is taken apart only for element-wise code. */
#include "../compiler.h"
#include "access.h"

#include <kernpipe/matrix.h>

enum { PLACE_OPERANDS = 2 };

typedef struct forming {
    kp_builder *b;
    kp_op **joins; /* the VULKAN_MATRIX_JOIN_OPs, in the order in which they were made */
    kp_op **parts; /* the VULKAN_MATRIX_PART_OPs */
} forming;

static kp_value *build_own(kp_builder *b, const char *name, kp_type type, uint64_t immediate)
{
    kp_value *result = kp_build_value(b, KP_KIND_FOREIGN, type, immediate, 0, NULL);

    kp_op_set_symbol(kp_value_op(result), name);
    return result;
}

static kp_op *start_join(forming *f, kp_type type)
{
    kp_op *join = kp_value_op(build_own(f->b, VULKAN_MATRIX_JOIN_OP, type, 0));

    KP_PUSH(f->joins, join);
    return join;
}

static kp_value *join_operands(forming *f, kp_type type, const kp_op *op, uint32_t first,
                               uint32_t count)
{
    kp_op *join = start_join(f, type);

    for (uint32_t i = 0; i < count; i++)
        kp_op_add_operand(join, kp_op_operand(op, first + i));
    return kp_op_result(join, 0);
}

static void replace_by_part(forming *f, kp_value *scalar, kp_value *matrix, uint32_t index)
{
    kp_value *part = build_own(f->b, VULKAN_MATRIX_PART_OP, kp_value_type(scalar), index);

    kp_op_add_operand(kp_value_op(part), matrix);
    kp_value_replace_uses(scalar, part);
    KP_PUSH(f->parts, kp_value_op(part));
}

/* From fragment ops to matrix ops */

static kp_value *form_product(forming *f, const kp_op *op)
{
    uint32_t length = kp_matrix_length(kp_fragment_type(op, KP_MATRIX_ACCUMULATOR));
    kp_value *x[KP_MATRIX_USES];

    for (uint32_t use = 0, first = 0; use < KP_MATRIX_USES; use++) {
        kp_type type = kp_fragment_type(op, use);
        uint32_t count = kp_matrix_length(type) * kp_op_result_count(op) / length;
        x[use] = join_operands(f, type, op, first, count);
        first += count;
    }
    kp_value *sum = kp_build_matrix_mul_add(f->b, x[0], x[1], x[2]);
    if (kp_attribute_has(kp_op_attributes(op), "unsigned"))
        kp_attribute_set_unit(kp_op_attributes(kp_value_op(sum)), "unsigned");
    return sum;
}

static kp_value *form_access(forming *f, const kp_op *op)
{
    kp_type type = kp_fragment_type(op, KP_MATRIX_A) | kp_fragment_type(op, KP_MATRIX_B) |
                   kp_fragment_type(op, KP_MATRIX_ACCUMULATOR);
    bool column_major = kp_attribute_has(kp_op_attributes(op), "column_major");
    uint32_t alignment = (uint32_t)kp_op_immediate(op);
    kp_value *pointer = kp_op_operand(op, 0);
    kp_value *stride = kp_op_operand(op, 1);

    if (kp_op_result_count(op))
        return kp_build_matrix_load(f->b, type, pointer, stride, column_major, alignment);
    kp_value *matrix =
        join_operands(f, type, op, PLACE_OPERANDS, kp_op_operand_count(op) - PLACE_OPERANDS);
    kp_build_matrix_store(f->b, matrix, pointer, stride, column_major, alignment);
    return NULL;
}

static bool form(kp_op *op, void *data)
{
    forming *f = data;
    bool is_product = kp_op_is(op, "kp.fragment_mul_add");

    if (!is_product && !kp_op_is(op, "kp.fragment_load") && !kp_op_is(op, "kp.fragment_store"))
        return false;
    kp_builder_before(f->b, op);
    kp_value *matrix = is_product ? form_product(f, op) : form_access(f, op);
    for (uint32_t i = 0; i < kp_op_result_count(op); i++)
        replace_by_part(f, kp_op_result(op, i), matrix, i);
    kp_op_erase(op);
    return true;
}

/* Carrying matrices. `places` are the positions of the elements among what an op passes on. */

/* Passes the matrix after the op's other operands, and no longer its elements. */
static void pass_whole(forming *f, kp_op *op, uint32_t skipped, const uint32_t *places,
                       kp_type type)
{
    kp_builder_before(f->b, op);
    kp_op *join = start_join(f, type);
    for (size_t i = 0; i < kp_array_count(places); i++)
        kp_op_add_operand(join, kp_op_operand(op, skipped + places[i]));
    kp_op_add_operand(op, kp_op_result(join, 0));
    for (uint32_t place = kp_op_operand_count(op); place-- > 0;) {
        for (size_t i = 0; i < kp_array_count(places); i++) {
            if (skipped + places[i] == place)
                kp_op_remove_operand(op, place);
        }
    }
}

/* The same for a region's arguments, or with no region for the op's results. */
static void receive_whole(forming *f, kp_op *op, kp_region *region, const uint32_t *places,
                          kp_type type)
{
    kp_value *matrix = region ? kp_region_add_argument(region, type) : kp_op_add_result(op, type);

    if (region)
        kp_builder_at_start(f->b, region);
    else
        kp_builder_after(f->b, op);
    for (uint32_t i = 0; i < kp_array_count(places); i++)
        replace_by_part(
            f, region ? kp_region_argument(region, places[i]) : kp_op_result(op, places[i]), matrix,
            i);
    for (uint32_t place = kp_value_index(matrix); place-- > 0;) {
        for (size_t i = 0; i < kp_array_count(places); i++) {
            if (places[i] == place && region)
                kp_region_remove_argument(region, place);
            else if (places[i] == place)
                kp_op_remove_result(op, place);
        }
    }
}

static kp_op *end_of(const kp_op *op, uint32_t region)
{
    return kp_region_last(kp_op_region(op, region));
}

static void carry(forming *f, const kp_value *first, const uint32_t *places, kp_type type)
{
    kp_op *op = kp_value_op(first) ? kp_value_op(first) : kp_region_owner(kp_value_region(first));

    if (kp_op_is(op, "scf.if")) {
        receive_whole(f, op, NULL, places, type);
        pass_whole(f, end_of(op, 0), 0, places, type);
        pass_whole(f, end_of(op, 1), 0, places, type);
    } else if (kp_op_is(op, "scf.while") && kp_value_region(first) == kp_op_region(op, 0)) {
        receive_whole(f, op, kp_op_region(op, 0), places, type);
        pass_whole(f, op, 0, places, type);
        pass_whole(f, end_of(op, 1), 0, places, type);
    } else if (kp_op_is(op, "scf.while")) {
        receive_whole(f, op, NULL, places, type);
        receive_whole(f, op, kp_op_region(op, 1), places, type);
        pass_whole(f, end_of(op, 0), 1, places, type);
    }
}

/* Whether the join's operands are different results of one op, or arguments of one region. */
static bool has_one_source(const kp_op *join, uint32_t **places)
{
    const kp_value *first = kp_op_operand(join, 0);

    for (uint32_t i = 0; i < kp_op_operand_count(join); i++) {
        const kp_value *x = kp_op_operand(join, i);
        if (kp_value_op(x) != kp_value_op(first) || kp_value_region(x) != kp_value_region(first))
            return false;
        for (size_t j = 0; j < kp_array_count(*places); j++) {
            if ((*places)[j] == kp_value_index(x))
                return false;
        }
        KP_PUSH(*places, kp_value_index(x));
    }
    return true;
}

/* The matrix that the join only puts together again, or NULL. */
static kp_value *original_of(const kp_op *join)
{
    kp_value *matrix = NULL;

    for (uint32_t i = 0; i < kp_op_operand_count(join); i++) {
        const kp_op *part = vulkan_defined_by(kp_op_operand(join, i), VULKAN_MATRIX_PART_OP);
        if (!part || kp_op_immediate(part) != i || (matrix && matrix != kp_op_operand(part, 0)))
            return NULL;
        matrix = kp_op_operand(part, 0);
    }
    return matrix && kp_value_type(matrix) == kp_value_type(kp_op_result(join, 0)) ? matrix : NULL;
}

static void resolve(forming *f, kp_op *join)
{
    uint32_t *places = NULL;

    if (has_one_source(join, &places))
        carry(f, kp_op_operand(join, 0), places, kp_value_type(kp_op_result(join, 0)));
    kp_array_free(places);
    if (original_of(join))
        kp_op_replace(join, original_of(join));
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    forming f = {.b = kp_builder_create(kp_op_ir(function))};

    (void)step;
    if (!kp_region_walk(kp_op_region(function, 0), form, &f))
        return KP_UNCHANGED;
    for (size_t i = 0; i < kp_array_count((void *)f.joins); i++)
        resolve(&f, f.joins[i]);
    for (size_t i = 0; i < kp_array_count((void *)f.parts); i++) {
        if (!kp_value_first_use(kp_op_result(f.parts[i], 0)))
            kp_op_erase(f.parts[i]);
    }
    kp_array_free((void *)f.joins);
    kp_array_free((void *)f.parts);
    return KP_CHANGED;
}

const kp_pass vulkan_pass_form_matrices = {
    .size = sizeof(kp_pass),
    .name = "vulkan-form-matrices",
    .summary = "Turns fragments into cooperative matrices that stay whole through control flow",
    .run_function = run,
    .phase = "lower",
    .backend = "vulkan",
};
