/* Decides whether private arrays can be interleaved, and rewrites their addresses. */
#include "passes/pack/interleave.h"

/* The pointer and all addresses made from it, in a growing array. */
static kp_value **derived_pointers(const kp_op *memory)
{
    kp_value **pointers = NULL;

    KP_PUSH(pointers, memory->results[0]);
    for (size_t i = 0; i < kp_array_count(pointers); i++) {
        for (kp_use *use = pointers[i]->uses; use; use = use->next) {
            if (use->op->kind == KP_OP_ADDRESS)
                KP_PUSH(pointers, use->op->results[0]);
        }
    }
    return pointers;
}

/* 0 for any use but an aligned load or store. */
static uint64_t access_size(const kp_use *use)
{
    const kp_op *op = use->op;

    if ((op->kind != KP_OP_LOAD && op->kind != KP_OP_STORE) ||
        kp_op_pointer_index(op) != (int)kp_use_index(use))
        return 0;
    uint64_t size =
        kp_type_bytes(op->kind == KP_OP_LOAD ? op->results[0]->type : kp_operand(op, 0)->type);
    return op->immediate >= size ? size : 0;
}

static uint64_t alignment_of(const kp_op *memory)
{
    return (uint64_t)kp_attribute_int(&memory->attributes, "alignment", 1);
}

/* 0 if the accesses differ in size, or the address is used in another way. */
static uint64_t element_size(const kp_op *memory, kp_value *const *pointers)
{
    uint64_t element = 0;

    for (size_t i = 0; i < kp_array_count(pointers); i++) {
        for (const kp_use *use = pointers[i]->uses; use; use = use->next) {
            if (use->op->kind == KP_OP_ADDRESS)
                continue;
            if (!access_size(use) || (element && access_size(use) != element))
                return 0;
            element = access_size(use);
        }
    }
    return alignment_of(memory) >= element ? element : 0;
}

uint64_t kp_private_stride(const kp_op *memory)
{
    kp_value **pointers = derived_pointers(memory);
    uint64_t element = element_size(memory, pointers);

    kp_array_free(pointers);
    return element ? element : kp_round_up(memory->immediate, alignment_of(memory));
}

uint64_t kp_private_spread(const kp_op *memory, uint32_t threads)
{
    kp_value **pointers = derived_pointers(memory);
    uint64_t element = element_size(memory, pointers);

    for (size_t i = 0; element && i < kp_array_count(pointers); i++) {
        for (kp_use *use = pointers[i]->uses; use; use = use->next)
            use->op->immediate =
                use->op->kind == KP_OP_ADDRESS ? use->op->immediate * threads : element;
    }
    kp_array_free(pointers);
    return kp_round_up(memory->immediate, element ? element : alignment_of(memory)) * threads;
}
