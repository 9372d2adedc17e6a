/* Bundles and cache entries. What is accepted can be written, and reads back as the same. */
#include "fuzz.h"

#include <glob.h>
#include <messages/messages.h>
#include <store/cache.h>
#include <string.h>
#include <xxhash.h>

enum { SIZE_AT = 16, CHECKSUM_AT = 24, HEADER_BYTES = 32 };

/* Few inputs would get past the header, so its size and checksum are set, unless the size is 0.
 * Paths lose their slashes, so that no input makes us open a file elsewhere on the system. */
static char *seal(const char *data, size_t size)
{
    char *copy = memcpy(kp_allocate(size, 1), data, size);

    for (size_t i = 0; i + 1 < size; i++) {
        if (copy[i] == '/' && copy[i + 1])
            copy[i] = '_';
    }
    if (size >= HEADER_BYTES && memcmp(copy + SIZE_AT, &(uint64_t){0}, sizeof(uint64_t)) != 0) {
        uint64_t checksum = XXH3_64bits(copy + HEADER_BYTES, size - HEADER_BYTES);
        memcpy(copy + SIZE_AT, &(uint64_t){size}, sizeof(uint64_t));
        memcpy(copy + CHECKSUM_AT, &checksum, sizeof checksum);
    }
    return copy;
}

static void require_same(kp_text *first, kp_text *second)
{
    REQUIRE(kp_text_size(first) == kp_text_size(second) &&
                memcmp(kp_text_data(first), kp_text_data(second), kp_text_size(first)) == 0,
            "it changed when it was written and read again");
    kp_text_free(first);
    kp_text_free(second);
}

static void use_module(kp_module *module)
{
    kp_error *error = NULL;
    kp_module *again;

    for (uint32_t i = 0; i < kp_module_kernel_count(module); i++) {
        kp_kernel *kernel;
        if (accepted(kp_kernel_find(module, kp_module_kernel_name(module, i), &kernel, &error),
                     &error))
            kp_kernel_release(kernel);
    }

    kp_text *written = kp_text_create();
    if (accepted(kp_module_compile(module, NULL, written, &error), &error)) {
        require_success(kp_module_load_memory(fuzz_context(), "again.kpb", kp_text_data(written),
                                              kp_text_size(written), NULL, &again, &error),
                        &error);
        REQUIRE(kp_module_kernel_count(again) == kp_module_kernel_count(module), "");
        kp_module_release(again);
    }
    kp_text_free(written);
}

void fuzz_bundle(const char *data, size_t size)
{
    char *sealed = seal(data, size);
    kp_error *error = NULL;
    kp_module *module;

    if (accepted(
            kp_module_load_memory(fuzz_context(), "input.kpb", sealed, size, NULL, &module, &error),
            &error))
        use_module(module);
    kp_module_release(module);
    kp_free(sealed);
}

/* Prints each of the binary's messages, with its tables standing in for what a kernel wrote. */
static void use_catalog(const kp_binary *binary)
{
    kp_bytes catalog = binary->catalog;
    kp_text *text = kp_text_create();

    for (kp_message message; kp_catalog_next(&catalog, &message);) {
        kp_bytes records = binary->tables;
        kp_record_print(&message, &records, text);
    }
    kp_text_free(text);
}

/* NULL on a miss. */
static kp_text *look_up(kp_cache *cache, const kp_text *key)
{
    kp_arena *arena = kp_arena_create();
    kp_text *text = NULL;
    kp_bundle entry;

    if (kp_cache_find(cache, key, arena, &entry)) {
        for (size_t i = 0; i < kp_array_count(entry.binaries); i++)
            use_catalog(&entry.binaries[i]);
        text = kp_text_create();
        kp_bundle_write(&entry, text);
    }
    kp_bundle_clear(&entry);
    kp_arena_free(arena);
    return text;
}

void fuzz_cache(const char *data, size_t size)
{
    static kp_cache *cache;
    static kp_text *key;
    static glob_t entries;
    kp_error *error = NULL;

    if (!cache) {
        char *pattern = kp_format("%s/*.kpb", fuzz_folder());
        require_success(kp_cache_open(fuzz_folder(), 1 << 30, &cache, &error), &error);
        key = kp_text_create();
        kp_cache_store(cache, key, &(kp_bundle){0});
        REQUIRE(glob(pattern, 0, NULL, &entries) == 0, pattern);
        kp_free(pattern);
    }

    char *sealed = seal(data, size);
    write_file(entries.gl_pathv[0], sealed, size);
    kp_free(sealed);
    kp_text *found = look_up(cache, key);
    if (!found)
        return;
    write_file(entries.gl_pathv[0], kp_text_data(found), kp_text_size(found));
    kp_text *again = look_up(cache, key);
    REQUIRE(again, "an entry that was written is not found");
    require_same(found, again);
}
