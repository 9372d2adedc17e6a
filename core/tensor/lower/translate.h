/* Turns the primitives of docs/stablehlo.md into nodes. */
#ifndef KP_TENSOR_TRANSLATE_H
#define KP_TENSOR_TRANSLATE_H

#include "tensor/lower/graph.h"

#include <kernpipe/pass.h>

/* Reads a program, and leaves it as it is. */
kp_outcome kp_translate_program(kp_step *step, kp_graph *g, kp_op *function);

/* Each takes the nodes of the operands of `g->op`, and gives those of its results, which are not
 * empty. */
typedef void kp_translator(kp_graph *g, kp_node *const *in, kp_node **out);

/* translate_layout.c */
kp_translator kp_translate_iota, kp_translate_broadcast, kp_translate_transpose,
    kp_translate_reverse, kp_translate_slice, kp_translate_pad, kp_translate_concatenate,
    kp_translate_sort;
/* translate_indexing.c */
kp_translator kp_translate_dynamic_slice, kp_translate_update_slice, kp_translate_gather,
    kp_translate_scatter;
/* translate_folds.c */
kp_translator kp_translate_reduce, kp_translate_reduce_window, kp_translate_select_and_scatter;
/* translate_products.c */
kp_translator kp_translate_dot, kp_translate_convolution;

/* A fold in the making (folds.c). */
typedef struct kp_folding {
    kp_node model;          /* with the combiner and `part_count` */
    kp_node *const *inputs; /* each has a row of the loops' positions for each result */
    kp_node *const *first;  /* one element each */
    kp_view loops;          /* only the extents count */
    int64_t rows;
    const kp_node *leader; /* whose layout the schedule should suit; NULL for the first input's */
    bool is_ordered;
} kp_folding;

/* Chooses a schedule, in several stages where rows are long or few. */
void kp_fold(kp_graph *g, const kp_folding *folding, kp_node **out);
/* Whether memory runs further along the last of two axes than along the first. */
bool kp_runs_along_last(kp_graph *g, const kp_node *x, int64_t first, int64_t last);

/* A value's shape with its strides. */
typedef struct kp_box {
    uint32_t rank;
    int64_t count;
    const int64_t *shape;
    int64_t strides[KP_MAX_RANK];
} kp_box;

static inline kp_box kp_box_of(const kp_value *tensor)
{
    kp_box box = {kp_tensor_rank(tensor->type), 0, kp_tensor_shape(tensor->type), {0}};

    box.count = kp_strides(kp_shape_of(tensor), box.strides);
    return box;
}

static inline kp_node **kp_node_array(kp_graph *g, size_t count)
{
    return (kp_node **)kp_graph_allocate(g, count, sizeof(kp_node *));
}

#endif
