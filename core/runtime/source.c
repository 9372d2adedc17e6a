/* From a source's bytes to IR: text encodings, frontends, and the first level of the cache. */
#include "runtime/objects.h"
#include "store/cache.h"

#include <iconv.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

static bool starts_with(const char *data, size_t size, const char *prefix, size_t length)
{
    return size >= length && memcmp(data, prefix, length) == 0;
}

static bool is_ascii_unit(char low, char high)
{
    return !high && ((low >= ' ' && low <= '~') || (low >= '\t' && low <= '\r'));
}

/* NULL for UTF-8, and for a binary format. */
static const char *wide_encoding(const char *data, size_t size)
{
    if (starts_with(data, size, "\xff\xfe\0\0", 4))
        return "UTF-32LE";
    if (starts_with(data, size, "\0\0\xfe\xff", 4))
        return "UTF-32BE";
    if (starts_with(data, size, "\xff\xfe", 2) ||
        (size >= 4 && is_ascii_unit(data[0], data[1]) && is_ascii_unit(data[2], data[3])))
        return "UTF-16LE";
    if (starts_with(data, size, "\xfe\xff", 2) ||
        (size >= 4 && is_ascii_unit(data[1], data[0]) && is_ascii_unit(data[3], data[2])))
        return "UTF-16BE";
    return NULL;
}

static kp_status convert(const char *name, const char *encoding, char **data, size_t *size,
                         kp_error **error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return kp_fail_at(error, KP_ERROR_UNSUPPORTED, name, 0, 0,
                          "the file is in %s, which this system cannot decode: save it as UTF-8",
                          encoding);

    size_t room = *size + *size / 2;
    size_t left = *size;
    char *text = calloc(room + 1, 1);
    char *from = *data;
    char *to = text;
    bool converted = text && iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    iconv_close(converter);
    if (!text)
        return kp_fail_at(error, KP_ERROR_NO_MEMORY, name, 0, 0, "no memory to decode the file");
    if (!converted) {
        free(text);
        return kp_fail_at(error, KP_ERROR_INVALID, name, 0, 0,
                          "the file starts as %s, but is not valid at byte %zu", encoding,
                          *size - left);
    }
    kp_free(*data);
    *data = text;
    *size = (size_t)(to - text);
    return KP_OK;
}

kp_status kp_source_decode(const char *name, char **data, size_t *size, kp_error **error)
{
    static const char mark[] = "\xef\xbb\xbf";
    const char *encoding = wide_encoding(*data, *size);
    kp_status status = encoding ? convert(name, encoding, data, size, error) : KP_OK;

    if (!status && starts_with(*data, *size, mark, strlen(mark))) {
        *size -= strlen(mark);
        memmove(*data, *data + strlen(mark), *size + 1);
    }
    return status;
}

/* What the keys of a source and of its frontend's own entries share. */
static void add_frontend_key(kp_loader *loader, const char *language, kp_text *key)
{
    const char *data_path = secure_getenv("KERNPIPE_DATA_PATH");

    kp_key_add_string(key, language);
    kp_key_add_string(key, data_path ? data_path : "");
    kp_loader_identify_frontend(loader, language, key);
}

static kp_text *source_key(kp_loader *loader, const kp_source *source)
{
    kp_text *key = kp_text_create();
    kp_hash contents = kp_hash_of(source->data, source->data_size);

    kp_key_add_string(key, "source");
    kp_key_add(key, &contents, sizeof contents);
    kp_key_add(key, &source->flags, sizeof source->flags);
    kp_key_add_string(key, source->name);
    kp_key_add_list(key, source->defines);
    kp_key_add_list(key, source->include_folders);
    kp_key_add_list(key, source->options);
    kp_key_add_list(key, source->kernels);
    add_frontend_key(loader, source->language, key);
    return key;
}

static bool find_ir(kp_module *module, const kp_text *key)
{
    kp_arena *arena = kp_arena_create();
    kp_bundle entry;
    bool found = kp_cache_find(module->context->cache, key, arena, &entry) && entry.name &&
                 kp_ir_parse("", entry.ir.data, entry.ir.size, &module->ir, NULL) == KP_OK;

    if (found)
        module->ir_hash = kp_hash_of(entry.ir.data, entry.ir.size);
    else
        module->ir = NULL;
    kp_bundle_clear(&entry);
    kp_arena_free(arena);
    return found;
}

static bool changed_since(const char *path, struct timespec start)
{
    struct stat facts;

    if (stat(path, &facts) != 0 || S_ISDIR(facts.st_mode))
        return false;
    /* A pipe or a device may give other contents each time. */
    if (!S_ISREG(facts.st_mode))
        return true;
    if (facts.st_ctim.tv_sec != start.tv_sec)
        return facts.st_ctim.tv_sec > start.tv_sec;
    return facts.st_ctim.tv_nsec > start.tv_nsec;
}

struct kp_source_cache {
    kp_context *context;
    struct timespec start; /* of the import */
};

