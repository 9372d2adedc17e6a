/* A whole backend: it writes each kernel as C, has the system's compiler build that, and runs the
 * result in this process. It takes only the base ops, on scalars. The core expands all others,
 * and turns threads, warps and barriers into loops. */
#include <kernpipe/plugin.h>

#include <dlfcn.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern char **environ;

enum { SCRATCH_ALIGNMENT = 4096 };

/* 1. Describe the target. The core builds the pipeline from this. */

static kp_status describe(const char *arch, kp_arena *arena, const kp_target **target,
                          kp_error **error)
{
    static const char *const more_ops[] = {NULL}; /* what `rules` has beyond the base set */
    static const kp_target host = {
        .size = sizeof host,
        .arch = "host",
        .features = KP_FEATURE_F64,
        .ops = more_ops,
        .execution = KP_EXECUTION_BLOCKS,
        .subgroup_size = KP_WARP_SIZE,
        .max_block_threads = 1024,
        .max_block = {1024, 1024, 1024},
        .max_shared_bytes = 1 << 20,
        .max_private_bytes = 512 << 10,
    };

    (void)arena;
    if (arch && strcmp(arch, host.arch) != 0)
        return kp_fail(error, KP_ERROR_INVALID, "the only architecture is 'host', not '%s'", arch);
    *target = &host;
    return KP_OK;
}

/* 2. Write C. Each value is a variable. Integers are unsigned, and pointers are integers. */

static const char prelude[] =
    "typedef unsigned char u1, u8; typedef unsigned short u16; typedef unsigned u32;\n"
    "typedef unsigned long long u64; typedef long long s64;\n"
    "typedef float f32; typedef double f64;\n"
    "#define SIGNED(bits, x) ((s64)((u64)(x) << (64 - bits)) >> (64 - bits))\n"
    "#define BITS(To, From, x) ((union { From from; To to; }){x}).to\n"
    "#define AT(T, p) ((volatile struct __attribute__((packed)) { T value; } *)(p))->value\n"
    "void run_block(u64 arguments, u64 scratch, u64 dynamic_shared, const u32 *block)\n{\n";

/* $0, $1 and $2 are operands. $s0 is one read as signed, and $t0 is its type. $T is the result's
 * type, and $i the op's immediate. */
static const struct {
    const char *op;
    const char *code;
} rules[] = {
    {"llvm.mlir.undef", "0"},
    {"llvm.mlir.zero", "0"},
    {"arith.addi", "(u64)$0 + $1"},
    {"arith.subi", "(u64)$0 - $1"},
    {"arith.muli", "(u64)$0 * $1"},
    /* Division by zero and its overflow give any value, and must not trap. */
    {"arith.divsi", "$s1 == 0 || $s1 == -1 ? -(u64)$0 : $s0 / $s1"},
    {"arith.remsi", "$s1 == 0 || $s1 == -1 ? 0 : $s0 % $s1"},
    {"arith.divui", "$1 ? $0 / $1 : 0"},
    {"arith.remui", "$1 ? $0 % $1 : 0"},
    {"arith.andi", "$0 & $1"},
    {"arith.ori", "$0 | $1"},
    {"arith.xori", "$0 ^ $1"},
    {"arith.shli", "(u64)$0 << ($1 & 63)"},
    {"arith.shrsi", "$s0 >> ($1 & 63)"},
    {"arith.shrui", "(u64)$0 >> ($1 & 63)"},
    {"arith.select", "$0 ? $1 : $2"},
    {"arith.addf", "$0 + $1"},
    {"arith.subf", "$0 - $1"},
    {"arith.mulf", "$0 * $1"},
    {"arith.divf", "$0 / $1"},
    {"arith.negf", "-$0"},
    {"math.sqrt", "__builtin_sqrt($0)"},
    {"arith.extsi", "$s0"},
    {"arith.extui", "$0"},
    {"arith.trunci", "$0"},
    {"arith.extf", "$0"},
    {"arith.truncf", "$0"},
    {"arith.sitofp", "$s0"},
    {"arith.uitofp", "$0"},
    {"arith.fptosi", "(s64)$0"},
    {"arith.fptoui", "(u64)$0"},
    {"arith.bitcast", "BITS($T, $t0, $0)"},
    {"llvm.ptrtoint", "$0"},
    {"llvm.inttoptr", "$0"},
    {"llvm.addrspacecast", "$0"},
    {"llvm.getelementptr", "$0 + $s1 * $i"},
    {"llvm.load", "AT($T, $0)"},
    {"llvm.store", "AT($t0, $1) = $0"},
    {"kp.compare_exchange", "__sync_val_compare_and_swap(($T *)$0, $1, $2)"},
    {"kp.fence", "__sync_synchronize()"},
    {"kp.argument", "AT($T, arguments + $i)"},
    {"kp.argument_address", "arguments + $i"},
    {"kp.dynamic_shared", "dynamic_shared"},
    {"kp.block_id", "block[$i]"},
    {"func.return", "return"},
};

