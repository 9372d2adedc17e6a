/* The commands that list what is installed: backends, passes and pipeline. */
#include "pipectl.h"

#include <stdio.h>
#include <string.h>

static const char *owner_name(const kp_pass_info *info)
{
    return info->owner ? info->owner->plugin->name : "core";
}

static void print_words(const char *label, const char *const *words)
{
    if (!words || !*words)
        return;
    printf("%s", label);
    for (; *words; words++)
        printf(" %s", *words);
    printf("\n");
}

static json_t *backend_json(const kp_backend *backend, const kp_plugin_info *info)
{
    return json_pack("{s:s, s:o, s:o, s:b, s:s, s:o}", "name", backend->name, "summary",
                     json_text(backend->summary), "formats", json_texts(backend->formats),
                     "launches", backend->launcher != NULL, "plugin", info->plugin->name, "path",
                     json_text(info->path));
}

static json_t *frontend_json(const kp_frontend *frontend, const kp_plugin_info *info)
{
    return json_pack("{s:s, s:o, s:s, s:o}", "name", frontend->name, "languages",
                     json_texts(frontend->languages), "plugin", info->plugin->name, "path",
                     json_text(info->path));
}

static json_t *pass_json(const kp_pass *pass, const char *owner)
{
    return json_pack("{s:s, s:o, s:s, s:o, s:o, s:o, s:o, s:o}", "name", pass->name, "summary",
                     json_text(pass->summary), "owner", owner, "options", json_texts(pass->options),
                     "phase", json_text(pass->phase), "before", json_text(pass->before), "after",
                     json_text(pass->after), "backend", json_text(pass->backend));
}

json_t *plugin_json(const kp_plugin_info *info)
{
    const kp_plugin *plugin = info->plugin;
    json_t *backends = json_array();
    json_t *frontends = json_array();
    json_t *passes = json_array();

    for (size_t i = 0; plugin->backends[i]; i++)
        json_array_append_new(backends, backend_json(plugin->backends[i], info));
    for (size_t i = 0; plugin->frontends[i]; i++)
        json_array_append_new(frontends, frontend_json(plugin->frontends[i], info));
    for (size_t i = 0; plugin->passes[i]; i++)
        json_array_append_new(passes, pass_json(plugin->passes[i], plugin->name));
    return json_pack("{s:s, s:o, s:i, s:o, s:s, s:o, s:o, s:o}", "name", plugin->name, "version",
                     json_text(plugin->version), "abi", (int)plugin->abi, "path",
                     json_text(info->path), "build_id", info->build_id, "backends", backends,
                     "frontends", frontends, "passes", passes);
}

static void print_pass(const kp_pass *pass, const char *owner)
{
    printf("%-20s %-8s %s\n", pass->name, owner, pass->summary);
    print_words("                              options:", pass->options);
    if (!pass->phase)
        return;
    printf("%30sphase: %s", "", pass->phase);
    if (pass->before || pass->after)
        printf(", %s %s", pass->before ? "before" : "after",
               pass->before ? pass->before : pass->after);
    if (pass->backend)
        printf(", for backend %s", pass->backend);
    printf("\n");
}

void print_plugin(const kp_plugin_info *info)
{
    const kp_plugin *plugin = info->plugin;

    printf("plugin %s %s\n  path: %s\n  ABI: %u\n  build id: %s\n", plugin->name, plugin->version,
           info->path, plugin->abi, info->build_id);
    for (const kp_backend *const *backend = plugin->backends; *backend; backend++) {
        printf("backend %s: %s%s\n", (*backend)->name, (*backend)->summary,
               (*backend)->launcher ? "" : " (compiles only)");
        print_words("  formats:", (*backend)->formats);
    }
    for (const kp_frontend *const *frontend = plugin->frontends; *frontend; frontend++) {
        printf("frontend %s\n", (*frontend)->name);
        print_words("  languages:", (*frontend)->languages);
    }
    for (const kp_pass *const *pass = plugin->passes; *pass; pass++) {
        printf("pass %s: %s\n", (*pass)->name, (*pass)->summary);
        print_words("  options:", (*pass)->options);
        if ((*pass)->phase)
            printf("  phase: %s\n", (*pass)->phase);
    }
}

json_t *rejections_json(const kp_inventory *inventory)
{
    json_t *rejected = json_array();

    for (const kp_plugin_info *const *info = inventory->plugins; *info; info++)
        if ((*info)->rejection)
            json_array_append_new(rejected,
                                  json_pack("{s:o, s:o}", "path", json_text((*info)->path),
                                            "reason", json_text((*info)->rejection)));
    return rejected;
}

void print_rejections(const kp_inventory *inventory)
{
    for (const kp_plugin_info *const *info = inventory->plugins; *info; info++)
        if ((*info)->rejection)
            printf("rejected %s: %s\n", (*info)->path, (*info)->rejection);
}

