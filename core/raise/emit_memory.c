/* Accesses as slices of a reshaped memory where their strides nest, or else as gathers and
 * scatters. */
#include "raise/cost.h"
#include "raise/emit.h"

#include <stdlib.h>

/* The elements from `base` on, seen in `shape`, of which a slice is wanted. */
typedef struct window {
    kp_terms axes;
    int64_t base;
    int64_t length;
    kp_sizes shape;
    kp_sizes starts;
    kp_sizes sizes;
    kp_sizes reversed;
} window;

static bool fit(window *w, kp_term *index, int64_t base)
{
    int64_t rest = index->low - base;
    int64_t outer = 0;

    *w = (window){.axes = w->axes, .base = base, .length = 1};
    for (uint32_t i = 0; i < w->axes.count; i++) {
        int64_t factor = kp_factor_of(index, w->axes.at[i]);
        int64_t stride = llabs(factor);
        int64_t extent = w->axes.at[i]->number;
        if (outer % stride || (outer && rest / stride + extent > outer / stride))
            return false;
        kp_sizes_add(&w->shape, outer ? outer / stride : extent);
        kp_sizes_add(&w->starts, rest / stride);
        kp_sizes_add(&w->sizes, extent);
        if (factor < 0)
            kp_sizes_add(&w->reversed, i);
        w->length = outer ? w->length : extent * stride;
        rest %= stride;
        outer = stride;
    }
    if (outer > 1) {
        kp_sizes_add(&w->shape, outer);
        kp_sizes_add(&w->starts, rest);
        kp_sizes_add(&w->sizes, 1);
    }
    return true;
}

static bool lies_within(const window *w, int64_t count)
{
    return w->base >= 0 && w->base + w->length <= count;
}

/* Prefers one that starts at a whole row, so that the accesses of a stencil share it. */
static bool find_window(kp_emitter *e, kp_term *index, int64_t count, window *w)
{
    if (!kp_is_affine(index) || index->depth)
        return false;

    kp_terms axes = kp_dimensions(e, index->axes);
    for (uint32_t i = 1; i < axes.count; i++) {
        kp_term *axis = axes.at[i];
        int64_t stride = llabs(kp_factor_of(index, axis));
        for (uint32_t j = i; j && llabs(kp_factor_of(index, axes.at[j - 1])) < stride; j--) {
            axes.at[j] = axes.at[j - 1];
            axes.at[j - 1] = axis;
        }
    }
    int64_t row = axes.count ? llabs(kp_factor_of(index, axes.at[0])) : 1;
    w->axes = axes;
    if (fit(w, index, kp_floor_divide(index->low, row) * row) && lies_within(w, count))
        return true;
    return fit(w, index, index->low) && w->base < count && w->base + w->length > 0 &&
           w->length / 4 <= count;
}

static kp_value *slice(kp_builder *b, kp_value *x, kp_list starts, kp_list sizes)
{
    kp_type type = kp_reshaped(x, sizes);
    kp_sizes limits = {0};
    kp_sizes strides = {0};

    if (type == x->type)
        return x;
    for (uint32_t i = 0; i < sizes.count; i++) {
        kp_sizes_add(&limits, starts.at[i] + sizes.at[i]);
        kp_sizes_add(&strides, 1);
    }
    x = kp_hlo_op(b, KP_OP_HLO_SLICE, type, 1, &x);
    kp_hlo_set_list(x, "start_indices", starts);
    kp_hlo_set_list(x, "limit_indices", KP_LIST_OF(limits));
    kp_hlo_set_list(x, "strides", KP_LIST_OF(strides));
    return x;
}

#define ONE(number) ((kp_list){(int64_t[]){number}, 1})

