/* Declares the core's passes. */
#ifndef KP_PASSES_H
#define KP_PASSES_H

#include "ir/ir.h"

#include <kernpipe/pass.h>

#define PASS(name) extern const kp_pass kp_pass_##name;
#include "passes/passes.def"
#undef PASS

static inline kp_outcome kp_changed_if(bool changed)
{
    return changed ? KP_CHANGED : KP_UNCHANGED;
}

#endif
