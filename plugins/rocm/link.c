/* lld generates the machine code as well as linking it. It has to be started anyway, and so a fatal
 * error in LLVM's code generator ends that process and not the application. */
#include "../llvm-common/compile.h"
#include "../llvm-common/process.h"
#include "compiler.h"

#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

/* LLVM 22 drops the masks of `(x & 0xffffff) * y + z` in 64 bits if this step finds the product.
 * Instruction selection still finds such products, and gets them right. */
#define NO_EARLY_24_BIT_PRODUCTS "--mllvm=-amdgpu-codegenprepare-mul24=0"

/* Its first error says what is wrong; a request for a bug report and a stack trace may follow. */
static kp_status report_failure(const kp_op *kernel, const process *run, kp_error **error)
{
    static const char label[] = "error: ";
    const char *message = kp_text_data(run->streams[STREAM_DIAGNOSTICS]);
    const char *labelled = strstr(message, label);

    if (WIFSIGNALED(run->wait_status) && !labelled && !strstr(message, "LLVM ERROR"))
        return kp_op_fail(kernel, error, KP_ERROR_INTERNAL,
                          "lld ended with signal %d while it compiled kernel '%s'",
                          WTERMSIG(run->wait_status), kp_op_symbol(kernel));
    if (!*message)
        return kp_op_fail(kernel, error, KP_ERROR_INTERNAL,
                          "lld ended with status %d and gave no code for kernel '%s'",
                          WEXITSTATUS(run->wait_status), kp_op_symbol(kernel));
    if (labelled)
        message = labelled + strlen(label);
    return kp_op_fail(kernel, error, KP_ERROR_UNSUPPORTED, "LLVM cannot compile kernel '%s': %.*s",
                      kp_op_symbol(kernel), (int)strcspn(message, "\n"), message);
}

kp_status rocm_link(const kp_op *kernel, const rocm_target_id *id, const kp_text *bitcode,
                    kp_text *out, kp_error **error)
{
    char *processor = kp_format("--plugin-opt=mcpu=%s", id->processor->name);
    const char *arguments[] = {
        LLD_PATH,
        "-shared",
        "--no-undefined",
        "--threads=1",
        "--lto-newpm-passes=no-op-module",
        "--lto-CGO3",
        NO_EARLY_24_BIT_PRODUCTS,
        processor,
        SOURCE_PATH,
        "-o",
        "-",
        NULL,
    };
    process run = {0};

    for (int i = 0; i < STREAM_COUNT; i++)
        run.streams[i] = kp_text_create();
    kp_text_append(run.streams[STREAM_SOURCE], kp_text_data(bitcode), kp_text_size(bitcode));

    kp_status status = run_process(arguments, &run, error);
    const kp_text *code = run.streams[STREAM_OUTPUT];
    if (status == KP_OK && (run.wait_status || !kp_text_size(code)))
        status = report_failure(kernel, &run, error);
    if (status == KP_OK)
        kp_text_append(out, kp_text_data(code), kp_text_size(code));
    for (int i = 0; i < STREAM_COUNT; i++)
        kp_text_free(run.streams[i]);
    kp_free(processor);
    return status;
}

void rocm_identify(kp_text *key)
{
    struct stat file = {0};

    llvm_identify(key);
    stat(LLD_PATH, &file);
    kp_text_format(key, " lld %lld %lld", (long long)file.st_size, (long long)file.st_mtime);
}
