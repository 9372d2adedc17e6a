/* Emits a kernel as one function that runs a block. program.h has its signature. */
#include "../llvm-common/compile.h"
#include "../llvm-common/translate.h"
#include "compiler.h"
#include "emit_x86.h"
#include "program.h"
#include "target.h"
#include "widen_masks.h"

enum {
    ARGUMENTS_PARAMETER,
    SCRATCH_PARAMETER,
    BLOCK_PARAMETER,
    END_PARAMETER = BLOCK_PARAMETER + 3
};

typedef struct translator {
    llvm_translator common;
    uint32_t vector_bits;
} translator;

/* The core has done the rest. Each further pass costs start-up time, and instcombine would also
 * sink code across the cuts in long blocks. */
static const char llvm_passes[] = "function(early-cse,simplifycfg,loop(loop-rotate),loop-vectorize<"
                                  "no-interleave-forced-only;no-vectorize-forced-only>)";

static LLVMValueRef argument_address(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    return llvm_offset(t, LLVMGetParam(t->function, ARGUMENTS_PARAMETER), kp_op_immediate(op));
}

static LLVMValueRef argument(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef value =
        LLVMBuildLoad2(t->builder, llvm_result_type(t, op), argument_address(t, op, detail), "");
    LLVMSetAlignment(value, 1);
    return value;
}

static LLVMValueRef scratch(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    return llvm_offset(t, LLVMGetParam(t->function, SCRATCH_PARAMETER),
                       (uint64_t)kp_attribute_int(kp_op_attributes(op), "offset", 0));
}

static LLVMValueRef block_id(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    return LLVMGetParam(t->function, BLOCK_PARAMETER + (unsigned)kp_op_immediate(op));
}

static LLVMValueRef blocks_end(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)op;
    (void)detail;
    return LLVMGetParam(t->function, END_PARAMETER);
}

static LLVMValueRef permute(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    return cpu_emit_permute(t, op, ((const translator *)t)->vector_bits);
}

static LLVMValueRef reciprocal_root(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    return cpu_emit_rsqrt(t, op, ((const translator *)t)->vector_bits);
}

/* A block stays on one host thread, so a fence within it only has to bind the compiler. */
static LLVMValueRef fence(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    LLVMBuildFence(t->builder, LLVMAtomicOrderingSequentiallyConsistent,
                   kp_op_immediate(op) == KP_SCOPE_BLOCK, "");
    return NULL;
}

static LLVMValueRef prefetch(llvm_translator *t, const kp_op *op, const void *detail)
{
    enum { FOR_READING = 0, INTO_SECOND_LEVEL = 2, DATA = 1 };
    LLVMValueRef arguments[] = {llvm_operand(t, op, 0), llvm_int(t, KP_I32, FOR_READING),
                                llvm_int(t, KP_I32, INTO_SECOND_LEVEL), llvm_int(t, KP_I32, DATA)};
    LLVMTypeRef pointer = LLVMTypeOf(arguments[0]);

    (void)detail;
    llvm_intrinsic(t, "llvm.prefetch", &pointer, 1, arguments, KP_COUNT_OF(arguments));
    return NULL;
}

/* Strength reduction would compute a division by a variable again inside a loop, with all that
 * depends on it. It does not look through a freeze. */
static LLVMValueRef divide(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef divisor = llvm_operand(t, op, 1);
    LLVMValueRef result = LLVMBuildBinOp(t->builder, *(const LLVMOpcode *)detail,
                                         llvm_operand(t, op, 0), divisor, "");

    return LLVMIsConstant(divisor) ? result : LLVMBuildFreeze(t->builder, result, "");
}

static const llvm_rule cpu_rules[] = {
    {"arith.divui", divide, &(const LLVMOpcode){LLVMUDiv}},
    {"arith.remui", divide, &(const LLVMOpcode){LLVMURem}},
    {CPU_PREFETCH_OP, prefetch, NULL},
    {"kp.argument", argument, NULL},
    {"kp.argument_address", argument_address, NULL},
    {CPU_SCRATCH_OP, scratch, NULL},
    {"kp.block_id", block_id, NULL},
    {CPU_BLOCKS_END_OP, blocks_end, NULL},
    {"kp.fence", fence, NULL},
    {"kp.permute", permute, NULL},
    {"math.rsqrt", reciprocal_root, NULL},
    {NULL, NULL, NULL},
};

static LLVMValueRef add_entry(LLVMModuleRef module)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef pointer = LLVMPointerTypeInContext(context, 0);
    LLVMTypeRef word = LLVMInt32TypeInContext(context);
    LLVMTypeRef parameters[] = {pointer, pointer, word, word, word, word};
    LLVMValueRef function = LLVMAddFunction(
        module, CPU_ENTRY_SYMBOL,
        LLVMFunctionType(LLVMVoidTypeInContext(context), parameters, KP_COUNT_OF(parameters), 0));

    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                            llvm_attribute(context, "nounwind", 0));
    LLVMAddAttributeAtIndex(function, 1 + ARGUMENTS_PARAMETER,
                            llvm_attribute(context, "noalias", 0));
    LLVMAddAttributeAtIndex(function, 1 + SCRATCH_PARAMETER, llvm_attribute(context, "noalias", 0));
    LLVMAddAttributeAtIndex(function, 1 + SCRATCH_PARAMETER,
                            llvm_attribute(context, "align", CPU_SCRATCH_ALIGNMENT));
    /* Without this LLVM halves 512-bit vectors on some processors. */
    LLVMAddTargetDependentFunctionAttr(function, "prefer-vector-width", "512");
    return function;
}

static void add_needs(LLVMModuleRef module, const kp_op *kernel)
{
    LLVMTypeRef type = LLVMInt64TypeInContext(LLVMGetModuleContext(module));
    LLVMValueRef needs = LLVMAddGlobal(module, LLVMArrayType2(type, 2), CPU_NEEDS_SYMBOL);
    const kp_attributes *attributes = kp_op_attributes(kernel);
    LLVMValueRef fields[] = {
        LLVMConstInt(type, (uint64_t)kp_attribute_int(attributes, CPU_SCRATCH_BYTES, 0), false),
        LLVMConstInt(type, (uint64_t)kp_attribute_int(attributes, CPU_MOST_BLOCKS, 1), false),
    };

    LLVMSetInitializer(needs, LLVMConstArray2(type, fields, KP_COUNT_OF(fields)));
    LLVMSetGlobalConstant(needs, true);
}

kp_status cpu_emit(const kp_target *target, kp_op *kernel, const char *format, kp_text *out,
                   kp_error **error)
{
    LLVMTargetMachineRef machine;
    kp_status status = cpu_borrow_machine(target->arch, &machine, error);
    if (status != KP_OK)
        return status;

    LLVMModuleRef module = llvm_module_create(machine);
    translator t = {{.module = module,
                     .function = add_entry(module),
                     .backend_rules = cpu_rules,
                     .bounds_compile_time = true},
                    target->vector_bits};
    add_needs(module, kernel);
    status = llvm_translate(&t.common, kernel, error);
    if (status == KP_OK)
        status = llvm_compile(module, machine, llvm_passes,
                              target->features & KP_FEATURE_CHEAP_MASKS ? NULL : cpu_widen_masks,
                              format, out, error);
    llvm_module_free(module);
    cpu_return_machine(target->arch, machine);
    return status;
}
