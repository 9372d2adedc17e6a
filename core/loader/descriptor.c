/* Loads one plugin, checks its descriptor, and copies that into structs of this release's sizes. */
#include "loader/descriptor.h"

#include "passes/passes.h"
#include "runtime/host_launcher.h"

#include <dlfcn.h>
#include <string.h>

enum { OLDEST_ABI = 1 };

const char *const kp_phases[] = {"simplify", "raise", "tensor", "optimize",
                                 "legalize", "lower", NULL};

const kp_pass *const kp_core_passes[] = {
#define PASS(name) &kp_pass_##name,
#include "passes/passes.def"
#undef PASS
    NULL,
};

#define REFUSE(...) (kp_fail(error, KP_ERROR_INVALID, __VA_ARGS__), KP_ERROR_INVALID)

bool kp_words_hold(const char *words, const char *word)
{
    while (*words) {
        size_t length = strcspn(words, " ");
        if (length == strlen(word) && memcmp(words, word, length) == 0)
            return true;
        words += length + strspn(words + length, " ");
    }
    return false;
}

int kp_list_find(const char *const *list, const char *name)
{
    for (int i = 0; list && list[i]; i++)
        if (strcmp(list[i], name) == 0)
            return i;
    return -1;
}

size_t kp_name_length(const char *text)
{
    return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-");
}

const kp_backend *kp_plugin_backend(const kp_plugin *plugin, const char *name)
{
    const kp_backend *const *backend = plugin->backends;
    while (*backend && strcmp((*backend)->name, name) != 0)
        backend++;
    return *backend;
}

const kp_frontend *kp_plugin_reader(const kp_plugin *plugin, const char *language)
{
    const kp_frontend *const *frontend = plugin->frontends;
    while (*frontend && kp_list_find((*frontend)->languages, language) < 0)
        frontend++;
    return *frontend;
}

const kp_pass *kp_passes_find(const kp_pass *const *passes, const char *name)
{
    while (*passes && strcmp((*passes)->name, name) != 0)
        passes++;
    return *passes;
}

/* Copies the whole fields that both sides know. The rest stay zero. */
static void *widen(kp_arena *arena, const void *original, uint32_t size)
{
    uint32_t *copy = kp_arena_allocate(arena, 1, size);
    uint32_t given = *(const uint32_t *)original;

    memcpy(copy, original, given < size ? given - given % sizeof(void *) : size);
    *copy = size;
    return copy;
}

/* Returns a zeroed list with room for as many entries as `list`, and for its end. */
static void *list_like(kp_arena *arena, const void *list)
{
    const void *const *entries = (const void *const *)list;
    size_t count = 0;

    while (entries && entries[count])
        count++;
    return kp_arena_allocate(arena, count + 1, sizeof(void *));
}

static kp_status check_name(const char *what, const char *name, kp_error **error)
{
    if (!name || !*name)
        return REFUSE("a %s has no name", what);
    if (name[kp_name_length(name)])
        return REFUSE("the %s name '%s' is not made of letters, digits, '-', '_' and '.'", what,
                      name);
    return KP_OK;
}

static const char *missing_function(const kp_backend *backend)
{
#define REQUIRE(owner, field) \
    if (!(owner)->field)      \
    return #field
    const kp_launcher *launcher = backend->launcher;

    REQUIRE(backend, describe);
    REQUIRE(backend, emit);
    if (backend->runner) {
        REQUIRE(backend->runner, load);
        REQUIRE(backend->runner, unload);
        REQUIRE(backend->runner, run);
        return NULL;
    }
    if (!launcher)
        return NULL;
    REQUIRE(launcher, driver_open);
    REQUIRE(launcher, driver_close);
    REQUIRE(launcher, device_open);
    REQUIRE(launcher, device_close);
    REQUIRE(launcher, memory_create);
    REQUIRE(launcher, memory_destroy);
    REQUIRE(launcher, memory_available);
    REQUIRE(launcher, program_load);
    REQUIRE(launcher, program_destroy);
    REQUIRE(launcher, queue_create);
    REQUIRE(launcher, queue_destroy);
    REQUIRE(launcher, queue_dispatch);
    REQUIRE(launcher, queue_write);
    REQUIRE(launcher, queue_read);
    REQUIRE(launcher, queue_copy);
    REQUIRE(launcher, queue_fill);
    REQUIRE(launcher, queue_record);
    REQUIRE(launcher, queue_after);
    REQUIRE(launcher, event_wait);
    REQUIRE(launcher, event_elapsed);
    REQUIRE(launcher, event_destroy);
    return NULL;
#undef REQUIRE
}