static json_t *backends_json(const kp_inventory *inventory)
{
    json_t *backends = json_array();
    json_t *frontends = json_array();
    json_t *plugins = json_array();

    for (const kp_plugin_info *const *info = inventory->plugins; *info; info++) {
        if (!(*info)->plugin)
            continue;
        json_t *plugin = plugin_json(*info);
        json_array_extend(backends, json_object_get(plugin, "backends"));
        json_array_extend(frontends, json_object_get(plugin, "frontends"));
        json_array_append_new(plugins, plugin);
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "backends", backends, "frontends", frontends,
                     "plugins", plugins, "rejected", rejections_json(inventory), "folders",
                     json_texts(inventory->folders));
}

static int list_backends(const invocation *call)
{
    const kp_inventory *inventory = kp_context_inventory(call->context);
    bool has_backend = false;

    if (option_value(call, &option_json)) {
        print_json(backends_json(inventory));
        return EXIT_DONE;
    }
    for (const kp_plugin_info *const *info = inventory->plugins; *info; info++) {
        const kp_plugin *plugin = (*info)->plugin;
        for (size_t i = 0; plugin && plugin->backends[i]; i++, has_backend = true)
            printf("%-10s %s\n%11s%s\n", plugin->backends[i]->name, plugin->backends[i]->summary,
                   "", (*info)->path);
    }
    if (!has_backend)
        printf("no backend is installed\n");
    printf("\n");
    for (const kp_plugin_info *const *info = inventory->plugins; *info; info++) {
        const kp_plugin *plugin = (*info)->plugin;
        for (size_t i = 0; plugin && plugin->frontends[i]; i++) {
            printf("frontend %s", plugin->frontends[i]->name);
            print_words(" reads", plugin->frontends[i]->languages);
        }
    }
    for (const char *const *folder = inventory->folders; *folder; folder++)
        printf("searched %s\n", *folder);
    print_rejections(inventory);
    return EXIT_DONE;
}

static int list_passes(const invocation *call)
{
    const kp_inventory *inventory = kp_context_inventory(call->context);

    if (option_value(call, &option_json)) {
        json_t *passes = json_array();
        for (const kp_pass_info *const *info = inventory->passes; *info; info++)
            json_array_append_new(passes, pass_json((*info)->pass, owner_name(*info)));
        print_json(
            json_pack("{s:o, s:o}", "passes", passes, "rejected", rejections_json(inventory)));
        return EXIT_DONE;
    }
    for (const kp_pass_info *const *info = inventory->passes; *info; info++)
        print_pass((*info)->pass, owner_name(*info));
    print_rejections(inventory);
    return EXIT_DONE;
}

static const option_spec option_string = {"string", 0, NULL,
                                          "print only the string that --passes takes"};

static json_t *stages_json(const kp_pipeline *pipeline)
{
    json_t *stages = json_array();
    const kp_stage_info *stage;

    for (uint32_t i = 0; (stage = kp_pipeline_stage(pipeline, i)); i++)
        json_array_append_new(stages,
                              json_pack("{s:s, s:o, s:s, s:o}", "name", stage->pass->pass->name,
                                        "phase", json_text(stage->phase), "owner",
                                        owner_name(stage->pass), "text", json_text(stage->text)));
    return stages;
}

static void print_pipeline(const invocation *call, const kp_pipeline *pipeline)
{
    kp_text *string = kp_text_create();
    const kp_stage_info *stage;

    kp_pipeline_print(pipeline, string);
    if (option_value(call, &option_json)) {
        print_json(json_pack("{s:o, s:o, s:o}", "backend",
                             json_text(option_value(call, &option_backend)), "string",
                             json_text(kp_text_data(string)), "passes", stages_json(pipeline)));
    } else if (option_value(call, &option_string)) {
        printf("%s\n", kp_text_data(string));
    } else {
        for (uint32_t i = 0; (stage = kp_pipeline_stage(pipeline, i)); i++)
            printf("%3u  %-9s %-8s %s\n", i + 1, stage->phase ? stage->phase : "-",
                   owner_name(stage->pass), stage->text);
    }
    kp_text_free(string);
}

static int show_pipeline(const invocation *call)
{
    if (!option_value(call, &option_backend) && !option_value(call, &option_passes))
        return usage_error(call->command, "'pipeline' needs --backend or --passes");

    kp_arena *arena = kp_arena_create();
    kp_pipeline *pipeline = NULL;
    int status = create_pipeline(call, option_value(call, &option_kernel), arena, &pipeline);
    if (!status)
        print_pipeline(call, pipeline);
    kp_pipeline_free(pipeline);
    kp_arena_free(arena);
    return status;
}

static const option_spec *const listing_options[] = {&option_json, NULL};

const command command_backends = {
    .name = "backends",
    .operands = "",
    .summary = "list the backends and frontends, and each rejected plugin",
    .options = listing_options,
    .run = list_backends,
};

const command command_passes = {
    .name = "passes",
    .operands = "",
    .summary = "list the passes, with their owners and options",
    .options = listing_options,
    .run = list_passes,
};

const command command_pipeline = {
    .name = "pipeline",
    .operands = "",
    .summary = "list a backend's passes in order, with phase and owner",
    .options = (const option_spec *const[]){&option_backend, &option_arch, KERNEL_OPTIONS,
                                            &option_block, &option_passes, &option_raise,
                                            &option_string, &option_json, NULL},
    .run = show_pipeline,
};
