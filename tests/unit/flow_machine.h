/* A small interpreter for tests/unit/flow.c. Stores to global memory are the program's output. */
#ifndef KP_TESTS_FLOW_MACHINE_H
#define KP_TESTS_FLOW_MACHINE_H

#include <kernpipe/builder.h>
#include <string.h>

enum { MOST_STORES = 400, MOST_STEPS = 2000000, PRIVATE_BYTES = 16, WIDEST_OP = 4096 };
#define GARBAGE UINT64_C(0xdeadbeefdeadbeef)

typedef struct machine {
    uint64_t *values;
    uint8_t memory[PRIVATE_BYTES];
    uint64_t output; /* a hash of the stores */
    unsigned stores;
    unsigned steps;
    bool broke_promise;
} machine;

static inline bool has_stopped(const machine *m)
{
    return m->stores == MOST_STORES || m->steps >= MOST_STEPS;
}

static inline int64_t as_signed(uint64_t bits, kp_type type)
{
    uint32_t spare = 64 - kp_type_bits(type);
    return (int64_t)(bits << spare) >> spare;
}

static inline void set(machine *m, const kp_value *value, uint64_t bits)
{
    m->values[kp_value_id(value)] =
        bits & (UINT64_MAX >> (64 - kp_type_bits(kp_value_type(value))));
}

static inline uint64_t operand(const machine *m, const kp_op *op, uint32_t index)
{
    return m->values[kp_value_id(kp_op_operand(op, index))];
}

/* Hands the operands from `first` on to a region's last arguments, or else to an op's results. */
static inline void hand_on(machine *m, const kp_op *from, uint32_t first, const kp_region *region,
                           const kp_op *op)
{
    static uint64_t bits[WIDEST_OP];
    uint32_t count = kp_op_operand_count(from) - first;

    for (uint32_t i = 0; i < count; i++)
        bits[i] = operand(m, from, first + i);
    for (uint32_t i = 0; i < count; i++) {
        set(m,
            region ? kp_region_argument(region, kp_region_argument_count(region) - count + i)
                   : kp_op_result(op, i),
            bits[i]);
    }
}

static inline bool wraps(const kp_op *op, uint64_t x, uint64_t y, uint64_t result)
{
    kp_type type = kp_value_type(kp_op_result(op, 0));
    bool is_sum = kp_op_is(op, "arith.addi");
    bool is_below = as_signed(result, type) < as_signed(x, type);

    if (!is_sum && !kp_op_is(op, "arith.subi"))
        return false;
    if ((kp_op_flags(op) & KP_FLAG_NO_UNSIGNED_WRAP) && (is_sum ? result < x : x < y))
        return true;
    return (kp_op_flags(op) & KP_FLAG_NO_SIGNED_WRAP) && y != 0 &&
           is_below != ((as_signed(y, type) < 0) == is_sum);
}

static inline void run_store(machine *m, const kp_op *op)
{
    uint64_t bits = operand(m, op, 0);

    if (kp_type_space(kp_value_type(kp_op_operand(op, 1))) == KP_SPACE_PRIVATE) {
        memcpy(m->memory + operand(m, op, 1), &bits,
               kp_type_bytes(kp_value_type(kp_op_operand(op, 0))));
        return;
    }
    m->output = (m->output ^ bits) * UINT64_C(0x100000001b3) + 1;
    m->stores++;
}

static inline void run_value(machine *m, const kp_op *op)
{
    uint64_t x[3] = {0};
    uint64_t result = 0;

    for (uint32_t i = 0; i < kp_op_operand_count(op); i++)
        x[i] = operand(m, op, i);
    if (kp_op_is(op, "arith.constant"))
        result = kp_op_immediate(op);
    else if (kp_op_is(op, "llvm.load"))
        memcpy(&result, m->memory + x[0], kp_type_bytes(kp_value_type(kp_op_result(op, 0))));
    else if (!kp_op_is(op, "kp.private") && !kp_op_evaluate(op, x, &result))
        result = GARBAGE;
    if (kp_op_flags(op) && wraps(op, x[0], x[1], result)) {
        m->broke_promise = true;
        result = GARBAGE;
    }
    set(m, kp_op_result(op, 0), result);
}

static inline void run_region(machine *m, const kp_region *region);

static inline void run_for(machine *m, const kp_op *op)
{
    const kp_region *body = kp_op_region(op, 0);
    kp_type type = kp_value_type(kp_op_operand(op, 0));
    int64_t counter = as_signed(operand(m, op, 0), type);

    hand_on(m, op, 3, body, NULL);
    hand_on(m, op, 3, NULL, op);
    while (counter < as_signed(operand(m, op, 1), type) && !has_stopped(m)) {
        set(m, kp_region_argument(body, 0), (uint64_t)counter);
        run_region(m, body);
        hand_on(m, kp_region_last(body), 0, NULL, op);
        hand_on(m, kp_region_last(body), 0, body, NULL);
        if (__builtin_add_overflow(counter, as_signed(operand(m, op, 2), type), &counter))
            return;
        if (kp_op_flags(op) && counter != as_signed((uint64_t)counter, type))
            counter = 0;
    }
}

static inline void run_while(machine *m, const kp_op *op)
{
    const kp_region *head = kp_op_region(op, 0);
    const kp_region *body = kp_op_region(op, 1);

    hand_on(m, op, 0, head, NULL);
    for (run_region(m, head); operand(m, kp_region_last(head), 0) && !has_stopped(m);
         run_region(m, head)) {
        hand_on(m, kp_region_last(head), 1, body, NULL);
        run_region(m, body);
        hand_on(m, kp_region_last(body), 0, head, NULL);
    }
    hand_on(m, kp_region_last(head), 1, NULL, op);
}

static inline void run_region(machine *m, const kp_region *region)
{
    for (const kp_op *op = kp_region_first(region); op && !has_stopped(m); op = kp_op_next(op)) {
        m->steps++;
        if (kp_op_region_count(op) == 0 && kp_op_result_count(op) == 1) {
            run_value(m, op);
        } else if (kp_op_is(op, "llvm.store")) {
            run_store(m, op);
        } else if (kp_op_is(op, "scf.if")) {
            const kp_region *arm = kp_op_region(op, !operand(m, op, 0));
            run_region(m, arm);
            hand_on(m, kp_region_last(arm), 0, NULL, op);
        } else if (kp_op_is(op, "scf.for")) {
            run_for(m, op);
        } else if (kp_op_is(op, "scf.while")) {
            run_while(m, op);
        }
    }
}

#endif
