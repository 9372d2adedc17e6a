/* Error objects, and their text with the source line and a caret. */
#include "support/error.h"

#include <string.h>

enum { QUOTED_BYTES = 200 };

struct kp_error {
    kp_status status;
    uint32_t line;
    uint32_t column;
    char *file;
    char *plugin;
    kp_text *message;
    kp_text *quotation;
    kp_text *notes;
    kp_text *text;
};

static void compose(kp_error *error)
{
    kp_text *text = error->text;

    kp_text_truncate(text, 0);
    if (error->file) {
        kp_text_format(text, "%s:", error->file);
        if (error->line)
            kp_text_format(text, "%u:", error->line);
        if (error->line && error->column)
            kp_text_format(text, "%u:", error->column);
        kp_text_add(text, " ");
    }
    kp_text_format(text, "error: %s%s%s", kp_text_data(error->message),
                   kp_text_data(error->quotation), kp_text_data(error->notes));
}

KP_PRINTF(3, 0)
static void store(kp_error **slot, kp_error fields, const char *format, va_list list)
{
    kp_error *error = kp_allocate(1, sizeof *error);

    *error = fields;
    error->message = kp_text_create();
    error->quotation = kp_text_create();
    error->notes = kp_text_create();
    error->text = kp_text_create();
    kp_text_format_list(error->message, format, list);
    compose(error);
    *slot = error;
}

kp_status kp_fail(kp_error **error, kp_status status, const char *format, ...)
{
    if (!error || *error)
        return status;

    va_list list;
    va_start(list, format);
    store(error, (kp_error){.status = status}, format, list);
    va_end(list);
    return status;
}

kp_status kp_error_pass_on(kp_error *cause, kp_error **error)
{
    kp_status status = cause ? cause->status : KP_OK;

    if (error && !*error)
        *error = cause;
    else
        kp_error_free(cause);
    return status;
}

kp_status kp_fail_at(kp_error **error, kp_status status, const char *file, uint32_t line,
                     uint32_t column, const char *format, ...)
{
    if (!error || *error)
        return status;

    va_list list;
    va_start(list, format);
    char *copy = file ? kp_format("%s", file) : NULL;
    store(error, (kp_error){.status = status, .line = line, .column = column, .file = copy}, format,
          list);
    va_end(list);
    return status;
}

void kp_error_add_note(kp_error **error, const char *format, ...)
{
    if (!error || !*error)
        return;

    va_list list;
    va_start(list, format);
    kp_text_add((*error)->notes, "\n");
    kp_text_format_list((*error)->notes, format, list);
    va_end(list);
    compose(*error);
}

static bool ends_line(char c)
{
    return c == '\n' || c == '\r';
}

/* Lines end in LF, CR LF or CR. */
static size_t start_of_line(const char *source, size_t size, uint32_t line)
{
    size_t at = 0;

    for (; at < size && line > 1; at++) {
        bool pair = source[at] == '\r' && at + 1 < size && source[at + 1] == '\n';
        if (ends_line(source[at]) && !pair)
            line--;
    }
    return at;
}

static void quote_line(kp_text *out, const char *line, size_t length, uint32_t column)
{
    size_t caret = column ? column - 1 : 0;
    size_t first = caret > QUOTED_BYTES / 2 && length > QUOTED_BYTES ? caret - QUOTED_BYTES / 2 : 0;

    kp_text_add(out, "\n");
    for (size_t i = first; i < length && i < first + QUOTED_BYTES; i++) {
        bool is_control = (unsigned char)line[i] < ' ' && line[i] != '\t';
        kp_text_append(out, is_control ? "?" : &line[i], 1);
    }
    if (!column)
        return;
    kp_text_add(out, "\n");
    for (size_t i = first; i < caret && i < length; i++) {
        bool continues_character = (line[i] & 0xc0) == 0x80;
        if (!continues_character)
            kp_text_add(out, line[i] == '\t' ? "\t" : " ");
    }
    kp_text_add(out, "^");
}

void kp_error_quote(kp_error **error, const char *source, size_t size)
{
    if (!error || !*error || !(*error)->line || kp_text_size((*error)->quotation))
        return;

    size_t start = start_of_line(source, size, (*error)->line);
    size_t end = start;
    while (end < size && !ends_line(source[end]))
        end++;
    if (end == start)
        return;
    quote_line((*error)->quotation, source + start, end - start, (*error)->column);
    compose(*error);
}

kp_status kp_error_status(const kp_error *error)
{
    return error->status;
}

const char *kp_error_message(const kp_error *error)
{
    return kp_text_data(error->message);
}

const char *kp_error_file(const kp_error *error)
{
    return error->file;
}

uint32_t kp_error_line(const kp_error *error)
{
    return error->line;
}

uint32_t kp_error_column(const kp_error *error)
{
    return error->column;
}

const char *kp_error_text(const kp_error *error)
{
    return kp_text_data(error->text);
}

const char *kp_error_plugin(const kp_error *error)
{
    return error->plugin;
}

void kp_error_set_plugin(kp_error **error, const char *name)
{
    if (error && *error && !(*error)->plugin)
        (*error)->plugin = kp_format("%s", name);
}

void kp_error_free(kp_error *error)
{
    if (!error)
        return;
    kp_free(error->file);
    kp_free(error->plugin);
    kp_text_free(error->message);
    kp_text_free(error->quotation);
    kp_text_free(error->notes);
    kp_text_free(error->text);
    kp_free(error);
}
