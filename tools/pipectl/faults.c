/* On the host's own processor a kernel's bad access is a signal. This makes it an error. */
#include "run.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

static const int fault_signals[] = {SIGSEGV, SIGBUS};
static struct sigaction earlier[KP_COUNT_OF(fault_signals)];
static char *message;

static void report_fault(int number)
{
    static atomic_flag is_reported = ATOMIC_FLAG_INIT;

    (void)number;
    /* Many threads may fault at once. The first ends the process. */
    while (atomic_flag_test_and_set(&is_reported))
        pause();
    (void)!write(STDERR_FILENO, message, strlen(message));
    _exit(EXIT_FAILED);
}

void catch_faults(const job *work)
{
    const kp_kernel_info *kernel = kp_kernel_describe(work->kernel);
    const struct sigaction action = {.sa_handler = report_fault};
    kp_error *error = NULL;

    kp_fail_at(&error, KP_ERROR_KERNEL, kernel->file, kernel->line, kernel->column,
               "a bad memory access stopped kernel '%s'", kernel->name);
    kp_module_quote(work->module, &error);
    kp_error_add_note(&error, "note: check that its arrays are large enough for this launch");
    kp_error_add_note(&error, "note: --backend check finds the line and the thread");
    message = kp_format("%s\n", kp_error_text(error));
    kp_error_free(error);
    for (size_t i = 0; i < KP_COUNT_OF(fault_signals); i++)
        sigaction(fault_signals[i], &action, &earlier[i]);
}

void stop_catching_faults(void)
{
    for (size_t i = 0; i < KP_COUNT_OF(fault_signals); i++)
        sigaction(fault_signals[i], &earlier[i], NULL);
    kp_free(message);
}
