/* The verifier's one walk over a module: dominance, terminators, nesting and symbols. */
#include "ir/verify.h"

/* One visit to one region. Serial numbers start at 1. */
typedef struct scope {
    uint32_t depth;
    uint32_t serial;
} scope;

typedef struct verifier {
    const kp_ir *ir;
    kp_error **error;
    scope *definitions; /* by value id */
    uint32_t open[KP_MAX_NESTING + 1];
    uint32_t depth;
    uint32_t serials;
} verifier;

static void define(verifier *v, kp_value *const *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        v->definitions[values[i]->id] = (scope){v->depth, v->open[v->depth]};
}

static bool is_visible(const verifier *v, const kp_value *value)
{
    if (value->attributes.ir != v->ir)
        return false;

    scope home = v->definitions[value->id];
    return home.serial && home.depth <= v->depth && v->open[home.depth] == home.serial;
}

/* Checks that the operands from `first` on have the types of `targets`. */
static bool verify_passed(const verifier *v, const kp_op *op, uint32_t first,
                          kp_value *const *targets, uint32_t count)
{
    if (op->operand_count - first != count)
        return kp_op_reject(op, v->error, "needs to pass %u value%s, not %u", count,
                            count == 1 ? "" : "s", op->operand_count - first);
    for (uint32_t i = 0; i < count; i++) {
        kp_type type = kp_operand(op, first + i)->type;
        if (type != targets[i]->type)
            return kp_op_reject_type(op, v->error, "operand", first + i, targets[i]->type, type);
    }
    return true;
}

static kp_kind terminator_of(const kp_region *region)
{
    if (region->owner->kind == KP_OP_FUNCTION)
        return KP_OP_RETURN;
    if (region->owner->kind == KP_OP_WHILE && region == region->owner->regions[0])
        return KP_OP_CONDITION;
    return KP_OP_YIELD;
}

static bool verify_terminator(const verifier *v, const kp_op *op)
{
    const kp_op *owner = op->parent->owner;

    if (op->next)
        return kp_op_reject(op, v->error, "must be the last op of its region");
    if (kp_has_trait(owner, KP_TRAIT_TENSOR))
        return true;
    if (op->kind != terminator_of(op->parent))
        return kp_op_reject(op, v->error, "cannot end this region of '%s'", kp_op_name(owner));
    if (owner->kind == KP_OP_FOREIGN)
        return true;
    if (owner->kind == KP_OP_WHILE && op->kind == KP_OP_YIELD)
        return verify_passed(v, op, 0, owner->regions[0]->arguments,
                             owner->regions[0]->argument_count);
    return verify_passed(v, op, op->kind == KP_OP_CONDITION, owner->results, owner->result_count);
}

static bool verify_call(const verifier *v, const kp_op *call)
{
    const kp_op *callee = kp_ir_find(v->ir, call->symbol);

    if (!callee || callee->kind != KP_OP_FUNCTION || callee->region_count != 1)
        return kp_op_reject(call, v->error, "names '%s', which is not a function", call->symbol);
    if (call->result_count != callee->result_count)
        return kp_op_reject(call, v->error, "needs %u results, not %u", callee->result_count,
                            call->result_count);
    for (uint32_t i = 0; i < call->result_count; i++) {
        kp_type wanted = callee->results[i]->type;
        if (call->results[i]->type != wanted)
            return kp_op_reject_type(call, v->error, "result", i, wanted, call->results[i]->type);
    }
    return verify_passed(v, call, 0, callee->regions[0]->arguments,
                         callee->regions[0]->argument_count);
}

static bool verify_launch(const verifier *v, const kp_op *op)
{
    const kp_op *kernel = kp_ir_find(v->ir, op->symbol);

    if (!kernel || !kp_op_is_kernel(kernel) || kernel->region_count != 1)
        return kp_op_reject(op, v->error, "names '%s', which is not a kernel", op->symbol);

    const kp_region *body = kernel->regions[0];
    if (op->result_count || op->operand_count != KP_LAUNCH_SIZES + body->argument_count)
        return kp_op_reject(op, v->error, "needs %d sizes and %u arguments, and gives no result",
                            KP_LAUNCH_SIZES, body->argument_count);
    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_type wanted = i < KP_LAUNCH_SIZES ? KP_I64 : body->arguments[i - KP_LAUNCH_SIZES]->type;
        kp_type type = kp_operand(op, i)->type;
        if (type != wanted && !(kp_type_is_pointer(type) && kp_type_is_pointer(wanted)))
            return kp_op_reject_type(op, v->error, "operand", i, wanted, type);
    }
    return true;
}

