/* Converts a matrix to another element type or use. That is free where both have one layout, and
 * otherwise goes through shared memory. */
#include "matrix/lowering.h"

#include <string.h>

enum { SCRATCH_ALIGNMENT = 16, LARGEST_BLOCK = 1024 };

kp_value *kp_convert_element(kp_builder *b, kp_value *x, kp_type type, bool is_unsigned)
{
    if (x->type == type)
        return x;
    if (kp_type_is_int(x->type))
        return kp_type_is_int(type) ? kp_build_resize(b, x, type, !is_unsigned)
                                    : kp_build_cast(b, KP_OP_SIGNED_TO_FLOAT, x, type);
    if (x->type != KP_F32)
        return kp_convert_element(b, kp_build_cast(b, KP_OP_FEXT, x, KP_F32), type, is_unsigned);
    return kp_build_cast(b, kp_type_is_int(type) ? KP_OP_FLOAT_TO_SIGNED : KP_OP_FTRUNCATE, x,
                         type);
}

static void convert_all(kp_lowering *l, const kp_tiling *t, kp_type element, kp_value **elements)
{
    for (uint32_t i = 0; i < t->length; i++)
        elements[i] = kp_convert_element(&l->b, elements[i], element, false);
}

static void reorder(const kp_tiling *from, const kp_tiling *to, kp_value **elements)
{
    kp_value *old[KP_LONGEST_MATRIX];

    memcpy((void *)old, (void *)elements, from->length * sizeof(kp_value *));
    for (uint32_t i = 0; i < to->length; i++) {
        for (uint32_t j = 0; j < from->length; j++) {
            if (kp_element_place(to, i) == kp_element_place(from, j))
                elements[i] = old[j];
        }
    }
}

static uint32_t most_threads(const kp_op *kernel)
{
    uint32_t block[3];

    if (kp_kernel_fixed_block(kernel, block))
        return block[0] * block[1] * block[2];
    int64_t bound = kp_attribute_int(&kernel->attributes, "kp.max_block_threads", 0);
    return bound && bound < LARGEST_BLOCK ? (uint32_t)bound : LARGEST_BLOCK;
}

/* Each warp has its own part. All conversions of one size share the variable. */
static kp_value *address_of_scratch(kp_lowering *l, uint32_t bytes)
{
    kp_ir *ir = kp_op_ir(l->function);
    uint32_t warps = (most_threads(l->function) + l->lanes - 1) / l->lanes;
    char *name = kp_format("kp.matrix_scratch.%ux%u", warps, bytes);
    kp_op *scratch = kp_ir_find(ir, name);
    kp_builder outside = kp_at_start(&ir->body);

    if (!scratch)
        scratch = kp_build_global(&outside, name, KP_SPACE_SHARED, (uint64_t)warps * bytes,
                                  SCRATCH_ALIGNMENT, NULL);
    kp_free(name);

    kp_value *index = kp_build_value(&l->b, KP_OP_THREAD_INDEX, KP_I32, 0, 0, NULL);
    kp_value *warp = kp_build_binary_int(&l->b, KP_OP_UDIV, index, l->lanes);
    return kp_build_address(&l->b, kp_build_address_of(&l->b, scratch), warp, bytes);
}

static void pass_through_memory(kp_lowering *l, const kp_tiling *from, const kp_tiling *to,
                                kp_value **elements)
{
    uint32_t columns = kp_matrix_columns(to->type);
    uint32_t line = columns * kp_type_bytes(kp_matrix_element(to->type));
    kp_matrix_memory memory = {address_of_scratch(l, kp_matrix_rows(to->type) * line),
                               kp_build_int(&l->b, KP_I32, columns), false,
                               line < SCRATCH_ALIGNMENT ? line : SCRATCH_ALIGNMENT};

    kp_build_op(&l->b, KP_OP_WARP_BARRIER, 0, NULL);
    kp_lower_access(l, from, memory, true, elements);
    kp_build_op(&l->b, KP_OP_WARP_BARRIER, 0, NULL);
    kp_lower_access(l, to, memory, false, elements);
}

void kp_lower_convert(kp_lowering *l, kp_type from, kp_type to, kp_value **elements)
{
    kp_tiling source = kp_tiling_of(l, from);
    kp_tiling wanted = kp_tiling_of(l, to);
    kp_type element = kp_matrix_element(to);

    if (from == to)
        return;
    if (source.is_known &&
        memcmp(source.lane_bits, wanted.lane_bits, sizeof source.lane_bits) == 0) {
        convert_all(l, &source, element, elements);
        reorder(&source, &wanted, elements);
        return;
    }
    if (element == kp_matrix_element(from)) {
        pass_through_memory(l, &source, &wanted, elements);
        return;
    }

    /* Accumulators of all types share a layout, so the elements change their type there. */
    uint32_t rows = kp_matrix_rows(to);
    uint32_t columns = kp_matrix_columns(to);
    kp_type before = kp_type_matrix(rows, columns, kp_matrix_element(from), KP_MATRIX_ACCUMULATOR);
    kp_lower_convert(l, from, before, elements);
    convert_all(l, &source, element, elements);
    kp_lower_convert(l, kp_type_matrix(rows, columns, element, KP_MATRIX_ACCUMULATOR), to,
                     elements);
}
