/* The two buffers that most kernels get, `in` and `out`, as the host and the kernels see them. */
#ifndef KP_CONFORMANCE_LAYOUT_H
#define KP_CONFORMANCE_LAYOUT_H

/* Each is 32 slots, and a slot has a word for every thread of the grid. */
#define SLOT_WORDS 4096
#define WORDS (32 * SLOT_WORDS)

/* `in` is random, but for its first words and for four slots from this one on, which hold values at
 * the edges of each integer type. */
#define EDGE_SLOT 24
enum { AT_ZERO, AT_MINUS_ONE, AT_100000, AT_MINUS_TWO_F32, AT_THREE_F32, AT_100_F32 };

/* What every word of `out` starts as. As a float it is 2. */
#define UNTOUCHED 0x40000000u

#endif
