/* OpenCL's sub-groups. One is a warp, or an aligned part of one where a kernel asks for fewer
 * lanes. */
#include "builtins.h"

#include <math.h>
#include <string.h>

enum { OWN_LANE, OWN_GROUP, OWN_SIZE, MAX_SIZE, GROUP_COUNT };
enum { ANY, ALL };
enum { EQUAL, LESS, LESS_OR_EQUAL, INVERTED = 4 };
/* Beside a scan's kind: any lanes may be absent, and not only the last. */
enum { SCAN_KIND = 3, WITH_GAPS = 4 };

static uint64_t size_asked_by(LLVMValueRef kernel)
{
    LLVMValueRef asked = function_metadata(kernel, "intel_reqd_sub_group_size");
    return asked ? node_number(node_operand(asked, 0)) : KP_WARP_SIZE;
}

/* Only a huge function is not inlined by now. It may serve any kernel of the file. */
static uint32_t group_size(const call *c)
{
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(c->instruction));
    uint64_t size = is_kernel(function) ? size_asked_by(function) : 0;

    for (LLVMValueRef f = LLVMGetFirstFunction(LLVMGetGlobalParent(function));
         f && !is_kernel(function); f = LLVMGetNextFunction(f)) {
        if (is_kernel(f) && size && size != size_asked_by(f))
            refuse(c->im, "this function is too large to serve sub-groups of several sizes");
        size = is_kernel(f) ? size_asked_by(f) : size;
    }
    if (size <= KP_WARP_SIZE && !(size & (size - 1)))
        return size ? size : KP_WARP_SIZE;
    refuse(c->im, "sub-groups of %llu are not supported: the size must be a power of two up to %u",
           (unsigned long long)size, KP_WARP_SIZE);
    return KP_WARP_SIZE;
}

static kp_value *place_among(kp_builder *b, uint32_t size)
{
    return binary_int(b, "arith.andi", thread_index(b), size - 1);
}

/* The warp's lane at which the thread's run of `size` lanes starts. */
static kp_value *first_among(kp_builder *b, uint32_t size)
{
    return binary_int(b, "arith.andi", thread_index(b), KP_WARP_SIZE - size);
}

static kp_value *votes_among(kp_builder *b, uint32_t size, kp_value *vote)
{
    kp_value *votes = ballot(b, vote ? vote : kp_build_int(b, KP_I1, 1));

    if (size == KP_WARP_SIZE)
        return votes;
    votes = binary(b, "arith.shrui", votes, first_among(b, size));
    return binary_int(b, "arith.andi", votes, low_bits(size));
}

static kp_value *read_among(kp_builder *b, uint32_t size, kp_value *x, kp_value *place)
{
    place = kp_build_resize(b, place, KP_I32, false);
    if (size < KP_WARP_SIZE) {
        place = binary_int(b, "arith.andi", place, size - 1);
        place = binary(b, "arith.ori", place, first_among(b, size));
    }
    return read_lane(b, x, place);
}

/* Negative if no bit is set. */
static kp_value *highest_bit(kp_builder *b, kp_value *bits)
{
    kp_value *zeros = unary(b, "math.ctlz", bits);
    return binary(b, "arith.subi", kp_build_int(b, KP_I32, KP_WARP_SIZE - 1), zeros);
}

/* The places that compare so with the thread's own. */
static kp_value *places_that_are(kp_builder *b, uint32_t size, uint32_t relation)
{
    uint32_t order = relation & ~INVERTED;
    kp_value *one = kp_build_int(b, KP_I32, order == LESS_OR_EQUAL ? 2 : 1);
    kp_value *places = binary(b, "arith.shli", one, place_among(b, size));

    if (order != EQUAL)
        places = binary_int(b, "arith.subi", places, 1);
    return relation & INVERTED ? binary_int(b, "arith.xori", places, low_bits(size)) : places;
}

/* The block's last sub-group may be short. */
static kp_value *own_size(kp_builder *b, uint32_t size)
{
    kp_value *first = binary_int(b, "arith.andi", thread_index(b), -(uint64_t)size);
    return binary_int(b, "arith.minui", binary(b, "arith.subi", block_threads(b), first), size);
}

