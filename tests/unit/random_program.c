/* Builds random functions. Operands are mostly recent values, so that ops form patterns. */
#include "random_program.h"

#include <math.h>

#define PICK(g, array) (array)[below(g, KP_COUNT_OF(array))]

enum { MAX_DEPTH = 3, MAX_CARRIED = 2, RETURNED = 16 };

typedef struct generator {
    uint64_t state;
    kp_builder b;
    kp_value **values; /* those in scope */
    kp_type favourite;
    int depth;
} generator;

static const kp_type integers[] = {KP_I1, KP_I8, KP_I16, KP_I32, KP_I32, KP_I32, KP_I64, KP_I64};
static const kp_type floats[] = {KP_F16, KP_BF16, KP_F32, KP_F32, KP_F64};

uint64_t random_next(uint64_t *state)
{
    uint64_t mixed = *state += UINT64_C(0x9e3779b97f4a7c15);

    mixed = (mixed ^ (mixed >> 32)) * UINT64_C(0xd6e8feb86659fd93);
    mixed = (mixed ^ (mixed >> 32)) * UINT64_C(0xd6e8feb86659fd93);
    return mixed ^ (mixed >> 32);
}

uint64_t random_bits(uint64_t *state, kp_type type)
{
    static const double numbers[] = {0, -0.0, 1, -1, 2, 0.5, 3, 0x1p127, 0x1p-140, INFINITY, NAN};
    uint32_t bits = kp_type_bits(type);
    uint64_t choice = random_next(state) % 8;
    uint64_t any = random_next(state);
    uint64_t corner = UINT64_C(1) << ((any >> 8) % (bits < 64 ? bits + 1 : bits));

    if (choice == 0)
        return any & kp_low_bits(bits);
    if (kp_type_is_float(type))
        return kp_float_to_bits(type, numbers[any % KP_COUNT_OF(numbers)]);
    if (choice <= 2)
        corner = UINT64_C(1) << (any & 256 || bits < 64 ? bits - 1 : 31 + ((any >> 9) & 1));
    if (choice <= 4)
        return ((any & 16 ? -corner : corner) + (any % 3) - 1) & kp_low_bits(bits);
    return ((any % 11) - 2) & kp_low_bits(bits);
}

static size_t below(generator *g, size_t limit)
{
    return random_next(&g->state) % limit;
}

static kp_value *keep(generator *g, kp_value *value)
{
    KP_PUSH(g->values, value);
    return value;
}

static kp_value *constant(generator *g, kp_type type)
{
    return kp_build_int(&g->b, type, random_bits(&g->state, type));
}

static kp_value *existing(generator *g, kp_type type)
{
    kp_value *found = NULL;

    for (size_t i = kp_array_count(g->values); i-- > 0 && (!found || below(g, 2));) {
        while (i > 0 && g->values[i]->type != type)
            i--;
        if (g->values[i]->type == type)
            found = g->values[i];
    }
    if (found || !kp_type_lanes(type))
        return found ? found : constant(g, type);
    return kp_build_broadcast(&g->b, existing(g, kp_type_element(type)), RANDOM_LANES);
}

static kp_value *operand(generator *g, kp_type type)
{
    return below(g, 5) < 2 ? constant(g, type) : existing(g, type);
}

static kp_type some_int(generator *g)
{
    return below(g, 3) ? g->favourite : PICK(g, integers);
}

static kp_type maybe_vector(generator *g, kp_type type)
{
    return kp_type_vector(type, below(g, 8) ? 0 : RANDOM_LANES);
}

static void add_arithmetic(generator *g)
{
    static const kp_kind kinds[] = {KP_OP_ADD,  KP_OP_ADD,  KP_OP_ADD,  KP_OP_ADD,  KP_OP_ADD,
                                    KP_OP_SUB,  KP_OP_SUB,  KP_OP_MUL,  KP_OP_MUL,  KP_OP_SDIV,
                                    KP_OP_UDIV, KP_OP_SREM, KP_OP_UREM, KP_OP_AND,  KP_OP_AND,
                                    KP_OP_OR,   KP_OP_XOR,  KP_OP_SHL,  KP_OP_SHL,  KP_OP_SSHR,
                                    KP_OP_USHR, KP_OP_SMIN, KP_OP_SMAX, KP_OP_UMIN, KP_OP_UMAX};
    kp_kind kind = PICK(g, kinds);
    kp_type type = maybe_vector(g, some_int(g));
    kp_value *x = below(g, 8) ? existing(g, type) : constant(g, type);
    kp_value *y = operand(g, type);

    if ((kind == KP_OP_SHL || kind == KP_OP_SSHR || kind == KP_OP_USHR) && below(g, 4))
        y = kp_build_int(&g->b, type, below(g, 2) ? below(g, 4) : kp_type_bits(type) / 2);
    kp_op *op = keep(g, kp_build_binary(&g->b, kind, x, y))->op;
    if (kp_has_trait(op, KP_TRAIT_WRAP_FLAGS) && below(g, 2))
        op->flags = 1 + (uint32_t)below(g, 3);
}