/* By predicate: from KP_EQ, and from KP_FLOAT_FALSE. */
static const char *const integer_tests[] = {
    "$0 == $1",   "$0 != $1", "$s0 < $s1", "$s0 <= $s1", "$s0 > $s1",
    "$s0 >= $s1", "$0 < $1",  "$0 <= $1",  "$0 > $1",    "$0 >= $1",
};
static const char *const float_tests[] = {
    "0",
    "$0 == $1",
    "$0 > $1",
    "$0 >= $1",
    "$0 < $1",
    "$0 <= $1",
    "$0 < $1 || $0 > $1",
    "$0 == $0 && $1 == $1",
    "!($0 < $1 || $0 > $1)",
    "!($0 <= $1)",
    "!($0 < $1)",
    "!($0 >= $1)",
    "!($0 > $1)",
    "$0 != $1",
    "$0 != $0 || $1 != $1",
    "1",
};

typedef struct writer {
    kp_text *out;
    kp_error **error;
    kp_status status;
    kp_map *places; /* from a shared variable to its offset in the scratch, plus 1 */
    uint64_t scratch_bytes;
} writer;

static void write_type(writer *w, const kp_value *value)
{
    kp_type type = kp_value_type(value);
    kp_text_format(w->out, "%c%u", kp_type_is_float(type) ? 'f' : 'u', kp_type_bits(type));
}

static void write_code(writer *w, const kp_op *op, const char *code)
{
    for (const char *c = code; *c; c++) {
        if (*c != '$') {
            kp_text_append(w->out, c, 1);
        } else if (*++c == 'i') {
            kp_text_format(w->out, "%" PRIu64 "ull", kp_op_immediate(op));
        } else if (*c == 'T') {
            write_type(w, kp_op_result(op, 0));
        } else if (*c == 't') {
            write_type(w, kp_op_operand(op, (uint32_t)(*++c - '0')));
        } else if (*c == 's') {
            const kp_value *x = kp_op_operand(op, (uint32_t)(*++c - '0'));
            kp_text_format(w->out, "SIGNED(%u, v%u)", kp_type_bits(kp_value_type(x)),
                           kp_value_id(x));
        } else {
            kp_text_format(w->out, "v%u", kp_value_id(kp_op_operand(op, (uint32_t)(*c - '0'))));
        }
    }
}

/* Private and shared memory can outgrow a stack, so both are in the launch's scratch. */
static void write_place(writer *w, const kp_op *owner, uint64_t size)
{
    uint64_t alignment = (uint64_t)kp_attribute_int(kp_op_attributes(owner), "alignment", 1);

    if (!kp_map_get(w->places, owner)) {
        kp_map_set(w->places, owner, (void *)(uintptr_t)(w->scratch_bytes + 1));
        w->scratch_bytes += size + alignment - 1;
    }
    kp_text_format(w->out, "(scratch + %" PRIu64 ") & -%" PRIu64 "ull",
                   (uintptr_t)kp_map_get(w->places, owner) - 1 + alignment - 1, alignment);
}

static const char *find_code(const kp_op *op)
{
    if (kp_op_is(op, "arith.cmpi"))
        return integer_tests[kp_op_immediate(op)];
    if (kp_op_is(op, "arith.cmpf"))
        return float_tests[kp_op_immediate(op)];
    if (kp_op_is(op, "arith.constant")) {
        kp_type type = kp_value_type(kp_op_result(op, 0));
        return type == KP_F32 ? "BITS(f32, u32, $i)" : "BITS($T, u64, $i)";
    }
    for (size_t i = 0; i < KP_COUNT_OF(rules); i++) {
        if (kp_op_is(op, rules[i].op))
            return rules[i].code;
    }
    return NULL;
}

