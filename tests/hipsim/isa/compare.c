/* Vector comparisons. A condition is the set of outcomes for which it holds. */
#include "vector.h"

enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

#define HOLDS(a, b)                                           \
    (step->instruction->opcode->variant & (a < b    ? LESS    \
                                           : a == b ? EQUAL   \
                                           : a > b  ? GREATER \
                                                    : UNORDERED))

/* The bit that stands for a number's class: two kinds of NaN, then from -inf up to +inf. */
static unsigned class_of(uint64_t bits, unsigned width, unsigned fraction_width)
{
    uint64_t magnitude = bits & low_bits(width - 1);
    uint64_t infinity = low_bits(width - 1) & ~low_bits(fraction_width);

    if (magnitude > infinity)
        return has_bit(bits, fraction_width - 1);

    unsigned rank =
        (magnitude > 0) + (magnitude > low_bits(fraction_width)) + (magnitude == infinity);

    return has_bit(bits, width - 1) ? 5 - rank : 6 + rank;
}

#define ORDER(OP, T) OP(T, "", bit, T, T, none, 0, HOLDS(a, b))
#define INTEGER_ORDERS(OP) \
    ORDER(OP, i16) ORDER(OP, u16) ORDER(OP, i32) ORDER(OP, u32) ORDER(OP, i64) ORDER(OP, u64)
#define FLOAT_ORDERS(OP) ORDER(OP, f16) ORDER(OP, f32) ORDER(OP, f64)
#define CLASSES(OP)                                                            \
    OP(class_f16, "", bit, h16, u16, none, 0, has_bit(b, class_of(a, 16, 10))) \
    OP(class_f32, "", bit, u32, u32, none, 0, has_bit(b, class_of(a, 32, 23))) \
    OP(class_f64, "", bit, f64, u32, none, ANY_DENORMALS,                      \
       has_bit(b, class_of(double_bits(a), 64, 52)))

INTEGER_ORDERS(VECTOR_FORMULA)
FLOAT_ORDERS(VECTOR_FORMULA)
CLASSES(VECTOR_FORMULA)

static const vector_entry integer_orders[] = {INTEGER_ORDERS(VECTOR_ENTRY)};
static const vector_entry float_orders[] = {FLOAT_ORDERS(VECTOR_ENTRY)};
static const vector_entry classes[] = {CLASSES(VECTOR_ENTRY)};

static void add_condition(const char *condition, unsigned outcomes, const vector_entry *entries,
                          size_t count)
{
    for (size_t i = 0; i < 2 * count; i++) {
        bool writes_exec = i % 2;
        opcode added = entries[i / 2].meaning;
        char *name =
            kp_format("cmp%s_%s%s", writes_exec ? "x" : "", condition, entries[i / 2].names);

        added.variant = outcomes;
        added.flags |= writes_exec ? WRITES_EXEC : 0;
        add_vector_opcode(name, added);
        kp_free(name);
    }
}

void add_compare_opcodes(void)
{
    static const char *const on_integers[] = {"f_", "lt_", "eq_", "le_", "gt_", "ne_", "ge_", "t_"};
    static const char *const on_floats[] = {"f_",   "lt_",  "eq_",  "le_",  "gt_",  "lg_",
                                            "ge_",  "o_",   "u_",   "nge_", "nlg_", "ngt_",
                                            "nle_", "neq_", "nlt_", "t_"};

    for (unsigned i = 0; i < KP_COUNT_OF(on_integers); i++)
        add_condition(on_integers[i], i, integer_orders, KP_COUNT_OF(integer_orders));
    for (unsigned i = 0; i < KP_COUNT_OF(on_floats); i++)
        add_condition(on_floats[i], i, float_orders, KP_COUNT_OF(float_orders));
    add_condition("tru_", 15, float_orders, KP_COUNT_OF(float_orders));
    add_condition("", 0, classes, KP_COUNT_OF(classes));
}
