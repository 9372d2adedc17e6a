/* Answers OpenCL's to_global, to_local, to_private and get_fence. A generic address need not show
 * its space, so a number that names the space follows the pointer from where it was made. */
#include "frontend.h"

/* SPIR's address spaces, and OpenCL's fence flags */
enum { PRIVATE, GLOBAL, CONSTANT, LOCAL, GENERIC };
enum { LOCAL_FENCE = 1, GLOBAL_FENCE = 2 };
enum { MAX_DEPTH = 1000 };

typedef struct tracer {
    LLVMBuilderRef builder;
    LLVMTypeRef number;
    kp_map *spaces;
    bool is_lost;
} tracer;

static LLVMValueRef space_of(tracer *t, LLVMValueRef pointer, unsigned depth);

static LLVMValueRef trace_phi(tracer *t, LLVMValueRef pointer, unsigned depth)
{
    LLVMPositionBuilderBefore(t->builder, pointer);
    LLVMValueRef phi = LLVMBuildPhi(t->builder, t->number, "");

    kp_map_set(t->spaces, pointer, phi);
    for (unsigned i = 0; i < LLVMCountIncoming(pointer); i++) {
        LLVMValueRef space = space_of(t, LLVMGetIncomingValue(pointer, i), depth);
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(pointer, i);

        LLVMAddIncoming(phi, &space, &from, 1);
    }
    return phi;
}

static LLVMValueRef trace_select(tracer *t, LLVMValueRef pointer, unsigned depth)
{
    LLVMValueRef yes = space_of(t, LLVMGetOperand(pointer, 1), depth);
    LLVMValueRef no = space_of(t, LLVMGetOperand(pointer, 2), depth);

    LLVMPositionBuilderBefore(t->builder, pointer);
    LLVMValueRef space = LLVMBuildSelect(t->builder, LLVMGetOperand(pointer, 0), yes, no, "");
    kp_map_set(t->spaces, pointer, space);
    return space;
}

static bool is_derived(LLVMValueRef pointer)
{
    if (LLVMIsAConstantExpr(pointer))
        return LLVMGetConstOpcode(pointer) == LLVMGetElementPtr ||
               LLVMGetConstOpcode(pointer) == LLVMAddrSpaceCast;
    return LLVMIsAGetElementPtrInst(pointer) || LLVMIsAAddrSpaceCastInst(pointer);
}

/* That of a null pointer is GENERIC. */
static LLVMValueRef space_of(tracer *t, LLVMValueRef pointer, unsigned depth)
{
    unsigned declared = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
    LLVMValueRef known = kp_map_get(t->spaces, pointer);

    if (known)
        return known;
    if (declared != GENERIC || LLVMIsNull(pointer) || LLVMIsUndef(pointer))
        return LLVMConstInt(t->number, declared, false);
    if (depth < MAX_DEPTH && is_derived(pointer))
        return space_of(t, LLVMGetOperand(pointer, 0), depth + 1);
    if (depth < MAX_DEPTH && LLVMIsAPHINode(pointer))
        return trace_phi(t, pointer, depth + 1);
    if (depth < MAX_DEPTH && LLVMIsASelectInst(pointer))
        return trace_select(t, pointer, depth + 1);
    t->is_lost = true;
    return LLVMConstInt(t->number, GENERIC, false);
}

static LLVMValueRef is_space(tracer *t, LLVMValueRef space, unsigned wanted)
{
    return LLVMBuildICmp(t->builder, LLVMIntEQ, space, LLVMConstInt(t->number, wanted, false), "");
}

/* A call whose pointer comes from memory stays, and the importer refuses it. */
static void answer(LLVMValueRef call)
{
    LLVMTypeRef type = LLVMTypeOf(call);
    LLVMContextRef context = LLVMGetTypeContext(type);
    LLVMValueRef pointer = LLVMGetOperand(call, 0);
    tracer t = {LLVMCreateBuilderInContext(context), LLVMInt32TypeInContext(context),
                kp_map_create(), false};
    LLVMValueRef space = space_of(&t, pointer, 0);
    LLVMValueRef result;

    LLVMPositionBuilderBefore(t.builder, call);
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind) {
        LLVMValueRef is_there = is_space(&t, space, LLVMGetPointerAddressSpace(type));

        result = LLVMBuildSelect(t.builder, is_there,
                                 LLVMBuildAddrSpaceCast(t.builder, pointer, type, ""),
                                 LLVMConstPointerNull(type), "");
    } else {
        result = LLVMBuildSelect(t.builder, is_space(&t, space, LOCAL),
                                 LLVMConstInt(type, LOCAL_FENCE, false),
                                 LLVMConstInt(type, GLOBAL_FENCE, false), "");
    }
    if (!t.is_lost) {
        LLVMReplaceAllUsesWith(call, result);
        LLVMInstructionEraseFromParent(call);
    }
    LLVMDisposeBuilder(t.builder);
    kp_map_free(t.spaces);
}

static bool is_pointer_in(LLVMTypeRef type, bool generic)
{
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind &&
           (LLVMGetPointerAddressSpace(type) == GENERIC) == generic;
}

static bool is_question(LLVMValueRef user, LLVMValueRef function)
{
    if (!LLVMIsACallInst(user) || LLVMGetCalledValue(user) != function ||
        LLVMGetNumArgOperands(user) != 1 ||
        !is_pointer_in(LLVMTypeOf(LLVMGetOperand(user, 0)), true))
        return false;
    return is_pointer_in(LLVMTypeOf(user), false) ||
           LLVMGetTypeKind(LLVMTypeOf(user)) == LLVMIntegerTypeKind;
}

bool answer_space_questions(LLVMModuleRef module)
{
    static const char *const names[] = {"__to_global", "__to_local", "__to_private",
                                        "_Z9get_fencePU3AS4v", "_Z9get_fencePU3AS4Kv"};
    bool found = false;

    for (size_t i = 0; i < KP_COUNT_OF(names); i++) {
        LLVMValueRef function = LLVMGetNamedFunction(module, names[i]);
        LLVMUseRef use = function && LLVMIsDeclaration(function) ? LLVMGetFirstUse(function) : NULL;

        while (use) {
            LLVMValueRef user = LLVMGetUser(use);

            use = LLVMGetNextUse(use);
            if (is_question(user, function))
                answer(user);
            found = true;
        }
    }
    return found;
}
