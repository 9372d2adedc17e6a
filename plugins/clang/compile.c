/* clang's command line for OpenCL C and LLVM IR, what CUDA's shares with it, and the files that its
 * result depends on. */
#include "frontend.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PRELUDE "kernpipe_opencl.h"

/* -O1 makes clang emit the bodies of C's inline functions. No pass of its own runs. */
static const char *const shared_options[] = {
    "-O1",
    "-w",
    "-Wno-parentheses",
    "-fno-caret-diagnostics",
    "-fno-builtin",
    "-fdebug-compilation-dir=.",
    "-o",
    "-",
    NULL,
};

/* Lanes often pass an unset variable to a shuffle. With noundef, LLVM would drop their path. */
static const char *const shared_cc1_options[] = {
    "-disable-llvm-passes",
    "-no-enable-noundef-analysis",
    "-disable-lifetime-markers",
    "-relaxed-aliasing",
    "-sys-header-deps",
    "-header-include-file",
    HEADERS_PATH,
    NULL,
};

static const char *const opencl_options[] = {
    "-cc1",
    "-triple",
    "spir64",
    "-x",
    "cl",
    "-emit-llvm-bc",
    "-disable-free",
    "-disable-llvm-verifier",
    "-ferror-limit",
    "10",
    "-nostdsysteminc",
    "-cl-std=CL3.0",
    "-cl-ext=-__opencl_c_pipes,-__opencl_c_device_enqueue",
    "-cl-kernel-arg-info",
    "-finclude-default-header",
    "-fdeclare-opencl-builtins",
    "-debug-info-kind=line-tables-only",
    "-Wno-incompatible-pointer-types",
    "-Wno-int-conversion",
    "-Wno-implicit-int",
    "-include",
    PRELUDE,
    NULL,
};

/* LLVM's readers may abort on damaged input, so they try it in another process first. */
static const char *const trial_arguments[] = {
    CLANG_PATH,
    "-cc1",
    "-triple",
    "spir64",
    "-x",
    "ir",
    "-emit-llvm-only",
    "-disable-llvm-passes",
    "-disable-llvm-verifier",
    "-disable-free",
    "-w",
    "-fno-caret-diagnostics",
    SOURCE_PATH,
    NULL,
};

static char *find_header_folder(void)
{
    char *path = kp_data_file("include/" PRELUDE);

    path[strlen(path) - strlen("/" PRELUDE)] = '\0';
    return path;
}

/* Where includes are looked for, in order: beside the source, the user's folders, then ours. */
static char **search_folders(const kp_source *source)
{
    const char *slash = strrchr(source->name, '/');
    char **folders = NULL;

    KP_PUSH(folders, slash ? kp_format("%.*s", (int)(slash - source->name) + 1, source->name)
                           : kp_format("."));
    for (const char *const *folder = source->include_folders; *folder; folder++)
        KP_PUSH(folders, kp_format("%s", **folder ? *folder : "."));
    KP_PUSH(folders, find_header_folder());
    return folders;
}

void add_options(const char ***arguments, const char *before, const char *const *options)
{
    for (; *options; options++) {
        if (before)
            KP_PUSH(*arguments, before);
        KP_PUSH(*arguments, *options);
    }
}

/* Users' words are joined to their option: alone, one that starts with @ would name a file of
 * further options. */
void add_joined(const char ***arguments, kp_arena *arena, const char *option, const char *word)
{
    char *joined = kp_format("%s%s", option, word);
    KP_PUSH(*arguments, kp_arena_copy(arena, joined, strlen(joined)));
    kp_free(joined);
}

void add_shared_options(const char ***arguments, const char *before_cc1)
{
    add_options(arguments, NULL, shared_options);
    add_options(arguments, before_cc1, shared_cc1_options);
}

void add_folders(const char ***arguments, kp_arena *arena, char **folders)
{
    size_t last = kp_array_count(folders) - 1;

    for (size_t i = 0; i <= last; i++)
        add_joined(arguments, arena,
                   i == 0      ? "-iquote"
                   : i == last ? "-isystem"
                               : "-I",
                   folders[i]);
    /* Projects are built with -I. and so may name their own headers in angle brackets. */
    add_joined(arguments, arena, "-idirafter", folders[0]);
}

static const char **opencl_command_line(const kp_source *source, char **folders, kp_arena *arena)
{
    const char **arguments = NULL;

    KP_PUSH(arguments, CLANG_PATH);
    add_options(&arguments, NULL, opencl_options);
    add_shared_options(&arguments, NULL);
    if (source->flags & KP_MODULE_FAST_MATH)
        KP_PUSH(arguments, "-D__FAST_RELAXED_MATH__");
    for (const char *const *define = source->defines; *define; define++)
        add_joined(&arguments, arena, "-D", *define);
    add_folders(&arguments, arena, folders);
    KP_PUSH(arguments, SOURCE_PATH);
    KP_PUSH(arguments, NULL);
    return arguments;
}

void add_string_literal(kp_text *out, const char *string)
{
    kp_text_add(out, "\"");
    for (; *string; string++)
        kp_text_format(out, "\\%03o", (unsigned char)*string);
    kp_text_add(out, "\"");
}

/* clang sees a descriptor, so a directive gives the text its name. */
void write_named_source(const kp_source *source, kp_text *out)
{
    size_t skipped = starts_with(source->data, "\xef\xbb\xbf") ? 3 : 0;

    kp_text_add(out, "#line 1 ");
    add_string_literal(out, source->name);
    kp_text_add(out, "\n");
    kp_text_append(out, source->data + skipped, source->data_size - skipped);
}

