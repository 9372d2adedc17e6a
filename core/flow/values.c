/* Makes valid SSA of nested blocks: a value that is used outside the region that its block landed
 * in travels there in a variable. No loop carries one, as a definition dominates its uses. */
#include "flow/graph.h"

typedef struct repair {
    kp_variables *variables;
    kp_map *is_open;  /* by region */
    kp_map *variable; /* by value */
} repair;

static kp_value *fetch(repair *r, kp_builder *b, kp_value *value)
{
    kp_op *source = value->op;

    if (!source || !source->parent)
        return kp_build_undefined(b, value->type);
    if (source->operand_count == 0 && kp_op_effects(source) == 0) {
        kp_map *values = kp_map_create();
        kp_op *copy = kp_build_clone(b, source, values);
        kp_map_free(values);
        return copy->results[value->index];
    }

    kp_variable *variable = kp_map_get(r->variable, value);
    if (!variable) {
        kp_builder after = kp_after(source);
        variable = kp_variable_create(r->variables, value->type);
        kp_variable_write(&after, variable, value);
        kp_map_set(r->variable, value, variable);
    }
    return kp_variable_read(b, variable);
}

static void repair_region(repair *r, kp_region *region)
{
    kp_map_set(r->is_open, region, region);
    KP_EACH_OP (op, region) {
        for (uint32_t i = 0; i < op->operand_count; i++) {
            kp_builder b = kp_before(op);
            if (!kp_map_get(r->is_open, kp_value_region(kp_operand(op, i))))
                kp_op_set_operand(op, i, fetch(r, &b, kp_operand(op, i)));
        }
        for (uint32_t i = 0; i < op->region_count; i++)
            repair_region(r, op->regions[i]);
    }
    kp_map_set(r->is_open, region, NULL);
}

/* Branches that only set flags have left their conditions behind, and nothing else. */
static bool erase_empty_if(kp_op *op, void *data)
{
    (void)data;
    if (op->kind != KP_OP_IF || op->result_count > 0 || op->regions[0]->first->next ||
        op->regions[1]->first->next)
        return false;
    kp_op_erase(op);
    return true;
}

void kp_flow_make_values(kp_flow *flow)
{
    kp_region *body = flow->function->regions[0];
    repair r = {flow->variables, kp_map_create(), kp_map_create()};

    repair_region(&r, body);
    kp_map_free(r.is_open);
    kp_map_free(r.variable);
    kp_variables_resolve(flow->variables);
    kp_region_walk(body, erase_empty_if, NULL);
}
