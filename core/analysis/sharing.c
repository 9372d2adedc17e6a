/* Tells threads' accesses apart: by their objects, or because each thread has a slot of its own. */
#include "analysis/sharing.h"

#include "flow/counter.h"

#include <stdlib.h>
#include <string.h>

enum { FUEL = 256, LARGEST_FACTOR = 1 << 24 };

/* units + widths * the block's width */
typedef struct amount {
    bool is_known;
    int64_t units;
    int64_t widths;
} amount;

static bool reads_row(kp_op *op, void *data)
{
    (void)data;
    return op->kind == KP_OP_THREAD_INDEX || (op->kind == KP_OP_THREAD_ID && op->immediate);
}

kp_sharing kp_sharing_of(kp_op *kernel, const kp_uniformity *uniformity)
{
    uint32_t block[3];
    bool is_fixed = kp_kernel_fixed_block(kernel, block);

    return (kp_sharing){uniformity, is_fixed ? block[0] : 0,
                        (is_fixed && block[1] * block[2] == 1) ||
                            !kp_region_walk(kernel->regions[0], reads_row, NULL)};
}

static bool is_pure(const kp_op *op)
{
    return op && !op->region_count && op->result_count == 1 && !kp_op_effects(op) &&
           op->kind != KP_OP_UNDEFINED;
}

/* This runs before cse, which may move a load past another thread's store. */
static bool are_equal(const kp_value *x, const kp_value *y, int *fuel)
{
    const kp_op *left = x->op;
    const kp_op *right = y->op;

    if (x == y)
        return true;
    if (--*fuel < 0 || !is_pure(left) || !right || left->kind != right->kind ||
        x->type != y->type || left->immediate != right->immediate ||
        left->operand_count != right->operand_count ||
        (left->symbol && strcmp(left->symbol, right->symbol) != 0) ||
        !kp_attributes_equal(&left->attributes, &right->attributes))
        return false;
    for (uint32_t i = 0; i < left->operand_count; i++) {
        if (!are_equal(kp_operand(left, i), kp_operand(right, i), fuel))
            return false;
    }
    return true;
}

static amount bounded(bool is_known, int64_t units, int64_t widths)
{
    is_known &= units > -LARGEST_FACTOR && units < LARGEST_FACTOR && llabs(widths) < LARGEST_FACTOR;
    return is_known ? (amount){true, units, widths} : (amount){0};
}

static amount plus(amount x, amount y)
{
    return bounded(x.is_known && y.is_known, x.units + y.units, x.widths + y.widths);
}

static amount times(amount x, amount y)
{
    return bounded(x.is_known && y.is_known && !(x.widths && y.widths), x.units * y.units,
                   x.units * y.widths + x.widths * y.units);
}

static bool is_extension(const kp_op *op)
{
    return op && (op->kind == KP_OP_SEXT || op->kind == KP_OP_ZEXT);
}

static amount amount_of(const kp_value *value)
{
    int64_t number;

    if (is_extension(value->op))
        value = kp_operand(value->op, 0);
    if (kp_value_as_int(value, &number))
        return bounded(true, number, 0);
    return bounded(kp_defined_by(value, KP_OP_BLOCK_SIZE) && value->op->immediate == 0, 0, 1);
}

static amount step_of_carried(const kp_op *loop, kp_value *value)
{
    if (loop->kind == KP_OP_FOR)
        return value->index == 0 ? amount_of(kp_operand(loop, 2)) : (amount){0};

    const kp_op *sum = kp_defined_by(kp_while_next(loop, value), KP_OP_ADD);
    for (uint32_t i = 0; sum && i < 2; i++) {
        if (kp_while_source(loop, kp_operand(sum, i)) == value)
            return amount_of(kp_operand(sum, 1 - i));
    }
    return (amount){0};
}

