/* Compiles CUDA and HIP: with precompiled headers where they pay, and if the file has errors, again
 * with the parts that have them cut out. */
#include "repair.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define QUICK_PRELUDE "kernpipe_cuda.h"
#define WHOLE_PRELUDE "kernpipe_cuda_all.h"
#define START_MARK "__kp_source_starts"

enum { STREAM_PRECOMPILED = STREAM_SPARE, STREAM_INCLUDES = STREAM_SPARE + 1, MAX_ROUNDS = 16 };
#define PRECOMPILED_PATH "/dev/fd/4"
#define INCLUDES_PATH "/dev/fd/5"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The driver knows where the host's headers are, and compiles in its own process. HIP is read as
 * CUDA too: the NVPTX target keeps launch bounds, and lets inline PTX through to be refused for
 * one kernel only. Debug information gives the parameters' types. The older mangling is one that
 * every C++ runtime can demangle. nvcc takes what the -Wno options allow. */
static const char *const cuda_options[] = {
    "--no-default-config",
    "-fintegrated-cc1",
    "-fno-crash-diagnostics",
    "-x",
    "cuda",
    "--cuda-device-only",
    "--cuda-gpu-arch=sm_70",
    "--cuda-feature=+ptx70",
    "--cuda-path=/dev/null",
    "--rocm-path=/dev/null",
    "-nogpuinc",
    "-nogpulib",
    "-fuse-cuid=none",
    "-emit-llvm",
    "-c",
    "-fsigned-char",
    "-fno-math-errno",
    "-fno-discard-value-names",
    "-fclang-abi-compat=17",
    "-fno-spell-checking",
    "-ferror-limit=500",
    "-ftemplate-backtrace-limit=0",
    "-Wno-c++11-narrowing",
    "-Wno-register",
    "-Wno-dynamic-exception-spec",
    "-Wno-reserved-user-defined-literal",
    "-Wno-missing-template-arg-list-after-template-kw",
    "-Wno-non-pod-varargs",
    "-Wno-return-mismatch",
    "-Wno-invalid-constexpr",
    "-Wno-static-float-init",
    "-Wno-invalid-specialization",
    "-Wno-address-of-temporary",
    "-Xclang",
    "-debug-info-kind=constructor",
    NULL,
};

typedef struct job {
    const kp_source *source;
    char **folders;
    remarks *remarks;
    bool is_hip;
    const char *standard;
    const char *prelude; /* unless there are precompiled headers */
    process run;
} job;

static const char *own_folder(const job *j)
{
    return j->folders[kp_array_count(j->folders) - 1];
}

/* HIP is often kept in .cu files, which then include its header under no condition. */
static bool is_hip(const kp_source *source)
{
    const char *header = strstr(source->data, "hip/hip_runtime.h");
    const char *condition = strstr(source->data, "#if");

    return strcmp(source->language, "hip") == 0 ||
           (strcmp(source->language, "cu") == 0 && header && (!condition || condition > header));
}

/* Our headers need C++17, which takes all but a little of what the older standards do. */
static kp_status read_options(job *j, kp_error **error)
{
    static const char *const years[] = {"03", "98", "0x", "11", "14", "17", "20", "23"};
    enum { FIRST_AS_GIVEN = 5 };

    j->standard = "-std=gnu++17";
    for (const char *const *option = j->source->options; *option; option++) {
        bool is_standard = starts_with(*option, "-std=c++") || starts_with(*option, "-std=gnu++");
        size_t i = 0;

        while (is_standard && i < KP_COUNT_OF(years) &&
               strcmp(strchr(*option, '+') + 2, years[i]) != 0)
            i++;
        if (!is_standard || i == KP_COUNT_OF(years))
            return kp_fail(error, KP_ERROR_INVALID,
                           "'%s' is no option for CUDA or HIP, which take -std=c++03 to -std=c++23",
                           *option);
        j->standard = i < FIRST_AS_GIVEN ? "-std=gnu++17" : *option;
    }
    return KP_OK;
}

