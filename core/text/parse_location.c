/* Parses MLIR's locations, of which the IR keeps one file, line and column. */
#include "text/parser.h"

static kp_location parse_inner(kp_parser *p, uint32_t depth);

static kp_location parse_alias_use(kp_parser *p, uint32_t depth)
{
    kp_span name = kp_parse_name(p, '#');
    kp_alias *found = kp_parse_find_alias(p, name);

    if (!found || p->failed) {
        kp_parse_fail(p, name.start, "'%.*s' is not defined", (int)name.length, name.start);
        return 0;
    }
    if (!found->is_known) {
        kp_cursor back = kp_parse_jump(p, found->value);
        kp_parse_expect(p, "loc");
        kp_parse_expect(p, "(");
        found->location = parse_inner(p, depth);
        found->is_known = true;
        kp_parse_expect(p, ")");
        kp_parse_return(p, back);
    }
    return found->location;
}

/* "file":line:column, a range that starts there, or a name around another location. */
static kp_location parse_named(kp_parser *p, uint32_t depth)
{
    const char *file = kp_parse_string(p);

    if (kp_parse_accept(p, "(")) {
        kp_location inner = parse_inner(p, depth);
        kp_parse_expect(p, ")");
        return inner;
    }
    if (!kp_parse_accept(p, ":"))
        return 0;

    uint32_t line = (uint32_t)kp_parse_unsigned(p, UINT32_MAX);
    uint32_t column = kp_parse_accept(p, ":") ? (uint32_t)kp_parse_unsigned(p, UINT32_MAX) : 0;
    if (kp_parse_accept(p, "to")) {
        if (kp_parse_peek(p) != ':')
            kp_parse_unsigned(p, UINT32_MAX);
        kp_parse_expect(p, ":");
        kp_parse_unsigned(p, UINT32_MAX);
    }
    return kp_location_make(p->ir, file, line, column);
}

/* The first of several locations that is known. */
static kp_location parse_list(kp_parser *p, const char *separator, const char *closing,
                              uint32_t depth)
{
    kp_location first = 0;

    do {
        kp_location next = parse_inner(p, depth);
        first = first ? first : next;
    } while (kp_parse_accept(p, separator));
    kp_parse_expect(p, closing);
    return first;
}

static kp_location parse_inner(kp_parser *p, uint32_t depth)
{
    if (depth++ == KP_MAX_NESTING)
        kp_parse_fail(p, p->cursor.at, "this location is nested more than %d deep", KP_MAX_NESTING);
    if (kp_parse_peek(p) == '"')
        return parse_named(p, depth);
    if (kp_parse_peek(p) == '#')
        return parse_alias_use(p, depth);
    if (kp_parse_accept(p, "callsite")) {
        kp_parse_expect(p, "(");
        return parse_list(p, "at", ")", depth);
    }
    if (kp_parse_accept(p, "fused")) {
        if (kp_parse_peek(p) == '<')
            kp_parse_skip_brackets(p);
        kp_parse_expect(p, "[");
        return parse_list(p, ",", "]", depth);
    }
    if (!kp_parse_accept(p, "unknown"))
        kp_parse_expected(p, "a location");
    return 0;
}

bool kp_parse_location(kp_parser *p, kp_location *location)
{
    if (!kp_parse_accept(p, "loc"))
        return false;
    kp_parse_expect(p, "(");
    *location = parse_inner(p, 0);
    kp_parse_expect(p, ")");
    return true;
}
