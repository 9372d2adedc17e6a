/* The GEMM generator's frame: checks a description, picks a strategy, and deals out tiles. */
#include "tensor/gemm_parts.h"

#include <inttypes.h>

enum {
    FEW = 4, /* rows or columns that make a product a handful of dots */
    SHORTEST_DOT = 64,
    LONG_DOT = 2048,
    SMALL_TILE = 32,
    BAND = 8, /* rows of tiles that neighbouring blocks cover, to share operands in the cache */
    LARGEST_TILE = 4096,
    USUAL_CORES = 8,
    USUAL_GPU_UNITS = 64,
};

static bool runs_vectors(const kp_target *target)
{
    return target->execution == KP_EXECUTION_BLOCKS && target->vector_bits >= 128;
}

static bool can_sum(kp_type type, kp_type sum_type)
{
    return (kp_type_is_float(type) ? kp_type_is_float(sum_type)
                                   : kp_type_is_int(type) && kp_type_is_int(sum_type)) &&
           type != KP_I1 && !kp_type_lanes(type) && kp_type_bits(type) <= kp_type_bits(sum_type);
}

static kp_status check_description(const kp_gemm *gemm, kp_error **error)
{
    const kp_gemm_number *sizes[] = {&gemm->m, &gemm->n, &gemm->k, &gemm->batch};

    if (is_small_float(gemm->sum_type) || !can_sum(gemm->a.type, gemm->sum_type) ||
        !can_sum(gemm->b.type, gemm->sum_type))
        return kp_fail(error, KP_ERROR_UNSUPPORTED,
                       "a matrix product sums floats in f32 or f64 and integers in an integer, "
                       "which is at least as wide as the elements");
    for (size_t i = 0; i < KP_COUNT_OF(sizes); i++) {
        if (sizes[i]->count < 0 || sizes[i]->count > KP_GEMM_MAX_SIZE)
            return kp_fail(error, KP_ERROR_UNSUPPORTED,
                           "a matrix product's sizes are from 0 to %d, not %" PRId64,
                           KP_GEMM_MAX_SIZE, sizes[i]->count);
    }
    return KP_OK;
}

static bool wants_dots(const kp_gemm_choice *c)
{
    const kp_gemm *gemm = c->gemm;
    uint64_t m = (uint64_t)gemm->m.count;
    uint64_t n = (uint64_t)gemm->n.count;

    if (gemm->k.count < SHORTEST_DOT)
        return false;
    /* A vector's lanes must lie along memory, which a GPU's caches do not insist on. */
    if (runs_vectors(c->target)) {
        bool a_fits = !gemm->a.is_transposed || m == 1;
        bool b_fits = gemm->b.is_transposed || n == 1;
        return least(m, n) <= FEW && a_fits && b_fits;
    }
    double tiles =
        (double)(divide_up(m, SMALL_TILE) * divide_up(n, SMALL_TILE)) * (double)gemm->batch.count;
    return least(m, n) <= FEW || (gemm->k.count >= LONG_DOT && tiles * 16 <= c->units);
}

static kp_status choose_tiles(const kp_gemm_choice *c)
{
    kp_gemm_plan *plan = c->plan;
    bool has_unit = kp_gemm_matrix_shape(c->gemm, c->target) != NULL;

    if (!plan->strategy && wants_dots(c))
        plan->strategy = KP_GEMM_DOTS;
    if (!plan->strategy && runs_vectors(c->target))
        plan->strategy = KP_GEMM_VECTORS;
    if (!plan->strategy)
        plan->strategy = has_unit ? KP_GEMM_MATRICES : KP_GEMM_THREADS;
    plan->is_whole_block = runs_vectors(c->target) &&
                           (plan->strategy == KP_GEMM_VECTORS || plan->strategy == KP_GEMM_DOTS);
    if (plan->is_whole_block) {
        uint32_t bits = kp_type_bits(c->gemm->sum_type) > 32 ? 64 : 32;
        plan->threads = plan->lanes =
            (uint32_t)least(c->target->vector_bits / bits, KP_GEMM_MOST_LANES);
    }
    if (plan->strategy == KP_GEMM_MATRICES && has_unit)
        return kp_gemm_choose_matrices(c);
    if (plan->strategy == KP_GEMM_DOTS)
        return kp_gemm_choose_dots(c);
    if (plan->strategy == KP_GEMM_THREADS)
        return kp_gemm_choose_threads(c);
    if (plan->strategy == KP_GEMM_VECTORS && plan->is_whole_block)
        return kp_gemm_choose_vectors(c);
    return kp_fail(c->error, KP_ERROR_UNSUPPORTED,
                   "%s cannot run that strategy for a matrix product", c->target->arch);
}

