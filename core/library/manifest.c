/* Reads a library kernel's manifest, and gives its settings their values. */
#include "library/manifest.h"

#include "library/formula.h"
#include "support/numerals.h"

#include <errno.h>
#include <inttypes.h>
#include <kernpipe/matrix.h>
#include <stdlib.h>
#include <string.h>

static const char line_mark[] = KP_MANIFEST_MARK;
static const char *const facts[] = {
    "device_vector_bits",  "device_subgroup_size",   "device_block_threads", "device_shared_bytes",
    "device_units",        "device_matrix_lanes",    "device_matrices_f16",  "device_matrices_bf16",
    "device_matrices_f32", "device_opaque_matrices",
};
static const struct {
    const char *keyword;
    uint32_t kind;
} setting_kinds[] = {
    {"option", KP_SETTING_OPTION},   {"integer", KP_SETTING_INTEGER}, {"real", KP_SETTING_REAL},
    {"tunable", KP_SETTING_TUNABLE}, {"let", KP_SETTING_DERIVED},
};

kp_status kp_manifest_fail(const kp_manifest *manifest, kp_error **error, const char *format, ...)
{
    kp_text *cause = kp_text_create();
    va_list list;

    va_start(list, format);
    kp_text_format_list(cause, format, list);
    va_end(list);
    if (kp_names_source(manifest->name))
        kp_fail_at(error, KP_ERROR_INVALID, manifest->name, 0, 0, "it %s", kp_text_data(cause));
    else
        kp_fail(error, KP_ERROR_INVALID, "library kernel '%s' %s", manifest->name,
                kp_text_data(cause));
    kp_text_free(cause);
    return KP_ERROR_INVALID;
}

/* Ends the text at the separator, and gives what follows that. */
static char *cut(char *text, const char *separator)
{
    char *at = strstr(text, separator);

    if (!at)
        return NULL;
    *at = '\0';
    return at + strlen(separator);
}

static kp_setting *add_setting(kp_manifest *manifest, const char *name, uint32_t kind)
{
    kp_setting **end = manifest->settings;

    while (*end)
        end++;
    *end = kp_arena_allocate(manifest->arena, 1, sizeof **end);
    (*end)->info = (kp_setting_info){sizeof(kp_setting_info), kind, name, "", "any", NULL};
    return *end;
}

/* NAME [= DEFAULT | ~ USUAL] [in VALUE...] */
static void parse_setting(kp_manifest *manifest, uint32_t kind, char *text, const char *help)
{
    kp_setting *setting = add_setting(manifest, text, kind);
    char *list = cut(text, " in ");
    const char *value = cut(text, " = ");
    const char **values = (const char **)kp_arena_allocate(
        manifest->arena, list ? strlen(list) + 2 : 1, sizeof *values);

    setting->usual = cut(text, " ~ ");
    setting->info.help = help;
    setting->info.default_value = value ? value : "any";
    setting->info.values = values;
    while (list)
        *values++ = strsep(&list, " ");
    if (!value && *setting->info.values)
        setting->info.default_value = *setting->info.values;
}

/* Each run of blanks becomes one space, and none is left at the end. */
static char *tidy_blanks(char *line)
{
    char *end = line;

    for (const char *at = line + strspn(line, " \t"); *at;) {
        size_t blanks = strspn(at, " \t");
        at += blanks;
        if (*at)
            *end++ = (char)(blanks ? ' ' : *at++);
    }
    *end = '\0';
    return line;
}

static bool parse_line(kp_manifest *manifest, char *keyword, kp_text *details)
{
    const struct {
        const char *keyword;
        const char **field;
    } fields[] = {{"summary", &manifest->summary}, {"kernel", &manifest->kernel},
                  {"block", &manifest->block},     {"grid", &manifest->grid},
                  {"shared", &manifest->shared},   {"align", &manifest->align}};
    char *rest = cut(keyword, " ");

    if (!rest)
        return false;
    if (strcmp(keyword, "about") == 0) {
        kp_text_format(details, "%s\n", rest);
        return true;
    }
    const char *help = cut(rest, " # ");
    for (size_t i = 0; i < KP_COUNT_OF(fields); i++) {
        if (strcmp(keyword, fields[i].keyword) == 0)
            return (*fields[i].field = rest) != NULL;
    }
    for (size_t i = 0; i < KP_COUNT_OF(setting_kinds); i++) {
        if (strcmp(keyword, setting_kinds[i].keyword) == 0) {
            parse_setting(manifest, setting_kinds[i].kind, rest, help ? help : "");
            return true;
        }
    }

    kp_requirement **end = manifest->requirements;
    while (*end)
        end++;
    *end = kp_arena_allocate(manifest->arena, 1, sizeof **end);
    **end = (kp_requirement){rest, help};
    return help && strcmp(keyword, "require") == 0;
}

