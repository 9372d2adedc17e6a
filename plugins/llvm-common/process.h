/* Starts one of LLVM's programs, with no shell and an empty environment. */
#ifndef LLVM_COMMON_PROCESS_H
#define LLVM_COMMON_PROCESS_H

#include <kernpipe/support.h>

/* The files of one run, in the order of its descriptors. */
enum {
    STREAM_SOURCE,
    STREAM_OUTPUT,
    STREAM_DIAGNOSTICS,
    STREAM_EXTRA,
    STREAM_SPARE,
    STREAM_COUNT = STREAM_SPARE + 2
};
#define SOURCE_PATH "/dev/fd/0"

typedef struct process {
    kp_text *streams[STREAM_COUNT];
    int wait_status;
} process;

/* Each stream is a file that the program may read or add to. Fails only if it could not run. */
static inline kp_status run_process(const char *const *arguments, process *run, kp_error **error)
{
    return kp_run_tool(arguments, NULL, STREAM_COUNT, run->streams, &run->wait_status, error);
}

#endif
