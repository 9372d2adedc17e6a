/* Global variables, and the bytes of constants. */
#include "importer.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

#define MAX_INITIAL_BYTES (UINT64_C(1) << 30)

uint64_t float_constant_bits(importer *im, LLVMValueRef constant)
{
    unsigned bits = (unsigned)LLVMSizeOfTypeInBits(im->data_layout, LLVMTypeOf(constant));
    return LLVMConstIntGetZExtValue(
        LLVMConstBitCast(constant, LLVMIntTypeInContext(im->context, bits)));
}

uint64_t integer_constant_bits(importer *im, LLVMValueRef constant, uint32_t word)
{
    LLVMTypeRef type = LLVMTypeOf(constant);

    if (LLVMGetIntTypeWidth(type) <= 64)
        return LLVMConstIntGetZExtValue(constant);

    /* The C API reads no wide constant, but its builder folds them. */
    LLVMBuilderRef folder = LLVMCreateBuilderInContext(im->context);
    LLVMValueRef shifted =
        LLVMBuildLShr(folder, constant, LLVMConstInt(type, UINT64_C(64) * word, false), "");
    LLVMDisposeBuilder(folder);
    return LLVMConstIntGetZExtValue(LLVMConstTrunc(shifted, LLVMInt64TypeInContext(im->context)));
}

/* False if the constant holds something other than numbers, such as an address. */
static bool write_constant(importer *im, LLVMValueRef constant, uint8_t *bytes)
{
    LLVMTypeRef type = LLVMTypeOf(constant);

    if (LLVMIsUndef(constant) || LLVMIsNull(constant))
        return true;
    if (LLVMIsAConstantExpr(constant) || (is_vector(type) && layout_of(im, type)->memory_refusal))
        return false;
    for (unsigned i = 0; i < member_count(type); i++) {
        LLVMValueRef member = LLVMGetAggregateElement(constant, i);
        if (!write_constant(im, member, bytes + member_offset(im, type, i)))
            return false;
    }
    if (member_count(type))
        return true;

    const layout *scalar = layout_of(im, type);
    if (scalar->refusal || (!LLVMIsAConstantInt(constant) && !LLVMIsAConstantFP(constant)))
        return false;
    for (uint32_t i = 0; i < scalar->count; i++) {
        uint64_t bits = LLVMIsAConstantFP(constant) ? float_constant_bits(im, constant)
                                                    : integer_constant_bits(im, constant, i);
        bits = htole64(bits);
        memcpy(bytes + scalar->parts[i].offset, &bits, (scalar->parts[i].bits + 7) / 8);
    }
    return true;
}

static uint32_t space_of_global(const importer *im, LLVMValueRef global)
{
    uint32_t space = import_space(im, LLVMTypeOf(global));

    if (space != KP_SPACE_GENERIC && space != KP_SPACE_PRIVATE)
        return space;
    return LLVMIsGlobalConstant(global) ? KP_SPACE_CONSTANT : KP_SPACE_GLOBAL;
}

/* A global that cannot be imported is left out, and is refused where it is used. */
void import_global(importer *im, LLVMValueRef global)
{
    if (LLVMIsDeclaration(global) || starts_with(value_name(global), "llvm."))
        return;

    LLVMTypeRef type = LLVMGlobalGetValueType(global);
    LLVMValueRef initial = LLVMGetInitializer(global);
    uint32_t space = space_of_global(im, global);
    uint64_t size = size_of(im, type) ? size_of(im, type) : 1;
    uint8_t *data = NULL;

    if (space != KP_SPACE_SHARED && !LLVMIsUndef(initial) && !LLVMIsNull(initial)) {
        data = size <= MAX_INITIAL_BYTES ? calloc(size, 1) : NULL;
        if (!data || !write_constant(im, initial, data)) {
            free(data);
            return;
        }
    }

    kp_builder_set_location(im->module_end, location_of(im, global));
    kp_op *op =
        kp_build_global(im->module_end, unused_symbol(im, source_name(im, global, false)), space,
                        size, LLVMPreferredAlignmentOfGlobal(im->data_layout, global), data);
    if (space != KP_SPACE_SHARED && LLVMIsGlobalConstant(global) &&
        !LLVMIsExternallyInitialized(global))
        kp_attribute_set_unit(kp_op_attributes(op), "read_only");
    kp_map_set(im->symbols, global, op);
    free(data);
}

kp_value *address_of_global(importer *im, LLVMValueRef global)
{
    kp_op *op = kp_map_get(im->symbols, global);

    if (op)
        return kp_build_address_of(im->b, op);
    if (!LLVMIsDeclaration(global)) {
        refuse(im,
               "the initial value of '%s' is not supported: it must be at most 1 GiB of numbers, "
               "with no addresses",
               source_name(im, global, false));
        return NULL;
    }
    if (space_of_global(im, global) == KP_SPACE_SHARED)
        return nullary(im->b, "kp.dynamic_shared", kp_type_pointer(KP_SPACE_SHARED), 0);

    kp_value *address = address_of_launch_variable(im, global);
    if (!address)
        refuse(im, "the variable '%s' is not defined", source_name(im, global, false));
    return address;
}