static kp_status run_on(job *j, const char *input, const char *const *more, kp_error **error)
{
    kp_arena *arena = j->remarks->arena;
    const char **arguments = NULL;

    KP_PUSH(arguments, CLANG_PATH);
    add_options(&arguments, NULL, cuda_options);
    add_shared_options(&arguments, "-Xclang");
    KP_PUSH(arguments, j->standard);
    if (j->is_hip)
        KP_PUSH(arguments, "-D__HIPCC__");
    if (strcmp(input, SOURCE_PATH) != 0) {
        add_joined(&arguments, arena, "-isystem", own_folder(j));
    } else {
        add_folders(&arguments, arena, j->folders);
        /* With -MG, a missing header is listed and skipped. */
        add_options(&arguments, "-Xclang",
                    WORDS("-MG", "-MT", "includes", "-dependency-file", INCLUDES_PATH));
        add_options(&arguments, "-Xclang",
                    j->prelude ? WORDS("-include", j->prelude)
                               : WORDS("-include-pch", PRECOMPILED_PATH, "-fno-validate-pch"));
    }
    add_options(&arguments, NULL, more);
    add_options(&arguments, NULL, WORDS(input));
    KP_PUSH(arguments, NULL);
    for (int i = STREAM_SOURCE + 1; i < STREAM_COUNT; i++) {
        if (i != STREAM_PRECOMPILED)
            kp_text_truncate(j->run.streams[i], 0);
    }
    kp_status status = run_process(arguments, &j->run, error);
    kp_array_free((void *)arguments);
    return status;
}

static kp_status precompile(job *j, const kp_text *key, kp_error **error)
{
    char *path = kp_format("%s/" WHOLE_PRELUDE, own_folder(j));
    kp_text *paths = kp_text_create();
    kp_text *made = j->run.streams[STREAM_OUTPUT];
    kp_status status = run_on(j, path,
                              WORDS("-fpch-instantiate-templates", "-Xclang", "-emit-pch",
                                    "-Xclang", "-fno-pch-timestamp"),
                              error);

    if (status == KP_OK && j->run.wait_status)
        status = report_failed_run(j->source, &j->run, error);
    if (status == KP_OK && !kp_text_size(made))
        status = kp_fail(error, KP_ERROR_SYSTEM, "clang gave no code for %s", path);
    if (status == KP_OK) {
        add_tools(paths);
        kp_text_append(paths, path, strlen(path) + 1);
        add_dependencies(paths, kp_text_data(j->run.streams[STREAM_HEADERS]), NULL);
        kp_source_remember(j->source, key, made, paths);
        if (j->source->dependencies)
            kp_text_append(j->source->dependencies, kp_text_data(paths), kp_text_size(paths));
        j->run.streams[STREAM_OUTPUT] = j->run.streams[STREAM_PRECOMPILED];
        j->run.streams[STREAM_PRECOMPILED] = made;
    }
    kp_text_free(paths);
    kp_free(path);
    return status;
}

static kp_status use_precompiled_headers(job *j, kp_error **error)
{
    kp_text *headers = j->run.streams[STREAM_PRECOMPILED];
    kp_text *key = kp_text_create();
    kp_status status = KP_OK;

    kp_text_format(key, "%d %s %s", j->is_hip, j->standard, own_folder(j));
    if (!kp_text_size(headers) && !kp_source_recall(j->source, key, headers))
        status = precompile(j, key, error);
    j->prelude = NULL;
    kp_text_free(key);
    return status;
}

/* A guess that the file needs no standard header, and so none that is precompiled. */
static bool seems_plain(const job *j)
{
    static const char *const small_headers[] = {"cuda.h>",
                                                "cuda_runtime.h>",
                                                "cuda_fp16.h>",
                                                "cuda_bf16.h>",
                                                "hip/",
                                                "math.h>",
                                                "cmath>",
                                                "stdint.h>",
                                                "stddef.h>",
                                                "float.h>",
                                                "limits.h>",
                                                "mma.h>",
                                                "device_launch_parameters.h>"};
    const char *text = j->source->data;

    for (const char *at = text; (at = strstr(at, "include <"));) {
        size_t i = 0;
        at += strlen("include <");
        while (i < KP_COUNT_OF(small_headers) && !starts_with(at, small_headers[i]))
            i++;
        if (i == KP_COUNT_OF(small_headers))
            return false;
    }
    return !strstr(text, "cudaMalloc") && !strstr(text, "hipMalloc") && !strstr(text, "main(");
}

/* The macros come after our headers, so that they can neither break them nor outdate them. */
static void write_text(const job *j, const char *start, const char *errors)
{
    kp_text *out = j->run.streams[STREAM_SOURCE];

    kp_text_truncate(out, 0);
    kp_text_format(out, "%s\n#line 1 \"<command line>\"\n", start);
    for (const char *const *define = j->source->defines; *define; define++) {
        int name = (int)strcspn(*define, "=\r\n");
        const char *value = (*define)[name] == '=' ? *define + name + 1 : "1";
        kp_text_format(out, "#undef %.*s\n#define %.*s %.*s\n\n", (int)strcspn(*define, "(=\r\n"),
                       *define, name, *define, (int)strcspn(value, "\r\n"), value);
    }
    kp_text_add(out, "#include <kernpipe_cuda_start.h>\n");
    if (j->remarks->warnings)
        write_implied_headers(errors, out);
    write_named_source(j->source, out);
    write_requests(j->source, j->remarks, out);
}

