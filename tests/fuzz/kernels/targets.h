/* The ways to run a batch of generated kernels. */
#ifndef KP_FUZZ_TARGETS_H
#define KP_FUZZ_TARGETS_H

#include "../../conformance/kernels/layout.h"
#include "generator.h"

#include <kernpipe/compile.h>

enum { FUZZ_WORDS = FUZZ_SLOTS * SLOT_WORDS, FUZZ_VARIANTS = 3 };

typedef struct fuzz_target_info {
    const char *name;
    const char *backend;
    const char *variable; /* of the environment, with its value; or NULL */
    const char *value;
    /* With one, only the core's passes for that architecture run, and the check backend runs their
     * result. That costs a fraction of what LLVM or a driver would. "" is the default one. */
    const char *arch;
} fuzz_target_info;

/* Ended by one with no name. */
extern const fuzz_target_info fuzz_targets[];

typedef struct fuzz_target fuzz_target;

kp_status fuzz_target_open(const fuzz_target_info *info, fuzz_target **target, kp_error **error);
void fuzz_target_close(fuzz_target *target);
/* Gives it the batch, as IR text, which must last until the next. */
void fuzz_target_load(fuzz_target *target, const kp_text *ir);
/* `out` has FUZZ_WORDS words. */
kp_status fuzz_target_run(fuzz_target *target, uint64_t seed, const fuzz_launch *launch,
                          uint32_t *out, kp_error **error);

/* The host's C compiler builds the same text with the conformance suite's emulator. (host.c) */
kp_status fuzz_host_compile(const char *compiler, const char *source_folder, const kp_text *kernels,
                            void **library, kp_error **error);
kp_status fuzz_host_run(void *library, uint64_t seed, const fuzz_launch *launch, uint32_t *out,
                        kp_error **error);

#endif
