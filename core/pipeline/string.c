/* Pipeline strings: `cse,unroll{limit=8},specialize{kernel="f<float, 4>",block=64x1x1}`. */
#include "loader/descriptor.h"
#include "pipeline/stage.h"

#include <string.h>

static const char spaces[] = " \t\r\n";
static const char ends_bare_value[] = " \t\r\n,{}\"";

typedef struct parser {
    kp_pipeline *pipeline;
    const char *string;
    const char *at;
    kp_error **error;
} parser;

KP_PRINTF(3, 4)
static kp_status fail(const parser *p, const char *place, const char *format, ...)
{
    kp_text *message = kp_text_create();
    uint32_t line = 1;
    uint32_t column = 1;
    va_list list;

    for (const char *c = p->string; c < place; c++) {
        line += *c == '\n';
        column = *c == '\n' ? 1 : column + 1;
    }
    va_start(list, format);
    kp_text_format_list(message, format, list);
    va_end(list);
    kp_fail_at(p->error, KP_ERROR_INVALID, "<pipeline>", line, column, "%s", kp_text_data(message));
    kp_error_quote(p->error, p->string, strlen(p->string));
    kp_text_free(message);
    return KP_ERROR_INVALID;
}

static const char *skip_spaces(parser *p)
{
    p->at += strspn(p->at, spaces);
    return p->at;
}

static bool accept(parser *p, char c)
{
    if (*skip_spaces(p) != c)
        return false;
    p->at++;
    return true;
}

static char *take(parser *p, size_t length)
{
    p->at += length;
    return kp_arena_copy(p->pipeline->arena, p->at - length, length);
}

/* NULL if the closing quote is missing. */
static const char *parse_value(parser *p)
{
    if (!accept(p, '"'))
        return take(p, strcspn(p->at, ends_bare_value));

    size_t length = 0;
    while (p->at[length] && p->at[length] != '"')
        length += p->at[length] == '\\' && p->at[length + 1] ? 2 : 1;
    char *value = take(p, length);
    char *to = value;
    for (const char *from = value; *from; from++) {
        from += *from == '\\' && from[1];
        *to++ = *from;
    }
    *to = '\0';
    return accept(p, '"') ? value : NULL;
}

/* `given` holds the names of the options so far. */
static kp_status parse_option(parser *p, kp_stage *stage, kp_map *given)
{
    const char *start = skip_spaces(p);
    char *name = take(p, kp_name_length(start));

    if (!*name)
        return fail(p, start, "expected the name of an option, or '}'");
    if (kp_map_find(given, name, strlen(name)))
        return fail(p, start, "option '%s' is given twice", name);
    kp_map_insert(given, name, strlen(name), name);
    if (!accept(p, '='))
        return fail(p, p->at, "expected '=' and a value after '%s'", name);

    const char *value_start = skip_spaces(p);
    const char *value = parse_value(p);
    if (!value)
        return fail(p, value_start, "this quotation is not closed");

    kp_error *cause = NULL;
    bool is_known = kp_option_index(stage->info.pass->pass, name) >= 0;
    kp_status status = kp_stage_set(p->pipeline, stage, name, value, &cause);
    if (status)
        fail(p, is_known ? value_start : start, "%s", kp_error_message(cause));
    kp_error_free(cause);
    return status;
}

/* Commas or spaces separate options: MLIR's tools use spaces. */
static kp_status parse_options(parser *p, kp_stage *stage)
{
    kp_map *given = kp_map_create();
    kp_status status = KP_OK;

    while (!status && !accept(p, '}')) {
        status = parse_option(p, stage, given);
        accept(p, ',');
    }
    kp_map_free(given);
    return status;
}

static kp_status parse_stage(parser *p, const char *phase)
{
    kp_pipeline *pipeline = p->pipeline;
    const char *start = skip_spaces(p);
    const char *name = take(p, kp_name_length(start));

    if (!*name)
        return fail(p, start, "expected the name of a pass");

    const kp_pass_info *pass = kp_loader_pass(pipeline->loader, pipeline->backend, name);
    if (!pass) {
        fail(p, start, "unknown pass '%s'", name);
        for (const kp_plugin_info *const *info = kp_loader_inventory(pipeline->loader)->plugins;
             *info; info++)
            if ((*info)->rejection)
                kp_error_add_note(p->error, "note: rejected %s: %s", (*info)->path,
                                  (*info)->rejection);
        return KP_ERROR_INVALID;
    }
    kp_stage *stage = kp_pipeline_insert(pipeline, kp_array_count(pipeline->stages), pass, phase);
    return accept(p, '{') ? parse_options(p, stage) : KP_OK;
}

kp_status kp_pipeline_parse(kp_pipeline *pipeline, const char *string, const char *phase,
                            kp_error **error)
{
    parser p = {pipeline, string, string, error};

    if (!*skip_spaces(&p))
        return KP_OK;
    do {
        if (parse_stage(&p, phase))
            return KP_ERROR_INVALID;
    } while (accept(&p, ','));
    return *p.at ? fail(&p, p.at, "expected ',' between passes") : KP_OK;
}

static void print_value(const char *value, kp_text *out)
{
    if (*value && !value[strcspn(value, ends_bare_value)]) {
        kp_text_add(out, value);
        return;
    }
    kp_text_add(out, "\"");
    for (; *value; value++)
        kp_text_format(out, "%s%c", *value == '"' || *value == '\\' ? "\\" : "", *value);
    kp_text_add(out, "\"");
}

void kp_stage_print(const kp_stage *stage, kp_text *out)
{
    const kp_pass *pass = stage->info.pass->pass;
    bool has_options = false;

    kp_text_add(out, pass->name);
    for (size_t i = 0; stage->values[i]; i++) {
        if (strcmp(stage->values[i], kp_option_default(pass, i)) == 0)
            continue;
        kp_text_format(out, "%c%.*s=", has_options ? ',' : '{',
                       (int)kp_name_length(pass->options[i]), pass->options[i]);
        print_value(stage->values[i], out);
        has_options = true;
    }
    if (has_options)
        kp_text_add(out, "}");
}

void kp_pipeline_print(const kp_pipeline *pipeline, kp_text *out)
{
    for (size_t i = 0; i < kp_array_count(pipeline->stages); i++)
        kp_text_format(out, "%s%s", i ? "," : "", pipeline->stages[i].info.text);
}
