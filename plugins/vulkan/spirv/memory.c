/* Addresses, accesses, atomics and fences.
 *
 * With Vulkan's memory model, accesses are non-private and each fence or barrier makes them
 * available and visible, which is the model of CUDA and OpenCL. The older model orders only
 * coherent memory, so there a kernel that synchronises reaches global memory as coherent. */
#include "../lower/access.h"
#include "emitter.h"

struct spirv_memory {
    kp_map *declared;      /* from a declaration to its id */
    spirv_id varying_zero; /* or 0 where none is needed */
    bool orders_shared;    /* somewhere in the kernel */
    bool orders_global;
};

typedef struct declaration {
    uint32_t space;
    uint32_t variant; /* an array's number, or the qualifiers of global memory */
    spirv_id type;
} declaration;

enum { READ_ONLY = 1, COHERENT = 2, VOLATILE = 4 };

/* 0 until the caller sets it. */
static spirv_id *declared_id(spirv_emitter *e, declaration key)
{
    spirv_id *id = kp_map_find(e->memory->declared, &key, sizeof key);

    if (!id) {
        id = kp_arena_allocate(e->arena, 1, sizeof *id);
        kp_map_insert(e->memory->declared, &key, sizeof key, id);
    }
    return id;
}

static bool is_small_integer(kp_type type)
{
    return type == KP_I8 || type == KP_I16;
}

static bool has_views(const spirv_emitter *e, uint32_t space)
{
    return space == KP_SPACE_SHARED &&
           kp_attribute_has(kp_op_attributes(e->kernel), VULKAN_SHARED_VIEWS);
}

static SpvCapability small_capability(const spirv_emitter *e, const vulkan_access *access)
{
    bool is_byte = access->bytes == 1;

    if (has_views(e, access->space))
        return is_byte ? SpvCapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR
                       : SpvCapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR;
    if (!vulkan_is_local(access->space))
        return is_byte ? SpvCapabilityStorageBuffer8BitAccess
                       : SpvCapabilityStorageBuffer16BitAccess;
    if (access->type == KP_F16)
        return SpvCapabilityFloat16;
    return is_byte ? SpvCapabilityInt8 : SpvCapabilityInt16;
}

/* In memory, small integers have their true width. */
static spirv_id stored_type(spirv_emitter *e, const vulkan_access *access)
{
    if (access->bytes < 4)
        spirv_capability(e->module, small_capability(e, access));
    if (is_small_integer(access->type))
        return spirv_int_type(e->module, 8 * access->bytes);
    return spirv_type(e, access->type);
}

static spirv_id declare_block(spirv_module *m, spirv_id member)
{
    spirv_id block = spirv_declare(m, SpvOpTypeStruct, 0, SPIRV_WORDS(member));

    SPIRV_DECORATE(m, block, SpvDecorationBlock);
    SPIRV_DECORATE_MEMBER(m, block, 0, SpvDecorationOffset, 0);
    return block;
}

static spirv_id array_length(spirv_emitter *e, const kp_op *element, uint32_t stride)
{
    spirv_module *m = e->module;
    const kp_attributes *array = kp_op_attributes(element);
    uint32_t bytes = (uint32_t)kp_attribute_int(array, VULKAN_ARRAY_BYTES, 0);
    spirv_id word = spirv_int_type(m, 32);

    if (!kp_attribute_has(array, VULKAN_ARRAY_DYNAMIC))
        return spirv_u32(m, bytes < stride ? 1 : bytes / stride);
    spirv_id dynamic = spirv_dynamic_shared_bytes(e);
    spirv_id total = spirv_intern(m, SpvOpSpecConstantOp, word,
                                  SPIRV_WORDS(SpvOpIAdd, dynamic, spirv_u32(m, bytes)));
    return spirv_intern(m, SpvOpSpecConstantOp, word,
                        SPIRV_WORDS(SpvOpUDiv, total, spirv_u32(m, stride)));
}

