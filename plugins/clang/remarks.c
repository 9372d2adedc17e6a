/* What a CUDA file has beside its code: kernel templates, the instances that the user names,
 * missing headers, and kernels that were lost to errors. */
#include "repair.h"

#include <kernpipe/builder.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WARNINGS = 20 };

void find_templates(remarks *out, const char *file, const char *text, size_t size)
{
    if (!strstr(text, "__global__") || !strstr(text, "template"))
        return;

    outline o = read_outline(out->arena, file, text, size);
    for (size_t i = 0; i < kp_array_count(o.declarations); i++) {
        const declaration *d = &o.declarations[i];
        if (!d->is_kernel || !d->body || d->is_class ||
            d->template_end <= d->template_parameters + 1)
            continue;
        KP_PUSH(
            out->templates,
            (kernel_template){
                .name = qualified_name(&o, d),
                .parameters = spell_tokens(&o, d->template_parameters + 1, d->template_end),
                .arguments = spell_tokens(&o, d->parameters + 1, o.tokens[d->parameters].partner),
                .file = file,
                .line = o.tokens[d->name].line});
    }
    clear_outline(&o);
}

static void find_templates_in_file(remarks *out, const char *path)
{
    FILE *file = fopen(path, "re");
    char *text = NULL;
    size_t room = 0;
    ssize_t size = file ? getdelim(&text, &room, '\0', file) : -1;

    if (size > 0)
        find_templates(out, kp_arena_copy(out->arena, path, strlen(path)), text, (size_t)size);
    free(text);
    if (file)
        (void)fclose(file);
}

/* The name becomes code, so it may hold only what a template's arguments do, in balance. */
static bool is_plain_name(const char *name)
{
    int depth = 0;

    for (const char *at = name; *at && depth >= 0; at++) {
        if ((!is_word_character(*at) && !strchr(" <>,:*&()+-", *at)) || (*at == ',' && !depth))
            return false;
        depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
    }
    return depth == 0 && strchr(name, '<');
}

/* The namespaces of the one template that has this name within them. */
static const char *scope_of(const remarks *known, const char *name)
{
    size_t length = strcspn(name, " <");
    const char *scope = NULL;

    for (size_t i = 0; i < kp_array_count(known->templates); i++) {
        const char *whole = known->templates[i].name;
        size_t start = strlen(whole) - length;
        if (strlen(whole) < length || strncmp(whole + start, name, length) != 0 ||
            (start && whole[start - 1] != ':'))
            continue;
        if (!start || (scope && !starts_with(whole, scope)))
            return "";
        scope = kp_arena_copy(known->arena, whole, start);
    }
    return scope ? scope : "";
}

void write_requests(const kp_source *source, const remarks *known, kp_text *out)
{
    for (unsigned i = 0; source->kernels[i]; i++) {
        const char *name = source->kernels[i];
        const char *parameters = name;

        if (!is_plain_name(name))
            continue;
        for (int depth = 0; *parameters && (depth || *parameters != '('); parameters++)
            depth += (*parameters == '<') - (*parameters == '>');
        kp_text_format(out, "\n\n#line %u \"" REQUESTS_FILE "\"\n__attribute__((used, device)) ",
                       i + 1);
        kp_text_format(out, *parameters ? "void (*" REQUEST_VARIABLE ")" : "auto " REQUEST_VARIABLE,
                       i);
        kp_text_format(out, "%s = &%s%.*s;\n", parameters, scope_of(known, name),
                       (int)(parameters - name), name);
    }
}

void add_warning(remarks *out, char *text)
{
    if (kp_array_count((void *)out->warnings) < MOST_WARNINGS)
        KP_PUSH(out->warnings, kp_arena_copy(out->arena, text, strlen(text)));
    kp_free(text);
}

void warn_of_preprocessing(remarks *out, const char *diagnostics)
{
    char *rest = kp_arena_copy(out->arena, diagnostics, strlen(diagnostics));

    for (const char *line; (line = strsep(&rest, "\n"));) {
        const char *marker = strstr(line, ": error: ");
        if (marker)
            add_warning(out, kp_format("%.*s: warning: %s", (int)(marker - line), line,
                                       marker + strlen(": error: ")));
    }
}

/* The cache must see the header appear. */
static void note_missing_header(const kp_source *source, char **folders, const char *name,
                                remarks *out)
{
    static const char *const system_folders[] = {"/usr/local/include", "/usr/include"};
    const char *place = strstr(source->data, name);
    size_t count = kp_array_count(folders);
    unsigned line = 1;

    for (const char *at = source->data; place && at < place; at++)
        line += is_line_end(at);
    char *where = place ? kp_format("%s:%u", source->name, line) : kp_format("%s", source->name);
    add_warning(
        out, kp_format("%s: warning: the header '%s' was not found, and is left out", where, name));
    kp_free(where);
    for (size_t i = 0; source->dependencies && i < count + KP_COUNT_OF(system_folders); i++) {
        if (*name != '/')
            kp_text_format(source->dependencies, "%s/",
                           i < count ? folders[i] : system_folders[i - count]);
        kp_text_append(source->dependencies, name, strlen(name) + 1);
    }
}

/* Takes the next path of a rule for make. */
static bool take_prerequisite(const char **rule, kp_text *path)
{
    const char *at = *rule;

    while (*at == ' ' || *at == '\n' || starts_with(at, "\\\n"))
        at++;
    kp_text_truncate(path, 0);
    for (; *at && *at != ' ' && *at != '\n'; at++) {
        at += starts_with(at, "\\ ") || starts_with(at, "\\#") || starts_with(at, "$$");
        kp_text_append(path, at, 1);
    }
    *rule = at;
    return kp_text_size(path) > 0;
}

