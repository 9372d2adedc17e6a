/* The library's matrix products, which the GEMM generator builds. */
#include "library/manifest.h"
#include "tensor/gemm_parts.h"

#include <math.h>
#include <string.h>

enum { QUANTS = 32, QUANT_BLOCK_BYTES = 2 + QUANTS };
enum { NO_BIAS, COLUMN_BIAS, ROW_BIAS };
enum { NO_ACTIVATION, RELU, GELU, GELU_TANH, SILU, TANH, SIGMOID };
typedef enum variant { PLAIN, QUANTISED, GROUPED } variant;

#define SIZES(m)                                                                     \
    "//! integer m ~ 4096 # " m "\n"                                                 \
    "//! integer n ~ 4096 # columns of C\n"                                          \
    "//! integer k ~ 4096 # the length of each sum\n"                                \
    "//! require min(m, min(n, k)) >= 0 && max(m, max(n, k)) <= 2146435072 # takes " \
    "sizes from 0 to 2146435072\n"
#define LINES_OF(matrix, length)                                                                 \
    "//! integer ld" matrix " = 0 # elements from one stored row of " matrix " to the next; 0: " \
    "packed\n"                                                                                   \
    "//! require ld" matrix " == 0 || ld" matrix " >= (" length ") # needs ld" matrix            \
    " to be 0, or at least a row's length\n"
/* A buffer must reach the last element of its last matrix. */
#define HOLDS(matrix, rows, columns, batch, stride)                                          \
    "//! require min(" batch ", min(" rows ", " columns ")) == 0 || " matrix " >= (" columns \
    ") + ((" rows ") - 1) * max(ld" matrix ", " columns ") + (" batch " - 1) * (" stride     \
    " < 0 ? (" rows ") * max(ld" matrix ", " columns ") : " stride                           \
    ") # needs more elements in " matrix " for these sizes\n"
#define EPILOGUE                                                                                \
    "//! option result = same in same f32 f16 bf16 f64 # the type of C and of the bias\n"       \
    "//! real alpha = 1 # the factor of the product\n"                                          \
    "//! real beta = 0 # the factor of the old C, which with 0 is not read\n"                   \
    "//! option bias = none in none columns rows # adds a value for each column, or each row\n" \
    "//! option activation = none in none relu gelu gelu_tanh silu tanh sigmoid # comes last\n"
#define TUNABLES                                                                                   \
    "//! tunable strategy = best in best vectors threads matrices dots # how the work is mapped\n" \
    "//! tunable tile_m = 0 in 0 32 64 128 256 # rows of a block's tile; 0: by the device\n"       \
    "//! tunable tile_n = 0 in 0 32 64 128 256 # its columns\n"                                    \
    "//! tunable tile_k = 0 in 0 8 16 32 64 256 # how much of k it takes at a time\n"              \
    "//! tunable part_m = 0 in 0 4 8 16 32 64 # rows in a thread's or a warp's registers\n"        \
    "//! tunable part_n = 0 in 0 4 8 16 32 64 # their columns\n"                                   \
    "//! tunable buffers = 0 in 0 1 2 # copies of the tiles in shared memory\n"

/* clang-format off */
static const char plain_manifest[] =
    "//! summary Matrix product: C = activation(alpha A B + beta C + bias)\n"
    "//! about Takes a, b and c, then biases if there are any. Matrices are stored by rows.\n"
    "//! about Sums are in f32, or for f64 in f64.\n"
    "//! option type = f32 in f32 f16 bf16 f64 # the type of A and B\n"
    "//! option transpose_a = 0 in 0 1 # a is stored as k by m\n"
    "//! option transpose_b = 0 in 0 1 # b is stored as n by k\n"
    SIZES("rows of C")
    "//! integer batch = 1 # how many products\n"
    "//! require batch >= 0 && batch <= 2146435072 # takes a batch from 0 to 2146435072\n"
    LINES_OF("a", "transpose_a ? m : k")
    LINES_OF("b", "transpose_b ? k : n")
    LINES_OF("c", "n")
    "//! integer stride_a = -1 # elements from one matrix of a to the next; -1: packed\n"
    "//! integer stride_b = -1 # likewise; 0 shares one matrix\n"
    "//! integer stride_c = -1 # likewise\n"
    "//! require stride_c != 0 || batch < 2 # cannot write a batch to one matrix\n"
    HOLDS("a", "transpose_a ? k : m", "transpose_a ? m : k", "batch", "stride_a")
    HOLDS("b", "transpose_b ? n : k", "transpose_b ? k : n", "batch", "stride_b")
    HOLDS("c", "m", "n", "batch", "stride_c")
    "//! require !bias || biases >= (bias == 1 ? n : m) # needs more biases for these sizes\n"
    EPILOGUE
    TUNABLES;

