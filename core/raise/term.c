/* Makes terms, keeps them unique, and substitutes in them. */
#include "raise/term.h"

#include <string.h>

enum { MOST_TERMS = 200000, MOST_WORK = 400000000, TERM_WORK = 200, MANY_LOADS = 1 << 20 };
enum { MOST_HEIGHT = 1000 }; /* so that functions may recurse over terms */

/* An address from a wider number than this is outside every buffer. */
#define DATA_LIMIT (INT64_C(1) << 40)

void kp_algebra_open(kp_algebra *a)
{
    *a = (kp_algebra){.arena = kp_arena_create(),
                      .terms = kp_map_create(),
                      .bounds = kp_map_create(),
                      .work = a->work};
    a->yes = kp_constant(a, KP_I1, 1);
    a->no = kp_constant(a, KP_I1, 0);
    a->context = a->yes;
}

void kp_algebra_close(kp_algebra *a)
{
    kp_map_free(a->bounds);
    kp_map_free(a->terms);
    kp_arena_free(a->arena);
}

void kp_refuse(kp_algebra *a, const char *format, ...)
{
    va_list list;

    if (a->refusal)
        return;
    kp_text *text = kp_text_create();
    va_start(list, format);
    kp_text_format_list(text, format, list);
    va_end(list);
    a->refusal = kp_arena_copy(a->arena, kp_text_data(text), kp_text_size(text));
    a->refused = a->op;
    kp_text_free(text);
}

bool kp_spend(kp_algebra *a, uint64_t work)
{
    a->work += work;
    if (a->work > MOST_WORK || a->term_count > MOST_TERMS)
        kp_refuse(a, "takes the analysis past its limit of work");
    return !a->refusal;
}

bool kp_terms_have(kp_terms list, const kp_term *term)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.at[i] == term)
            return true;
    }
    return false;
}

bool kp_terms_meet(kp_terms left, kp_terms right)
{
    for (uint32_t i = 0; i < left.count; i++) {
        if (kp_terms_have(right, left.at[i]))
            return true;
    }
    return false;
}

bool kp_terms_within(kp_terms part, kp_terms whole)
{
    for (uint32_t i = 0; i < part.count; i++) {
        if (!kp_terms_have(whole, part.at[i]))
            return false;
    }
    return true;
}

static kp_terms copy_with_room(kp_algebra *a, kp_terms list, uint32_t room)
{
    kp_term **at = (kp_term **)kp_arena_allocate(a->arena, list.count + room, sizeof(kp_term *));

    for (uint32_t i = 0; i < list.count; i++)
        at[i] = list.at[i];
    return (kp_terms){at, list.count};
}

kp_terms kp_terms_join(kp_algebra *a, kp_terms left, kp_terms right)
{
    kp_terms joined = copy_with_room(a, left, right.count);

    for (uint32_t i = 0; i < right.count; i++) {
        if (!kp_terms_have(joined, right.at[i]))
            joined.at[joined.count++] = right.at[i];
    }
    return joined;
}

kp_terms kp_terms_without(kp_algebra *a, kp_terms list, kp_terms dropped)
{
    kp_terms kept = copy_with_room(a, (kp_terms){0}, list.count);

    for (uint32_t i = 0; i < list.count; i++) {
        if (!kp_terms_have(dropped, list.at[i]))
            kept.at[kept.count++] = list.at[i];
    }
    return kept;
}

double kp_points(kp_terms axes)
{
    double points = 1;

    for (uint32_t i = 0; i < axes.count; i++)
        points *= axes.at[i]->depth ? 1 : (double)axes.at[i]->number;
    return points;
}

static void bound_sum(kp_algebra *a, kp_term *term)
{
    __int128 low = term->number;
    __int128 high = term->number;

    for (uint32_t i = 0; i < term->operands.count; i++) {
        const kp_term *atom = term->operands.at[i];
        __int128 factor = term->factors[i];
        low += factor * (factor > 0 ? atom->low : atom->high);
        high += factor * (factor > 0 ? atom->high : atom->low);
    }
    if (low < -KP_INDEX_LIMIT || high > KP_INDEX_LIMIT) {
        kp_refuse(a, "has an index that may pass 2^61");
        return;
    }
    term->low = (int64_t)low;
    term->high = (int64_t)high;
}

