/* The least that a backend can accept: the base ops, on scalars. Its emitter checks that with a
 * list of its own, as a plugin built against an older core would, and then prints the IR. */
#include <kernpipe/plugin.h>

#include <string.h>

static const char base_ops[] =
    " func.func func.return kp.global scf.if scf.while scf.yield scf.condition arith.constant"
    " llvm.mlir.undef llvm.mlir.zero arith.addi arith.subi arith.muli arith.divsi arith.divui"
    " arith.remsi arith.remui arith.andi arith.ori arith.xori arith.shli arith.shrsi arith.shrui"
    " arith.cmpi arith.select arith.addf arith.subf arith.mulf arith.divf arith.negf math.sqrt"
    " arith.cmpf arith.extsi arith.extui arith.trunci arith.extf arith.truncf arith.sitofp"
    " arith.uitofp arith.fptosi arith.fptoui arith.bitcast llvm.ptrtoint llvm.inttoptr"
    " llvm.addrspacecast llvm.getelementptr llvm.load llvm.store kp.compare_exchange kp.fence"
    " kp.private kp.address_of kp.dynamic_shared kp.argument kp.argument_address kp.thread_id"
    " kp.block_id gpu.barrier kp.warp_barrier kp.shuffle kp.ballot ";

static bool has_base_types(const kp_op *op)
{
    for (uint32_t i = 0; i < kp_op_result_count(op); i++) {
        kp_type type = kp_value_type(kp_op_result(op, i));
        if (kp_type_lanes(type) || type == KP_F16 || type == KP_BF16 ||
            (kp_op_is(op, "kp.compare_exchange") && type != KP_I32 && type != KP_I64))
            return false;
    }
    return true;
}

static bool is_lowered(const kp_op *op)
{
    if (kp_op_is(op, "func.func"))
        return kp_op_is_kernel(op) && kp_region_argument_count(kp_op_region(op, 0)) == 0;
    return !kp_op_is(op, "kp.global") ||
           kp_attribute_int(kp_op_attributes(op), "space", 0) == KP_SPACE_SHARED;
}

static bool refuse(kp_op *op, void *error)
{
    char *word = kp_format(" %s ", kp_op_name(op));
    bool is_base = strstr(base_ops, word) && has_base_types(op) && is_lowered(op);

    kp_free(word);
    if (!is_base)
        kp_op_fail(op, error, KP_ERROR_INTERNAL, "'%s' reached the emitter", kp_op_name(op));
    return !is_base;
}

static kp_status emit(const kp_target *target, kp_op *kernel, const char *format, kp_text *out,
                      kp_error **error)
{
    (void)target;
    (void)format;
    if (kp_region_walk(kp_op_parent(kernel), refuse, (void *)error))
        return KP_ERROR_INTERNAL;
    kp_ir_print(kp_op_ir(kernel), 0, out);
    return KP_OK;
}

static kp_status describe(const char *arch, kp_arena *arena, const kp_target **target,
                          kp_error **error)
{
    bool has_f64 = !arch || strcmp(arch, "double") == 0;

    if (!has_f64 && strcmp(arch, "single") != 0)
        return kp_fail(error, KP_ERROR_INVALID, "'%s' is neither 'single' nor 'double'", arch);
    kp_target *described = kp_arena_allocate(arena, 1, sizeof *described);
    *described = (kp_target){
        .size = sizeof *described,
        .features = has_f64 ? KP_FEATURE_F64 : 0,
        .arch = has_f64 ? "double" : "single",
        .execution = KP_EXECUTION_THREADS,
        .subgroup_size = KP_WARP_SIZE,
        .max_block_threads = 1024,
        .max_block = {1024, 1024, 64},
        .max_shared_bytes = 32768,
        .max_private_bytes = 16384,
    };
    *target = described;
    return KP_OK;
}

static const kp_backend backend = {
    .size = sizeof backend,
    .name = "base",
    .summary = "Accepts only the base ops",
    .describe = describe,
    .emit = emit,
};

static const kp_plugin plugin = {
    .size = sizeof plugin,
    .abi = KP_PLUGIN_ABI,
    .name = "base",
    .version = "1",
    .backends = (const kp_backend *const[]){&backend, NULL},
};

const kp_plugin *kp_plugin_entry(uint32_t oldest_abi, uint32_t newest_abi)
{
    return oldest_abi <= KP_PLUGIN_ABI && KP_PLUGIN_ABI <= newest_abi ? &plugin : NULL;
}
