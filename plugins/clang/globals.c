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

/* A word of an initial value, to which another variable's address will be added. */
typedef struct relocation {
    const uint8_t *word;
    LLVMValueRef target;
} relocation;

static bool write_address(importer *im, LLVMValueRef address, uint8_t *bytes, relocation **pending)
{
    uint64_t offset = 0;

    for (; LLVMIsAConstantExpr(address); address = LLVMGetOperand(address, 0)) {
        if (opcode_of(address) == LLVMGetElementPtr)
            offset += constant_offset(im, address, 0);
        else if (opcode_of(address) != LLVMAddrSpaceCast)
            return false;
    }
    if (LLVMIsNull(address) && !offset)
        return true;
    if (!LLVMIsAGlobalVariable(address) || import_space(im, LLVMTypeOf(address)) == KP_SPACE_SHARED)
        return false;
    offset = htole64(offset);
    memcpy(bytes, &offset, sizeof offset);
    KP_PUSH(*pending, (relocation){bytes, address});
    return true;
}

/* False if the constant holds something other than numbers and variables' addresses. */
static bool write_constant(importer *im, LLVMValueRef constant, uint8_t *bytes,
                           relocation **pending)
{
    LLVMTypeRef type = LLVMTypeOf(constant);

    if (LLVMIsUndef(constant) || LLVMIsNull(constant))
        return true;
    if (LLVMIsAConstantExpr(constant) && opcode_of(constant) == LLVMIntToPtr &&
        size_of(im, LLVMTypeOf(LLVMGetOperand(constant, 0))) == size_of(im, type))
        return write_constant(im, LLVMGetOperand(constant, 0), bytes, pending);
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
        return size_of(im, type) == sizeof(uint64_t) && write_address(im, constant, bytes, pending);
    if (LLVMIsAConstantExpr(constant) || (is_vector(type) && layout_of(im, type)->memory_refusal))
        return false;
    for (unsigned i = 0; i < member_count(type); i++) {
        LLVMValueRef member = LLVMGetAggregateElement(constant, i);
        if (!write_constant(im, member, bytes + member_offset(im, type, i), pending))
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

/* Only the state buffer has an address to give, and can be given one. */
static void move_to_state(kp_op *global)
{
    if (kp_attribute_has(kp_op_attributes(global), "read_only"))
        kp_attribute_set_unit(kp_op_attributes(global), "kp.internal");
    kp_attribute_remove(kp_op_attributes(global), "read_only");
}

static bool relocate(importer *im, kp_op *op, const uint8_t *data, const relocation *pending)
{
    size_t count = kp_array_count(pending);
    int64_t *places = kp_arena_allocate(im->arena, count, sizeof *places);
    kp_text *targets = kp_text_create();
    size_t done = 0;

    for (; done < count; done++) {
        import_global(im, pending[done].target);
        kp_op *target = kp_map_get(im->symbols, pending[done].target);
        if (!target)
            break;
        move_to_state(target);
        places[done] = pending[done].word - data;
        kp_text_append(targets, kp_op_symbol(target), strlen(kp_op_symbol(target)) + 1);
    }
    move_to_state(op);
    kp_attribute_set_ints(kp_op_attributes(op), "addresses", places, done);
    kp_attribute_set_bytes(kp_op_attributes(op), "targets", kp_text_data(targets),
                           kp_text_size(targets));
    kp_text_free(targets);
    return done == count;
}

static void describe_variable(LLVMValueRef global, kp_attributes *attributes)
{
    if (LLVMIsGlobalConstant(global) && !LLVMIsExternallyInitialized(global))
        kp_attribute_set_unit(attributes, "read_only");
    else if (starts_with(value_name(global), "_ZZ") || starts_with(value_name(global), "_ZGV"))
        kp_attribute_set_unit(attributes, "kp.internal");
    else if (*variable_type(global))
        kp_attribute_set_string(attributes, "kp.type", variable_type(global));
}

/* A global that cannot be imported is left out, and is refused where it is used. */
void import_global(importer *im, LLVMValueRef global)
{
    if (LLVMIsDeclaration(global) || starts_with(value_name(global), "llvm.") ||
        kp_map_get(im->symbols, global))
        return;

    LLVMTypeRef type = LLVMGlobalGetValueType(global);
    LLVMValueRef initial = LLVMGetInitializer(global);
    uint32_t space = space_of_global(im, global);
    uint64_t size = size_of(im, type) ? size_of(im, type) : 1;
    uint8_t *data = NULL;
    relocation *pending = NULL;

    if (space != KP_SPACE_SHARED && !LLVMIsUndef(initial) && !LLVMIsNull(initial)) {
        data = size <= MAX_INITIAL_BYTES ? calloc(size, 1) : NULL;
        if (!data || !write_constant(im, initial, data, &pending)) {
            kp_array_free(pending);
            free(data);
            return;
        }
    }

    kp_builder_set_location(im->module_end, location_of(im, global));
    kp_op *op =
        kp_build_global(im->module_end, unused_symbol(im, source_name(im, global, false)), space,
                        size, LLVMPreferredAlignmentOfGlobal(im->data_layout, global), data);
    if (space != KP_SPACE_SHARED)
        describe_variable(global, kp_op_attributes(op));
    kp_map_set(im->symbols, global, op);
    if (pending && !relocate(im, op, data, pending)) {
        kp_map_set(im->symbols, global, NULL);
        kp_op_erase(op);
    }
    kp_array_free(pending);
    free(data);
}

kp_value *address_of_global(importer *im, LLVMValueRef global)
{
    kp_op *op = kp_map_get(im->symbols, global);

    if (op)
        return kp_build_address_of(im->b, op);
    if (!LLVMIsDeclaration(global)) {
        refuse(im,
               "the initial value of '%s' is not supported: it must be at most 1 GiB of numbers "
               "and addresses of variables",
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
