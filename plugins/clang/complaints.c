/* Reads clang's errors about a preprocessed file, and finds what to tell the user of each. */
#include "repair.h"

#include <stdlib.h>
#include <string.h>

/* Our words for what clang refuses in its own. */
static const struct {
    const char *part;
    const char *message;
} rewordings[] = {
    {"kernel launch from __device__", "nested launches are not supported"},
    {"reference to __global__ function", "nested launches are not supported"},
    {"undeclared identifier 'cub'", "cub is not supported"},
    {"undeclared identifier 'hipcub'", "hipcub is not supported"},
    {"undeclared identifier 'thrust'", "thrust is not supported"},
    {"unknown type name 'curandState",
     "only cuRAND's XORWOW and Philox are supported, through curand_kernel.h"},
    {"unknown type name 'hiprandState",
     "only hipRAND's XORWOW and Philox are supported, through hiprand_kernel.h"},
};

/* The line that "/dev/fd/0:line:column" names, or NULL. `lines` has the start of each. */
static const char *line_of(const char **lines, const char *diagnostic, unsigned long *column)
{
    char *rest;

    if (!starts_with(diagnostic, SOURCE_PATH ":"))
        return NULL;
    unsigned long line = strtoul(diagnostic + strlen(SOURCE_PATH ":"), &rest, 10);
    *column = *rest == ':' ? strtoul(rest + 1, NULL, 10) : 0;
    return line && *column && line <= kp_array_count((void *)lines) ? lines[line - 1] : NULL;
}

/* The first name in quotes from *text on, which then moves past it. NULL if there is none. */
static const char *take_quoted(kp_arena *arena, const char **text)
{
    const char *open = strchr(*text, '\'');
    const char *close = open ? strchr(open + 1, '\'') : NULL;

    if (!close)
        return NULL;
    *text = close + 1;
    return kp_arena_copy(arena, open + 1, (size_t)(close - open - 1));
}

complaint *read_complaints(const outline *o, const char *diagnostics)
{
    char *rest = kp_arena_copy(o->arena, diagnostics, strlen(diagnostics));
    const char **lines = NULL;
    complaint *complaints = NULL;
    const char *end = o->tokens[kp_array_count(o->tokens) - 1].text;

    for (const char *at = o->tokens[0].text; at; at = memchr(at, '\n', (size_t)(end - at))) {
        at += lines != NULL;
        KP_PUSH(lines, at);
    }
    for (const char *line; (line = strsep(&rest, "\n"));) {
        const char *note = strstr(line, ": note: ");
        const char *message = note ? NULL : strstr(line, " error: ");
        unsigned long column = 0;
        const char *text = line_of(lines, line, &column);
        uint32_t place = text ? token_at(o, text + column - 1) : 0;

        if (complaints && note &&
            (starts_with(note, ": note: previous de") ||
             starts_with(note, ": note: jump bypasses")))
            KP_PUSH(complaints[kp_array_count(complaints) - 1].related, place);
        if (message)
            KP_PUSH(complaints,
                    (complaint){.message = message + strlen(" error: "),
                                .is_in_pragma =
                                    text && starts_with(text + strspn(text, " "), "#pragma")});
        else if (!complaints || !note ||
                 !(strstr(note, " requested here") || strstr(note, " required here") ||
                   strstr(note, "note: called by")))
            continue;
        complaint *last = &complaints[kp_array_count(complaints) - 1];
        KP_PUSH(last->places, place);
        KP_PUSH(last->instances,
                note && strstr(note, "in instantiation of") ? take_quoted(o->arena, &note) : NULL);
    }
    kp_array_free((void *)lines);
    return complaints;
}

void free_complaints(complaint *complaints)
{
    for (size_t i = 0; i < kp_array_count(complaints); i++) {
        kp_array_free(complaints[i].places);
        kp_array_free(complaints[i].related);
        kp_array_free((void *)complaints[i].instances);
    }
    kp_array_free(complaints);
}

/* Preprocessing keeps lines, but not columns. */
static uint32_t true_column(const repair *r, const token *place, const char *message)
{
    char *start = kp_format("%s:%u:", place->file, place->line);
    uint32_t column = 0;

    for (const char *at = r->first_errors; !column && (at = strstr(at, start));) {
        char *rest;
        at += strlen(start);
        uint32_t found = (uint32_t)strtoul(at, &rest, 10);
        if (starts_with(rest, ": error: ") && starts_with(rest + strlen(": error: "), message))
            column = found;
    }
    kp_free(start);
    return column;
}

const fault *fault_of(const repair *r, const outline *o, const complaint *c)
{
    const token *place = &o->tokens[0];
    const char *rest = c->message;
    bool is_missing = strstr(rest, "undeclared") || strstr(rest, "unknown type") ||
                      starts_with(rest, "no ") || strstr(rest, "incomplete");

    for (const char *name; is_missing && (name = take_quoted(o->arena, &rest));) {
        const fault *cause = kp_map_find(r->causes, name, strlen(name));
        if (cause)
            return cause;
    }
    for (size_t i = 0; i < kp_array_count(c->places); i++) {
        if (c->places[i] && (place == o->tokens || place->is_system))
            place = &o->tokens[c->places[i]];
    }

    fault *made = kp_arena_allocate(o->arena, 1, sizeof *made);
    *made = (fault){c->message, place->file, place->line, true_column(r, place, c->message)};
    if (strcmp(made->file, REQUESTS_FILE) == 0)
        *made = (fault){.message = c->message, .file = r->source->name};
    for (size_t i = 0; i < KP_COUNT_OF(rewordings); i++) {
        if (strstr(c->message, rewordings[i].part))
            made->message = rewordings[i].message;
    }
    return made;
}
