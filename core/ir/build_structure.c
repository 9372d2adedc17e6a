/* Builder calls for control flow, functions and globals. */
#include "ir/ir.h"

kp_op *kp_build_if(kp_builder *b, kp_value *condition)
{
    kp_op *branch = kp_build_op(b, KP_OP_IF, 1, &condition);
    kp_op_add_region(branch);
    kp_op_add_region(branch);
    return branch;
}

kp_op *kp_build_when(kp_builder *b, kp_value *condition)
{
    kp_op *branch = kp_build_if(b, condition);

    kp_builder_at_end(b, branch->regions[1]);
    kp_build_yield(b, 0, NULL);
    kp_builder_at_end(b, branch->regions[0]);
    kp_builder_before(b, kp_build_yield(b, 0, NULL));
    return branch;
}

kp_op *kp_build_for(kp_builder *b, kp_value *lower, kp_value *upper, kp_value *step, uint32_t count,
                    kp_value *const *initial)
{
    kp_op *loop = kp_build_op(b, KP_OP_FOR, KP_VALUES(lower, upper, step));
    kp_region *body = kp_op_add_region(loop);

    kp_region_add_argument(body, lower->type);
    for (uint32_t i = 0; i < count; i++) {
        kp_op_add_operand(loop, initial[i]);
        kp_region_add_argument(body, initial[i]->type);
        kp_op_add_result(loop, initial[i]->type);
    }
    return loop;
}

kp_op *kp_build_while(kp_builder *b, uint32_t count, kp_value *const *initial)
{
    kp_op *loop = kp_build_op(b, KP_OP_WHILE, count, initial);
    kp_region *head = kp_op_add_region(loop);

    kp_op_add_region(loop);
    for (uint32_t i = 0; i < count; i++)
        kp_region_add_argument(head, initial[i]->type);
    return loop;
}

kp_op *kp_build_condition(kp_builder *b, kp_value *condition, uint32_t count,
                          kp_value *const *forwarded)
{
    kp_op *loop = b->region->owner;
    kp_op *end = kp_build_op(b, KP_OP_CONDITION, 1, &condition);

    for (uint32_t i = 0; i < count; i++) {
        kp_op_add_operand(end, forwarded[i]);
        if (i < loop->result_count)
            continue;
        kp_op_add_result(loop, forwarded[i]->type);
        kp_region_add_argument(loop->regions[1], forwarded[i]->type);
    }
    return end;
}

kp_op *kp_build_yield(kp_builder *b, uint32_t count, kp_value *const *values)
{
    return kp_build_op(b, KP_OP_YIELD, count, values);
}

kp_op *kp_build_function(kp_builder *b, const char *name)
{
    kp_op *function = kp_build_op(b, KP_OP_FUNCTION, 0, NULL);
    kp_op_set_symbol(function, name);
    kp_op_add_region(function);
    return function;
}

kp_op *kp_build_call(kp_builder *b, const kp_op *function, uint32_t count,
                     kp_value *const *arguments)
{
    kp_op *call = kp_build_op(b, KP_OP_CALL, count, arguments);

    kp_op_set_symbol(call, function->symbol);
    for (uint32_t i = 0; i < function->result_count; i++)
        kp_op_add_result(call, function->results[i]->type);
    return call;
}

kp_op *kp_build_return(kp_builder *b, uint32_t count, kp_value *const *values)
{
    return kp_build_op(b, KP_OP_RETURN, count, values);
}

kp_op *kp_build_global(kp_builder *b, const char *name, uint32_t space, uint64_t size,
                       uint32_t alignment, const void *data)
{
    kp_op *global = kp_build_op(b, KP_OP_GLOBAL, 0, NULL);

    kp_op_set_symbol(global, name);
    kp_attribute_set_int(&global->attributes, "space", space);
    kp_attribute_set_int(&global->attributes, "size", (int64_t)size);
    kp_attribute_set_int(&global->attributes, "alignment", alignment);
    if (data)
        kp_attribute_set_bytes(&global->attributes, "data", data, size);
    return global;
}

kp_value *kp_build_address_of(kp_builder *b, const kp_op *global)
{
    uint32_t space = (uint32_t)kp_attribute_int(&global->attributes, "space", 0);
    kp_value *address = kp_build_value(b, KP_OP_ADDRESS_OF, kp_type_pointer(space), 0, 0, NULL);
    kp_op_set_symbol(address->op, global->symbol);
    return address;
}