/* A file that appears in an earlier folder would take this header's place. */
static void add_dependency(kp_text *dependencies, const char *header, char **folders)
{
    kp_text_append(dependencies, header, strlen(header) + 1);
    for (size_t i = 1; i < kp_array_count(folders); i++) {
        if (!starts_with(header, folders[i]))
            continue;
        const char *name = header + strlen(folders[i]);
        for (size_t earlier = 0; earlier < i; earlier++) {
            kp_text_format(dependencies, "%s/%s", folders[earlier], name + (*name == '/'));
            kp_text_append(dependencies, "", 1);
        }
    }
}

/* As dependencies, the tools are watched with no need to load this plugin, and LLVM with it. Most
 * of clang is in a library that lies beside LLVM's, where it is not linked statically. */
void add_tools(kp_text *dependencies)
{
    static const char name[] = "libLLVM";
    Dl_info library;

    kp_text_append(dependencies, CLANG_PATH, sizeof CLANG_PATH);
    if (!dladdr((void *)LLVMContextCreate, &library))
        return;
    const char *path = library.dli_fname;
    const char *file = basename(path);
    kp_text_append(dependencies, path, strlen(path) + 1);
    if (starts_with(file, name))
        kp_text_format(dependencies, "%.*slibclang-cpp%s%c", (int)(file - path), path,
                       file + strlen(name), '\0');
}

/* The list has a path on each line, with backslashes and quotes escaped. */
void add_dependencies(kp_text *dependencies, const char *list, char **folders)
{
    kp_map *seen = kp_map_create();
    kp_text *path = kp_text_create();

    for (; *list; list++) {
        if (*list != '\n') {
            list += *list == '\\' && list[1];
            kp_text_append(path, list, 1);
            continue;
        }
        if (!kp_map_find(seen, kp_text_data(path), kp_text_size(path)))
            add_dependency(dependencies, kp_text_data(path), folders);
        kp_map_insert(seen, kp_text_data(path), kp_text_size(path), seen);
        kp_text_truncate(path, 0);
    }
    kp_text_free(path);
    kp_map_free(seen);
}

static kp_status run_clang(const kp_source *source, const char *const *arguments, process *run,
                           kp_error **error)
{
    kp_status status = strcmp(source->language, "cl") == 0
                           ? run_leniently(source, arguments, run, error)
                           : run_process(arguments, run, error);
    return status == KP_OK && run->wait_status ? report_failed_run(source, run, error) : status;
}

static kp_status compile_opencl(const kp_source *source, char **folders, process *run,
                                kp_error **error)
{
    kp_arena *arena = kp_arena_create();
    const char **arguments = opencl_command_line(source, folders, arena);

    write_named_source(source, run->streams[STREAM_SOURCE]);
    kp_status status = run_clang(source, arguments, run, error);
    if (status == KP_OK && source->dependencies)
        add_dependencies(source->dependencies, kp_text_data(run->streams[STREAM_HEADERS]), folders);
    kp_array_free(arguments);
    kp_arena_free(arena);
    return status;
}

static kp_status compile_text(const kp_source *source, process *run, remarks *out, kp_error **error)
{
    for (const char *const *define = source->defines; *define; define++) {
        if (!**define)
            return kp_fail(error, KP_ERROR_INVALID, "a macro definition is empty");
    }

    char **folders = search_folders(source);
    kp_status status = strcmp(source->language, "cl") == 0
                           ? compile_opencl(source, folders, run, error)
                           : compile_cuda(source, folders, run, out, error);

    for (size_t i = 0; i < kp_array_count(folders); i++)
        kp_free(folders[i]);
    kp_array_free(folders);
    return status;
}

static kp_status try_reading(const kp_source *source, process *run, kp_error **error)
{
    size_t skipped = starts_with(source->data, "\xef\xbb\xbf") ? 3 : 0;
    bool has_magic =
        starts_with(source->data, "BC\xc0\xde") || starts_with(source->data, "\xde\xc0\x17\x0b");

    if (strcmp(source->language, "bc") == 0 && !has_magic)
        return kp_fail_at(error, KP_ERROR_INVALID, source->name, 0, 0, "this is not LLVM bitcode");
    kp_text_append(run->streams[STREAM_SOURCE], source->data + skipped,
                   source->data_size - skipped);
    return run_clang(source, trial_arguments, run, error);
}

kp_status compile_source(const kp_source *source, kp_text *out, remarks *noted, kp_error **error)
{
    bool is_llvm = strcmp(source->language, "ll") == 0 || strcmp(source->language, "bc") == 0;
    process run = {0};

    if (source->dependencies)
        add_tools(source->dependencies);
    for (int i = 0; i < STREAM_COUNT; i++)
        run.streams[i] = kp_text_create();
    kp_status status =
        is_llvm ? try_reading(source, &run, error) : compile_text(source, &run, noted, error);
    const kp_text *code = run.streams[is_llvm ? STREAM_SOURCE : STREAM_BITCODE];
    if (status == KP_OK && !is_llvm && !kp_text_size(code))
        status =
            kp_fail_at(error, KP_ERROR_SYSTEM, source->name, 0, 0, "clang gave no code for it");
    kp_text_append(out, kp_text_data(code), kp_text_size(code));
    for (int i = 0; i < STREAM_COUNT; i++)
        kp_text_free(run.streams[i]);
    return status;
}
