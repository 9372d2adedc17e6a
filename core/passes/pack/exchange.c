/* Packs an access whose index is a thread's own xor a common value, as in a butterfly or a sorting
 * network. The high bits of that value choose a vector of memory, and the low ones reorder it. */
#include "passes/pack/access.h"

enum { SMALLEST_REGISTER = 8 };

typedef struct exchange {
    const kp_op *address;
    kp_value *own;
    kp_value *common;
    bool is_signed;
} exchange;

static bool match(const kp_shapes *shapes, const kp_op *op, exchange *found)
{
    uint32_t lanes = kp_lanes_in_register(&shapes->group, op);

    found->address = kp_defined_by(kp_pointer_of(op), KP_OP_ADDRESS);
    if (!found->address || lanes < SMALLEST_REGISTER || kp_type_bits(kp_access_type(op)) < 32 ||
        found->address->immediate != kp_type_bytes(kp_access_type(op)) ||
        !kp_shape_is_flat(kp_shape_of(shapes, kp_operand(found->address, 0))))
        return false;

    const kp_op *index =
        kp_defined_by(kp_address_index(found->address, &found->is_signed), KP_OP_XOR);
    for (uint32_t side = 0; index && side < 2; side++) {
        found->own = kp_operand(index, side);
        found->common = kp_operand(index, 1 - side);
        kp_shape own = kp_shape_of(shapes, found->own);
        if (own.kind == KP_SHAPE_STRIDED && own.stride == 1 && own.zeros >= __builtin_ctz(lanes) &&
            kp_shape_is_flat(kp_shape_of(shapes, found->common)))
            return true;
    }
    return false;
}

bool kp_is_exchange(const kp_shapes *shapes, const kp_op *op)
{
    return match(shapes, op, &(exchange){0});
}

/* An xor undoes itself, so one order serves both ways. */
static kp_value *reorder(kp_packer *p, kp_value *vector, kp_value *order)
{
    if (!vector)
        return NULL;
    if (kp_type_element(vector->type) != KP_I1)
        return kp_build_binary(&p->b, KP_OP_PERMUTE, vector, order);
    vector = reorder(p, kp_build_resize(&p->b, vector, order->type, true), order);
    return kp_build_compare_int(&p->b, KP_SLT, vector, 0);
}

static kp_value *exchange_register(kp_packer *p, const kp_op *op, const exchange *e, uint32_t first,
                                   uint32_t lanes)
{
    kp_builder *b = &p->b;
    uint32_t row = first / p->columns;
    kp_value *common = kp_pack_row(p, e->common, row);
    kp_value *own =
        kp_build_binary_int(b, KP_OP_ADD, kp_pack_row(p, e->own, row), first % p->columns);
    kp_value *start = kp_build_binary_int(b, KP_OP_AND, kp_build_binary(b, KP_OP_XOR, own, common),
                                          -(uint64_t)lanes);
    start = kp_build_resize(b, start, KP_I64, e->is_signed);
    kp_value *pointer = kp_build_address(b, kp_pack_row(p, kp_operand(e->address, 0), row), start,
                                         e->address->immediate);

    kp_value *low =
        kp_build_binary_int(b, KP_OP_AND, kp_build_resize(b, common, KP_I32, false), lanes - 1);
    kp_value *numbers = kp_pack_pick(p, kp_pack_steps(p, KP_I32, 1, lanes), 0, 1, lanes);
    kp_value *order = kp_build_binary(b, KP_OP_XOR, numbers, kp_build_broadcast(b, low, lanes));
    kp_value *mask = p->mask ? reorder(p, kp_pack_pick(p, p->mask, first, 1, lanes), order) : NULL;
    kp_value *value = op->kind == KP_OP_STORE
                          ? kp_pack_pick(p, kp_pack_vector(p, kp_operand(op, 0)), first, 1, lanes)
                          : NULL;
    return reorder(p, kp_pack_transfer(p, op, pointer, lanes, reorder(p, value, order), mask),
                   order);
}

kp_value *kp_pack_exchange(kp_packer *p, const kp_op *op)
{
    uint32_t lanes = kp_lanes_in_register(&p->shapes->group, op);
    kp_value *parts[KP_MOST_LANES / SMALLEST_REGISTER];
    exchange e;

    if (!match(p->shapes, op, &e))
        return NULL;
    for (uint32_t first = 0; first < p->lanes; first += lanes)
        parts[first / lanes] = exchange_register(p, op, &e, first, lanes);
    return op->kind == KP_OP_LOAD ? kp_pack_join(p, parts, p->lanes / lanes) : NULL;
}
