/* The tunables that were found best for a kernel, device and sizes, which the cache keeps. */
#include "library/manifest.h"
#include "runtime/context.h"
#include "store/cache.h"

#include <inttypes.h>

/* Strides, offsets and the like, whose default is 0 or less, say little of the work. */
static bool is_size(const kp_setting_info *info)
{
    return info->kind == KP_SETTING_INTEGER && !strchr("0-", *info->default_value);
}

static kp_text *key_of(const kp_manifest *manifest, const kp_module_options *options)
{
    kp_text *key = kp_text_create();

    kp_key_add_string(key, "tuned");
    kp_key_add_string(key, manifest->text);
    kp_key_add_string(key, manifest->target->arch);
    kp_key_add_string(key, options->pipeline);
    for (kp_setting **each = manifest->settings; *each; each++) {
        const kp_setting_info *info = &(*each)->info;
        uint64_t number = (uint64_t)(*each)->number;
        if (is_size(info))
            kp_text_format(key, " %d", number > 1 ? 64 - __builtin_clzll(number - 1) : 0);
        else if (info->kind == KP_SETTING_OPTION || strncmp(info->name, "device_", 7) == 0)
            kp_text_format(key, " %" PRIu64, number);
    }
    if (!manifest->path)
        return key;
    kp_key_add(key, &options->flags, sizeof options->flags);
    kp_key_add_list(key, options->kernels);
    for (const char *const *each = options->defines; each && *each; each++) {
        if (kp_manifest_is_macro(manifest, *each))
            kp_key_add_string(key, *each);
    }
    return key;
}

static bool names_tunable(const kp_manifest *manifest, const char *given)
{
    const kp_setting *setting = kp_manifest_find(manifest, given, strcspn(given, "="));
    return setting && setting->info.kind == KP_SETTING_TUNABLE;
}

void kp_manifest_apply_tuned(kp_manifest *manifest, kp_context *context,
                             const kp_module_options *options)
{
    const char **settings = NULL;
    bool is_left_open = true;
    kp_bundle entry;

    for (const char *const *each = options->defines; each && *each; each++) {
        is_left_open &= strcmp(*each, KP_LIBRARY_UNTUNED) != 0 && !names_tunable(manifest, *each);
        KP_PUSH(settings, *each);
    }
    kp_text *key = key_of(manifest, options);
    if (is_left_open && kp_cache_find(context->cache, key, manifest->arena, &entry)) {
        for (char *rest = kp_arena_copy(manifest->arena, entry.ir.data, entry.ir.size);
             rest && *rest;)
            KP_PUSH(settings, strsep(&rest, " "));
        KP_PUSH(settings, NULL);
        /* They were found for other sizes, and may break a requirement at these. */
        if (kp_manifest_resolve(manifest, settings, NULL))
            kp_manifest_resolve(manifest, options->defines, NULL);
        kp_bundle_clear(&entry);
    }
    kp_text_free(key);
    kp_array_free((void *)settings);
}

kp_status kp_manifest_keep_tuned(const kp_manifest *manifest, kp_context *context,
                                 const kp_module_options *options, kp_error **error)
{
    kp_text *key = key_of(manifest, options);
    kp_text *best = kp_text_create();
    kp_bundle entry;

    for (const char *const *each = options->defines; each && *each; each++) {
        if (names_tunable(manifest, *each))
            kp_text_format(best, "%s ", *each);
    }
    kp_bytes text = {kp_text_data(best), kp_text_size(best)};
    kp_cache_store(context->cache, key, &(kp_bundle){.name = "tuned", .pipeline = "", .ir = text});

    /* The cache is silent about its failures, but this entry cannot be made again unasked. */
    bool is_kept = kp_cache_find(context->cache, key, manifest->arena, &entry) &&
                   entry.ir.size == text.size && memcmp(entry.ir.data, text.data, text.size) == 0;
    kp_bundle_clear(&entry);
    kp_text_free(best);
    kp_text_free(key);
    return is_kept
               ? KP_OK
               : kp_fail(error, KP_ERROR_SYSTEM,
                         "cannot keep the best settings: the cache is off, or cannot be written");
}

void kp_manifest_note_tunables(const kp_manifest *manifest, kp_op *kernel)
{
    kp_text *text = kp_text_create();

    for (kp_setting **each = manifest->settings; *each; each++) {
        if ((*each)->info.kind != KP_SETTING_TUNABLE)
            continue;
        kp_text_format(text, "%s%s=", kp_text_size(text) ? " " : "", (*each)->info.name);
        kp_setting_spell(*each, text);
    }
    kp_attribute_set_string(&kernel->attributes, "kp.tunables", kp_text_data(text));
    kp_text_free(text);
}
