/* Rules for ids, barriers and the lanes of a warp. A wave of 64 lanes holds two warps. */
#include "emitter.h"

#include <llvm/Config/llvm-config.h>
#include <string.h>

static LLVMValueRef word(const llvm_translator *t, uint64_t bits)
{
    return llvm_int(t, KP_I32, bits);
}

static LLVMValueRef call_plain(const llvm_translator *t, const char *name)
{
    return llvm_intrinsic(t, name, NULL, 0, NULL, 0);
}

LLVMValueRef rocm_bound(const llvm_translator *t, LLVMValueRef value, uint64_t end)
{
    LLVMMetadataRef bounds[] = {LLVMValueAsMetadata(word(t, 0)), LLVMValueAsMetadata(word(t, end))};

    llvm_set_metadata(value, "range", bounds, KP_COUNT_OF(bounds));
    return value;
}

/* LLVM 19 has no call for this, and leaves the whole system's scope, which is only slower. */
void rocm_set_scope(LLVMValueRef instruction, const char *scope)
{
#if LLVM_VERSION_MAJOR >= 20
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(instruction));
    LLVMSetAtomicSyncScopeID(instruction, LLVMGetSyncScopeID(context, scope, strlen(scope)));
#else
    (void)instruction;
    (void)scope;
#endif
}

static LLVMValueRef thread_id(llvm_translator *t, const kp_op *op, const void *detail)
{
    static const char *const names[] = {"llvm.amdgcn.workitem.id.x", "llvm.amdgcn.workitem.id.y",
                                        "llvm.amdgcn.workitem.id.z"};
    const kp_op *kernel = rocm_emitter_of(t)->kernel;
    uint64_t axis = kp_op_immediate(op);
    uint32_t block[3];
    uint64_t end = kp_kernel_fixed_block(kernel, block) ? block[axis] : rocm_most_threads(kernel);

    (void)detail;
    return rocm_bound(t, call_plain(t, names[axis]), end);
}

static LLVMValueRef block_id(llvm_translator *t, const kp_op *op, const void *detail)
{
    static const char *const names[] = {"llvm.amdgcn.workgroup.id.x", "llvm.amdgcn.workgroup.id.y",
                                        "llvm.amdgcn.workgroup.id.z"};
    LLVMValueRef id = call_plain(t, names[kp_op_immediate(op)]);

    (void)detail;
    if (kp_op_immediate(op) > 0)
        return rocm_bound(t, id, UINT16_MAX);
    return LLVMBuildNSWAdd(t->builder, rocm_bound(t, id, INT32_MAX), rocm_first_block(t), "");
}

static void build_fence(const llvm_translator *t, LLVMAtomicOrdering ordering, const char *scope)
{
    rocm_set_scope(LLVMBuildFence(t->builder, ordering, false, ""), scope);
}

static LLVMValueRef fence(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    build_fence(t, LLVMAtomicOrderingSequentiallyConsistent,
                kp_op_immediate(op) == KP_SCOPE_BLOCK ? "workgroup" : "agent");
    return NULL;
}

typedef struct barrier_kind {
    const char *intrinsic;
    const char *scope;
} barrier_kind;

/* The hardware stops counting a wave that has ended, as the IR does a thread. */
static LLVMValueRef barrier(llvm_translator *t, const kp_op *op, const void *detail)
{
    const barrier_kind *kind = detail;

    (void)op;
    build_fence(t, LLVMAtomicOrderingRelease, kind->scope);
    call_plain(t, kind->intrinsic);
    build_fence(t, LLVMAtomicOrderingAcquire, kind->scope);
    return NULL;
}

/* The lane of the wave at which this thread's warp starts: 0 or 32. */
static LLVMValueRef warp_start(const llvm_translator *t)
{
    const rocm_emitter *e = rocm_emitter_of(t);

    if (e->design->lanes == KP_WARP_SIZE || rocm_most_threads(e->kernel) <= KP_WARP_SIZE)
        return word(t, 0);

    /* This counts the lanes below the thread's among the first 32. */
    LLVMValueRef arguments[] = {word(t, UINT32_MAX), word(t, 0)};
    LLVMValueRef below = llvm_intrinsic(t, "llvm.amdgcn.mbcnt.lo", NULL, 0, arguments, 2);
    return LLVMBuildAnd(t->builder, below, word(t, KP_WARP_SIZE), "");
}

static LLVMValueRef ballot(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMTypeRef type = llvm_type(t, kp_type_int(rocm_emitter_of(t)->design->lanes));
    LLVMValueRef vote = llvm_operand(t, op, 0);
    LLVMValueRef votes = llvm_intrinsic(t, "llvm.amdgcn.ballot", &type, 1, &vote, 1);
    LLVMValueRef start = LLVMBuildZExtOrBitCast(t->builder, warp_start(t), type, "");

    (void)detail;
    return LLVMBuildTruncOrBitCast(t->builder, LLVMBuildLShr(t->builder, votes, start, ""),
                                   llvm_type(t, KP_I32), "");
}

static LLVMValueRef operand_bits(const llvm_translator *t, const kp_op *op)
{
    return LLVMBuildBitCast(t->builder, llvm_operand(t, op, 0), llvm_type(t, KP_I32), "");
}

