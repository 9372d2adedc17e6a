/* Terms as tensors. Indices and conditions are first spelt out in ops on integers. */
#include "raise/cost.h"
#include "raise/emit.h"

enum { MOST_OPERANDS = 3, MOST_NESTING = 4000 };

static uint32_t place_of(kp_terms list, const kp_term *term)
{
    uint32_t place = 0;

    while (place < list.count && list.at[place] != term)
        place++;
    return place;
}

kp_terms kp_dimensions(kp_emitter *e, kp_terms axes)
{
    kp_terms all = kp_terms_join(e->a, e->order, axes);
    kp_terms kept = {.at = all.at};

    for (uint32_t i = 0; i < all.count; i++) {
        if (!all.at[i]->depth && kp_terms_have(axes, all.at[i]))
            kept.at[kept.count++] = all.at[i];
    }
    /* A window onto memory may need one more. */
    if (kept.count >= KP_MAX_RANK || kp_points(kept) > 0x1p50) {
        kp_refuse(e->a, "needs too large a tensor");
        kept.count = kept.count < KP_MAX_RANK ? kept.count : KP_MAX_RANK - 1;
    }
    return kept;
}

kp_type kp_type_over(kp_emitter *e, kp_type element, kp_terms axes)
{
    int64_t shape[KP_MAX_RANK] = {0};

    axes.count = axes.count < KP_MAX_RANK ? axes.count : KP_MAX_RANK;
    for (uint32_t i = 0; i < axes.count; i++)
        shape[i] = axes.at[i]->number;
    return kp_type_tensor(e->ir, element, false, axes.count, shape);
}

kp_value *kp_align(kp_emitter *e, kp_spread spread, kp_terms axes)
{
    kp_type element = kp_tensor_element(spread.value->type);
    kp_terms present = kp_terms_without(e->a, axes, kp_terms_without(e->a, axes, spread.axes));
    kp_value *value = spread.value;
    kp_sizes permutation = {0};
    kp_sizes places = {0};
    bool is_moved = false;

    for (uint32_t i = 0; i < present.count && !e->a->refusal; i++) {
        kp_sizes_add(&permutation, place_of(spread.axes, present.at[i]));
        kp_sizes_add(&places, place_of(axes, present.at[i]));
        is_moved |= permutation.at[i] != i;
    }
    if (is_moved) {
        value = kp_hlo_op(e->b, KP_OP_HLO_TRANSPOSE, kp_type_over(e, element, present), 1, &value);
        kp_hlo_set_list(value, "permutation", KP_LIST_OF(permutation));
    }
    if (present.count == axes.count)
        return value;
    value = kp_hlo_op(e->b, KP_OP_HLO_BROADCAST_IN_DIM, kp_type_over(e, element, axes), 1, &value);
    kp_hlo_set_list(value, "broadcast_dimensions", KP_LIST_OF(places));
    return value;
}

kp_value *kp_emit_over(kp_emitter *e, kp_term *term, kp_terms axes)
{
    if (term->form == KP_TERM_CONSTANT || term->form == KP_TERM_UNDEFINED)
        return kp_hlo_bits(e->b, kp_type_over(e, term->type, axes), (uint64_t)term->number);
    return kp_align(e, kp_emit(e, term), axes);
}

static kp_type type_for(const kp_term *index)
{
    return index->low > INT32_MIN && index->high < INT32_MAX ? KP_I32 : KP_I64;
}

kp_term *kp_index_as_data(kp_algebra *a, kp_term *index)
{
    return kp_typed(a, index, type_for(index));
}

/* No simplification may turn it back into what it spells out. */
static kp_term *plain_op(kp_algebra *a, kp_kind kind, int64_t immediate, kp_type type, kp_terms x)
{
    return kp_intern(
        a, (kp_term){KP_TERM_OP, .kind = kind, .type = type, .number = immediate, .operands = x});
}

static kp_term *resized(kp_algebra *a, kp_term *term, kp_type type)
{
    if (term->type == type)
        return term;
    bool grows = kp_type_bits(type) > kp_type_bits(term->type);
    return plain_op(a, grows ? KP_OP_SEXT : KP_OP_TRUNCATE, 0, type, KP_TERMS(term));
}

static kp_term *spell_quotient(kp_algebra *a, const kp_term *quotient)
{
    int64_t below = quotient->low < 0 ? -quotient->low : 0;
    kp_term *raised = kp_offset(a, quotient->operands.at[0], below * quotient->number);
    kp_type type = quotient->number < INT32_MAX ? type_for(raised) : KP_I64;
    kp_term *divisor = kp_constant(a, type, (uint64_t)quotient->number);

    return kp_combine(
        a, KP_OP_ADD,
        plain_op(a, KP_OP_SDIV, 0, type, KP_TERMS(kp_typed(a, raised, type), divisor)),
        kp_constant(a, type, (uint64_t)-below));
}