static kp_value *query(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    uint32_t size = group_size(c);
    kp_value *answer;

    (void)x;
    if (c->variant == OWN_LANE)
        answer = place_among(b, size);
    else if (c->variant == OWN_SIZE)
        answer = own_size(b, size);
    else if (c->variant == MAX_SIZE)
        answer = kp_build_int(b, KP_I32, size);
    else if (c->variant == OWN_GROUP)
        answer = binary_int(b, "arith.shrui", thread_index(b), __builtin_ctz(size));
    else
        answer = binary_int(b, "arith.divui",
                            binary_int(b, "arith.addi", block_threads(b), size - 1), size);
    return resize_to_result(c, answer);
}

static kp_value *holds_for(const call *c, kp_value *condition, bool all)
{
    kp_value *vote = all ? kp_build_not(c->b, condition) : condition;
    kp_value *votes = votes_among(c->b, group_size(c), vote);
    return truth(c, kp_build_compare_int(c->b, all ? KP_EQ : KP_NE, votes, 0));
}

static kp_value *vote(const call *c, kp_value **x)
{
    return holds_for(c, is_nonzero(c->b, x[0]), c->variant == ALL);
}

static kp_value *first_running(const call *c)
{
    return unary(c->b, "math.cttz", votes_among(c->b, group_size(c), NULL));
}

static kp_value *broadcast_first(const call *c, kp_value **x)
{
    return read_among(c->b, group_size(c), x[0], first_running(c));
}

static kp_value *all_equal(const call *c, kp_value **x)
{
    uint32_t equal = kp_type_is_float(kp_value_type(x[0])) ? KP_FLOAT_OEQ : KP_EQ;
    return holds_for(c, kp_build_compare(c->b, equal, x[0], broadcast_first(c, x)), true);
}

static kp_value *elect(const call *c, kp_value **x)
{
    kp_value *first = first_running(c);

    (void)x;
    return truth(c, kp_build_compare(c->b, KP_EQ, first, place_among(c->b, group_size(c))));
}

/* A mask has room for 128 lanes. */
static void give_mask(const call *c, kp_value *bits, kp_value **out)
{
    out[0] = resize_to_result(c, bits);
    for (uint32_t i = 1; i < c->lanes; i++)
        out[i] = kp_build_zero(c->b, c->type);
}

static void ballot_mask(const call *c, kp_value **out)
{
    give_mask(c, votes_among(c->b, group_size(c), is_nonzero(c->b, lane_of(c, 0, 0))), out);
}

static void relation_mask(const call *c, kp_value **out)
{
    give_mask(c, places_that_are(c->b, group_size(c), c->variant), out);
}

static kp_value *mask_argument(const call *c)
{
    return kp_build_resize(c->b, lane_of(c, 0, 0), KP_I32, false);
}

/* The mask's bits for lanes that exist. */
static kp_value *present_bits(const call *c)
{
    kp_builder *b = c->b;
    kp_value *last = binary_int(b, "arith.subi", own_size(b, group_size(c)), 1);
    kp_value *end = binary(b, "arith.shli", kp_build_int(b, KP_I32, 2), last);
    return binary(b, "arith.andi", mask_argument(c), binary_int(b, "arith.subi", end, 1));
}

static void count_related(const call *c, kp_value **out)
{
    kp_value *places = places_that_are(c->b, group_size(c), c->variant);
    kp_value *bits = binary(c->b, "arith.andi", mask_argument(c), places);
    out[0] = resize_to_result(c, unary(c->b, "math.ctpop", bits));
}

static void inspect_mask(const call *c, kp_value **out)
{
    const char *op = c->builtin->op;
    kp_value *bits = present_bits(c);
    out[0] = resize_to_result(c, op ? unary(c->b, op, bits) : highest_bit(c->b, bits));
}

static void extract_bit(const call *c, kp_value **out)
{
    kp_value *place = kp_build_resize(c->b, lane_of(c, 1, 0), KP_I32, false);
    kp_value *bits = binary(c->b, "arith.shrui", mask_argument(c), place);
    out[0] = resize_to_result(c, binary_int(c->b, "arith.andi", bits, 1));
}

/* A last argument may cut the sub-group into clusters. */
static uint32_t cluster_size(const call *c, kp_value **x)
{
    uint64_t size = group_size(c);
    uint64_t asked;

    if (!strstr(c->name, "_clustered_"))
        return size;
    if (kp_value_as_uint(x[c->count - 1], &asked) && asked && !(asked & (asked - 1)))
        return asked < size ? asked : size;
    refuse(c->im, "the size of a cluster must be a constant power of two");
    return size;
}

