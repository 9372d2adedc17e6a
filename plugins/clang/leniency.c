/* Vendors' OpenCL compilers take much that clang refuses, and real files count on it. Each remedy
 * here answers one of clang's errors, so a file that follows the standard meets none of them. */
#include "frontend.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

/* clang stops after a few errors, so remedies may take several runs to find. */
enum { MAX_RUNS = 64 };

/* Changes of dialect. They can bring new errors, so they are tried last, in each combination. */
enum { SINGLE_CONSTANTS = 1, OLD_VERSION = 2, ALL_DIALECTS = 4 };

/* With these features, only the kernels that use them are refused. */
#define PIPES_AND_QUEUES "#define __KP_PIPES_AND_QUEUES\n"

typedef struct remedy {
    const char *message;
    const char *directives;
} remedy;

static const remedy remedies[] = {
    {"use of undeclared identifier 'intel_sub_group_", "#define __KP_INTEL_SUB_GROUPS\n"},
    {"use of undeclared identifier 'amd_", "#define __KP_AMD_MEDIA_OPS\n"},
    {"cannot be used as the type of a kernel parameter",
     "#define size_t ulong\n#define uintptr_t ulong\n"
     "#define ptrdiff_t long\n#define intptr_t long\n"},
    {"access qualifier can only be used for pipe and image type",
     "#define read_only\n#define write_only\n#define read_write\n"
     "#define __read_only\n#define __write_only\n#define __read_write\n"},
    {"use of undeclared identifier 'asm'", "#define __KP_ASSEMBLY\n"},
    {" constraint '", "#define __KP_ASSEMBLY\n"},
    {"the 'pipe' type qualifier", PIPES_AND_QUEUES},
    {"blocks support disabled", PIPES_AND_QUEUES},
    {"'queue_t'", PIPES_AND_QUEUES},
    {"'ndrange_t'", PIPES_AND_QUEUES},
    {"unknown type name '__forceinline'", "#define __forceinline inline\n"},
    {"unknown type name 'counter32_t'", "typedef volatile global uint *counter32_t;\n"},
    {"call to 'select' is ambiguous", "#define select(a, b, c) __KP_SELECT(a, b, c)\n"},
    {"call to 'atomic_cmpxchg' is ambiguous", "#define atomic_cmpxchg atom_cmpxchg\n"},
    {"call to 'atomic_add' is ambiguous", "#define atomic_add atom_add\n"},
    {"call to 'rotate' is ambiguous", "#define rotate(x, n) __KP_ROTATE(x, n)\n"},
    {"call to 'ldexp' is ambiguous", "#define ldexp(x, n) __KP_CALL_FIRST(ldexp, x, n)\n"},
    {"call to 'pown' is ambiguous", "#define pown(x, n) __KP_CALL_FIRST(pown, x, n)\n"},
    {"call to 'rootn' is ambiguous", "#define rootn(x, n) __KP_CALL_FIRST(rootn, x, n)\n"},
};

/* Built-ins whose arguments all have one type, by the macro that chooses it. */
static const char *const alike_functions[][2] = {
    {"__KP_ANY",
     "min max clamp abs_diff add_sat sub_sat hadd rhadd mad_hi mul_hi mad_sat bitselect"},
    {"__KP_WORD", "mad24 mul24"},
    {"__KP_REAL",
     "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh cospi degrees erf erfc "
     "exp "
     "exp10 exp2 expm1 fabs fdim floor fma fmax fmin fmod hypot isfinite isinf isnan lgamma log "
     "log10 log1p log2 mad mix nextafter pow powr radians remainder rint round rsqrt sign sin sinh "
     "sinpi smoothstep sqrt step tan tanh tgamma trunc"},
};

typedef struct attempt {
    const char *name;
    const char *const *arguments;
    char *named_text; /* a #line directive, then the file */
    kp_text *directives;
    inner_variable *variables;
    missing_cast *casts;
    uint32_t dialect;
} attempt;

static bool add_directives(attempt *a, const char *directives)
{
    if (strstr(kp_text_data(a->directives), directives))
        return false;
    kp_text_add(a->directives, directives);
    return true;
}

