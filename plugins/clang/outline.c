/* Finds the declarations in namespaces and classes by their punctuation alone. */
#include "outline.h"

#include <string.h>

enum { MAX_NESTING = 256 };

/* What follows these in parentheses is no list of parameters. */
static const char with_operand[] = " __attribute__ __attribute __align__ __launch_bounds__ alignas "
                                   "decltype __typeof__ __typeof typeof __declspec explicit ";

static void read_declarations(outline *o, uint32_t at, uint32_t end, declaration around,
                              unsigned depth);

uint32_t skip_token(const outline *o, uint32_t index)
{
    return (o->tokens[index].partner > index ? o->tokens[index].partner : index) + 1;
}

uint32_t closing_angle(const outline *o, uint32_t open, uint32_t end)
{
    int depth = 0;

    for (uint32_t at = open; at < end && !token_is(o, at, ";"); at = skip_token(o, at)) {
        bool is_shift = token_is(o, at + 1, "<") || token_is(o, at - 1, "<");
        if (token_is(o, at + 1, "=") && o->tokens[at].text[1] == '=')
            continue;
        depth += (token_is(o, at, "<") && !is_shift) - token_is(o, at, ">");
        if (depth == 0)
            return at;
    }
    return open;
}

static char *join(const outline *o, const char *first, const char *second, const char *third)
{
    char *joined = kp_format("%s%s%s", first, second, third);
    char *kept = kp_arena_copy(o->arena, joined, strlen(joined));

    kp_free(joined);
    return kept;
}

char *qualified_name(const outline *o, const declaration *d)
{
    uint32_t first = d->name;

    while (first > d->first + 1 && token_is(o, first - 1, "::"))
        first -= 2;
    return join(o, d->scope, spell_tokens(o, first, d->name + 1), "");
}

static void note_specifier(const outline *o, uint32_t at, declaration *d)
{
    bool is_attribute = token_is(o, at, "__attribute__");

    d->is_kernel |= is_attribute ? token_is(o, at + 3, "global") : token_is(o, at, "__global__");
    d->is_device |= d->is_kernel || token_is(o, at, "constexpr") ||
                    (is_attribute && token_is(o, at + 3, "device"));
    d->is_needed_whole |= token_is_one_of(o, at, " constexpr consteval auto decltype ");
}

/* Reads what comes before a declaration's parameters, value or body, and gives the next token. */
static uint32_t read_head(const outline *o, uint32_t end, declaration *d)
{
    bool in_bases = false;
    uint32_t at = d->first;

    for (; at < end && !token_is_one_of(o, at, " ( { = ; "); at = skip_token(o, at)) {
        note_specifier(o, at, d);
        in_bases |= token_is(o, at, ":");
        if (token_is(o, at, "template") && token_is(o, at + 1, "<")) {
            d->is_template = true;
            d->template_parameters = at + 1;
            at = d->template_end = closing_angle(o, at + 1, end);
        } else if (token_is_one_of(o, at, with_operand) && token_is(o, at + 1, "(")) {
            at++;
        } else if (token_is(o, at, "operator")) {
            d->name = at;
            for (at = skip_token(o, at + 1); at < end && !token_is_one_of(o, at, " ( ; ");)
                at++;
            return at;
        } else if (token_is(o, at, "<")) {
            d->is_specialization |= !in_bases;
            at = closing_angle(o, at, end);
        } else if (token_is_one_of(o, at, " struct class union ")) {
            d->is_class = !token_is(o, at - 1, "enum");
        } else if (is_word_character(*o->tokens[at].text) && !in_bases &&
                   !token_is(o, at, "final")) {
            d->name = at;
            d->is_specialization = false;
        }
    }
    return at;
}

/* Gives the { of a function's body, or else the ; or = that comes first. */
static uint32_t find_body(const outline *o, uint32_t at, uint32_t end)
{
    bool in_initializers = false;

    for (; at < end && !token_is_one_of(o, at, " ; = "); at = skip_token(o, at)) {
        in_initializers |= token_is(o, at, ":");
        if (token_is(o, at, "{") && (!in_initializers || token_is_one_of(o, at - 1, " ) } . ")))
            break;
    }
    return at;
}

static uint32_t read_declaration(outline *o, uint32_t end, declaration d, unsigned depth)
{
    size_t index = kp_array_count(o->declarations);
    uint32_t at = read_head(o, end, &d);

    if (token_is(o, at, "(")) {
        d.parameters = at;
        at = find_body(o, at, end);
    }
    d.is_class &= !d.parameters && token_is(o, at, "{");
    d.body = at < end && token_is(o, at, "{") && (d.is_class || d.parameters) ? at : 0;
    if (d.body && !d.is_class) {
        at = skip_token(o, at) - 1;
    } else {
        while (at < end && !token_is(o, at, ";"))
            at = skip_token(o, at);
    }
    d.last = at < end ? at : end - 1;
    KP_PUSH(o->declarations, d);
    if (d.is_class && d.body)
        read_declarations(
            o, d.body + 1, o->tokens[d.body].partner,
            (declaration){.parent = index + 1, .scope = d.scope, .is_template = d.is_template},
            depth + 1);
    return d.last + 1;
}

/* Gives the { of a namespace or of extern "C", or 0. */
static uint32_t opens_scope(const outline *o, uint32_t at, uint32_t end, const char **scope)
{
    if (token_is(o, at, "extern") && *o->tokens[at + 1].text == '"')
        return token_is(o, at + 2, "{") ? at + 2 : 0;
    at += token_is(o, at, "inline");
    if (!token_is(o, at, "namespace"))
        return 0;

    uint32_t name_end = ++at;
    while (name_end < end && !token_is_one_of(o, name_end, " { ; = __attribute__ "))
        name_end++;
    uint32_t brace = name_end;
    while (brace < end && !token_is_one_of(o, brace, " { ; "))
        brace = skip_token(o, brace);
    if (!token_is(o, brace, "{"))
        return 0;
    if (name_end > at)
        *scope = join(o, *scope, spell_tokens(o, at, name_end), "::");
    return brace;
}

static void read_declarations(outline *o, uint32_t at, uint32_t end, declaration around,
                              unsigned depth)
{
    while (at < end && depth < MAX_NESTING) {
        declaration next = around;
        uint32_t brace = opens_scope(o, at, end, &next.scope);

        next.first = at;
        if (brace) {
            read_declarations(o, brace + 1, o->tokens[brace].partner, next, depth + 1);
            at = skip_token(o, brace);
        } else if (token_is_one_of(o, at, " ; : public protected private ")) {
            at++;
        } else {
            at = read_declaration(o, end, next, depth);
        }
    }
}

outline read_outline(kp_arena *arena, const char *file, const char *text, size_t size)
{
    outline o = {.arena = arena};

    read_tokens(&o, file, text, size);
    read_declarations(&o, 1, (uint32_t)kp_array_count(o.tokens) - 1, (declaration){.scope = ""}, 0);
    return o;
}

void clear_outline(outline *o)
{
    kp_array_free(o->tokens);
    kp_array_free(o->declarations);
}

const declaration *declaration_at(const outline *o, uint32_t index)
{
    size_t count = 0;

    for (size_t high = kp_array_count(o->declarations); count < high;) {
        size_t middle = (count + high) / 2;
        if (o->declarations[middle].first <= index)
            count = middle + 1;
        else
            high = middle;
    }
    while (count && o->declarations[count - 1].last < index)
        count = o->declarations[count - 1].parent;
    return count ? &o->declarations[count - 1] : NULL;
}
