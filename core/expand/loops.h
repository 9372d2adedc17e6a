/* Turns a counted loop into a general one. */
#ifndef KP_EXPAND_LOOPS_H
#define KP_EXPAND_LOOPS_H

#include "ir/ir.h"

/* Replaces an scf.for by an scf.while, and returns that. Its first region holds only the test, and
 * its second the body. The counter is the first value carried, and the loop's own follow it. */
kp_op *kp_for_to_while(kp_op *loop);

#endif
