/* The options that clBuildProgram takes. */
#include "frontend.h"

#include <string.h>

/* Those that clang is given. */
static const char *const passed[] = {
    "-cl-std=CL1.0",
    "-cl-std=CL1.1",
    "-cl-std=CL1.2",
    "-cl-std=CL2.0",
    "-cl-std=CL3.0",
    "-cl-single-precision-constant",
    "-Werror",
    "-w",
    NULL,
};

/* Those that permit what no backend would gain by, or that ask for what is always done. */
static const char *const idle[] = {
    "-cl-mad-enable",
    "-cl-no-signed-zeros",
    "-cl-finite-math-only",
    "-cl-denorms-are-zero",
    "-cl-strict-aliasing",
    "-cl-kernel-arg-info",
    "-cl-uniform-work-group-size",
    "-cl-no-subgroup-ifp",
    "-cl-opt-disable",
    "-g",
    NULL,
};

static const char *const relaxing[] = {"-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations",
                                       NULL};

static bool has_word(const char *const *words, const char *word)
{
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words != NULL;
}

bool allows_fast_math(const kp_source *source)
{
    return (source->flags & KP_MODULE_FAST_MATH) || has_word(source->options, relaxing[0]) ||
           has_word(source->options, relaxing[1]);
}

kp_status add_opencl_options(const kp_source *source, const char *const *usual,
                             const char ***arguments, kp_error **error)
{
    for (; *usual; usual++) {
        if (strcmp(*usual, "-w") != 0 || !has_word(source->options, "-Werror"))
            KP_PUSH(*arguments, *usual);
    }
    for (const char *const *option = source->options; *option; option++) {
        /* A vendor's hints, such as -cl-nv-maxrregcount=32, are about its own code generator. */
        bool is_vendors = starts_with(*option, "-cl-nv-") || starts_with(*option, "-cl-intel-");

        if (has_word(passed, *option))
            KP_PUSH(*arguments, *option);
        else if (!is_vendors && !has_word(idle, *option) && !has_word(relaxing, *option))
            return kp_fail_at(error, KP_ERROR_INVALID, source->name, 0, 0,
                              "the option '%s' is not supported for OpenCL C", *option);
    }
    if (has_word(source->options, relaxing[0]))
        KP_PUSH(*arguments, "-D__FAST_RELAXED_MATH__");
    KP_PUSH(*arguments, NULL);
    return KP_OK;
}