static spirv_id declare_view(spirv_module *m, spirv_id type, uint32_t stride, spirv_id length)
{
    spirv_id array = spirv_declare(m, SpvOpTypeArray, 0, SPIRV_WORDS(type, length));
    spirv_id view = spirv_variable(m, SpvStorageClassWorkgroup, declare_block(m, array));

    spirv_extension(m, "SPV_KHR_workgroup_memory_explicit_layout");
    spirv_capability(m, SpvCapabilityWorkgroupMemoryExplicitLayoutKHR);
    SPIRV_DECORATE(m, array, SpvDecorationArrayStride, stride);
    SPIRV_DECORATE(m, view, SpvDecorationAliased);
    return view;
}

static spirv_id point_at_element(spirv_emitter *e, const vulkan_access *access,
                                 const kp_op *element)
{
    spirv_module *m = e->module;
    SpvStorageClass storage =
        access->space == KP_SPACE_SHARED ? SpvStorageClassWorkgroup : SpvStorageClassFunction;
    spirv_id type = stored_type(e, access);
    spirv_id pointer = spirv_pointer_type(m, storage, type);
    spirv_id index = spirv_operand(e, element, 0);
    bool is_view = has_views(e, access->space);
    spirv_id *variable =
        declared_id(e, (declaration){access->space, (uint32_t)kp_op_immediate(element), type});

    if (!*variable) {
        spirv_id length = array_length(e, element, access->bytes);
        *variable =
            is_view ? declare_view(m, type, access->bytes, length)
                    : spirv_variable(m, storage,
                                     spirv_intern(m, SpvOpTypeArray, 0, SPIRV_WORDS(type, length)));
    }
    /* It reads the index late, when a branch may have given its register another value. */
    if (storage == SpvStorageClassFunction && VULKAN_HAS(e->traits, OLD_LAVAPIPE) &&
        !kp_value_as_uint(kp_op_operand(element, 0), &(uint64_t){0}))
        index = spirv_hide(e, index, KP_I32);
    if (is_view)
        return SPIRV_VALUE(m, SpvOpAccessChain, pointer, *variable, spirv_u32(m, 0), index);
    return SPIRV_VALUE(m, SpvOpAccessChain, pointer, *variable, index);
}

static uint32_t qualifiers_of(const spirv_emitter *e, const vulkan_access *access)
{
    bool is_volatile = kp_op_flags(access->op) & KP_FLAG_VOLATILE;

    if (access->is_atomic)
        return 0;
    if (is_volatile)
        return COHERENT | VOLATILE;
    if (!access->writes && (access->space == KP_SPACE_CONSTANT ||
                            kp_attribute_has(kp_op_attributes(access->op), VULKAN_READ_ONLY)))
        return READ_ONLY;
    if (access->space == KP_SPACE_SHARED)
        return e->memory->orders_shared ? COHERENT : 0;
    return e->memory->orders_global ? COHERENT : 0;
}

/* A zero that no driver can prove to be the same in all lanes: a running grid is never empty. */
static spirv_id varying_zero(spirv_module *m)
{
    spirv_id word = spirv_int_type(m, 32);
    spirv_id zero = spirv_u32(m, 0);
    spirv_id grid = spirv_built_in(m, SpvBuiltInNumWorkgroups, spirv_vector_type(m, word, 3));
    spirv_id width = SPIRV_VALUE(m, SpvOpCompositeExtract, word, grid, 0);
    spirv_id is_empty = SPIRV_VALUE(m, SpvOpIEqual, spirv_bool_type(m), width, zero);
    spirv_id thread = spirv_built_in(m, SpvBuiltInLocalInvocationIndex, word);
    spirv_id chosen = SPIRV_VALUE(m, SpvOpSelect, word, is_empty, thread, zero);

    return SPIRV_VALUE(m, SpvOpUConvert, spirv_int_type(m, 64), chosen);
}

/* A driver with idle loads heeds the mask of running lanes only where addresses may differ. */
static spirv_id address_of(spirv_emitter *e, const vulkan_access *access)
{
    spirv_id address = spirv_value(e, access->pointer);
    bool always_runs = kp_region_owner(kp_op_parent(access->op)) == e->kernel;

    if (!e->memory->varying_zero || access->writes || always_runs)
        return address;
    return SPIRV_VALUE(e->module, SpvOpIAdd, spirv_int_type(e->module, 64), address,
                       e->memory->varying_zero);
}