static bool mend_ambiguous_calls(attempt *a, const char *errors)
{
    bool added = false;

    for (size_t i = 0; i < KP_COUNT_OF(alike_functions); i++) {
        for (const char *name = alike_functions[i][1]; *name; name += strspn(name, " ")) {
            int length = (int)strcspn(name, " ");
            char *message = kp_format("call to '%.*s' is ambiguous", length, name);
            char *macro = kp_format("#define %.*s(...) __KP_CALL_MIXED(%s, %.*s, __VA_ARGS__)\n",
                                    length, name, alike_functions[i][0], length, name);

            added |= strstr(errors, message) && add_directives(a, macro);
            kp_free(macro);
            kp_free(message);
            name += length;
        }
    }
    return added;
}

/* Reads "FILE:LINE:COLUMN: error: MESSAGE". A variable in another file cannot be rewritten. */
static bool read_inner_variable(const attempt *a, const char *error, inner_variable *found)
{
    static const char *const messages[][2] = {
        {"variables in the local address space can only be",
         "variables in the constant address space can only be"},
        {"non-kernel function variable cannot be declared in local",
         "non-kernel function variable cannot be declared in constant"},
    };
    char *rest;

    if (!starts_with(error, a->name) || error[strlen(a->name)] != ':')
        return false;
    found->at.line = strtoul(error + strlen(a->name) + 1, &rest, 10);
    found->at.column = strtoul(rest + (*rest == ':'), &rest, 10);
    if (!starts_with(rest, ": error: "))
        return false;
    rest += strlen(": error: ");
    for (size_t i = 0; i < KP_COUNT_OF(messages); i++) {
        found->is_constant = starts_with(rest, messages[i][1]);
        if (found->is_constant || starts_with(rest, messages[i][0]))
            return true;
    }
    return false;
}

static bool mend_inner_variables(attempt *a, const char *errors)
{
    size_t before = kp_array_count(a->variables);

    for (; *errors; errors += *errors == '\n') {
        inner_variable found;
        bool is_new = read_inner_variable(a, errors, &found);

        for (size_t i = 0; is_new && i < kp_array_count(a->variables); i++)
            is_new = a->variables[i].at.line != found.at.line ||
                     a->variables[i].at.column != found.at.column;
        if (is_new)
            KP_PUSH(a->variables, found);
        errors += strcspn(errors, "\n");
    }
    return kp_array_count(a->variables) > before;
}

/* They are only hints, so all of them go. */
static bool mend_pragmas(attempt *a, const char *errors)
{
    bool found = false;

    if (!strstr(errors, "loop to follow '#pragma"))
        return false;
    for (char *line = a->named_text; (line = strchr(line, '\n'));) {
        line += strspn(line, "\n \t");
        if (strncmp(line, "#pragma unroll", strlen("#pragma unroll")) == 0) {
            memcpy(line, "#pragma ignore", strlen("#pragma ignore"));
            found = true;
        }
    }
    return found;
}

static bool add_remedies(attempt *a, const char *errors)
{
    bool added = mend_ambiguous_calls(a, errors);

    added |= mend_inner_variables(a, errors);
    added |= mend_pragmas(a, errors);
    for (size_t i = 0; i < KP_COUNT_OF(remedies); i++)
        added |= strstr(errors, remedies[i].message) && add_directives(a, remedies[i].directives);
    return added;
}

static void write_source(const attempt *a, kp_text *out)
{
    size_t heading = strcspn(a->named_text, "\n") + 1;

    kp_text_add(out, "#line 1 \"<kernpipe>\"\n");
    if (a->dialect & SINGLE_CONSTANTS)
        kp_text_add(out, "#define __KP_SINGLE_CONSTANTS\n");
    /* clang keeps these words for itself in every version. */
    if (a->dialect & OLD_VERSION)
        kp_text_add(out, "#define generic __kp_generic\n#define pipe __kp_pipe\n");
    kp_text_format(out, "%s#include <kernpipe_opencl_lenient.h>\n", kp_text_data(a->directives));
    kp_text_append(out, a->named_text, heading);
    write_rewritten(a->named_text + heading, a->variables, a->casts, out);
}