static kp_term *spell_index(kp_algebra *a, kp_term *index, kp_type type)
{
    kp_term **x = index->operands.at;

    if (index->form == KP_TERM_QUOTIENT)
        return resized(a, spell_quotient(a, index), type);
    if (index->form == KP_TERM_AXIS)
        return resized(a, kp_index_as_data(a, index), type);
    if (index->form == KP_TERM_LEAST) {
        kp_type wide = type_for(x[0]) == KP_I32 ? type_for(x[1]) : KP_I64;
        return resized(
            a, kp_combine(a, KP_OP_SMIN, kp_typed(a, x[0], wide), kp_typed(a, x[1], wide)), type);
    }
    kp_term *sum = kp_constant(a, type, (uint64_t)index->number);
    for (uint32_t i = 0; i < index->operands.count; i++) {
        kp_term *atom = resized(a, kp_typed(a, x[i], type), type);
        kp_term *factor = kp_constant(a, type, (uint64_t)index->factors[i]);
        sum = kp_combine(a, KP_OP_ADD, sum, kp_combine(a, KP_OP_MUL, atom, factor));
    }
    return sum;
}

static kp_term *spell(kp_algebra *a, kp_term *term)
{
    kp_term **x = term->operands.at;
    kp_term *result = x[0];

    if (term->form == KP_TERM_CAST)
        return spell_index(a, x[0], term->type);
    if (term->form == KP_TERM_NOT)
        return plain_op(a, KP_OP_XOR, 0, KP_I1, KP_TERMS(x[0], a->yes));
    if (term->form == KP_TERM_NONNEGATIVE) {
        result = kp_index_as_data(a, x[0]);
        return plain_op(a, KP_OP_COMPARE, KP_SGE, KP_I1,
                        KP_TERMS(result, kp_constant(a, result->type, 0)));
    }
    for (uint32_t i = 1; i < term->operands.count; i++)
        result = plain_op(a, KP_OP_AND, 0, KP_I1, KP_TERMS(result, x[i]));
    return result;
}

static kp_spread emit_op(kp_emitter *e, const kp_term *term)
{
    kp_terms axes = kp_dimensions(e, term->axes);
    kp_value *x[MOST_OPERANDS] = {0};

    /* An operand that has all the dimensions need not be transposed. */
    for (uint32_t i = term->operands.count; i-- > 0;) {
        kp_term *operand = term->operands.at[i];
        if (operand->axes.count && kp_emit(e, operand).axes.count == axes.count)
            axes = kp_emit(e, operand).axes;
    }
    for (uint32_t i = 0; i < term->operands.count; i++)
        x[i] = kp_emit_over(e, term->operands.at[i], axes);
    e->cost += kp_points(axes) * (kp_op_cost(term->kind) + kp_load_cost(KP_SPACE_GLOBAL));
    e->a->op = term->origin;
    return (kp_spread){kp_emit_elements(e, term, x, term->operands.count), axes};
}

static kp_spread emit_anew(kp_emitter *e, kp_term *term)
{
    kp_value *scalar;

    switch (term->form) {
    case KP_TERM_CONSTANT:
    case KP_TERM_UNDEFINED:
        return (kp_spread){.value = kp_emit_over(e, term, (kp_terms){0})};
    case KP_TERM_SCALAR:
        scalar = kp_map_get(e->scalars, term->object);
        if (!e->is_standard)
            scalar = kp_build_value(e->b, KP_OP_HLO_SPLAT,
                                    kp_type_over(e, term->type, (kp_terms){0}), 0, 1, &scalar);
        return (kp_spread){.value = scalar};
    case KP_TERM_OP:
        return emit_op(e, term);
    case KP_TERM_LOAD:
        return kp_emit_load(e, term);
    case KP_TERM_REDUCE:
        return kp_emit_reduction(e, term);
    case KP_TERM_CAST:
        if (term->operands.at[0]->form == KP_TERM_AXIS && !term->depth &&
            term->type == type_for(term->operands.at[0]))
            return (kp_spread){kp_hlo_iota(e->b, kp_type_over(e, term->type, term->axes), 0),
                               term->axes};
        return kp_emit(e, spell(e->a, term));
    default:
        return kp_emit(e, spell(e->a, term));
    }
}

kp_spread kp_emit(kp_emitter *e, kp_term *term)
{
    kp_spread *spread = kp_map_get(e->spreads, term);
    kp_builder *b = e->b;

    if (spread)
        return *spread;
    if (e->nesting == MOST_NESTING || term->carried)
        kp_refuse(e->a, "ends too long a chain of dependent values");
    if (!kp_spend(e->a, 1))
        return (kp_spread){.value = kp_hlo_bits(b, kp_type_over(e, term->type, (kp_terms){0}), 0)};

    spread = kp_arena_allocate(e->a->arena, 1, sizeof *spread);
    e->b = &e->cursors[term->depth];
    e->nesting++;
    *spread = emit_anew(e, term);
    e->nesting--;
    e->b = b;
    kp_map_set(e->spreads, term, spread);
    return *spread;
}
