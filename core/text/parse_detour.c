/* Text that is not read where it stands: aliases, resources, and values that are passed over. */
#include "text/parser.h"

#include <string.h>

enum { MOST_BRACKETS = 256 };

/* An alias may be defined after its uses. MLIR starts a line with each definition, and with each
 * entry of the resources that end a file. */
static void index_lines(kp_parser *p)
{
    bool in_resources = false;

    p->aliases = kp_map_create();
    for (const char *at = p->text; *at; at += strcspn(at, "\r\n")) {
        at += strspn(at, " \t\r\n");
        in_resources |= strncmp(at, "{-#", 3) == 0;
        if (!in_resources && *at != '#' && *at != '!')
            continue;
        size_t length = *at == '"' ? 1 + strcspn(at + 1, "\"\r\n") : strcspn(at, " \t\r\n=:");
        length += at[length] == '"';
        if (at[length + strspn(at + length, " \t")] != (in_resources ? ':' : '='))
            continue;
        kp_alias *found = kp_arena_allocate(p->arena, 1, sizeof *found);
        found->value = at + length + strspn(at + length, " \t") + 1;
        kp_map_insert(p->aliases, at, length, found);
    }
}

kp_alias *kp_parse_find_alias(kp_parser *p, kp_span name)
{
    if (!p->aliases)
        index_lines(p);
    return kp_map_find(p->aliases, name.start, name.length);
}

kp_cursor kp_parse_jump(kp_parser *p, const char *to)
{
    kp_cursor back = p->cursor;

    if (!p->failed) {
        p->cursor.at = to;
        kp_parse_advance(p, 0);
    }
    return back;
}

void kp_parse_return(kp_parser *p, kp_cursor back)
{
    if (!p->failed)
        p->cursor = back;
}

bool kp_parse_enter_alias(kp_parser *p, kp_cursor *back)
{
    kp_span name = {p->cursor.at, 1};

    if (*name.start != '#' && *name.start != '!')
        return false;
    while (kp_continues_word(name.start[name.length]) || name.start[name.length] == '-')
        name.length++;
    /* A dialect's own names have a dot, or brackets. */
    if (memchr(name.start, '.', name.length) || name.start[name.length] == '<')
        return false;

    const kp_alias *found = kp_parse_find_alias(p, name);
    if (!found) {
        kp_parse_fail(p, name.start, "'%.*s' is not defined", (int)name.length, name.start);
        return false;
    }
    kp_parse_advance(p, name.length);
    *back = kp_parse_jump(p, found->value);
    return true;
}

static const char *skip_string(kp_parser *p, const char *start)
{
    for (const char *at = start + 1;; at += at[1] ? 2 : 1) {
        at += strcspn(at, "\"\\\r\n");
        if (*at == '"')
            return at + 1;
        if (*at != '\\') {
            kp_parse_fail(p, start, "this string does not end on its line");
            return p->end;
        }
    }
}

/* Returns what follows the bracket that closes the one at `start`. Inside round brackets < and >
 * may be comparisons, as in an affine set. */
static const char *skip_brackets(kp_parser *p, const char *start)
{
    static const char opening[] = "<([{";
    static const char closing[] = ">)]}";
    char open[MOST_BRACKETS];
    size_t depth = 0;

    for (const char *at = start; *at && !p->failed;) {
        bool is_comparison = strchr("<>", *at) && at[1] == '=' && depth && open[depth - 1] == ')';
        if (*at == '"') {
            at = skip_string(p, at);
        } else if ((*at == '-' && at[1] == '>') || is_comparison) {
            at += 2;
        } else if (strchr(opening, *at) && depth < MOST_BRACKETS) {
            open[depth++] = closing[strchr(opening, *at++) - opening];
        } else if (strchr(opening, *at) || (strchr(closing, *at) && *at != open[--depth])) {
            kp_parse_fail(p, at, "brackets do not match, or are nested too deep");
        } else if (at++, depth == 0) {
            return at;
        }
    }
    kp_parse_fail(p, start, "this bracket is not closed");
    return p->end;
}

static kp_span skip_to(kp_parser *p, const char *end)
{
    kp_span span = {p->cursor.at, p->failed ? 0 : (size_t)(end - p->cursor.at)};

    for (const char *at = span.start;
         (at = memchr(at, '\n', span.length - (size_t)(at - span.start)));) {
        p->cursor.line++;
        p->cursor.line_start = ++at;
    }
    kp_parse_advance(p, span.length);
    return span;
}

kp_span kp_parse_skip_brackets(kp_parser *p)
{
    if (!kp_parse_peek(p) || !strchr("<([{", kp_parse_peek(p)))
        kp_parse_expected(p, "a bracket");
    return skip_to(p, p->failed ? p->end : skip_brackets(p, p->cursor.at));
}

/* A word, number, symbol, string or bracket, with all that touches it. */
static const char *skip_term(kp_parser *p, const char *at)
{
    while (*at && !p->failed) {
        if (*at == '"')
            at = skip_string(p, at);
        else if (strchr("<([{", *at))
            at = skip_brackets(p, at);
        else if (at[0] == ':' && at[1] == ':')
            at += 2;
        else if (kp_continues_word(*at) || strchr("#!@+?*", *at) || (*at == '-' && at[1] != '>'))
            at++;
        else
            break;
    }
    return at;
}

kp_span kp_parse_skip_value(kp_parser *p)
{
    const char *end = skip_term(p, p->cursor.at);

    if (end == p->cursor.at)
        kp_parse_expected(p, "a value");
    while (!p->failed) {
        const char *at = end + strspn(end, " \t\r\n");
        size_t joint = *at == ':' ? 1 : strncmp(at, "->", 2) == 0 ? 2 : 0;
        if (!joint)
            break;
        at += joint;
        end = skip_term(p, at + strspn(at, " \t\r\n"));
    }
    return skip_to(p, end);
}

void kp_parse_alias(kp_parser *p)
{
    kp_parse_name(p, kp_parse_peek(p));
    kp_parse_expect(p, "=");
    if (!kp_parse_location(p, &(kp_location){0}))
        kp_parse_skip_value(p);
}

void kp_parse_resources(kp_parser *p)
{
    const char *start = p->cursor.at;

    kp_parse_skip_brackets(p);
    if (strncmp(start, "{-#", 3) != 0)
        kp_parse_fail(p, start, "expected an op, found '{'");
}
