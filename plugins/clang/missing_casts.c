/* Finds, in clang's errors, the conversions that vendors' OpenCL compilers make unasked: of a
 * scalar to the narrower element of the vector beside it, and of a plain pointer to a named space.
 */
#include "frontend.h"

#include <stdlib.h>
#include <string.h>

#define RANK_MESSAGE "scalar operand type has greater rank"
#define SPACE_MESSAGE "changes address space of pointer"
#define GENERIC "__generic"
#define VECTOR "(vector of "

/* "LINE:COLUMN:{LINE:COLUMN-LINE:COLUMN}...: error: MESSAGE" */
typedef struct complaint {
    text_place at;
    text_place ranges[2][2];
    size_t range_count;
    const char *message;
} complaint;

bool may_lack_casts(const char *errors)
{
    return strstr(errors, RANK_MESSAGE) || strstr(errors, SPACE_MESSAGE);
}

/* clang's ranges ignore #line directives. */
static unsigned long directed_line(const char *text, unsigned long physical)
{
    unsigned long line = 1;

    for (; physical > 1 && *text; physical--) {
        line = starts_with(text, "#line ") ? strtoul(text + strlen("#line "), NULL, 10) : line + 1;
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return line;
}

/* Skips the character before the place too. */
static text_place take_place(char **rest)
{
    unsigned long line = strtoul(*rest + (**rest != '\0'), rest, 10);
    return (text_place){line, strtoul(*rest + (**rest == ':'), rest, 10)};
}

static bool read_complaint(char *rest, const char *compiled, complaint *c)
{
    *c = (complaint){.at = take_place(&rest)};
    rest += *rest == ':';
    for (; *rest == '{' && c->range_count < KP_COUNT_OF(c->ranges); rest += *rest == '}') {
        text_place *range = c->ranges[c->range_count++];

        for (int end = 0; end < 2; end++) {
            range[end] = take_place(&rest);
            range[end].line = directed_line(compiled, range[end].line);
        }
    }
    c->message = rest;
    return starts_with(rest, ": error: ");
}

static bool is_before(text_place x, text_place y)
{
    return x.line < y.line || (x.line == y.line && x.column < y.column);
}

static bool names_a_float(const char *text)
{
    return strstr(text, "float'") || strstr(text, "double'") || strstr(text, "half'");
}

/* Only where the operator stands between its operands: a macro may use an argument elsewhere too.
 * A float is never cut to an integer. */
static char *scalar_cast(const complaint *c, size_t *range)
{
    const char *vector = strstr(c->message, VECTOR);
    const char *element = vector ? strchr(vector, '\'') : NULL;

    if (!element || c->range_count != 2 || is_before(c->at, c->ranges[0][1]) ||
        !is_before(c->at, c->ranges[1][0]))
        return NULL;

    int length = (int)strcspn(++element, "'");
    char *quoted = kp_format("%.*s'", length, element);
    bool loses_fraction = !names_a_float(quoted) && names_a_float(c->message);

    kp_free(quoted);
    *range = strstr(vector, " and ") != NULL;
    return loses_fraction ? NULL : kp_format("%.*s", length, element);
}

static char *pointer_cast(const complaint *c)
{
    const char *generic = strstr(c->message, GENERIC);
    bool is_global = strstr(c->message, "__global");

    if (!generic || c->range_count != 1 || is_global == (strstr(c->message, "__local") != NULL))
        return NULL;

    const char *start = memrchr(c->message, '\'', (size_t)(generic - c->message));
    const char *rest = generic + strlen(GENERIC);
    int length = (int)strcspn(rest, "*'(");

    if (!start || rest[length] != '*')
        return NULL;
    return kp_format("%.*s%s%.*s*", (int)(generic - start - 1), start + 1,
                     is_global ? "__global" : "__local", length, rest);
}

static bool is_known(const missing_cast *casts, text_place start)
{
    for (size_t i = 0; i < kp_array_count(casts); i++) {
        if (casts[i].start.line == start.line && casts[i].start.column == start.column)
            return true;
    }
    return false;
}

bool find_missing_casts(const char *name, const process *run, missing_cast **casts)
{
    char *errors = kp_format("%s", kp_text_data(run->streams[STREAM_DIAGNOSTICS]));
    size_t before = kp_array_count(*casts);
    complaint c;

    for (char *rest = errors, *line; (line = strsep(&rest, "\n"));) {
        if (!starts_with(line, name) || line[strlen(name)] != ':' ||
            !read_complaint(line + strlen(name), kp_text_data(run->streams[STREAM_SOURCE]), &c))
            continue;

        size_t range = 0;
        char *type = strstr(c.message, RANK_MESSAGE)    ? scalar_cast(&c, &range)
                     : strstr(c.message, SPACE_MESSAGE) ? pointer_cast(&c)
                                                        : NULL;
        if (type && !is_known(*casts, c.ranges[range][0]))
            KP_PUSH(*casts, {c.ranges[range][0], c.ranges[range][1], type});
        else
            kp_free(type);
    }
    kp_free(errors);
    return kp_array_count(*casts) > before;
}