/* A matrix's pointer must point into an array. */
static spirv_id open_array(spirv_emitter *e, spirv_id element, uint32_t stride)
{
    spirv_id array = spirv_intern(e->module, SpvOpTypeRuntimeArray, 0, SPIRV_WORDS(element));

    SPIRV_DECORATE(e->module, array, SpvDecorationArrayStride, stride);
    return array;
}

/* Only a struct's member can carry qualifiers, so the address becomes a pointer to one. */
static spirv_id point_at_address(spirv_emitter *e, const vulkan_access *access)
{
    spirv_module *m = e->module;
    SpvStorageClass storage = SpvStorageClassPhysicalStorageBuffer;
    uint32_t qualifiers =
        qualifiers_of(e, access) & (VULKAN_HAS(e->traits, MEMORY_MODEL) ? READ_ONLY : ~0U);
    spirv_id type = stored_type(e, access);
    spirv_id member = access->is_matrix ? open_array(e, type, access->bytes) : type;
    spirv_id *block = declared_id(e, (declaration){KP_SPACE_GLOBAL, qualifiers, member});

    if (!*block) {
        *block = declare_block(m, member);
        if (qualifiers & READ_ONLY) {
            SPIRV_DECORATE_MEMBER(m, *block, 0, SpvDecorationNonWritable);
            SPIRV_DECORATE_MEMBER(m, *block, 0, SpvDecorationRestrict);
        }
        if (qualifiers & COHERENT)
            SPIRV_DECORATE_MEMBER(m, *block, 0, SpvDecorationCoherent);
        if (qualifiers & VOLATILE)
            SPIRV_DECORATE_MEMBER(m, *block, 0, SpvDecorationVolatile);
    }
    spirv_id address = address_of(e, access);
    spirv_id start =
        SPIRV_VALUE(m, SpvOpConvertUToPtr, spirv_pointer_type(m, storage, *block), address);
    const uint32_t chain[] = {start, spirv_u32(m, 0), spirv_u32(m, 0)};
    return spirv_compute(m, SpvOpAccessChain, spirv_pointer_type(m, storage, type),
                         2 + access->is_matrix, chain);
}

spirv_id spirv_point_at(spirv_emitter *e, const vulkan_access *access)
{
    const kp_op *element = vulkan_defined_by(access->pointer, VULKAN_ELEMENT_OP);

    if (element)
        return point_at_element(e, access, element);
    if (access->space == KP_SPACE_GLOBAL || access->space == KP_SPACE_CONSTANT)
        return point_at_address(e, access);
    return spirv_refuse(e, access->op, "the pipeline lacks the passes that lower this access");
}

static spirv_id scope_of(spirv_emitter *e, uint32_t space)
{
    return spirv_u32(e->module, space == KP_SPACE_SHARED ? SpvScopeWorkgroup : SpvScopeDevice);
}

uint32_t spirv_add_memory_operands(spirv_emitter *e, const vulkan_access *access, uint32_t *words,
                                   uint32_t count)
{
    uint32_t qualifiers = qualifiers_of(e, access);
    uint32_t *mask = &words[count++];

    *mask = qualifiers & VOLATILE ? SpvMemoryAccessVolatileMask : 0;
    if (access->space == KP_SPACE_PRIVATE)
        return count;
    if (access->space != KP_SPACE_SHARED) {
        *mask |= SpvMemoryAccessAlignedMask;
        words[count++] =
            kp_op_immediate(access->op) < 16 ? (uint32_t)kp_op_immediate(access->op) : 16;
    }
    if (!VULKAN_HAS(e->traits, MEMORY_MODEL) || !(qualifiers & COHERENT))
        return count;
    *mask |= SpvMemoryAccessNonPrivatePointerMask;
    if (qualifiers & VOLATILE) {
        *mask |= access->writes ? SpvMemoryAccessMakePointerAvailableMask
                                : SpvMemoryAccessMakePointerVisibleMask;
        words[count++] = scope_of(e, access->space);
    }
    return count;
}

