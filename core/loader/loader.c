/* Finds plugin files, and decides which of them to load.
 *
 * Every answer depends on the files alone, never on what was asked before. A name is sought among
 * its claimants: NAME.so, then in the order of the search each file whose note lists the name or
 * that has no note. */
#include "loader/loader.h"

#include "loader/descriptor.h"
#include "loader/notes.h"

#include <dirent.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const char suffix[] = ".so";

typedef enum { BACKEND, LANGUAGE, PASS } offer_kind;

typedef struct plugin_file {
    kp_plugin_info info;
    const char *stem; /* its name without the folder and the suffix */
    kp_notes notes;
    const kp_plugin *descriptor; /* set if it is valid, even where a rival then wins */
    kp_pass_info *passes;        /* a growing array */
    bool opened;
    bool settled; /* `info` has its final value */
} plugin_file;

struct kp_loader {
    pthread_mutex_t lock;
    kp_arena *arena;
    const char *core_build_id;
    /* Growing arrays. The public lists are ended by NULL. */
    const char **folders;
    plugin_file **files;
    kp_pass_info *core_passes;
    const kp_backend **all_backends;
    const kp_plugin_info **all_plugins;
    const kp_pass_info **all_passes;
    kp_inventory inventory;
};

#define EACH_FILE(file, list) \
    for (plugin_file **file##_at = (list), *file; file##_at && (file = *file##_at); file##_at++)

/* Moves a string from the heap to the arena. */
static const char *keep(kp_loader *loader, char *string)
{
    const char *copy = kp_arena_copy(loader->arena, string, strlen(string));
    kp_free(string);
    return copy;
}

/* The search */

static plugin_file *read_file(kp_loader *loader, const char *path)
{
    plugin_file *file = kp_arena_allocate(loader->arena, 1, sizeof *file);
    kp_notes notes = {0};
    const char *problem = kp_notes_of_file(path, loader->arena, &notes);

    /* If the file was replaced after this process loaded it, dlopen gives the old code. */
    kp_notes_of_loaded(path, loader->arena, &notes);
    file->notes = notes;
    file->info = (kp_plugin_info){
        .size = sizeof file->info,
        .path = path,
        .build_id = notes.build_id ? notes.build_id : "",
        .rejection = problem,
    };
    return file;
}

static void add_file(kp_loader *loader, const char *folder, const char *name)
{
    plugin_file *file = read_file(loader, keep(loader, kp_format("%s/%s", folder, name)));

    file->stem = kp_arena_copy(loader->arena, name, strlen(name) - strlen(suffix));
    for (size_t i = 0; i < kp_array_count((void *)loader->files); i++) {
        if (strcmp(loader->files[i]->stem, file->stem) != 0)
            continue;
        file->info.rejection =
            keep(loader, kp_format("it is hidden by %s", loader->files[i]->info.path));
        file->notes.backends = "";
        file->notes.languages = "";
        break;
    }
    KP_PUSH(loader->files, file);
}

static int is_plugin_name(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && dot && strcmp(dot, suffix) == 0;
}

/* Unlike alphasort, this ignores the locale. */
static int compare_names(const struct dirent **left, const struct dirent **right)
{
    return strcmp((*left)->d_name, (*right)->d_name);
}

static void add_folder(kp_loader *loader, const char *given)
{
    char *resolved = realpath(given, NULL);
    const char *folder = keep(loader, kp_format("%s", resolved ? resolved : given));
    struct dirent **entries = NULL;

    free(resolved);
    for (size_t i = 0; i < kp_array_count((void *)loader->folders); i++)
        if (strcmp(loader->folders[i], folder) == 0)
            return;
    KP_PUSH(loader->folders, folder);

    int count = scandir(folder, &entries, is_plugin_name, compare_names);
    for (int i = 0; i < count; i++) {
        add_file(loader, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free((void *)entries);
}

/* An empty entry is skipped: it does not stand for the working directory, as it would in PATH. */
static void add_folders(kp_loader *loader, const char *path)
{
    while (path && *path) {
        size_t length = strcspn(path, ":");
        if (length)
            add_folder(loader, kp_arena_copy(loader->arena, path, length));
        path += length + (path[length] == ':');
    }
}

kp_loader *kp_loader_create(const char *path)
{
    kp_loader *loader = kp_allocate(1, sizeof *loader);

    pthread_mutex_init(&loader->lock, NULL);
    loader->arena = kp_arena_create();
    loader->core_build_id = kp_core_build_id(loader->arena);
    for (const kp_pass *const *pass = kp_core_passes; *pass; pass++)
        KP_PUSH(loader->core_passes, {.size = sizeof(kp_pass_info), .pass = *pass});

    if (path) {
        add_folders(loader, path);
    } else {
        const char *system_path = secure_getenv("KERNPIPE_PLUGIN_SYSTEM_PATH");
        add_folders(loader, secure_getenv("KERNPIPE_PLUGIN_PATH"));
        add_folders(loader, system_path ? system_path : KP_PLUGIN_FOLDER);
    }
    KP_PUSH(loader->folders, NULL);
    KP_PUSH(loader->files, NULL);
    return loader;
}

void kp_loader_free(kp_loader *loader)
{
    if (!loader)
        return;
    EACH_FILE (file, loader->files)
        kp_array_free(file->passes);
    kp_array_free((void *)loader->folders);
    kp_array_free((void *)loader->files);
    kp_array_free(loader->core_passes);
    kp_array_free((void *)loader->all_backends);
    kp_array_free((void *)loader->all_plugins);
    kp_array_free((void *)loader->all_passes);
    kp_arena_free(loader->arena);
    pthread_mutex_destroy(&loader->lock);
    kp_free(loader);
}

/* Loading. The lock is held throughout. */

static const kp_plugin *open_file(kp_loader *loader, plugin_file *file)
{
    if (file->opened || file->info.rejection)
        return file->descriptor;

    kp_error *error = NULL;
    kp_notes loaded = {.build_id = file->info.build_id};
    file->opened = true;
    file->descriptor = kp_descriptor_load(file->info.path, &file->notes, loader->arena, &error);
    kp_notes_of_loaded(file->info.path, loader->arena, &loaded);
    /* Cache keys may hold the old id already. */
    if (strcmp(loaded.build_id, file->info.build_id) != 0)
        kp_fail(&error, KP_ERROR_SYSTEM, "the file was replaced after the context was created");
    if (error) {
        file->descriptor = NULL;
        file->info.rejection = keep(loader, kp_format("%s", kp_error_message(error)));
    }
    kp_error_free(error);
    return file->descriptor;
}

/* For a pass: whether the file may add one to the pipelines of backends not its own. */
static bool may_offer(const plugin_file *file, offer_kind kind, const char *name)
{
    if (!file->notes.backends)
        return true;
    return kind != PASS &&
           kp_words_hold(kind == BACKEND ? file->notes.backends : file->notes.languages, name);
}

/* A growing array, ended by NULL. */
static plugin_file **claimants(const kp_loader *loader, offer_kind kind, const char *name)
{
    plugin_file **list = NULL;

    for (int round = 0; round < 2; round++) {
        EACH_FILE (file, loader->files) {
            bool is_namesake = kind != PASS && strcmp(file->stem, name) == 0;
            if (is_namesake == (round == 0) && may_offer(file, kind, name))
                KP_PUSH(list, file);
        }
    }
    KP_PUSH(list, NULL);
    return list;
}

static bool has_offer(const kp_plugin *plugin, offer_kind kind, const char *name)
{
    if (!plugin)
        return false;
    if (kind == BACKEND)
        return kp_plugin_backend(plugin, name) != NULL;
    if (kind == LANGUAGE)
        return kp_plugin_reader(plugin, name) != NULL;
    return kp_passes_find(plugin->passes, name) != NULL;
}

static void refuse_if_taken(kp_loader *loader, plugin_file *file, offer_kind kind, const char *name)
{
    plugin_file **rivals = claimants(loader, kind, name);

    EACH_FILE (rival, rivals) {
        if (rival == file || file->info.rejection)
            break;
        if (has_offer(open_file(loader, rival), kind, name))
            file->info.rejection =
                keep(loader, kp_format("%s '%s' is already offered by %s",
                                       kind == PASS ? "pass" : "backend", name, rival->info.path));
    }
    kp_array_free((void *)rivals);
}

/* Loads a file, and refuses it if a claimant before it has one of its names. */
static const kp_plugin *settle(kp_loader *loader, plugin_file *file)
{
    const kp_plugin *plugin = open_file(loader, file);

    if (file->settled || !plugin)
        return file->info.plugin;
    file->settled = true;
    for (size_t i = 0; plugin->backends[i]; i++)
        refuse_if_taken(loader, file, BACKEND, plugin->backends[i]->name);
    /* Two backends may well give their own passes one name. */
    for (size_t i = 0; !plugin->backends[0] && !file->notes.backends && plugin->passes[i]; i++)
        refuse_if_taken(loader, file, PASS, plugin->passes[i]->name);
    if (file->info.rejection)
        return NULL;

    for (size_t i = 0; plugin->passes[i]; i++)
        KP_PUSH(file->passes, {sizeof(kp_pass_info), 0, plugin->passes[i], &file->info});
    file->info.plugin = plugin;
    return plugin;
}

static plugin_file *find_owner(kp_loader *loader, offer_kind kind, const char *name)
{
    plugin_file **list = claimants(loader, kind, name);
    plugin_file **owner = list;

    pthread_mutex_lock(&loader->lock);
    while (*owner && !has_offer(settle(loader, *owner), kind, name))
        owner++;
    pthread_mutex_unlock(&loader->lock);

    plugin_file *found = *owner;
    kp_array_free((void *)list);
    return found;
}

/* Questions */

static void add_passes(const kp_pass_info ***list, const kp_pass_info *passes)
{
    for (size_t i = 0; i < kp_array_count(passes); i++)
        KP_PUSH(*list, &passes[i]);
}

const kp_inventory *kp_loader_inventory(kp_loader *loader)
{
    pthread_mutex_lock(&loader->lock);
    if (!loader->inventory.size) {
        add_passes(&loader->all_passes, loader->core_passes);
        EACH_FILE (file, loader->files) {
            settle(loader, file);
            KP_PUSH(loader->all_plugins, &file->info);
            add_passes(&loader->all_passes, file->passes);
        }
        KP_PUSH(loader->all_plugins, NULL);
        KP_PUSH(loader->all_passes, NULL);
        loader->inventory = (kp_inventory){sizeof(kp_inventory), 0, loader->folders,
                                           loader->all_plugins, loader->all_passes};
    }
    pthread_mutex_unlock(&loader->lock);
    return &loader->inventory;
}

const kp_backend *const *kp_loader_backends(kp_loader *loader)
{
    pthread_mutex_lock(&loader->lock);
    if (!loader->all_backends) {
        EACH_FILE (file, loader->files) {
            bool may_hold_one = !file->notes.backends || *file->notes.backends;
            const kp_plugin *plugin = may_hold_one ? settle(loader, file) : NULL;
            for (size_t i = 0; plugin && plugin->backends[i]; i++)
                KP_PUSH(loader->all_backends, plugin->backends[i]);
        }
        KP_PUSH(loader->all_backends, NULL);
    }
    pthread_mutex_unlock(&loader->lock);
    return loader->all_backends;
}

static void list_offers(const kp_plugin *plugin, offer_kind kind, kp_text *names)
{
    for (size_t i = 0; kind == BACKEND && plugin->backends[i]; i++)
        kp_text_format(names, " %s", plugin->backends[i]->name);
    for (size_t i = 0; kind == LANGUAGE && plugin->frontends[i]; i++)
        for (const char *const *language = plugin->frontends[i]->languages; *language; language++)
            kp_text_format(names, " .%s", *language);
}

static void explain_search(kp_loader *loader, offer_kind kind, kp_error **error)
{
    const kp_inventory *inventory = kp_loader_inventory(loader);
    kp_text *names = kp_text_create();

    if (!inventory->folders[0])
        kp_error_add_note(error, "note: the plugin search path is empty");
    for (const char *const *folder = inventory->folders; *folder; folder++)
        kp_error_add_note(error, "note: searched %s", *folder);
    for (const kp_plugin_info *const *info = inventory->plugins; *info; info++) {
        if ((*info)->plugin)
            list_offers((*info)->plugin, kind, names);
        else
            kp_error_add_note(error, "note: rejected %s: %s", (*info)->path, (*info)->rejection);
    }
    kp_error_add_note(error, "note: %s found:%s",
                      kind == BACKEND ? "backends" : "frontends' languages",
                      kp_text_size(names) ? kp_text_data(names) : " none");
    kp_text_free(names);
}

kp_status kp_loader_backend(kp_loader *loader, const char *name, const kp_backend **backend,
                            const kp_plugin_info **owner, kp_error **error)
{
    const plugin_file *file = find_owner(loader, BACKEND, name);

    if (!file) {
        kp_fail(error, KP_ERROR_NO_DEVICE, "backend '%s' is missing: no plugin offers it", name);
        explain_search(loader, BACKEND, error);
        return KP_ERROR_NO_DEVICE;
    }
    *backend = kp_plugin_backend(file->info.plugin, name);
    if (owner)
        *owner = &file->info;
    return KP_OK;
}

kp_status kp_loader_frontend(kp_loader *loader, const char *language, const kp_frontend **frontend,
                             const kp_plugin_info **owner, kp_error **error)
{
    const plugin_file *file = find_owner(loader, LANGUAGE, language);

    if (!file) {
        kp_fail(error, KP_ERROR_UNSUPPORTED, "no frontend reads '.%s' files", language);
        explain_search(loader, LANGUAGE, error);
        return KP_ERROR_UNSUPPORTED;
    }
    *frontend = kp_plugin_reader(file->info.plugin, language);
    if (owner)
        *owner = &file->info;
    return KP_OK;
}

/* The fields that this reads do not change after the search, so it needs no lock. */
static void identify(const kp_loader *loader, offer_kind kind, const char *name, kp_text *key)
{
    kp_text_format(key, "core %s\n", loader->core_build_id);
    EACH_FILE (file, loader->files)
        if (!name || may_offer(file, kind, name))
            kp_text_format(key, "plugin %s %s\n", file->stem, file->info.build_id);
}

void kp_loader_identify_backend(kp_loader *loader, const char *backend, kp_text *key)
{
    identify(loader, BACKEND, backend, key);
}

void kp_loader_identify_frontend(kp_loader *loader, const char *language, kp_text *key)
{
    identify(loader, LANGUAGE, language, key);
}

const kp_pass_info **kp_loader_passes(kp_loader *loader, const char *backend)
{
    const plugin_file *owner = backend ? find_owner(loader, BACKEND, backend) : NULL;
    const kp_pass_info **list = NULL;

    add_passes(&list, loader->core_passes);
    if (owner)
        add_passes(&list, owner->passes);
    pthread_mutex_lock(&loader->lock);
    EACH_FILE (file, loader->files)
        if (file != owner && may_offer(file, PASS, NULL) && settle(loader, file))
            add_passes(&list, file->passes);
    pthread_mutex_unlock(&loader->lock);
    return list;
}

const kp_pass_info *kp_loader_pass(kp_loader *loader, const char *backend, const char *name)
{
    for (size_t i = 0; i < kp_array_count(loader->core_passes); i++)
        if (strcmp(loader->core_passes[i].pass->name, name) == 0)
            return &loader->core_passes[i];

    const kp_pass_info **near = kp_loader_passes(loader, backend);
    const kp_pass_info *found = NULL;
    for (size_t i = 0; !found && i < kp_array_count((void *)near); i++)
        if (strcmp(near[i]->pass->name, name) == 0)
            found = near[i];
    kp_array_free((void *)near);
    if (found)
        return found;

    const kp_pass_info *const *far = kp_loader_inventory(loader)->passes;
    while (*far && strcmp((*far)->pass->name, name) != 0)
        far++;
    return *far;
}

const kp_plugin_info *kp_loader_examine(kp_loader *loader, const char *path)
{
    /* Given a bare name, dlopen would search the system's folders. */
    char *resolved = realpath(path, NULL);

    pthread_mutex_lock(&loader->lock);
    plugin_file *file =
        read_file(loader, keep(loader, kp_format("%s", resolved ? resolved : path)));
    file->info.plugin = open_file(loader, file);
    pthread_mutex_unlock(&loader->lock);
    free(resolved);
    return &file->info;
}
