/* Inlines every call into the kernels. Functions are measured callee first, so that what is too
 * large is refused unbuilt; then each op is copied just once, straight to its place in a kernel. */
#include "passes/inline.h"
#include "expand/expand.h"
#include "passes/passes.h"

#include <inttypes.h>

static bool give_location(kp_op *op, void *location)
{
    if (!op->location)
        op->location = *(kp_location *)location;
    return false;
}

void kp_build_inline(kp_builder *b, const kp_op *function, kp_value *const *arguments,
                     kp_value **results)
{
    const kp_region *body = function->regions[0];
    kp_map *values = kp_map_create();

    for (uint32_t i = 0; i < body->argument_count; i++)
        kp_map_set(values, body->arguments[i], arguments[i]);
    for (const kp_op *op = body->first; op != body->last; op = op->next) {
        kp_op *clone = kp_build_clone(b, op, values);
        for (uint32_t i = 0; i < clone->region_count; i++)
            kp_region_walk(clone->regions[i], give_location, &clone->location);
    }
    for (uint32_t i = 0; i < function->result_count; i++)
        results[i] = kp_map_get(values, kp_operand(body->last, i));
    kp_map_free(values);
}

void kp_inline_call(kp_op *call, const kp_op *function)
{
    kp_builder b = kp_before(call);
    kp_value **values = kp_allocate(call->operand_count + call->result_count, sizeof(kp_value *));
    kp_value **results = values + call->operand_count;

    for (uint32_t i = 0; i < call->operand_count; i++)
        values[i] = kp_operand(call, i);
    kp_build_inline(&b, function, values, results);
    for (uint32_t i = 0; i < call->result_count; i++)
        kp_value_replace_uses(call->results[i], results[i]);
    kp_op_erase(call);
    kp_free(values);
}

/* A function's measures, with its first `next_call` calls inlined. */
typedef struct summary {
    kp_op *function;
    kp_op **calls;
    size_t next_call;
    uint64_t size;
    uint32_t height;
} summary;

typedef struct survey {
    kp_step *step;
    kp_map *of_function;
    summary **all;
    summary **path;
} survey;

static bool collect_call(kp_op *op, void *data)
{
    kp_op ***calls = data;

    if (op->kind == KP_OP_CALL)
        KP_PUSH(*calls, op);
    return false;
}

static void enter(survey *s, kp_op *function)
{
    summary *entered = kp_allocate(1, sizeof *entered);

    entered->function = function;
    entered->size = kp_region_size(function->regions[0]);
    entered->height = kp_region_height(function->regions[0]);
    kp_region_walk(function->regions[0], collect_call, &entered->calls);
    kp_map_set(s->of_function, function, entered);
    KP_PUSH(s->all, entered);
    KP_PUSH(s->path, entered);
}

static void refuse_cycle(survey *s, const kp_op *call, const summary *callee)
{
    kp_text *cycle = kp_text_create();

    for (size_t i = 0; i < kp_array_count(s->path); i++) {
        if (s->path[i] == callee || kp_text_size(cycle) > 0)
            kp_text_format(cycle, "%s -> ", s->path[i]->function->symbol);
    }
    kp_step_refuse(s->step, call, "recursion is not supported: %s%s", kp_text_data(cycle),
                   call->symbol);
    kp_text_free(cycle);
}

static bool count_call(survey *s, summary *caller, const kp_op *call, const summary *callee)
{
    uint64_t limit = kp_step_number(s->step, "limit");
    uint32_t height = kp_region_depth(call->parent) - 1 + callee->height;

    if (callee->next_call < kp_array_count(callee->calls)) {
        refuse_cycle(s, call, callee);
        return false;
    }
    if (__builtin_add_overflow(caller->size, callee->size, &caller->size) || caller->size > limit) {
        kp_step_refuse(s->step, call, "inlining '%s' makes '%s' longer than %" PRIu64 " ops",
                       call->symbol, caller->function->symbol, limit);
        return false;
    }
    if (height >= KP_MAX_NESTING) {
        kp_step_refuse(s->step, call, "inlining '%s' nests loops and branches more than %d deep",
                       call->symbol, KP_MAX_NESTING);
        return false;
    }
    caller->height = height > caller->height ? height : caller->height;
    caller->next_call++;
    return true;
}

static bool measure(survey *s, kp_op *root)
{
    if (!kp_map_get(s->of_function, root))
        enter(s, root);
    while (kp_array_count(s->path) > 0) {
        summary *caller = s->path[kp_array_count(s->path) - 1];
        if (caller->next_call == kp_array_count(caller->calls)) {
            kp_array_truncate(s->path, kp_array_count(s->path) - 1);
            continue;
        }

        kp_op *call = caller->calls[caller->next_call];
        kp_op *function = kp_ir_find(kp_op_ir(call), call->symbol);
        if (!function || !function->regions[0]->first) {
            kp_step_refuse(s->step, call, "call of '%s', which is declared but not defined",
                           call->symbol);
            return false;
        }
        const summary *callee = kp_map_get(s->of_function, function);
        if (!callee)
            enter(s, function);
        else if (!count_call(s, caller, call, callee))
            return false;
    }
    return true;
}

static bool is_kept(kp_step *step, const kp_op *op)
{
    return kp_op_is_kernel(op) || kp_op_is_program(op) ||
           (op->kind == KP_OP_FUNCTION && kp_step_number(step, "all"));
}

static bool can_inline(kp_step *step, kp_ir *ir)
{
    survey s = {.step = step, .of_function = kp_map_create()};
    bool is_possible = true;

    for (kp_op *op = ir->body.first; op && is_possible; op = op->next)
        is_possible = !is_kept(step, op) || measure(&s, op);
    for (size_t i = 0; i < kp_array_count(s.all); i++) {
        kp_array_free(s.all[i]->calls);
        kp_free(s.all[i]);
    }
    kp_array_free(s.all);
    kp_array_free(s.path);
    kp_map_free(s.of_function);
    return is_possible;
}

static bool expand_calls(kp_region *region)
{
    bool changed = false;

    for (kp_op *op = region->first; op;) {
        if (op->kind == KP_OP_CALL) {
            kp_op *previous = op->previous;
            kp_inline_call(op, kp_ir_find(region->ir, op->symbol));
            op = previous ? previous->next : region->first;
            changed = true;
            continue;
        }
        for (uint32_t i = 0; i < op->region_count; i++)
            changed |= expand_calls(op->regions[i]);
        op = op->next;
    }
    return changed;
}

static kp_outcome run(kp_step *step, kp_ir *ir)
{
    kp_outcome linked = kp_link_math_calls(ir, kp_step_error(step));
    bool changed = linked == KP_CHANGED;

    if (linked == KP_FAILED || !can_inline(step, ir))
        return KP_FAILED;
    KP_EACH_OP (op, &ir->body) {
        if (is_kept(step, op))
            changed |= expand_calls(op->regions[0]);
    }
    KP_EACH_OP (op, &ir->body) {
        if (op->kind == KP_OP_FUNCTION && !is_kept(step, op)) {
            kp_op_erase(op);
            changed = true;
        }
    }
    return kp_changed_if(changed);
}

const kp_pass kp_pass_inline = {
    .size = sizeof(kp_pass),
    .name = "inline",
    .summary = "Inlines all calls into the entry points and, unless all=1, drops other functions",
    .run_module = run,
    .options = (const char *const[]){"limit=1000000", "all=0", NULL},
};
