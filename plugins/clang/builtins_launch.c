/* A thread's place in the launch: OpenCL's functions, CUDA's variables and the targets' registers.
 */
#include "builtins.h"

#include <string.h>

enum {
    THREAD_ID,
    BLOCK_ID,
    BLOCK_SIZE,
    GRID_SIZE,
    GLOBAL_OFFSET,
    GLOBAL_SIZE,
    GLOBAL_ID,
    DIMENSIONS,
    ZERO
};

#define NO_WRAP (KP_FLAG_NO_SIGNED_WRAP | KP_FLAG_NO_UNSIGNED_WRAP)

static kp_value *quantity(kp_builder *b, uint32_t which, uint32_t dimension);

static kp_value *wide_quantity(kp_builder *b, uint32_t which, uint32_t dimension)
{
    return kp_build_resize(b, quantity(b, which, dimension), KP_I64, false);
}

static kp_value *quantity(kp_builder *b, uint32_t which, uint32_t dimension)
{
    static const char *const ops[] = {"kp.thread_id", "kp.block_id", "kp.block_size",
                                      "kp.grid_size", "kp.global_offset"};

    if (which <= GLOBAL_OFFSET)
        return nullary(b, ops[which], which == GLOBAL_OFFSET ? KP_I64 : KP_I32, dimension);
    if (which == DIMENSIONS)
        return nullary(b, "kp.dimensions", KP_I32, 0);
    if (which == ZERO)
        return kp_build_zero(b, KP_I32);

    kp_value *blocks = wide_quantity(b, which == GLOBAL_SIZE ? GRID_SIZE : BLOCK_ID, dimension);
    kp_value *threads =
        flagged(binary(b, "arith.muli", blocks, wide_quantity(b, BLOCK_SIZE, dimension)), NO_WRAP);
    if (which == GLOBAL_SIZE)
        return threads;
    threads =
        flagged(binary(b, "arith.addi", threads, wide_quantity(b, THREAD_ID, dimension)), NO_WRAP);
    return binary(b, "arith.addi", threads, quantity(b, GLOBAL_OFFSET, dimension));
}

kp_value *thread_index(kp_builder *b)
{
    return nullary(b, "kp.thread_index", KP_I32, 0);
}

kp_value *block_threads(kp_builder *b)
{
    kp_value *threads = quantity(b, BLOCK_SIZE, 0);

    for (uint32_t dimension = 1; dimension < 3; dimension++)
        threads = binary(b, "arith.muli", threads, quantity(b, BLOCK_SIZE, dimension));
    return threads;
}

/* Past the third dimension, sizes are 1 and all else is 0. */
static kp_value *by_argument(const call *c, kp_value **x)
{
    bool is_size = c->variant == BLOCK_SIZE || c->variant == GRID_SIZE || c->variant == GLOBAL_SIZE;
    uint64_t known;

    if (kp_value_as_uint(x[0], &known) && known < 3)
        return resize_to_result(c, quantity(c->b, c->variant, (uint32_t)known));

    kp_value *values[4] = {[3] = kp_build_int(c->b, c->type, is_size)};
    for (uint32_t dimension = 0; dimension < 3; dimension++)
        values[dimension] = resize_to_result(c, quantity(c->b, c->variant, dimension));
    return choose(c->b, binary_int(c->b, "arith.minui", x[0], 3), values, 4);
}

static kp_value *by_suffix(const call *c, kp_value **x)
{
    char last = c->name[strlen(c->name) - 1];

    (void)x;
    if (last == 'w')
        return kp_build_zero(c->b, c->type);
    return resize_to_result(c, quantity(c->b, c->variant, last == 'z' ? 2 : last == 'y'));
}

static kp_value *dimensions(const call *c, kp_value **x)
{
    (void)x;
    return resize_to_result(c, quantity(c->b, DIMENSIONS, 0));
}

static kp_value *global_linear_id(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_value *id = kp_build_zero(b, KP_I64);

    (void)x;
    for (uint32_t dimension = 3; dimension-- > 0;) {
        id = binary(b, "arith.muli", id, quantity(b, GLOBAL_SIZE, dimension));
        id = binary(b, "arith.addi", id, quantity(b, GLOBAL_ID, dimension));
        id = binary(b, "arith.subi", id, quantity(b, GLOBAL_OFFSET, dimension));
    }
    return resize_to_result(c, id);
}

/* The thread's index, or the row's op on it and the variant. */
static kp_value *from_index(const call *c, kp_value **x)
{
    kp_value *index = thread_index(c->b);

    (void)x;
    return resize_to_result(c, c->builtin->op ? binary_int(c->b, c->builtin->op, index, c->variant)
                                              : index);
}

static kp_value *warp_size(const call *c, kp_value **x)
{
    (void)x;
    return kp_build_int(c->b, c->type, KP_WARP_SIZE);
}

/* A field of a record in memory. It is repeated for each dimension, unless it counts them. */
typedef struct field {
    uint32_t offset;
    kp_type type;
    uint32_t quantity;
} field;

