/* Rules for a thread's id, barriers and warp ops. A warp is a subgroup, or half of one of 64 lanes.
 * On narrower hardware, these ops already mean the subgroup. */
#include "emitter.h"

/* An execution mode that older headers lack. */
enum { MAXIMALLY_RECONVERGES = 6023 };

static spirv_id thread_id(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    spirv_module *m = e->module;

    (void)detail;
    if (kp_op_immediate(op) != 0)
        return spirv_refuse(e, op, "the pipeline did not flatten the kernel's block");
    spirv_id ids =
        spirv_built_in(m, SpvBuiltInLocalInvocationId, spirv_type(e, kp_type_vector(KP_I32, 3)));
    return SPIRV_VALUE(m, SpvOpCompositeExtract, spirv_int_type(m, 32), ids, 0);
}

static spirv_id barrier(spirv_emitter *e, const kp_op *op, uint32_t scope)
{
    spirv_barrier(e, op, scope);
    return 0;
}

/* Vulkan by itself does not promise that lanes meet again after a branch. The second mode promises
 * it only where the whole subgroup entered the branch. */
static void rely_on_subgroups(spirv_emitter *e)
{
    e->binary.subgroup_size = e->traits->subgroup_size;
    if (VULKAN_HAS(e->traits, RECONVERGENCE)) {
        spirv_extension(e->module, "SPV_KHR_maximal_reconvergence");
        SPIRV_MODE(e->module, MAXIMALLY_RECONVERGES);
    } else if (VULKAN_HAS(e->traits, UNIFORM_FLOW)) {
        spirv_extension(e->module, "SPV_KHR_subgroup_uniform_control_flow");
        SPIRV_MODE(e->module, SpvExecutionModeSubgroupUniformControlFlowKHR);
    }
}

static spirv_id warp_barrier(spirv_emitter *e, const kp_op *op, uint32_t scope)
{
    rely_on_subgroups(e);
    return barrier(e, op, scope);
}

static bool use_subgroups(spirv_emitter *e, const kp_op *op, uint64_t feature,
                          SpvCapability capability)
{
    if (!(e->traits->features & feature))
        spirv_refuse(e, op, "this needs the subgroup operation '%s', which the device lacks",
                     vulkan_feature_name(feature));
    rely_on_subgroups(e);
    spirv_capability(e->module, SpvCapabilityGroupNonUniform);
    spirv_capability(e->module, capability);
    return !e->status;
}

/* The subgroup's lane at which this thread's warp starts. */
static spirv_id first_lane(spirv_emitter *e)
{
    spirv_module *m = e->module;
    spirv_id word = spirv_int_type(m, 32);
    spirv_id own = spirv_built_in(m, SpvBuiltInSubgroupLocalInvocationId, word);

    return SPIRV_VALUE(m, SpvOpBitwiseAnd, word, own, spirv_u32(m, ~(KP_WARP_SIZE - 1)));
}

static spirv_id shuffle(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    spirv_module *m = e->module;
    uint32_t lanes = e->traits->subgroup_size;
    spirv_id word = spirv_int_type(m, 32);

    (void)detail;
    if (!use_subgroups(e, op, VULKAN_FEATURE(SHUFFLE), SpvCapabilityGroupNonUniformShuffle))
        return 0;
    spirv_id mask = spirv_u32(m, (lanes - 1) % KP_WARP_SIZE);
    spirv_id lane = SPIRV_VALUE(m, SpvOpBitwiseAnd, word, spirv_operand(e, op, 1), mask);
    if (lanes > KP_WARP_SIZE)
        lane = SPIRV_VALUE(m, SpvOpBitwiseOr, word, lane, first_lane(e));
    spirv_id scope = spirv_u32(m, SpvScopeSubgroup);
    return SPIRV_VALUE(m, SpvOpGroupNonUniformShuffle, spirv_result_type(e, op), scope,
                       spirv_operand(e, op, 0), lane);
}

static spirv_id ballot(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    spirv_module *m = e->module;
    spirv_id word = spirv_int_type(m, 32);

    (void)detail;
    if (!use_subgroups(e, op, VULKAN_FEATURE(BALLOT), SpvCapabilityGroupNonUniformBallot))
        return 0;
    spirv_id scope = spirv_u32(m, SpvScopeSubgroup);
    spirv_id votes = SPIRV_VALUE(m, SpvOpGroupNonUniformBallot, spirv_vector_type(m, word, 4),
                                 scope, spirv_operand(e, op, 0));
    if (e->traits->subgroup_size <= KP_WARP_SIZE)
        return SPIRV_VALUE(m, SpvOpCompositeExtract, word, votes, 0);
    spirv_id size = spirv_u32(m, KP_WARP_SIZE);
    spirv_id warp = SPIRV_VALUE(m, SpvOpUDiv, word, first_lane(e), size);
    return SPIRV_VALUE(m, SpvOpVectorExtractDynamic, word, votes, warp);
}

const spirv_rule spirv_thread_rules[] = {
    {"kp.thread_id", thread_id, 0},
    {"kp.thread_index", thread_id, 0},
    {"gpu.barrier", barrier, SpvScopeWorkgroup},
    {"kp.warp_barrier", warp_barrier, SpvScopeSubgroup},
    {"kp.shuffle", shuffle, 0},
    {"kp.ballot", ballot, 0},
    {NULL, NULL, 0},
};
