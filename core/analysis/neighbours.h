/* Finds loads or stores at constant offsets from one base that can be done together. */
#ifndef KP_NEIGHBOURS_H
#define KP_NEIGHBOURS_H

#include "analysis/alias.h"

enum { KP_MOST_NEIGHBOURS = 64 };

/* Gets scalar accesses of one kind and type, in the order of the program. Loads among them may move
 * up to an earlier one, and stores down to a later one. Returns whether it changed the IR. */
typedef bool kp_neighbours_visitor(kp_access *members, size_t count, void *data);

/* Visits each such group in the regions of `op`, at any depth. */
bool kp_visit_neighbours(kp_op *op, kp_neighbours_visitor *visit, void *data);

/* The type that a load or store moves. */
kp_type kp_access_type(const kp_op *op);

#endif
