/* pipectl doctor: tries every plugin, and passes on what it says is missing. */
#include "pipectl.h"

#include <stdio.h>
#include <unistd.h>

enum { THREADS = 48 };
#define PATIENCE_NS UINT64_C(60000000000)

static const char trial_source[] =
    "func.func @trial(%out: !llvm.ptr<1>) attributes {kp.kernel} {\n"
    "  %t = \"kp.thread_id\"() {dimension = 0} : () -> i32\n"
    "  %square = arith.muli %t, %t : i32\n"
    "  %p = llvm.getelementptr %out[%t] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i32\n"
    "  llvm.store %square, %p : i32, !llvm.ptr<1>\n"
    "  return\n"
    "}\n";

typedef struct visit {
    kp_context *context;
    json_t *findings;
    bool has_default_device;
    bool has_fault;
} visit;

/* The verdict is "ok", "absent" or "broken". The remedy may be NULL. */
static void add_finding(visit *v, const char *kind, const char *name, const char *verdict,
                        const char *detail, const char *remedy)
{
    v->has_fault |= verdict[0] == 'b';
    json_array_append_new(v->findings, json_pack("{ss so ss so so}", "kind", kind, "name",
                                                 json_text(name), "verdict", verdict, "detail",
                                                 json_text(detail), "remedy", json_text(remedy)));
}

static void run_trial(kp_context *context, kp_device *device, kp_error **error)
{
    static uint32_t squares[THREADS]; /* a device that hangs may still write them later */
    kp_module *module = NULL;
    kp_kernel *kernel = NULL;
    kp_buffer *buffer = NULL;
    kp_queue *queue = NULL;

    if (!kp_module_load_memory(context, "trial.mlir", trial_source, sizeof trial_source - 1, NULL,
                               &module, error) &&
        !kp_kernel_find(module, NULL, &kernel, error) &&
        !kp_buffer_create(device, sizeof squares, &buffer, error) &&
        !kp_queue_create(device, &queue, error) &&
        !kp_queue_fill(queue, buffer, 0, sizeof squares, "", 1, error) &&
        !kp_queue_launch(
            queue, kernel,
            &(kp_launch){.size = sizeof(kp_launch),
                         .grid = {1},
                         .block = {THREADS},
                         .arguments = (const kp_argument *[]){KP_BUFFER(buffer), NULL}},
            error) &&
        !kp_queue_read(queue, buffer, 0, squares, sizeof squares, error) &&
        kp_queue_finish(queue, PATIENCE_NS, error) == KP_ERROR_TIMEOUT)
        queue = NULL; /* Releasing it would wait for ever. */
    for (uint32_t i = 0; !*error && i < THREADS; i++) {
        if (squares[i] != i * i)
            kp_fail(error, KP_ERROR_INTERNAL, "it gave %u as the square of %u", squares[i], i);
    }
    kp_queue_release(queue);
    kp_buffer_release(buffer);
    kp_kernel_release(kernel);
    kp_module_release(module);
}

static void examine_device(visit *v, const kp_backend *backend, uint32_t index, kp_device *device)
{
    const kp_device_info *info = kp_device_describe(device);
    kp_error *error = NULL;

    run_trial(v->context, device, &error);
    char *detail = kp_format("device %u, %s, %s%s", index, info->name,
                             error ? "fails a small kernel: " : "runs a small kernel",
                             error ? kp_error_message(error) : "");
    add_finding(v, "backend", backend->name, error ? "broken" : "ok", detail,
                error ? backend->remedy : NULL);
    v->has_default_device |= !error && info->rank >= 0;
    kp_free(detail);
    kp_error_free(error);
}

static void examine_backend(visit *v, const kp_backend *backend)
{
    kp_error *error = NULL;
    kp_device *device;
    uint32_t index = 0;

    for (; !kp_device_open(v->context, backend->name, index, &device, &error); index++) {
        examine_device(v, backend, index, device);
        kp_device_release(device);
    }

    bool is_absent = kp_error_status(error) == KP_ERROR_NO_DEVICE;
    if (index == 0 || !is_absent)
        add_finding(v, "backend", backend->name, is_absent ? "absent" : "broken",
                    kp_error_message(error), backend->remedy);
    kp_error_free(error);
}