static const char quantised_manifest[] =
    "//! summary The same product with B as 8-bit weights in blocks\n"
    "//! about Takes a, b and c, then biases if there are any. b has n rows of k/32 blocks, and a\n"
    "//! about block is 34 bytes: an f16 scale, then 32 signed bytes.\n"
    "//! option type = f32 in f32 f16 bf16 # the type of A\n"
    SIZES("rows of C")
    "//! require k % 32 == 0 # needs k to be a multiple of 32\n"
    LINES_OF("a", "k")
    LINES_OF("c", "n")
    HOLDS("a", "m", "k", "1", "0")
    "//! require b >= k / 32 * 34 * n # needs 34 bytes in b for each 32 weights\n"
    HOLDS("c", "m", "n", "1", "0")
    "//! require !bias || biases >= (bias == 1 ? n : m) # needs more biases for these sizes\n"
    EPILOGUE
    TUNABLES;

static const char grouped_manifest[] =
    "//! summary Products of consecutive groups of A's rows, each with its own B, in one launch\n"
    "//! about Takes a, b, c and sizes, then biases if there are any. sizes holds each group's rows as\n"
    "//! about an i32, and may hold zeros. b, and a bias of columns, have a part for each group.\n"
    "//! about Rows of c past the last group are left as they are.\n"
    "//! option type = f32 in f32 f16 bf16 f64 # the type of A and B\n"
    "//! option transpose_b = 0 in 0 1 # each part of b is stored as n by k\n"
    SIZES("rows of A and C in all")
    "//! integer groups ~ 32 # how many groups\n"
    "//! require groups >= 0 && groups <= 2146435072 # takes from 0 to 2146435072 groups\n"
    LINES_OF("a", "k")
    LINES_OF("b", "transpose_b ? k : n")
    LINES_OF("c", "n")
    HOLDS("a", "m", "k", "1", "0")
    HOLDS("b", "transpose_b ? n : k", "transpose_b ? k : n", "groups", "-1")
    HOLDS("c", "m", "n", "1", "0")
    "//! require sizes >= groups # needs a size for each group\n"
    "//! require !bias || biases >= (bias == 1 ? n * groups : m) # needs more biases for these sizes\n"
    EPILOGUE
    TUNABLES;
/* clang-format on */

typedef struct product {
    kp_manifest *manifest;
    kp_builder *b;
    kp_region *body;
    kp_error **error;
    bool has_failed;
    kp_gemm gemm;
    kp_gemm_plan plan;
    kp_gemm_operand c;
    kp_value *weights;
    kp_value *sizes;
    kp_value *bias;
    kp_value *bias_stride; /* from one matrix of the batch to the next */
    kp_value *alpha;
    kp_value *beta;
} product;

static const struct {
    const char *name;
    kp_type type;
} types[] = {{"f32", KP_F32}, {"f16", KP_F16}, {"bf16", KP_BF16}, {"f64", KP_F64},
             {"i32", KP_I32}, {"i64", KP_I64}, {"u8", KP_I8}};

static const kp_setting *find(const product *p, const char *name)
{
    return kp_manifest_find(p->manifest, name, strlen(name));
}

/* Zero for a setting that this variant lacks. */
static int64_t option(const product *p, const char *name)
{
    return find(p, name) ? find(p, name)->number : 0;
}

static kp_type type_option(const product *p, const char *name)
{
    for (size_t i = 0; i < KP_COUNT_OF(types); i++) {
        if (strcmp(types[i].name, find(p, name)->word) == 0)
            return types[i].type;
    }
    return type_option(p, "type");
}

