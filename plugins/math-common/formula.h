/* Short names that let a lowering of scalar floats read like its formula. */
#ifndef MATH_COMMON_FORMULA_H
#define MATH_COMMON_FORMULA_H

#include <kernpipe/builder.h>

/* These expect a builder called `b`. C leaves the order of a call's arguments open, so at most one
 * of them may build an op other than a constant. */
#define UNARY(op, x) kp_build_unary(b, kp_kind_named(op), x)
#define BINARY(op, x, y) kp_build_binary(b, kp_kind_named(op), x, y)
#define WITH_INT(op, x, y) kp_build_binary_int(b, kp_kind_named(op), x, (uint64_t)(y))
#define CAST(op, x, type) kp_build_cast(b, kp_kind_named(op), x, type)
#define SELECT(condition, yes, no) kp_build_select(b, condition, yes, no)
#define ADD(x, y) BINARY("arith.addf", x, y)
#define SUB(x, y) BINARY("arith.subf", x, y)
#define MUL(x, y) BINARY("arith.mulf", x, y)
#define NEGATED(x) UNARY("arith.negf", x)

static inline kp_value *number_like(kp_builder *b, const kp_value *x, double number)
{
    return kp_build_float(b, kp_value_type(x), number);
}

static inline kp_value *times(kp_builder *b, kp_value *x, double factor)
{
    return MUL(x, number_like(b, x, factor));
}

static inline kp_value *compare_with(kp_builder *b, kp_value *x, uint32_t predicate, double number)
{
    return kp_build_compare(b, predicate, x, number_like(b, x, number));
}

/* x * y + z with one rounding, which the core emulates where the device does not fuse. */
static inline kp_value *fused(kp_builder *b, kp_value *x, kp_value *y, kp_value *z)
{
    return kp_build_value(b, kp_kind_named("math.fma"), kp_value_type(x), 0, 3,
                          (kp_value *[]){x, y, z});
}

/* The bare instruction, with what accuracy the device gives it. */
static inline kp_value *rough(kp_value *result)
{
    kp_op_set_flags(kp_value_op(result), KP_FLAG_APPROXIMATE);
    return result;
}

static inline kp_value *rough_quotient(kp_builder *b, kp_value *x, kp_value *y)
{
    return rough(BINARY("arith.divf", x, y));
}

/* Leaves the cursor in the region for the rare case, which end_rare_case closes. */
static inline kp_op *start_rare_case(kp_builder *b, kp_value *is_usual, kp_value *usual)
{
    kp_op *branch = kp_build_if(b, is_usual);

    kp_attribute_set_unit(kp_op_attributes(branch), "kp.likely");
    kp_builder_at_end(b, kp_op_region(branch, 0));
    kp_build_yield(b, 1, &usual);
    kp_builder_at_end(b, kp_op_region(branch, 1));
    return branch;
}

static inline kp_value *end_rare_case(kp_builder *b, kp_op *branch, kp_value *rare)
{
    kp_build_yield(b, 1, &rare);
    kp_builder_after(b, branch);
    return kp_op_add_result(branch, kp_value_type(rare));
}

#endif
