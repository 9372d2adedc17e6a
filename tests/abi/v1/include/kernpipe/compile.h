/* For tools: a module's IR, compiling with no device present, and what a bundle holds. */
#ifndef KERNPIPE_COMPILE_H
#define KERNPIPE_COMPILE_H

#include <kernpipe/ir.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The IR before any pass. It lives as long as the module; clone it to change it. */
KP_API const kp_ir *kp_module_ir(const kp_module *module);
/* Adds the source line and a caret to an error that has a place in one of the module's files. */
KP_API void kp_module_quote(const kp_module *module, kp_error **error);

/* Makes a kernel with the parameters of `kernel` and fresh copies of its module's variables, whose
 * code is a copy of `ir`: what some passes made of it, for a launch on `target`. Only a backend
 * with KP_BACKEND_CHECKS can run it, in that launch. No other plugin's passes touch it again. With
 * `ir` NULL, the code is the source's. */
KP_API kp_status kp_kernel_from_stage(const kp_kernel *kernel, const kp_ir *ir,
                                      const kp_target *target, kp_kernel **made, kp_error **error);
/* It lives as long as the kernel. */
KP_API kp_module *kp_kernel_module(const kp_kernel *kernel);

typedef struct kp_compile_options {
    uint32_t size;
    uint32_t block[3];          /* the shape to specialise on; zeros leave it open */
    const char *backend;        /* NULL gives a bundle that holds no new binary */
    const char *const *archs;   /* ended by NULL; with none, the backend's default */
    const char *const *kernels; /* ended by NULL; with none, all */
    /* "bundle" (the default), "ir" for the pipeline's result as text, "binary", or one of the
     * backend's formats. */
    const char *format;
} kp_compile_options;

/* Adds the result to `out`. A bundle has the module's IR, the binaries that the module came with,
 * and one for each kernel and architecture. In other formats the results follow one another, and
 * more than one is refused unless they are text. */
KP_API kp_status kp_module_compile(kp_module *module, const kp_compile_options *options,
                                   kp_text *out, kp_error **error);

/* A figure from the emitter, such as a count of registers. */
typedef struct kp_figure {
    uint32_t size;
    const char *name; /* without "report." */
    int64_t value;
} kp_figure;

typedef struct kp_binary_info {
    uint32_t size;
    uint32_t block[3]; /* zeros if it takes any shape */
    const char *backend;
    const char *arch;
    const char *kernel;
    /* "parameter=bits" for each, and "offset" if it reads a global offset, with ':' between. */
    const char *constants;
    uint64_t code_bytes;
    uint64_t shared_bytes;           /* static shared memory */
    uint32_t max_block_threads;      /* 0 if only the device limits it */
    const kp_figure *const *figures; /* ended by NULL */
} kp_binary_info;

/* The format version of the bundle that the module was loaded from, or 0 for a source. */
KP_API uint32_t kp_module_bundle_version(const kp_module *module);
/* That bundle's binaries. They live as long as the module; NULL past the last. */
KP_API const kp_binary_info *kp_module_binary(const kp_module *module, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