/* A private copy stands in for the record, and later passes turn it into values. */
static kp_value *build_record(importer *im, const field *fields, uint32_t size)
{
    kp_value *record = allocate_private(im, size, sizeof(uint64_t));

    for (; fields->type; fields++) {
        for (uint32_t i = 0; i < (fields->quantity == DIMENSIONS ? 1 : 3); i++) {
            kp_value *value = quantity(im->b, fields->quantity, i);
            uint32_t offset = fields->offset + i * kp_type_bytes(fields->type);
            value = kp_build_resize(im->b, value, fields->type, false);
            kp_build_store(im->b, value, kp_build_offset(im->b, record, offset), 0);
        }
    }
    return record;
}

/* HSA's dispatch packet, and the implicit arguments of AMDGPU's code objects from version 5. */
static kp_value *amdgpu_record(const call *c, kp_value **x)
{
    static const field packet[] = {
        {2, KP_I16, DIMENSIONS}, {4, KP_I16, BLOCK_SIZE}, {12, KP_I32, GLOBAL_SIZE}, {0}};
    static const field implicit[] = {{0, KP_I32, GRID_SIZE},   {12, KP_I16, BLOCK_SIZE},
                                     {18, KP_I16, ZERO},       {40, KP_I64, GLOBAL_OFFSET},
                                     {64, KP_I16, DIMENSIONS}, {0}};

    (void)x;
    return build_record(c->im, c->variant ? implicit : packet, 256);
}

static int launch_variable(LLVMValueRef value)
{
    static const char *const names[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};

    for (int i = 0; i <= GRID_SIZE && LLVMIsAGlobalVariable(value); i++) {
        if (LLVMIsDeclaration(value) && strcmp(value_name(value), names[i]) == 0)
            return i;
    }
    return -1;
}

kp_value *address_of_launch_variable(importer *im, LLVMValueRef global)
{
    int which = launch_variable(global);

    if (which < 0)
        return NULL;
    return build_record(im, (field[]){{0, KP_I32, (uint32_t)which}, {0}}, 3 * sizeof(uint32_t));
}

kp_value *load_launch_variable(importer *im, LLVMValueRef pointer)
{
    uint64_t offset = 0;

    while (LLVMIsAConstantExpr(pointer)) {
        if (opcode_of(pointer) == LLVMGetElementPtr)
            offset += constant_offset(im, pointer, 0);
        else if (opcode_of(pointer) != LLVMAddrSpaceCast)
            return NULL;
        pointer = LLVMGetOperand(pointer, 0);
    }

    int which = launch_variable(pointer);
    if (which < 0 || offset % sizeof(uint32_t) || offset >= 3 * sizeof(uint32_t))
        return NULL;
    return quantity(im->b, (uint32_t)which, (uint32_t)(offset / sizeof(uint32_t)));
}

const builtin launch_builtins[] = {
    {"get_local_id __ockl_get_local_id", "ii", .lane = by_argument, .traits = THREAD_ID},
    {"get_group_id __ockl_get_group_id", "ii", .lane = by_argument, .traits = BLOCK_ID},
    {"get_local_size get_enqueued_local_size __ockl_get_local_size", "ii", .lane = by_argument,
     .traits = BLOCK_SIZE},
    {"get_num_groups __ockl_get_num_groups", "ii", .lane = by_argument, .traits = GRID_SIZE},
    {"get_global_offset __ockl_get_global_offset", "ii", .lane = by_argument,
     .traits = GLOBAL_OFFSET},
    {"get_global_size __ockl_get_global_size", "ii", .lane = by_argument, .traits = GLOBAL_SIZE},
    {"get_global_id __ockl_get_global_id", "ii", .lane = by_argument, .traits = GLOBAL_ID},
    {"llvm.nvvm.read.ptx.sreg.tid.* llvm.amdgcn.workitem.id.*", "i", .lane = by_suffix,
     .traits = THREAD_ID},
    {"llvm.nvvm.read.ptx.sreg.ctaid.* llvm.amdgcn.workgroup.id.*", "i", .lane = by_suffix,
     .traits = BLOCK_ID},
    {"llvm.nvvm.read.ptx.sreg.ntid.*", "i", .lane = by_suffix, .traits = BLOCK_SIZE},
    {"llvm.nvvm.read.ptx.sreg.nctaid.*", "i", .lane = by_suffix, .traits = GRID_SIZE},
    {"llvm.amdgcn.dispatch.ptr", "p", .lane = amdgpu_record},
    {"llvm.amdgcn.implicitarg.ptr", "p", .lane = amdgpu_record, .traits = 1},
    {"get_work_dim", "i", .lane = dimensions},
    {"get_global_linear_id", "i", .lane = global_linear_id},
    {"get_local_linear_id", "i", .lane = from_index},
    {"__lane_id llvm.nvvm.read.ptx.sreg.laneid", "i", .lane = from_index, .op = "arith.andi",
     .traits = KP_WARP_SIZE - 1},
    {"llvm.nvvm.read.ptx.sreg.warpsize", "i", .lane = warp_size},
    {0},
};
