/* The ops of gpu in which threads exchange values. A subgroup is a warp of 32. */
#include "mlir/import.h"

enum { WARP_BITS = 5, MOST_WARPS = 32 };
enum { LANE_ID, WARP_ID, WARP_SIZE, WARP_COUNT };
enum { SHUFFLE_XOR, SHUFFLE_UP, SHUFFLE_DOWN, SHUFFLE_INDEX };

static kp_value *word(mlir_importer *m, uint64_t bits)
{
    return kp_build_int(&m->b, KP_I32, bits);
}

static kp_value *thread_index(mlir_importer *m)
{
    return kp_build_value(&m->b, KP_OP_THREAD_INDEX, KP_I32, 0, 0, NULL);
}

kp_value *mlir_lane_id(mlir_importer *m)
{
    return mlir_binary_int(m, KP_OP_AND, thread_index(m), KP_WARP_SIZE - 1);
}

static kp_value *warp_id(mlir_importer *m)
{
    return mlir_convert(m, mlir_binary_int(m, KP_OP_USHR, thread_index(m), WARP_BITS), KP_I64,
                        false);
}

static kp_value *warp_count(mlir_importer *m)
{
    kp_value *threads = mlir_index(m, 1);

    for (uint32_t i = 0; i < 3; i++)
        threads = mlir_multiply(m, threads, mlir_launch_value(m, KP_OP_BLOCK_SIZE, i));
    return mlir_binary_int(m, KP_OP_USHR, mlir_add(m, threads, mlir_index(m, KP_WARP_SIZE - 1)),
                           WARP_BITS);
}

static kp_value *running_lanes(mlir_importer *m)
{
    return kp_build_value(&m->b, KP_OP_BALLOT, KP_I32, 0, KP_VALUES(kp_build_int(&m->b, KP_I1, 1)));
}

static void lower_place(mlir_importer *m)
{
    mlir_give_one(m, m->variant == LANE_ID     ? mlir_convert(m, mlir_lane_id(m), KP_I64, false)
                     : m->variant == WARP_ID   ? warp_id(m)
                     : m->variant == WARP_SIZE ? mlir_index(m, KP_WARP_SIZE)
                                               : warp_count(m));
}

/* The IR shuffles 32 bits at a time. */
kp_value *mlir_shuffle(mlir_importer *m, kp_value *x, kp_value *lane)
{
    mlir_need(m, kp_scalar_name(x->type), "numbers");
    if (x->type == KP_I32 || x->type == KP_F32)
        return kp_build_value(&m->b, KP_OP_SHUFFLE, x->type, 0, KP_VALUES(x, lane));

    kp_type type = kp_type_int(kp_type_bits(x->type));
    kp_value *bits = mlir_bitcast(m, x, type);
    kp_value *result =
        mlir_convert(m, mlir_shuffle(m, mlir_convert(m, bits, KP_I32, false), lane), type, false);
    if (type == KP_I64) {
        kp_value *high = mlir_convert(m, mlir_binary_int(m, KP_OP_USHR, bits, 32), KP_I32, false);
        high = mlir_convert(m, mlir_shuffle(m, high, lane), type, false);
        result = mlir_binary(m, KP_OP_OR, result, mlir_binary_int(m, KP_OP_SHL, high, 32));
    }
    return mlir_bitcast(m, result, x->type);
}

static mlir_values shuffle_operand(mlir_importer *m, kp_value *lane)
{
    mlir_values lanes = mlir_tail(m, mlir_get(m, 0), 0);

    for (uint32_t i = 0; i < lanes.count; i++)
        lanes.at[i] = mlir_shuffle(m, lanes.at[i], lane);
    return lanes;
}

/* A lane that names none within the width keeps its own value. */
static void lower_shuffle(mlir_importer *m)
{
    static const kp_kind kinds[] = {KP_OP_XOR, KP_OP_SUB, KP_OP_ADD};
    uint32_t mode = mlir_choice(m, "mode", "xor up down idx");
    kp_value *own = mlir_lane_id(m);
    kp_value *offset = mlir_scalar(m, 1);
    kp_value *other = mode == SHUFFLE_INDEX ? offset : mlir_binary(m, kinds[mode], own, offset);
    kp_value *width = mlir_binary_int(m, KP_OP_UMIN, mlir_scalar(m, 2), KP_WARP_SIZE);
    kp_value *is_valid = mlir_compare(m, KP_ULT, other, width);
    mlir_values results = shuffle_operand(m, mlir_select(m, is_valid, other, own));

    mlir_push(m, &results, is_valid);
    mlir_give(m, results);
}

static void lower_rotate(mlir_importer *m)
{
    int64_t width = mlir_number(m, "width");
    kp_value *own = mlir_lane_id(m);
    kp_value *moved = mlir_binary_int(m, KP_OP_ADD, own, mlir_number(m, "offset"));
    kp_value *is_valid = mlir_compare_int(m, KP_ULT, own, width);
    kp_value *other = mlir_binary_int(m, KP_OP_UREM, moved, width);
    mlir_values results = shuffle_operand(m, mlir_select(m, is_valid, other, own));

    mlir_need(m, width <= KP_WARP_SIZE, "a width of at most 32");
    mlir_push(m, &results, is_valid);
    mlir_give(m, results);
}

static void lower_broadcast(mlir_importer *m)
{
    bool is_named = mlir_choice(m, "broadcast_type", "first_active_lane specific_lane");

    mlir_give(m, shuffle_operand(
                     m, is_named ? mlir_scalar(m, 1)
                                 : kp_build_unary(&m->b, KP_OP_TRAILING_ZEROS, running_lanes(m))));
}

