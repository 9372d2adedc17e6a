/* The work-items that one thread takes over, and how the kernel's code differs among them. */
#ifndef KP_COARSEN_ITEMS_H
#define KP_COARSEN_ITEMS_H

#include "ir/ir.h"

enum { KP_MOST_ITEMS = 16 };

/* Each map holds the values that follow from something, and the control ops that they steer. */
typedef struct kp_items {
    uint32_t block[3];
    uint32_t axis; /* along which a thread's items lie */
    kp_map *varying;
    kp_map *from_block_id;
    kp_map *from_memory;
} kp_items;

/* How the items go through a branch or a loop. */
typedef enum kp_passage {
    KP_PASS_TOGETHER,   /* they agree on the way */
    KP_PASS_VERSIONED,  /* they nearly always agree: together if they do, else in turn */
    KP_PASS_PREDICATED, /* in step, with each access under its own item's condition */
    KP_PASS_IN_TURN,
} kp_passage;

/* items.c */

kp_items kp_items_study(kp_op *kernel, const uint32_t block[3], uint32_t axis);
void kp_items_free(kp_items *items);
/* Whether each item needs its own copy of an op that has no regions. */
bool kp_items_repeat(const kp_items *items, const kp_op *op);
kp_passage kp_items_passage(const kp_items *items, const kp_op *op);
/* The most 32-bit registers that one item's own values fill at once. */
uint32_t kp_items_registers(const kp_items *items, kp_op *kernel);

/* jam.c */

/* Gives each thread `count` items: neighbours, or else one from each equal part of the block. */
void kp_items_jam(const kp_items *items, kp_op *kernel, uint32_t count, bool are_adjacent);

#endif