static void add_unary(generator *g)
{
    static const kp_kind kinds[] = {KP_OP_ABS, KP_OP_LEADING_ZEROS, KP_OP_TRAILING_ZEROS,
                                    KP_OP_POPULATION, KP_OP_REVERSE_BITS};
    kp_kind kind = PICK(g, kinds);

    if (below(g, 2))
        keep(g, kp_build_not(&g->b, existing(g, KP_I1)));
    else
        keep(g, kp_build_unary(&g->b, kind, existing(g, some_int(g))));
}

static void add_resize(generator *g)
{
    kp_value *x = existing(g, maybe_vector(g, some_int(g)));
    kp_type type = kp_type_vector(PICK(g, integers), kp_type_lanes(x->type));

    keep(g, kp_build_resize(&g->b, x, type, below(g, 2)));
}

static void add_choice(generator *g)
{
    kp_type type = maybe_vector(g, some_int(g));
    kp_value *x = operand(g, type);
    kp_value *y = operand(g, type);

    if (below(g, 3) == 0) {
        keep(g, kp_build_select(&g->b, existing(g, KP_I1), x, y));
        return;
    }
    kp_value *test = keep(g, kp_build_compare(&g->b, (uint32_t)below(g, KP_UGE + 1), x, y));
    bool swaps = below(g, 2);
    if (below(g, 3) == 0)
        keep(g, kp_build_select(&g->b, test, swaps ? y : x, swaps ? x : y));
}

static void add_float(generator *g)
{
    static const kp_kind kinds[] = {KP_OP_FADD, KP_OP_FSUB,     KP_OP_FMUL,     KP_OP_FDIV,
                                    KP_OP_FMIN, KP_OP_FMAXIMUM, KP_OP_FNEG,     KP_OP_COPYSIGN,
                                    KP_OP_FNEG, KP_OP_FABS,     KP_OP_FCOMPARE, KP_OP_FMA};
    kp_kind kind = PICK(g, kinds);
    kp_type type = below(g, 3) ? KP_F32 : PICK(g, floats);
    kp_value *x[3];

    for (int i = 0; i < 3; i++)
        x[i] = operand(g, type);
    if (below(g, 6) == 0) {
        kind = below(g, 2) ? KP_OP_SIGNED_TO_FLOAT : KP_OP_UNSIGNED_TO_FLOAT;
        keep(g, kp_build_cast(&g->b, kind, existing(g, some_int(g)), type));
    } else if (kind == KP_OP_FCOMPARE) {
        keep(g, kp_build_compare(&g->b, (uint32_t)below(g, KP_FLOAT_TRUE + 1), x[0], x[1]));
    } else {
        uint32_t count =
            kp_op_table[kind].form == KP_FORM_FLOAT_UNARY ? 1 : 2 + (kind == KP_OP_FMA);
        keep(g, kp_build_value(&g->b, kind, type, 0, count, x));
    }
}

static void add_vector(generator *g)
{
    kp_type type = kp_type_vector(g->favourite, RANDOM_LANES);
    kp_value *x = existing(g, type);
    kp_value *y = existing(g, type);
    kp_value *lane = kp_build_int(&g->b, KP_I32, below(g, RANDOM_LANES));
    kp_value *elements[RANDOM_LANES];
    int64_t mask[RANDOM_LANES];
    size_t choice = below(g, 6);

    for (int i = 0; i < RANDOM_LANES; i++) {
        elements[i] = choice % 2 ? constant(g, g->favourite) : operand(g, g->favourite);
        mask[i] = below(g, 2) ? i : (int64_t)below(g, (size_t)2 * RANDOM_LANES);
    }
    if (choice < 2)
        keep(g, kp_build_value(&g->b, KP_OP_FROM_ELEMENTS, type, 0, RANDOM_LANES, elements));
    else if (choice < 4)
        keep(g, kp_build_shuffle(&g->b, x, y, RANDOM_LANES, mask));
    else if (choice == 4)
        keep(g, kp_build_value(&g->b, KP_OP_INSERT, type, 0, KP_VALUES(x, elements[0], lane)));
    else
        keep(g, kp_build_value(&g->b, KP_OP_EXTRACT, g->favourite, 0, KP_VALUES(x, lane)));
}

static void add_access(generator *g)
{
    kp_value *pointer = existing(g, kp_type_pointer(KP_SPACE_GLOBAL));

    if (below(g, 2)) {
        kp_value *index = operand(g, below(g, 2) ? KP_I32 : KP_I64);
        pointer = keep(g, kp_build_address(&g->b, pointer, index, 4 * (1 + below(g, 2))));
    }
    if (below(g, 2))
        keep(g, kp_build_load(&g->b, KP_I32, pointer, 0));
    else
        kp_build_store(&g->b, existing(g, KP_I32), pointer, 0);
}

static void add_ops(generator *g, size_t count);