static spirv_id emit_load(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    vulkan_access access = vulkan_access_of(op);
    uint32_t words[4] = {spirv_point_at(e, &access)};
    uint32_t count = spirv_add_memory_operands(e, &access, words, 1);
    spirv_id value = spirv_compute(e->module, SpvOpLoad, stored_type(e, &access), count, words);

    (void)detail;
    if (!is_small_integer(access.type))
        return value;
    return SPIRV_VALUE(e->module, SpvOpUConvert, spirv_result_type(e, op), value);
}

static spirv_id emit_store(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    vulkan_access access = vulkan_access_of(op);
    spirv_id value = spirv_operand(e, op, 0);

    (void)detail;
    if (is_small_integer(access.type))
        value = SPIRV_VALUE(e->module, SpvOpUConvert, stored_type(e, &access), value);
    uint32_t words[5] = {spirv_point_at(e, &access), value};
    uint32_t count = spirv_add_memory_operands(e, &access, words, 2);
    spirv_write(e->module, SPIRV_CODE, SpvOpStore, count, words);
    return 0;
}

static spirv_id atomic_operand(spirv_emitter *e, const kp_op *op, uint32_t index, kp_type type)
{
    spirv_id x = spirv_operand(e, op, index);
    return kp_type_is_int(type) && VULKAN_HAS(e->traits, OLD_LAVAPIPE) ? spirv_hide(e, x, type) : x;
}

static spirv_id emit_atomic(spirv_emitter *e, const kp_op *op, uint32_t compares)
{
    static const SpvOp opcodes[] = {
        [KP_ATOMIC_EXCHANGE] = SpvOpAtomicExchange,
        [KP_ATOMIC_ADD] = SpvOpAtomicIAdd,
        [KP_ATOMIC_SUB] = SpvOpAtomicISub,
        [KP_ATOMIC_AND] = SpvOpAtomicAnd,
        [KP_ATOMIC_OR] = SpvOpAtomicOr,
        [KP_ATOMIC_XOR] = SpvOpAtomicXor,
        [KP_ATOMIC_MAX] = SpvOpAtomicSMax,
        [KP_ATOMIC_MIN] = SpvOpAtomicSMin,
        [KP_ATOMIC_UMAX] = SpvOpAtomicUMax,
        [KP_ATOMIC_UMIN] = SpvOpAtomicUMin,
        [KP_ATOMIC_FADD] = SpvOpAtomicFAddEXT,
    };
    spirv_module *m = e->module;
    vulkan_access access = vulkan_access_of(op);

    if (kp_op_immediate(op) >= KP_COUNT_OF(opcodes) || access.bytes < 4)
        return spirv_refuse(e, op, "the pipeline lacks the pass that expands this atomic");
    if (access.type == KP_I64)
        spirv_capability(m, SpvCapabilityInt64Atomics);
    if (kp_type_is_float(access.type)) {
        spirv_extension(m, "SPV_EXT_shader_atomic_float_add");
        spirv_capability(m, access.type == KP_F32 ? SpvCapabilityAtomicFloat32AddEXT
                                                  : SpvCapabilityAtomicFloat64AddEXT);
    }

    spirv_id type = spirv_result_type(e, op);
    spirv_id pointer = spirv_point_at(e, &access);
    spirv_id scope = scope_of(e, access.space);
    spirv_id relaxed = spirv_u32(m, SpvMemorySemanticsMaskNone);
    spirv_id x = atomic_operand(e, op, 1, access.type);
    if (compares)
        return SPIRV_VALUE(m, SpvOpAtomicCompareExchange, type, pointer, scope, relaxed, relaxed,
                           atomic_operand(e, op, 2, access.type), x);
    return SPIRV_VALUE(m, opcodes[kp_op_immediate(op)], type, pointer, scope, relaxed, x);
}

static bool orders_global_memory(const kp_op *op)
{
    return !kp_attribute_has(kp_op_attributes(op), VULKAN_SHARED_ONLY);
}

static spirv_id semantics_of(spirv_emitter *e, const kp_op *op)
{
    uint32_t semantics =
        SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsWorkgroupMemoryMask;

    if (orders_global_memory(op))
        semantics |= SpvMemorySemanticsUniformMemoryMask;
    if (VULKAN_HAS(e->traits, MEMORY_MODEL))
        semantics |= SpvMemorySemanticsMakeAvailableMask | SpvMemorySemanticsMakeVisibleMask;
    return spirv_u32(e->module, semantics);
}

