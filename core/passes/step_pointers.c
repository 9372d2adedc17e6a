/* Strength reduction of addresses: where a loop works an address out from its counter, it carries
 * the pointer and adds a stride instead. */
#include "analysis/shapes.h"
#include "passes/passes.h"

enum { DEEPEST_INDEX = 6, MOST_POINTERS = 8 };

typedef struct stepping {
    kp_op *loop;
    const kp_ranges *ranges;
    kp_builder b; /* before the loop */
    uint32_t pointers;
} stepping;

static bool is_outside(const stepping *s, const kp_value *value)
{
    return kp_defined_by(value, KP_OP_CONSTANT) || !kp_region_defines(s->loop->regions[0], value);
}

static bool is_counter(const stepping *s, const kp_value *value)
{
    return value == s->loop->regions[0]->arguments[0];
}

/* Whether the op gives the same number when its operands are extended to 64 bits first. */
static bool is_exact(const stepping *s, const kp_op *op)
{
    int64_t low;
    int64_t high;

    if (op->kind == KP_OP_SEXT)
        return true;
    if (op->kind == KP_OP_ZEXT || op->kind == KP_OP_TRUNCATE) {
        kp_range_signed(s->ranges, kp_operand(op, 0), &low, &high);
        if (op->kind == KP_OP_ZEXT)
            return low >= 0;
        return op->results[0]->type == KP_I32 && low >= INT32_MIN && high <= INT32_MAX;
    }
    return kp_has_trait(op, KP_TRAIT_WRAP_FLAGS) &&
           (op->results[0]->type == KP_I64 || (op->flags & KP_FLAG_NO_SIGNED_WRAP));
}

/* Whether a pointer or an integer grows by the same amount in every trip. */
static bool is_linear(const stepping *s, const kp_value *value, int depth)
{
    const kp_op *op = value->op;

    if (is_counter(s, value) || is_outside(s, value))
        return true;
    if (!op || depth == 0 || kp_type_lanes(value->type) ||
        (op->kind != KP_OP_ADDRESS && !is_exact(s, op)))
        return false;
    if (op->kind == KP_OP_SHL && !is_outside(s, kp_operand(op, 1)))
        return false;
    if (op->kind == KP_OP_MUL && !is_outside(s, kp_operand(op, 0)) &&
        !is_outside(s, kp_operand(op, 1)))
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!is_linear(s, kp_operand(op, i), depth - 1))
            return false;
    }
    return true;
}

/* The value in the first trip. It is worked out in 64 bits, as that trip may not be one in which
 * the source computes it, and then the flags promise nothing. */
static kp_value *build_start(stepping *s, kp_value *value)
{
    const kp_op *op = value->op;
    int64_t number;

    if (kp_type_is_int(value->type) && kp_value_as_int(value, &number))
        return kp_build_int(&s->b, KP_I64, (uint64_t)number);
    if (is_counter(s, value))
        value = kp_operand(s->loop, 0);
    if (is_outside(s, value))
        return kp_type_is_int(value->type) ? kp_build_resize(&s->b, value, KP_I64, true) : value;

    kp_value *left = build_start(s, kp_operand(op, 0));
    if (op->operand_count == 1)
        return left;
    kp_value *right = build_start(s, kp_operand(op, 1));
    return op->kind == KP_OP_ADDRESS ? kp_build_address(&s->b, left, right, op->immediate)
                                     : kp_build_binary(&s->b, op->kind, left, right);
}

/* What a trip adds to the value, as an i64. */
static kp_value *build_stride(stepping *s, kp_value *value)
{
    const kp_op *op = value->op;

    if (is_counter(s, value))
        return build_start(s, kp_operand(s->loop, 2));
    if (is_outside(s, value))
        return kp_build_zero(&s->b, KP_I64);
    if (op->operand_count == 1)
        return build_stride(s, kp_operand(op, 0));
    if (op->kind == KP_OP_MUL || op->kind == KP_OP_SHL) {
        uint32_t fixed = is_outside(s, kp_operand(op, 1));
        kp_value *stride = build_stride(s, kp_operand(op, 1 - fixed));
        return kp_build_binary(&s->b, op->kind, stride, build_start(s, kp_operand(op, fixed)));
    }

    kp_value *left = build_stride(s, kp_operand(op, 0));
    kp_value *right = build_stride(s, kp_operand(op, 1));
    if (op->kind != KP_OP_ADDRESS)
        return kp_build_binary(&s->b, op->kind, left, right);
    return kp_build_binary(&s->b, KP_OP_ADD, left,
                           kp_build_binary_int(&s->b, KP_OP_MUL, right, op->immediate));
}

static void carry(stepping *s, kp_op *address)
{
    kp_region *body = s->loop->regions[0];
    kp_value *old = address->results[0];
    /* A count of elements often fits 32 bits, which makes the step one instruction. */
    bool counts_elements = is_outside(s, kp_operand(address, 0));
    kp_value *stride = build_stride(s, counts_elements ? kp_operand(address, 1) : old);

    kp_op_add_operand(s->loop, build_start(s, old));
    kp_value *pointer = kp_region_add_argument(body, old->type);
    kp_builder b = kp_before(body->last);
    kp_op_add_operand(body->last, kp_build_address(&b, pointer, stride,
                                                   counts_elements ? address->immediate : 1));
    kp_op_add_result(s->loop, old->type);
    kp_op_replace(address, pointer);
    s->pointers++;
}

/* A constant offset stays behind, so that neighbouring accesses share a pointer. */
static bool is_worth_carrying(const stepping *s, const kp_op *op)
{
    if (op->kind != KP_OP_ADDRESS || !op->results[0]->uses ||
        kp_is_near_pointer(op->results[0]->type) ||
        kp_defined_by(kp_operand(op, 1), KP_OP_CONSTANT))
        return false;
    return !(is_outside(s, kp_operand(op, 0)) && is_outside(s, kp_operand(op, 1))) &&
           is_linear(s, op->results[0], DEEPEST_INDEX);
}

/* From the last op to the first, so that a chain of addresses is taken whole. */
static void step_region(stepping *s, kp_region *region)
{
    for (kp_op *op = region->last, *previous; op && s->pointers < MOST_POINTERS; op = previous) {
        previous = op->previous;
        if (op->kind == KP_OP_IF) {
            step_region(s, op->regions[0]);
            step_region(s, op->regions[1]);
        } else if (s->pointers && op->kind == KP_OP_ADDRESS && !op->results[0]->uses) {
            kp_op_erase(op);
        } else if (is_worth_carrying(s, op)) {
            carry(s, op);
        }
    }
}

static bool visit(kp_op *op, void *ranges)
{
    stepping s = {op, ranges, kp_before(op), 0};

    if (op->kind == KP_OP_FOR)
        step_region(&s, op->regions[0]);
    return s.pointers > 0;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    const kp_ranges *ranges = kp_step_ranges(step, function);

    return kp_changed_if(kp_region_walk(function->regions[0], visit, (void *)ranges));
}

const kp_pass kp_pass_step_pointers = {
    .size = sizeof(kp_pass),
    .name = "step-pointers",
    .summary = "Carry pointers through loops, in place of addresses computed from the counter",
    .run_function = run,
};