/* Fills a region, and ends it with a yield of values with the types of `like`. */
static kp_op *fill(generator *g, kp_region *region, uint32_t count, kp_value *const *like)
{
    size_t in_scope = kp_array_count(g->values);
    kp_builder outer = g->b;
    kp_value *results[MAX_CARRIED + 1];

    g->b = kp_at_end(region);
    g->depth++;
    for (uint32_t i = 0; i < region->argument_count; i++)
        keep(g, region->arguments[i]);
    add_ops(g, below(g, 8));
    for (uint32_t i = 0; i < count; i++)
        results[i] = below(g, 4) ? existing(g, like[i]->type) : constant(g, like[i]->type);
    kp_op *end = kp_build_yield(&g->b, count, results);
    g->depth--;
    g->b = outer;
    kp_array_truncate(g->values, in_scope);
    return end;
}

static kp_op *add_for(generator *g, uint32_t count, kp_value *const *initial)
{
    kp_value *bounds[2];

    for (int i = 0; i < 2; i++)
        bounds[i] = kp_build_binary_int(&g->b, KP_OP_SREM, operand(g, KP_I32), 1 + below(g, 5));
    kp_value *step = kp_build_int(&g->b, KP_I32, 1 + below(g, 4));
    kp_op *loop = kp_build_for(&g->b, bounds[0], bounds[1], step, count, initial);
    fill(g, loop->regions[0], count, initial);
    return loop;
}

/* The last carried value is a counter that ends the loop. */
static kp_op *add_while(generator *g, uint32_t count, kp_value **initial)
{
    initial[count] = kp_build_int(&g->b, KP_I16, below(g, 4) - 1);
    kp_op *loop = kp_build_while(&g->b, count + 1, initial);
    kp_op *end = fill(g, loop->regions[0], count, initial);
    kp_builder b = kp_at_end(loop->regions[0]);
    kp_value *forwarded[MAX_CARRIED + 1];

    for (uint32_t i = 0; i < count; i++)
        forwarded[i] = kp_operand(end, i);
    kp_op_erase(end);
    forwarded[count] = kp_build_binary_int(&b, KP_OP_ADD, loop->regions[0]->arguments[count], 2);
    kp_build_condition(&b, kp_build_compare_int(&b, KP_SLT, forwarded[count], below(g, 9)),
                       count + 1, forwarded);
    end = fill(g, loop->regions[1], count, initial);
    kp_op_add_operand(end, loop->regions[1]->arguments[count]);
    return loop;
}

static void add_flow(generator *g)
{
    uint32_t count = (uint32_t)below(g, MAX_CARRIED + 1);
    kp_value *initial[MAX_CARRIED + 1];
    size_t choice = below(g, 4);
    kp_op *op;

    if (g->depth == MAX_DEPTH)
        return;
    for (uint32_t i = 0; i < count; i++)
        initial[i] = operand(g, some_int(g));
    if (choice == 0) {
        op = add_for(g, count, initial);
    } else if (choice == 1) {
        op = add_while(g, count, initial);
    } else {
        op = kp_build_if(&g->b, existing(g, KP_I1));
        for (uint32_t i = 0; i < count; i++)
            kp_op_add_result(op, initial[i]->type);
        fill(g, op->regions[0], count, initial);
        fill(g, op->regions[1], count, initial);
    }
    for (uint32_t i = 0; i < op->result_count; i++)
        keep(g, op->results[i]);
}

static void add_ops(generator *g, size_t count)
{
    static void (*const makers[])(generator *) = {
        add_arithmetic, add_arithmetic, add_arithmetic, add_arithmetic, add_arithmetic,
        add_arithmetic, add_unary,      add_resize,     add_resize,     add_choice,
        add_choice,     add_float,      add_vector,     add_access,     add_flow};

    while (count > 0) {
        void (*make)(generator *) = PICK(g, makers);
        for (size_t run = 1 + below(g, 2); run > 0 && count > 0; run--, count--)
            make(g);
    }
}

kp_ir *random_program(uint64_t seed)
{
    kp_ir *ir = kp_ir_create();
    generator g = {.state = seed, .b = kp_at_end(&ir->body)};
    kp_op *function = kp_build_function(&g.b, "random");
    kp_region *body = function->regions[0];

    g.b = kp_at_end(body);
    g.favourite = PICK(&g, integers);
    for (int i = 0; i < 3; i++)
        keep(&g, kp_region_add_argument(body, kp_type_pointer(KP_SPACE_GLOBAL)));
    kp_attribute_set_unit(&body->arguments[1]->attributes, "kp.no_alias");
    for (size_t i = 0; i < KP_COUNT_OF(integers); i++)
        keep(&g, kp_region_add_argument(body, integers[i]));
    for (size_t i = 0; i < KP_COUNT_OF(floats); i++)
        keep(&g, kp_region_add_argument(body, floats[i]));
    add_ops(&g, 4 + below(&g, 30));

    /* Returning few values leaves more that are used once. */
    size_t count = kp_array_count(g.values);
    size_t stride = 1 + below(&g, 4);
    kp_op *end = kp_build_return(&g.b, 0, NULL);
    for (size_t back = 0; back < RETURNED; back += stride) {
        kp_op_add_operand(end, g.values[count - 1 - back]);
        kp_op_add_result(function, g.values[count - 1 - back]->type);
    }
    kp_array_free(g.values);
    return ir;
}