/* The row's op, if any, combines the thread's own place with the argument. */
static kp_value *shuffle(const call *c, kp_value **x)
{
    uint32_t size = cluster_size(c, x);
    kp_value *place = kp_build_resize(c->b, x[1], KP_I32, false);

    if (c->builtin->op)
        place = binary(c->b, c->builtin->op, place_among(c->b, size), place);
    return read_among(c->b, size, x[0], place);
}

static bool is_logical(const call *c)
{
    return strstr(c->name, "_logical_");
}

static bool combines_by(const call *c, const char *suffix)
{
    const char *last = strrchr(c->name, '_');
    return strcmp(last + 1, suffix) == 0;
}

kp_value *combine_by_name(const call *c, kp_value *x, kp_value *y)
{
    bool is_float = kp_type_is_float(c->type);

    if (combines_by(c, "min"))
        return minimum(c, x, y);
    if (combines_by(c, "max"))
        return maximum(c, x, y);
    if (combines_by(c, "mul"))
        return binary(c->b, is_float ? "arith.mulf" : "arith.muli", x, y);
    if (combines_by(c, "add") || is_float)
        return binary(c->b, is_float ? "arith.addf" : "arith.addi", x, y);
    if (combines_by(c, "and"))
        return binary(c->b, "arith.andi", x, y);
    return binary(c->b, combines_by(c, "or") ? "arith.ori" : "arith.xori", x, y);
}

kp_value *identity_by_name(const call *c)
{
    uint64_t largest = low_bits(kp_type_bits(c->type) - c->is_signed);
    bool is_float = kp_type_is_float(c->type);

    if (combines_by(c, "min"))
        return is_float ? kp_build_float(c->b, c->type, INFINITY)
                        : kp_build_int(c->b, c->type, largest);
    if (combines_by(c, "max"))
        return is_float ? kp_build_float(c->b, c->type, -INFINITY)
                        : kp_build_int(c->b, c->type, ~largest);
    if (is_float)
        return kp_build_float(c->b, c->type, combines_by(c, "mul"));
    if (combines_by(c, "and"))
        return kp_build_int(c->b, c->type, is_logical(c) ? 1 : UINT64_MAX);
    return kp_build_int(c->b, c->type, combines_by(c, "mul"));
}

/* Each step doubles the run of lanes that a total covers. With gaps, a lane learns where the run
 * before its own ends from the lane that it has just read. */
kp_value *scan_lanes(const call *c, kp_value *x, uint32_t size, kp_value **previous)
{
    kp_builder *b = c->b;
    kp_value *own = place_among(b, size);
    bool has_gaps = c->variant & WITH_GAPS;
    kp_value *source = binary_int(b, "arith.subi", own, 1);

    if (has_gaps) {
        kp_value *running = votes_among(b, size, NULL);
        source = highest_bit(b, binary(b, "arith.andi", running, places_that_are(b, size, LESS)));
    }
    *previous = source;
    for (uint32_t step = 1; step < size; step *= 2) {
        kp_value *exists = kp_build_compare_int(b, KP_SGE, source, 0);
        kp_value *total = combine_by_name(c, read_among(b, size, x, source), x);

        x = kp_build_select(b, exists, total, x);
        source = has_gaps ? kp_build_select(b, exists, read_among(b, size, source, source), source)
                          : binary_int(b, "arith.subi", source, step);
    }
    return x;
}

kp_value *total_before(const call *c, kp_value *totals, uint32_t size, kp_value *previous)
{
    kp_value *before = read_among(c->b, size, totals, previous);
    kp_value *exists = kp_build_compare_int(c->b, KP_SGE, previous, 0);
    return kp_build_select(c->b, exists, before, identity_by_name(c));
}

static kp_value *scan(const call *c, kp_value **x)
{
    uint32_t size = cluster_size(c, x);
    kp_value *own = is_logical(c) ? truth(c, is_nonzero(c->b, x[0])) : x[0];
    kp_value *previous;
    kp_value *totals = scan_lanes(c, own, size, &previous);

    if ((c->variant & SCAN_KIND) == REDUCTION)
        return read_among(c->b, size, totals, highest_bit(c->b, votes_among(c->b, size, NULL)));
    if ((c->variant & SCAN_KIND) == EXCLUSIVE_SCAN)
        return total_before(c, totals, size, previous);
    return totals;
}

