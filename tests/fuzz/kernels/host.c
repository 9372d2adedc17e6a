/* The right results, from the host's C compiler. The emulator gives it barriers and warps. */
#include "../../conformance/emulator.h"
#include "targets.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static const char prelude[] =
    "#include \"mirror.h\"\n"
    "#include \"emulator.c\"\n"
    "#define KERNEL(name, needs) void name(const u32 *in, u32 *out, int n, int t, int g)\n"
    "#include \"kernels/common.h\"\n";

/* $0 is the compiler, which may be several words. */
static const char command[] =
    "exec $0 -O0 -w -shared -fPIC -Wl,-Bsymbolic -fno-strict-aliasing -ffp-contract=off "
    "-I\"$1/tests/conformance\" -I\"$1/core/include\" -I\"$1/plugin-api\" -x c - -o \"$2\"";

kp_status fuzz_host_compile(const char *compiler, const char *source_folder, const kp_text *kernels,
                            void **library, kp_error **error)
{
    const char *folder = getenv("TMPDIR");
    char *path = kp_format("%s/kernpipe-fuzz-XXXXXX", folder ? folder : "/tmp");
    kp_text *files[] = {kp_text_create(), kp_text_create(), kp_text_create()};
    int file = mkstemp(path);
    int32_t outcome;

    kp_text_format(files[0], "%s%s", prelude, kp_text_data(kernels));
    if (file < 0 || close(file) != 0)
        kp_fail(error, KP_ERROR_SYSTEM, "cannot make %s", path);
    else if (!kp_run_tool(LIST("sh", "-c", command, compiler, source_folder, path),
                          (const char *const *)environ, 3, files, &outcome, error) &&
             (outcome || !(*library = dlopen(path, RTLD_NOW))))
        kp_fail(error, KP_ERROR_SYSTEM, "%s failed: %s", compiler,
                outcome ? kp_text_data(files[2]) : dlerror());
    unlink(path);
    kp_free(path);
    for (size_t i = 0; i < KP_COUNT_OF(files); i++)
        kp_text_free(files[i]);
    return *error ? KP_ERROR_SYSTEM : KP_OK;
}

kp_status fuzz_host_run(void *library, uint64_t seed, const fuzz_launch *launch, uint32_t *out,
                        kp_error **error)
{
    char *name = kp_format("k%" PRIu64, seed);
    __typeof__(emulate) *run = (__typeof__(run))dlsym(library, "emulate");
    struct emulation job = {(host_kernel *)dlsym(library, name),
                            launch->grid,
                            launch->block,
                            standard_input(),
                            out,
                            launch->n,
                            .backwards = seed & 1};

    kp_free(name);
    for (size_t i = 0; i < FUZZ_WORDS; i++)
        out[i] = UNTOUCHED;
    return run(&job) ? KP_OK : kp_fail(error, KP_ERROR_INTERNAL, "its threads wait for ever");
}