static kp_status compile_as_written(job *j, kp_error **error)
{
    kp_status status = KP_OK;

    write_text(j, "", "");
    j->prelude = QUICK_PRELUDE;
    if (seems_plain(j)) {
        status = run_on(j, SOURCE_PATH, WORDS("-Wfatal-errors"), error);
        if (status != KP_OK || !j->run.wait_status)
            return status;
    }
    j->prelude = WHOLE_PRELUDE;
    if (j->source->cache)
        status = use_precompiled_headers(j, error);
    return status == KP_OK ? run_on(j, SOURCE_PATH, WORDS("-fshow-column"), error) : status;
}

/* Leaves `text` empty if the preprocessor found an error that no missing header could explain. */
static kp_status preprocess(job *j, const char *errors, kp_text *text, kp_error **error)
{
    write_text(j, START_MARK, errors);
    j->prelude = WHOLE_PRELUDE;

    kp_status status = run_on(j, SOURCE_PATH, WORDS("-E"), error);
    const char *start = strstr(kp_text_data(j->run.streams[STREAM_OUTPUT]), START_MARK);
    const char *problem = kp_text_data(j->run.streams[STREAM_DIAGNOSTICS]);

    if (status != KP_OK || !start || WIFSIGNALED(j->run.wait_status) ||
        (j->run.wait_status && (!j->remarks->warnings || strstr(problem, "fatal error: "))))
        return status;
    if (j->run.wait_status)
        warn_of_preprocessing(j->remarks, problem);
    kp_text_add(text, start + strlen(START_MARK));
    return KP_OK;
}

/* Leaves a failure in the run if the repairs did not help. */
static kp_status compile_repaired(job *j, repair *r, kp_error **error)
{
    kp_status status = preprocess(j, r->first_errors, r->text, error);

    if (status == KP_OK && kp_text_size(r->text))
        status = use_precompiled_headers(j, error);
    j->run.wait_status = W_EXITCODE(1, 0);
    if (status != KP_OK || !kp_text_size(r->text))
        return status;
    repair_text(r, NULL);
    do {
        kp_text_truncate(j->run.streams[STREAM_SOURCE], 0);
        kp_text_append(j->run.streams[STREAM_SOURCE], kp_text_data(r->text), kp_text_size(r->text));
        status = run_on(j, SOURCE_PATH,
                        WORDS("-Xclang", "-fno-diagnostics-use-presumed-location",
                              r->delays_templates ? "-fdelayed-template-parsing" : NULL),
                        error);
    } while (status == KP_OK && j->run.wait_status && r->round < MAX_ROUNDS &&
             repair_text(r, kp_text_data(j->run.streams[STREAM_DIAGNOSTICS])) && !r->fatal);
    return status;
}

static kp_status recover(job *j, kp_error **error)
{
    process first = j->run;
    repair r = {.source = j->source,
                .remarks = j->remarks,
                .first_errors = kp_text_data(first.streams[STREAM_DIAGNOSTICS]),
                .text = kp_text_create(),
                .causes = kp_map_create()};

    j->run.streams[STREAM_DIAGNOSTICS] = kp_text_create();
    kp_status status = compile_repaired(j, &r, error);
    if (status == KP_OK && r.fatal)
        status = report_fault(j->source, r.fatal, error);
    else if (status == KP_OK && j->run.wait_status)
        status = report_failed_run(j->source, &first, error);
    j->remarks->first_errors =
        kp_arena_copy(j->remarks->arena, r.first_errors, strlen(r.first_errors));
    kp_text_free(first.streams[STREAM_DIAGNOSTICS]);
    kp_map_free(r.causes);
    kp_text_free(r.text);
    return status;
}

kp_status compile_cuda(const kp_source *source, char **folders, process *run, remarks *out,
                       kp_error **error)
{
    job j = {.source = source,
             .folders = folders,
             .remarks = out,
             .is_hip = is_hip(source),
             .run = *run};
    kp_status status = read_options(&j, error);

    out->is_cuda = true;
    find_templates(out, source->name, source->data, source->data_size);
    if (status == KP_OK)
        status = compile_as_written(&j, error);
    if (status == KP_OK)
        note_headers(source, folders, kp_text_data(j.run.streams[STREAM_HEADERS]),
                     kp_text_data(j.run.streams[STREAM_INCLUDES]), out);
    if (status == KP_OK && j.run.wait_status)
        status = recover(&j, error);
    for (size_t i = 0; status != KP_OK && i < kp_array_count((void *)out->warnings); i++)
        kp_error_add_note(error, "%s", out->warnings[i]);
    *run = j.run;
    return status;
}
