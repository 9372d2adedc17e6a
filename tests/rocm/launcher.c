/* The launcher on the simulator: each interface, two devices, and a failure of each call in turn.
 * The simulator reads its settings once, so every case has a process of its own. */
#include "../hipsim/runtime/hip.h"
#include "../unit/rig.h"

#include <sys/wait.h>
#include <unistd.h>

/* Goes on only until something fails. */
#define TRY(call) (status = status ? status : (call))

enum { RIGHT, WRONG, REFUSED, NOT_REACHED };
/* Two pieces of the launcher's pinned buffer. */
enum { WORDS = (4 << 20) / 4 + 6, BYTES = 4 * WORDS };

static const char *const functions[] = {
#define HIP_FUNCTION(name, parameters) #name,
#define HIP_CONSTANT(name, value)
#define HIP_LAYOUT(name, value)
#include "../../plugins/rocm/hip.def"
    "hipGetDevicePropertiesR0600",
};

static const char source[] =
    "func.func @note_block(%out: !llvm.ptr<1>) attributes {kp.kernel} {\n"
    "  %id = \"kp.block_id\"() {dimension = 0} : () -> i32\n"
    "  %old = llvm.atomicrmw umax %out, %id monotonic : !llvm.ptr<1>, i32\n"
    "  return\n"
    "}\n";

typedef struct scene {
    rig rig;
    kp_queue *other;
    kp_kernel *kernel;
    kp_buffer *from;
    kp_buffer *to;
    kp_event *start;
    kp_event *end;
    uint32_t *host;
} scene;

static kp_status set_up(scene *s, uint32_t device)
{
    rig *r = &s->rig;
    kp_status status = kp_context_create(NULL, &r->context, &problem);

    s->host = kp_allocate(WORDS, sizeof *s->host);
    for (uint32_t i = 0; i < WORDS; i++)
        s->host[i] = i;
    TRY(kp_device_open(r->context, "rocm", device, &r->device, &problem));
    TRY(kp_module_load_memory(r->context, "note.mlir", source, sizeof source - 1, NULL, &r->module,
                              &problem));
    TRY(kp_kernel_find(r->module, "note_block", &s->kernel, &problem));
    TRY(kp_queue_create(r->device, &r->queue, &problem));
    TRY(kp_queue_create(r->device, &s->other, &problem));
    TRY(kp_buffer_create(r->device, BYTES, &s->from, &problem));
    return TRY(kp_buffer_create(r->device, BYTES, &s->to, &problem));
}

static void tear_down(scene *s)
{
    kp_event_release(s->start);
    kp_event_release(s->end);
    kp_buffer_release(s->from);
    kp_buffer_release(s->to);
    kp_kernel_release(s->kernel);
    kp_queue_release(s->other);
    close_rig(s->rig);
    kp_free(s->host);
}

/* A read that was refused must leave nothing queued that writes to the caller's memory. */
static kp_status read_back(scene *s)
{
    kp_status status = kp_queue_read(s->other, s->to, 0, s->host, BYTES, &problem);

    if (!status)
        return KP_OK;
    s->host[0] = 0;
    kp_queue_finish(s->other, KP_FOREVER, NULL);
    if (s->host[0])
        exit(WRONG);
    return status;
}

static kp_status use_everything(scene *s)
{
    static const uint32_t pattern[] = {0x04030201, 0x08070605};
    kp_queue *queue = s->rig.queue;
    kp_status status = KP_OK;
    uint64_t free_bytes;
    int64_t ns;

    TRY(kp_device_free_memory(s->rig.device, &free_bytes, &problem));
    TRY(kp_queue_write(queue, s->from, 0, s->host, BYTES, &problem));
    TRY(kp_queue_record(queue, &s->start, &problem));
    for (uint32_t size = 1; size <= 8; size *= 2)
        TRY(kp_queue_fill(queue, s->from, UINT64_C(16) * size, 16, pattern, size, &problem));
    TRY(kp_queue_write(queue, s->from, 4, pattern, 4, &problem));
    TRY(kp_queue_launch(queue, s->kernel, LINE(8, 1, KP_BUFFER(s->from)), &problem));
    TRY(kp_queue_record(queue, &s->end, &problem));
    TRY(kp_queue_after(s->other, s->end, &problem));
    TRY(kp_queue_copy(s->other, s->to, 0, s->from, 0, BYTES, &problem));
    TRY(read_back(s));
    TRY(kp_queue_finish(s->other, UINT64_C(60000000000), &problem));
    TRY(kp_queue_finish(queue, KP_FOREVER, &problem));
    return TRY(kp_event_elapsed(s->start, s->end, &ns, &problem));
}

static bool holds_results(const uint32_t *words)
{
    return words[0] == 7 && words[1] == 0x04030201 && words[2] == 2 && words[7] == 0x01010101 &&
           words[11] == 0x02010201 && words[12] == 12 && words[19] == 0x04030201 &&
           words[34] == 0x04030201 && words[35] == 0x08070605 && words[36] == 36 &&
           words[WORDS - 1] == WORDS - 1;
}

static bool all_memory_is_free(void)
{
    size_t free_bytes;
    size_t total;

    return hipMemGetInfo(&free_bytes, &total) || free_bytes == total;
}

