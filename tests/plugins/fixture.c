/* A plugin for the loader's and the runner's tests. It takes its role from the name of its file,
 * so a test copies it to short.so, future.so and so on. Under any other name it offers a backend
 * of that name. */
#include <dlfcn.h>
#include <kernpipe/plugin.h>
#include <stdio.h>
#include <string.h>

#ifdef WITH_NOTE
KP_PLUGIN_OFFERS("noted", "");
#endif

static kp_status describe(const char *arch, kp_arena *arena, const kp_target **target,
                          kp_error **error)
{
    if (arch && strcmp(arch, "plain") != 0)
        return kp_fail(error, KP_ERROR_INVALID, "unknown architecture '%s'", arch);

    kp_target *made = kp_arena_allocate(arena, 1, sizeof *made);
    *made = (kp_target){
        .size = sizeof *made,
        .arch = "plain",
        .subgroup_size = KP_WARP_SIZE,
        .max_block_threads = 1024,
        .max_block = {1024, 1024, 64},
        .max_shared_bytes = 1 << 16,
        .max_private_bytes = 1 << 16,
    };
    *target = made;
    return KP_OK;
}

static kp_status emit(const kp_target *target, kp_op *kernel, const char *format, kp_text *out,
                      kp_error **error)
{
    (void)error;
    kp_attribute_set_int(kp_op_attributes(kernel), "report.registers", 42);
    kp_text_format(out, "%s of %s for %s\n", format, kp_op_symbol(kernel), target->arch);
    return KP_OK;
}

static kp_outcome do_nothing(kp_step *step, kp_op *function)
{
    (void)step;
    (void)function;
    return KP_UNCHANGED;
}

static kp_outcome stamp(kp_step *step, kp_op *function)
{
    kp_attribute_set_string(kp_op_attributes(function), "test.text", kp_step_option(step, "text"));
    kp_attribute_set_int(kp_op_attributes(function), "test.count",
                         (int64_t)kp_step_number(step, "count"));
    return KP_CHANGED;
}

static kp_outcome lie(kp_step *step, kp_op *function)
{
    (void)step;
    kp_attribute_set_unit(kp_op_attributes(function), "test.lie");
    return KP_UNCHANGED;
}

/* It also says that it changed nothing, as the runner must verify a plugin's pass even then. */
static kp_outcome break_types(kp_step *step, kp_op *function)
{
    (void)step;
    kp_value_set_type(kp_region_argument(kp_op_region(function, 0), 0), KP_I1);
    return KP_UNCHANGED;
}

static kp_outcome refuse(kp_step *step, kp_op *function)
{
    kp_op *first = kp_region_first(kp_op_region(function, 0));
    return kp_step_refuse(step, first, "this device has no %s", kp_op_name(first));
}

static kp_outcome fail_mutely(kp_step *step, kp_op *function)
{
    (void)step;
    (void)function;
    return KP_FAILED;
}

#define PASS(pass_name, run, ...) \
    &(const kp_pass){.size = sizeof(kp_pass), .name = pass_name, .run_function = run, __VA_ARGS__}

static const kp_pass *const tool_passes[] = {
    PASS("stamp", stamp, .options = (const char *const[]){"text=none", "count=1", NULL}),
    PASS("lie", lie),
    PASS("break-types", break_types),
    PASS("refuse", refuse),
    PASS("fail-mutely", fail_mutely),
    NULL,
};

static const kp_pass *const placed_passes[] = {
    PASS("chained", do_nothing, .phase = "simplify", .after = "early"),
    PASS("early", do_nothing, .phase = "simplify", .before = "inline"),
    PASS("late", do_nothing, .phase = "simplify", .after = "inline"),
    PASS("later", do_nothing, .phase = "simplify", .after = "inline"),
    PASS("lowering", do_nothing, .phase = "lower"),
    PASS("lonely", do_nothing, .phase = "tensor", .before = "absent"),
    PASS("elsewhere", do_nothing, .phase = "lower", .backend = "another"),
    NULL,
};

static const kp_pass *const cycle_passes[] = {
    PASS("hen", do_nothing, .phase = "optimize", .after = "egg"),
    PASS("egg", do_nothing, .phase = "optimize", .after = "hen"),
    NULL,
};

static const kp_pass *const usurping_passes[] = {PASS("inline", do_nothing), NULL};
static const kp_pass *const misphased_passes[] = {PASS("lost", do_nothing, .phase = "lunch"), NULL};

static const struct {
    const char *role;
    const kp_pass *const *passes;
} pass_roles[] = {
    {"tools", tool_passes},  {"tools-again", tool_passes}, {"placed", placed_passes},
    {"cycle", cycle_passes}, {"usurper", usurping_passes}, {"misphased", misphased_passes},
};

static char role[64];
static kp_backend backend = {
    .size = sizeof backend,
    .name = role,
    .summary = "A fixture",
    .formats = (const char *const[]){"asm", NULL},
    .describe = describe,
    .emit = emit,
};
static const kp_backend *const backends[] = {&backend, NULL};
static struct {
    kp_plugin today;
    void *tomorrow;
} descriptor = {
    {.size = sizeof(kp_plugin), .abi = KP_PLUGIN_ABI, .name = role, .backends = backends}, role};

static bool plays(const char *name)
{
    return strcmp(role, name) == 0;
}

static void take_role(kp_plugin *plugin)
{
    static const kp_launcher empty_launcher = {.size = sizeof empty_launcher};

    for (size_t i = 0; i < KP_COUNT_OF(pass_roles); i++) {
        if (plays(pass_roles[i].role)) {
            plugin->backends = NULL;
            plugin->passes = pass_roles[i].passes;
        }
    }
    /* What lies past the sizes would be refused if it were read. */
    if (plays("short")) {
        plugin->size = offsetof(kp_plugin, frontends);
        plugin->passes = usurping_passes;
        backend.size = offsetof(kp_backend, launcher);
    }
    if (plays("short") || plays("incomplete"))
        backend.launcher = &empty_launcher;
    if (plays("long"))
        plugin->size = sizeof descriptor;
    if (plays("future"))
        plugin->abi = KP_PLUGIN_ABI + 1;
    if (plays("copycat"))
        backend.name = "short";
    if (plays("package"))
        backend.name = "inside";
}

const kp_plugin *kp_plugin_entry(uint32_t oldest_abi, uint32_t newest_abi)
{
    Dl_info self;

    if (!dladdr(role, &self) || oldest_abi > KP_PLUGIN_ABI || newest_abi < KP_PLUGIN_ABI)
        return NULL;
    const char *name = strrchr(self.dli_fname, '/') + 1;
    (void)snprintf(role, sizeof role, "%.*s", (int)strcspn(name, "."), name);
    take_role(&descriptor.today);
    return plays("declines") ? NULL : &descriptor.today;
}