/* How much the value grows from one trip of the loop to the next. */
static amount step_of(const kp_op *loop, kp_value *value, int *fuel)
{
    if (loop->kind == KP_OP_WHILE)
        value = kp_while_source(loop, value);
    if (value->region == loop->regions[0])
        return step_of_carried(loop, value);
    if (!kp_region_defines(loop->regions[0], value) &&
        !kp_region_defines(loop->regions[loop->region_count - 1], value))
        return bounded(true, 0, 0);

    const kp_op *op = value->op;
    if (--*fuel < 0 || !is_pure(op) || op->operand_count > 2)
        return (amount){0};
    amount steps[2] = {{.is_known = true}, {.is_known = true}};
    bool is_still = true;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        steps[i] = step_of(loop, kp_operand(op, i), fuel);
        is_still &= steps[i].is_known && !steps[i].units && !steps[i].widths;
    }
    if (is_still || is_extension(op) || op->kind == KP_OP_SPACE_CAST)
        return steps[0];
    if (op->kind == KP_OP_ADD)
        return plus(steps[0], steps[1]);
    if (op->kind == KP_OP_ADDRESS)
        return plus(steps[0], times(steps[1], bounded(true, (int64_t)op->immediate, 0)));
    if (op->kind != KP_OP_MUL && op->kind != KP_OP_SHL)
        return (amount){0};

    amount factor = amount_of(kp_operand(op, 1));
    if (op->kind == KP_OP_SHL)
        factor = bounded(factor.is_known && !factor.widths, (int64_t)1 << (factor.units & 31), 0);
    else if (!factor.is_known)
        return times(steps[1], amount_of(kp_operand(op, 0)));
    return times(steps[0], factor);
}

/* Whether no trip brings a thread to the slot that another had. */
static bool trips_are_apart(const kp_sharing *sharing, const kp_op *loop, const kp_value *base,
                            int64_t stride)
{
    amount step = step_of(loop, (kp_value *)base, &(int){FUEL});

    if (!step.is_known || (!step.units && !step.widths))
        return step.is_known;
    if (!sharing->width)
        return stride && !step.units && llabs(step.widths) >= stride;
    return stride && llabs(step.units + step.widths * sharing->width) >= stride * sharing->width;
}

static bool have_own_slots(const kp_sharing *sharing, const kp_access *x, const kp_access *y,
                           const kp_op *loop)
{
    kp_shape shape = kp_shape_of(&sharing->uniformity->shapes, x->base);
    int64_t gap = (int64_t)(y->offset - x->offset);

    if (!x->size || !y->size || shape.kind != KP_SHAPE_STRIDED || shape.per_row ||
        !bounded(true, shape.stride, 0).is_known || !bounded(true, gap, 0).is_known ||
        !are_equal(x->base, y->base, &(int){FUEL}) ||
        (loop && !trips_are_apart(sharing, loop, x->base, llabs(shape.stride))))
        return false;
    if (!shape.stride)
        return gap >= (int64_t)x->size || -gap >= (int64_t)y->size;

    /* Both lie in one slot, or so far apart that the block's slots do not reach. */
    int64_t stride = llabs(shape.stride);
    int64_t larger = (int64_t)(x->size > y->size ? x->size : y->size);
    return (sharing->is_one_row && llabs(gap) + larger <= stride) ||
           (!loop && sharing->width && llabs(gap) >= stride * (sharing->width - 1) + larger);
}

static bool is_atomic(const kp_op *op)
{
    return op->kind == KP_OP_ATOMIC || op->kind == KP_OP_COMPARE_EXCHANGE;
}

/* Updates of one kind, whose old values go unread, give one result in any order. */
static bool commute(const kp_op *x, const kp_op *y)
{
    return is_atomic(x) && (x == y || (x->kind == y->kind && x->immediate == y->immediate &&
                                       !x->results[0]->uses && !y->results[0]->uses));
}

bool kp_threads_may_meet(const kp_sharing *sharing, const kp_access *x, const kp_access *y,
                         const kp_op *loop)
{
    kp_access anywhere = *x;

    if ((!kp_has_trait(x->op, KP_EFFECT_WRITES) && !kp_has_trait(y->op, KP_EFFECT_WRITES)) ||
        commute(x->op, y->op))
        return false;
    anywhere.size = 0;
    if (!kp_may_alias(&anywhere, y))
        return false;
    return kp_has_trait(x->op, KP_EFFECT_CONVERGENT) || kp_has_trait(y->op, KP_EFFECT_CONVERGENT) ||
           !have_own_slots(sharing, x, y, loop);
}

bool kp_picks_one_thread(const kp_sharing *sharing, const kp_value *condition)
{
    const kp_op *test = kp_defined_by(condition, KP_OP_COMPARE);
    int64_t strides[2];

    return sharing->is_one_row && test && test->immediate == KP_EQ &&
           kp_type_bits(kp_operand(test, 0)->type) >= 32 &&
           kp_has_stride(sharing->uniformity, kp_operand(test, 0), &strides[0]) &&
           kp_has_stride(sharing->uniformity, kp_operand(test, 1), &strides[1]) &&
           (strides[0] ^ strides[1]) & 1;
}
