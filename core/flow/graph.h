/* The graph behind kp_flow. graph.c tidies it, loops.c finds its loops, structure.c nests it. */
#ifndef KP_GRAPH_H
#define KP_GRAPH_H

#include "flow/variables.h"

#include <kernpipe/flow.h>

typedef struct flow_block flow_block;

typedef struct flow_loop {
    struct flow_loop *outer;
    uint32_t depth;
    flow_block *header;
    flow_block **members;  /* a growing array */
    flow_block **entries;  /* a growing array; with several, the header picks one */
    kp_variable *selector; /* which one */
    kp_variable *again;
    size_t back_edges;
} flow_loop;

/* Values wait as the operands of holder ops, so that they follow when their uses are replaced. */
typedef struct flow_edge {
    flow_block *to;
    flow_block *meant; /* differs from `to` on the way through a header that picks an entry */
    kp_op *condition;
    kp_op *arguments; /* of `meant`; NULL leaves them undefined */
    bool is_back;
} flow_edge;

struct flow_block {
    kp_region *region;
    flow_edge *edges; /* a growing array; at most two once the graph is tidy */
    kp_location location;
    kp_variable **arguments;
    size_t predecessors; /* once loops are found, back edges do not count */

    flow_loop *loop; /* the innermost around it, or NULL */
    bool is_header;
    bool is_entry;
    uint32_t entry_number;
    size_t visit;
    size_t lowest_visit;
    size_t next_edge;
    bool is_stacked;

    bool waits; /* for all that other paths can do with no barrier */
    kp_variable *reached;
    size_t arrivals;
    size_t first_arrival;
};

struct kp_flow {
    kp_op *function;
    kp_arena *arena;
    kp_variables *variables;
    kp_region *holders;
    kp_map *block_of_region;
    flow_block **blocks; /* all that were ever made */
    flow_block **live;
    flow_loop **loops;
    flow_block *entry;
    flow_block *start; /* leads to the entry, and has no predecessor */
    flow_block *exit;  /* its arguments are the function's results */
};

flow_block *kp_flow_new_block(kp_flow *flow);
void kp_flow_link(kp_flow *flow, flow_block *from, kp_value *condition, flow_block *to);
kp_status kp_flow_too_deep(const kp_flow *flow, kp_location location, kp_error **error);

/* Afterwards each loop has one header, and without back edges the graph has no cycle. */
kp_status kp_flow_find_loops(kp_flow *flow, kp_error **error);
/* Sets `waits` where a barrier could be placed before the writes of threads that return. */
void kp_flow_let_leavers_finish(kp_flow *flow);
/* Moves the live blocks into ifs and loops, where they talk through variables. */
kp_status kp_flow_structure(kp_flow *flow, kp_error **error);
/* Turns that into valid SSA. */
void kp_flow_make_values(kp_flow *flow);

#endif