static kp_value *add_parameter(const product *p, const char *name, kp_type type, bool is_pointer)
{
    kp_value *parameter =
        kp_region_add_argument(p->body, is_pointer ? kp_type_pointer(KP_SPACE_GLOBAL) : type);

    kp_attribute_set_string(&parameter->attributes, "kp.name", name);
    for (size_t i = 0; i < KP_COUNT_OF(types); i++) {
        if (types[i].type == type)
            kp_attribute_set_string(&parameter->attributes, "kp.type", types[i].name);
    }
    if (is_pointer)
        kp_attribute_set_unit(&parameter->attributes, "kp.no_alias");
    if (is_pointer && strcmp(name, "c") != 0)
        kp_attribute_set_unit(&parameter->attributes, "kp.read_only");
    return parameter;
}

static kp_value *scalar(product *p, const char *name, kp_type type)
{
    const kp_setting *setting = find(p, name);

    if (setting->is_parameter)
        return add_parameter(p, name, type, false);
    kp_value *constant = kp_manifest_build_constant(p->b, p->manifest, setting, type, p->error);
    p->has_failed |= !constant;
    return constant ? constant : kp_build_zero(p->b, type);
}

static kp_gemm_number number(product *p, const char *name, kp_type type)
{
    kp_value *value = scalar(p, name, type);
    return (kp_gemm_number){option(p, name), find(p, name)->is_parameter ? value : NULL};
}

static kp_value *wide(kp_builder *b, kp_gemm_number x)
{
    return x.value ? kp_build_resize(b, x.value, KP_I64, true)
                   : kp_build_int(b, KP_I64, (uint64_t)x.count);
}

/* A stride that is `packed` where its setting is below `lowest`. */
static kp_gemm_number stride(product *p, const char *name, int64_t lowest, kp_gemm_number packed)
{
    kp_builder *b = p->b;

    if (packed.value)
        packed.value = wide(b, packed);
    if (!find(p, name))
        return packed;
    kp_gemm_number given = number(p, name, KP_I64);
    if (given.value)
        given.value = SELECT(IS_INT(given.value, SLT, lowest), wide(b, packed), given.value);
    return given.value || given.count >= lowest ? given : packed;
}

static kp_gemm_number times(kp_builder *b, kp_gemm_number x, kp_gemm_number y)
{
    return (kp_gemm_number){(int64_t)((uint64_t)x.count * (uint64_t)y.count),
                            x.value || y.value ? BINARY(MUL, wide(b, x), wide(b, y)) : NULL};
}

static kp_value *sigmoid_of(kp_builder *b, kp_value *x, kp_value *numerator)
{
    return BINARY(FDIV, numerator, WITH_FLOAT(FADD, UNARY(EXP, UNARY(FNEG, x)), 1));
}

static kp_value *activate(kp_builder *b, int64_t activation, kp_value *x)
{
    switch (activation) {
    case RELU:
        return SELECT(IS_FLOAT(x, OLT, 0), kp_build_zero(b, x->type), x);
    case GELU: {
        kp_value *twice = WITH_FLOAT(FADD, UNARY(ERF, WITH_FLOAT(FMUL, x, M_SQRT1_2)), 1);
        return BINARY(FMUL, WITH_FLOAT(FMUL, x, 0.5), twice);
    }
    case GELU_TANH: {
        /* (1 + tanh(y)) / 2 is the sigmoid of 2y. */
        kp_value *factor = WITH_FLOAT(FADD, WITH_FLOAT(FMUL, BINARY(FMUL, x, x), 0.044715), 1);
        return sigmoid_of(b, WITH_FLOAT(FMUL, BINARY(FMUL, x, factor), M_SQRT2 * M_2_SQRTPI), x);
    }
    case SILU:
        return sigmoid_of(b, x, x);
    case TANH:
        return UNARY(TANH, x);
    case SIGMOID:
        return sigmoid_of(b, x, kp_build_float(b, x->type, 1));
    default:
        return x;
    }
}

static kp_value *as_float(kp_builder *b, kp_value *x, kp_type type)
{
    if (x->type == type)
        return x;
    return kp_build_cast(
        b, kp_type_bits(type) > kp_type_bits(x->type) ? KP_OP_FEXT : KP_OP_FTRUNCATE, x, type);
}

