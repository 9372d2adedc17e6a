/* Threads working together: barriers, fences, shuffles and votes. */
#include "builtins.h"

enum { ANY, ALL, COUNT, BALLOT, SAME };
enum { INDEX, UP, DOWN, XOR };
enum { LOCAL_MEM_FENCE = 1 };
enum { LANE_MASK = KP_WARP_SIZE - 1 };

void build_fence(kp_builder *b, uint32_t scope)
{
    kp_op_set_immediate(kp_build_op(b, kp_kind_named("kp.fence"), 0, NULL), scope);
}

static kp_value *barrier(const call *c, kp_value **x)
{
    (void)x;
    kp_build_op(c->b, kp_kind_named(c->builtin->op), 0, NULL);
    return NULL;
}

/* PTX numbers its barriers, and the others may be for a part of the block. */
static kp_value *numbered_barrier(const call *c, kp_value **x)
{
    uint64_t number;

    if (!kp_value_as_uint(x[0], &number) || number != 0)
        refuse(c->im, "barriers other than number 0 are not supported");
    return barrier(c, x);
}

static kp_value *fence(const call *c, kp_value **x)
{
    (void)x;
    build_fence(c->b, c->variant);
    return NULL;
}

/* A fence for local memory alone concerns no other block. */
static kp_value *flagged_fence(const call *c, kp_value **x)
{
    uint64_t flags;
    bool is_local = kp_value_as_uint(x[0], &flags) && flags == LOCAL_MEM_FENCE;

    build_fence(c->b, is_local ? KP_SCOPE_BLOCK : KP_SCOPE_DEVICE);
    return NULL;
}

static kp_value *barrier_vote(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_value *vote = is_nonzero(b, x[c->count - 1]);

    if (c->variant == COUNT)
        return resize_to_result(c,
                                kp_build_cast(b, kp_kind_named("kp.barrier_count"), vote, KP_I32));
    if (c->variant == ANY)
        return truth(c, unary(b, "kp.barrier_any", vote));
    return truth(c, kp_build_not(b, unary(b, "kp.barrier_any", kp_build_not(b, vote))));
}

kp_value *ballot(kp_builder *b, kp_value *vote)
{
    return kp_build_cast(b, kp_kind_named("kp.ballot"), vote, KP_I32);
}

static kp_value *as_lane(kp_builder *b, kp_value *number)
{
    return kp_build_resize(b, number, KP_I32, false);
}

/* The lanes that vote so. A first of two arguments names those that take part. */
static kp_value *voters(const call *c, kp_value **x, bool vote)
{
    kp_value *own = is_nonzero(c->b, x[c->count - 1]);
    kp_value *lanes = ballot(c->b, vote ? own : kp_build_not(c->b, own));
    return c->count > 1 ? binary(c->b, "arith.andi", lanes, as_lane(c->b, x[0])) : lanes;
}

static kp_value *warp_vote(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_value *lanes = voters(c, x, c->variant != ALL);

    if (c->variant == BALLOT)
        return resize_to_result(c, lanes);
    if (c->variant == SAME)
        lanes = binary(b, "arith.minui", lanes, voters(c, x, false));
    return truth(c, kp_build_compare_int(b, c->variant == ANY ? KP_NE : KP_EQ, lanes, 0));
}

static kp_value *active_lanes(const call *c, kp_value **x)
{
    (void)x;
    return resize_to_result(c, ballot(c->b, kp_build_int(c->b, KP_I1, 1)));
}

static kp_value *own_lane(kp_builder *b)
{
    return binary_int(b, "arith.andi", thread_index(b), LANE_MASK);
}

/* kp.shuffle moves 32 bits at a time. */
kp_value *read_lane(kp_builder *b, kp_value *x, kp_value *lane)
{
    kp_type type = kp_value_type(x);

    if (type == KP_I32 || type == KP_F32)
        return binary(b, "kp.shuffle", x, lane);

    kp_value *bits = to_bits(b, x);
    kp_value *moved = binary(b, "kp.shuffle", as_lane(b, bits), lane);
    moved = kp_build_resize(b, moved, kp_value_type(bits), false);
    if (width_of(bits) == 64) {
        kp_value *high = as_lane(b, binary_int(b, "arith.shrui", bits, 32));
        high = kp_build_resize(b, binary(b, "kp.shuffle", high, lane), KP_I64, false);
        moved = binary(b, "arith.ori", moved, binary_int(b, "arith.shli", high, 32));
    }
    return from_bits(b, moved, type);
}

/* As in PTX: the bits of `segment` pick a lane's group, and `bound` is the last lane in it that may
 * be read, or going up the first. A lane that would read past that reads itself. */
static kp_value *shuffle_within(const call *c, kp_value *x, kp_value *amount, kp_value *segment,
                                kp_value *bound)
{
    static const char *const steps[] = {
        [UP] = "arith.subi", [DOWN] = "arith.addi", [XOR] = "arith.xori"};
    kp_builder *b = c->b;
    kp_value *own = own_lane(b);
    kp_value *first = binary(b, "arith.andi", own, segment);
    kp_value *within = binary_int(b, "arith.xori", segment, LANE_MASK);
    kp_value *limit = binary(b, "arith.ori", first, binary(b, "arith.andi", bound, within));
    kp_value *source;

    amount = binary_int(b, "arith.andi", as_lane(b, amount), LANE_MASK);
    if (c->variant == INDEX)
        source = binary(b, "arith.ori", first, binary(b, "arith.andi", amount, within));
    else
        source = binary(b, steps[c->variant], own, amount);
    kp_value *allowed = kp_build_compare(b, c->variant == UP ? KP_SGE : KP_SLE, source, limit);
    return read_lane(b, x, kp_build_select(b, allowed, source, own));
}