kp_status kp_gemm_choose(const kp_gemm *gemm, const kp_target *target, uint32_t compute_units,
                         kp_gemm_plan *plan, kp_error **error)
{
    uint32_t usual_units = runs_vectors(target) ? USUAL_CORES : USUAL_GPU_UNITS;
    kp_gemm_choice c = {gemm, target, compute_units ? compute_units : usual_units, plan, error};
    kp_status status = check_description(gemm, error);

    if (status)
        return status;
    if (plan->tile_m > LARGEST_TILE || plan->tile_n > LARGEST_TILE || plan->tile_k > LARGEST_TILE ||
        plan->part_m > LARGEST_TILE || plan->part_n > LARGEST_TILE || plan->buffers > 2)
        return kp_gemm_refuse_tiles(&c, "a side is at most 4096, and there are 1 or 2 buffers");
    status = choose_tiles(&c);
    if (status)
        return status;
    if (plan->threads > target->max_block_threads)
        return kp_gemm_refuse_tiles(&c, "they need more threads than a block has");
    plan->blocks = kp_gemm_count_blocks(gemm, plan);
    if (plan->blocks > INT32_MAX)
        return kp_gemm_refuse_tiles(&c, "there are more than a grid has blocks");
    return KP_OK;
}

kp_status kp_gemm_refuse_tiles(const kp_gemm_choice *c, const char *reason)
{
    const kp_gemm_plan *plan = c->plan;

    return kp_fail(c->error, KP_ERROR_UNSUPPORTED,
                   "a matrix product cannot have tiles of %ux%ux%u in parts of %ux%u: %s",
                   plan->tile_m, plan->tile_n, plan->tile_k, plan->part_m, plan->part_n, reason);
}

void kp_gemm_fill_plan(kp_gemm_plan *plan, const kp_gemm_plan *model)
{
    plan->tile_m = plan->tile_m ? plan->tile_m : model->tile_m;
    plan->tile_n = plan->tile_n ? plan->tile_n : model->tile_n;
    plan->tile_k = plan->tile_k ? plan->tile_k : model->tile_k;
    plan->part_m = plan->part_m ? plan->part_m : model->part_m;
    plan->part_n = plan->part_n ? plan->part_n : model->part_n;
    plan->buffers = plan->buffers ? plan->buffers : model->buffers;
}

uint64_t kp_gemm_count_blocks(const kp_gemm *gemm, const kp_gemm_plan *plan)
{
    uint64_t tiles = divide_up((uint64_t)gemm->m.count, plan->tile_m) *
                     divide_up((uint64_t)gemm->n.count, plan->tile_n);
    uint64_t blocks;

    return __builtin_mul_overflow(tiles, gemm->batch.count, &blocks) ? UINT64_MAX : blocks;
}

bool kp_gemm_fills_device(const kp_gemm_choice *c, const kp_gemm_plan *model)
{
    return 2 * c->gemm->m.count > model->tile_m && 2 * c->gemm->n.count > model->tile_n &&
           kp_gemm_count_blocks(c->gemm, model) >= c->units * 3 / 4;
}

static kp_value *value_of(kp_builder *b, kp_gemm_number number, kp_type type)
{
    return number.value ? number.value : kp_build_int(b, type, (uint64_t)number.count);
}

