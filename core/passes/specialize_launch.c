/* Fixes a kernel's grid and the memory behind its pointers. What is no op becomes an attribute. */
#include "passes/specialize.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct launch {
    int64_t grid[3];
    int64_t origin[3];
    uint64_t dimensions;
} launch;

static bool fix_value(kp_op *op, void *data)
{
    const launch *l = data;
    kp_builder b = kp_before(op);

    if (op->kind == KP_OP_GRID_SIZE)
        kp_op_replace(op, kp_build_int(&b, KP_I32, (uint64_t)l->grid[op->immediate]));
    else if (op->kind == KP_OP_GLOBAL_OFFSET)
        kp_op_replace(op, kp_build_int(&b, KP_I64, (uint64_t)l->origin[op->immediate]));
    else if (op->kind == KP_OP_DIMENSIONS)
        kp_op_replace(op, kp_build_int(&b, KP_I32, l->dimensions));
    return false;
}

static bool read_struct(const char **text, kp_attributes *attributes)
{
    kp_text *bytes = kp_text_create();

    for (; isxdigit((unsigned char)(*text)[0]) && isxdigit((unsigned char)(*text)[1]); *text += 2) {
        char byte = (char)strtoul((char[]){(*text)[0], (*text)[1], 0}, NULL, 16);
        kp_text_append(bytes, &byte, 1);
    }
    bool fits = (int64_t)kp_text_size(bytes) == kp_attribute_int(attributes, "kp.by_value", 0);
    kp_attribute_set_bytes(attributes, "kp.data", kp_text_data(bytes), kp_text_size(bytes));
    kp_text_free(bytes);
    return fits;
}

static bool read_memory(const char **text, kp_attributes *attributes)
{
    uint64_t bytes;

    if (kp_attribute_has(attributes, "kp.by_value"))
        return read_struct(text, attributes);
    if (strncmp(*text, "null", strlen("null")) == 0) {
        *text += strlen("null");
        kp_attribute_set_int(attributes, "kp.bytes", -1);
        return true;
    }
    if (!kp_option_read_number(text, 10, &bytes) || bytes >> 48)
        return false;
    kp_attribute_set_int(attributes, "kp.bytes", (int64_t)bytes);
    if (kp_option_skip(text, 'i'))
        kp_attribute_set_unit(attributes, "kp.inner");
    return true;
}

static bool fix_memory(const char *text, const kp_region *body)
{
    for (bool more = *text != '\0'; more; more = kp_option_skip(&text, '+')) {
        uint64_t index;
        if (!kp_option_read_number(&text, 10, &index) || !kp_option_skip(&text, ':') ||
            index >= body->argument_count || !kp_type_is_pointer(body->arguments[index]->type) ||
            !read_memory(&text, &body->arguments[index]->attributes))
            return false;
    }
    return *text == '\0';
}

kp_outcome kp_fix_launch(kp_step *step, kp_op *kernel)
{
    launch l = {.dimensions = kp_step_number(step, "dimensions")};

    if (!*kp_step_option(step, "grid"))
        return KP_UNCHANGED;
    if (!kp_option_read_shape(kp_step_option(step, "grid"), 1, INT32_MAX, l.grid))
        return kp_refuse_option(step, "grid", "XxYxZ, with sizes from 1");
    if (!kp_option_read_shape(kp_step_option(step, "origin"), 0, INT64_MAX, l.origin))
        return kp_refuse_option(step, "origin", "XxYxZ");
    if (!fix_memory(kp_step_option(step, "memory"), kernel->regions[0]))
        return kp_refuse_option(step, "memory", "INDEX:BYTES+INDEX:BYTES..., for pointers");
    kp_region_walk(kernel->parent, fix_value, &l);
    kp_attribute_set_ints(&kernel->attributes, "kp.grid", l.grid, 3);
    kp_attribute_set_int(&kernel->attributes, "kp.dynamic_shared_bytes",
                         (int64_t)(kp_step_number(step, "shared") & UINT32_MAX));
    return KP_CHANGED;
}