static kp_value *open_window(kp_builder *b, kp_value *memory, const window *w)
{
    int64_t count = kp_shape_of(memory).at[0];
    int64_t low = w->base < 0 ? -w->base : 0;
    int64_t high = w->base + w->length > count ? w->base + w->length - count : 0;
    kp_value *part = slice(b, memory, ONE(w->base + low), ONE(w->length - low - high));

    if (low || high) {
        kp_value *zero = kp_hlo_bits(b, kp_reshaped(part, (kp_list){0}), 0);
        part =
            kp_hlo_op(b, KP_OP_HLO_PAD, kp_reshaped(part, ONE(w->length)), KP_VALUES(part, zero));
        kp_hlo_set_list(part, "edge_padding_low", ONE(low));
        kp_hlo_set_list(part, "edge_padding_high", ONE(high));
        kp_hlo_set_list(part, "interior_padding", ONE(0));
    }
    return kp_hlo_reshape(b, part, KP_LIST_OF(w->shape));
}

static kp_value *turned(kp_builder *b, kp_value *x, const window *w)
{
    if (!w->reversed.count)
        return x;
    x = kp_hlo_op(b, KP_OP_HLO_REVERSE, x->type, 1, &x);
    kp_hlo_set_list(x, "dimensions", KP_LIST_OF(w->reversed));
    return x;
}

static kp_value *look(kp_builder *b, kp_value *opened, const window *w)
{
    kp_value *part = slice(b, opened, KP_LIST_OF(w->starts), KP_LIST_OF(w->sizes));
    return turned(b, kp_hlo_reshape(b, part, (kp_list){w->sizes.at, w->axes.count}), w);
}

static kp_value *as_elements(kp_emitter *e, kp_value *x, kp_type type)
{
    if (kp_tensor_element(x->type) == type)
        return x;
    return kp_emit_elements(e, &(kp_term){.kind = KP_OP_BITCAST, .type = type}, &x, 1);
}

kp_spread kp_emit_load(kp_emitter *e, const kp_term *load)
{
    kp_value *memory = kp_emit_version(e, (kp_memory_version *)load->object);
    kp_term *index = load->operands.at[0];
    int64_t count = kp_shape_of(memory).at[0];
    window w;

    if (!count)
        return (kp_spread){.value = kp_emit_over(e, kp_undefined(e->a, load->type), (kp_terms){0})};
    if (find_window(e, index, count, &w))
        return (kp_spread){
            as_elements(e, look(e->b, open_window(e->b, memory, &w), &w), load->type), w.axes};

    kp_terms axes = kp_dimensions(e, index->axes);
    kp_value *indices = kp_emit_over(e, kp_index_as_data(e->a, index), axes);
    kp_value *gather =
        kp_hlo_op(e->b, KP_OP_HLO_GATHER, kp_type_over(e, kp_tensor_element(memory->type), axes),
                  KP_VALUES(memory, indices));
    kp_hlo_set_list(gather, "collapsed_slice_dims", ONE(0));
    kp_hlo_set_list(gather, "start_index_map", ONE(0));
    kp_hlo_set_list(gather, "slice_sizes", ONE(1));
    kp_attribute_set_int(&gather->op->attributes, "index_vector_dim", axes.count);
    return (kp_spread){as_elements(e, gather, load->type), axes};
}

static kp_value *update(kp_builder *b, kp_value *whole, kp_value *part, kp_list starts)
{
    kp_value *operands[KP_MAX_RANK + 2] = {whole, part};
    kp_type scalar = kp_type_tensor(whole->attributes.ir, KP_I64, false, 0, starts.at);

    if (whole->type == part->type)
        return part;
    for (uint32_t i = 0; i < starts.count; i++)
        operands[2 + i] = kp_hlo_bits(b, scalar, (uint64_t)starts.at[i]);
    return kp_hlo_op(b, KP_OP_HLO_DYNAMIC_UPDATE_SLICE, whole->type, starts.count + 2, operands);
}