kp_status kp_manifest_parse(kp_manifest *manifest, const char *text, kp_error **error)
{
    size_t lines = KP_COUNT_OF(facts) + 1;
    kp_text *details = kp_text_create();
    kp_status status = KP_OK;

    for (const char *at = text; (at = strstr(at, line_mark)); at++)
        lines++;
    manifest->settings = (kp_setting **)kp_arena_allocate(manifest->arena, lines, sizeof(void *));
    manifest->requirements =
        (kp_requirement **)kp_arena_allocate(manifest->arena, lines, sizeof(void *));
    manifest->summary = "";
    manifest->kernel = manifest->path ? NULL : manifest->name;
    manifest->block = manifest->grid = manifest->path ? NULL : "1";
    manifest->align = "1";
    manifest->shared = "0";
    for (size_t i = 0; i < KP_COUNT_OF(facts); i++)
        add_setting(manifest, facts[i], KP_SETTING_DERIVED);
    while (!status && strncmp(text, line_mark, strlen(line_mark)) == 0) {
        text += strlen(line_mark);
        size_t length = strcspn(text, "\r\n");
        if (!parse_line(manifest, tidy_blanks(kp_arena_copy(manifest->arena, text, length)),
                        details))
            status = kp_manifest_fail(manifest, error, "has a bad line in its manifest: %.*s",
                                      (int)length, text);
        text += length + (text[length] == '\r');
        text += *text == '\n';
    }
    manifest->details =
        kp_arena_copy(manifest->arena, kp_text_data(details), kp_text_size(details));
    kp_text_free(details);
    return status;
}

kp_setting *kp_manifest_find(const kp_manifest *manifest, const char *name, size_t length)
{
    for (kp_setting **each = manifest->settings; *each; each++) {
        if (strncmp((*each)->info.name, name, length) == 0 && !(*each)->info.name[length])
            return *each;
    }
    return NULL;
}

void kp_setting_spell(const kp_setting *setting, kp_text *out)
{
    if (setting->word)
        kp_text_add(out, setting->word);
    else
        kp_text_format(out, "%" PRId64, setting->number);
}

static bool usual_values(void *manifest, const char *name, size_t length, int64_t *value)
{
    const kp_setting *setting = kp_manifest_find(manifest, name, length);

    *value = setting ? setting->number : 0;
    return setting != NULL;
}

bool kp_manifest_constants(void *manifest, const char *name, size_t length, int64_t *value)
{
    return usual_values(manifest, name, length, value) &&
           !kp_manifest_find(manifest, name, length)->is_parameter;
}

static kp_status refuse_value(const kp_manifest *manifest, const kp_setting *setting,
                              const char *text, kp_error **error)
{
    const kp_setting_info *info = &setting->info;
    kp_text *wanted = kp_text_create();

    for (const char *const *value = info->values; *value; value++)
        kp_text_format(wanted, "%s%s",
                       value == info->values ? ""
                       : value[1]            ? ", "
                                             : " or ",
                       *value);
    if (!*info->values)
        kp_text_add(wanted, info->kind == KP_SETTING_REAL ? "a number" : "a whole number");
    kp_manifest_fail(manifest, error, "takes %s for '%s', not '%s'", kp_text_data(wanted),
                     info->name, text);
    kp_text_free(wanted);
    return KP_ERROR_INVALID;
}

static bool is_numeral(const char *text)
{
    return *text >= '0' && *text <= '9';
}

static bool read_value(kp_manifest *manifest, kp_setting *setting, const char *text, bool is_own)
{
    const char *const *values = setting->info.values;
    char *end;

    for (size_t i = 0; values[i]; i++) {
        if (strcmp(values[i], text) != 0)
            continue;
        setting->word = is_numeral(text) ? NULL : values[i];
        setting->number = setting->word ? (int64_t)i : strtoll(text, NULL, 10);
        return true;
    }
    if (setting->info.kind == KP_SETTING_REAL) {
        kp_host_numerals host = kp_numerals_enter();
        setting->real = strtod(text, &end);
        kp_numerals_leave(host);
        return end != text && !*end;
    }
    if (is_own) {
        bool is_read =
            kp_formula_evaluate(&text, usual_values, manifest, &setting->number) && !*text;
        for (int64_t i = 0; values[i]; i++)
            setting->word =
                i == setting->number && !is_numeral(values[i]) ? values[i] : setting->word;
        return is_read;
    }
    errno = 0;
    setting->number = strtoll(text, &end, 10);
    return end != text && !*end && !errno &&
           (!*values || (setting->info.kind == KP_SETTING_TUNABLE && is_numeral(*values)));
}