static void bound(kp_algebra *a, kp_term *term)
{
    kp_term **x = term->operands.at;

    if (term->form == KP_TERM_SUM) {
        bound_sum(a, term);
    } else if (term->form == KP_TERM_AXIS) {
        term->high = term->number - 1;
    } else if (term->form == KP_TERM_QUOTIENT) {
        term->low = kp_floor_divide(x[0]->low, term->number);
        term->high = kp_floor_divide(x[0]->high, term->number);
    } else if (term->form == KP_TERM_LEAST) {
        term->low = x[0]->low < x[1]->low ? x[0]->low : x[1]->low;
        term->high = x[0]->high < x[1]->high ? x[0]->high : x[1]->high;
    } else if (x && kp_term_is(term, KP_OP_ZEXT)) {
        term->high = (int64_t)kp_low_bits(kp_type_bits(x[0]->type));
    } else {
        uint32_t bits = kp_type_bits(term->type);
        term->low = bits < 64 ? -(INT64_C(1) << (bits - 1)) : -DATA_LIMIT;
        term->high = -term->low - 1;
    }
}

static kp_terms bound_axes(const kp_term *reduction)
{
    return (kp_terms){reduction->operands.at + 2, reduction->operands.count - 2};
}

static void inherit(kp_algebra *a, kp_term *term)
{
    term->loads = term->form == KP_TERM_LOAD;
    term->carried = term->form == KP_TERM_CARRIED ? UINT64_C(1) << term->number : 0;
    for (uint32_t i = 0; i < term->operands.count; i++) {
        const kp_term *operand = term->operands.at[i];
        if (!kp_terms_within(operand->axes, term->axes))
            term->axes = kp_terms_join(a, term->axes, operand->axes);
        term->carried |= operand->carried;
        term->depth = operand->depth > term->depth ? operand->depth : term->depth;
        term->height = operand->height < term->height ? term->height : operand->height + 1;
        term->loads += operand->loads;
        term->loads = term->loads < MANY_LOADS ? term->loads : MANY_LOADS;
    }
    if (term->height > MOST_HEIGHT)
        kp_refuse(a, "ends a chain of more than %d ops", MOST_HEIGHT);
    if (term->form == KP_TERM_REDUCE)
        term->axes = kp_terms_without(a, term->axes, bound_axes(term));
}

kp_term *kp_intern(kp_algebra *a, kp_term fields)
{
    uint64_t head[] = {fields.form,
                       fields.kind,
                       fields.flags,
                       fields.type,
                       (uint64_t)fields.number,
                       (uint64_t)fields.tag,
                       (uintptr_t)fields.object};
    size_t count = fields.operands.count;
    kp_text *key = kp_text_create();

    kp_text_append(key, head, sizeof head);
    if (count)
        kp_text_append(key, (const void *)fields.operands.at, count * sizeof(kp_term *));
    if (fields.factors)
        kp_text_append(key, fields.factors, count * sizeof(int64_t));
    kp_term *term = kp_map_find(a->terms, kp_text_data(key), kp_text_size(key));
    if (!term) {
        term = kp_arena_allocate(a->arena, 1, sizeof *term);
        *term = fields;
        term->id = a->term_count++;
        term->origin = a->op;
        term->operands = copy_with_room(a, fields.operands, 0);
        if (fields.factors)
            term->factors = memcpy(kp_arena_allocate(a->arena, count + 1, sizeof(int64_t)),
                                   fields.factors, count * sizeof(int64_t));
        if (term->form == KP_TERM_AXIS)
            term->axes = copy_with_room(a, KP_TERMS(term), 0);
        else
            inherit(a, term);
        bound(a, term);
        kp_map_insert(a->terms, kp_text_data(key), kp_text_size(key), term);
    }
    kp_text_free(key);
    kp_spend(a, TERM_WORK);
    return term;
}

kp_term *kp_with_operands(kp_algebra *a, const kp_term *model, kp_terms operands)
{
    return kp_intern(a, (kp_term){model->form, model->kind, model->flags, model->type,
                                  model->number, .object = model->object, .operands = operands,
                                  .depth = model->depth});
}

kp_term *kp_new_axis(kp_algebra *a, int64_t extent, uint32_t depth)
{
    if (extent <= 1)
        return kp_number(a, 0);
    return kp_intern(
        a, (kp_term){KP_TERM_AXIS, .number = extent, .tag = a->term_count, .depth = depth});
}

