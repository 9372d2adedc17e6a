/* Generated kernels start in a module of their own, where equal ones print alike. They are named
 * by the hash of that text, so that a name always stands for the same code. */
#include "tensor/lower/draft.h"

#include "store/file.h"

#include <inttypes.h>

kp_op *kp_open_kernel(const kp_op *origin)
{
    kp_ir *ir = kp_ir_create();
    kp_builder b = kp_at_end(&ir->body);

    b.location =
        kp_location_make(ir, kp_location_file(kp_op_ir(origin), origin->location),
                         kp_location_line(origin->location), kp_location_column(origin->location));

    kp_op *kernel = kp_build_function(&b, "draft");
    kp_attribute_set_unit(&kernel->attributes, "kp.kernel");
    kp_attribute_set_unit(&kernel->attributes, "kp.generated");
    return kernel;
}

static bool add_prefix(kp_op *op, void *prefix)
{
    if (op->kind != KP_OP_GLOBAL && op->kind != KP_OP_ADDRESS_OF)
        return false;

    char *name = kp_format("%s.%s", (const char *)prefix, op->symbol);
    kp_op_set_symbol(op, name);
    kp_free(name);
    return true;
}

static void copy_in(kp_ir *program, kp_op *kernel, char *name)
{
    kp_builder b = kp_at_end(&program->body);
    kp_map *values = kp_map_create();

    kp_op_set_symbol(kernel, name);
    kp_region_walk(kernel->parent, add_prefix, name);
    KP_EACH_OP (op, kernel->parent)
        kp_build_clone(&b, op, values);
    kp_map_free(values);
}

const kp_op *kp_adopt_kernel(kp_ir *program, kp_op *kernel, const char *stem, kp_map *adopted)
{
    kp_text *text = kp_text_create();

    kp_ir_print(kp_op_ir(kernel), 0, text);

    kp_hash hash = kp_hash_of(kp_text_data(text), kp_text_size(text));
    kp_op *equal = adopted ? kp_map_find(adopted, &hash, sizeof hash) : NULL;
    char *name = kp_format("%s_%016" PRIx64, stem, hash.low);
    if (!equal && !kp_ir_find(program, name))
        copy_in(program, kernel, name);
    equal = equal ? equal : kp_ir_find(program, name);
    if (adopted)
        kp_map_insert(adopted, &hash, sizeof hash, equal);
    kp_free(name);
    kp_text_free(text);
    return equal;
}

void kp_build_launch(kp_builder *b, const kp_op *kernel, int64_t blocks, kp_value *const *arguments)
{
    uint32_t block[3];

    kp_kernel_fixed_block(kernel, block);

    uint64_t sizes[KP_LAUNCH_SIZES] = {(uint64_t)blocks, 1, 1, block[0], block[1], block[2], 0};
    kp_value *operands[KP_LAUNCH_SIZES];
    for (size_t i = 0; i < KP_LAUNCH_SIZES; i++)
        operands[i] = kp_build_int(b, KP_I64, sizes[i]);

    kp_op *launch = kp_build_op(b, KP_OP_LAUNCH, KP_LAUNCH_SIZES, operands);
    for (size_t i = 0; i < kp_array_count((const void *)arguments); i++)
        kp_op_add_operand(launch, arguments[i]);
    kp_op_set_symbol(launch, kernel->symbol);
}
