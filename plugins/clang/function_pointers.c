/* No backend calls through a pointer. So each function whose address is taken gets a number for an
 * address, and such a call becomes a switch among those of its type. */
#include "frontend.h"

/* C++ marks a pointer to a virtual member in its lowest bit. */
enum { ADDRESS_STEP = 16 };

static bool is_direct_call(LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);
    return LLVMIsACallInst(user) &&
           LLVMGetOperandUse(user, (unsigned)LLVMGetNumOperands(user) - 1) == use;
}

static bool reaches_program(LLVMValueRef user)
{
    if (LLVMIsAInstruction(user) || LLVMIsAGlobalValue(user))
        return LLVMIsAInstruction(user) || !starts_with(value_name(user), "llvm.");
    for (LLVMUseRef use = LLVMGetFirstUse(user); use; use = LLVMGetNextUse(use)) {
        if (reaches_program(LLVMGetUser(use)))
            return true;
    }
    return false;
}

/* Labels and aliases can only be of a true function. */
static bool needs_number(LLVMValueRef function)
{
    bool is_taken = false;

    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsAInstruction(user) && !LLVMIsAGlobalVariable(user) &&
            !LLVMIsAConstantExpr(user) && !LLVMIsAConstantArray(user) &&
            !LLVMIsAConstantStruct(user))
            return false;
        is_taken |= !is_direct_call(use) && reaches_program(user);
    }
    return is_taken && !is_kernel(function);
}

static LLVMValueRef number_at(LLVMContextRef context, size_t index)
{
    return LLVMConstInt(LLVMInt64TypeInContext(context), (index + 1) * ADDRESS_STEP, false);
}

static void give_number(LLVMValueRef function, size_t index)
{
    LLVMTypeRef type = LLVMTypeOf(function);
    LLVMValueRef *calls = NULL;

    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
        if (is_direct_call(use))
            KP_PUSH(calls, LLVMGetUser(use));
    }
    LLVMReplaceAllUsesWith(function,
                           LLVMConstIntToPtr(number_at(LLVMGetTypeContext(type), index), type));
    for (size_t i = 0; i < kp_array_count(calls); i++)
        LLVMSetOperand(calls[i], (unsigned)LLVMGetNumOperands(calls[i]) - 1, function);
    kp_array_free(calls);
}

static bool is_candidate(LLVMValueRef function, LLVMTypeRef type)
{
    return LLVMGlobalGetValueType(function) == type && !LLVMIsFunctionVarArg(type) &&
           !starts_with(value_name(function), "__cxa_");
}

static void build_trap(LLVMModuleRef module, LLVMBuilderRef b)
{
    LLVMTypeRef type =
        LLVMFunctionType(LLVMVoidTypeInContext(LLVMGetModuleContext(module)), NULL, 0, false);
    LLVMValueRef trap = LLVMGetNamedFunction(module, WILD_CALL);

    LLVMBuildCall2(b, type, trap ? trap : LLVMAddFunction(module, WILD_CALL, type), NULL, 0, "");
    LLVMBuildUnreachable(b);
}