static LLVMValueRef as_result(const llvm_translator *t, const kp_op *op, LLVMValueRef bits)
{
    return LLVMBuildBitCast(t->builder, bits, llvm_result_type(t, op), "");
}

static LLVMValueRef source_lane(const llvm_translator *t, const kp_op *op)
{
    return LLVMBuildAnd(t->builder, llvm_operand(t, op, 1), word(t, KP_WARP_SIZE - 1), "");
}

static LLVMValueRef shuffle(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef in_wave = LLVMBuildOr(t->builder, source_lane(t, op), warp_start(t), "");
    LLVMValueRef arguments[] = {LLVMBuildShl(t->builder, in_wave, word(t, 2), ""),
                                operand_bits(t, op)};

    (void)detail;
    return as_result(t, op, llvm_intrinsic(t, "llvm.amdgcn.ds.bpermute", NULL, 0, arguments, 2));
}

static LLVMValueRef call_on_word(const llvm_translator *t, const kp_op *op, const char *name,
                                 LLVMValueRef *arguments, unsigned count)
{
    LLVMTypeRef type = llvm_type(t, KP_I32);
    return as_result(t, op, llvm_intrinsic(t, name, &type, 1, arguments, count));
}

/* Where no lane keeps its value, LLVM can fold the move into the instruction that uses it. */
static LLVMValueRef dpp(llvm_translator *t, const kp_op *op, const void *detail)
{
    enum { ALL_ROWS = 0xf, ALL_BANKS = 0xf };
    bool keeps = kp_op_is(op, ROCM_DPP_SHIFT_OP);
    LLVMValueRef x = operand_bits(t, op);
    LLVMValueRef arguments[] = {keeps ? x : word(t, 0),       x,
                                word(t, kp_op_immediate(op)), word(t, ALL_ROWS),
                                word(t, ALL_BANKS),           llvm_int(t, KP_I1, !keeps)};

    return call_on_word(t, op, detail, arguments, KP_COUNT_OF(arguments));
}

static LLVMValueRef other_row(llvm_translator *t, const kp_op *op, const void *detail)
{
    enum { READS_IDLE_LANES = 0, WRITES_EVERY_LANE = 1 };
    uint64_t places = kp_op_immediate(op);
    LLVMValueRef x = operand_bits(t, op);
    LLVMValueRef arguments[] = {x,
                                x,
                                word(t, places & UINT32_MAX),
                                word(t, places >> 32),
                                llvm_int(t, KP_I1, READS_IDLE_LANES),
                                llvm_int(t, KP_I1, WRITES_EVERY_LANE)};

    return call_on_word(t, op, detail, arguments, KP_COUNT_OF(arguments));
}

static LLVMValueRef swizzle(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef arguments[] = {operand_bits(t, op), word(t, kp_op_immediate(op))};
    return as_result(t, op, llvm_intrinsic(t, detail, NULL, 0, arguments, 2));
}

static LLVMValueRef read_lane(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef arguments[] = {operand_bits(t, op), source_lane(t, op)};
    return call_on_word(t, op, detail, arguments, 2);
}

static LLVMValueRef first_lane(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef x = llvm_operand(t, op, 0);
    LLVMTypeRef type = LLVMTypeOf(x);
    kp_type result = kp_value_type(kp_op_result(op, 0));

    (void)detail;
    if (kp_type_is_pointer(result) || kp_type_bits(result) >= 32)
        return llvm_intrinsic(t, "llvm.amdgcn.readfirstlane", &type, 1, &x, 1);

    LLVMTypeRef bits = llvm_type(t, kp_type_int(kp_type_bits(result)));
    LLVMTypeRef wide = llvm_type(t, KP_I32);
    x = LLVMBuildZExt(t->builder, LLVMBuildBitCast(t->builder, x, bits, ""), wide, "");
    x = llvm_intrinsic(t, "llvm.amdgcn.readfirstlane", &wide, 1, &x, 1);
    return as_result(t, op, LLVMBuildTrunc(t->builder, x, bits, ""));
}

const llvm_rule rocm_thread_rules[] = {
    {"kp.thread_id", thread_id, NULL},
    {"kp.block_id", block_id, NULL},
    {"kp.fence", fence, NULL},
    {"gpu.barrier", barrier, &(const barrier_kind){"llvm.amdgcn.s.barrier", "workgroup"}},
    {"kp.warp_barrier", barrier, &(const barrier_kind){"llvm.amdgcn.wave.barrier", "wavefront"}},
    {"kp.ballot", ballot, NULL},
    {"kp.shuffle", shuffle, NULL},
    {ROCM_DPP_OP, dpp, "llvm.amdgcn.update.dpp"},
    {ROCM_DPP_SHIFT_OP, dpp, "llvm.amdgcn.update.dpp"},
    {ROCM_OTHER_ROW_OP, other_row, "llvm.amdgcn.permlanex16"},
    {ROCM_SWIZZLE_OP, swizzle, "llvm.amdgcn.ds.swizzle"},
    {ROCM_READ_LANE_OP, read_lane, "llvm.amdgcn.readlane"},
    {ROCM_FIRST_LANE_OP, first_lane, NULL},
    {NULL, NULL, NULL},
};