static kp_status resolve_setting(kp_manifest *manifest, kp_setting *setting, const char *given,
                                 kp_error **error)
{
    uint32_t kind = setting->info.kind;
    const char *text = given ? given : setting->info.default_value;
    bool is_own = !given;

    setting->word = NULL;
    setting->is_parameter = (kind == KP_SETTING_INTEGER || kind == KP_SETTING_REAL) &&
                            (strcmp(text, "any") == 0 || strncmp(text, "any:", 4) == 0);
    if (setting->is_parameter && text[3]) {
        text += 4;
    } else if (setting->is_parameter) {
        text = setting->usual ? setting->usual : setting->info.default_value;
        text = strcmp(text, "any") == 0 ? "0" : text;
        is_own = true;
    }
    return read_value(manifest, setting, text, is_own)
               ? KP_OK
               : refuse_value(manifest, setting, text, error);
}

static void note_facts(kp_manifest *manifest)
{
    const kp_target *target = manifest->target;
    const kp_matrix_shape *halves = kp_target_matrix_shape(target, KP_F16, KP_F32);
    int64_t values[] = {
        target->execution == KP_EXECUTION_BLOCKS ? target->vector_bits : 0,
        target->subgroup_size,
        target->max_block_threads,
        (int64_t)target->max_shared_bytes,
        manifest->compute_units,
        kp_target_matrix_lanes(target),
        halves != NULL,
        kp_target_matrix_shape(target, KP_BF16, KP_F32) != NULL,
        kp_target_matrix_shape(target, KP_F32, KP_F32) != NULL,
        halves && !halves->layouts[KP_MATRIX_A],
    };

    for (size_t i = 0; i < KP_COUNT_OF(facts); i++)
        manifest->settings[i]->number = values[i];
}

/* The last one given counts, and a bare name stands for 1. */
static const char *given_value(const char *const *given, const char *name)
{
    size_t length = strlen(name);
    const char *value = NULL;

    for (; given && *given; given++) {
        if (strcspn(*given, "=") == length && strncmp(*given, name, length) == 0)
            value = (*given)[length] ? *given + length + 1 : "1";
    }
    return value;
}

static kp_status refuse_name(const kp_manifest *manifest, const char *given, kp_error **error)
{
    kp_text *names = kp_text_create();

    for (kp_setting **each = manifest->settings; *each; each++) {
        if ((*each)->info.kind != KP_SETTING_DERIVED)
            kp_text_format(names, " %s", (*each)->info.name);
    }
    kp_manifest_fail(manifest, error, "has no setting '%.*s'", (int)strcspn(given, "="), given);
    kp_error_add_note(error, "note: it has:%s", kp_text_data(names));
    kp_text_free(names);
    return KP_ERROR_INVALID;
}

kp_status kp_manifest_resolve(kp_manifest *manifest, const char *const *given, kp_error **error)
{
    for (const char *const *each = given; each && *each; each++) {
        const kp_setting *setting = kp_manifest_find(manifest, *each, strcspn(*each, "="));
        if (setting ? setting->info.kind == KP_SETTING_DERIVED
                    : !manifest->path && strcmp(*each, KP_LIBRARY_UNTUNED) != 0)
            return refuse_name(manifest, *each, error);
    }
    note_facts(manifest);
    for (kp_setting **each = manifest->settings + KP_COUNT_OF(facts); *each; each++) {
        if (resolve_setting(manifest, *each, given_value(given, (*each)->info.name), error))
            return KP_ERROR_INVALID;
    }
    /* Those that name a parameter wait for the launch. */
    for (kp_requirement **each = manifest->requirements; *each; each++) {
        const char *text = (*each)->formula;
        int64_t holds;
        if (kp_formula_evaluate(&text, kp_manifest_constants, manifest, &holds) && !holds)
            return kp_manifest_fail(manifest, error, "%s", (*each)->message);
    }
    return KP_OK;
}

kp_value *kp_manifest_build_constant(kp_builder *b, const kp_manifest *manifest,
                                     const kp_setting *setting, kp_type type, kp_error **error)
{
    uint32_t bits = kp_type_bits(type);

    if (kp_type_is_float(type))
        return kp_build_float(b, type,
                              setting->info.kind == KP_SETTING_REAL ? setting->real
                                                                    : (double)setting->number);
    if (kp_type_is_int(type) && kp_sign_extend((uint64_t)setting->number, bits) == setting->number)
        return kp_build_int(b, type, (uint64_t)setting->number);
    kp_manifest_fail(manifest, error, "cannot hold %" PRId64 " in the %u bits of '%s'",
                     setting->number, bits, setting->info.name);
    return NULL;
}
