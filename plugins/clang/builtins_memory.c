/* Built-ins that move memory, hints that mean nothing here, and what is refused by name. */
#include "builtins.h"

enum { HALVES = 1, PADDED = 2 };
enum { MAY_OVERLAP = 1 };

/* The address of vector `index` in a packed array. The aligned forms pad three lanes to four. */
static kp_value *vector_address(const call *c, kp_value *pointer, kp_value *index, kp_type element,
                                uint32_t lanes)
{
    uint64_t stride = lanes == 3 && (c->variant & PADDED) ? 4 : lanes;
    kp_op *op = kp_value_op(index);

    if (op && kp_op_is(op, "arith.extsi") && width_of(kp_op_operand(op, 0)) == 32)
        index = kp_op_operand(op, 0);
    return flagged(kp_build_address(c->b, pointer, index, stride * kp_type_bytes(element)),
                   KP_FLAG_IN_BOUNDS);
}

static void load_vector(const call *c, kp_value **out)
{
    kp_type element = c->variant & HALVES ? KP_F16 : c->type;
    kp_value *first = vector_address(c, lane_of(c, 1, 0), lane_of(c, 0, 0), element, c->lanes);

    for (uint32_t i = 0; i < c->lanes; i++) {
        kp_value *address = offset_within(c->b, first, (uint64_t)i * kp_type_bytes(element));
        out[i] = cast(c->b, "arith.extf", kp_build_load(c->b, element, address, 0), c->type);
    }
}

static void store_vector(const call *c, kp_value **out)
{
    kp_value **values = c->arguments[0];
    kp_type element = c->variant & HALVES ? KP_F16 : kp_value_type(values[0]);
    kp_value *first = vector_address(c, writable(c->im, lane_of(c, 2, 0)), lane_of(c, 1, 0),
                                     element, lane_count(c, 0));

    (void)out;
    for (uint32_t i = 0; values[i]; i++) {
        kp_value *value = c->variant & HALVES ? round_to_float(c, values[i], element) : values[i];
        kp_build_store(c->b, value,
                       offset_within(c->b, first, (uint64_t)i * kp_type_bytes(element)), 0);
    }
}

static void load_through_cache(const call *c, kp_value **out)
{
    load_parts(c->im, layout_of_value(c->im, c->instruction), lane_of(c, 0, 0),
               kp_type_bytes(c->type), 0, out);
}

/* The type of the variable or array that a pointer is into, or NULL. */
static LLVMTypeRef contents_of(LLVMValueRef pointer)
{
    while (LLVMIsAAddrSpaceCastInst(pointer) ||
           (LLVMIsAConstantExpr(pointer) && opcode_of(pointer) == LLVMAddrSpaceCast))
        pointer = LLVMGetOperand(pointer, 0);
    if (LLVMIsAAllocaInst(pointer))
        return LLVMGetAllocatedType(pointer);
    if (LLVMIsAGlobalVariable(pointer))
        return LLVMGlobalGetValueType(pointer);

    LLVMTypeRef type =
        LLVMIsAGetElementPtrInst(pointer) ? LLVMGetGEPSourceElementType(pointer) : NULL;
    /* Offsets in bytes say nothing. */
    return type && type != LLVMInt8TypeInContext(LLVMGetTypeContext(type)) ? type : NULL;
}

static uint32_t argument_alignment(LLVMValueRef instruction, unsigned index)
{
    LLVMAttributeRef attribute =
        LLVMGetCallSiteEnumAttribute(instruction, index + 1, attribute_kind("align"));
    return attribute ? (uint32_t)LLVMGetEnumAttributeValue(attribute) : 1;
}