/* A function that takes the call's operands, of which the last is the pointer. */
static LLVMValueRef build_dispatcher(LLVMModuleRef module, LLVMValueRef call, LLVMValueRef *taken)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef called = LLVMGetCalledFunctionType(call);
    unsigned count = LLVMGetNumArgOperands(call);
    LLVMTypeRef *types = kp_allocate(count + 1, sizeof(LLVMTypeRef));
    LLVMValueRef *parameters = kp_allocate(count + 1, sizeof(LLVMValueRef));
    LLVMBuilderRef b = LLVMCreateBuilderInContext(context);

    for (unsigned i = 0; i <= count; i++)
        types[i] = LLVMTypeOf(LLVMGetOperand(call, i));
    LLVMValueRef dispatcher =
        LLVMAddFunction(module, "a call through a pointer",
                        LLVMFunctionType(LLVMTypeOf(call), types, count + 1, false));
    LLVMGetParams(dispatcher, parameters);
    LLVMPositionBuilderAtEnd(b, LLVMAppendBasicBlockInContext(context, dispatcher, ""));

    LLVMBasicBlockRef wild = LLVMAppendBasicBlockInContext(context, dispatcher, "");
    LLVMValueRef choice = LLVMBuildSwitch(
        b, LLVMBuildPtrToInt(b, parameters[count], LLVMInt64TypeInContext(context), ""), wild, 0);
    LLVMPositionBuilderAtEnd(b, wild);
    build_trap(module, b);
    for (size_t i = 0; i < kp_array_count(taken); i++) {
        if (!is_candidate(taken[i], called))
            continue;
        LLVMPositionBuilderAtEnd(b, LLVMAppendBasicBlockInContext(context, dispatcher, ""));
        LLVMAddCase(choice, number_at(context, i), LLVMGetInsertBlock(b));

        LLVMValueRef result = LLVMBuildCall2(b, called, taken[i], parameters, count, "");
        LLVMSetInstructionCallConv(result, LLVMGetFunctionCallConv(taken[i]));
        if (LLVMGetTypeKind(LLVMTypeOf(result)) == LLVMVoidTypeKind)
            LLVMBuildRetVoid(b);
        else
            LLVMBuildRet(b, result);
    }
    LLVMDisposeBuilder(b);
    kp_free(parameters);
    kp_free(types);
    return dispatcher;
}

static void dispatch(LLVMModuleRef module, LLVMValueRef call, LLVMValueRef *taken)
{
    LLVMValueRef dispatcher = build_dispatcher(module, call, taken);
    LLVMBuilderRef b = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    LLVMValueRef *operands = NULL;

    for (unsigned i = 0; i < LLVMCountParams(dispatcher); i++)
        KP_PUSH(operands, LLVMGetOperand(call, i));
    LLVMPositionBuilderBefore(b, call);
    LLVMReplaceAllUsesWith(call, LLVMBuildCall2(b, LLVMGlobalGetValueType(dispatcher), dispatcher,
                                                operands, LLVMCountParams(dispatcher), ""));
    LLVMInstructionEraseFromParent(call);
    LLVMDisposeBuilder(b);
    kp_array_free(operands);
}

/* A call that could reach no function stays, and the importer refuses it. */
static bool can_dispatch(LLVMValueRef instruction, LLVMValueRef *taken)
{
    LLVMValueRef callee = LLVMIsACallInst(instruction) ? LLVMGetCalledValue(instruction) : NULL;

    if (!callee || LLVMIsAGlobalValue(callee) || LLVMIsAInlineAsm(callee) ||
        LLVMGetNumOperandBundles(instruction))
        return false;
    for (size_t i = 0; i < kp_array_count(taken); i++) {
        if (is_candidate(taken[i], LLVMGetCalledFunctionType(instruction)))
            return true;
    }
    return false;
}

static void dispatch_calls_in(LLVMValueRef function, LLVMValueRef *taken)
{
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef i = LLVMGetFirstInstruction(block), next; i; i = next) {
            next = LLVMGetNextInstruction(i);
            if (can_dispatch(i, taken))
                dispatch(LLVMGetGlobalParent(function), i, taken);
        }
    }
}

bool replace_function_pointers(LLVMModuleRef module)
{
    LLVMValueRef *taken = NULL;

    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        if (needs_number(f))
            KP_PUSH(taken, f);
    }
    for (size_t i = 0; i < kp_array_count(taken); i++)
        give_number(taken[i], i);
    for (LLVMValueRef f = LLVMGetFirstFunction(module); taken && f; f = LLVMGetNextFunction(f))
        dispatch_calls_in(f, taken);

    bool found = kp_array_count(taken) > 0;
    kp_array_free(taken);
    return found;
}
