/* A program's tensors as a graph of few kinds of node. A node has no shape: it is `count` elements
 * in a row, and says for each position which positions of its operands it needs. So a reshape is no
 * node at all, and a window or a convolution is a view whose strides overlap. */
#ifndef KP_TENSOR_GRAPH_H
#define KP_TENSOR_GRAPH_H

#include "tensor/lower/index.h"
#include "tensor/ops.h"

/* No tensor, real or viewed, has more elements, so that arithmetic on positions cannot overflow. */
#define KP_MOST_ELEMENTS (INT64_C(1) << 56)

typedef struct kp_node kp_node;

typedef struct kp_axis {
    int64_t extent;
    int64_t stride;
} kp_axis;

/* Sends the positions of a box, in C order, to the offset plus each coordinate times its stride. */
typedef struct kp_view {
    int64_t offset;
    kp_axis *axes;
    uint32_t rank;
} kp_view;

/* Along one axis of `extent`, the operand's `size` elements stand `step` apart from `low` on. */
typedef struct kp_padding {
    int64_t extent;
    int64_t size;
    int64_t low;
    int64_t step;
} kp_padding;

typedef enum kp_node_kind {
    KP_NODE_INPUT,    /* in memory already: a parameter, a constant, or what control flow gives */
    KP_NODE_SCALAR,   /* `value` of the host everywhere, or without it `bits` */
    KP_NODE_POSITION, /* each element is its own position */
    KP_NODE_COPY,     /* its operand, in memory of its own */
    KP_NODE_MAP,      /* `rule` on its operands' elements */
    KP_NODE_VIEW,     /* its operand through `view`; with a `number`, a barrier */
    KP_NODE_PAD,      /* the first operand, laid by `paddings` over the second */
    /* Its operands, each with one of `paddings`, along an axis of `length` and stride `number`. */
    KP_NODE_JOIN,
    KP_NODE_GATHER, /* a view that the other operands move along `starts`, in range */
    /* Each element combines `length` neighbours of the inputs by `rule`. The operands are the
     * inputs, then a first value for each. With `lanes`, so many threads share the work and the
     * rule must commute; without, one thread runs the loops of `view` in order. */
    KP_NODE_FOLD,
    /* [batch, rows, length] times [batch, length, columns]. `view` places the results. */
    KP_NODE_PRODUCT,
    /* Changes copies in place. The operands are the copies, the updates, then the `starts`, of
     * which a negative one drops its update. `view` places the updates. They come in `length`
     * turns, and within a turn meet only if `is_atomic`. */
    KP_NODE_SCATTER,
    /* Merges sorted runs of `number` in pairs, in rows of `length`, by the comparison `rule`. Only
     * the first `kept` elements of a run have values. */
    KP_NODE_MERGE,
    KP_NODE_INSERTION, /* makes such runs of `number` from elements in any order */
    KP_NODE_HOST,      /* no tensor: a moment, `event`, at which host code needs the operands */
} kp_node_kind;

typedef enum kp_host_event {
    KP_HOST_READ,
    KP_HOST_YIELD, /* of a branch */
    KP_HOST_LOOP,
    KP_HOST_CONDITION,
    KP_HOST_REPEAT,
    KP_HOST_RETURN,
} kp_host_event;

/* Builds scalar code. A fold's or a scatter's takes the old values, then the new ones. */
typedef void kp_rule(kp_builder *b, const kp_node *node, kp_value *const *in, kp_value **out);

/* A tensor that a loop carries and changes. */
typedef struct kp_carried {
    kp_node *first; /* a copy of the initial value, whose memory ends with the last */
    kp_node *present;
    kp_node *next;
    kp_value *home; /* the pointer to `first`, before the loop */
} kp_carried;

typedef struct kp_tensor_loop {
    struct kp_tensor_loop *outer;
    kp_op *op;
    uint32_t start; /* times */
    uint32_t end;
    kp_carried *carried;
    uint32_t carried_count;
} kp_tensor_loop;