/* The arguments end with the value, the amount and the width. */
static kp_value *cuda_shuffle(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    uint64_t width;

    x += c->count - 3;
    if (kp_value_as_uint(x[2], &width) && width == KP_WARP_SIZE && c->variant == INDEX)
        return read_lane(b, x[0], as_lane(b, x[1]));

    kp_value *segment =
        binary(b, "arith.subi", kp_build_int(b, KP_I32, KP_WARP_SIZE), as_lane(b, x[2]));
    kp_value *bound = kp_build_int(b, KP_I32, c->variant == UP ? 0 : LANE_MASK);
    return shuffle_within(c, x[0], x[1], binary_int(b, "arith.andi", segment, LANE_MASK), bound);
}

static kp_value *ptx_shuffle(const call *c, kp_value **x)
{
    kp_value *segment = binary_int(c->b, "arith.shrui", x[3], 8);
    return shuffle_within(c, x[1], x[2], binary_int(c->b, "arith.andi", segment, LANE_MASK), x[3]);
}

static kp_value *thread_invariant(const call *c, kp_value **x)
{
    return unary(c->b, "kp.thread_invariant", x[0]);
}

const builtin group_builtins[] = {
    {"barrier work_group_barrier wait_group_events __syncthreads llvm.nvvm.barrier0 "
     "llvm.amdgcn.s.barrier",
     "v*", .lane = barrier, .op = "gpu.barrier"},
    {"llvm.nvvm.barrier.cta.sync.aligned.all llvm.nvvm.barrier.cta.sync.all llvm.nvvm.bar.sync "
     "llvm.nvvm.barrier.sync",
     "vi", .lane = numbered_barrier, .op = "gpu.barrier"},
    {"sub_group_barrier __syncwarp llvm.nvvm.bar.warp.sync llvm.amdgcn.wave.barrier", "v*",
     .lane = barrier, .op = "kp.warp_barrier"},
    {"__syncthreads_or work_group_any llvm.nvvm.barrier0.or", "ii", .lane = barrier_vote,
     .traits = ANY},
    {"__syncthreads_and work_group_all llvm.nvvm.barrier0.and", "ii", .lane = barrier_vote,
     .traits = ALL},
    {"__syncthreads_count llvm.nvvm.barrier0.popc", "ii", .lane = barrier_vote, .traits = COUNT},
    {"llvm.nvvm.barrier.cta.red.or.aligned.all", "iii", .lane = barrier_vote, .traits = ANY},
    {"llvm.nvvm.barrier.cta.red.and.aligned.all", "iii", .lane = barrier_vote, .traits = ALL},
    {"llvm.nvvm.barrier.cta.red.popc.aligned.all", "iii", .lane = barrier_vote, .traits = COUNT},
    {"__threadfence_block llvm.nvvm.membar.cta", "v", .lane = fence, .traits = KP_SCOPE_BLOCK},
    {"mem_fence read_mem_fence write_mem_fence atomic_work_item_fence", "vi*",
     .lane = flagged_fence},
    {"__threadfence __threadfence_system llvm.nvvm.membar.gl llvm.nvvm.membar.sys", "v*",
     .lane = fence, .traits = KP_SCOPE_DEVICE},

    {"__any", "ii", .lane = warp_vote, .traits = ANY},
    {"__all", "ii", .lane = warp_vote, .traits = ALL},
    {"__ballot", "ii", .lane = warp_vote, .traits = BALLOT},
    {"__any_sync llvm.nvvm.vote.any.sync", "iii", .lane = warp_vote, .traits = ANY},
    {"__all_sync llvm.nvvm.vote.all.sync", "iii", .lane = warp_vote, .traits = ALL},
    {"__uni_sync llvm.nvvm.vote.uni.sync", "iii", .lane = warp_vote, .traits = SAME},
    {"__ballot_sync llvm.nvvm.vote.ballot.sync", "iii", .lane = warp_vote, .traits = BALLOT},
    {"__activemask llvm.nvvm.activemask", "i", .lane = active_lanes},

    {"__shfl", "NNii", .lane = cuda_shuffle, .traits = INDEX},
    {"__shfl_up", "NNii", .lane = cuda_shuffle, .traits = UP},
    {"__shfl_down", "NNii", .lane = cuda_shuffle, .traits = DOWN},
    {"__shfl_xor", "NNii", .lane = cuda_shuffle, .traits = XOR},
    {"__shfl_sync", "NiNii", .lane = cuda_shuffle, .traits = INDEX},
    {"__shfl_up_sync", "NiNii", .lane = cuda_shuffle, .traits = UP},
    {"__shfl_down_sync", "NiNii", .lane = cuda_shuffle, .traits = DOWN},
    {"__shfl_xor_sync", "NiNii", .lane = cuda_shuffle, .traits = XOR},
    {"llvm.nvvm.shfl.sync.idx", "NiNii", .lane = ptx_shuffle, .traits = INDEX},
    {"llvm.nvvm.shfl.sync.up", "NiNii", .lane = ptx_shuffle, .traits = UP},
    {"llvm.nvvm.shfl.sync.down", "NiNii", .lane = ptx_shuffle, .traits = DOWN},
    {"llvm.nvvm.shfl.sync.bfly", "NiNii", .lane = ptx_shuffle, .traits = XOR},

    {"kp_thread_invariant", "AA", .lane = thread_invariant},
    {0},
};
