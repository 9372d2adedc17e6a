/* Holds the elements of tensors of 2-bit and 4-bit integers in bytes, so that the IR needs no such
 * types. Each byte has its element's value, and an op that may leave that range is wrapped back. */
#include "stablehlo/build.h"
#include "stablehlo/parse.h"

typedef struct widener {
    kp_parser *p;
    kp_map *widths; /* of each narrow value */
} widener;

/* 0 unless the value is narrow. */
static uint32_t width_of(const widener *w, const kp_value *value)
{
    return (uint32_t)(uintptr_t)kp_map_get(w->widths, value);
}

static void note_width(widener *w, const kp_value *value, uint32_t width)
{
    kp_map_set(w->widths, value, (void *)(uintptr_t)width);
}

static bool retype(widener *w, kp_value *const *values, uint32_t count)
{
    bool found = false;

    for (uint32_t i = 0; i < count; i++) {
        const kp_description *tensor = kp_type_of_family(values[i]->type, KP_FAMILY_TENSOR);
        kp_description bytes = tensor ? *tensor : (kp_description){0};
        uint32_t width = tensor ? kp_narrow_width(tensor->element, &bytes.is_unsigned) : 0;
        if (!width)
            continue;
        bytes.element = KP_I8;
        values[i]->type = kp_type_describe(w->p->ir, &bytes);
        note_width(w, values[i], width);
        found = true;
    }
    return found;
}

static bool retype_op(kp_op *op, void *w)
{
    bool found = retype(w, op->results, op->result_count);

    for (uint32_t i = 0; i < op->region_count; i++)
        found |= retype(w, op->regions[i]->arguments, op->regions[i]->argument_count);
    return found;
}

static kp_value *with(kp_builder *b, kp_kind kind, kp_value *x, int64_t number)
{
    return kp_build_binary(b, kind, x, kp_hlo_bits(b, x->type, (uint64_t)number));
}

/* These two move an element to the top of its byte, and back. */
static kp_value *up(kp_builder *b, kp_value *x, uint32_t width)
{
    return with(b, KP_OP_HLO_SHL, x, 8 - width);
}

static kp_value *down(kp_builder *b, kp_value *x, uint32_t width)
{
    return with(b, kp_tensor_is_unsigned(x->type) ? KP_OP_HLO_USHR : KP_OP_HLO_SSHR, x, 8 - width);
}

static kp_value *wrap(kp_builder *b, kp_value *x, uint32_t width)
{
    return down(b, up(b, x, width), width);
}

/* The uses that it has so far get the wrapped value. */
static void wrap_uses(widener *w, kp_builder *b, kp_value *x)
{
    uint32_t width = width_of(w, x);

    if (!width || !kp_type_is_valid(x->type))
        return;

    kp_value *raised = up(b, x, width);
    kp_value *wrapped = down(b, raised, width);
    kp_value_replace_uses(x, wrapped);
    kp_op_set_operand(raised->op, 0, x);
    note_width(w, wrapped, width);
}

static kp_value *bitcast(kp_builder *b, kp_value *x, kp_type type)
{
    return kp_hlo_op(b, KP_OP_HLO_BITCAST, type, 1, &x);
}

/* Goes through single bits: a row of them for each element, lowest first. */
static kp_value *regroup_bits(kp_builder *b, kp_value *x, uint32_t from, kp_type type, uint32_t to)
{
    int64_t rows[] = {(int64_t)kp_tensor_count(x->type), kp_type_bits(kp_tensor_element(x->type))};
    int64_t room = kp_type_bits(kp_tensor_element(type));
    kp_ir *ir = kp_op_ir(b->region->owner);

    x = kp_hlo_reshape(b, x, (kp_list){rows, 1});
    if (from > 1)
        x = kp_hlo_slice(b, bitcast(b, x, kp_type_tensor(ir, KP_I1, false, 2, rows)), 1, 0, from);
    rows[0] = (int64_t)kp_tensor_count(type);
    rows[1] = to;
    x = kp_hlo_reshape(b, x, (kp_list){rows, 2});
    if (room > to) {
        rows[1] = room - to;
        kp_value *zeros = kp_hlo_bits(b, kp_reshaped(x, (kp_list){rows, 2}), 0);
        rows[1] = room;
        x = kp_hlo_op(b, KP_OP_HLO_CONCATENATE, kp_reshaped(x, (kp_list){rows, 2}),
                      KP_VALUES(x, zeros));
        kp_attribute_set_int(&x->op->attributes, "dimension", 1);
    }
    if (to > 1)
        x = bitcast(
            b, x,
            kp_type_tensor(ir, kp_tensor_element(type), kp_tensor_is_unsigned(type), 1, rows));
    return kp_hlo_reshape(b, x, (kp_list){kp_tensor_shape(type), kp_tensor_rank(type)});
}

static uint32_t true_width(const widener *w, const kp_value *x)
{
    return width_of(w, x) ? width_of(w, x) : kp_type_bits(kp_tensor_element(x->type));
}

static void replace(widener *w, kp_op *op, kp_value *value)
{
    note_width(w, value, width_of(w, op->results[0]));
    kp_op_replace(op, value);
}

static bool widen_bitcast(widener *w, kp_op *op)
{
    kp_builder b = kp_before(op);
    kp_value *result = op->results[0];
    uint32_t from = true_width(w, kp_operand(op, 0));
    uint32_t to = true_width(w, result);

    if (!kp_verify_bitcast_shape(op, w->p->error, from, to))
        return false;

    kp_value *x = regroup_bits(&b, kp_operand(op, 0), from, result->type, to);
    replace(w, op, width_of(w, result) ? wrap(&b, x, to) : x);
    return true;
}

