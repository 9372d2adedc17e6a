/* Modules: their memory, symbols and source locations. */
#include "ir/signature.h"

#include <string.h>

enum { COLUMN_BITS = 16, LINE_BITS = 32, FILE_SHIFT = COLUMN_BITS + LINE_BITS };

kp_ir *kp_ir_create(void)
{
    kp_arena *arena = kp_arena_create();
    kp_ir *ir = kp_arena_allocate(arena, 1, sizeof *ir);
    ir->arena = arena;
    ir->body.ir = ir;
    ir->symbols = kp_map_create();
    return ir;
}

/* `wanted` is NULL for all of the module. */
static kp_ir *clone_into(kp_ir *clone, const kp_ir *ir, const kp_map *wanted)
{
    kp_builder b = kp_at_end(&clone->body);
    kp_map *values = kp_map_create();

    for (const kp_op *op = ir->body.first; op; op = op->next) {
        if (!wanted || kp_map_get(wanted, op))
            kp_build_clone(&b, op, values);
    }
    kp_map_free(values);
    return clone;
}

kp_ir *kp_ir_clone(const kp_ir *ir)
{
    return clone_into(kp_ir_create(), ir, NULL);
}

kp_ir *kp_ir_extract(const kp_op *function)
{
    kp_op **symbols = kp_reached_symbols(function);
    kp_map *wanted = kp_map_create();
    kp_ir *clone = kp_ir_create();

    for (size_t i = 0; i < kp_array_count(symbols); i++)
        kp_map_set(wanted, symbols[i], symbols[i]);
    clone->lender = kp_op_ir(function);
    clone_into(clone, clone->lender, wanted);
    kp_map_free(wanted);
    kp_array_free((void *)symbols);
    return clone;
}

void kp_ir_free(kp_ir *ir)
{
    if (!ir)
        return;
    kp_map_free(ir->symbols);
    kp_map_free(ir->types);
    kp_array_free(ir->files);
    kp_arena_free(ir->arena);
}

kp_region *kp_ir_body(const kp_ir *ir)
{
    return &ir->body.ir->body;
}

kp_op *kp_ir_find(const kp_ir *ir, const char *symbol)
{
    kp_op *op = kp_map_find(ir->symbols, symbol, strlen(symbol));
    /* Entries outlast erasing and renaming. */
    return op && op->parent && strcmp(op->symbol, symbol) == 0 ? op : NULL;
}

uint32_t kp_ir_value_limit(const kp_ir *ir)
{
    return ir->value_limit;
}

uint32_t kp_ir_capacity(uint32_t count)
{
    return count <= 1 ? count : UINT32_C(2) << (31 - __builtin_clz(count - 1));
}

void *kp_ir_grow(kp_ir *ir, void *array, uint32_t count, size_t element_size)
{
    if (count < kp_ir_capacity(count))
        return array;
    void *grown = kp_arena_allocate(ir->arena, kp_ir_capacity(count + 1), element_size);
    return count ? memcpy(grown, array, count * element_size) : grown;
}

kp_location kp_location_make(kp_ir *ir, const char *file, uint32_t line, uint32_t column)
{
    if (!file)
        return 0;

    size_t number = kp_array_count(ir->files);
    while (number > 0 && strcmp(ir->files[number - 1], file) != 0)
        number--;
    if (number == 0) {
        number = kp_array_count(ir->files) + 1;
        if (number > UINT16_MAX)
            return 0;
        KP_PUSH(ir->files, kp_arena_copy(ir->arena, file, strlen(file)));
    }
    return (uint64_t)number << FILE_SHIFT | (uint64_t)line << COLUMN_BITS |
           (column <= UINT16_MAX ? column : 0);
}

const char *kp_location_file(const kp_ir *ir, kp_location location)
{
    return location ? ir->files[(location >> FILE_SHIFT) - 1] : NULL;
}

uint32_t kp_location_line(kp_location location)
{
    return (uint32_t)(location >> COLUMN_BITS);
}

uint32_t kp_location_column(kp_location location)
{
    return (uint16_t)location;
}