/* A frontend that finds fault with an empty source has at least been able to look at it. */
static void examine_frontend(visit *v, const kp_frontend *frontend)
{
    kp_module_options options = {.size = sizeof options, .language = frontend->languages[0]};
    kp_text *detail = kp_text_create();
    kp_module *module = NULL;
    kp_error *error = NULL;
    kp_status status =
        kp_module_load_memory(v->context, "empty", "\n", 1, &options, &module, &error);
    bool works = status == KP_OK || status == KP_ERROR_INVALID;

    kp_text_add(detail, works ? "reads" : kp_error_message(error));
    for (const char *const *language = frontend->languages; works && *language; language++)
        kp_text_format(detail, " .%s", *language);
    add_finding(v, "frontend", frontend->name, works ? "ok" : "broken", kp_text_data(detail), NULL);
    kp_text_free(detail);
    kp_module_release(module);
    kp_error_free(error);
}

static void examine_files(visit *v, const kp_inventory *inventory)
{
    char *math = kp_data_file("math.mlir");
    bool has_math = access(math, R_OK) == 0;

    add_finding(v, "data", "math library", has_math ? "ok" : "absent", math,
                has_math ? NULL
                         : "Kernels that call math functions need this file. A build makes it from "
                           "libclc, and the release tarball carries it.");
    kp_free(math);
    for (const char *const *folder = inventory->folders; *folder; folder++)
        add_finding(v, "folder", "plugins", access(*folder, R_OK) == 0 ? "ok" : "absent", *folder,
                    inventory->plugins[0] ? NULL
                                          : "No plugin was found. Install a backend's package, or "
                                            "name its folder in KERNPIPE_PLUGIN_PATH.");
}

static const char *field(const json_t *finding, const char *key)
{
    return json_string_value(json_object_get(finding, key));
}

static void print_findings(const visit *v)
{
    for (size_t i = 0; i < json_array_size(v->findings); i++) {
        const json_t *finding = json_array_get(v->findings, i);
        printf("%-7s %s %s: %s\n", field(finding, "verdict"), field(finding, "kind"),
               field(finding, "name"), field(finding, "detail"));
        if (field(finding, "remedy"))
            printf("        %s\n", field(finding, "remedy"));
    }
    if (!v->has_default_device)
        printf("No device is ready for a run that names no backend.\n");
}

static int run_doctor(const invocation *call)
{
    visit v = {.findings = json_array()};
    kp_context_options options = {.size = sizeof options, .flags = KP_CONTEXT_NO_CACHE};
    kp_error *error = NULL;

    /* A cache hit would hide a missing tool. */
    if (kp_context_create(&options, &v.context, &error))
        return report_error(error);

    const kp_inventory *inventory = kp_context_inventory(v.context);
    for (const kp_plugin_info *const *info = inventory->plugins; *info; info++) {
        const kp_plugin *plugin = (*info)->plugin;
        if (!plugin)
            add_finding(&v, "plugin", (*info)->path, "broken", (*info)->rejection, NULL);
        for (size_t i = 0; plugin && plugin->backends[i]; i++)
            examine_backend(&v, plugin->backends[i]);
        for (size_t i = 0; plugin && plugin->frontends[i]; i++)
            examine_frontend(&v, plugin->frontends[i]);
    }
    examine_files(&v, inventory);
    if (option_value(call, &option_json))
        print_json(json_pack("{sO}", "findings", v.findings));
    else
        print_findings(&v);
    json_decref(v.findings);
    kp_context_release(v.context);
    return v.has_fault ? EXIT_FAILED : v.has_default_device ? EXIT_DONE : EXIT_NO_DEVICE;
}

const command command_doctor = {
    .name = "doctor",
    .operands = "",
    .summary = "try each backend, and say why one has no device and what to install",
    .options = (const option_spec *const[]){&option_json, NULL},
    .run = run_doctor,
};