kp_term *kp_derived_axis(kp_algebra *a, kp_terms parents, int64_t tag, int64_t extent)
{
    if (extent <= 1)
        return kp_number(a, 0);
    return kp_intern(a, (kp_term){KP_TERM_AXIS, .number = extent, .tag = tag, .operands = parents});
}

kp_term *kp_constant(kp_algebra *a, kp_type type, uint64_t bits)
{
    bits &= kp_low_bits(kp_type_bits(type));
    return kp_intern(a, (kp_term){KP_TERM_CONSTANT, .type = type, .number = (int64_t)bits});
}

kp_term *kp_undefined(kp_algebra *a, kp_type type)
{
    return kp_intern(a, (kp_term){KP_TERM_UNDEFINED, .type = type});
}

kp_term *kp_typed(kp_algebra *a, kp_term *term, kp_type type)
{
    if (term->type)
        return term;
    if (kp_is_number(term))
        return kp_constant(a, type, (uint64_t)term->number);
    return kp_intern(a, (kp_term){KP_TERM_CAST, .type = type, .operands = KP_TERMS(term)});
}

static bool evaluate(const kp_term *term, uint64_t *result)
{
    kp_value values[4] = {[3].type = term->type};
    kp_use uses[3] = {{.value = &values[0]}, {.value = &values[1]}, {.value = &values[2]}};
    kp_op op = {.kind = term->kind,
                .immediate = (uint64_t)term->number,
                .operands = uses,
                .operand_count = term->operands.count,
                .results = (kp_value *[]){&values[3]},
                .result_count = 1};
    uint64_t bits[3];

    for (uint32_t i = 0; i < term->operands.count; i++) {
        if (term->operands.at[i]->form != KP_TERM_CONSTANT)
            return false;
        values[i].type = term->operands.at[i]->type;
        bits[i] = (uint64_t)term->operands.at[i]->number;
    }
    return kp_op_evaluate(&op, bits, result);
}

kp_term *kp_apply(kp_algebra *a, kp_kind kind, uint64_t immediate, uint32_t flags, kp_type type,
                  kp_terms operands)
{
    kp_term **x = operands.at;
    kp_term fields = {KP_TERM_OP,
                      .kind = kind,
                      .flags = flags & ~(KP_FLAG_NO_SIGNED_WRAP | KP_FLAG_NO_UNSIGNED_WRAP),
                      .type = type,
                      .number = (int64_t)immediate,
                      .operands = operands};
    uint64_t bits;

    if (kind == KP_OP_SELECT && operands.count == 3)
        return kp_select(a, x[0], x[1], x[2]);
    if (kind == KP_OP_FEXT) /* so that a widened value has one form */
        fields.flags = 0;
    if (type == KP_I1 && kind == KP_OP_AND)
        return kp_both(a, x[0], x[1]);
    if (type == KP_I1 && kind == KP_OP_OR)
        return kp_either(a, x[0], x[1]);
    if (type == KP_I1 && kind == KP_OP_XOR)
        return kp_select(a, x[0], kp_not(a, x[1]), x[1]);
    if (kind == KP_OP_BITCAST && x[0]->form == KP_TERM_UNDEFINED)
        return kp_undefined(a, type);
    if (kind == KP_OP_BITCAST && kp_term_is(x[0], kind))
        return kp_apply(a, kind, 0, 0, type, x[0]->operands);
    if (kind == KP_OP_BITCAST && x[0]->type == type)
        return x[0];
    return evaluate(&fields, &bits) ? kp_constant(a, type, bits) : kp_intern(a, fields);
}

kp_term *kp_combine(kp_algebra *a, kp_kind kind, kp_term *x, kp_term *y)
{
    bool may_fuse = kind == KP_OP_FADD || kind == KP_OP_FMUL;
    kp_term *identity = kp_identity(a, kind, x->type);

    if (x == identity || y == identity)
        return x == identity ? y : x;
    return kp_apply(a, kind, 0, may_fuse ? KP_FLAG_CONTRACT : 0, x->type, KP_TERMS(x, y));
}

typedef struct substitution {
    kp_algebra *a;
    kp_terms axes;
    kp_terms indices;
    kp_map *images;
} substitution;