static kp_value *step_by(kp_builder *b, kp_value *pointer, kp_value *index, kp_value *elements,
                         kp_type type)
{
    return kp_build_address(b, pointer, BINARY(MUL, CAST(SEXT, index, KP_I64), elements),
                            kp_type_bytes(type));
}

static kp_value *load_as(kp_builder *b, kp_type type, kp_value *address, kp_type wanted)
{
    return as_float(b, kp_build_load(b, type, address, 0), wanted);
}

static void write_result(kp_builder *b, void *data, kp_gemm_index at, kp_value *sum)
{
    const product *p = data;
    kp_type type = p->c.type;
    kp_value *address = step_by(b, p->c.pointer, at.batch, wide(b, p->c.batch_stride), type);
    kp_value *scaled = BINARY(FMUL, sum, p->alpha);

    address = step_by(b, address, at.row, wide(b, p->c.stride), type);
    address = kp_build_address(b, address, at.column, kp_type_bytes(type));
    sum = scaled;
    if (p->beta) {
        kp_build_when(b, IS_FLOAT(p->beta, UNE, 0));
        sum = kp_gemm_multiply_add(b, load_as(b, type, address, sum->type), p->beta, sum);
        kp_gemm_close_when(b, 1, &sum, &scaled);
    }
    if (p->bias) {
        kp_value *index = option(p, "bias") == ROW_BIAS ? at.row : at.column;
        kp_value *bias = step_by(b, p->bias, at.batch, p->bias_stride, type);
        bias = kp_build_address(b, bias, index, kp_type_bytes(type));
        sum = BINARY(FADD, sum, load_as(b, type, bias, sum->type));
    }
    kp_build_store(b, as_float(b, activate(b, option(p, "activation"), sum), type), address, 0);
}

static kp_value *read_weight(kp_builder *b, void *data, kp_gemm_index at)
{
    const product *p = data;
    kp_value *row_bytes = TIMES(WITH_INT(UDIV, wide(b, p->gemm.k), QUANTS), QUANT_BLOCK_BYTES);
    kp_value *block = kp_build_address(b, step_by(b, p->weights, at.column, row_bytes, KP_I8),
                                       WITH_INT(UDIV, at.row, QUANTS), QUANT_BLOCK_BYTES);
    kp_value *place = PLUS_INT(WITH_INT(UREM, at.row, QUANTS), QUANT_BLOCK_BYTES - QUANTS);
    kp_value *quant = kp_build_load(b, KP_I8, kp_build_address(b, block, place, 1), 0);
    kp_value *scale = load_as(b, KP_F16, block, KP_F32);

    return as_float(b, BINARY(FMUL, CAST(SIGNED_TO_FLOAT, quant, KP_F32), scale), p->gemm.b.type);
}

static void add_buffers(product *p, variant which)
{
    kp_gemm *gemm = &p->gemm;
    kp_type type = type_option(p, "type");

    gemm->sum_type = type == KP_F64 ? KP_F64 : KP_F32;
    gemm->a = (kp_gemm_operand){.type = type, .is_transposed = option(p, "transpose_a")};
    gemm->b = (kp_gemm_operand){.type = type, .is_transposed = option(p, "transpose_b")};
    gemm->a.pointer = add_parameter(p, "a", type, true);
    if (which == QUANTISED) {
        /* Weights are rounded to A's type only for the sake of a matrix unit. */
        bool has_unit = kp_gemm_matrix_shape(gemm, p->manifest->target) != NULL;
        p->weights = add_parameter(p, "b", KP_I8, true);
        gemm->b = (kp_gemm_operand){.type = has_unit ? type : KP_F32,
                                    .is_transposed = true,
                                    .read = read_weight,
                                    .data = p};
    } else {
        gemm->b.pointer = add_parameter(p, "b", type, true);
    }
    p->c.type = type_option(p, "result");
    p->c.pointer = add_parameter(p, "c", p->c.type, true);
    p->sizes = which == GROUPED ? add_parameter(p, "sizes", KP_I32, true) : NULL;
    p->bias = option(p, "bias") != NO_BIAS ? add_parameter(p, "biases", p->c.type, true) : NULL;
}

