/* A user's source with a manifest, whose settings also reach it as macros. */
#include "library/manifest.h"
#include "runtime/objects.h"

static const char tunable_mark[] = KP_MANIFEST_MARK "tunable ";

bool kp_names_source(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && !strchr(dot, '/');
}

/* Doxygen has the same mark, so only the run of such lines around the first tunable counts. */
static const char *find_manifest(const char *text)
{
    const char *start = NULL;

    for (const char *line = text; *line;) {
        bool is_marked = strncmp(line, KP_MANIFEST_MARK, strlen(KP_MANIFEST_MARK)) == 0;
        start = !is_marked ? NULL : start ? start : line;
        if (strncmp(line, tunable_mark, strlen(tunable_mark)) == 0)
            return start;
        line += strcspn(line, "\r\n");
        line += *line == '\r';
        line += *line == '\n';
    }
    return NULL;
}

static kp_status read_text(const char *path, char **text, kp_error **error)
{
    char reason[128];
    size_t size;
    int problem = kp_file_read_regular(path, text, &size);

    if (problem)
        return kp_fail_at(error, KP_ERROR_SYSTEM, path, 0, 0, "cannot read it: %s",
                          strerror_r(problem, reason, sizeof reason));
    if (kp_is_bundle((kp_bytes){*text, size}))
        **text = '\0';
    return **text ? kp_source_decode(path, text, &size, error) : KP_OK;
}

bool kp_library_accepts(const char *path)
{
    char *text = NULL;
    bool has_manifest =
        path && kp_names_source(path) && !read_text(path, &text, NULL) && find_manifest(text);

    kp_free(text);
    return has_manifest;
}

kp_status kp_manifest_read_source(kp_manifest *manifest, kp_error **error)
{
    char *text = NULL;
    kp_status status = read_text(manifest->name, &text, error);

    if (!status) {
        manifest->path = manifest->name;
        manifest->text = kp_arena_copy(manifest->arena, text, strlen(text));
        const char *lines = find_manifest(manifest->text);
        status = lines ? kp_manifest_parse(manifest, lines, error)
                       : kp_manifest_fail(manifest, error, "has no line that starts with '%s'",
                                          tunable_mark);
    }
    kp_free(text);
    return status;
}

bool kp_manifest_is_macro(const kp_manifest *manifest, const char *given)
{
    size_t length = strcspn(given, "=");

    return manifest->path && !kp_manifest_find(manifest, given, length) &&
           strncmp(given + length, "=any:", 5) != 0 && strcmp(given, KP_LIBRARY_UNTUNED) != 0;
}

kp_status kp_manifest_load_source(const kp_manifest *manifest, kp_context *context,
                                  kp_module_options options, kp_module **module, kp_error **error)
{
    const char **defines = NULL;

    for (const char *const *each = options.defines; each && *each; each++) {
        if (kp_manifest_is_macro(manifest, *each))
            KP_PUSH(defines, *each);
    }
    for (kp_setting **each = manifest->settings; *each; each++) {
        const char *name = (*each)->info.name;
        if (*name < 'A' || *name > 'Z' || (*each)->is_parameter ||
            (*each)->info.kind == KP_SETTING_REAL)
            continue;
        kp_text *define = kp_text_create();
        kp_text_format(define, "%s=", name);
        kp_setting_spell(*each, define);
        KP_PUSH(defines,
                kp_arena_copy(manifest->arena, kp_text_data(define), kp_text_size(define)));
        kp_text_free(define);
    }
    KP_PUSH(defines, NULL);
    options.size = sizeof options;
    options.defines = defines;

    kp_status status = kp_module_load_memory(context, manifest->path, manifest->text,
                                             strlen(manifest->text), &options, module, error);
    kp_array_free((void *)defines);
    return status;
}