static kp_term *image_of(const substitution *s, kp_term *term);

static kp_term *image_of_reduction(const substitution *s, const kp_term *term)
{
    kp_algebra *a = s->a;
    kp_box box = {copy_with_room(a, bound_axes(term), 0), term->operands.at[0], NULL,
                  term->operands.at[1]};

    for (uint32_t i = 0; i < box.axes.count; i++) {
        kp_term *axis = box.axes.at[i];
        bool is_captured = kp_terms_have(s->axes, axis) || kp_terms_have(a->context->axes, axis);
        for (uint32_t j = 0; j < s->indices.count; j++)
            is_captured |= kp_terms_have(s->indices.at[j]->axes, axis);
        if (!is_captured)
            continue;
        kp_term *context = a->context;
        a->context = a->yes;
        box.axes.at[i] = kp_new_axis(a, axis->number, 0);
        box.mask = kp_substitute(a, box.mask, KP_TERMS(axis), KP_TERMS(box.axes.at[i]));
        box.value = kp_substitute(a, box.value, KP_TERMS(axis), KP_TERMS(box.axes.at[i]));
        a->context = context;
    }
    box.mask = image_of(s, box.mask);
    box.value = image_of(s, box.value);
    return kp_reduce(a, term->kind, box);
}

kp_term *kp_rebuild(kp_algebra *a, const kp_term *term, kp_terms operands)
{
    kp_term **x = operands.at;
    kp_term *sum;

    switch (term->form) {
    case KP_TERM_SUM:
        sum = kp_number(a, term->number);
        for (uint32_t i = 0; i < operands.count; i++)
            sum = kp_add(a, sum, term->factors[i], x[i]);
        return sum;
    case KP_TERM_QUOTIENT:
        return kp_quotient(a, x[0], term->number);
    case KP_TERM_LEAST:
        return kp_least(a, x[0], x[1]);
    case KP_TERM_NONNEGATIVE:
        return kp_nonnegative(a, x[0]);
    case KP_TERM_ALL:
        return kp_all(a, operands);
    case KP_TERM_NOT:
        return kp_not(a, x[0]);
    case KP_TERM_CAST:
        return kp_typed(a, x[0], term->type);
    case KP_TERM_REDUCE:
        return kp_reduce(a, term->kind, (kp_box){{x + 2, operands.count - 2}, x[0], NULL, x[1]});
    case KP_TERM_OP:
        return kp_apply(a, term->kind, (uint64_t)term->number, term->flags, term->type, operands);
    default:
        return kp_with_operands(a, term, operands);
    }
}

static kp_term *compute_image(const substitution *s, const kp_term *term)
{
    kp_algebra *a = s->a;

    if (term->form == KP_TERM_REDUCE)
        return image_of_reduction(s, term);
    if (kp_term_is(term, KP_OP_SELECT)) {
        kp_term *condition = image_of(s, term->operands.at[0]);
        if (condition->form == KP_TERM_CONSTANT)
            return image_of(s, term->operands.at[condition == a->yes ? 1 : 2]);
    }
    kp_terms operands = copy_with_room(a, term->operands, 0);
    for (uint32_t i = 0; i < operands.count; i++)
        operands.at[i] = image_of(s, operands.at[i]);
    return kp_rebuild(a, term, operands);
}

static kp_term *image_of(const substitution *s, kp_term *term)
{
    if (s->a->refusal || !kp_terms_meet(term->axes, s->axes))
        return term;

    kp_term *image = kp_map_get(s->images, term);
    if (!image) {
        const kp_op *op = s->a->op;
        s->a->op = term->form == KP_TERM_OP || term->form == KP_TERM_CARRIED ? term->origin : op;
        image = compute_image(s, term);
        s->a->op = op;
        kp_map_set(s->images, term, image);
    }
    return image;
}

kp_term *kp_substitute(kp_algebra *a, kp_term *term, kp_terms axes, kp_terms indices)
{
    substitution s = {a, axes, indices, kp_map_create()};

    for (uint32_t i = 0; i < axes.count; i++) {
        if (axes.at[i]->form == KP_TERM_AXIS)
            kp_map_set(s.images, axes.at[i], indices.at[i]);
    }
    term = image_of(&s, term);
    kp_map_free(s.images);
    return term;
}
