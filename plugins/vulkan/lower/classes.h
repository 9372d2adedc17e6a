/* Partitions the pointers of one address space by where they may flow. Pointers of different
 * classes never meet, so in shared and private space they reach different objects. */
#ifndef VULKAN_LOWER_CLASSES_H
#define VULKAN_LOWER_CLASSES_H

#include "access.h"

typedef struct vulkan_class {
    kp_value **pointers; /* each after those that it is computed from */
    kp_op **sources;     /* the ops that give a pointer without deriving it from one of the class */
    kp_op **accesses;
} vulkan_class;

/* A growing array, in the order of the code. Pointers that memory holds must be integers by now.
 * Each use of a null or undefined pointer gets its own, so that those join no classes. */
vulkan_class *vulkan_classes_find(kp_op *function, uint32_t space);
void vulkan_classes_free(vulkan_class *classes);

/* Whether a select, a branch or a loop passes the pointer on. */
bool vulkan_is_carried(const kp_value *pointer);
/* What stands for the shared or private object whose start the op gives, or NULL. */
const kp_op *vulkan_object_of(const kp_op *op);

#endif