static void write_plain_op(writer *w, const kp_op *op)
{
    const kp_value *result = kp_op_result_count(op) ? kp_op_result(op, 0) : NULL;
    const char *code = find_code(op);

    if (result)
        kp_text_format(w->out, "v%u = (", kp_value_id(result));
    if (code) {
        write_code(w, op, code);
    } else if (kp_op_is(op, "kp.private")) {
        write_place(w, op, kp_op_immediate(op));
    } else if (kp_op_is(op, "kp.address_of")) {
        const kp_op *shared = kp_ir_find(kp_op_ir(op), kp_op_symbol(op));
        write_place(w, shared, (uint64_t)kp_attribute_int(kp_op_attributes(shared), "size", 0));
    } else {
        w->status =
            kp_op_fail(op, w->error, KP_ERROR_UNSUPPORTED, "no rule for '%s'", kp_op_name(op));
    }
    if (result)
        kp_text_add(w->out, kp_value_type(result) == KP_I1 ? ") & 1" : ")");
    kp_text_add(w->out, ";\n");
}

/* Gives the operands of `op`, from `first`, to the arguments of `region`, or with no region to the
 * results of the op around it. All are read before any is written. */
static void write_moves(writer *w, const kp_op *op, uint32_t first, const kp_region *region)
{
    const kp_op *owner = kp_region_owner(kp_op_parent(op));
    uint32_t count = kp_op_operand_count(op) - first;

    kp_text_add(w->out, "{ ");
    for (uint32_t i = 0; i < count; i++)
        kp_text_format(w->out, "__auto_type t%u = v%u; ", i,
                       kp_value_id(kp_op_operand(op, first + i)));
    for (uint32_t i = 0; i < count; i++) {
        const kp_value *to = region ? kp_region_argument(region, i) : kp_op_result(owner, i);
        kp_text_format(w->out, "v%u = t%u; ", kp_value_id(to), i);
    }
    kp_text_add(w->out, "}\n");
}

static void write_region(writer *w, const kp_region *region)
{
    const kp_op *owner = kp_region_owner(region);

    for (const kp_op *op = kp_region_first(region); op; op = kp_op_next(op)) {
        if (kp_op_is(op, "scf.if")) {
            write_code(w, op, "if ($0) {\n");
            write_region(w, kp_op_region(op, 0));
            kp_text_add(w->out, "} else {\n");
            write_region(w, kp_op_region(op, 1));
            kp_text_add(w->out, "}\n");
        } else if (kp_op_is(op, "scf.while")) {
            write_moves(w, op, 0, kp_op_region(op, 0));
            kp_text_add(w->out, "for (;;) {\n");
            write_region(w, kp_op_region(op, 0));
            write_region(w, kp_op_region(op, 1));
            kp_text_add(w->out, "}\n");
        } else if (kp_op_is(op, "scf.condition")) {
            write_code(w, op, "if (!$0) {\n");
            write_moves(w, op, 1, NULL);
            kp_text_add(w->out, "break;\n}\n");
            write_moves(w, op, 1, kp_op_region(owner, 1));
        } else if (kp_op_is(op, "scf.yield")) {
            write_moves(w, op, 0, kp_op_is(owner, "scf.while") ? kp_op_region(owner, 0) : NULL);
        } else {
            write_plain_op(w, op);
        }
    }
}

static void declare(writer *w, const kp_value *value)
{
    write_type(w, value);
    kp_text_format(w->out, " v%u;\n", kp_value_id(value));
}

static bool declare_values(kp_op *op, void *w)
{
    for (uint32_t i = 0; i < kp_op_result_count(op); i++)
        declare(w, kp_op_result(op, i));
    for (uint32_t i = 0; i < kp_op_region_count(op); i++) {
        for (uint32_t j = 0; j < kp_region_argument_count(kp_op_region(op, i)); j++)
            declare(w, kp_region_argument(kp_op_region(op, i), j));
    }
    return false;
}

static kp_status write_kernel(const kp_op *kernel, kp_text *out, kp_error **error)
{
    writer w = {.out = out, .error = error, .places = kp_map_create()};

    kp_text_add(out, prelude);
    kp_region_walk(kp_op_region(kernel, 0), declare_values, &w);
    write_region(&w, kp_op_region(kernel, 0));
    kp_text_format(out, "}\nconst u64 scratch_bytes = %" PRIu64 ";\n",
                   (w.scratch_bytes + SCRATCH_ALIGNMENT - 1) & -(uint64_t)SCRATCH_ALIGNMENT);
    kp_map_free(w.places);
    return w.status;
}

/* 3. Make the binary, which the core caches and puts in bundles. */

