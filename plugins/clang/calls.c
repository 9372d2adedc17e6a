/* Calls: finds the built-in that one names and checks its types, or imports a plain call. */
#include "builtins.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

kp_map *index_builtins(void)
{
    static const builtin *const tables[] = {
        launch_builtins,  group_builtins,      atomic_builtins,     integer_builtins,
        math_builtins,    float_part_builtins, conversion_builtins, vector_builtins,
        memory_builtins,  sub_group_builtins,  work_group_builtins, bit_builtins,
        message_builtins, matrix_builtins,
    };
    kp_map *index = kp_map_create();

    for (size_t i = 0; i < KP_COUNT_OF(tables); i++) {
        for (const builtin *row = tables[i]; row->names; row++) {
            for (const char *name = row->names; *name; name += strspn(name, " ")) {
                size_t length = strcspn(name, " ");
                kp_map_insert(index, name, length, (void *)row);
                name += length;
            }
        }
    }
    return index;
}

/* Skips a mangled name's "3foo", and gives where the word starts. */
static const char *take_word(const char **mangled)
{
    char *word;
    unsigned long length = strtoul(*mangled, &word, 10);

    *mangled = word + strnlen(word, length);
    return word;
}

const char *element_code(const char *type, uint32_t *lanes)
{
    for (;;) {
        type += strspn(type, "PKVr");
        if (starts_with(type, "Dv")) {
            *lanes = (uint32_t)strtoul(type + 2, NULL, 10);
            type += strcspn(type, "_");
            type += *type == '_';
        } else if (*type == 'U') {
            type++;
            take_word(&type);
        } else {
            return type;
        }
    }
}

bool has_unsigned_element(const char *type)
{
    uint32_t lanes;
    const char *code = element_code(type, &lanes);
    return *code && strchr("bhtjmy", *code);
}

/* Such as the "v4f32" of llvm.fabs.v4f32. */
static bool is_type_suffix(const char *word)
{
    size_t letters = starts_with(word, "bf") ? 2 : *word && strchr("vifp", *word);
    return letters && strspn(word + letters, DIGITS) > 0;
}

static char *plain_name(call *c, const char *symbol)
{
    const char *end = symbol + strlen(symbol);

    c->is_signed = true;
    c->parameters = "";
    if (starts_with(symbol, "_Z") && strspn(symbol + 2, DIGITS)) {
        end = symbol + 2;
        symbol = take_word(&end);
        c->is_signed = !has_unsigned_element(end);
        c->parameters = end;
    } else if (starts_with(symbol, "__nv_")) {
        symbol += strlen("__nv_");
    } else if (starts_with(symbol, "__ocml_") &&
               strrchr(symbol, '_') > symbol + strlen("__ocml_")) {
        end = strrchr(symbol, '_');
        symbol += strlen("__ocml_");
    }

    char *name = kp_arena_copy(c->im->arena, symbol, (size_t)(end - symbol));
    for (char *dot; starts_with(name, "llvm.") && is_type_suffix((dot = strrchr(name, '.')) + 1);)
        *dot = '\0';
    return name;
}

/* A family, such as "convert_*", takes any name that starts so. C's float functions end in f. */
static const builtin *find_builtin(call *c, char *name)
{
    size_t length = strlen(name);
    const builtin *row = kp_map_find(c->im->builtins, name, length);

    if (!row && length > 1 && name[length - 1] == 'f') {
        row = kp_map_find(c->im->builtins, name, length - 1);
        if (row && row->signature[1] == 'F')
            name[length - 1] = '\0';
        else
            row = NULL;
    }
    for (size_t i = length; !row && i > 0; i--) {
        char cut = name[i];
        name[i] = '*';
        row = kp_map_find(c->im->builtins, name, i + 1);
        name[i] = cut;
    }
    return row;
}

static bool fits_class(char class, const layout *type)
{
    if (class == 'v' || type->count == 0)
        return class == 'v' && type->count == 0;

    part first = type->parts[0];
    bool is_integer = kp_type_is_int(first.type) && first.bits == kp_type_bits(first.type);
    switch (class) {
    case 'f':
        return kp_type_is_float(first.type);
    case 'i':
        return is_integer;
    case 'n':
        return is_integer || kp_type_is_float(first.type);
    case 'p':
        return kp_type_is_pointer(first.type) && type->count == 1;
    default:
        return true;
    }
}

/* A user's own undefined function may share a built-in's name, and LLVM IR may hold anything. */
static bool fits_signature(const call *c)
{
    const char *signature = c->builtin->signature;
    size_t fixed = strcspn(signature, "*") - 1;
    kp_type shared = 0;

    if (c->count < fixed || (c->count > fixed && !strchr(signature, '*')))
        return false;
    for (unsigned i = 0; i <= fixed; i++) {
        LLVMTypeRef type = LLVMTypeOf(i ? LLVMGetOperand(c->instruction, i - 1) : c->instruction);
        const layout *parts = layout_of(c->im, type);
        bool is_capital = signature[i] < 'a';
        bool may_be_struct = i == 0 && c->builtin->whole;

        if (!fits_class((char)(signature[i] | 0x20), parts))
            return false;
        if (parts->count > 1 && !is_vector(type) && !may_be_struct)
            return false;
        if (c->builtin->lane && parts->count > 1 && parts->count != c->lanes)
            return false;
        if (is_capital && shared && shared != parts->parts[0].type)
            return false;
        if (is_capital)
            shared = parts->parts[0].type;
    }
    return true;
}

