/* The one place where a failed small allocation ends the process. */
#ifndef KP_MEMORY_H
#define KP_MEMORY_H

#include <kernpipe/support.h>

/* Like realloc, and never NULL. */
void *kp_reallocate(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));

#endif