/* That the kernel code of `root` needs an element of `node`. */
typedef struct kp_demand {
    kp_node *root;
    kp_node *node;
    const kp_index *at;
    double evaluations;
    double turns;     /* of the loops around it, in one thread */
    uint32_t depth;   /* nodes between it and the root */
    uint32_t nesting; /* branches and loops among them */
    bool feeds_product;
} kp_demand;

struct kp_node {
    /* Nodes that agree from here down to `operands` are one. */
    kp_node_kind kind;
    kp_kind operation; /* a rule that is just this op, or 0 */
    kp_type type;      /* of an element */
    int64_t count;
    kp_rule *rule;
    kp_value *value;
    uint64_t bits;
    int64_t number;
    int64_t length;
    int64_t rows;
    int64_t columns;
    int64_t kept;
    uint32_t lanes;
    uint32_t part_count; /* of results that are computed together; each is a node */
    uint32_t operand_count;
    uint32_t padding_count;
    kp_node *const *operands;
    const kp_padding *paddings;
    const kp_region *region; /* the rule's, if it runs one */
    kp_view view;
    kp_view starts;
    bool is_atomic;

    kp_node **parts;
    uint32_t part;
    kp_host_event event;
    const kp_op *constant;
    kp_op *origin;        /* its launch goes before this op */
    kp_region *home;      /* of the host code */
    kp_tensor_loop *loop; /* the innermost around it */
    uint32_t time;        /* its place among all nodes */
    uint32_t ready;       /* the time from which the host values that it needs exist */
    bool is_owned;        /* an input that may be written over */
    bool is_claimed;      /* control flow or the caller takes over its memory */
    bool is_overwritten;  /* a scatter or a loop would like to change it in place */

    /* See plan.h. The arrays grow. */
    bool is_stored;
    bool is_shared; /* read by another kernel or by the host */
    bool is_reread; /* by a later stage of its own kernel */
    uint32_t stage;
    uint32_t visit;
    double size; /* of its code, and of the inlined nodes' */
    double turns;
    kp_demand **demands;
    kp_demand **reads; /* of stored nodes, by its code */
    struct kp_fusion *fusion;
    struct kp_storage *storage;
};

typedef struct kp_tie {
    kp_node *nodes[2];
} kp_tie;

typedef struct kp_graph {
    const kp_target *target;
    uint32_t units;      /* the device's compute units, or 0 */
    bool keeps_barriers; /* what follows one is computed again, though it is known */
    bool has_barrier;
    kp_ir *scratch; /* its arena holds the graph, and constants are folded in it */
    kp_indices *indices;
    kp_map *equal;        /* from a description to its node */
    kp_node **nodes;      /* in the program's order; a growing array */
    kp_tie *ties;         /* nodes that must share memory; likewise */
    kp_node **parameters; /* NULL for one that is no tensor */
    bool is_too_large;
    kp_node **targets; /* the parameter that each result replaces; or NULL if they lie apart */

    /* See plan.h. */
    struct kp_fusion **fusions; /* in the order of time; a growing array */
    uint64_t scratch_bytes;

    /* Where new nodes go. */
    kp_op *op;
    kp_region *region;
    kp_tensor_loop *loop;
} kp_graph;

void kp_graph_open(kp_graph *g, const kp_target *target);
void kp_graph_close(kp_graph *g);
void *kp_graph_allocate(kp_graph *g, size_t count, size_t size);

/* Whether the target runs threads as the lanes of few cores. */
static inline bool kp_runs_blocks(const kp_graph *g)
{
    return g->target->execution == KP_EXECUTION_BLOCKS;
}

/* Whether any one element can be computed where it is needed. */
static inline bool kp_node_can_inline(const kp_node *node)
{
    return node->kind > KP_NODE_INPUT && node->kind <= KP_NODE_FOLD && !node->lanes &&
           node->kind != KP_NODE_COPY;
}

