/* Runs a program on files in memory. Unlike pipes they never block, and raise no SIGPIPE. */
#include <kernpipe/support.h>

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define SECONDS_VARIABLE "KERNPIPE_TOOL_SECONDS"
#define MEMORY_VARIABLE "KERNPIPE_TOOL_MEBIBYTES"

enum { MOST_FILES = 16, LARGEST_LIMIT = 1000000 };

typedef struct tool {
    const char *const *arguments;
    const char *const *environment;
    int descriptors[MOST_FILES];
    int count;
    uint32_t seconds; /* the most that it may take */
    uint32_t mebibytes;
} tool;

/* Those that return an int give 0, or an errno value. */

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

/* The application's threads may block signals, which the child should not inherit. */
static int spawn(const tool *run, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    int failure = 0;

    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < run->count && !failure; i++)
        failure = posix_spawn_file_actions_adddup2(&actions, run->descriptors[i], i);
    if (!failure)
        failure = posix_spawnp(child, run->arguments[0], &actions, &attributes,
                               (char *const *)run->arguments, (char *const *)run->environment);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

static void lower_limit(pid_t child, int resource, rlim_t most)
{
    struct rlimit limit;

    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur <= most)
        return;
    limit.rlim_cur = most;
    prlimit(child, resource, &limit, NULL);
}

static int64_t now_ms(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

/* Waits until the child ends, or kills it. The limit on processor time serves where the application
 * ends first. */
static int supervise(const tool *run, pid_t child)
{
    struct pollfd handle = {(int)syscall(SYS_pidfd_open, child, 0), POLLIN, 0};
    int64_t deadline = now_ms() + (int64_t)run->seconds * 1000;
    int ready;

    lower_limit(child, RLIMIT_DATA, (rlim_t)run->mebibytes << 20);
    lower_limit(child, RLIMIT_FSIZE, (rlim_t)run->mebibytes << 20);
    lower_limit(child, RLIMIT_CPU, (rlim_t)run->seconds + 1);
    lower_limit(child, RLIMIT_CORE, 0);
    if (handle.fd < 0)
        return 0;
    do {
        int64_t left = deadline - now_ms();
        ready = poll(&handle, 1, left > 0 ? (int)left : 0);
    } while (ready < 0 && errno == EINTR);
    if (ready == 0)
        kill(child, SIGKILL);
    close(handle.fd);
    return ready == 0 ? ETIMEDOUT : 0;
}

static int run_child(const tool *run, int32_t *wait_status)
{
    pid_t child;
    int failure = spawn(run, &child);

    if (failure)
        return failure;
    failure = supervise(run, child);
    while (waitpid(child, wait_status, 0) < 0) {
        /* The application ignores SIGCHLD or reaps all children. Only the output can tell now. */
        if (errno != EINTR) {
            bool has_failed = lseek(run->descriptors[STDERR_FILENO], 0, SEEK_END) != 0;
            *wait_status = has_failed ? W_EXITCODE(1, 0) : 0;
            break;
        }
    }
    return failure;
}

static kp_status read_limit(const char *name, uint32_t *limit, kp_error **error)
{
    const char *text = secure_getenv(name);
    char *end;

    if (!text || !*text)
        return KP_OK;
    long number = strtol(text, &end, 10);
    if (*end || number < 1 || number > LARGEST_LIMIT)
        return kp_fail(error, KP_ERROR_INVALID, "%s is '%s', not a number from 1 to %d", name, text,
                       LARGEST_LIMIT);
    *limit = (uint32_t)number;
    return KP_OK;
}

/* LLVM's programs and the C++ runtime say so, and abort. */
static bool ran_out_of_memory(const char *diagnostics)
{
    return strstr(diagnostics, "LLVM ERROR: out of memory") ||
           strstr(diagnostics, "'std::bad_alloc'");
}

static kp_status report(const tool *run, int failure, kp_error **error)
{
    const char *program = run->arguments[0];
    char reason[128];

    if (failure == ETIMEDOUT)
        return kp_fail(error, KP_ERROR_TIMEOUT,
                       "%s was stopped after %u s, the limit that " SECONDS_VARIABLE " sets",
                       program, run->seconds);
    return kp_fail(error, KP_ERROR_SYSTEM, "cannot run %s: %s", program,
                   strerror_r(failure, reason, sizeof reason));
}

kp_status kp_run_tool(const char *const *arguments, const char *const *environment, uint32_t count,
                      kp_text *const *files, int32_t *wait_status, kp_error **error)
{
    static const char *const empty[] = {NULL};
    tool run = {arguments, environment ? environment : empty, .count = (int)count, .seconds = 300,
                .mebibytes = 4096};
    int failure = 0;

    if (count <= STDERR_FILENO || count > MOST_FILES)
        return kp_fail(error, KP_ERROR_INVALID, "a tool takes 3 to %d files", MOST_FILES);
    if (read_limit(SECONDS_VARIABLE, &run.seconds, error) ||
        read_limit(MEMORY_VARIABLE, &run.mebibytes, error))
        return KP_ERROR_INVALID;

    memset(run.descriptors, -1, sizeof run.descriptors);
    for (uint32_t i = 0; i < count && !failure; i++)
        failure = create_file(files[i], run.count, &run.descriptors[i]);
    if (!failure)
        failure = run_child(&run, wait_status);
    for (uint32_t i = STDOUT_FILENO; i < count && !failure; i++)
        failure = read_file(run.descriptors[i], files[i]);
    for (uint32_t i = 0; i < count; i++) {
        if (run.descriptors[i] >= 0)
            close(run.descriptors[i]);
    }
    if (failure)
        return report(&run, failure, error);
    if (*wait_status && ran_out_of_memory(kp_text_data(files[STDERR_FILENO])))
        return kp_fail(error, KP_ERROR_NO_MEMORY,
                       "%s ran out of memory; " MEMORY_VARIABLE " allows it %u MiB", arguments[0],
                       run.mebibytes);
    return KP_OK;
}
