/* Built-ins that work across the lanes of a source vector: geometry, tests and shuffles. */
#include "builtins.h"

#include <float.h>
#include <math.h>

enum { MAX_DIMENSIONS = 4 };

typedef struct point {
    uint32_t count;
    kp_value *at[MAX_DIMENSIONS];
} point;

/* Halves are widened: their squares overflow too soon. */
static point point_of(const call *c, uint32_t argument)
{
    point p = {.count = lane_count(c, 0) < MAX_DIMENSIONS ? lane_count(c, 0) : MAX_DIMENSIONS};

    for (uint32_t i = 0; i < p.count; i++)
        p.at[i] = resize_float(c->b, lane_of(c, argument, i), c->type == KP_F64 ? KP_F64 : KP_F32);
    return p;
}

static kp_value *inner_product(const call *c, point x, point y)
{
    kp_value *sum = float_op(c, "arith.mulf", VALUES(x.at[0], y.at[0]));

    for (uint32_t i = 1; i < x.count; i++)
        sum = multiply_add(c, x.at[i], y.at[i], sum);
    return sum;
}

static void dot(const call *c, kp_value **out)
{
    point x = point_of(c, 0);
    out[0] = resize_float(c->b, inner_product(c, x, point_of(c, 1)), c->type);
}

static void cross(const call *c, kp_value **out)
{
    for (uint32_t i = 0; i < c->lanes; i++) {
        uint32_t next = (i + 1) % 3;
        uint32_t last = (i + 2) % 3;

        if (i >= 3) {
            out[i] = kp_build_zero(c->b, c->type);
            continue;
        }
        kp_value *product =
            float_op(c, "arith.mulf", VALUES(lane_of(c, 0, last), lane_of(c, 1, next)));
        out[i] = multiply_add(c, lane_of(c, 0, next), lane_of(c, 1, last),
                              unary(c->b, "arith.negf", product));
    }
}

/* A power of two that is 1 unless the square overflows or is too small to be accurate. With a
 * direction of -1, its inverse. */
static kp_value *scale_for(const call *c, kp_value *square, int direction)
{
    bool is_double = c->type == KP_F64;
    kp_value *is_small = compare_float(c, KP_FLOAT_OLT, square,
                                       is_double ? DBL_MIN / DBL_EPSILON : FLT_MIN / FLT_EPSILON);
    kp_value *is_large = compare_float(c, KP_FLOAT_OEQ, square, INFINITY);
    kp_value *up = float_like(c, square, ldexp(1, direction * (is_double ? 600 : 100)));
    kp_value *down = float_like(c, square, ldexp(1, -direction * (is_double ? 600 : 100)));
    kp_value *scale = kp_build_select(c->b, is_large, down, float_like(c, square, 1));
    return kp_build_select(c->b, is_small, up, scale);
}

/* Scales the point so that its squared length can be held, and gives the factor that undoes it. */
static kp_value *rescale(const call *c, point *p)
{
    kp_value *square = inner_product(c, *p, *p);
    kp_value *scale = scale_for(c, square, 1);

    for (uint32_t i = 0; i < p->count; i++)
        p->at[i] = binary(c->b, "arith.mulf", p->at[i], scale);
    return scale_for(c, square, -1);
}

/* Of one point, or between two. */
static void length(const call *c, kp_value **out)
{
    point p = point_of(c, 0);

    if (c->count > 1) {
        point other = point_of(c, 1);
        for (uint32_t i = 0; i < p.count; i++)
            p.at[i] = float_op(c, "arith.subf", VALUES(p.at[i], other.at[i]));
    }

    kp_value *undo = c->flags & KP_FLAG_APPROXIMATE ? NULL : rescale(c, &p);
    kp_value *root = float_op(c, "math.sqrt", 1, (kp_value *[]){inner_product(c, p, p)});
    out[0] = resize_float(c->b, undo ? binary(c->b, "arith.mulf", root, undo) : root, c->type);
}

/* Where a point has infinite coordinates, they alone give its direction. */
static void keep_infinite_direction(const call *c, point *p)
{
    kp_builder *b = c->b;
    kp_value *is_infinite[MAX_DIMENSIONS];
    kp_value *any = kp_build_zero(b, KP_I1);

    for (uint32_t i = 0; i < p->count; i++) {
        is_infinite[i] = compare_float(c, KP_FLOAT_OEQ, unary(b, "math.absf", p->at[i]), INFINITY);
        any = binary(b, "arith.ori", any, is_infinite[i]);
    }
    for (uint32_t i = 0; i < p->count; i++) {
        kp_value *unit = binary(b, "math.copysign", float_like(c, p->at[i], 1), p->at[i]);
        kp_value *none = binary(b, "arith.mulf", p->at[i], float_like(c, p->at[i], 0));
        p->at[i] =
            kp_build_select(b, any, kp_build_select(b, is_infinite[i], unit, none), p->at[i]);
    }
}