const builtin sub_group_builtins[] = {
    {"get_sub_group_local_id", "i", .lane = query, .traits = OWN_LANE},
    {"get_sub_group_id", "i", .lane = query, .traits = OWN_GROUP},
    {"get_sub_group_size", "i", .lane = query, .traits = OWN_SIZE},
    {"get_max_sub_group_size", "i", .lane = query, .traits = MAX_SIZE},
    {"get_num_sub_groups get_enqueued_num_sub_groups", "i", .lane = query, .traits = GROUP_COUNT},

    {"sub_group_any sub_group_non_uniform_any", "ii", .lane = vote, .traits = ANY},
    {"sub_group_all sub_group_non_uniform_all", "ii", .lane = vote, .traits = ALL},
    {"sub_group_non_uniform_all_equal", "in", .lane = all_equal},
    {"sub_group_elect", "i", .lane = elect},

    {"sub_group_ballot", "ii", .whole = ballot_mask},
    {"get_sub_group_eq_mask", "i", .whole = relation_mask, .traits = EQUAL},
    {"get_sub_group_lt_mask", "i", .whole = relation_mask, .traits = LESS},
    {"get_sub_group_le_mask", "i", .whole = relation_mask, .traits = LESS_OR_EQUAL},
    {"get_sub_group_ge_mask", "i", .whole = relation_mask, .traits = LESS | INVERTED},
    {"get_sub_group_gt_mask", "i", .whole = relation_mask, .traits = LESS_OR_EQUAL | INVERTED},
    {"sub_group_inverse_ballot", "ii", .whole = count_related, .traits = EQUAL},
    {"sub_group_ballot_exclusive_scan", "ii", .whole = count_related, .traits = LESS},
    {"sub_group_ballot_inclusive_scan", "ii", .whole = count_related, .traits = LESS_OR_EQUAL},
    {"sub_group_ballot_bit_count", "ii", .whole = inspect_mask, .op = "math.ctpop"},
    {"sub_group_ballot_find_lsb", "ii", .whole = inspect_mask, .op = "math.cttz"},
    {"sub_group_ballot_find_msb", "ii", .whole = inspect_mask},
    {"sub_group_ballot_bit_extract", "iii", .whole = extract_bit},

    {"sub_group_broadcast sub_group_non_uniform_broadcast sub_group_shuffle "
     "intel_sub_group_shuffle intel_sub_group_broadcast",
     "NNi", .lane = shuffle},
    {"sub_group_shuffle_up", "NNi", .lane = shuffle, .op = "arith.subi"},
    {"sub_group_shuffle_down sub_group_rotate", "NNi", .lane = shuffle, .op = "arith.addi"},
    {"sub_group_clustered_rotate", "NNii", .lane = shuffle, .op = "arith.addi"},
    {"sub_group_shuffle_xor intel_sub_group_shuffle_xor", "NNi", .lane = shuffle,
     .op = "arith.xori"},
    {"sub_group_broadcast_first", "NN", .lane = broadcast_first},

    {EACH_OPERATION("sub_group_reduce_"), "NN", .lane = scan, .traits = REDUCTION},
    {EACH_OPERATION("sub_group_scan_inclusive_"), "NN", .lane = scan, .traits = INCLUSIVE_SCAN},
    {EACH_OPERATION("sub_group_scan_exclusive_"), "NN", .lane = scan, .traits = EXCLUSIVE_SCAN},
    {"sub_group_non_uniform_reduce_*", "NN", .lane = scan, .traits = REDUCTION | WITH_GAPS},
    {"sub_group_clustered_reduce_*", "NNi", .lane = scan, .traits = REDUCTION | WITH_GAPS},
    {"sub_group_non_uniform_scan_inclusive_*", "NN", .lane = scan,
     .traits = INCLUSIVE_SCAN | WITH_GAPS},
    {"sub_group_non_uniform_scan_exclusive_*", "NN", .lane = scan,
     .traits = EXCLUSIVE_SCAN | WITH_GAPS},
    {0},
};