static const char *const no_strings[] = {NULL};

static kp_status copy_backends(kp_plugin *plugin, kp_arena *arena, kp_error **error)
{
    const kp_backend *const *originals = plugin->backends;
    const kp_backend **copies = (const kp_backend **)list_like(arena, (const void *)originals);

    plugin->backends = copies;
    for (size_t i = 0; originals && originals[i]; i++) {
        kp_backend *backend = widen(arena, originals[i], sizeof *backend);
        if (backend->launcher)
            backend->launcher = widen(arena, backend->launcher, sizeof(kp_launcher));
        backend->summary = backend->summary ? backend->summary : "";
        backend->formats = backend->formats ? backend->formats : no_strings;
        if (check_name("backend", backend->name, error))
            return KP_ERROR_INVALID;
        if (backend->runner && backend->launcher)
            return REFUSE("backend '%s' has both a launcher and a runner", backend->name);
        if (backend->runner) {
            backend->runner = widen(arena, backend->runner, sizeof(kp_host_runner));
            backend->launcher = &kp_host_launcher;
        }
        if (missing_function(backend))
            return REFUSE("backend '%s' lacks the function %s", backend->name,
                          missing_function(backend));
        if (kp_plugin_backend(plugin, backend->name))
            return REFUSE("it has two backends named '%s'", backend->name);
        copies[i] = backend;
    }
    return KP_OK;
}

static kp_status copy_frontends(kp_plugin *plugin, kp_arena *arena, kp_error **error)
{
    const kp_frontend *const *originals = plugin->frontends;
    const kp_frontend **copies = (const kp_frontend **)list_like(arena, (const void *)originals);

    plugin->frontends = copies;
    for (size_t i = 0; originals && originals[i]; i++) {
        kp_frontend *frontend = widen(arena, originals[i], sizeof *frontend);
        if (check_name("frontend", frontend->name, error))
            return KP_ERROR_INVALID;
        if (!frontend->languages || !frontend->languages[0])
            return REFUSE("frontend '%s' lists no language", frontend->name);
        if (!frontend->import)
            return REFUSE("frontend '%s' lacks the function import", frontend->name);
        for (const char *const *language = frontend->languages; *language; language++)
            if (kp_plugin_reader(plugin, *language))
                return REFUSE("it has two frontends for '.%s'", *language);
        copies[i] = frontend;
    }
    return KP_OK;
}

static kp_status check_pass(const kp_pass *pass, kp_error **error)
{
    if (check_name("pass", pass->name, error))
        return KP_ERROR_INVALID;
    if (kp_passes_find(kp_core_passes, pass->name))
        return REFUSE("pass '%s' has the name of a pass of the core", pass->name);
    if (!pass->run_module == !pass->run_function)
        return REFUSE("pass '%s' must have exactly one of run_module and run_function", pass->name);
    if (pass->phase && kp_list_find(kp_phases, pass->phase) < 0)
        return REFUSE("pass '%s' asks for the unknown phase '%s'", pass->name, pass->phase);
    if (pass->before && pass->after)
        return REFUSE("pass '%s' sets both `before` and `after`", pass->name);
    if ((pass->before || pass->after) && !pass->phase)
        return REFUSE("pass '%s' names a neighbour but no phase", pass->name);
    for (const char *const *option = pass->options; option && *option; option++) {
        size_t length = kp_name_length(*option);
        if (!length || (*option)[length] != '=')
            return REFUSE("option '%s' of pass '%s' is not of the form name=default", *option,
                          pass->name);
    }
    return KP_OK;
}

