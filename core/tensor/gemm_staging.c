/* Moves tiles of A and B through shared memory, a step of k at a time.
 *
 * The main loop takes whole steps. It fetches the next tiles into registers before it
 * multiplies the present ones, and clamps indices past the matrix, as their results are dropped. A
 * second, small loop takes the last part of k, and all of it if wide loads turn out unaligned. */
#include "tensor/gemm_parts.h"

#include <string.h>

enum { WIDE_BYTES = 16, WORD_BYTES = 4 };

/* How the threads fetch one side's tile: in pieces of `width` neighbours in memory. */
typedef struct fetch {
    const kp_gemm_side *side;
    const kp_gemm_stage *stage;
    uint32_t width;
    uint32_t pieces; /* of the whole tile */
    bool is_raw;     /* a piece goes to shared memory as it came, in words */
} fetch;

typedef struct place {
    kp_value *outer;
    kp_value *depth;
} place;

/* The padding keeps lines aligned, and puts neighbouring ones in different banks. */
kp_gemm_stage kp_gemm_lay_out_stage(kp_type type, bool runs_along_depth, uint32_t outer,
                                    uint32_t depth)
{
    uint32_t wide = WIDE_BYTES / kp_type_bytes(type);
    uint32_t stride = (uint32_t)kp_round_up(runs_along_depth ? depth : outer, wide) + wide;

    return (kp_gemm_stage){type, runs_along_depth, stride,
                           stride * (runs_along_depth ? outer : depth), NULL};
}

kp_value *kp_gemm_stage_address(kp_builder *b, const kp_gemm_stage *stage, kp_value *tile,
                                kp_value *outer, kp_value *depth)
{
    kp_value *line = TIMES(stage->runs_along_depth ? outer : depth, stage->stride);
    return kp_build_address(b, tile, PLUS(line, stage->runs_along_depth ? depth : outer),
                            kp_type_bytes(stage->type));
}

static fetch plan_fetch(const kp_gemm_staging *s, uint32_t index)
{
    const kp_gemm_side *side = index ? &s->tile->columns : &s->tile->rows;
    const kp_gemm_operand *operand = side->operand;
    const kp_gemm_plan *plan = s->tile->plan;
    uint32_t bytes = kp_type_bytes(operand->type);
    uint32_t line = side->runs_along_depth ? plan->tile_k : side->tile;
    fetch f = {.side = side, .stage = &s->stages[index], .width = WIDE_BYTES / bytes};

    while (f.width > 1 &&
           (line % f.width || side->tile * plan->tile_k < f.width * plan->threads ||
            (side->start && operand->stride.count % f.width) ||
            (!side->runs_along_depth && (!side->start || side->size.count % f.width))))
        f.width /= 2;
    f.pieces = side->tile * plan->tile_k / f.width;
    f.is_raw = side->start && f.stage->type == operand->type && f.width * bytes >= WORD_BYTES &&
               f.stage->runs_along_depth == side->runs_along_depth && bytes < WORD_BYTES;
    return f;
}

/* Zero if the side's pieces are aligned, and lie wholly inside the matrix or outside. */
static kp_value *misfit(kp_builder *b, const fetch *f)
{
    const kp_gemm_side *side = f->side;
    uint32_t bytes = f->width * kp_type_bytes(side->operand->type);

    if (!side->start || f->width == 1)
        return INDEX(0);
    kp_value *bits = CAST(TRUNCATE, side->stride, KP_I32);
    bits =
        WITH_INT(AND, side->runs_along_depth ? bits : BINARY(OR, bits, side->extent), f->width - 1);
    if (side->operand->alignment >= bytes)
        return bits;
    kp_value *address = CAST(TRUNCATE, CAST(POINTER_TO_INT, side->start, KP_I64), KP_I32);
    return BINARY(OR, bits, WITH_INT(AND, address, bytes - 1));
}

static place place_of(kp_builder *b, const kp_gemm_staging *s, const kp_gemm_side *side,
                      uint32_t width, kp_value *piece)
{
    uint32_t in_line = (side->runs_along_depth ? s->tile->plan->tile_k : side->tile) / width;
    kp_value *line = WITH_INT(UDIV, piece, in_line);
    kp_value *along = TIMES(WITH_INT(UREM, piece, in_line), width);

    return side->runs_along_depth ? (place){line, along} : (place){along, line};
}

