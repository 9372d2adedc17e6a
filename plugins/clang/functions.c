/* A function's signature, and its blocks, phis and branches as a graph for kp_flow. */
#include "importer.h"

#include <llvm/Config/llvm-config.h>

typedef struct graph {
    kp_flow *flow;
    LLVMBasicBlockRef *postorder;
    kp_map *regions;
    /* From a block and a predecessor to the index of the latter in the block's first phi. */
    kp_map *phi_slots;
} graph;

kp_location location_of(importer *im, LLVMValueRef value)
{
    unsigned length = 0;
    const char *file = LLVMGetDebugLocFilename(value, &length);
    unsigned line = LLVMGetDebugLocLine(value);

    if (length && line)
        return kp_location_make(im->ir, file, line,
                                LLVMIsAInstruction(value) ? LLVMGetDebugLocColumn(value) : 0);
    if (LLVMIsAInstruction(value))
        return im->location;
    return im->is_library ? 0 : kp_location_make(im->ir, im->file, 0, 0);
}

kp_op *declare_function(importer *im, LLVMValueRef function, const char *symbol)
{
    const layout *result = layout_of(im, LLVMGetReturnType(LLVMGlobalGetValueType(function)));

    kp_builder_set_location(im->module_end, location_of(im, function));
    kp_op *op = kp_build_function(im->module_end, unused_symbol(im, symbol));
    kp_map_set(im->symbols, function, op);
    if (is_kernel(function)) {
        declare_kernel_parameters(im, function, op);
        return op;
    }
    for (LLVMValueRef p = LLVMGetFirstParam(function); p; p = LLVMGetNextParam(p)) {
        const layout *type = layout_of_value(im, p);
        for (uint32_t i = 0; i < type->count; i++)
            kp_region_add_argument(kp_op_region(op, 0), type->parts[i].type);
    }
    for (uint32_t i = 0; i < result->count; i++)
        kp_op_add_result(op, result->parts[i].type);
    return op;
}

/* The blocks that the entry reaches. Backwards, each comes after those that dominate it. */
static LLVMBasicBlockRef *find_postorder(LLVMValueRef function)
{
    struct visit {
        LLVMBasicBlockRef block;
        unsigned successors_done;
    } *stack = NULL;
    LLVMBasicBlockRef *order = NULL;
    kp_map *seen = kp_map_create();

    KP_PUSH(stack, {LLVMGetEntryBasicBlock(function), 0});
    while (kp_array_count(stack)) {
        struct visit *top = &stack[kp_array_count(stack) - 1];
        LLVMValueRef end = LLVMGetBasicBlockTerminator(top->block);
        unsigned count = LLVMGetNumSuccessors(end);

        if (top->successors_done == count) {
            KP_PUSH(order, top->block);
            kp_array_truncate(stack, kp_array_count(stack) - 1);
            continue;
        }
        LLVMBasicBlockRef next = LLVMGetSuccessor(end, count - ++top->successors_done);
        if (!kp_map_get(seen, next)) {
            kp_map_set(seen, next, next);
            KP_PUSH(stack, {next, 0});
        }
    }
    kp_map_free(seen);
    kp_array_free(stack);
    return order;
}

static void declare_block(importer *im, graph *g, LLVMBasicBlockRef block)
{
    kp_region *region = kp_flow_add_block(g->flow);
    LLVMValueRef first = LLVMGetFirstInstruction(block);

    kp_map_set(g->regions, block, region);
    for (LLVMValueRef phi = first; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
        const layout *type = layout_of_value(im, phi);
        kp_value **parts = new_parts(im, type->count);
        for (uint32_t i = 0; i < type->count; i++)
            parts[i] = kp_region_add_argument(region, type->parts[i].type);
        kp_map_set(im->values, phi, parts);
    }
    for (unsigned i = 0; LLVMIsAPHINode(first) && i < LLVMCountIncoming(first); i++) {
        LLVMBasicBlockRef edge[] = {block, LLVMGetIncomingBlock(first, i)};
        unsigned *slot = kp_arena_allocate(im->arena, 1, sizeof *slot);
        *slot = i;
        kp_map_insert(g->phi_slots, edge, sizeof edge, slot);
    }
}

/* A block's phis nearly always list their predecessors in one order. */
static LLVMValueRef incoming_value(LLVMValueRef phi, LLVMBasicBlockRef from, unsigned likely_slot)
{
    unsigned slot = likely_slot;

    while (LLVMGetIncomingBlock(phi, slot) != from)
        slot = (slot + 1) % LLVMCountIncoming(phi);
    return LLVMGetIncomingValue(phi, slot);
}

static void add_edge(importer *im, graph *g, LLVMBasicBlockRef from, kp_value *condition,
                     LLVMBasicBlockRef to)
{
    LLVMBasicBlockRef edge[] = {to, from};
    const unsigned *slot = kp_map_find(g->phi_slots, edge, sizeof edge);
    kp_value **arguments = NULL;

    for (LLVMValueRef phi = LLVMGetFirstInstruction(to); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi)) {
        kp_value **parts = declared_parts_of(im, incoming_value(phi, from, *slot));
        for (uint32_t i = 0; i < layout_of_value(im, phi)->count; i++)
            KP_PUSH(arguments, parts[i]);
    }
    kp_flow_add_edge(g->flow, kp_map_get(g->regions, from), condition, kp_map_get(g->regions, to),
                     arguments);
    kp_array_free(arguments);
}

