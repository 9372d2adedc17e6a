/* Addresses, accesses, atomics and fences. */
#include "emitter.h"

spirv_id spirv_memory_semantics(spirv_emitter *e)
{
    return spirv_u32(e->module, SpvMemorySemanticsAcquireReleaseMask |
                                    SpvMemorySemanticsUniformMemoryMask |
                                    SpvMemorySemanticsWorkgroupMemoryMask);
}

void spirv_memory_start(spirv_emitter *e)
{
    (void)e;
}

void spirv_memory_end(spirv_emitter *e)
{
    (void)e;
}

const spirv_rule spirv_memory_rules[] = {
    {NULL, NULL, 0},
};
