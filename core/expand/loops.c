/* scf.for as scf.while. */
#include "expand/loops.h"

#include "expand/expand.h"

/* Whether the step past the last iteration stays within the counter's type. */
static bool last_step_fits(const kp_op *loop)
{
    int64_t largest = (int64_t)kp_low_bits(kp_type_bits(kp_operand(loop, 0)->type) - 1);
    int64_t upper = largest;
    int64_t step = largest;

    kp_value_as_int(kp_operand(loop, 1), &upper);
    kp_value_as_int(kp_operand(loop, 2), &step);
    return (loop->flags & KP_FLAG_NO_SIGNED_WRAP) || step <= 1 || upper <= largest - (step - 1);
}

/* Where the last step may overflow, the counter cannot tell that the loop is over. One more
 * carried value then says so, and the counter stays a plain sum for the analyses. */
kp_op *kp_for_to_while(kp_op *loop)
{
    kp_builder b = kp_before(loop);
    kp_value *upper = kp_operand(loop, 1);
    kp_value *step = kp_operand(loop, 2);
    kp_region *old_body = loop->regions[0];
    uint32_t count = old_body->argument_count;
    bool fits = last_step_fits(loop);
    kp_value **values = kp_allocate(count + 1, sizeof(kp_value *));

    values[0] = kp_operand(loop, 0);
    for (uint32_t i = 1; i < count; i++)
        values[i] = kp_operand(loop, i + 2);
    if (!fits)
        values[count] = kp_build_compare(&b, KP_SLT, values[0], upper);
    kp_op *general = kp_build_while(&b, count + !fits, values);
    kp_attributes_copy(&general->attributes, &loop->attributes);

    kp_value **tested = general->regions[0]->arguments;
    b = kp_at_end(general->regions[0]);
    kp_value *more = fits ? kp_build_compare(&b, KP_SLT, tested[0], upper) : tested[count];
    kp_build_condition(&b, more, count, tested);

    kp_region *body = general->regions[1];
    for (uint32_t i = 0; i < count; i++)
        kp_value_replace_uses(old_body->arguments[i], body->arguments[i]);
    b = kp_at_end(body);
    kp_build_splice(&b, old_body);
    /* If this overflows, nothing reads it. */
    values[0] = kp_build_binary(&b, KP_OP_ADD, body->arguments[0], step);
    values[0]->op->flags = KP_FLAG_NO_SIGNED_WRAP;
    for (uint32_t i = 1; i < count; i++)
        values[i] = kp_operand(old_body->last, i - 1);
    if (!fits) {
        kp_value *left = kp_build_binary(&b, KP_OP_SUB, upper, body->arguments[0]);
        values[count] = kp_build_compare(&b, KP_UGT, left, step);
    }
    kp_build_yield(&b, count + !fits, values);

    for (uint32_t i = 1; i < count; i++)
        kp_value_replace_uses(loop->results[i - 1], general->results[i]);
    kp_op_erase(loop);
    kp_free((void *)values);
    return general;
}

kp_value *kp_expand_for(kp_expansion *e, kp_op *op)
{
    (void)e;
    kp_for_to_while(op);
    return NULL;
}
