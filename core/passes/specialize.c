/* Narrows a module to one kernel, and fixes what a launch has said will not change. */
#include "passes/specialize.h"
#include "ir/signature.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

kp_outcome kp_refuse_option(kp_step *step, const char *name, const char *form)
{
    kp_fail(kp_step_error(step), KP_ERROR_INVALID, "specialize: %s=%s is not of the form %s", name,
            kp_step_option(step, name), form);
    return KP_FAILED;
}

bool kp_option_read_number(const char **text, int base, uint64_t *number)
{
    char *end;

    if (!isxdigit((unsigned char)**text))
        return false;
    errno = 0;
    *number = strtoull(*text, &end, base);
    bool valid = end != *text && errno == 0;
    *text = end;
    return valid;
}

bool kp_option_skip(const char **text, char separator)
{
    bool found = **text == separator;
    *text += found;
    return found;
}

bool kp_option_read_shape(const char *text, int64_t least, int64_t most, int64_t shape[3])
{
    for (int i = 0; i < 3; i++) {
        uint64_t size = (uint64_t)least;
        if (*text &&
            ((i > 0 && !kp_option_skip(&text, 'x')) || !kp_option_read_number(&text, 10, &size)))
            return false;
        if (size < (uint64_t)least || size > (uint64_t)most)
            return false;
        shape[i] = (int64_t)size;
    }
    return *text == '\0';
}

static void keep_only(kp_ir *ir, kp_op *kernel)
{
    kp_op **symbols = kp_reached_symbols(kernel);
    kp_map *reached = kp_map_create();

    kp_state_lay_out(ir);
    for (size_t i = 0; i < kp_array_count(symbols); i++)
        kp_map_set(reached, symbols[i], symbols[i]);
    KP_EACH_OP (op, &ir->body) {
        if (!kp_map_get(reached, op))
            kp_op_erase(op);
        else if (op != kernel) /* One entry point may call another. */
            kp_attribute_remove(&op->attributes,
                                kp_op_is_program(kernel) ? "kp.program" : "kp.kernel");
    }
    kp_map_free(reached);
    kp_array_free((void *)symbols);
}

static bool fix_launch_value(kp_op *op, void *data)
{
    const uint32_t *block = data;
    bool is_size = op->kind == KP_OP_BLOCK_SIZE;

    if (!is_size && (op->kind != KP_OP_THREAD_ID || block[op->immediate] != 1))
        return false;
    kp_builder b = kp_before(op);
    kp_op_replace(op, kp_build_int(&b, KP_I32, is_size ? block[op->immediate] : 0));
    return true;
}

/* Knowing this shows that a row of global ids is aligned, and so cannot wrap. */
static bool clear_global_offset(kp_op *op, void *data)
{
    (void)data;
    if (op->kind != KP_OP_GLOBAL_OFFSET)
        return false;
    kp_builder b = kp_before(op);
    kp_op_replace(op, kp_build_zero(&b, KP_I64));
    return true;
}

static kp_outcome fix_block(kp_step *step, kp_op *kernel)
{
    const char *option = kp_step_option(step, "block");
    uint32_t block[3];
    int64_t shape[3];

    if (*option) {
        if (!kp_option_read_shape(option, 1, INT32_MAX, shape) ||
            shape[0] * shape[1] > INT32_MAX / shape[2])
            return kp_refuse_option(step, "block",
                                    "XxYxZ, with sizes from 1 and under 2^31 in all");
        if (kp_kernel_fixed_block(kernel, block) &&
            (block[0] != shape[0] || block[1] != shape[1] || block[2] != shape[2])) {
            kp_op_fail(kernel, kp_step_error(step), KP_ERROR_INVALID,
                       "kernel '%s' requires a block of %ux%ux%u, not %s", kernel->symbol, block[0],
                       block[1], block[2], option);
            return KP_FAILED;
        }
        kp_attribute_set_ints(&kernel->attributes, "kp.block", shape, 3);
        if (!kp_step_number(step, "offset"))
            kp_region_walk(kernel->parent, clear_global_offset, NULL);
    }
    if (kp_kernel_fixed_block(kernel, block))
        kp_region_walk(kernel->parent, fix_launch_value, block);
    return KP_CHANGED;
}

