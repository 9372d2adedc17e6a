/* The element type of a kernel's parameter or of a variable. LLVM's own types have no sign and no
 * pointee, so it comes from OpenCL's metadata or from debug information. */
#include "importer.h"

#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>
#include <string.h>

/* Operands of debug information nodes, and DWARF's tags. */
enum { NAME_OPERAND = 2, VARIABLE_TYPE_OPERAND = 3, SIGNATURE_OPERAND = 4, MAX_TYPE_DEPTH = 64 };
enum { BASE_TYPE_OPERAND = LLVM_VERSION_MAJOR >= 21 ? 5 : 3 };
enum { TAG_CLASS = 0x02, TAG_POINTER = 0x0f, TAG_STRUCT = 0x13, TAG_BASE = 0x24, TAG_CONST = 0x26 };

static const struct {
    const char *type;
    const char *spellings;
} element_types[] = {
    {"bool", ",bool,_Bool,"},
    {"i8", ",char,signed char,"},
    {"u8", ",uchar,unsigned char,"},
    {"i16", ",short,"},
    {"u16", ",ushort,unsigned short,"},
    {"i32", ",int,"},
    {"u32", ",uint,unsigned int,"},
    {"i64", ",long,long long,longlong,"},
    {"u64", ",ulong,unsigned long,unsigned long long,ulonglong,"},
    {"f16", ",half,__half,_Float,"},
    {"bf16", ",__bf,__nv_bfloat,"},
    {"f32", ",float,"},
    {"f64", ",double,"},
};

/* Digits at the end are a vector's length or part of the name, and never change the answer. */
static const char *type_named(const char *name)
{
    const char *attribute = strstr(name, " __attribute__");
    size_t length = attribute ? (size_t)(attribute - name) : strcspn(name, "*");
    const char *type = "";

    if (strstr(name, "**"))
        return "";
    while (length > 0 && strchr("0123456789", name[length - 1]))
        length--;

    char *key = kp_format(",%.*s,", (int)length, name);
    for (size_t i = 0; i < KP_COUNT_OF(element_types); i++) {
        if (strstr(element_types[i].spellings, key))
            type = element_types[i].type;
    }
    kp_free(key);
    return type;
}

/* Looks through typedefs, qualifiers, enums, arrays, and one pointer in all. */
static const char *described_type(LLVMValueRef node, unsigned pointers)
{
    for (unsigned depth = 0; node && depth < MAX_TYPE_DEPTH; depth++) {
        unsigned tag = LLVMGetDINodeTag(LLVMValueAsMetadata(node));

        pointers += tag == TAG_POINTER;
        if (tag == TAG_BASE || tag == TAG_STRUCT || tag == TAG_CLASS)
            return pointers > 1 ? "" : type_named(node_string(node_operand(node, NAME_OPERAND)));
        node = node_operand(node, BASE_TYPE_OPERAND);
    }
    return "";
}

static const char *llvm_type(importer *im, LLVMTypeRef type)
{
    static const struct {
        kp_type type;
        const char *name;
    } names[] = {{KP_I1, "bool"},   {KP_I8, "i8"},   {KP_I16, "i16"},
                 {KP_I32, "i32"},   {KP_I64, "i64"}, {KP_F16, "f16"},
                 {KP_BF16, "bf16"}, {KP_F32, "f32"}, {KP_F64, "f64"}};
    const layout *element = layout_of(im, is_vector(type) ? LLVMGetElementType(type) : type);

    for (size_t i = 0; i < KP_COUNT_OF(names) && element->count == 1; i++) {
        if (names[i].type == element->parts[0].type)
            return names[i].name;
    }
    return "";
}

const char *parameter_type(importer *im, LLVMValueRef kernel, unsigned index)
{
    LLVMValueRef names = function_metadata(kernel, "kernel_arg_base_type");
    LLVMValueRef signature = node_operand(function_metadata(kernel, "dbg"), SIGNATURE_OPERAND);
    LLVMValueRef types = node_operand(signature, BASE_TYPE_OPERAND);
    const char *type = "";

    /* In debug information, the result's type comes first. */
    if (names)
        type = type_named(node_string(node_operand(names, index)));
    else if (types && LLVMGetMDNodeNumOperands(types) == LLVMCountParams(kernel) + 1)
        type = described_type(node_operand(types, index + 1), 0);
    return *type ? type : llvm_type(im, LLVMTypeOf(LLVMGetParam(kernel, index)));
}

static LLVMValueRef described_variable_type(LLVMValueRef global)
{
    return node_operand(node_operand(function_metadata(global, "dbg"), 0), VARIABLE_TYPE_OPERAND);
}

const char *variable_type(LLVMValueRef global)
{
    return described_type(described_variable_type(global), 1);
}

bool is_declared_writable(LLVMValueRef global)
{
    LLVMValueRef node = described_variable_type(global);

    /* A string literal is described too, with no name. */
    if (!*node_string(node_operand(node_operand(function_metadata(global, "dbg"), 0), 1)))
        return false;
    for (unsigned depth = 0; node && depth < MAX_TYPE_DEPTH; depth++) {
        unsigned tag = LLVMGetDINodeTag(LLVMValueAsMetadata(node));
        if (tag == TAG_CONST)
            return false;
        if (tag == TAG_POINTER || tag == TAG_BASE)
            break;
        node = node_operand(node, BASE_TYPE_OPERAND);
    }
    return true;
}