void spirv_barrier(spirv_emitter *e, const kp_op *op, SpvScope scope)
{
    bool is_device_wide = kp_attribute_has(kp_op_attributes(op), VULKAN_DEVICE_WIDE);
    spirv_id waiting = spirv_u32(e->module, scope);
    spirv_id reach = spirv_u32(e->module, is_device_wide ? SpvScopeDevice : scope);

    /* On such a driver a subgroup's lanes run in step, and have nothing to wait for. */
    if (scope == SpvScopeSubgroup && VULKAN_HAS(e->traits, WIDE_BARRIERS))
        SPIRV_DO(e->module, SpvOpMemoryBarrier, reach, semantics_of(e, op));
    else
        SPIRV_DO(e->module, SpvOpControlBarrier, waiting, reach, semantics_of(e, op));
}

static spirv_id emit_fence(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    spirv_id scope =
        scope_of(e, kp_op_immediate(op) == KP_SCOPE_BLOCK ? KP_SPACE_SHARED : KP_SPACE_GLOBAL);

    (void)detail;
    SPIRV_DO(e->module, SpvOpMemoryBarrier, scope, semantics_of(e, op));
    return 0;
}

/* Plain 64-bit arithmetic: drivers match base + extended index * scale as one multiply-add, and
 * fold a last constant, which is where the core puts it, into the access. An access chain would
 * let them compute the offset in 32 bits. */
static spirv_id emit_address(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    spirv_module *m = e->module;
    spirv_id wide = spirv_int_type(m, 64);
    uint64_t scale = kp_op_immediate(op);
    spirv_id offset = spirv_operand(e, op, 1);
    int64_t index;

    (void)detail;
    if (kp_value_as_int(kp_op_operand(op, 1), &index)) {
        offset = spirv_u64(m, (uint64_t)index * scale);
    } else {
        if (kp_value_type(kp_op_operand(op, 1)) == KP_I32)
            offset = SPIRV_VALUE(m, SpvOpSConvert, wide, offset);
        if (scale != 1)
            offset = SPIRV_VALUE(m, SpvOpIMul, wide, offset, spirv_u64(m, scale));
    }
    return SPIRV_VALUE(m, SpvOpIAdd, wide, spirv_operand(e, op, 0), offset);
}

static spirv_id emit_operand(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    (void)detail;
    return spirv_operand(e, op, 0);
}

static bool note_ordering(kp_op *op, void *data)
{
    struct spirv_memory *memory = data;

    if (kp_op_is(op, "kp.fence") || kp_op_is(op, "gpu.barrier") ||
        kp_op_is(op, "kp.warp_barrier")) {
        memory->orders_shared = true;
        memory->orders_global |= orders_global_memory(op);
    }
    return false;
}

void spirv_memory_start(spirv_emitter *e)
{
    e->memory = kp_arena_allocate(e->arena, 1, sizeof *e->memory);
    e->memory->declared = kp_map_create();
    kp_region_walk(kp_op_region(e->kernel, 0), note_ordering, e->memory);
    if (VULKAN_HAS(e->traits, IDLE_LOADS))
        e->memory->varying_zero = varying_zero(e->module);
    if (!VULKAN_HAS(e->traits, MEMORY_MODEL))
        return;
    spirv_capability(e->module, SpvCapabilityVulkanMemoryModel);
    spirv_capability(e->module, SpvCapabilityVulkanMemoryModelDeviceScope);
}

void spirv_memory_end(spirv_emitter *e)
{
    if (e->memory)
        kp_map_free(e->memory->declared);
}

const spirv_rule spirv_memory_rules[] = {
    {"llvm.getelementptr", emit_address, 0},
    {"llvm.ptrtoint", emit_operand, 0},
    {"llvm.inttoptr", emit_operand, 0},
    {VULKAN_ELEMENT_OP, emit_operand, 0},
    {"llvm.load", emit_load, 0},
    {"llvm.store", emit_store, 0},
    {"llvm.atomicrmw", emit_atomic, false},
    {"kp.compare_exchange", emit_atomic, true},
    {"kp.fence", emit_fence, 0},
    {NULL, NULL, 0},
};
