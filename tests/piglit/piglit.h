/* A runner for the OpenCL program tests of piglit. docs/opencl.md says how it compares. */
#ifndef KP_PIGLIT_H
#define KP_PIGLIT_H

#include <kernpipe/support.h>

/* One test file. All that it points to is in the arena that it was read into. */
struct program {
    const char *name;        /* the path under piglit's folder */
    const char *source_path; /* stands in messages, and places the includes */
    const char *source;
    const char *build_options;
    bool must_not_build;
    bool needs_images;
};

enum { MAX_ARGUMENTS = 64 };

/* One [test] section, or the build of a program that has none. */
struct test {
    const struct program *program;
    const char *name;
    const char *kernel;
    bool only_builds;
    bool must_differ;
    uint32_t dimensions;
    uint64_t global[3], local[3], offset[3];
    /* By the parameter's index: the text after that index, or NULL. */
    const char *inputs[MAX_ARGUMENTS], *outputs[MAX_ARGUMENTS];
};

/* Adds the file's tests to a growing array. Exits on a file that it cannot understand. */
void read_tests(kp_arena *arena, const char *folder, const char *name, struct test **tests);
char *read_file(kp_arena *arena, const char *path);
/* Cuts the white space off both ends, in place. */
char *trim(char *text);

/* An argument's bytes, or those expected of it. */
struct value {
    const struct element_type *type;
    uint32_t lanes;
    bool is_buffer;
    size_t size;
    unsigned char *bytes; /* NULL for a null pointer or local memory */
    double tolerance;
    bool in_ulps;
};

kp_status parse_value(kp_arena *arena, const char *text, struct value *value, kp_error **error);
kp_status compare_value(const struct value *expected, const unsigned char *got, kp_error **error);

/* An open device, and the program that was built last. */
struct bench {
    kp_context *context;
    kp_device *device;
    const struct program *program;
    kp_module *module;
};

kp_status bench_open(struct bench *bench, const char *backend, uint32_t device, kp_error **error);
void bench_close(struct bench *bench);
/* KP_OK if the test passes. */
kp_status run_test(struct bench *bench, const struct test *test, kp_error **error);

#endif