/* Where the threads outnumber the pieces that are left, the last piece is done several times. */
static place own_place(kp_builder *b, const kp_gemm_staging *s, const fetch *f, uint32_t first)
{
    uint32_t threads = s->tile->plan->threads;
    uint32_t in_line =
        (f->side->runs_along_depth ? s->tile->plan->tile_k : f->side->tile) / f->width;

    if (first + threads > f->pieces || first % in_line)
        return place_of(b, s, f->side, f->width,
                        WITH_INT(SMIN, PLUS_INT(s->thread, first), f->pieces - 1));
    place at = place_of(b, s, f->side, f->width, s->thread);
    kp_value **line = f->side->runs_along_depth ? &at.outer : &at.depth;
    *line = PLUS_INT(*line, first / in_line);
    return at;
}

static kp_value *join(kp_builder *b, uint32_t count, kp_value *const *elements)
{
    if (count == 1)
        return elements[0];
    return kp_build_value(b, KP_OP_FROM_ELEMENTS, kp_type_vector(elements[0]->type, count), 0,
                          count, elements);
}

static kp_value *fetch_piece(kp_builder *b, const kp_gemm_staging *s, const fetch *f, place at,
                             kp_value *step)
{
    const kp_gemm_side *side = f->side;
    uint32_t bytes = kp_type_bytes(side->operand->type);
    kp_value *outer = PLUS(side->first, at.outer);
    kp_value *elements[WIDE_BYTES];

    if (!is_multiple(side->size, side->tile))
        outer = BINARY(SMIN, outer,
                       PLUS_INT(side->extent, side->runs_along_depth ? -1 : -(int)f->width));
    if (!side->start) {
        for (uint32_t i = 0; i < f->width; i++)
            elements[i] = kp_gemm_read(b, s->tile, side, outer, PLUS_INT(PLUS(step, at.depth), i));
        return join(b, f->width, elements);
    }

    /* Only the second term changes from step to step. */
    kp_value *offset = CAST(SEXT, step, KP_I64);
    kp_value *address = kp_build_address(
        b, kp_gemm_address(b, side, outer, at.depth),
        side->runs_along_depth ? offset : BINARY(MUL, offset, side->stride), bytes);
    uint32_t lanes = f->is_raw ? f->width * bytes / WORD_BYTES : f->width;
    kp_type type = kp_type_vector(f->is_raw ? KP_I32 : side->operand->type, lanes > 1 ? lanes : 0);
    return kp_build_load(b, type, address, f->width * bytes);
}

static void put_piece(kp_builder *b, const fetch *f, kp_value *tile, place at, kp_value *piece)
{
    const kp_gemm_stage *stage = f->stage;
    uint32_t bytes = kp_type_bytes(stage->type);
    kp_value *address = kp_gemm_stage_address(b, stage, tile, at.outer, at.depth);

    if (!f->is_raw)
        piece = kp_gemm_widen(b, f->side, piece, stage->type);
    if (f->width == 1 || stage->runs_along_depth == f->side->runs_along_depth) {
        kp_build_store(b, piece, address, (uint32_t)least((uint64_t)f->width * bytes, WIDE_BYTES));
        return;
    }
    for (uint32_t i = 0; i < f->width; i++)
        kp_build_store(b, kp_build_extract(b, piece, i),
                       kp_build_offset(b, address, (int64_t)i * stage->stride * bytes), 0);
}

static void fetch_tiles(kp_builder *b, const kp_gemm_staging *s, const fetch fetches[2],
                        kp_value *step, kp_value **pieces)
{
    for (const fetch *f = fetches; f != fetches + 2; f++) {
        for (uint32_t first = 0; first < f->pieces; first += s->tile->plan->threads)
            *pieces++ = fetch_piece(b, s, f, own_place(b, s, f, first), step);
    }
}

static kp_value *buffer_of(kp_builder *b, const kp_gemm_stage *stage, kp_value *buffer)
{
    return kp_build_address(b, stage->memory, TIMES(buffer, stage->elements),
                            kp_type_bytes(stage->type));
}

static void put_tiles(kp_builder *b, const kp_gemm_staging *s, const fetch fetches[2],
                      kp_value *const tiles[2], kp_value *const *pieces)
{
    for (const fetch *f = fetches; f != fetches + 2; f++) {
        for (uint32_t first = 0; first < f->pieces; first += s->tile->plan->threads)
            put_piece(b, f, tiles[f - fetches], own_place(b, s, f, first), *pieces++);
    }
}

/* A barrier lies between a fetch and the products that hide its latency, so that no compiler moves
 * the fetch down to its use. */
