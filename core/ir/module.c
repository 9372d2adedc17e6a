/* Modules: their memory, symbols and source locations. */
#include "ir/signature.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMN_BITS = 16, LINE_BITS = 32, FILE_SHIFT = COLUMN_BITS + LINE_BITS };

kp_ir *kp_ir_create(void)
{
    kp_arena *arena = kp_arena_create();
    kp_ir *ir = kp_arena_allocate(arena, 1, sizeof *ir);
    ir->arena = arena;
    ir->body.ir = ir;
    ir->symbols = kp_map_create();
    ir->file_numbers = kp_map_create();
    return ir;
}

kp_ir *kp_ir_clone(const kp_ir *ir)
{
    kp_ir *clone = kp_ir_create();
    kp_builder b = kp_at_end(&clone->body);
    kp_map *values = kp_map_create();

    for (const kp_op *op = ir->body.first; op; op = op->next)
        kp_build_clone(&b, op, values);
    kp_map_free(values);
    return clone;
}

void kp_ir_number_symbols(kp_ir *ir)
{
    uint32_t position = 0;

    KP_EACH_OP (op, &ir->body)
        op->position = position++;
}

static int compare_positions(const void *left, const void *right)
{
    uint32_t a = (*(kp_op *const *)left)->position;
    uint32_t b = (*(kp_op *const *)right)->position;

    return (a > b) - (a < b);
}

kp_ir *kp_ir_extract(const kp_op *function)
{
    kp_op **symbols = kp_reached_symbols(function);
    kp_ir *clone = kp_ir_create();
    kp_builder b = kp_at_end(&clone->body);
    kp_map *values = kp_map_create();

    clone->lender = kp_op_ir(function);
    qsort((void *)symbols, kp_array_count(symbols), sizeof(kp_op *), compare_positions);
    for (size_t i = 0; i < kp_array_count(symbols); i++)
        kp_build_clone(&b, symbols[i], values);
    kp_map_free(values);
    kp_array_free((void *)symbols);
    return clone;
}

void kp_ir_free(kp_ir *ir)
{
    if (!ir)
        return;
    kp_map_free(ir->symbols);
    kp_map_free(ir->types);
    kp_map_free(ir->file_numbers);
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
    if (number > 0 && strcmp(ir->files[number - 1], file) != 0) {
        const size_t *known = kp_map_find(ir->file_numbers, file, strlen(file));
        number = known ? *known : 0;
    }
    if (number == 0) {
        number = kp_array_count(ir->files) + 1;
        if (number > UINT16_MAX)
            return 0;
        KP_PUSH(ir->files, kp_arena_copy(ir->arena, file, strlen(file)));
        kp_map_insert(ir->file_numbers, file, strlen(file),
                      kp_arena_copy(ir->arena, &number, sizeof number));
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
