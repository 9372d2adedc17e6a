/* pipectl library: lists the kernel library. Other commands load from it through this file. */
#include "pipectl.h"

#include <stdio.h>
#include <string.h>

static const char prefix[] = "library:";
static const char *const kinds[] = {[KP_SETTING_OPTION] = "option",
                                    [KP_SETTING_INTEGER] = "integer",
                                    [KP_SETTING_REAL] = "real",
                                    [KP_SETTING_TUNABLE] = "tunable"};

const char *library_name(const invocation *call)
{
    const char *file = call->operands[0];

    if (strncmp(file, prefix, strlen(prefix)) == 0)
        return file + strlen(prefix);
    return kp_library_accepts(file) ? file : NULL;
}

kp_module_options library_options(const invocation *call, const char *const *settings)
{
    kp_module_options options = source_options(call);

    options.defines = settings;
    options.kernels = option_values(call, &option_kernel);
    return options;
}

/* A command that compiles needs no device, but one that is there tells its compute units. */
int load_from_library(const invocation *call, kp_device *device, const char *const *settings,
                      kp_module **module)
{
    const char *name = option_value(call, &option_backend);
    const char *const *archs = option_values(call, &option_arch);
    kp_module_options options = library_options(call, settings);
    kp_arena *arena = kp_arena_create();
    const kp_target *target = NULL;
    const kp_backend *backend;
    kp_device *opened = NULL;
    kp_error *error = NULL;

    if (!device && !*archs)
        kp_device_open(call->context, name, 0, &opened, name ? NULL : &error);
    const kp_device_info *info =
        device || opened ? kp_device_describe(device ? device : opened) : NULL;
    if (device || (info && !name))
        target = info->target;
    else if (!error && name && !kp_context_backend(call->context, name, &backend, &error))
        backend->describe(*archs, arena, &target, &error);
    if (*archs && archs[1])
        kp_fail(&error, KP_ERROR_INVALID, "a library kernel is made for one --arch at a time");
    if (!error)
        kp_library_load_module(call->context, library_name(call), target,
                               info ? info->compute_units : 0, &options, module, &error);
    if (!error)
        print_warnings(*module);
    kp_device_release(opened);
    kp_arena_free(arena);
    return report_error(error);
}

static json_t *entry_json(const kp_library_entry *entry)
{
    json_t *settings = json_array();

    for (const kp_setting_info *const *each = entry->settings; *each; each++)
        json_array_append_new(
            settings, json_pack("{so ss so so so}", "name", json_text((*each)->name), "kind",
                                kinds[(*each)->kind % KP_COUNT_OF(kinds)], "default",
                                json_text((*each)->default_value), "values",
                                json_texts((*each)->values), "help", json_text((*each)->help)));
    return json_pack("{so so so so}", "name", json_text(entry->name), "summary",
                     json_text(entry->summary), "details", json_text(entry->details), "settings",
                     settings);
}

static void print_entry(const kp_library_entry *entry)
{
    printf("%s%s: %s\n%s\n", prefix, entry->name, entry->summary, entry->details);
    for (const kp_setting_info *const *each = entry->settings; *each; each++) {
        const kp_setting_info *setting = *each;
        printf("  %-8s %-12s %s\n%24sdefault: %s", kinds[setting->kind % KP_COUNT_OF(kinds)],
               setting->name, setting->help, "", setting->default_value);
        for (const char *const *value = setting->values; *value; value++)
            printf("%s %s", value == setting->values ? "; values:" : "", *value);
        printf("\n");
    }
}

static void print_list(const invocation *call, const kp_library_entry *const *entries)
{
    json_t *list = option_value(call, &option_json) ? json_array() : NULL;

    for (; *entries; entries++) {
        if (list)
            json_array_append_new(list, entry_json(*entries));
        else
            printf("%-14s %s\n", (*entries)->name, (*entries)->summary);
    }
    if (list)
        print_json(json_pack("{so}", "kernels", list));
}

static int run_library(const invocation *call)
{
    kp_arena *arena = kp_arena_create();
    const kp_library_entry *const *entries;
    const kp_library_entry *entry;
    kp_error *error = NULL;

    if (!call->operands) {
        if (!kp_library_list(arena, &entries, &error))
            print_list(call, entries);
    } else if (!kp_library_describe(arena,
                                    library_name(call) ? library_name(call) : call->operands[0],
                                    &entry, &error)) {
        if (option_value(call, &option_json))
            print_json(entry_json(entry));
        else
            print_entry(entry);
    }
    kp_arena_free(arena);
    return report_error(error);
}

const command command_library = {
    .name = "library",
    .operands = "[NAME]",
    .summary = "list the library's kernels, or one kernel's settings",
    .details =
        "Other commands take library:NAME as their FILE, and its settings as -DSETTING=VALUE.\n"
        "An integer or a real with the value 'any' is an argument, after the kernel's arrays.",
    .options = (const option_spec *const[]){&option_json, NULL},
    .most_operands = 1,
    .run = run_library,
};
