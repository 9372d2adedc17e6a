/* Atomic instructions and built-ins. Ours are relaxed, so a stronger ordering adds fences. */
#include "builtins.h"

/* Operations beside those of KP_ATOMIC_*. */
enum { LOAD = 32, COMPARE_EXCHANGE, UNSUPPORTED };

typedef struct atomic {
    uint32_t operation;
    kp_type type;
    kp_value *pointer;
    kp_value *operand;
    kp_value *expected;
    bool releases;
    bool acquires;
} atomic;

/* Gives the old value. Operations that only move bits are done on integers. */
static kp_value *build_relaxed(importer *im, atomic a)
{
    kp_builder *b = im->b;
    kp_type bits = kp_type_int(kp_type_bits(a.type));
    kp_value *pointer = writable(im, a.pointer);

    if (a.operation == COMPARE_EXCHANGE) {
        kp_value *expected = to_bits(b, a.expected);
        return from_bits(b,
                         kp_build_value(b, kp_kind_named("kp.compare_exchange"), bits, 0,
                                        VALUES(pointer, expected, to_bits(b, a.operand))),
                         a.type);
    }
    if (a.operation == LOAD) {
        a.operation = KP_ATOMIC_OR;
        a.operand = kp_build_zero(b, bits);
    } else if (a.operation == KP_ATOMIC_EXCHANGE) {
        a.operand = to_bits(b, a.operand);
    } else if (a.operation == KP_ATOMIC_SUB && kp_type_is_float(a.type)) {
        a.operation = KP_ATOMIC_FADD;
        a.operand = unary(b, "arith.negf", a.operand);
    }
    return from_bits(b,
                     kp_build_value(b, kp_kind_named("llvm.atomicrmw"), kp_value_type(a.operand),
                                    a.operation, VALUES(pointer, a.operand)),
                     a.type);
}

static kp_value *build_atomic(importer *im, atomic a)
{
    if (a.releases)
        build_fence(im->b, KP_SCOPE_DEVICE);
    kp_value *old = build_relaxed(im, a);
    if (a.acquires)
        build_fence(im->b, KP_SCOPE_DEVICE);
    return old;
}

static kp_value *has_bits_of(kp_builder *b, kp_value *x, kp_value *y)
{
    kp_value *left = to_bits(b, x);
    return kp_build_compare(b, KP_EQ, left, to_bits(b, y));
}

static uint32_t operation_of(LLVMValueRef instruction)
{
    static const uint32_t operations[] = {
        [LLVMAtomicRMWBinOpXchg] = KP_ATOMIC_EXCHANGE,
        [LLVMAtomicRMWBinOpAdd] = KP_ATOMIC_ADD,
        [LLVMAtomicRMWBinOpSub] = KP_ATOMIC_SUB,
        [LLVMAtomicRMWBinOpAnd] = KP_ATOMIC_AND,
        [LLVMAtomicRMWBinOpNand] = UNSUPPORTED,
        [LLVMAtomicRMWBinOpOr] = KP_ATOMIC_OR,
        [LLVMAtomicRMWBinOpXor] = KP_ATOMIC_XOR,
        [LLVMAtomicRMWBinOpMax] = KP_ATOMIC_MAX,
        [LLVMAtomicRMWBinOpMin] = KP_ATOMIC_MIN,
        [LLVMAtomicRMWBinOpUMax] = KP_ATOMIC_UMAX,
        [LLVMAtomicRMWBinOpUMin] = KP_ATOMIC_UMIN,
        [LLVMAtomicRMWBinOpFAdd] = KP_ATOMIC_FADD,
        [LLVMAtomicRMWBinOpFSub] = KP_ATOMIC_SUB,
        [LLVMAtomicRMWBinOpFMax] = KP_ATOMIC_FMAX,
        [LLVMAtomicRMWBinOpFMin] = KP_ATOMIC_FMIN,
        [LLVMAtomicRMWBinOpUIncWrap] = KP_ATOMIC_INC_WRAP,
        [LLVMAtomicRMWBinOpUDecWrap] = KP_ATOMIC_DEC_WRAP,
    };

    if (LLVMIsALoadInst(instruction))
        return LOAD;
    if (LLVMIsAStoreInst(instruction))
        return KP_ATOMIC_EXCHANGE;
    if (LLVMIsAAtomicCmpXchgInst(instruction))
        return COMPARE_EXCHANGE;

    LLVMAtomicRMWBinOp operation = LLVMGetAtomicRMWBinOp(instruction);
    return operation < KP_COUNT_OF(operations) ? operations[operation] : UNSUPPORTED;
}

