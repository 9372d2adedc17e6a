/* Three backends bring three users of LLVM into one process. Each order of loading runs in a
 * process of its own. Built with HOST_LINKS_LLVM, the host is a fourth, and comes first. */
#include "../unit/rig.h"

#include <sys/wait.h>
#include <unistd.h>

#ifdef HOST_LINKS_LLVM
#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>

static bool host_uses_llvm(void)
{
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargets();
    LLVMInitializeAllTargetMCs();
    LLVMContextRef context = LLVMContextCreate();
    bool works = context && LLVMGetTargetFromName("amdgcn");
    LLVMContextDispose(context);
    return works;
}
#else
static bool host_uses_llvm(void)
{
    return true;
}
#endif

enum { BACKENDS = 3, NO_DEVICE = 77 };

/* IR needs no frontend, which would load LLVM before any backend did. */
static const char source[] =
    "func.func @square(%out: !llvm.ptr<1>, %n: i32) attributes {kp.kernel} {\n"
    "  %square = arith.muli %n, %n : i32\n"
    "  llvm.store %square, %out : i32, !llvm.ptr<1>\n"
    "  return\n"
    "}\n";

static rig open_backend(kp_context *context, const char *backend)
{
    rig r = {.context = context};
    kp_status status = kp_device_open(context, backend, 0, &r.device, &problem);

    if (status == KP_ERROR_NO_DEVICE && strcmp(backend, "vulkan") == 0)
        exit(NO_DEVICE);
    MUST(status);
    MUST(kp_module_load_memory(context, "square.mlir", source, sizeof source - 1, NULL, &r.module,
                               &problem));
    MUST(kp_queue_create(r.device, &r.queue, &problem));
    return r;
}

/* Each block size is a new compilation. */
static bool squares(rig r, uint32_t threads)
{
    kp_buffer *out = zeros(r, sizeof(int32_t));

    MUST(launch(r, "square", LINE(1, threads, KP_BUFFER(out), KP_VALUE(int32_t, 12))));
    bool is_right = element(r, out, 0) == 144;
    kp_buffer_release(out);
    return is_right;
}

static int run_in_order(const char *const *backends)
{
    bool is_right = host_uses_llvm();
    kp_context *context = create_context();
    rig rigs[BACKENDS];

    for (int i = 0; i < BACKENDS; i++) {
        rigs[i] = open_backend(context, backends[i]);
        is_right &= squares(rigs[i], 1);
    }
    for (int i = 0; i < BACKENDS; i++) {
        is_right &= squares(rigs[i], 2);
        rigs[i].context = NULL;
        close_rig(rigs[i]);
    }
    kp_context_release(context);
    return is_right && host_uses_llvm() ? 0 : 1;
}

int main(void)
{
    static const char *const orders[][BACKENDS] = {
        {"cpu", "vulkan", "rocm"}, {"cpu", "rocm", "vulkan"}, {"vulkan", "cpu", "rocm"},
        {"vulkan", "rocm", "cpu"}, {"rocm", "cpu", "vulkan"}, {"rocm", "vulkan", "cpu"},
    };

    setenv("KERNPIPE_HIP_LIBRARY", HIPSIM_PATH, 1);
    for (size_t i = 0; i < KP_COUNT_OF(orders); i++) {
        const char *const *order = orders[i];
        int status;

        fflush(stdout);
        pid_t child = fork();
        if (child == 0)
            exit(run_in_order(order));
        MUST(child < 0 || waitpid(child, &status, 0) < 0);
        bool skips = WIFEXITED(status) && WEXITSTATUS(status) == NO_DEVICE;
        tap_ok(skips || status == 0, "%s, %s, %s%s", order[0], order[1], order[2],
               skips ? " # SKIP no Vulkan device" : "");
    }
    return tap_done();
}