uint32_t lane_count(const call *c, uint32_t argument)
{
    return layout_of_value(c->im, LLVMGetOperand(c->instruction, argument))->count;
}

kp_value *lane_of(const call *c, uint32_t argument, uint32_t lane)
{
    return c->arguments[argument][lane < lane_count(c, argument) ? lane : 0];
}

static void expand_builtin(call *c, kp_value **out)
{
    uint32_t traits = c->builtin->traits;

    c->variant = traits & VARIANT_MASK;
    c->is_signed &= !(traits & UNSIGNED);
    c->flags = traits & EXACT ? 0 : float_flags_of(c->im, c->instruction);
    c->flags |= traits & APPROXIMATE ? KP_FLAG_APPROXIMATE : 0;
    /* A row with no function is a hint or a refusal. */
    if (!c->builtin->lane && !c->builtin->whole) {
        if (c->builtin->op)
            refuse(c->im, "%s", c->builtin->op);
        return;
    }
    for (uint32_t i = 0; i < c->count && i < MAX_BUILTIN_ARGUMENTS; i++)
        c->arguments[i] = parts_of(c->im, LLVMGetOperand(c->instruction, i));
    if (c->builtin->whole) {
        c->builtin->whole(c, out);
        return;
    }
    for (uint32_t lane = 0; lane == 0 || lane < c->lanes; lane++) {
        kp_value *x[MAX_BUILTIN_ARGUMENTS] = {0};
        for (uint32_t i = 0; i < c->count; i++)
            x[i] = lane_of(c, i, lane);
        kp_value *result = c->builtin->lane(c, x);
        out[lane] = c->lanes ? result : NULL;
    }
}

static bool is_usable(const call *c)
{
    if (!c->builtin->lane && !c->builtin->whole)
        return true;
    return (c->builtin->whole || c->count <= MAX_BUILTIN_ARGUMENTS) && fits_signature(c);
}

static bool import_builtin(importer *im, LLVMValueRef instruction, LLVMValueRef callee,
                           kp_value **out)
{
    const layout *result = layout_of_value(im, instruction);
    call c = {.im = im,
              .b = im->b,
              .instruction = instruction,
              .count = LLVMGetNumArgOperands(instruction),
              .lanes = result->count,
              .type = result->parts[0].type};
    char *name = plain_name(&c, value_name(callee));

    c.builtin = find_builtin(&c, name);
    c.name = name;
    if (!c.builtin)
        return false;
    while (!is_usable(&c) && c.builtin[1].names && !*c.builtin[1].names)
        c.builtin++;
    if (!is_usable(&c))
        return false;
    expand_builtin(&c, out);
    return true;
}

static void import_plain_call(importer *im, LLVMValueRef instruction, LLVMValueRef callee,
                              kp_value **out)
{
    kp_op *function = kp_map_get(im->symbols, callee);
    kp_value **arguments = NULL;

    if (!function)
        function = declare_function(im, callee, source_name(im, callee, false));
    for (unsigned i = 0; i < LLVMGetNumArgOperands(instruction); i++) {
        for (kp_value **x = declared_parts_of(im, LLVMGetOperand(instruction, i)); *x; x++)
            KP_PUSH(arguments, *x);
    }

    kp_op *op = kp_build_call(im->b, function, (uint32_t)kp_array_count(arguments), arguments);
    for (uint32_t i = 0; i < kp_op_result_count(op); i++)
        out[i] = kp_op_result(op, i);
    kp_array_free(arguments);
}

void import_call(importer *im, LLVMValueRef instruction, kp_value **out)
{
    LLVMValueRef callee = LLVMGetCalledValue(instruction);
    LLVMTypeRef type = LLVMGetCalledFunctionType(instruction);

    while (LLVMIsAGlobalAlias(callee))
        callee = LLVMAliasGetAliasee(callee);
    if (LLVMIsAInlineAsm(callee)) {
        size_t length;
        LLVMGetInlineAsmAsmString(callee, &length);
        /* An empty one only keeps a vendor's compiler from moving code. */
        if (!length && LLVMGetTypeKind(LLVMGetReturnType(type)) == LLVMVoidTypeKind)
            return;
        refuse(im, "inline assembly%s is not supported", im->is_nvptx ? " (inline PTX)" : "");
        return;
    }
    if (!LLVMIsAFunction(callee) || LLVMGlobalGetValueType(callee) != type) {
        refuse(im, "the file takes the address of no function that this call could reach");
        return;
    }
    if (LLVMIsDeclaration(callee) && import_builtin(im, instruction, callee, out))
        return;
    /* clang 19 passes a texture so. The fetch that gets it is refused by name. */
    if (strcmp(value_name(callee), "llvm.nvvm.texsurf.handle.internal.p1") == 0) {
        out[0] = kp_build_zero(im->b, KP_I64);
        return;
    }

    if (LLVMGetIntrinsicID(callee))
        refuse(im, "the intrinsic '%s' is not supported", value_name(callee));
    else if (is_kernel(callee))
        refuse(im, "calling the kernel '%s' is not supported", source_name(im, callee, false));
    else if (LLVMIsFunctionVarArg(type))
        refuse(im, "'%s' takes a variable number of arguments, which is not supported",
               source_name(im, callee, false));
    else
        import_plain_call(im, instruction, callee, out);
}