static kp_status run_again(const attempt *a, bool prints_ranges, process *run, kp_error **error)
{
    const char **arguments = NULL;

    for (const char *const *word = a->arguments; *word; word++) {
        bool is_version = strcmp(*word, "-cl-std=CL3.0") == 0;
        KP_PUSH(arguments, is_version && (a->dialect & OLD_VERSION) ? "-cl-std=CL1.2" : *word);
    }
    if (a->dialect & SINGLE_CONSTANTS)
        KP_PUSH(arguments, "-cl-single-precision-constant");
    if (strstr(kp_text_data(a->directives), PIPES_AND_QUEUES))
        KP_PUSH(arguments, "-cl-ext=+__opencl_c_pipes,+__opencl_c_device_enqueue");
    if (prints_ranges) {
        KP_PUSH(arguments, "-fdiagnostics-print-source-range-info");
        KP_PUSH(arguments, "-ferror-limit");
        KP_PUSH(arguments, "0");
    }
    KP_PUSH(arguments, NULL);
    for (int i = 0; i < STREAM_COUNT; i++)
        kp_text_truncate(run->streams[i], 0);
    write_source(a, run->streams[STREAM_SOURCE]);

    kp_status status = run_process(arguments, run, error);
    kp_array_free(arguments);
    return status;
}

static bool mend_conversions(attempt *a, const char *errors)
{
    process trial = {0};

    if (!may_lack_casts(errors))
        return false;
    for (int i = 0; i < STREAM_COUNT; i++)
        trial.streams[i] = kp_text_create();
    bool added =
        run_again(a, true, &trial, NULL) == KP_OK && find_missing_casts(a->name, &trial, &a->casts);
    for (int i = 0; i < STREAM_COUNT; i++)
        kp_text_free(trial.streams[i]);
    return added;
}

static uint32_t next_dialect(uint32_t dialect, const char *errors)
{
    bool may_help = strstr(errors, "scalar operand type has greater rank");
    return may_help && !(dialect & SINGLE_CONSTANTS) ? dialect | SINGLE_CONSTANTS
                                                     : (dialect & OLD_VERSION) + OLD_VERSION;
}

static kp_status run_with_remedies(const char *name, const char *const *arguments, process *run,
                                   kp_error **error)
{
    kp_status status = run_process(arguments, run, error);

    if (status != KP_OK || !run->wait_status || WIFSIGNALED(run->wait_status))
        return status;

    kp_text *errors = run->streams[STREAM_DIAGNOSTICS];
    char *text = kp_format("%s", kp_text_data(run->streams[STREAM_SOURCE]));
    /* A zero byte would cut the copy short. */
    bool is_whole = strlen(text) == kp_text_size(run->streams[STREAM_SOURCE]);
    attempt a = {name, arguments, text, kp_text_create(), NULL, NULL, 0};
    char *own_errors = NULL; /* those that are left in the dialect that was asked for */

    for (int i = 0; is_whole && i < MAX_RUNS && status == KP_OK && run->wait_status; i++) {
        if (!add_remedies(&a, kp_text_data(errors)) &&
            !mend_conversions(&a, kp_text_data(errors))) {
            own_errors = own_errors ? own_errors : kp_format("%s", kp_text_data(errors));
            a.dialect = next_dialect(a.dialect, kp_text_data(errors));
        }
        if (a.dialect >= ALL_DIALECTS)
            break;
        status = run_again(&a, false, run, error);
    }
    if (run->wait_status && own_errors) {
        kp_text_truncate(errors, 0);
        kp_text_add(errors, own_errors);
    }
    kp_free(own_errors);
    for (size_t i = 0; i < kp_array_count(a.casts); i++)
        kp_free(a.casts[i].type);
    kp_array_free(a.casts);
    kp_array_free(a.variables);
    kp_text_free(a.directives);
    kp_free(text);
    return status;
}

kp_status run_leniently(const kp_source *source, const char *const *arguments, process *run,
                        kp_error **error)
{
    const char **all = NULL;
    kp_status status = add_opencl_options(source, arguments, &all, error);

    if (status == KP_OK)
        status = run_with_remedies(source->name, all, run, error);
    kp_array_free(all);
    return status;
}