static void add_ordering(atomic *a, LLVMAtomicOrdering ordering)
{
    a->releases |= ordering >= LLVMAtomicOrderingRelease;
    a->acquires |= ordering >= LLVMAtomicOrderingAcquire && ordering != LLVMAtomicOrderingRelease;
}

void import_atomic(importer *im, LLVMValueRef instruction, kp_value **out)
{
    if (LLVMIsAFenceInst(instruction)) {
        build_fence(im->b, KP_SCOPE_DEVICE);
        return;
    }

    bool is_store = LLVMIsAStoreInst(instruction);
    atomic a = {.operation = operation_of(instruction)};
    unsigned last = (unsigned)LLVMGetNumOperands(instruction) - 1;
    LLVMValueRef value =
        a.operation == LOAD ? instruction : LLVMGetOperand(instruction, is_store ? 0 : last);
    const layout *type = layout_of_value(im, value);

    if (a.operation == UNSUPPORTED || type->memory_refusal ||
        (type->count > 1 && !is_vector(LLVMTypeOf(value)))) {
        refuse(im, "this atomic operation is not supported");
        return;
    }
    if (a.operation == COMPARE_EXCHANGE) {
        a.expected = declared_parts_of(im, LLVMGetOperand(instruction, 1))[0];
        add_ordering(&a, LLVMGetCmpXchgSuccessOrdering(instruction));
        add_ordering(&a, LLVMGetCmpXchgFailureOrdering(instruction));
    } else {
        add_ordering(&a, LLVMGetOrdering(instruction));
    }

    /* A vector is atomic lane by lane. */
    kp_value *pointer = scalar_of(im, LLVMGetOperand(instruction, is_store));
    for (uint32_t i = 0; i < type->count; i++) {
        a.type = type->parts[i].type;
        a.pointer = kp_build_offset(im->b, pointer, (int64_t)type->parts[i].offset);
        a.operand = a.operation == LOAD ? NULL : declared_parts_of(im, value)[i];
        kp_value *old = build_atomic(im, a);
        if (!is_store)
            out[i] = old;
    }
    if (a.expected)
        out[1] = has_bits_of(im->b, out[0], a.expected);
}

/* A row names the operation for signed integers. */
static uint32_t operation_for_type(const call *c, kp_type type)
{
    bool is_float = kp_type_is_float(type);

    if (c->variant == KP_ATOMIC_ADD && is_float)
        return KP_ATOMIC_FADD;
    if (c->variant == KP_ATOMIC_MAX)
        return is_float ? KP_ATOMIC_FMAX : c->is_signed ? KP_ATOMIC_MAX : KP_ATOMIC_UMAX;
    if (c->variant == KP_ATOMIC_MIN)
        return is_float ? KP_ATOMIC_FMIN : c->is_signed ? KP_ATOMIC_MIN : KP_ATOMIC_UMIN;
    return c->variant;
}

/* CUDA's and OpenCL 1.2's. With no operand, it is 1. */
static kp_value *relaxed(const call *c, kp_value **x)
{
    kp_value *operand = c->count > 1 ? x[c->count - 1] : kp_build_int(c->b, c->type, 1);
    return build_relaxed(
        c->im, (atomic){operation_for_type(c, c->type), c->type, x[0], operand, .expected = x[1]});
}

/* C11's take their ordering after the operands, and with none are sequentially consistent. */
static kp_value *build_ordered(const call *c, atomic a, kp_value *ordering)
{
    uint64_t known;
    bool is_relaxed = ordering && kp_value_as_uint(ordering, &known) && known == __ATOMIC_RELAXED;

    a.operation = operation_for_type(c, a.type);
    a.releases = a.acquires = !is_relaxed;
    return build_atomic(c->im, a);
}

static kp_value *ordered_update(const call *c, kp_value **x)
{
    return build_ordered(c, (atomic){.type = kp_value_type(x[1]), .pointer = x[0], .operand = x[1]},
                         x[2]);
}

static kp_value *ordered_load(const call *c, kp_value **x)
{
    return build_ordered(c, (atomic){.type = c->type, .pointer = x[0]}, x[1]);
}

