/* Runs a program on files in memory. Unlike pipes they never block, and raise no SIGPIPE. */
#include <kernpipe/support.h>

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_FILES = 16 };

/* These return 0, or an errno value. */

static int create_file(const kp_text *contents, int count, int *descriptor)
{
    int low = memfd_create("kernpipe", MFD_CLOEXEC);
    if (low < 0)
        return errno;

    /* Keep clear of the numbers that the child's copies will get. */
    *descriptor = fcntl(low, F_DUPFD_CLOEXEC, count);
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

static int spawn_and_wait(const char *const *arguments, const char *const *environment, int count,
                          const int *descriptors, int32_t *wait_status)
{
    posix_spawn_file_actions_t actions;
    pid_t child;
    int failure = 0;

    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < count && !failure; i++)
        failure = posix_spawn_file_actions_adddup2(&actions, descriptors[i], i);
    if (!failure)
        failure = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments,
                               (char *const *)environment);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        return failure;

    while (waitpid(child, wait_status, 0) < 0) {
        /* The application ignores SIGCHLD or reaps all children. Only the output can tell now. */
        if (errno != EINTR) {
            *wait_status = lseek(descriptors[STDERR_FILENO], 0, SEEK_END) ? W_EXITCODE(1, 0) : 0;
            break;
        }
    }
    return 0;
}

kp_status kp_run_tool(const char *const *arguments, const char *const *environment, uint32_t count,
                      kp_text *const *files, int32_t *wait_status, kp_error **error)
{
    static const char *const empty[] = {NULL};

    if (count <= STDERR_FILENO || count > MOST_FILES)
        return kp_fail(error, KP_ERROR_INVALID, "a tool takes 3 to %d files", MOST_FILES);

    int descriptors[MOST_FILES];
    int failure = 0;

    memset(descriptors, -1, sizeof descriptors);
    for (uint32_t i = 0; i < count && !failure; i++)
        failure = create_file(files[i], (int)count, &descriptors[i]);
    if (!failure)
        failure = spawn_and_wait(arguments, environment ? environment : empty, (int)count,
                                 descriptors, wait_status);
    for (uint32_t i = STDOUT_FILENO; i < count && !failure; i++)
        failure = read_file(descriptors[i], files[i]);
    for (uint32_t i = 0; i < count; i++) {
        if (descriptors[i] >= 0)
            close(descriptors[i]);
    }
    if (failure)
        return kp_fail(error, KP_ERROR_SYSTEM, "cannot run %s: %s", arguments[0],
                       strerror(failure));
    return KP_OK;
}