/* For the ops whose results depend on where the element ends; else NULL. */
static kp_value *compute_at_top(kp_builder *b, const kp_op *op, uint32_t width)
{
    kp_value *x = kp_operand(op, 0);

    switch (op->kind) {
    case KP_OP_HLO_SSHR:
    case KP_OP_HLO_USHR:
        return down(b, kp_build_binary(b, op->kind, up(b, x, width), kp_operand(op, 1)), width);
    case KP_OP_HLO_MUL_HIGH:
        return kp_build_binary(b, op->kind, up(b, x, width), kp_operand(op, 1));
    case KP_OP_HLO_LEADING_ZEROS:
        x = with(b, KP_OP_HLO_OR, up(b, x, width), 0xff >> width);
        return wrap(b, kp_build_unary(b, op->kind, x), width);
    case KP_OP_HLO_POPULATION:
        return wrap(b, kp_build_unary(b, op->kind, up(b, x, width)), width);
    case KP_OP_HLO_CONVERT:
        if (!kp_type_is_float(kp_tensor_element(x->type)))
            return NULL;
        x = kp_hlo_convert(b, x, op->results[0]->type);
        if (kp_tensor_is_unsigned(x->type))
            return with(b, KP_OP_HLO_MINIMUM, x, (1 << width) - 1);
        x = with(b, KP_OP_HLO_MINIMUM, x, (1 << (width - 1)) - 1);
        return with(b, KP_OP_HLO_MAXIMUM, x, -(1 << (width - 1)));
    default:
        return NULL;
    }
}

static bool gives_any_type(const kp_op *op)
{
    static const kp_kind kinds[] = {
        KP_OP_HLO_CONSTANT,    KP_OP_HLO_IOTA,        KP_OP_HLO_CONVERT,    KP_OP_HLO_DOT,
        KP_OP_HLO_DOT_GENERAL, KP_OP_HLO_CONVOLUTION, KP_OP_HLO_RANDOM_BITS};

    for (size_t i = 0; i < KP_COUNT_OF(kinds); i++) {
        if (kinds[i] == op->kind)
            return true;
    }
    return false;
}

/* The verifier sees only bytes, and so cannot tell. */
static bool verify_widths(const widener *w, const kp_op *op)
{
    bool are_all_data = kp_tensor_info_of(op->kind)->elements || !op->result_count ||
                        op->kind == KP_OP_HLO_CONCATENATE;
    uint32_t count = are_all_data ? op->operand_count : op->operand_count > 0;
    const kp_value *first = NULL;

    for (uint32_t i = 0; i < count + (op->result_count > 0); i++) {
        const kp_value *x = i < count ? kp_operand(op, i) : op->results[0];
        if (kp_tensor_element(x->type) != KP_I8)
            continue;
        first = first ? first : x;
        if (width_of(w, x) != width_of(w, first))
            return kp_op_reject(op, w->p->error, "mixes integers of %u and %u bits",
                                true_width(w, first), true_width(w, x));
    }
    return true;
}

/* Whether it has a narrow operand or result, and only types that the rules can look at. */
static bool is_narrow_op(const widener *w, const kp_op *op)
{
    bool is_narrow = false;

    for (uint32_t i = 0; i < op->operand_count + op->result_count; i++) {
        const kp_value *x =
            i < op->operand_count ? kp_operand(op, i) : op->results[i - op->operand_count];
        if (!kp_type_is_tensor(x->type) || !kp_type_is_valid(x->type))
            return false;
        is_narrow |= width_of(w, x) != 0;
    }
    return is_narrow;
}

static bool widen_tensor_op(widener *w, kp_op *op)
{
    kp_builder b = kp_before(op);

    if (op->kind == KP_OP_HLO_BITCAST && op->operand_count == 1 && op->result_count == 1)
        return widen_bitcast(w, op);
    if (!kp_op_verify_alone(op, w->p->error) || (!gives_any_type(op) && !verify_widths(w, op)))
        return false;
    if (!gives_any_type(op) && !kp_tensor_info_of(op->kind)->elements)
        return true;

    kp_value *result = op->results[op->result_count - 1];
    kp_value *exact = width_of(w, result) && op->operand_count
                          ? compute_at_top(&b, op, width_of(w, result))
                          : NULL;
    if (exact) {
        replace(w, op, exact);
        return true;
    }
    b = kp_after(op);
    wrap_uses(w, &b, result);
    return true;
}

static bool widen_op(kp_op *op, void *data)
{
    widener *w = data;

    if (w->p->failed)
        return false;
    if (op->kind == KP_OP_FUNCTION && op->region_count && op->regions[0]->first) {
        kp_builder b = kp_before(op->regions[0]->first);
        for (uint32_t i = 0; i < b.region->argument_count; i++)
            wrap_uses(w, &b, b.region->arguments[i]);
    } else if (kp_is_tensor_op(op) && !op->region_count && op->kind != KP_OP_HLO_RETURN &&
               op->parent->owner && is_narrow_op(w, op)) {
        w->p->failed = !widen_tensor_op(w, op);
    }
    return false;
}

void kp_widen_narrow_integers(kp_parser *p)
{
    widener w = {p, kp_map_create()};

    if (!p->failed && kp_region_walk(&p->ir->body, retype_op, &w))
        kp_region_walk(&p->ir->body, widen_op, &w);
    kp_map_free(w.widths);
}