static bool verify_address_of(const verifier *v, const kp_op *op)
{
    const kp_op *global = kp_ir_find(v->ir, op->symbol);

    if (!global || global->kind != KP_OP_GLOBAL)
        return kp_op_reject(op, v->error, "names '%s', which is not a global", op->symbol);

    kp_type wanted = kp_type_pointer((uint32_t)kp_attribute_int(&global->attributes, "space", 0));
    return op->results[0]->type == wanted ||
           kp_op_reject_type(op, v->error, "result", 0, wanted, op->results[0]->type);
}

static bool verify_place(const verifier *v, const kp_op *op)
{
    if (op->kind == KP_OP_FUNCTION || op->kind == KP_OP_GLOBAL) {
        if (v->depth)
            return kp_op_reject(op, v->error, "belongs at the top of the module");
        return kp_ir_find(v->ir, op->symbol) == op ||
               kp_op_reject(op, v->error, "defines '%s', as does another op", op->symbol);
    }
    if (!v->depth)
        return kp_op_reject(op, v->error, "belongs inside a function");
    if (kp_has_trait(op, KP_TRAIT_TERMINATOR))
        return verify_terminator(v, op);
    if (op->kind == KP_OP_CALL)
        return verify_call(v, op);
    if (op->kind == KP_OP_LAUNCH)
        return verify_launch(v, op);
    if (op->kind == KP_OP_EACH_THREAD && op->regions[0]->argument_count)
        return kp_op_reject(op, v->error, "takes no region arguments");
    return op->kind != KP_OP_ADDRESS_OF || verify_address_of(v, op);
}

static bool verify_op(verifier *v, const kp_op *op);

static bool verify_region(verifier *v, const kp_region *region)
{
    const kp_op *owner = region->owner;
    bool is_declaration = owner->kind == KP_OP_FUNCTION && !region->first;

    if (v->depth == KP_MAX_NESTING)
        return kp_op_reject(owner, v->error, "is nested more than %d deep", KP_MAX_NESTING);
    v->open[++v->depth] = ++v->serials;
    define(v, region->arguments, region->argument_count);
    KP_EACH_OP (op, region) {
        if (!verify_op(v, op))
            return false;
    }
    v->depth--;
    if (is_declaration || owner->kind == KP_OP_FOREIGN)
        return true;
    return (region->last && kp_has_trait(region->last, KP_TRAIT_TERMINATOR)) ||
           kp_op_reject(owner, v->error, "has a region that does not end in '%s'",
                        kp_kind_name(terminator_of(region)));
}

static bool verify_op(verifier *v, const kp_op *op)
{
    if (op->kind >= KP_OP_LIMIT) {
        kp_op_fail(op, v->error, KP_ERROR_INVALID, "there is no op of kind %u", op->kind);
        return false;
    }
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (kp_operand(op, i) && !is_visible(v, kp_operand(op, i)))
            return kp_op_reject(op, v->error, "uses operand %u where it is not defined", i);
    }
    if (!kp_op_verify_alone(op, v->error) || !verify_place(v, op))
        return false;
    for (uint32_t i = 0; i < op->region_count; i++) {
        if (!verify_region(v, op->regions[i]))
            return false;
    }
    /* A function's results stand for their types only. */
    if (op->kind != KP_OP_FUNCTION)
        define(v, op->results, op->result_count);
    return true;
}

kp_status kp_ir_verify(const kp_ir *ir, kp_error **error)
{
    verifier v = {.ir = ir, .error = error};
    const kp_op *op = ir->body.first;

    v.definitions = kp_allocate(ir->value_limit, sizeof(scope));
    while (op && verify_op(&v, op))
        op = op->next;
    kp_free(v.definitions);
    return op ? KP_ERROR_INVALID : KP_OK;
}
