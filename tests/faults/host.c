/* What an application may do around the library: fork, set a locale, ignore its children, and run
 * short of memory. */
#include "../unit/rig.h"

#include <locale.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static bool adds(rig r)
{
    kp_buffer *data = zeros(r, sizeof(int32_t) * 64);

    MUST(launch(r, "add", LINE(8, 8, KP_BUFFER(data), KP_VALUE(int32_t, 7))));
    bool is_right = element(r, data, 63) == 7;
    kp_buffer_release(data);
    return is_right;
}

static bool is_refused(kp_status status)
{
    return failed(status, KP_ERROR_INVALID, "before a fork");
}

static bool refuses_inherited(rig r)
{
    kp_buffer *data = zeros(r, sizeof(int32_t));
    kp_kernel *kernel;
    kp_event *event;
    int status;

    MUST(kp_kernel_find(r.module, "add", &kernel, &problem));
    MUST(kp_queue_record(r.queue, &event, &problem));
    if (fork() == 0) {
        const kp_launch *shape = LINE(1, 8, KP_BUFFER(data), KP_VALUE(int32_t, 1));
        rig other;
        kp_buffer *buffer;
        alarm(100);
        bool is_right = is_refused(kp_queue_launch(r.queue, kernel, shape, &problem)) &&
                        is_refused(kp_queue_fill(r.queue, data, 0, 1, "", 1, &problem)) &&
                        is_refused(kp_queue_finish(r.queue, KP_FOREVER, &problem)) &&
                        is_refused(kp_event_wait(event, KP_FOREVER, &problem)) &&
                        is_refused(kp_buffer_create(r.device, 1, &buffer, &problem)) &&
                        is_refused(kp_queue_create(r.device, &other.queue, &problem)) &&
                        is_refused(kp_device_open(r.context, NULL, 0, &other.device, &problem)) &&
                        is_refused(kp_module_load_memory(r.context, "a.mlir", "", 0, NULL,
                                                         &other.module, &problem));
        kp_event_release(event);
        kp_kernel_release(kernel);
        kp_buffer_release(data);
        close_rig(r);
        other = open_rig();
        is_right &= adds(other);
        close_rig(other);
        _exit(!is_right);
    }
    kp_event_release(event);
    kp_kernel_release(kernel);
    kp_buffer_release(data);
    return wait(&status) > 0 && status == 0;
}

static void test_fork(void)
{
    rig r = open_rig();

    tap_ok(
        adds(r) && refuses_inherited(r),
        "a child of fork is refused what it inherits, may release it, and runs on its own context");
    tap_ok(adds(r), "the parent carries on");
    close_rig(r);
}

static void test_no_memory(void)
{
    rig r = open_rig();
    uint64_t size = kp_device_describe(r.device)->max_buffer_bytes;
    struct rlimit usual;
    kp_buffer *buffer;

    getrlimit(RLIMIT_AS, &usual);
    MUST(setrlimit(RLIMIT_AS, &(struct rlimit){size, usual.rlim_max}));
    kp_status status = kp_buffer_create(r.device, size, &buffer, &problem);
    MUST(setrlimit(RLIMIT_AS, &usual));
    tap_ok(failed(status, KP_ERROR_NO_MEMORY, "bytes") && !buffer && adds(r),
           "a buffer that the system refuses is an error, and the device carries on");
    close_rig(r);
}

static void test_ignored_children(void)
{
    static const char broken[] = "kernel void k(global int *p) { *p = nothing; }";
    kp_module *module;

    signal(SIGCHLD, SIG_IGN);
    rig r = open_rig();
    tap_ok(adds(r) && failed(kp_module_load_memory(r.context, "k.cl", broken, strlen(broken), NULL,
                                                   &module, &problem),
                             KP_ERROR_INVALID, "'nothing'"),
           "with SIGCHLD ignored, clang's results and errors still arrive");
    close_rig(r);
    signal(SIGCHLD, SIG_DFL);
}

static void print_to(void *text, const char *printed, size_t size)
{
    kp_text_append(text, printed, size);
}

/* The numbers pass through the frontend, a bundle's text and back, the math library and printf. */
static void test_locale(void)
{
    static const char source[] = "kernel void k(float x) { printf(\"%.2f %.3f %G\", x * 1.5f + "
                                 "0.25f, tanh(x / 5), x / 0); }";
    const char *name = "a locale with a decimal comma changes nothing";
    const char *locale = getenv("KP_TEST_LOCALE");

    if (!locale || !setlocale(LC_ALL, locale) || *localeconv()->decimal_point != ',') {
        if (getenv("CI"))
            tap_ok(false, "there is a locale with a decimal comma");
        else
            tap_skip(name, "there is no such locale");
        return;
    }
    kp_text *printed = kp_text_create();
    kp_text *bundle = kp_text_create();
    kp_context_options options = {.size = sizeof options,
                                  .flags = KP_CONTEXT_NO_CACHE,
                                  .print = print_to,
                                  .print_data = printed};
    rig r;
    MUST(kp_context_create(&options, &r.context, &problem));
    MUST(kp_device_open(r.context, rig_backend(), 0, &r.device, &problem));
    MUST(kp_queue_create(r.device, &r.queue, &problem));
    MUST(kp_module_load_memory(r.context, "K.CL", source, strlen(source), NULL, &r.module,
                               &problem));
    MUST(kp_module_compile(r.module, NULL, bundle, &problem));
    kp_module_release(r.module);
    MUST(kp_module_load_memory(r.context, "k.kpb", kp_text_data(bundle), kp_text_size(bundle), NULL,
                               &r.module, &problem));
    MUST(launch(r, "k", LINE(1, 1, KP_VALUE(float, 2.5F))));
    finish(r);
    tap_ok(strcmp(kp_text_data(printed), "4.00 0.462 INF") == 0 &&
               *localeconv()->decimal_point == ',',
           "%s", name);
    close_rig(r);
    kp_text_free(bundle);
    kp_text_free(printed);
    setlocale(LC_ALL, "C");
}

int main(void)
{
    setenv("KERNPIPE_CPU_THREADS", "4", 1);
    test_fork();
    test_no_memory();
    test_ignored_children();
    test_locale();
    return tap_done();
}
