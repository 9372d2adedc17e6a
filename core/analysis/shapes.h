/* How each value differs across a group of threads, seen as rows of consecutive threads. The group
 * is a whole block, or a pack that will run as the lanes of one vector. */
#ifndef KP_SHAPES_H
#define KP_SHAPES_H

#include "ir/ir.h"

#include <kernpipe/pass.h>

typedef enum kp_shape_kind {
    KP_SHAPE_UNSEEN,
    KP_SHAPE_UNDEFINED,
    KP_SHAPE_STRIDED, /* column c holds the row's first value plus c strides, with wrapping */
    KP_SHAPE_VARYING,
} kp_shape_kind;

/* A shape speaks only for the threads that compute the value. */
typedef struct kp_shape {
    uint8_t kind;
    bool per_row;  /* the rows' first values may differ */
    uint8_t zeros; /* trailing zero bits of each row's first value */
    /* How many ops an unsigned [0] or signed [1] extension can be pushed through; 0 for none. */
    uint8_t distributes[2];
    int64_t stride;
} kp_shape;

typedef struct kp_group {
    uint32_t columns;
    uint32_t rows; /* 0 for a whole block */
    kp_shape thread_id[3];
    kp_shape thread_index;
    uint32_t tile_side; /* the 32-bit lanes of a register; 0 if the lanes will become scalar code */
    bool has_cheap_masks;
} kp_group;

/* How to extend a row's first value so that the extended row keeps its stride. */
typedef enum kp_extension {
    KP_EXTEND_MAY_WRAP,
    KP_EXTEND_UNSIGNED,
    KP_EXTEND_SIGNED,
    KP_EXTEND_OPERANDS_UNSIGNED, /* extend the operands, and redo the op in 64 bits */
    KP_EXTEND_OPERANDS_SIGNED,
} kp_extension;

typedef struct kp_shapes {
    const kp_ranges *ranges;
    kp_group group;
    kp_shape *of; /* by value id */
    uint32_t limit;
} kp_shapes;

#define KP_UNIFORM_SHAPE ((kp_shape){.kind = KP_SHAPE_STRIDED})
#define KP_VARYING_SHAPE ((kp_shape){.kind = KP_SHAPE_VARYING})

/* All values start uniform. Free `of` with kp_free. */
kp_shapes kp_shapes_create(const kp_ir *ir, const kp_ranges *ranges);
/* Works out the shapes of the values in `region`, and leaves the others as they are. */
void kp_shapes_solve(kp_shapes *shapes, kp_region *region, const kp_group *group);

static inline kp_shape kp_shape_of(const kp_shapes *shapes, const kp_value *value)
{
    return value->id < shapes->limit ? shapes->of[value->id] : KP_VARYING_SHAPE;
}

static inline bool kp_shape_is_flat(kp_shape shape)
{
    return shape.kind != KP_SHAPE_VARYING && shape.stride == 0;
}

static inline bool kp_shape_is_uniform(kp_shape shape)
{
    return kp_shape_is_flat(shape) && !shape.per_row;
}

/* The shape of the result of an op without regions, from its operands' shapes. */
kp_shape kp_shape_derive(const kp_shapes *shapes, const kp_op *op);
kp_extension kp_shape_extension(const kp_shapes *shapes, const kp_value *value, bool is_signed);
/* An address op's index as the narrowest value that it can be taken to extend, and how. */
kp_value *kp_address_index(const kp_op *address, bool *is_signed);
/* Whether a pointer is into memory so small that 32 bits of any offset are enough. */
bool kp_is_near_pointer(kp_type type);

/* The region argument or result that operand `index` of a control op or terminator flows to. NULL
 * if none. Where it reaches an argument and a result, the argument. */
kp_value *kp_flows_to(const kp_op *op, uint32_t index);
/* Whether all threads that enter a control op take one way through it. */
bool kp_control_is_uniform(const kp_shapes *shapes, const kp_op *op);

struct kp_uniformity {
    kp_shapes shapes;
};

#endif
