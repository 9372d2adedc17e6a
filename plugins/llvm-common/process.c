/* Runs a program on files in memory. Unlike pipes they never block, and raise no SIGPIPE. */
#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* These return 0, or an errno value. */

static int create_file(const kp_text *contents, int *descriptor)
{
    int low = memfd_create("kernpipe", MFD_CLOEXEC);
    if (low < 0)
        return errno;

    /* Keep clear of the numbers that the child's copies will get. */
    *descriptor = fcntl(low, F_DUPFD_CLOEXEC, STREAM_COUNT);
    int failure = *descriptor < 0 ? errno : 0;
    close(low);
    for (size_t done = 0; !failure && done < kp_text_size(contents);) {
        ssize_t written = pwrite(*descriptor, kp_text_data(contents) + done,
                                 kp_text_size(contents) - done, (off_t)done);
        if (written < 0)
            return errno;
        done += (size_t)written;
    }
    return failure;
}

static int read_file(int descriptor, kp_text *contents)
{
    char buffer[16384];
    ssize_t count;

    while ((count = pread(descriptor, buffer, sizeof buffer, (off_t)kp_text_size(contents))) > 0)
        kp_text_append(contents, buffer, (size_t)count);
    return count < 0 ? errno : 0;
}

static int spawn_and_wait(const char *const *arguments, const int *descriptors, int *wait_status)
{
    char *environment[] = {NULL};
    posix_spawn_file_actions_t actions;
    pid_t child;
    int failure = 0;

    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT && !failure; i++)
        failure = posix_spawn_file_actions_adddup2(&actions, descriptors[i], i);
    if (!failure)
        failure = posix_spawn(&child, arguments[0], &actions, NULL, (char *const *)arguments,
                              environment);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        return failure;

    while (waitpid(child, wait_status, 0) < 0) {
        /* The application ignores SIGCHLD or reaps all children. Only the output can tell now. */
        if (errno != EINTR) {
            *wait_status =
                lseek(descriptors[STREAM_DIAGNOSTICS], 0, SEEK_END) ? W_EXITCODE(1, 0) : 0;
            break;
        }
    }
    return 0;
}

kp_status run_process(const char *const *arguments, process *run, kp_error **error)
{
    int descriptors[STREAM_COUNT];
    int failure = 0;

    memset(descriptors, -1, sizeof descriptors);
    for (int i = 0; i < STREAM_COUNT && !failure; i++)
        failure = create_file(run->streams[i], &descriptors[i]);
    if (!failure)
        failure = spawn_and_wait(arguments, descriptors, &run->wait_status);
    for (int i = STREAM_SOURCE + 1; i < STREAM_COUNT && !failure; i++)
        failure = read_file(descriptors[i], run->streams[i]);
    for (int i = 0; i < STREAM_COUNT; i++) {
        if (descriptors[i] >= 0)
            close(descriptors[i]);
    }
    if (failure)
        return kp_fail(error, KP_ERROR_SYSTEM, "cannot run %s: %s", arguments[0],
                       strerror(failure));
    return KP_OK;
}