/* Stores nothing if a file changed during the import: the frontend may have seen other contents. */
static void store(const struct kp_source_cache *cache, const kp_text *key, const char *name,
                  const kp_text *data, const kp_text *paths)
{
    kp_bundle entry = {
        .name = name, .pipeline = "", .ir = {kp_text_data(data), kp_text_size(data)}};
    const char *end = kp_text_data(paths) + kp_text_size(paths);
    bool is_settled = true;

    for (const char *path = kp_text_data(paths); path < end; path += strlen(path) + 1) {
        KP_PUSH(entry.dependencies, kp_dependency_read(path));
        is_settled &= !changed_since(path, cache->start);
    }
    if (is_settled)
        kp_cache_store(cache->context->cache, key, &entry);
    kp_bundle_clear(&entry);
}

static void store_ir(kp_module *module, const kp_text *key, const kp_source *source)
{
    kp_text *text = kp_text_create();

    kp_ir_print(module->ir, KP_PRINT_LOCATIONS, text);
    module->ir_hash = kp_hash_of(kp_text_data(text), kp_text_size(text));
    store(source->cache, key, module->name, text, source->dependencies);
    kp_text_free(text);
}

static kp_text *frontend_data_key(const kp_source *source, const kp_text *own)
{
    kp_text *key = kp_text_create();

    kp_key_add_string(key, "frontend data");
    kp_key_add(key, kp_text_data(own), kp_text_size(own));
    add_frontend_key(source->cache->context->loader, source->language, key);
    return key;
}

bool kp_source_recall(const kp_source *source, const kp_text *key, kp_text *out)
{
    if (!source->cache)
        return false;

    kp_text *whole_key = frontend_data_key(source, key);
    kp_arena *arena = kp_arena_create();
    kp_bundle entry;
    bool found = kp_cache_find(source->cache->context->cache, whole_key, arena, &entry);

    if (found)
        kp_text_append(out, entry.ir.data, entry.ir.size);
    for (size_t i = 0; found && i < kp_array_count(entry.dependencies); i++) {
        const char *path = entry.dependencies[i].path;
        kp_text_append(source->dependencies, path, strlen(path) + 1);
    }
    kp_bundle_clear(&entry);
    kp_arena_free(arena);
    kp_text_free(whole_key);
    return found;
}

void kp_source_remember(const kp_source *source, const kp_text *key, const kp_text *data,
                        const kp_text *paths)
{
    if (!source->cache)
        return;

    kp_text *whole_key = frontend_data_key(source, key);
    store(source->cache, whole_key, "frontend data", data, paths);
    kp_text_free(whole_key);
}

/* `key` is NULL where there is no cache. */
static kp_status run_frontend(kp_module *module, const kp_frontend *frontend, kp_source *source,
                              const kp_text *key, kp_error **error)
{
    struct kp_source_cache cache = {.context = module->context};

    clock_gettime(CLOCK_REALTIME, &cache.start);
    source->cache = key ? &cache : NULL;
    source->dependencies = kp_text_create();
    module->ir = kp_ir_create();
    kp_status status = frontend->import(source, module->ir, error);
    if (status) {
        kp_fail_at(error, status, module->name, 0, 0, "frontend '%s' failed", frontend->name);
    } else if (kp_ir_verify(module->ir, error)) {
        kp_error_add_note(error, "note: frontend '%s' made this IR", frontend->name);
        status = KP_ERROR_INTERNAL;
    } else if (key) {
        store_ir(module, key, source);
    }
    kp_text_free(source->dependencies);
    source->cache = NULL;
    return status;
}

static kp_status find_frontend(const kp_module *module, const char *language,
                               const kp_frontend **frontend, kp_error **error)
{
    kp_error *reason = NULL;
    kp_status status =
        kp_loader_frontend(module->context->loader, language, frontend, NULL, &reason);

    if (!reason)
        return status;
    const char *notes = strchr(kp_error_text(reason), '\n');
    kp_fail_at(error, status, module->name, 0, 0, "%s", kp_error_message(reason));
    if (notes && !strchr(kp_error_message(reason), '\n'))
        kp_error_add_note(error, "%s", notes + 1);
    kp_error_free(reason);
    return status;
}

static kp_status import_with_frontend(kp_module *module, kp_source *source, kp_text *key,
                                      kp_error **error)
{
    const kp_frontend *frontend;
    kp_status status = find_frontend(module, source->language, &frontend, error);

    if (status)
        return status;
    if (key && frontend->identify) {
        kp_key_add_string(key, "tools");
        frontend->identify(key);
        if (find_ir(module, key))
            return KP_OK;
    }
    return run_frontend(module, frontend, source, key, error);
}

kp_status kp_module_import(kp_module *module, const char *language,
                           const kp_module_options *options, kp_error **error)
{
    static const char *const none[] = {NULL};
    kp_source source = {
        .size = sizeof source,
        .flags = options->flags,
        .name = module->name,
        .language = language,
        .data = module->contents,
        .data_size = module->contents_size,
        .defines = options->defines ? options->defines : none,
        .include_folders = options->include_folders ? options->include_folders : none,
        .options = options->options ? options->options : none,
        .kernels = options->kernels ? options->kernels : none,
    };
    kp_context *context = module->context;
    kp_text *key = context->cache ? source_key(context->loader, &source) : NULL;

    /* Only a frontend with no `identify` stores under this key, and a hit need not load it. */
    kp_status status =
        key && find_ir(module, key) ? KP_OK : import_with_frontend(module, &source, key, error);
    kp_text_free(key);
    return status;
}