static inline bool kp_node_is_constant(const kp_node *node)
{
    return node->kind == KP_NODE_SCALAR && !node->value;
}

/* Views (graph.c) */

void kp_view_add(kp_graph *g, kp_view *view, int64_t extent, int64_t stride);
void kp_view_append(kp_graph *g, kp_view *view, const kp_view *more);
int64_t kp_view_count(const kp_view *view);
/* The same map, with as few axes as it can have. */
kp_view kp_view_merge(kp_graph *g, const kp_view *view);
const kp_index *kp_view_apply(kp_graph *g, const kp_view *view, const kp_index *at);
/* The strides of a shape in C order. Returns how many elements it has. */
int64_t kp_strides(kp_list shape, int64_t *strides);

/* Making nodes (graph.c). These simplify, and may return a node that exists. */

#define KP_NODES(...) \
    (uint32_t)KP_COUNT_OF(((kp_node *[]){__VA_ARGS__})), ((kp_node *[]){__VA_ARGS__})

/* With several parts, each has the type of its operand, and the first is returned. */
kp_node *kp_node_add(kp_graph *g, const kp_node *model, uint32_t count, kp_node *const *operands);
kp_node *kp_node_input(kp_graph *g, kp_type type, int64_t count);
kp_node *kp_node_scalar(kp_graph *g, kp_type type, int64_t count, uint64_t bits);
kp_node *kp_node_position(kp_graph *g, int64_t count);
kp_node *kp_node_copy(kp_graph *g, kp_node *x);
/* The model has the type and the rule. */
kp_node *kp_node_map(kp_graph *g, kp_node model, uint32_t count, kp_node *const *operands);
/* Between floats, or from an integer that is not negative. */
kp_node *kp_node_convert(kp_graph *g, kp_node *x, kp_type type);
kp_node *kp_node_view(kp_graph *g, kp_node *x, const kp_view *view);
kp_node *kp_node_repeat(kp_graph *g, kp_node *single, int64_t count);
/* The background has one element, or as many as the result. */
kp_node *kp_node_pad(kp_graph *g, kp_node *x, kp_node *background, uint32_t rank,
                     const kp_padding *paddings);

/* Rules (rules.c) */

kp_rule kp_rule_region;
kp_rule kp_rule_operation;
kp_rule kp_rule_convert;
/* Gives the model the region as its rule, or the one op that the region comes to. */
void kp_set_combiner(kp_node *model, const kp_region *region);
void kp_run_region(kp_builder *b, const kp_region *region, kp_value *const *in, kp_value **out);

/* Which elements a node needs (access.c) */

/* Holds where `value` is from 0 up to `limit`. */
typedef struct kp_bound {
    const kp_index *value;
    int64_t limit;
} kp_bound;

/* The variable that runs over so many positions. */
const kp_index *kp_index_every(kp_graph *g, int64_t count);
/* What element `at` of a node that can be inlined reads of an operand; NULL for nothing. */
const kp_index *kp_operand_index(kp_graph *g, const kp_node *node, uint32_t operand,
                                 const kp_index *at);
/* The same for a pad's first operand. It adds to `bounds` the tests that must hold. */
const kp_index *kp_padded_index(kp_graph *g, const kp_node *pad, const kp_index *at,
                                kp_bound **bounds);
const kp_index *kp_joined_coordinate(kp_graph *g, const kp_node *join, const kp_index *at);
/* Start number `axis` of a gather or a scatter, or the counter of a fold's loop. */
const kp_index *kp_own_variable(kp_graph *g, const kp_node *node, const kp_index *at,
                                uint32_t axis);
/* Where `view` and `starts` send a position. */
const kp_index *kp_moved_index(kp_graph *g, const kp_node *node, const kp_index *at);
/* Follows views, pads and conversions down to the position in memory that they probably read. */
const kp_index *kp_likely_address(kp_graph *g, const kp_node *node, const kp_index *at);

#endif
