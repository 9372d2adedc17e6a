/* The ops of gpu that launch kernels, and that tell a thread where it is. A program has one queue,
 * so work is done in order and tokens stand for nothing. */
#include "mlir/import.h"

/* The segments of a launch's operands, and the arguments of its region. */
enum { FIRST_SIZE = 1, CLUSTER_SIZE = 7, SHARED_BYTES = 10, ARGUMENTS = 11, LAUNCH_VALUES = 12 };

kp_value *mlir_launch_value(mlir_importer *m, kp_kind kind, uint32_t dimension)
{
    return mlir_convert(m, kp_build_value(&m->b, kind, KP_I32, dimension, 0, NULL), KP_I64, false);
}

static uint32_t dimension_of(mlir_importer *m)
{
    return mlir_choice(m, "dimension", "x y z");
}

static void lower_launch_value(mlir_importer *m)
{
    mlir_give_one(m, mlir_launch_value(m, m->variant, dimension_of(m)));
}

static void lower_global_id(mlir_importer *m)
{
    kp_value *block = mlir_launch_value(m, KP_OP_BLOCK_ID, dimension_of(m));
    kp_value *first =
        mlir_multiply(m, block, mlir_launch_value(m, KP_OP_BLOCK_SIZE, dimension_of(m)));

    mlir_give_one(m, mlir_add(m, first, mlir_launch_value(m, KP_OP_THREAD_ID, dimension_of(m))));
}

mlir_values mlir_attributions(mlir_importer *m, const kp_region *region, uint32_t first)
{
    int64_t shared = kp_attribute_int(&m->op->attributes, "workgroup_attributions", 0);
    mlir_values values = {0};

    for (uint32_t i = first; i < region->argument_count; i++)
        mlir_append(m, &values,
                    mlir_local_memory(m, region->arguments[i]->type, MLIR_NONE,
                                      i - first < shared ? KP_SPACE_SHARED : KP_SPACE_PRIVATE));
    return values;
}

static mlir_values launch_sizes(mlir_importer *m)
{
    mlir_values sizes = {0};

    mlir_need(m, !m->scope->is_on_device, "to be on the host: a kernel cannot launch another");
    mlir_need(m, !mlir_segment_count(m, CLUSTER_SIZE),
              "a grid of blocks: clusters are not supported");
    for (uint32_t segment = FIRST_SIZE; segment < CLUSTER_SIZE; segment++)
        mlir_push(m, &sizes,
                  mlir_convert(m, mlir_scalar(m, mlir_segment_start(m, segment)), KP_I64, true));

    mlir_values shared = mlir_segment(m, SHARED_BYTES);
    mlir_push(m, &sizes,
              shared.count ? mlir_convert(m, shared.at[0], KP_I64, true) : mlir_index(m, 0));
    return sizes;
}

static void launch(mlir_importer *m, const kp_op *kernel, mlir_values operands,
                   mlir_values arguments)
{
    for (uint32_t i = 0; i < arguments.count; i++) {
        kp_value *argument = arguments.at[i];
        mlir_push(m, &operands,
                  argument->type == KP_I1 ? mlir_convert(m, argument, KP_I8, false) : argument);
    }
    kp_op_set_symbol(kp_build_op(&m->b, KP_OP_LAUNCH, operands.count, operands.at), kernel->symbol);
}

static void lower_launch_func(mlir_importer *m)
{
    const mlir_symbol *kernel = mlir_find_symbol(m, mlir_word(m, "kernel"));
    mlir_values sizes = launch_sizes(m);

    if (!kp_op_is_kernel(kernel->lowered))
        mlir_fail(m, "names '%s', which is not a kernel", mlir_word(m, "kernel"));
    mlir_check_arguments(m, kernel->source, mlir_segment_start(m, ARGUMENTS),
                         mlir_segment_count(m, ARGUMENTS));
    launch(m, kernel->lowered, sizes, mlir_segment(m, ARGUMENTS));
}

static void lower_launch(mlir_importer *m)
{
    static const kp_kind kinds[] = {KP_OP_BLOCK_ID, KP_OP_THREAD_ID, KP_OP_GRID_SIZE,
                                    KP_OP_BLOCK_SIZE};
    kp_region *body = mlir_region(m, 0);
    mlir_values sizes = launch_sizes(m);
    mlir_values arguments = {0};
    char *name = kp_format("%s_kernel", m->scope->function->symbol);
    kp_op *kernel = mlir_add_function(m, name);

    kp_free(name);
    kp_attribute_set_unit(&kernel->attributes, "kp.kernel");
    const mlir_scope *scope = mlir_open_scope(m, kernel);
    for (uint32_t i = 0; i < LAUNCH_VALUES; i++)
        mlir_push(m, &arguments, mlir_launch_value(m, kinds[i / 3], i % 3));
    mlir_append(m, &arguments, mlir_attributions(m, body, LAUNCH_VALUES));
    mlir_bind(m, body->arguments, body->argument_count, arguments);
    mlir_close_scope(m, body, "gpu.terminator");
    launch(m, kernel, sizes, scope->captured);
}

