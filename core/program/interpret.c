/* The control flow of host code. Arithmetic is left to the evaluator that folding uses. */
#include "program/interpreter.h"

static void assign(const kp_interpreter *in, kp_value *const *values, uint32_t count,
                   const uint64_t *bits)
{
    for (uint32_t i = 0; i < count; i++)
        in->values[values[i]->id] = bits[i];
}

static kp_status run_if(kp_interpreter *in, const kp_op *op)
{
    kp_status status = kp_interpret(in, op->regions[in->operands[0] ? 0 : 1]);

    assign(in, op->results, op->result_count, in->operands);
    return status;
}

static kp_status run_for(kp_interpreter *in, const kp_op *op)
{
    const kp_region *body = op->regions[0];
    uint32_t width = kp_type_bits(body->arguments[0]->type);
    int64_t counter = kp_sign_extend(in->operands[0], width);
    int64_t end = kp_sign_extend(in->operands[1], width);
    int64_t step = kp_sign_extend(in->operands[2], width);
    const uint64_t *carried = in->operands + KP_FOR_BOUNDS;

    if (step <= 0 && counter < end)
        return kp_fail(&in->error, KP_ERROR_KERNEL, "a loop's step must be positive");
    for (bool more = counter < end; more;) {
        in->values[body->arguments[0]->id] = (uint64_t)counter & kp_low_bits(width);
        assign(in, body->arguments + 1, op->result_count, carried);
        kp_status status = kp_interpret(in, body);
        if (status)
            return status;
        carried = in->operands;
        more = !__builtin_add_overflow(counter, step, &counter) && counter < end;
    }
    assign(in, op->results, op->result_count, carried);
    return KP_OK;
}

static kp_status run_while(kp_interpreter *in, const kp_op *op)
{
    const kp_region *head = op->regions[0];
    const kp_region *body = op->regions[1];
    kp_status status = KP_OK;

    while (!status) {
        assign(in, head->arguments, head->argument_count, in->operands);
        status = kp_interpret(in, head);
        if (status || !in->operands[0])
            break;
        assign(in, body->arguments, body->argument_count, in->operands + 1);
        status = kp_interpret(in, body);
    }
    assign(in, op->results, op->result_count, in->operands + 1);
    return status;
}

static kp_status run_op(kp_interpreter *in, const kp_op *op)
{
    uint64_t unused = 0;
    uint64_t *result = op->result_count ? &in->values[op->results[0]->id] : &unused;

    switch (op->kind) {
    case KP_OP_IF:
        return run_if(in, op);
    case KP_OP_FOR:
        return run_for(in, op);
    case KP_OP_WHILE:
        return run_while(in, op);
    case KP_OP_CONSTANT:
    case KP_OP_UNDEFINED:
    case KP_OP_NULL_POINTER:
        *result = op->immediate;
        return KP_OK;
    default:
        if (kp_has_trait(op, KP_TRAIT_HINT))
            *result = in->operands[0];
        else if (!kp_op_evaluate(op, in->operands, result))
            return kp_interpret_effect(in, op, result);
        return KP_OK;
    }
}

kp_status kp_interpret(kp_interpreter *in, const kp_region *region)
{
    for (const kp_op *op = region->first; op; op = op->next) {
        for (uint32_t i = 0; i < op->operand_count; i++)
            in->operands[i] = in->values[kp_operand(op, i)->id];

        kp_status status = op->next ? run_op(in, op) : KP_OK;
        if (status) {
            in->failed = in->failed ? in->failed : op;
            return status;
        }
    }
    return KP_OK;
}
