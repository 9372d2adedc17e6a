/* Finds the math library, and parses the few parts of it that a kernel needs. In the file, a line
 * "// @NAME" stands before each function and table. */
#include "math/library.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define MARK "\n// @"

struct kp_math_library {
    char *path;
    char *text;
    size_t size;
    kp_map *functions; /* by name */
    kp_ir **modules;   /* one for each of those */
};

kp_status kp_math_library_open(const kp_op *user, kp_math_library **library, kp_error **error)
{
    char *path = kp_data_file("math.mlir");
    int file = open(path, O_RDONLY | O_CLOEXEC);
    struct stat facts;
    void *text = MAP_FAILED;

    if (file >= 0 && fstat(file, &facts) == 0)
        text = mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    int cause = errno;
    if (file >= 0)
        close(file);
    if (text == MAP_FAILED) {
        kp_op_fail(user, error, KP_ERROR_SYSTEM, "cannot read the math library %s: %s", path,
                   strerror(cause));
        kp_free(path);
        return KP_ERROR_SYSTEM;
    }
    *library = kp_allocate(1, sizeof **library);
    **library = (kp_math_library){path, text, (size_t)facts.st_size, kp_map_create(), NULL};
    return KP_OK;
}

void kp_math_library_close(kp_math_library *library)
{
    if (!library)
        return;
    for (size_t i = 0; i < kp_array_count(library->modules); i++)
        kp_ir_free(library->modules[i]);
    kp_array_free((void *)library->modules);
    kp_map_free(library->functions);
    munmap(library->text, library->size);
    kp_free(library->path);
    kp_free(library);
}

/* Adds the text of a function or table, unless `out` has it already. */
static bool add_part(const kp_math_library *library, const char *name, size_t size, kp_text *out)
{
    char *mark = kp_format(MARK "%.*s\n", (int)size, name);
    bool is_there = strstr(kp_text_data(out), mark) != NULL;
    const char *start = is_there ? NULL : memmem(library->text, library->size, mark, strlen(mark));

    kp_free(mark);
    if (!start)
        return is_there;
    size_t left = library->size - (size_t)(start - library->text);
    const char *end = memmem(start + 1, left - 1, MARK, strlen(MARK));
    kp_text_append(out, start, end ? (size_t)(end - start) : left);
    return true;
}

/* A table that the file lacks is left for the parser to report. */
static void add_tables(const kp_math_library *library, kp_text *text)
{
    size_t function_size = kp_text_size(text);

    for (size_t at = strcspn(kp_text_data(text), "@"); at < function_size;) {
        const char *name = kp_text_data(text) + at + 1;
        size_t size = strcspn(name, " \n(){},:>");
        at += 1 + strcspn(name, "@");
        add_part(library, name, size, text);
    }
}

static bool forget_location(kp_op *op, void *data)
{
    (void)data;
    op->location = 0;
    return false;
}

/* Returns what is wrong with the function, or NULL. */
static const char *prepare(kp_op *function)
{
    if (!function || function->kind != KP_OP_FUNCTION || !function->regions[0]->first)
        return "it has no body";
    kp_region_walk(function->parent, forget_location, NULL);
    kp_guard_costly_arms(function->regions[0]);
    return kp_bound_table_reads(function->regions[0]) ? NULL : "it may read outside its tables";
}

static kp_op *parse_function(kp_math_library *library, const char *name, kp_text *text,
                             const kp_op *user, kp_error **error)
{
    kp_error *cause = NULL;
    kp_ir *ir = NULL;
    kp_op *function = NULL;

    add_tables(library, text);
    if (kp_ir_parse(library->path, kp_text_data(text), kp_text_size(text), &ir, &cause) == KP_OK) {
        KP_PUSH(library->modules, ir);
        function = kp_ir_find(ir, name);
    }
    const char *fault = cause ? kp_error_message(cause) : prepare(function);
    if (fault)
        kp_op_fail(user, error, KP_ERROR_INTERNAL, "'%s' is damaged in the math library %s: %s",
                   name, library->path, fault);
    kp_error_free(cause);
    return fault ? NULL : function;
}

const kp_op *kp_math_library_load(kp_math_library *library, const char *name, const kp_op *user,
                                  kp_error **error)
{
    kp_op *function = kp_map_find(library->functions, name, strlen(name));

    if (function)
        return function;
    kp_text *text = kp_text_create();
    if (add_part(library, name, strlen(name), text))
        function = parse_function(library, name, text, user, error);
    else
        kp_op_fail(user, error, KP_ERROR_UNSUPPORTED, "the math library %s has no function '%s'",
                   library->path, name);
    kp_text_free(text);
    kp_map_insert(library->functions, name, strlen(name), function);
    return function;
}
