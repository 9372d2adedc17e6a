/* Builds the kernel of a fusion. */
#ifndef KP_TENSOR_DRAFT_H
#define KP_TENSOR_DRAFT_H

#include "tensor/lower/plan.h"

/* The host code in the making. */
typedef struct kp_host_code {
    kp_graph *g;
    kp_builder b;
    kp_map *kernels; /* by the hash of their text */
    kp_error **error;
} kp_host_code;

/* What a trial of a kernel's body learns of how it takes the variable `position` apart. */
typedef struct kp_trial {
    const kp_index *position;
    int64_t *cuts;  /* a growing array of the divisors */
    bool is_turned; /* it reads a large tensor across the lines of memory */
} kp_trial;

typedef struct kp_draft {
    kp_host_code *host;
    kp_graph *g;
    const kp_fusion *fusion;
    kp_op *function;
    kp_builder *b;
    kp_map *known;        /* values that were built; see element.c */
    kp_map *parameters;   /* from the host's value */
    kp_value **arguments; /* of the host; a growing array */
    kp_value *turn;       /* in a sweep of rows: which of its elements the thread is at */
    kp_value *first_turn; /* of the host, for a scatter that takes several launches */
    kp_trial *trial;      /* NULL for the real one */
    int64_t blocks;
} kp_draft;

/* Generated kernels (adopt.c) */

/* An empty kernel in a new module, at the op's place in the source. */
kp_op *kp_open_kernel(const kp_op *origin);
/* The program's equal kernel, which is copied in if need be. `adopted` may be NULL; with it, equal
 * kernels are one even under different stems. */
const kp_op *kp_adopt_kernel(kp_ir *program, kp_op *kernel, const char *stem, kp_map *adopted);
/* The arguments are a growing array. */
void kp_build_launch(kp_builder *b, const kp_op *kernel, int64_t blocks,
                     kp_value *const *arguments);

/* The frame (draft.c) */

kp_draft kp_draft_open(kp_host_code *host, const kp_fusion *fusion);
/* Adds the launch to the host code, and frees the draft. */
void kp_draft_launch(kp_draft *d);
void kp_draft_free(kp_draft *d);
/* A scalar of the host, in the kernel. */
kp_value *kp_draft_argument(kp_draft *d, kp_value *value);
kp_value *kp_draft_pointer(kp_draft *d, const kp_node *node, bool writes);

/* Threads (grid.c) */

/* Fixes blocks of width by height threads that cover so many columns and rows, moves the cursor to
 * where only threads within those come, and gives their column and row. */
kp_division kp_draft_tile(kp_draft *d, int64_t columns, int64_t rows, int64_t width,
                          int64_t height);
/* A side of a block, of at most `most`, that leaves no thread idle if that can be had. */
int64_t kp_fit_side(int64_t extent, int64_t most, int64_t unit);
/* Builds `body` for a thread at each of so many positions, in blocks that suit its accesses. */
typedef void kp_thread_body(kp_draft *d, const kp_index *position);
void kp_draft_cover(kp_draft *d, int64_t count, double work, kp_thread_body *body);

/* Elements (element.c) */

/* Forgets the values built so far, for code in which the variables mean something else. */
void kp_draft_forget(kp_draft *d);
void kp_bind_variable(kp_draft *d, const kp_index *variable, kp_value *value);
/* An i32, or an i64 where the position may need it. */
kp_value *kp_index_value(kp_draft *d, const kp_index *at);
kp_value *kp_build_bound(kp_draft *d, kp_bound bound);
/* Loads the element of a stored node, and computes that of any other. */
kp_value *kp_element(kp_draft *d, const kp_node *node, const kp_index *at);
/* Computes it even if the node is stored. */
kp_value *kp_compute_element(kp_draft *d, const kp_node *node, const kp_index *at);
/* With a position of NULL, the value is private memory with an element for each `turn`. */
void kp_note_element(kp_draft *d, const kp_node *node, const kp_index *at, kp_value *value);
kp_value *kp_element_address(kp_draft *d, const kp_node *node, const kp_index *at, bool writes);
kp_value *kp_load_element(kp_builder *b, kp_type type, kp_value *address);
void kp_store_element(kp_builder *b, kp_value *value, kp_value *address);
/* Computes the fusion's members that are not known yet, then stores those with storage. */
void kp_build_members(kp_draft *d, const kp_index *at);
/* Takes the elements of a fold's inputs at a position into its sums. */
void kp_fold_element(kp_draft *d, const kp_node *fold, const kp_index *at, kp_value **sums);

static inline kp_value **kp_value_array(const kp_draft *d, size_t count)
{
    return (kp_value **)kp_graph_allocate(d->g, count, sizeof(kp_value *));
}

/* Each adds the launches of one kind of fusion to the host code. */
void kp_launch_elements(kp_host_code *host, const kp_fusion *fusion);
void kp_launch_rows(kp_host_code *host, const kp_fusion *fusion);
kp_status kp_launch_product(kp_host_code *host, const kp_fusion *fusion);
void kp_launch_scatter(kp_host_code *host, const kp_fusion *fusion);
void kp_launch_insertion(kp_host_code *host, const kp_fusion *fusion);
void kp_launch_merge(kp_host_code *host, const kp_fusion *fusion);

/* Rewrites the program as host code (host.c). */
kp_status kp_build_host_code(kp_graph *g, kp_op *function, kp_error **error);

#endif
