/* Decides which nodes are stored, which of those share a kernel, and where they lie. Every other
 * node is inlined: computed wherever one of its elements is needed. */
#ifndef KP_TENSOR_PLAN_H
#define KP_TENSOR_PLAN_H

#include "tensor/lower/graph.h"

/* The loops of one thread take no more turns than this, as some drivers cut long ones short. */
#define KP_MOST_TURNS 4096

typedef enum kp_fusion_kind {
    KP_FUSION_ELEMENTS, /* a thread for each position */
    KP_FUSION_ROWS,     /* folds with lanes, their rows' elements, and values for each row */
    KP_FUSION_PRODUCT,  /* and its epilogue */
    KP_FUSION_SCATTER,
    KP_FUSION_INSERTION,
    KP_FUSION_MERGE,
    KP_FUSION_TRANSFER, /* a copy that needs no kernel */
    KP_FUSION_HOST,
} kp_fusion_kind;

/* Stored nodes that are computed together, at the time and place of the first. */
typedef struct kp_fusion {
    kp_fusion_kind kind;
    kp_node **members; /* a growing array */
    const kp_node *leader;
    int64_t count; /* of positions; with rows, of all their elements */
    uint32_t time;
    double size;
    double turns;
} kp_fusion;

/* Memory, for nodes that follow one another in it. */
typedef struct kp_storage {
    struct kp_storage *merged; /* the one that stands for it, if any */
    uint64_t bytes;
    uint32_t first; /* times, both inclusive */
    uint32_t last;
    const kp_fusion *writer; /* at the first */
    bool is_given;           /* a parameter or a constant */
    bool is_result;
    const kp_carried *starts; /* a turn of a loop with this in it */
    const kp_carried *ends;
    uint64_t offset;   /* in the scratch memory */
    kp_value *pointer; /* of the host, at the place that is being built */
} kp_storage;

/* Sets `is_stored`, and for such nodes `reads`, `size`, `turns` and `ready`. */
void kp_choose_stored(kp_graph *g);
/* Sets the graph's `fusions`, which kp_fusions_free frees. */
void kp_fuse(kp_graph *g);
void kp_fusions_free(kp_graph *g);
/* Gives storage to the nodes that need it, and sets `scratch_bytes`. */
void kp_assign_storage(kp_graph *g);
/* NULL for a node that never leaves its kernel. */
kp_storage *kp_storage_of(const kp_node *node);

/* Whether a member of rows is an element of a row, and not one value for it. */
static inline bool kp_is_row_element(const kp_fusion *rows, const kp_node *node)
{
    return node->count == rows->count;
}

static inline int64_t kp_row_turns(const kp_node *fold)
{
    return (fold->length + fold->lanes - 1) / fold->lanes;
}

#endif
