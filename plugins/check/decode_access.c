/* Reads from a load, store or atomic what the checks need to know of it. */
#include "program.h"

static const kp_value *without_casts(const kp_value *pointer)
{
    while (kp_value_op(pointer) && kp_op_is(kp_value_op(pointer), "llvm.addrspacecast"))
        pointer = kp_op_operand(kp_value_op(pointer), 0);
    return pointer;
}

/* Whether `inner` lies in a branch or loop that follows `op` in its region. */
static bool is_nested_after(const kp_op *op, const kp_op *inner)
{
    for (const kp_op *later = kp_op_next(op); later; later = kp_op_next(later)) {
        if (kp_op_region_count(later) && kp_op_contains(later, inner))
            return true;
    }
    return false;
}

static bool verifies_its_guess(const kp_op *op)
{
    uint64_t operation = kp_op_immediate(op);

    return kp_op_is(op, "kp.compare_exchange") ||
           (kp_op_is(op, "llvm.atomicrmw") && operation >= KP_ATOMIC_MAX &&
            operation <= KP_ATOMIC_UMIN);
}

/* `old = *p; do { atomicCAS(p, old, ...) } while (...)` and `if (x > *p) atomicMax(p, x)` start
 * with a plain load, and are right whichever value it gives. */
static bool is_first_guess(const kp_op *load, const kp_value *pointer)
{
    for (const kp_use *use = kp_value_first_use(pointer); use; use = kp_use_next(use)) {
        const kp_op *user = kp_use_op(use);
        if (kp_op_is(user, "llvm.addrspacecast")
                ? is_first_guess(load, kp_op_result(user, 0))
                : kp_use_index(use) == 0 && verifies_its_guess(user) && is_nested_after(load, user))
            return true;
    }
    return false;
}

static bool is_only_stored(const kp_value *value)
{
    for (const kp_use *use = kp_value_first_use(value); use; use = kp_use_next(use)) {
        if (!kp_op_is(kp_use_op(use), "llvm.store") || kp_use_index(use) != 0)
            return false;
    }
    return true;
}

static check_access_kind kind_of(const kp_op *op, const kp_value *pointer, bool is_volatile)
{
    uint64_t operand;

    if (!kp_op_result_count(op))
        return is_volatile ? CHECK_ATOMIC_WRITE : CHECK_WRITE;
    if (!(kp_op_effects(op) & KP_EFFECT_WRITES) || is_volatile)
        return is_volatile || is_first_guess(op, without_casts(pointer)) ? CHECK_ATOMIC_READ
                                                                         : CHECK_READ;
    /* Frontends give an atomic load this form. */
    if (kp_op_is(op, "llvm.atomicrmw") && kp_op_immediate(op) == KP_ATOMIC_OR &&
        kp_value_as_uint(kp_op_operand(op, 1), &operand) && operand == 0)
        return CHECK_ATOMIC_READ;
    return CHECK_ATOMIC_WRITE;
}

void check_decode_access(const check_instruction *in, check_access *access)
{
    const kp_op *op = in->op;
    uint32_t index = (uint32_t)check_pointer_index(op);
    const kp_value *pointer = kp_op_operand(op, index);
    const kp_value *value = in->result_count ? kp_op_result(op, 0) : kp_op_operand(op, 0);
    const kp_attributes *notes = kp_op_attributes(op);
    bool is_atomic = kp_op_is(op, "llvm.atomicrmw") || kp_op_is(op, "kp.compare_exchange");
    uint32_t bytes = kp_type_bytes(kp_type_element(kp_value_type(value)));
    bool is_volatile = !is_atomic && kp_op_flags(op) & KP_FLAG_VOLATILE;

    *access = (check_access){
        .kind = kind_of(op, pointer, is_volatile),
        .bytes = bytes,
        .alignment = is_atomic || !in->immediate ? bytes : (uint32_t)in->immediate,
        .space = kp_type_space(kp_value_type(pointer)),
        .pointer = in->operands[index],
        .value = in->result_count ? in->results[0] : in->operands[0],
        .mask = !is_atomic && in->operand_count > index + 1 ? &in->operands[index + 1] : NULL,
        .is_volatile = is_volatile,
        .is_copied = !is_atomic && in->result_count && is_only_stored(value),
        .is_used = in->result_count && kp_value_first_use(value),
        .variable_offset = kp_attribute_int(notes, "check.offset", -1),
        .variable_bytes = (uint64_t)kp_attribute_int(notes, "check.size", 0),
    };
}

const kp_op *check_build_update(kp_ir *ir, const kp_op *op)
{
    kp_builder *b = kp_builder_create(ir);
    kp_type type = kp_value_type(kp_op_result(op, 0));
    char *name = kp_format("check.update.%u", kp_value_id(kp_op_result(op, 0)));
    kp_op *function = kp_build_function(b, name);
    kp_region *body = kp_op_region(function, 0);
    kp_value *old = kp_region_add_argument(body, type);
    kp_value *operand = kp_region_add_argument(body, type);

    kp_free(name);
    kp_builder_at_end(b, body);
    kp_value *stored = kp_build_atomic_update(b, kp_op_immediate(op), old, operand);
    kp_build_return(b, 1, &stored);
    return function;
}
