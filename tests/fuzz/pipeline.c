/* Pipeline strings. One that is accepted prints as a string that gives the same pipeline. It then
 * runs on a small kernel, since passes read their own options. */
#include "fuzz.h"

#include <kernpipe/pipeline.h>
#include <string.h>

static const char kernel[] =
    "func.func @k(%out: !llvm.ptr<1>, %n: i32) attributes {kp.kernel} {\n"
    "  %zero = arith.constant 0 : i32\n"
    "  %one = arith.constant 1 : i32\n"
    "  %t = \"kp.thread_id\"() {dimension = 0} : () -> i32\n"
    "  %p = llvm.getelementptr %out[%t] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i32\n"
    "  scf.for %i = %zero to %n step %one : i32 {\n"
    "    llvm.store %i, %p : i32, !llvm.ptr<1>\n"
    "    gpu.barrier\n"
    "  }\n"
    "  func.return\n"
    "}\n";

static const kp_target targets[] = {
    {.size = sizeof(kp_target),
     .arch = "blocks",
     .execution = KP_EXECUTION_BLOCKS,
     .subgroup_size = 32,
     .vector_bits = 256,
     .vector_registers = 16,
     .max_block_threads = 1024,
     .max_block = {1024, 1024, 64},
     .max_shared_bytes = 65536,
     .max_private_bytes = 65536},
    {.size = sizeof(kp_target),
     .arch = "groups",
     .features = KP_FEATURE_MANY_THREADS | KP_FEATURE_WIDE_ACCESSES | KP_FEATURE_MERGED_BLOCKS,
     .execution = KP_EXECUTION_UNIFORM_BARRIERS,
     .subgroup_size = 8,
     .max_block_threads = 1024,
     .max_block = {1024, 1024, 64},
     .max_shared_bytes = 65536,
     .max_private_bytes = 65536,
     .max_group_threads = 1024},
};

static void require_reads_back(const kp_pipeline *pipeline)
{
    kp_text *first = kp_text_create();
    kp_text *second = kp_text_create();
    kp_error *error = NULL;
    kp_pipeline *again;

    kp_pipeline_print(pipeline, first);
    require_success(
        kp_pipeline_create(fuzz_context(), NULL, NULL, kp_text_data(first), &again, &error),
        &error);
    kp_pipeline_print(again, second);
    REQUIRE(strcmp(kp_text_data(first), kp_text_data(second)) == 0, kp_text_data(first));
    kp_pipeline_free(again);
    kp_text_free(first);
    kp_text_free(second);
}

static void run(const kp_pipeline *pipeline)
{
    static kp_ir *original;
    kp_error *error = NULL;

    if (!original)
        require_success(kp_ir_parse("kernel", kernel, strlen(kernel), &original, &error), &error);

    kp_ir *ir = kp_ir_clone(original);
    accepted(kp_pipeline_run(pipeline, ir, NULL, &error), &error);
    kp_ir_free(ir);
}

void fuzz_pipeline(const char *data, size_t size)
{
    char *string = memcpy(kp_allocate(size + 1, 1), data, size);
    const kp_target *target = size % 3 < KP_COUNT_OF(targets) ? &targets[size % 3] : NULL;
    kp_error *error = NULL;
    kp_pipeline *pipeline;

    if (accepted(kp_pipeline_create(fuzz_context(), NULL, target, string, &pipeline, &error),
                 &error)) {
        require_reads_back(pipeline);
        run(pipeline);
        kp_pipeline_free(pipeline);
    }
    kp_free(string);
}
