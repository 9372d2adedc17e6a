/* Converts traits to and from an architecture's name. */
#include "traits.h"

#include <string.h>

static const char *const feature_names[] = {
#define X(name, text) text,
    VULKAN_FEATURES(X)
#undef X
};

static const struct limit {
    const char *name;
    size_t offset;
    uint32_t least;
    uint32_t most;
} limits[] = {
    {"subgroup=", offsetof(vulkan_traits, subgroup_size), 4, 128},
    {"threads=", offsetof(vulkan_traits, max_threads), 128, 1024},
    {"shared=", offsetof(vulkan_traits, max_shared_bytes), 1024, 1 << 24},
    {"push=", offsetof(vulkan_traits, max_push_bytes), 32, 256},
};

vulkan_traits vulkan_baseline(void)
{
    return (vulkan_traits){
        .features = VULKAN_FEATURE(VOTE) | VULKAN_FEATURE(BALLOT) | VULKAN_FEATURE(SHUFFLE) |
                    VULKAN_FEATURE(FLUSHES_DENORMALS),
        .subgroup_size = 32,
        .max_threads = 256,
        .max_shared_bytes = 16384,
        .max_push_bytes = 128,
    };
}

const char *vulkan_feature_name(uint64_t features)
{
    return feature_names[__builtin_ctzll(features)];
}

static bool spells(const char *word, size_t length, const char *name)
{
    return strlen(name) == length && memcmp(word, name, length) == 0;
}

static kp_status set_limit(vulkan_traits *traits, const struct limit *limit, const char *word,
                           size_t length, kp_error **error)
{
    uint32_t value = 0;
    size_t at = strlen(limit->name);

    for (; at < length && word[at] >= '0' && word[at] <= '9' && value <= limit->most; at++)
        value = value * 10 + (uint32_t)(word[at] - '0');
    if (at < length || value < limit->least || value > limit->most)
        return kp_fail(error, KP_ERROR_INVALID,
                       "the Vulkan trait '%.*s' needs a number from %u to %u", (int)length, word,
                       limit->least, limit->most);
    memcpy((char *)traits + limit->offset, &value, sizeof value);
    return KP_OK;
}

static kp_status refuse_word(const char *word, size_t length, kp_error **error)
{
    kp_text *known = kp_text_create();

    for (size_t i = 0; i < KP_COUNT_OF(limits); i++)
        kp_text_format(known, "%sN, ", limits[i].name);
    kp_text_add(known, "and + or - before any of");
    for (size_t i = 0; i < KP_COUNT_OF(feature_names); i++)
        kp_text_format(known, " %s", feature_names[i]);
    kp_fail(error, KP_ERROR_INVALID, "unknown Vulkan trait '%.*s'", (int)length, word);
    kp_error_add_note(error, "the traits are baseline, %s", kp_text_data(known));
    kp_text_free(known);
    return KP_ERROR_INVALID;
}

static kp_status apply_word(vulkan_traits *traits, const char *word, size_t length,
                            kp_error **error)
{
    if (spells(word, length, "baseline")) {
        *traits = vulkan_baseline();
        return KP_OK;
    }
    for (size_t i = 0; i < KP_COUNT_OF(limits); i++)
        if (strncmp(word, limits[i].name, strlen(limits[i].name)) == 0)
            return set_limit(traits, &limits[i], word, length, error);
    for (size_t i = 0; i < KP_COUNT_OF(feature_names) && (*word == '+' || *word == '-'); i++) {
        if (!spells(word + 1, length - 1, feature_names[i]))
            continue;
        traits->features &= ~(UINT64_C(1) << i);
        traits->features |= (uint64_t)(*word == '+') << i;
        return KP_OK;
    }
    return refuse_word(word, length, error);
}

kp_status vulkan_traits_edit(vulkan_traits *traits, const char *edits, kp_error **error)
{
    for (const char *word = edits; *(word += strspn(word, ", "));) {
        size_t length = strcspn(word, ", ");
        kp_status status = apply_word(traits, word, length, error);
        if (status != KP_OK)
            return status;
        word += length;
    }
    if (traits->subgroup_size & (traits->subgroup_size - 1))
        return kp_fail(error, KP_ERROR_INVALID, "a subgroup of %u lanes is not a power of two",
                       traits->subgroup_size);
    traits->max_threads -= traits->max_threads % traits->subgroup_size;
    if (!VULKAN_HAS(traits, SHARED_LAYOUT) || !VULKAN_HAS(traits, INT8))
        traits->features &= ~VULKAN_FEATURE(SHARED_LAYOUT8);
    if (!VULKAN_HAS(traits, SHARED_LAYOUT) || !VULKAN_HAS(traits, INT16))
        traits->features &= ~VULKAN_FEATURE(SHARED_LAYOUT16);
    if (!VULKAN_HAS(traits, ATOMIC64))
        traits->features &= ~VULKAN_FEATURE(SHARED_ATOMIC64);
    return KP_OK;
}

vulkan_traits vulkan_traits_of(const kp_target *target)
{
    vulkan_traits traits = vulkan_baseline();

    if (target)
        vulkan_traits_edit(&traits, target->arch, NULL);
    return traits;
}

const char *vulkan_traits_arch(const vulkan_traits *traits, kp_arena *arena)
{
    vulkan_traits baseline = vulkan_baseline();
    kp_text *text = kp_text_create();

    kp_text_add(text, "baseline");
    for (size_t i = 0; i < KP_COUNT_OF(limits); i++) {
        const uint32_t *value = (const uint32_t *)((const char *)traits + limits[i].offset);
        if (memcmp(value, (const char *)&baseline + limits[i].offset, sizeof *value) != 0)
            kp_text_format(text, ",%s%u", limits[i].name, *value);
    }
    for (size_t i = 0; i < KP_COUNT_OF(feature_names); i++)
        if ((traits->features ^ baseline.features) >> i & 1)
            kp_text_format(text, ",%c%s", traits->features >> i & 1 ? '+' : '-', feature_names[i]);

    const char *arch = kp_arena_copy(arena, kp_text_data(text), kp_text_size(text));
    kp_text_free(text);
    return arch;
}