static kp_value *combine(mlir_importer *m, kp_value *x, kp_value *y)
{
    if (mlir_has(m, "op"))
        return mlir_combine(m, mlir_word(m, "op"), x, y);

    mlir_values results = mlir_body(m, mlir_region(m, 0), MLIR_LIST(x, y), "gpu.yield");
    mlir_need(m, results.count == 1 && results.at[0]->type == x->type,
              "to yield its operand's type");
    return results.at[0];
}

/* A butterfly that any set of lanes can run. After each step, the running lanes of a group all hold
 * its sum, so the next step may ask the first of them. Both sides put the lower group first. */
static kp_value *reduce_in_warp(mlir_importer *m, kp_value *x, uint32_t size, uint32_t stride)
{
    kp_value *running = running_lanes(m);
    kp_value *own = mlir_lane_id(m);
    uint32_t group = 1;

    for (uint32_t step = stride; step < size * stride; group |= group << step, step *= 2) {
        kp_value *across = mlir_binary_int(m, KP_OP_XOR, own, step);
        kp_value *first = mlir_binary_int(m, KP_OP_AND, across, ~(int64_t)(step - stride));
        kp_value *others =
            mlir_binary(m, KP_OP_AND, running, mlir_binary(m, KP_OP_SHL, word(m, group), first));
        kp_value *has_others = mlir_compare_int(m, KP_NE, others, 0);
        kp_value *lane = kp_build_unary(&m->b, KP_OP_TRAILING_ZEROS, others);
        kp_value *y = mlir_shuffle(m, x, mlir_select(m, has_others, lane, own));
        kp_value *is_lower = mlir_has(m, "op") ? kp_build_int(&m->b, KP_I1, 1)
                                               : mlir_compare(m, KP_ULT, own, across);
        kp_value *lower = mlir_select(m, is_lower, x, y);
        x = mlir_select(m, has_others, combine(m, lower, mlir_select(m, is_lower, y, x)), x);
    }
    return x;
}

static bool is_small_power_of_two(int64_t number)
{
    return number > 0 && number <= KP_WARP_SIZE && (number & (number - 1)) == 0;
}

static void lower_subgroup_reduce(mlir_importer *m)
{
    int64_t size = kp_attribute_int(&m->op->attributes, "cluster_size", KP_WARP_SIZE);
    int64_t stride = kp_attribute_int(&m->op->attributes, "cluster_stride", 1);
    mlir_values lanes = mlir_tail(m, mlir_get(m, 0), 0);

    mlir_need(m,
              is_small_power_of_two(size) && is_small_power_of_two(stride) &&
                  size * stride <= KP_WARP_SIZE,
              "clusters of a power of two, within 32 lanes");
    for (uint32_t i = 0; i < lanes.count; i++)
        lanes.at[i] = reduce_in_warp(m, lanes.at[i], (uint32_t)size, (uint32_t)stride);
    mlir_give(m, lanes);
}

/* Each warp leaves its sum in shared memory, and every thread adds those up. */
static void lower_all_reduce(mlir_importer *m)
{
    kp_value *sum = reduce_in_warp(m, mlir_scalar(m, 0), KP_WARP_SIZE, 1);
    kp_type type = sum->type;
    uint32_t bytes = mlir_element_bytes(m, type);
    kp_op *global =
        mlir_add_global(m, "reduction", KP_SPACE_SHARED, (uint64_t)MOST_WARPS * bytes, bytes, NULL);
    kp_value *slots = kp_build_address_of(&m->b, global);
    kp_op *branch = mlir_begin_if(m, mlir_compare_int(m, KP_EQ, mlir_lane_id(m), 0));

    mlir_store(m, type, MLIR_LIST(sum), kp_build_address(&m->b, slots, warp_id(m), bytes));
    mlir_end(m, branch, MLIR_NONE);
    kp_build_op(&m->b, KP_OP_BARRIER, 0, NULL);

    kp_value *one = mlir_index(m, 1);
    kp_value *count = warp_count(m);
    kp_op *loop = mlir_begin_for(m, one, count, one, mlir_load(m, type, slots));
    kp_value *const *arguments = loop->regions[0]->arguments;
    kp_value *other = mlir_load(m, type, kp_build_address(&m->b, slots, arguments[0], bytes)).at[0];
    mlir_give(m, mlir_end(m, loop, MLIR_LIST(combine(m, arguments[1], other))));
    kp_build_op(&m->b, KP_OP_BARRIER, 0, NULL);
}

static const char place[] = "{ upper_bound $n:upper_bound } $a : $r";

const mlir_op mlir_warp_ops[] = {
    {"gpu.lane_id", "{ upper_bound $n:upper_bound } $a $i", lower_place, LANE_ID},
    {"gpu.subgroup_id", place, lower_place, WARP_ID},
    {"gpu.subgroup_size", place, lower_place, WARP_SIZE},
    {"gpu.num_subgroups", place, lower_place, WARP_COUNT},
    {"gpu.shuffle", "$w:mode %0 , %1 , %2 $a : $t0 $=0 $b", lower_shuffle},
    {"gpu.rotate", "%0 , $n:offset , $n:width $a : $t0 $=0 $b", lower_rotate},
    {"gpu.subgroup_broadcast", "%0 , $w:broadcast_type { %1 } $a : $t0 $=0", lower_broadcast},
    {"gpu.subgroup_reduce",
     "$w:op %0 { uniform } { cluster ( size = $n:cluster_size { , stride = $n:cluster_stride } ) } "
     "$a : ( $t0 ) -> $R",
     lower_subgroup_reduce},
    {"gpu.all_reduce", "{ $w:op } %0 { uniform } $g $a : ( $t0 ) -> $R", lower_all_reduce},
    {"gpu.yield", "$a { *0 : $t0 }"},
    {0},
};
