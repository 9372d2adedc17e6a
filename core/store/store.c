/* A launcher's own entries in the cache. A kp_store is the context's kp_cache, and an entry is a
 * bundle of one binary that belongs to no kernel. */
#include "store/cache.h"

#include <kernpipe/plugin.h>

static kp_text *entry_key(const void *key, uint64_t size)
{
    kp_text *text = kp_text_create();

    kp_key_add_string(text, "store");
    kp_key_add(text, key, size);
    return text;
}

bool kp_store_find(kp_store *store, const void *key, uint64_t key_size, kp_text *data)
{
    kp_text *full_key = entry_key(key, key_size);
    kp_arena *arena = kp_arena_create();
    kp_bundle bundle;
    bool found = kp_cache_find((kp_cache *)store, full_key, arena, &bundle) &&
                 kp_array_count(bundle.binaries) == 1;

    if (found)
        kp_text_append(data, bundle.binaries[0].code.data, bundle.binaries[0].code.size);
    kp_bundle_clear(&bundle);
    kp_arena_free(arena);
    kp_text_free(full_key);
    return found;
}

void kp_store_keep(kp_store *store, const void *key, uint64_t key_size, const void *data,
                   uint64_t size)
{
    kp_text *full_key = entry_key(key, key_size);
    kp_bundle bundle = {0};
    kp_binary binary = {
        .info = {.backend = "",
                 .arch = "",
                 .kernel = "",
                 .constants = "",
                 .figures = (const kp_figure *const[]){NULL}},
        .build = "",
        .pipeline = "",
        .code = {data, size},
        .tables = {"", 0},
        .catalog = {"", 0},
    };

    KP_PUSH(bundle.binaries, binary);
    kp_cache_store((kp_cache *)store, full_key, &bundle);
    kp_bundle_clear(&bundle);
    kp_text_free(full_key);
}