static kp_value *store_in_window(kp_emitter *e, kp_value *memory, kp_box box, kp_kind combine,
                                 const window *w)
{
    kp_type type = kp_tensor_element(memory->type);
    kp_value *value = kp_emit_over(e, box.value, w->axes);
    kp_value *opened = open_window(e->b, memory, w);
    kp_value *old = look(e->b, opened, w);

    if (combine)
        value = kp_emit_elements(e, &(kp_term){.kind = combine, .type = box.value->type},
                                 (kp_value *[]){as_elements(e, old, box.value->type), value}, 2);
    value = as_elements(e, value, type);
    if (box.mask != e->a->yes)
        value = kp_emit_elements(e, &(kp_term){.kind = KP_OP_SELECT, .type = type},
                                 (kp_value *[]){kp_emit_over(e, box.mask, w->axes), value, old}, 3);
    value = kp_hlo_reshape(e->b, turned(e->b, value, w), KP_LIST_OF(w->sizes));
    value = update(e->b, opened, value, KP_LIST_OF(w->starts));
    return update(e->b, memory, kp_hlo_reshape(e->b, value, ONE(w->length)), ONE(w->base));
}

/* An index outside the memory drops its update. */
static kp_value *scatter(kp_emitter *e, kp_value *memory, kp_box box, kp_kind combine)
{
    kp_algebra *a = e->a;
    kp_type type = kp_tensor_element(memory->type);
    kp_terms axes = kp_dimensions(e, box.axes);
    kp_term *index = kp_index_as_data(a, box.index);

    index = kp_select(a, box.mask, index, kp_constant(a, index->type, UINT64_MAX));
    kp_value *indices = kp_emit_over(e, index, axes);
    kp_value *updates = kp_emit_over(e, box.value, axes);
    memory = as_elements(e, memory, box.value->type);

    kp_value *result =
        kp_hlo_op(e->b, KP_OP_HLO_SCATTER, memory->type, KP_VALUES(memory, indices, updates));
    kp_hlo_set_list(result, "inserted_window_dims", ONE(0));
    kp_hlo_set_list(result, "scatter_dims_to_operand_dims", ONE(0));
    kp_attribute_set_int(&result->op->attributes, "index_vector_dim", axes.count);
    kp_attribute_set_int(&result->op->attributes, "unique_indices",
                         !combine && box.mask == a->yes && !box.index->loads &&
                             kp_terms_within(box.axes, box.index->axes));
    kp_emit_combiner(e, result->op, combine);
    e->cost += kp_points(axes) * KP_TRAFFIC_COST;
    return as_elements(e, result, type);
}

/* Atomics that all go to one element are reduced first. */
static void gather_atomics(kp_algebra *a, kp_box *box, kp_kind combine)
{
    kp_terms spare = kp_terms_without(a, box->axes, box->index->axes);
    kp_term *mask = kp_apart_from(a, box->mask, spare);
    kp_terms inner = kp_terms_without(a, kp_conjuncts(a, box->mask), kp_conjuncts(a, mask));

    box->value = kp_reduce(a, combine, (kp_box){spare, kp_all(a, inner), NULL, box->value});
    box->axes = kp_terms_without(a, box->axes, spare);
    box->mask = mask;
}

kp_value *kp_emit_store(kp_emitter *e, kp_memory_version *version, kp_value *before)
{
    int64_t count = kp_shape_of(before).at[0];
    kp_terms order = e->order;
    window w;

    e->a->op = version->op;
    kp_simple_store(e->a, version);

    kp_box box = version->simple;
    if (box.mask == e->a->no || box.value->form == KP_TERM_UNDEFINED || !count || e->a->refusal)
        return before;
    if (version->combine)
        gather_atomics(e->a, &box, version->combine);
    e->order = box.axes;
    e->launches++;
    /* What the store leaves alone is copied. */
    if (kp_points(box.axes) < (double)count)
        e->cost += KP_TRAFFIC_COST * (double)count;

    bool is_slice = kp_terms_within(box.axes, box.index->axes) &&
                    find_window(e, box.index, count, &w) && lies_within(&w, count);
    kp_value *after = is_slice ? store_in_window(e, before, box, version->combine, &w)
                               : scatter(e, before, box, version->combine);
    e->order = order;
    return after;
}