/* "(%x, %y, %z) in (%a = %0, %b = %1, %c = %2)" */
static void read_sizes(mlir_reader *r, uint32_t segment, kp_span *ids, kp_span *sizes)
{
    for (uint32_t i = 0; i < 3; i++) {
        kp_parse_expect(r->p, i ? "," : "(");
        ids[i] = kp_parse_name(r->p, '%');
    }
    mlir_read(r, ") in");
    for (uint32_t i = 0; i < 3; i++) {
        kp_parse_expect(r->p, i ? "," : "(");
        sizes[i] = kp_parse_name(r->p, '%');
        kp_parse_expect(r->p, "=");
        mlir_read_operand(r, segment + i);
    }
    kp_parse_expect(r->p, ")");
}

static void read_launch(mlir_reader *r)
{
    kp_span names[LAUNCH_VALUES];
    const char *start = r->p->cursor.at;

    if (kp_parse_accept(r->p, "clusters"))
        kp_parse_fail(r->p, start, "clusters are not supported");
    mlir_read(r, "blocks");
    read_sizes(r, FIRST_SIZE, names, names + 6);
    mlir_read(r, "threads");
    read_sizes(r, FIRST_SIZE + 3, names + 3, names + 9);
    for (uint32_t i = 0; i < LAUNCH_VALUES; i++) {
        KP_PUSH(r->names, names[i]);
        KP_PUSH(r->types, KP_I64);
    }
    mlir_read(
        r,
        "{ dynamic_shared_memory_size %a } { module ( $s:module ) } { function ( $s:function ) }");
    mlir_read_attributions(r);
    mlir_read(r, "$g $a");
}

static void lower_dynamic_shared(mlir_importer *m)
{
    /* As in MLIR, its size reads as 0. */
    mlir_view view = mlir_fresh_view(m, mlir_result_type(m, 0), MLIR_LIST(mlir_index(m, 0)));

    view.base =
        kp_build_value(&m->b, KP_OP_DYNAMIC_SHARED, kp_type_pointer(KP_SPACE_SHARED), 0, 0, NULL);
    mlir_give_view(m, &view);
}

static void lower_printf(mlir_importer *m)
{
    mlir_print(m, mlir_word(m, "format"), mlir_rest(m, 0));
}

static void lower_barrier(mlir_importer *m)
{
    kp_build_op(&m->b, KP_OP_BARRIER, 0, NULL);
}

static void read_hint(mlir_reader *r)
{
    kp_parse_skip_brackets(r->p);
    mlir_read(r, "$a");
}

static const char along[] = "$w:dimension { upper_bound $n:upper_bound } $a $i";

const mlir_op mlir_gpu_ops[] = {
    {"gpu.thread_id", along, lower_launch_value, KP_OP_THREAD_ID},
    {"gpu.block_id", along, lower_launch_value, KP_OP_BLOCK_ID},
    {"gpu.block_dim", along, lower_launch_value, KP_OP_BLOCK_SIZE},
    {"gpu.grid_dim", along, lower_launch_value, KP_OP_GRID_SIZE},
    {"gpu.global_id", along, lower_global_id},
    {"gpu.launch", "$y", lower_launch, .read = read_launch},
    {"gpu.launch_func",
     "$y { < %c : $tc > } $s:kernel { clusters in ( %7 , %8 , %9 ) } blocks in ( %1 , %2 , %3 ) "
     "threads in ( %4 , %5 , %6 ) { : $T } { dynamic_shared_memory_size %a } { args ( $pb ) } $a",
     lower_launch_func},
    {"gpu.terminator", "$a"},
    {"gpu.return", "$a { *0 : $t0 }"},
    {"gpu.wait", "$y $a", mlir_lower_nothing},
    {"gpu.host_register", "%0 $a : $t0", mlir_lower_nothing},
    {"gpu.host_unregister", "%0 $a : $t0", mlir_lower_nothing},
    {"gpu.set_default_device", "$a %0", mlir_lower_nothing},
    {"gpu.dynamic_shared_memory", "$a : $r", lower_dynamic_shared},
    {"gpu.printf", "$q:format $a { , *0 : $t0 }", lower_printf},
    {"amdgpu.lds_barrier", "$a", lower_barrier},
    {"amdgpu.sched_barrier", "allow =", mlir_lower_nothing, .read = read_hint},
    {0},
};