static kp_outcome fix_constants(kp_step *step, kp_op *kernel)
{
    const char *text = kp_step_option(step, "constants");
    kp_region *body = kernel->regions[0];

    for (bool more = *text != '\0'; more; more = kp_option_skip(&text, '+')) {
        uint64_t index;
        uint64_t bits;
        if (!kp_option_read_number(&text, 10, &index) || !kp_option_skip(&text, ':') ||
            !kp_option_read_number(&text, 16, &bits) || (*text && *text != '+'))
            return kp_refuse_option(step, "constants", "INDEX:HEX+INDEX:HEX...");

        kp_value *parameter = index < body->argument_count ? body->arguments[index] : NULL;
        if (!parameter || kp_type_is_pointer(parameter->type)) {
            kp_op_fail(kernel, kp_step_error(step), KP_ERROR_INVALID,
                       "kernel '%s' has no scalar parameter at index %llu", kernel->symbol,
                       (unsigned long long)index);
            return KP_FAILED;
        }
        kp_builder b = kp_at_start(body);
        kp_value_replace_uses(parameter, kp_build_int(&b, parameter->type, bits));
    }
    return KP_CHANGED;
}

static void note_launch_facts(kp_step *step, kp_op *kernel)
{
    const kp_region *body = kernel->regions[0];
    bool are_distinct = kp_step_number(step, "distinct");

    /* A struct may hold an address that the launch did not see. */
    for (uint32_t i = 0; i < body->argument_count; i++)
        are_distinct &= !kp_attribute_has(&body->arguments[i]->attributes, "kp.by_value");
    if (kp_step_number(step, "most_items") &&
        kp_step_number(step, "most_items") <
            (uint64_t)kp_attribute_int(&kernel->attributes, "kp.most_items", INT64_MAX))
        kp_attribute_set_int(&kernel->attributes, "kp.most_items",
                             (int64_t)kp_step_number(step, "most_items"));
    for (uint32_t i = 0; i < body->argument_count; i++) {
        kp_value *parameter = body->arguments[i];
        if (!kp_type_is_pointer(parameter->type) ||
            kp_type_space(parameter->type) == KP_SPACE_SHARED ||
            kp_attribute_has(&parameter->attributes, "kp.by_value"))
            continue;
        if (kp_step_number(step, "aligned"))
            kp_attribute_set_int(&parameter->attributes, "kp.alignment", KP_LAUNCH_ALIGNMENT);
        if (are_distinct)
            kp_attribute_set_unit(&parameter->attributes, "kp.no_alias");
    }
}

/* With no name, the module's only kernel. */
static kp_op *find_kernel(kp_step *step, kp_ir *ir, const char *name)
{
    kp_op *kernel = kp_ir_find(ir, name);
    size_t count = 0;

    if (kernel && (kp_op_is_kernel(kernel) || kp_op_is_program(kernel)) &&
        kernel->regions[0]->first)
        return kernel;
    if (*name) {
        kp_fail(kp_step_error(step), KP_ERROR_INVALID, "there is no kernel named '%s'", name);
        return NULL;
    }
    KP_EACH_OP (op, &ir->body) {
        if (kp_op_is_kernel(op) && op->regions[0]->first) {
            kernel = op;
            count++;
        }
    }
    if (count == 1)
        return kernel;
    kp_fail(kp_step_error(step), KP_ERROR_INVALID,
            "the module has %zu kernels: name the one to specialize", count);
    return NULL;
}

static kp_outcome run(kp_step *step, kp_ir *ir)
{
    const char *name = kp_step_option(step, "kernel");

    if (!*name && !*kp_step_option(step, "block") && !*kp_step_option(step, "constants"))
        return KP_UNCHANGED;
    kp_op *kernel = find_kernel(step, ir, name);
    if (!kernel)
        return KP_FAILED;
    keep_only(ir, kernel);
    if (kp_op_is_program(kernel))
        return KP_CHANGED;
    note_launch_facts(step, kernel);
    if (kp_fix_launch(step, kernel) == KP_FAILED || fix_block(step, kernel) == KP_FAILED)
        return KP_FAILED;
    return fix_constants(step, kernel);
}

const kp_pass kp_pass_specialize = {
    .size = sizeof(kp_pass),
    .name = "specialize",
    .summary = "Keep one kernel, and fix its block shape and constant arguments",
    .run_module = run,
    .options = (const char *const[]){"kernel=", "block=", "offset=0", "constants=", "aligned=0",
                                     "distinct=0", "most_items=0", "grid=", "origin=",
                                     "dimensions=1", "shared=0", "memory=", NULL},
};