static kp_status copy_passes(kp_plugin *plugin, kp_arena *arena, kp_error **error)
{
    const kp_pass *const *originals = plugin->passes;
    const kp_pass **copies = (const kp_pass **)list_like(arena, (const void *)originals);

    plugin->passes = copies;
    for (size_t i = 0; originals && originals[i]; i++) {
        kp_pass *pass = widen(arena, originals[i], sizeof *pass);
        pass->summary = pass->summary ? pass->summary : "";
        if (check_pass(pass, error))
            return KP_ERROR_INVALID;
        if (kp_passes_find(copies, pass->name))
            return REFUSE("it has two passes named '%s'", pass->name);
        copies[i] = pass;
    }
    return KP_OK;
}

/* A false note would make results depend on which plugins happen to be loaded. */
static kp_status check_offers(const kp_plugin *plugin, const kp_notes *notes, kp_error **error)
{
    for (const kp_backend *const *backend = plugin->backends; *backend; backend++)
        if (!kp_words_hold(notes->backends, (*backend)->name))
            return REFUSE("its KP_PLUGIN_OFFERS leaves out '%s'", (*backend)->name);
    for (const kp_frontend *const *frontend = plugin->frontends; *frontend; frontend++)
        for (const char *const *language = (*frontend)->languages; *language; language++)
            if (!kp_words_hold(notes->languages, *language))
                return REFUSE("its KP_PLUGIN_OFFERS leaves out the language '%s'", *language);
    for (const kp_pass *const *pass = plugin->passes; *pass; pass++)
        if ((*pass)->phase && !((*pass)->backend && kp_plugin_backend(plugin, (*pass)->backend)))
            return REFUSE("it has KP_PLUGIN_OFFERS, yet pass '%s' joins other backends' pipelines",
                          (*pass)->name);
    return KP_OK;
}

static kp_status call_entry(const char *path, const kp_plugin **plugin, kp_error **error)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!library)
        return REFUSE("it cannot be loaded: %s", dlerror());

    __typeof__(kp_plugin_entry) *entry = (__typeof__(entry))dlsym(library, "kp_plugin_entry");
    dlclose(library);
    if (!entry)
        return REFUSE("it does not export kp_plugin_entry");
    *plugin = entry(OLDEST_ABI, KP_PLUGIN_ABI);
    if (!*plugin)
        return REFUSE("it declined this release's ABI versions, %d to %u", OLDEST_ABI,
                      KP_PLUGIN_ABI);
    if (!KP_HAS_FIELD(*plugin, abi))
        return REFUSE("its descriptor gives a size of %u bytes", (*plugin)->size);
    if ((*plugin)->abi < OLDEST_ABI || (*plugin)->abi > KP_PLUGIN_ABI)
        return REFUSE("it has ABI version %u, and this release takes %d to %u", (*plugin)->abi,
                      OLDEST_ABI, KP_PLUGIN_ABI);
    return KP_OK;
}

const kp_plugin *kp_descriptor_load(const char *path, const kp_notes *notes, kp_arena *arena,
                                    kp_error **error)
{
    const kp_plugin *original = NULL;

    if (call_entry(path, &original, error) || !original)
        return NULL;

    kp_plugin *plugin = widen(arena, original, sizeof *plugin);
    plugin->version = plugin->version ? plugin->version : "";
    if (check_name("plugin", plugin->name, error) || copy_backends(plugin, arena, error) ||
        copy_frontends(plugin, arena, error) || copy_passes(plugin, arena, error) ||
        (notes->backends && check_offers(plugin, notes, error)))
        return NULL;
    return plugin;
}
