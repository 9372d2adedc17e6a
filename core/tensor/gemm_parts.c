/* Elements, loops and memory for the strategies of the GEMM generator. */
#include "tensor/gemm_parts.h"

enum { SHARED_ALIGNMENT = 64 };

kp_value *kp_gemm_address(kp_builder *b, const kp_gemm_side *side, kp_value *outer, kp_value *depth)
{
    uint32_t bytes = kp_type_bytes(side->operand->type);
    kp_value *line = CAST(SEXT, side->runs_along_depth ? outer : depth, KP_I64);
    kp_value *start = kp_build_address(b, side->start, BINARY(MUL, line, side->stride), bytes);

    return kp_build_address(b, start, side->runs_along_depth ? depth : outer, bytes);
}

kp_value *kp_gemm_read(kp_builder *b, const kp_gemm_tile *t, const kp_gemm_side *side,
                       kp_value *outer, kp_value *depth)
{
    const kp_gemm_operand *operand = side->operand;
    kp_gemm_index at = {t->batch, side->is_b ? depth : outer, side->is_b ? outer : depth};

    if (side->start)
        return kp_build_load(b, operand->type, kp_gemm_address(b, side, outer, depth), 0);
    return operand->read(b, operand->data, at);
}

kp_value *kp_gemm_widen(kp_builder *b, const kp_gemm_side *side, kp_value *x, kp_type type)
{
    if (kp_type_element(x->type) == type)
        return x;
    if (kp_type_is_float(type))
        return CAST(FEXT, x, type);
    return kp_build_resize(b, x, shaped_like(x, type), !side->operand->is_unsigned);
}

kp_value *kp_gemm_read_if(kp_builder *b, const kp_gemm_tile *t, const kp_gemm_side *side,
                          kp_value *outer, kp_value *depth, kp_type type, kp_value *is_inside)
{
    if (!is_inside)
        return kp_gemm_widen(b, side, kp_gemm_read(b, t, side, outer, depth), type);

    kp_value *zero = kp_build_zero(b, type);
    kp_build_when(b, is_inside);
    kp_value *element = kp_gemm_read_if(b, t, side, outer, depth, type, NULL);
    kp_gemm_close_when(b, 1, &element, &zero);
    return element;
}

static kp_value *is_inside(kp_builder *b, const kp_gemm_side *side, kp_value *outer)
{
    return is_multiple(side->size, side->tile) ? kp_build_int(b, KP_I1, 1)
                                               : IS(outer, SLT, side->extent);
}

void kp_gemm_write(kp_builder *b, const kp_gemm_tile *t, kp_value *row, kp_value *column,
                   kp_value *sum)
{
    bool is_swapped = t->plan->is_swapped;
    kp_gemm_index at = {t->batch, is_swapped ? column : row, is_swapped ? row : column};
    kp_value *has_row = is_inside(b, &t->rows, row);
    kp_op *guard = kp_build_when(b, BINARY(AND, has_row, is_inside(b, &t->columns, column)));

    t->gemm->write(b, t->gemm->data, at, sum);
    kp_builder_after(b, guard);
}

kp_value *kp_gemm_clamp(kp_builder *b, const kp_gemm_side *side, kp_value *outer)
{
    if (is_multiple(side->size, side->tile))
        return outer;
    return BINARY(SMIN, outer, PLUS_INT(side->extent, -1));
}

kp_value *kp_gemm_count_in_tile(kp_builder *b, kp_gemm_number size, kp_value *extent,
                                kp_value *first, uint32_t tile)
{
    if (size.count && is_multiple(size, tile))
        return INDEX(tile);
    return WITH_INT(SMIN, MINUS(extent, first), tile);
}

kp_value *kp_gemm_multiply_add(kp_builder *b, kp_value *x, kp_value *y, kp_value *sum)
{
    if (kp_type_is_float(sum->type))
        return kp_build_value(b, KP_OP_MUL_ADD, sum->type, 0, KP_VALUES(x, y, sum));
    return BINARY(ADD, sum, BINARY(MUL, x, y));
}

kp_value *kp_gemm_add(kp_builder *b, kp_value *x, kp_value *y)
{
    return kp_build_binary(b, kp_type_is_float(x->type) ? KP_OP_FADD : KP_OP_ADD, x, y);
}

kp_value *kp_gemm_shuffle(kp_builder *b, kp_value *x, kp_value *lane)
{
    if (kp_type_bits(x->type) == 32)
        return BINARY(SHUFFLE, x, lane);
    if (kp_type_is_float(x->type))
        return CAST(BITCAST, kp_gemm_shuffle(b, bits_of(b, x), lane), x->type);
    if (x->type != KP_I64)
        return CAST(TRUNCATE, kp_gemm_shuffle(b, CAST(ZEXT, x, KP_I32), lane), x->type);

    kp_value *low = BINARY(SHUFFLE, CAST(TRUNCATE, x, KP_I32), lane);
    kp_value *high = BINARY(SHUFFLE, CAST(TRUNCATE, WITH_INT(USHR, x, 32), KP_I32), lane);
    return BINARY(OR, CAST(ZEXT, low, KP_I64), WITH_INT(SHL, CAST(ZEXT, high, KP_I64), 32));
}

kp_value *kp_gemm_shared(kp_builder *b, uint64_t bytes)
{
    kp_ir *ir = b->region->ir;
    kp_builder top = kp_at_start(&ir->body);
    char *name = kp_format("kp.gemm.%u", kp_ir_value_limit(ir));
    kp_op *global = kp_build_global(&top, name, KP_SPACE_SHARED, bytes, SHARED_ALIGNMENT, NULL);

    kp_free(name);
    return kp_build_address_of(b, global);
}

kp_op *kp_gemm_open_lanes(kp_builder *b)
{
    kp_op *lanes = kp_build_op(b, KP_OP_EACH_THREAD, 0, NULL);

    kp_builder_at_end(b, kp_op_add_region(lanes));
    kp_builder_before(b, kp_build_yield(b, 0, NULL));
    return lanes;
}

kp_value *kp_gemm_open_loop(kp_builder *b, kp_value *lower, kp_value *upper, uint32_t step,
                            uint32_t count, kp_value **values)
{
    kp_region *body = kp_build_for(b, lower, upper, INDEX(step), count, values)->regions[0];

    for (uint32_t i = 0; i < count; i++)
        values[i] = body->arguments[i + 1];
    kp_builder_at_end(b, body);
    return body->arguments[0];
}

void kp_gemm_close_loop(kp_builder *b, uint32_t count, kp_value **values)
{
    kp_op *loop = b->region->owner;

    kp_build_yield(b, count, values);
    for (uint32_t i = 0; i < count; i++)
        values[i] = loop->results[i];
    kp_builder_after(b, loop);
}

void kp_gemm_close_when(kp_builder *b, uint32_t count, kp_value **values,
                        kp_value *const *otherwise)
{
    kp_op *branch = b->region->owner;

    for (uint32_t i = 0; i < count; i++) {
        kp_op_add_operand(branch->regions[0]->last, values[i]);
        kp_op_add_operand(branch->regions[1]->last, otherwise[i]);
        values[i] = kp_op_add_result(branch, values[i]->type);
    }
    kp_builder_after(b, branch);
}