/* In the order of the manifest. */
static void add_scalars(product *p, variant which)
{
    kp_builder *b = p->b;
    kp_gemm *gemm = &p->gemm;

    gemm->m = number(p, "m", KP_I32);
    gemm->n = number(p, "n", KP_I32);
    gemm->k = number(p, "k", KP_I32);
    gemm->batch = which == QUANTISED ? (kp_gemm_number){1, NULL}
                                     : number(p, which == GROUPED ? "groups" : "batch", KP_I32);
    gemm->a.stride = stride(p, "lda", 1, gemm->a.is_transposed ? gemm->m : gemm->k);
    gemm->b.stride = stride(p, "ldb", 1, gemm->b.is_transposed ? gemm->k : gemm->n);
    p->c.stride = stride(p, "ldc", 1, gemm->n);
    gemm->a.batch_stride = stride(
        p, "stride_a", 0, times(b, gemm->a.stride, gemm->a.is_transposed ? gemm->k : gemm->m));
    gemm->b.batch_stride = stride(
        p, "stride_b", 0, times(b, gemm->b.stride, gemm->b.is_transposed ? gemm->n : gemm->k));
    p->c.batch_stride = stride(p, "stride_c", 0, times(b, p->c.stride, gemm->m));
    p->alpha = scalar(p, "alpha", gemm->sum_type);
    if (find(p, "beta")->is_parameter || find(p, "beta")->real != 0)
        p->beta = scalar(p, "beta", gemm->sum_type);
    p->bias_stride = which == GROUPED && option(p, "bias") == COLUMN_BIAS
                         ? wide(b, gemm->n)
                         : kp_build_zero(b, KP_I64);
}

static kp_value *narrow(kp_builder *b, kp_gemm_number x)
{
    return x.value ? x.value : INDEX(x.count);
}

/* Runs this block's tiles of one group. `next` is its next tile, counted from the group's first. */
static kp_value *build_group(product *p, kp_value *group, kp_value *first_row, kp_value *next)
{
    kp_builder *b = p->b;
    kp_gemm *gemm = &p->gemm;
    kp_value *down = WITH_INT(UDIV, PLUS_INT(gemm->m.value, p->plan.tile_m - 1), p->plan.tile_m);
    kp_value *across =
        WITH_INT(UDIV, PLUS_INT(narrow(b, gemm->n), p->plan.tile_n - 1), p->plan.tile_n);
    kp_value *tiles = BINARY(MUL, down, across);
    kp_op *loop = kp_build_while(b, 1, &next);

    kp_builder_at_end(b, loop->regions[0]);
    kp_value *tile = loop->regions[0]->arguments[0];
    kp_build_condition(b, IS(tile, ULT, tiles), 1, &tile);
    kp_builder_at_end(b, loop->regions[1]);
    tile = loop->regions[1]->arguments[0];
    gemm->a.pointer = step_by(b, gemm->a.pointer, first_row, wide(b, gemm->a.stride), gemm->a.type);
    p->c.pointer = step_by(b, p->c.pointer, first_row, wide(b, p->c.stride), p->c.type);
    if (option(p, "bias") == ROW_BIAS)
        p->bias = kp_build_address(b, p->bias, first_row, kp_type_bytes(p->c.type));
    kp_gemm_index first = {.batch = group, .row = TIMES(BINARY(UREM, tile, down), p->plan.tile_m)};
    first.column = TIMES(BINARY(UDIV, tile, down), p->plan.tile_n);
    kp_gemm_build_tile(b, gemm, &p->plan, first);
    tile = BINARY(ADD, tile, kp_build_value(b, KP_OP_GRID_SIZE, KP_I32, 0, 0, NULL));
    kp_build_yield(b, 1, &tile);
    kp_builder_after(b, loop);
    return BINARY(SUB, loop->results[0], tiles);
}

