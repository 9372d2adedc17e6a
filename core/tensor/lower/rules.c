/* The scalar code of nodes: regions of the program, and the combiners that are one known op. */
#include "expand/formula.h"
#include "tensor/lower/graph.h"

void kp_run_region(kp_builder *b, const kp_region *region, kp_value *const *in, kp_value **out)
{
    kp_map *values = kp_map_create();

    for (uint32_t i = 0; i < region->argument_count; i++)
        kp_map_set(values, region->arguments[i], in[i]);
    for (const kp_op *op = region->first; op != region->last; op = op->next)
        kp_build_clone(b, op, values);
    for (uint32_t i = 0; i < region->last->operand_count; i++)
        out[i] = kp_map_get(values, kp_operand(region->last, i));
    kp_map_free(values);
}

void kp_rule_region(kp_builder *b, const kp_node *node, kp_value *const *in, kp_value **out)
{
    kp_run_region(b, node->region, in, out);
}

void kp_rule_operation(kp_builder *b, const kp_node *node, kp_value *const *in, kp_value **out)
{
    *out = kp_build_binary(b, node->operation, in[0], in[1]);
    if (node->operation == KP_OP_FADD || node->operation == KP_OP_FMUL)
        (*out)->op->flags |= KP_FLAG_CONTRACT;
}

void kp_rule_convert(kp_builder *b, const kp_node *node, kp_value *const *in, kp_value **out)
{
    kp_kind kind =
        kp_type_bits(node->type) > kp_type_bits(in[0]->type) ? KP_OP_FEXT : KP_OP_FTRUNCATE;

    if (kp_type_is_int(node->type))
        *out = kp_build_resize(b, in[0], node->type, false);
    else
        *out = kp_build_cast(b, kp_type_is_int(in[0]->type) ? KP_OP_UNSIGNED_TO_FLOAT : kind, in[0],
                             node->type);
}

static bool is_combiner(kp_kind kind)
{
    static const kp_kind kinds[] = {
        KP_OP_ADD,  KP_OP_MUL,  KP_OP_AND,  KP_OP_OR,   KP_OP_XOR,      KP_OP_SMIN,    KP_OP_SMAX,
        KP_OP_UMIN, KP_OP_UMAX, KP_OP_FADD, KP_OP_FMUL, KP_OP_FMINIMUM, KP_OP_FMAXIMUM};

    for (size_t i = 0; i < KP_COUNT_OF(kinds); i++) {
        if (kinds[i] == kind)
            return true;
    }
    return false;
}

static const kp_value *before(kp_kind cast, const kp_value *value)
{
    return kp_defined_by(value, cast) ? kp_operand(value->op, 0) : value;
}

/* A small float may go through f32 on the way. */
void kp_set_combiner(kp_node *model, const kp_region *region)
{
    const kp_op *op = before(KP_OP_FTRUNCATE, kp_operand(region->last, 0))->op;

    model->rule = kp_rule_region;
    model->region = region;
    if (region->argument_count != 2 || !op || !is_combiner(op->kind))
        return;

    const kp_value *x = before(KP_OP_FEXT, kp_operand(op, 0));
    const kp_value *y = before(KP_OP_FEXT, kp_operand(op, 1));
    if (x->op || y->op || x == y)
        return;
    model->rule = kp_rule_operation;
    model->region = NULL;
    model->operation = op->kind;
}