/* A flag is an int. It is set by a function with a result, and cleared by one without. */
static kp_value *ordered_flag(const call *c, kp_value **x)
{
    kp_value *operand = kp_build_int(c->b, KP_I32, c->lanes > 0);
    kp_value *old =
        build_ordered(c, (atomic){.type = KP_I32, .pointer = x[0], .operand = operand}, x[1]);
    return c->lanes ? truth(c, is_nonzero(c->b, old)) : NULL;
}

static kp_value *ordered_compare_exchange(const call *c, kp_value **x)
{
    atomic a = {.type = kp_value_type(x[2]), .pointer = x[0], .operand = x[2]};

    a.expected = kp_build_load(c->b, a.type, x[1], 0);
    kp_value *old = build_ordered(c, a, x[3]);
    kp_build_store(c->b, old, x[1], 0);
    return truth(c, has_bits_of(c->b, old, a.expected));
}

#define RELAXED(opencl, cuda) "atomic_" opencl " atom_" opencl " atomic" cuda " atomic" cuda "_*"

const builtin atomic_builtins[] = {
    {RELAXED("add", "Add") " unsafeAtomicAdd", "NpN", .lane = relaxed, .traits = KP_ATOMIC_ADD},
    {RELAXED("sub", "Sub"), "NpN", .lane = relaxed, .traits = KP_ATOMIC_SUB},
    {RELAXED("xchg", "Exch"), "NpN", .lane = relaxed, .traits = KP_ATOMIC_EXCHANGE},
    {RELAXED("min", "Min"), "NpN", .lane = relaxed, .traits = KP_ATOMIC_MIN},
    {RELAXED("max", "Max"), "NpN", .lane = relaxed, .traits = KP_ATOMIC_MAX},
    {RELAXED("and", "And"), "IpI", .lane = relaxed, .traits = KP_ATOMIC_AND},
    {RELAXED("or", "Or"), "IpI", .lane = relaxed, .traits = KP_ATOMIC_OR},
    {RELAXED("xor", "Xor"), "IpI", .lane = relaxed, .traits = KP_ATOMIC_XOR},
    {RELAXED("cmpxchg", "CAS"), "NpNN", .lane = relaxed, .traits = COMPARE_EXCHANGE},
    {"atomic_inc atom_inc", "ip", .lane = relaxed, .traits = KP_ATOMIC_ADD},
    {"atomic_dec atom_dec", "ip", .lane = relaxed, .traits = KP_ATOMIC_SUB},
    {"atomicInc atomicInc_* llvm.nvvm.atomic.load.inc.32", "IpI", .lane = relaxed,
     .traits = KP_ATOMIC_INC_WRAP},
    {"atomicDec atomicDec_* llvm.nvvm.atomic.load.dec.32", "IpI", .lane = relaxed,
     .traits = KP_ATOMIC_DEC_WRAP},

    {"atomic_fetch_add*", "NpN*", .lane = ordered_update, .traits = KP_ATOMIC_ADD},
    {"atomic_fetch_sub*", "NpN*", .lane = ordered_update, .traits = KP_ATOMIC_SUB},
    {"atomic_fetch_min*", "NpN*", .lane = ordered_update, .traits = KP_ATOMIC_MIN},
    {"atomic_fetch_max*", "NpN*", .lane = ordered_update, .traits = KP_ATOMIC_MAX},
    {"atomic_fetch_and*", "IpI*", .lane = ordered_update, .traits = KP_ATOMIC_AND},
    {"atomic_fetch_or*", "IpI*", .lane = ordered_update, .traits = KP_ATOMIC_OR},
    {"atomic_fetch_xor*", "IpI*", .lane = ordered_update, .traits = KP_ATOMIC_XOR},
    {"atomic_exchange*", "NpN*", .lane = ordered_update, .traits = KP_ATOMIC_EXCHANGE},
    {"atomic_store* atomic_init", "vpn*", .lane = ordered_update, .traits = KP_ATOMIC_EXCHANGE},
    {"atomic_flag_test_and_set*", "ip*", .lane = ordered_flag, .traits = KP_ATOMIC_EXCHANGE},
    {"atomic_flag_clear*", "vp*", .lane = ordered_flag, .traits = KP_ATOMIC_EXCHANGE},
    {"atomic_load*", "np*", .lane = ordered_load, .traits = LOAD},
    {"atomic_compare_exchange_*", "ippn*", .lane = ordered_compare_exchange,
     .traits = COMPARE_EXCHANGE},
    {0},
};