static void normalize(const call *c, kp_value **out)
{
    point p = point_of(c, 0);

    if (!(c->flags & KP_FLAG_APPROXIMATE)) {
        keep_infinite_direction(c, &p);
        rescale(c, &p);
    }

    kp_value *square = inner_product(c, p, p);
    kp_value *factor = float_op(c, "math.rsqrt", 1, &square);
    factor = kp_build_select(c->b, compare_float(c, KP_FLOAT_OEQ, square, 0), square, factor);
    for (uint32_t i = 0; i < p.count && i < c->lanes; i++)
        out[i] = resize_float(c->b, float_op(c, "arith.mulf", VALUES(p.at[i], factor)), c->type);
}

/* The row's op over all lanes of all arguments, in order. */
static kp_value *fold_lanes(const call *c)
{
    kp_value *total = NULL;

    for (uint32_t i = 0; i < c->count; i++) {
        for (kp_value **x = c->arguments[i]; *x; x++)
            total = total ? binary(c->b, c->builtin->op, total, *x) : *x;
    }
    return total;
}

static void reduce(const call *c, kp_value **out)
{
    out[0] = fold_lanes(c);
}

static void test_top_bits(const call *c, kp_value **out)
{
    out[0] = truth(c, kp_build_compare_int(c->b, KP_SLT, fold_lanes(c), 0));
}

/* The last argument picks among the lanes of the others. */
static void shuffle(const call *c, kp_value **out)
{
    uint32_t each = lane_count(c, 0);
    uint32_t count = each * (c->count - 1);
    kp_value **lanes = new_parts(c->im, count);

    for (uint32_t i = 0; i < count; i++)
        lanes[i] = lane_of(c, i / each, i % each);
    for (uint32_t i = 0; i < c->lanes; i++) {
        kp_value *index = lane_of(c, c->count - 1, i);
        uint64_t known;
        out[i] = kp_value_as_uint(index, &known)
                     ? lanes[known & (count - 1)]
                     : choose(c->b, binary_int(c->b, "arith.andi", index, count - 1), lanes, count);
    }
}

const builtin vector_builtins[] = {
    {"dot", "FFF", .whole = dot},
    {"", "iII", .whole = integer_dot},
    {"cross", "FFF", .whole = cross},
    {"length", "FF", .whole = length},
    {"distance", "FFF", .whole = length},
    {"normalize", "FF", .whole = normalize},
    {"fast_length", "FF", .whole = length, .traits = APPROXIMATE},
    {"fast_distance", "FFF", .whole = length, .traits = APPROXIMATE},
    {"fast_normalize", "FF", .whole = normalize, .traits = APPROXIMATE},
    {"any", "ii", .whole = test_top_bits, .op = "arith.ori"},
    {"all", "ii", .whole = test_top_bits, .op = "arith.andi"},
    {"shuffle", "NNi", .whole = shuffle},
    {"shuffle2", "NNNi", .whole = shuffle},
    {"llvm.vector.reduce.add", "II", .whole = reduce, .op = "arith.addi"},
    {"llvm.vector.reduce.mul", "II", .whole = reduce, .op = "arith.muli"},
    {"llvm.vector.reduce.and", "II", .whole = reduce, .op = "arith.andi"},
    {"llvm.vector.reduce.or", "II", .whole = reduce, .op = "arith.ori"},
    {"llvm.vector.reduce.xor", "II", .whole = reduce, .op = "arith.xori"},
    {"llvm.vector.reduce.smin", "II", .whole = reduce, .op = "arith.minsi"},
    {"llvm.vector.reduce.smax", "II", .whole = reduce, .op = "arith.maxsi"},
    {"llvm.vector.reduce.umin", "II", .whole = reduce, .op = "arith.minui"},
    {"llvm.vector.reduce.umax", "II", .whole = reduce, .op = "arith.maxui"},
    {"llvm.vector.reduce.fmin", "FF", .whole = reduce, .op = "arith.minnumf"},
    {"llvm.vector.reduce.fmax", "FF", .whole = reduce, .op = "arith.maxnumf"},
    {"llvm.vector.reduce.fadd", "FFF", .whole = reduce, .op = "arith.addf"},
    {"llvm.vector.reduce.fmul", "FFF", .whole = reduce, .op = "arith.mulf"},
    {0},
};
