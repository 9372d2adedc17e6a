/* Small questions about LLVM's values and metadata, safe on any module that verifies. */
#include "frontend.h"

#include <string.h>

bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

const char *value_name(LLVMValueRef value)
{
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

unsigned attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

LLVMValueRef node_operand(LLVMValueRef node, unsigned index)
{
    if (!node || !LLVMIsAMDNode(node) || index >= LLVMGetMDNodeNumOperands(node))
        return NULL;
    return LLVMGetOperand(node, index);
}

const char *node_string(LLVMValueRef node)
{
    unsigned length = 0;
    const char *string = node ? LLVMGetMDString(node, &length) : NULL;
    return length ? string : "";
}

uint64_t node_number(LLVMValueRef node)
{
    bool fits = LLVMIsAConstantInt(node) && LLVMGetIntTypeWidth(LLVMTypeOf(node)) <= 64;
    return fits ? LLVMConstIntGetZExtValue(node) : 0;
}

LLVMValueRef function_metadata(LLVMValueRef function, const char *kind)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    unsigned id = LLVMGetMDKindIDInContext(context, kind, (unsigned)strlen(kind));
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
    LLVMValueRef node = NULL;

    for (unsigned i = 0; i < count; i++) {
        if (LLVMValueMetadataEntriesGetKind(entries, i) == id)
            node = LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(entries, i));
    }
    LLVMDisposeValueMetadataEntries(entries);
    return node;
}

uint64_t nvvm_annotation(LLVMValueRef function, const char *key)
{
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    unsigned count = LLVMGetNamedMetadataNumOperands(module, "nvvm.annotations");
    LLVMValueRef *nodes = kp_allocate(count, sizeof(LLVMValueRef));
    uint64_t number = 0;

    LLVMGetNamedMetadataOperands(module, "nvvm.annotations", nodes);
    for (unsigned i = 0; i < count; i++) {
        if (node_operand(nodes[i], 0) != function)
            continue;
        for (unsigned at = 1; node_operand(nodes[i], at); at += 2) {
            if (strcmp(node_string(node_operand(nodes[i], at)), key) == 0)
                number = node_number(node_operand(nodes[i], at + 1));
        }
    }
    kp_free(nodes);
    return number;
}

bool is_kernel(LLVMValueRef function)
{
    unsigned convention = LLVMGetFunctionCallConv(function);

    return convention == LLVMSPIRKERNELCallConv || convention == LLVMPTXKernelCallConv ||
           convention == LLVMAMDGPUKERNELCallConv || nvvm_annotation(function, "kernel");
}

bool has_kernels(LLVMModuleRef module)
{
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        if (!LLVMIsDeclaration(f) && is_kernel(f))
            return true;
    }
    return false;
}