static kp_gemm_side build_side(kp_builder *b, const kp_gemm *gemm, const kp_gemm_plan *plan,
                               kp_gemm_index first, bool is_b)
{
    const kp_gemm_operand *operand = is_b ? &gemm->b : &gemm->a;
    kp_gemm_side side = {
        .operand = operand,
        .is_b = is_b,
        .runs_along_depth = operand->is_transposed == is_b,
        .size = is_b ? gemm->n : gemm->m,
        .first = is_b ? first.column : first.row,
        .tile = is_b ? plan->tile_n : plan->tile_m,
        .part = is_b ? plan->part_n : plan->part_m,
    };

    side.extent = value_of(b, side.size, KP_I32);
    if (!operand->pointer)
        return side;
    kp_value *offset = operand->batch_offset ? operand->batch_offset(b, operand->data, first.batch)
                                             : BINARY(MUL, CAST(SEXT, first.batch, KP_I64),
                                                      value_of(b, operand->batch_stride, KP_I64));
    side.start = kp_build_address(b, operand->pointer, offset, kp_type_bytes(operand->type));
    side.stride = value_of(b, operand->stride, KP_I64);
    return side;
}

void kp_gemm_build_tile(kp_builder *b, const kp_gemm *gemm, const kp_gemm_plan *plan,
                        kp_gemm_index first)
{
    kp_gemm_tile t = {.gemm = gemm, .plan = plan, .batch = first.batch, .sum_type = gemm->sum_type};

    t.rows = build_side(b, gemm, plan, first, plan->is_swapped);
    t.columns = build_side(b, gemm, plan, first, !plan->is_swapped);
    t.depth = value_of(b, gemm->k, KP_I32);

    kp_op *kernel = kp_op_function(INDEX(0)->op);
    kp_attribute_set_ints(&kernel->attributes, "kp.block", (int64_t[]){plan->threads, 1, 1}, 3);
    if (plan->is_whole_block)
        kp_attribute_set_unit(&kernel->attributes, "kp.whole_block");
    if (plan->strategy == KP_GEMM_VECTORS) {
        kp_gemm_build_vectors(b, &t);
    } else if (plan->strategy == KP_GEMM_DOTS) {
        kp_gemm_build_dots(b, &t);
    } else if (plan->strategy == KP_GEMM_MATRICES) {
        kp_gemm_build_matrices(b, &t);
    } else {
        kp_gemm_build_threads(b, &t);
    }
}

static kp_value *count_tiles(kp_builder *b, kp_gemm_number size, uint32_t tile)
{
    return WITH_INT(UDIV, PLUS_INT(value_of(b, size, KP_I32), tile - 1), tile);
}

/* The minimum changes nothing, but tells the passes the range. */
static kp_value *first_of_tile(kp_builder *b, kp_value *number, kp_value *tiles, uint32_t tile)
{
    kp_value *last = WITH_INT(UMIN, WITH_INT(SUB, tiles, 1), KP_GEMM_MAX_SIZE / tile);
    return TIMES(BINARY(UMIN, number, last), tile);
}

void kp_gemm_build(kp_builder *b, const kp_gemm *gemm, const kp_gemm_plan *plan)
{
    kp_value *down = count_tiles(b, gemm->m, plan->tile_m);
    kp_value *across = count_tiles(b, gemm->n, plan->tile_n);
    kp_value *tiles = BINARY(MUL, down, across);
    kp_value *block = kp_build_value(b, KP_OP_BLOCK_ID, KP_I32, 0, 0, NULL);
    bool is_single = !gemm->batch.value && gemm->batch.count == 1;
    kp_value *tile = is_single ? block : BINARY(UREM, block, tiles);

    kp_value *band_tiles = BINARY(MUL, WITH_INT(UMIN, down, BAND), across);
    kp_value *top = TIMES(BINARY(UDIV, tile, band_tiles), BAND);
    kp_value *height = WITH_INT(UMIN, BINARY(SUB, down, top), BAND);
    kp_value *in_band = BINARY(UREM, tile, band_tiles);
    kp_gemm_index first = {.batch = is_single ? INDEX(0) : BINARY(UDIV, block, tiles)};

    first.row = first_of_tile(b, PLUS(top, BINARY(UREM, in_band, height)), down, plan->tile_m);
    first.column = first_of_tile(b, BINARY(UDIV, in_band, height), across, plan->tile_n);
    kp_gemm_build_tile(b, gemm, plan, first);
}