static kp_status emit(const kp_target *target, kp_op *kernel, const char *format, kp_text *out,
                      kp_error **error)
{
    /* With -O1 kernels run faster, and compile several times slower. */
    static const char *const command[] = {"cc",
                                          "-O0",
                                          "-ffp-contract=off",
                                          "-fno-strict-aliasing",
                                          "-fPIC",
                                          "-shared",
                                          "-pipe",
                                          "-x",
                                          "c",
                                          "-",
                                          "-o",
                                          "/dev/fd/1",
                                          "-lm",
                                          NULL};

    (void)target;
    if (strcmp(format, "c") == 0)
        return write_kernel(kernel, out, error);

    kp_text *files[] = {kp_text_create(), kp_text_create(), kp_text_create()};
    int32_t failed = 0;
    kp_status status = write_kernel(kernel, files[0], error);

    if (!status)
        status = kp_run_tool(command, (const char *const *)environ, 3, files, &failed, error);
    if (!status && failed)
        status = kp_fail(error, KP_ERROR_SYSTEM, "cc failed: %s", kp_text_data(files[2]));
    kp_text_append(out, kp_text_data(files[1]), kp_text_size(files[1]));
    for (size_t i = 0; i < KP_COUNT_OF(files); i++)
        kp_text_free(files[i]);
    return status;
}

/* 4. Load and run it. The core supplies the device, memory, queues and events. */

struct kp_driver_program {
    void *library;
    void (*run_block)(const void *arguments, void *scratch, void *shared, const uint32_t *block);
    uint64_t scratch_bytes;
};

static kp_status open_library(const char *path, kp_driver_program **program, kp_error **error)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);

    if (!library)
        return kp_fail(error, KP_ERROR_SYSTEM, "%s", dlerror());
    *program = kp_allocate(1, sizeof **program);
    **program = (kp_driver_program){library, dlsym(library, "run_block"),
                                    *(const uint64_t *)dlsym(library, "scratch_bytes")};
    return KP_OK;
}

static kp_status load(const void *binary, uint64_t size, kp_driver_program **program,
                      kp_error **error)
{
    char path[] = "/tmp/kernel-XXXXXX";
    int descriptor = mkstemp(path);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    bool is_written = file && fwrite(binary, size, 1, file) == 1 && fflush(file) == 0;
    kp_status status =
        is_written ? open_library(path, program, error)
                   : kp_fail(error, KP_ERROR_SYSTEM, "cannot write %s: %s", path, strerror(errno));

    if (file) {
        fclose(file);
        remove(path);
    }
    return status;
}

static void unload(kp_driver_program *program)
{
    dlclose(program->library);
    kp_free(program);
}

static kp_status run(const kp_dispatch *dispatch, kp_error **error)
{
    const kp_driver_program *program = dispatch->program;
    uint64_t bytes = program->scratch_bytes + dispatch->dynamic_shared_bytes;
    void *scratch;
    uint32_t block[3];

    if (posix_memalign(&scratch, SCRATCH_ALIGNMENT, bytes) != 0)
        return kp_fail(error, KP_ERROR_NO_MEMORY, "no memory for a block's %" PRIu64 " bytes",
                       bytes);
    for (block[2] = 0; block[2] < dispatch->grid[2]; block[2]++) {
        for (block[1] = 0; block[1] < dispatch->grid[1]; block[1]++) {
            for (block[0] = 0; block[0] < dispatch->grid[0]; block[0]++)
                program->run_block(dispatch->arguments, scratch,
                                   (char *)scratch + program->scratch_bytes, block);
        }
    }
    free(scratch);
    return KP_OK;
}

/* 5. Tell the core what is here. */

static const kp_host_runner runner = {
    .size = sizeof runner,
    .device_name = "One thread of this process",
    .load = load,
    .unload = unload,
    .run = run,
};

static const kp_backend backend = {
    .size = sizeof backend,
    .name = "template",
    .summary = "Writes C for the system's compiler",
    .formats = (const char *const[]){"c", NULL},
    .describe = describe,
    .emit = emit,
    .runner = &runner,
};

static const kp_plugin plugin = {
    .size = sizeof plugin,
    .abi = KP_PLUGIN_ABI,
    .name = "template",
    .version = "1.0",
    .backends = (const kp_backend *const[]){&backend, NULL},
};

KP_PLUGIN_OFFERS("template", "");
KP_PLUGIN_ENTRY(plugin)