static kp_value *move_bytes(const call *c, kp_value **x)
{
    transfer request = {.to = writable(c->im, x[0]),
                        .from = x[1],
                        .size = x[2],
                        .alignment = argument_alignment(c->instruction, 0),
                        .may_overlap = c->variant == MAY_OVERLAP,
                        .contents = contents_of(LLVMGetOperand(c->instruction, 0))};
    uint64_t is_volatile;

    if (x[3] && kp_value_as_uint(x[3], &is_volatile) && is_volatile)
        request.flags = KP_FLAG_VOLATILE;
    if (kp_type_is_pointer(kp_value_type(x[1]))) {
        uint32_t alignment = argument_alignment(c->instruction, 1);
        request.alignment = alignment < request.alignment ? alignment : request.alignment;
        if (!request.contents)
            request.contents = contents_of(LLVMGetOperand(c->instruction, 1));
    }
    build_transfer(c->im, &request);
    return NULL;
}

static kp_value *first_argument(const call *c, kp_value **x)
{
    (void)c;
    return x[0];
}

static kp_value *mask_pointer(const call *c, kp_value **x)
{
    kp_value *mask = kp_build_resize(c->b, x[1], KP_I64, true);
    kp_value *cleared = binary(c->b, "arith.andi", kp_build_not(c->b, mask), to_bits(c->b, x[0]));
    return kp_build_address(c->b, x[0],
                            binary(c->b, "arith.subi", kp_build_zero(c->b, KP_I64), cleared), 1);
}

static kp_value *no(const call *c, kp_value **x)
{
    (void)x;
    return kp_build_zero(c->b, c->type);
}

static void refuse_image(const call *c, kp_value **out)
{
    (void)out;
    refuse(c->im, "images and samplers are not supported, and '%s' needs them", c->name);
}

const builtin memory_builtins[] = {
    {"vload*", "nip", .whole = load_vector},
    {"vload_half*", "fip", .whole = load_vector, .traits = HALVES},
    {"vloada_half*", "fip", .whole = load_vector, .traits = HALVES | PADDED},
    {"vstore*", "vnip", .whole = store_vector},
    {"vstore_half*", "vfip", .whole = store_vector, .traits = HALVES},
    {"vstorea_half*", "vfip", .whole = store_vector, .traits = HALVES | PADDED},
    {"llvm.nvvm.ldg.global.* llvm.nvvm.ldu.global.*", "api", .whole = load_through_cache},
    {"llvm.memcpy llvm.memcpy.inline", "vppii", .lane = move_bytes},
    {"llvm.memmove", "vppii", .lane = move_bytes, .traits = MAY_OVERLAP},
    {"llvm.memset llvm.memset.inline", "vpiii", .lane = move_bytes},
    {"llvm.ptrmask", "ppi", .lane = mask_pointer},

    {"llvm.expect* llvm.ssa.copy llvm.annotation llvm.ptr.annotation llvm.arithmetic.fence "
     "llvm.canonicalize llvm.launder.invariant.group llvm.strip.invariant.group",
     "AA*", .lane = first_argument},
    {"llvm.is.constant", "ia", .lane = no},
    {"llvm.assume llvm.lifetime.* llvm.dbg.* llvm.invariant.* llvm.var.annotation "
     "llvm.experimental.noalias.scope.decl llvm.sideeffect llvm.donothing llvm.fake.use "
     "llvm.prefetch llvm.stacksave llvm.stackrestore prefetch __nanosleep",
     .signature = "v*"},

    {"read_image* get_image_*", "a*", .whole = refuse_image},
    {"write_image*", "v*", .whole = refuse_image},
    {"__translate_sampler_initializer", "pi", .lane = no},
    {"__to_global __to_local __to_private get_fence", "ap",
     .op = "asking for the address space of a pointer that was kept in memory is not supported"},
    {"malloc free", "a*",
     .op = "allocating memory in a kernel, with malloc or new, is not supported"},
    {"__read_pipe_* __write_pipe_* __reserve_read_pipe __reserve_write_pipe __commit_read_pipe "
     "__commit_write_pipe __get_pipe_* __work_group_reserve_* __work_group_commit_* "
     "__sub_group_reserve_* __sub_group_commit_*",
     "a*", .op = "pipes are not supported"},
    {"__enqueue_kernel_* __get_kernel_* get_default_queue ndrange_* enqueue_marker", "a*",
     .op = "launches from a kernel are not supported"},
    {"__kp_assembly", "v", .op = "inline assembly is not supported"},
    {0},
};