void note_headers(const kp_source *source, char **folders, const char *found, const char *rule,
                  remarks *out)
{
    const char *own = folders[kp_array_count(folders) - 1];
    kp_text *path = kp_text_create();

    if (source->dependencies)
        add_dependencies(source->dependencies, found, folders);
    take_prerequisite(&rule, path);
    while (take_prerequisite(&rule, path)) {
        const char *name = kp_text_data(path);
        if (starts_with(name, "/dev/fd/") || starts_with(name, own) ||
            starts_with(name, "/usr/include/") || starts_with(name, "/usr/lib/") ||
            starts_with(name, "/usr/bin/"))
            continue;
        if (access(name, F_OK) == 0)
            find_templates_in_file(out, name);
        else
            note_missing_header(source, folders, name, out);
    }
    kp_text_free(path);
}

kp_status report_fault(const kp_source *source, const fault *why, kp_error **error)
{
    return kp_fail_at(error, KP_ERROR_INVALID, why->file ? why->file : source->name, why->line,
                      why->column, "%s", why->message);
}

static bool is_same_name(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static kp_op *declare(kp_builder *b, kp_ir *ir, const char *name, kp_location location)
{
    for (kp_op *op = kp_region_first(kp_ir_body(ir)); op; op = kp_op_next(op)) {
        if (kp_op_symbol(op) && is_same_name(kp_op_symbol(op), name))
            return NULL;
    }
    kp_builder_at_end(b, kp_ir_body(ir));
    kp_builder_set_location(b, location);
    return kp_build_function(b, name);
}

static void declare_lost_kernel(kp_builder *b, kp_ir *ir, const lost_kernel *lost)
{
    const fault *why = lost->why;
    kp_op *op = declare(b, ir, lost->name, kp_location_make(ir, why->file, why->line, why->column));

    if (!op)
        return;
    kp_attribute_set_unit(kp_op_attributes(op), "kp.kernel");
    kp_attribute_set_unit(kp_op_attributes(op), "kp.name_only");
    kp_builder_at_end(b, kp_op_region(op, 0));
    kp_attribute_set_string(
        kp_op_attributes(kp_build_op(b, kp_kind_named("kp.unsupported"), 0, NULL)), "reason",
        why->message);
    kp_build_return(b, 0, NULL);
}

static kp_attributes *declare_remark(kp_builder *b, kp_ir *ir, const char *kind, size_t index,
                                     kp_location location)
{
    char *name = kp_format("%s.%zu", kind, index);

    kp_builder_at_end(b, kp_ir_body(ir));
    kp_builder_set_location(b, location);
    kp_op *op = kp_build_function(b, name);
    kp_free(name);
    return kp_op_attributes(op);
}

void add_remarks(const remarks *known, kp_ir *ir)
{
    kp_builder *b = kp_builder_create(ir);

    for (size_t i = 0; i < kp_array_count(known->lost_kernels); i++)
        declare_lost_kernel(b, ir, &known->lost_kernels[i]);
    for (size_t i = 0; i < kp_array_count(known->templates); i++) {
        const kernel_template *each = &known->templates[i];
        kp_attributes *attributes = declare_remark(b, ir, "kp.template", i,
                                                   kp_location_make(ir, each->file, each->line, 0));
        kp_attribute_set_string(attributes, "kp.template", each->name);
        kp_attribute_set_string(attributes, "kp.parameters", each->parameters);
        kp_attribute_set_string(attributes, "kp.arguments", each->arguments);
    }
    for (size_t i = 0; i < kp_array_count((void *)known->warnings); i++)
        kp_attribute_set_string(declare_remark(b, ir, "kp.warning", i, 0), "kp.warning",
                                known->warnings[i]);
}

static kp_op *refusal_of(kp_op *kernel)
{
    kp_op *op = kp_region_first(kp_op_region(kernel, 0));

    while (op && !kp_op_is(op, "kp.unsupported"))
        op = kp_op_next(op);
    return op;
}

/* Errors are forgiven for the sake of the kernels that have none. */
kp_status check_for_survivors(const kp_source *source, const remarks *known, kp_ir *ir,
                              kp_error **error)
{
    kp_op *first = NULL;

    if (!known->first_errors || known->templates)
        return KP_OK;
    for (kp_op *op = kp_region_first(kp_ir_body(ir)); op; op = kp_op_next(op)) {
        if (!kp_attribute_has(kp_op_attributes(op), "kp.kernel"))
            continue;
        if (!refusal_of(op) || !known->has_device_errors)
            return KP_OK;
        first = first ? first : refusal_of(op);
    }

    process run = {.wait_status = W_EXITCODE(1, 0)};
    run.streams[STREAM_DIAGNOSTICS] = kp_text_create();
    kp_text_add(run.streams[STREAM_DIAGNOSTICS], known->first_errors);
    kp_status status = first
                           ? kp_op_fail(first, error, KP_ERROR_INVALID, "%s",
                                        kp_attribute_bytes(kp_op_attributes(first), "reason", NULL))
                           : report_failed_run(source, &run, error);
    for (size_t i = 0; i < kp_array_count((void *)known->warnings); i++)
        kp_error_add_note(error, "%s", known->warnings[i]);
    kp_text_free(run.streams[STREAM_DIAGNOSTICS]);
    return status;
}

void clear_remarks(remarks *known)
{
    kp_array_free(known->templates);
    kp_array_free(known->lost_kernels);
    kp_array_free((void *)known->warnings);
    kp_arena_free(known->arena);
}
