/* Lets the running lanes take turns at what cannot be done for all at once, or is faster so. Their
 * values lie in memory, where a loop over the lanes can index them. */
#include "passes/pack/packer.h"

static kp_type stored_type(kp_type type)
{
    return type == KP_I1 ? KP_I32 : type;
}

kp_value *kp_pack_lane_memory(kp_packer *p, kp_type type)
{
    return kp_build_private(&p->b, (uint64_t)kp_type_bytes(stored_type(type)) * p->lanes, 64);
}

kp_value *kp_pack_lane_address(kp_packer *p, kp_value *memory, kp_value *lane, kp_type type)
{
    return kp_build_address(&p->b, memory, lane, kp_type_bytes(stored_type(type)));
}

/* Under a mask the loop counts down a set of lanes, and otherwise counts up to the last. */
kp_op *kp_pack_open_turns(kp_packer *p, kp_value *held, kp_value **lane)
{
    kp_value *state[] = {p->mask ? kp_pack_bits(p, p->mask) : kp_build_zero(&p->b, KP_I64), held};
    kp_op *loop = kp_build_while(&p->b, held ? 2 : 1, state);
    kp_value *left = loop->regions[0]->arguments[0];

    p->b = kp_at_end(loop->regions[0]);
    *lane = p->mask ? kp_build_unary(&p->b, KP_OP_TRAILING_ZEROS, left) : left;
    return loop;
}

void kp_pack_close_turns(kp_packer *p, kp_op *loop, kp_value *held)
{
    kp_builder *b = &p->b;
    kp_value *left = loop->regions[0]->arguments[0];
    kp_value *state[] = {kp_build_binary_int(b, p->mask ? KP_OP_SUB : KP_OP_ADD, left, 1), held};
    uint32_t count = held ? 2 : 1;

    if (p->mask)
        state[0] = kp_build_binary(b, KP_OP_AND, state[0], left);
    kp_build_condition(b, kp_build_compare_int(b, KP_NE, state[0], p->mask ? 0 : p->lanes), count,
                       state);
    *b = kp_at_end(loop->regions[1]);
    kp_build_yield(b, count, loop->regions[1]->arguments);
    *b = kp_after(loop);
}

/* Whether it means something else for one thread than for a pack. */
static bool needs_pack(kp_op *op, void *data)
{
    (void)data;
    if (op->kind == KP_OP_ATOMIC || op->kind == KP_OP_COMPARE_EXCHANGE)
        return kp_is_near_pointer(kp_operand(op, 0)->type);
    return (op->flags & KP_FLAG_VOLATILE) ||
           kp_has_trait(op, KP_TRAIT_VARYING | KP_EFFECT_CONVERGENT | KP_EFFECT_BARRIER);
}

bool kp_can_take_turns(const kp_shapes *shapes, const kp_op *loop)
{
    for (uint32_t i = 0; i < loop->result_count; i++) {
        if (loop->results[i]->uses &&
            kp_shape_of(shapes, loop->results[i]).kind != KP_SHAPE_VARYING)
            return false;
    }
    for (uint32_t i = 0; i < loop->region_count; i++) {
        if (kp_region_walk(loop->regions[i], needs_pack, NULL))
            return false;
    }
    return true;
}

typedef struct handover {
    kp_packer *p;
    const kp_op *loop;
    kp_map *copies;    /* from a value outside the loop to its scalar, or to its lanes' memory */
    kp_value **stored; /* the latter values, in a growing array */
} handover;

static kp_value *as_stored(kp_packer *p, kp_value *value)
{
    uint32_t lanes = kp_type_lanes(value->type);
    return kp_type_element(value->type) == KP_I1
               ? kp_build_resize(&p->b, value, kp_type_vector(KP_I32, lanes), false)
               : value;
}

static kp_value *load_stored(kp_packer *p, kp_type type, uint32_t lanes, kp_value *pointer)
{
    kp_value *value = kp_build_load(&p->b, kp_type_vector(stored_type(type), lanes), pointer, 0);
    return type == KP_I1 ? kp_build_compare_int(&p->b, KP_NE, value, 0) : value;
}

static bool hand_over_operands(kp_op *op, void *data)
{
    handover *h = data;
    kp_packer *p = h->p;

    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_value *old = kp_operand(op, i);
        if (kp_map_get(h->copies, old) ||
            kp_op_contains(h->loop, old->op ? old->op : old->region->last))
            continue;
        if (kp_shape_is_uniform(kp_shape_of(p->shapes, old))) {
            kp_map_set(h->copies, old, kp_pack_row(p, old, 0));
            continue;
        }
        kp_value *memory = kp_pack_lane_memory(p, old->type);
        kp_build_store(&p->b, as_stored(p, kp_pack_vector(p, old)), memory, 0);
        kp_map_set(h->copies, old, memory);
        KP_PUSH(h->stored, old);
    }
    return false;
}

void kp_pack_loop_in_turns(kp_packer *p, const kp_op *op)
{
    handover h = {.p = p, .loop = op, .copies = kp_map_create()};
    kp_value **results = kp_arena_allocate(p->arena, op->result_count, sizeof(kp_value *));
    kp_value *lane;

    hand_over_operands((kp_op *)op, &h);
    for (uint32_t i = 0; i < op->region_count; i++)
        kp_region_walk(op->regions[i], hand_over_operands, &h);
    for (uint32_t i = 0; i < op->result_count; i++)
        results[i] = op->results[i]->uses ? kp_pack_lane_memory(p, op->results[i]->type) : NULL;

    kp_op *turns = kp_pack_open_turns(p, NULL, &lane);
    for (size_t i = 0; i < kp_array_count(h.stored); i++) {
        kp_type type = h.stored[i]->type;
        kp_value *pointer = kp_pack_lane_address(p, kp_map_get(h.copies, h.stored[i]), lane, type);
        kp_map_set(h.copies, h.stored[i], load_stored(p, type, 0, pointer));
    }
    const kp_op *copy = kp_build_clone(&p->b, op, h.copies);
    for (uint32_t i = 0; i < op->result_count; i++) {
        if (!results[i])
            continue;
        kp_value *pointer = kp_pack_lane_address(p, results[i], lane, op->results[i]->type);
        kp_build_store(&p->b, as_stored(p, copy->results[i]), pointer, 0);
    }
    kp_pack_close_turns(p, turns, NULL);

    for (uint32_t i = 0; i < op->result_count; i++) {
        if (results[i])
            kp_pack_define(p, op->results[i])->vector =
                load_stored(p, op->results[i]->type, p->lanes, results[i]);
    }
    kp_array_free(h.stored);
    kp_map_free(h.copies);
}