static int run_on(uint32_t device)
{
    scene s = {0};
    kp_status status = set_up(&s, device);

    TRY(use_everything(&s));
    bool is_right = status || holds_results(s.host);
    tear_down(&s);
    return !is_right ? WRONG : status ? REFUSED : RIGHT;
}

static int run_plainly(void)
{
    int outcome = run_on(0);

    MUST(outcome == REFUSED);
    return all_memory_is_free() ? outcome : WRONG;
}

static int run_on_second_device(void)
{
    int current = -1;

    MUST(run_on(1) != RIGHT);
    return hipGetDevice(&current) || current != 0 ? WRONG : RIGHT;
}

/* Nothing can be done about a failure to release, or to choose the device for that. */
static int run_with_failure(void)
{
    const char *failure = getenv("HIPSIM_FAIL");

    MUST(!failure);
    int outcome = run_on(strstr(failure, "SetDevice") != NULL);

    if (hipGetLastError() == hipSuccess)
        return outcome == RIGHT ? NOT_REACHED : WRONG;
    if (outcome == REFUSED && !strstr(kp_error_text(problem), "hipErrorUnknown (999)"))
        return WRONG;
    return strstr(failure, "Free") || strstr(failure, "etDevice:") || all_memory_is_free() ? outcome
                                                                                           : WRONG;
}

static int run_out_of_memory(void)
{
    scene s = {0};

    MUST(!failed(set_up(&s, 0), KP_ERROR_NO_MEMORY, "hipMalloc failed with hipErrorOutOfMemory"));
    MUST(kp_buffer_create(s.rig.device, BYTES, &s.from, &problem));
    MUST(kp_buffer_create(s.rig.device, BYTES, &s.to, &problem));
    MUST(use_everything(&s));
    return holds_results(s.host) ? RIGHT : WRONG;
}

static int run_into_fault(void)
{
    scene s = {0};

    MUST(set_up(&s, 0));
    MUST(launch(s.rig, "note_block", LINE(1, 1, KP_BUFFER(s.from))));
    kp_status status = kp_queue_finish(s.rig.queue, KP_FOREVER, &problem);
    tear_down(&s);
    return failed(status, KP_ERROR_KERNEL, "'note_block'") ? RIGHT : WRONG;
}

/* Blocks of 64 go in parts of 2^26 - 1, and the last of 33 parts starts at 2^31 - 32. */
static int run_largest_grid(void)
{
    scene s = {0};

    MUST(set_up(&s, 0));
    kp_buffer *out = zeros(s.rig, 4);
    MUST(launch(s.rig, "note_block", LINE(INT32_MAX, 64, KP_BUFFER(out))));
    return element(s.rig, out, 0) == INT32_MAX - 31 ? RIGHT : WRONG;
}

static int in_child(int (*run)(void), const char *variable, const char *value)
{
    int status;

    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        setenv(variable, value, 1);
        exit(run());
    }
    MUST(child < 0 || waitpid(child, &status, 0) < 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : WRONG;
}

static void fail_each_call(const char *function)
{
    int outcome = RIGHT;
    int call = 0;

    while (outcome == RIGHT || outcome == REFUSED) {
        char *failure = kp_format("%s:%d:%d", function, ++call, hipErrorUnknown);
        setenv("HIPSIM_DEVICES", strcmp(function, "hipSetDevice") ? "1" : "2", 1);
        outcome = in_child(run_with_failure, "HIPSIM_FAIL", failure);
        kp_free(failure);
    }
    tap_ok(outcome == NOT_REACHED && call > 1,
           "a failure of any call of %s gives its cause or the right result", function);
}

int main(void)
{
    setenv("KERNPIPE_HIP_LIBRARY", HIPSIM_PATH, 1);
    tap_ok(in_child(run_plainly, "HIPSIM_VERSION", "5.0") == RIGHT, "HIP 5 works");
    tap_ok(in_child(run_plainly, "HIPSIM_VERSION", "6.3") == RIGHT, "HIP 6 works");
    tap_ok(in_child(run_plainly, "HIPSIM_VERSION", "7.0") == RIGHT, "HIP 7 works");
    tap_ok(in_child(run_plainly, "HIPSIM_ARCH", "gfx942") == RIGHT,
           "a device whose target id has settings works");
    tap_ok(in_child(run_on_second_device, "HIPSIM_DEVICES", "2") == RIGHT,
           "a second device works, and the application's current device stays");
    tap_ok(in_child(run_out_of_memory, "HIPSIM_FAIL", "hipMalloc:1:2") == RIGHT,
           "a device that was out of memory can still be used");
    tap_ok(in_child(run_into_fault, "HIPSIM_FAIL", "hipEventSynchronize:1:700") == RIGHT,
           "a fault names the last kernel");
    tap_ok(in_child(run_largest_grid, "KERNPIPE_HIP_LIBRARY", FIRST_BLOCKS_PATH) == RIGHT,
           "a grid past 2^32 threads goes in parts, which know their first block");
    for (size_t i = 0; i < KP_COUNT_OF(functions); i++) {
        /* It is called only after another has failed. */
        if (strcmp(functions[i], "hipStreamSynchronize") != 0)
            fail_each_call(functions[i]);
    }
    return tap_done();
}