static void build_main_loop(kp_builder *b, const kp_gemm_staging *s, const fetch fetches[2],
                            kp_value *lower, kp_value *upper, kp_value **sums)
{
    const kp_gemm_plan *plan = s->tile->plan;
    uint32_t count = s->sum_count + (fetches[0].pieces + plan->threads - 1) / plan->threads +
                     (fetches[1].pieces + plan->threads - 1) / plan->threads;
    kp_value **carried = (kp_value **)kp_allocate(count, sizeof(kp_value *));
    kp_value **pieces = carried + s->sum_count;
    kp_value *last = PLUS_INT(upper, -(int)plan->tile_k);

    memcpy((void *)carried, (void *)sums, s->sum_count * sizeof(kp_value *));
    kp_build_when(b, IS(lower, SLT, upper));
    fetch_tiles(b, s, fetches, lower, pieces);

    kp_value *step = kp_gemm_open_loop(b, lower, upper, plan->tile_k, count, carried);
    kp_value *buffer =
        WITH_INT(AND, WITH_INT(UDIV, MINUS(step, lower), plan->tile_k), plan->buffers - 1);
    kp_value *tiles[] = {buffer_of(b, &s->stages[0], buffer), buffer_of(b, &s->stages[1], buffer)};
    put_tiles(b, s, fetches, tiles, pieces);
    fetch_tiles(b, s, fetches, BINARY(SMIN, PLUS_INT(step, plan->tile_k), last), pieces);
    kp_build_op(b, KP_OP_BARRIER, 0, NULL);
    s->step(b, s, tiles, true, carried);
    if (plan->buffers == 1)
        kp_build_op(b, KP_OP_BARRIER, 0, NULL);
    kp_gemm_close_loop(b, count, carried);

    kp_gemm_close_when(b, s->sum_count, carried, sums);
    if (plan->buffers > 1)
        kp_build_op(b, KP_OP_BARRIER, 0, NULL);
    memcpy((void *)sums, (void *)carried, s->sum_count * sizeof(kp_value *));
    kp_free((void *)carried);
}

static void copy_by_elements(kp_builder *b, const kp_gemm_staging *s, const fetch *f,
                             kp_value *step)
{
    const kp_gemm_tile *t = s->tile;
    uint32_t count = f->side->tile * t->plan->tile_k;
    kp_value *first = kp_gemm_open_loop(b, INDEX(0), INDEX(count), t->plan->threads, 0, NULL);
    place at = place_of(b, s, f->side, 1, WITH_INT(SMIN, PLUS(first, s->thread), count - 1));
    kp_value *outer = kp_gemm_clamp(b, f->side, PLUS(f->side->first, at.outer));
    kp_value *depth = PLUS(step, at.depth);
    kp_value *inside = BINARY(SMIN, depth, PLUS_INT(t->depth, -1));
    kp_value *value = kp_gemm_read_if(b, t, f->side, outer, inside, f->stage->type, NULL);

    value = SELECT(IS(depth, SLT, t->depth), value, kp_build_zero(b, value->type));
    kp_build_store(b, value,
                   kp_gemm_stage_address(b, f->stage, f->stage->memory, at.outer, at.depth), 0);
    kp_gemm_close_loop(b, 0, NULL);
}

void kp_gemm_build_steps(kp_builder *b, const kp_gemm_staging *s, kp_value *lower, kp_value *upper,
                         kp_value **sums)
{
    uint32_t tile_k = s->tile->plan->tile_k;
    fetch fetches[] = {plan_fetch(s, 0), plan_fetch(s, 1)};
    kp_value *misfits = misfit(b, &fetches[0]);
    kp_value *fits = IS_INT(BINARY(OR, misfits, misfit(b, &fetches[1])), EQ, 0);
    kp_value *whole =
        is_multiple(s->tile->gemm->k, tile_k) ? upper : MINUS(upper, WITH_INT(UREM, upper, tile_k));
    kp_value *middle = SELECT(fits, whole, lower);

    build_main_loop(b, s, fetches, lower, middle, sums);

    kp_value *step = kp_gemm_open_loop(b, middle, upper, tile_k, s->sum_count, sums);
    copy_by_elements(b, s, &fetches[0], step);
    copy_by_elements(b, s, &fetches[1], step);
    kp_build_op(b, KP_OP_BARRIER, 0, NULL);
    s->step(b, s, (kp_value *[]){s->stages[0].memory, s->stages[1].memory}, false, sums);
    kp_build_op(b, KP_OP_BARRIER, 0, NULL);
    kp_gemm_close_loop(b, s->sum_count, sums);
}