static LLVMValueRef case_value(LLVMValueRef branch, unsigned successor)
{
#if LLVM_VERSION_MAJOR >= 22
    return LLVMGetSwitchCaseValue(branch, successor);
#else
    return LLVMGetOperand(branch, 2 * successor);
#endif
}

static void import_switch(importer *im, graph *g, LLVMBasicBlockRef block, LLVMValueRef branch)
{
    const layout *type = layout_of_value(im, LLVMGetOperand(branch, 0));
    kp_value **selector = parts_of(im, LLVMGetOperand(branch, 0));
    unsigned count = LLVMGetNumSuccessors(branch);
    kp_value *matches = NULL;

    for (unsigned i = 1; i < count; i++) {
        LLVMBasicBlockRef to = LLVMGetSuccessor(branch, i);
        kp_value *equal =
            compare_wide(im, KP_EQ, type, selector, parts_of(im, case_value(branch, i)));

        matches = matches ? binary(im->b, "arith.ori", matches, equal) : equal;
        if (i + 1 < count && LLVMGetSuccessor(branch, i + 1) == to)
            continue;
        add_edge(im, g, block, matches, to);
        matches = NULL;
    }
    add_edge(im, g, block, NULL, LLVMGetSwitchDefaultDest(branch));
}

/* After a call that does not return, such as a trap, the thread must not run on into other code. */
static void return_any_value(importer *im, graph *g, LLVMBasicBlockRef block)
{
    LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(LLVMGetBasicBlockParent(block)));
    bool has_value = LLVMGetTypeKind(type) != LLVMVoidTypeKind;

    kp_flow_add_return(g->flow, kp_map_get(g->regions, block),
                       has_value ? declared_parts_of(im, LLVMGetUndef(type)) : NULL);
}

static void import_terminator(importer *im, graph *g, LLVMBasicBlockRef block, LLVMValueRef end)
{
    kp_region *region = kp_map_get(g->regions, block);
    unsigned count = LLVMGetNumSuccessors(end);

    if (LLVMIsAReturnInst(end)) {
        bool has_value = LLVMGetNumOperands(end) > 0;
        kp_flow_add_return(g->flow, region,
                           has_value ? declared_parts_of(im, LLVMGetOperand(end, 0)) : NULL);
    } else if (LLVMIsASwitchInst(end) && !layout_of_value(im, LLVMGetOperand(end, 0))->refusal) {
        import_switch(im, g, block, end);
    } else if (LLVMIsABranchInst(end)) {
        if (count == 2)
            add_edge(im, g, block, scalar_of(im, LLVMGetCondition(end)), LLVMGetSuccessor(end, 0));
        add_edge(im, g, block, NULL, LLVMGetSuccessor(end, count - 1));
    } else if (LLVMIsAUnreachableInst(end)) {
        if (LLVMIsACallInst(LLVMGetPreviousInstruction(end)))
            return_any_value(im, g, block);
    } else {
        kp_map_set(im->values, end, import_operation(im, end));
        for (unsigned i = 0; i < count; i++)
            add_edge(im, g, block, i + 1 < count ? kp_build_undefined(im->b, KP_I1) : NULL,
                     LLVMGetSuccessor(end, i));
    }
}

static void import_block(importer *im, graph *g, LLVMBasicBlockRef block)
{
    kp_builder_at_end(im->b, kp_map_get(g->regions, block));
    for (LLVMValueRef i = LLVMGetFirstInstruction(block); i; i = LLVMGetNextInstruction(i)) {
        im->location = location_of(im, i);
        kp_builder_set_location(im->b, im->location);
        if (LLVMIsATerminatorInst(i))
            import_terminator(im, g, block, i);
        else if (!LLVMIsAPHINode(i))
            kp_map_set(im->values, i, import_operation(im, i));
    }
}

kp_status import_body(importer *im, LLVMValueRef function, kp_error **error)
{
    kp_op *op = kp_map_get(im->symbols, function);
    graph g = {kp_flow_create(op), find_postorder(function), kp_map_create(), kp_map_create()};

    im->values = kp_map_create();
    for (size_t i = kp_array_count(g.postorder); i-- > 0;)
        declare_block(im, &g, g.postorder[i]);

    im->entry = kp_map_get(g.regions, LLVMGetEntryBasicBlock(function));
    im->location = kp_op_location(op);
    kp_builder_at_end(im->b, im->entry);
    kp_builder_set_location(im->b, im->location);
    bind_parameters(im, function, op);
    for (size_t i = kp_array_count(g.postorder); i-- > 0;)
        import_block(im, &g, g.postorder[i]);

    kp_map_free(im->values);
    kp_map_free(g.phi_slots);
    kp_map_free(g.regions);
    kp_array_free(g.postorder);
    return kp_flow_finish(g.flow, error);
}