/* The tiles of all groups are numbered in a row, and dealt out to the blocks in turn. */
static void build_groups(product *p, kp_value *rows)
{
    kp_builder *b = p->b;
    kp_value *block = kp_build_value(b, KP_OP_BLOCK_ID, KP_I32, 0, 0, NULL);
    kp_value *state[] = {INDEX(0), block, kp_build_zero(b, KP_I1)};
    kp_value *group = kp_gemm_open_loop(b, INDEX(0), narrow(b, p->gemm.batch), 1, 3, state);
    kp_value *size = kp_build_load(b, KP_I32, kp_build_address(b, p->sizes, group, 4), 0);

    size = UNARY(THREAD_INVARIANT, size);
    kp_value *is_bad = IS(size, UGT, MINUS(rows, state[0]));
    p->gemm.m.value = SELECT(is_bad, INDEX(0), size);
    state[1] = build_group(p, group, state[0], state[1]);
    state[0] = PLUS(state[0], p->gemm.m.value);
    state[2] = BINARY(OR, state[2], is_bad);
    kp_gemm_close_loop(b, 3, state);

    kp_op *guard = kp_build_when(b, BINARY(AND, state[2], IS_INT(block, EQ, 0)));
    if (p->plan.is_whole_block)
        kp_gemm_open_lanes(b);
    kp_build_when(b, IS_INT(THREAD(), EQ, 0));
    kp_attribute_set_string(&kp_build_op(b, KP_OP_TRAP, 0, NULL)->attributes, "reason",
                            "a group's size is negative, or the sizes add up to more than m");
    kp_builder_after(b, guard);
}

static kp_status choose_plan(product *p)
{
    static const char *const names[] = {"tile_m", "tile_n", "tile_k",
                                        "part_m", "part_n", "buffers"};
    kp_gemm_plan *plan = &p->plan;
    uint32_t *choices[] = {&plan->tile_m, &plan->tile_n, &plan->tile_k,
                           &plan->part_m, &plan->part_n, &plan->buffers};

    plan->strategy = (kp_gemm_strategy)option(p, "strategy");
    for (size_t i = 0; i < KP_COUNT_OF(names); i++)
        *choices[i] = (uint32_t)least((uint64_t)option(p, names[i]), UINT32_MAX);
    return kp_gemm_choose(&p->gemm, p->manifest->target, p->manifest->compute_units, plan,
                          p->error);
}

static kp_status generate(kp_manifest *manifest, kp_ir *ir, variant which, kp_error **error)
{
    product p = {.manifest = manifest, .b = kp_builder_create(ir), .error = error};
    kp_op *kernel = kp_build_function(p.b, manifest->name);

    kp_attribute_set_unit(&kernel->attributes, "kp.kernel");
    p.body = kernel->regions[0];
    p.gemm.write = write_result;
    p.gemm.data = &p;
    kp_builder_at_end(p.b, p.body);
    add_buffers(&p, which);
    add_scalars(&p, which);
    if (p.has_failed)
        return KP_ERROR_INVALID;

    kp_value *rows = narrow(p.b, p.gemm.m);
    if (which == GROUPED) {
        int64_t groups = p.gemm.batch.count > 0 ? p.gemm.batch.count : 1;
        p.gemm.m = (kp_gemm_number){(p.gemm.m.count + groups - 1) / groups, rows};
        p.gemm.a.batch_stride = p.c.batch_stride = (kp_gemm_number){0};
    }
    kp_status status = choose_plan(&p);
    if (status)
        return status;
    if (which == GROUPED)
        build_groups(&p, rows);
    else
        kp_gemm_build(p.b, &p.gemm, &p.plan);
    kp_build_return(p.b, 0, NULL);

    char *grid = kp_format(which == GROUPED ? "(m / %u + groups) * divide_up(n, %u)%s"
                                            : "divide_up(m, %u) * divide_up(n, %u)%s",
                           p.plan.tile_m, p.plan.tile_n, which == PLAIN ? " * batch" : "");
    manifest->grid = kp_arena_copy(manifest->arena, grid, strlen(grid));
    kp_free(grid);
    return KP_OK;
}

static kp_status generate_plain(kp_manifest *manifest, kp_ir *ir, kp_error **error)
{
    return generate(manifest, ir, PLAIN, error);
}

static kp_status generate_quantised(kp_manifest *manifest, kp_ir *ir, kp_error **error)
{
    return generate(manifest, ir, QUANTISED, error);
}

static kp_status generate_grouped(kp_manifest *manifest, kp_ir *ir, kp_error **error)
{
    return generate(manifest, ir, GROUPED, error);
}

const kp_generated_kernel kp_generated_kernels[] = {
    {"gemm", plain_manifest, generate_plain},
    {"gemm_q8", quantised_manifest, generate_quantised},
    {"grouped_gemm", grouped_manifest, generate_grouped},
    {NULL, NULL, NULL},
};
