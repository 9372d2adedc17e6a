/* Splits C++ into tokens, before or after preprocessing, and pairs its brackets. */
#include "outline.h"

#include <stdlib.h>
#include <string.h>

typedef struct reader {
    outline *o;
    const char *end;
    token place;
    uint32_t *open; /* brackets, in a growing array */
} reader;

bool is_word_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '$' || (c & 0x80);
}

bool is_line_end(const char *at)
{
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static const char *end_of_line(const reader *r, const char *at)
{
    for (; at < r->end && !is_line_end(at); at++) {
        if (*at == '\\')
            at += starts_with(at + 1, "\r\n") ? 2 : is_line_end(at + 1);
    }
    return at;
}

static const char *after(const reader *r, const char *at, const char *closing)
{
    const char *found = memmem(at, (size_t)(r->end - at), closing, strlen(closing));
    return found ? found + strlen(closing) : r->end;
}

static const char *end_of_quoted(const reader *r, const char *at)
{
    char quote = *at++;

    for (; at < r->end && *at != quote && !is_line_end(at); at++)
        at += *at == '\\' && at + 1 < r->end;
    return at + (*at == quote);
}

static const char *end_of_raw_string(const reader *r, const char *quote)
{
    char *closing = kp_format(")%.*s\"", (int)strcspn(quote + 1, "(\n"), quote + 1);
    const char *end = after(r, quote, closing);

    kp_free(closing);
    return end;
}

static const char *end_of_token(const reader *r, const char *start)
{
    bool is_number = *start >= '0' && *start <= '9';
    const char *at = start;

    if (*at == '"' || *at == '\'')
        return end_of_quoted(r, at);
    if (!is_word_character(*at))
        return at + (starts_with(at, "::") || starts_with(at, "->") ? 2 : 1);
    while (is_word_character(*at) || (is_number && (*at == '\'' || *at == '.')))
        at++;
    return *at == '"' && at[-1] == 'R' && at - start <= 3 ? end_of_raw_string(r, at) : at;
}

/* `# 12 "name" 3` says that the next line is line 12 of a system header. */
static void read_line_marker(reader *r, const char *at, const char *end)
{
    char *rest;
    uint32_t line = (uint32_t)strtoul(at + 1, &rest, 10);

    if (rest == at + 1 || rest >= end || !starts_with(rest, " \""))
        return;
    char *name = kp_arena_allocate(r->o->arena, (size_t)(end - at), 1);
    r->place.file = name;
    for (at = rest + 2; at < end && *at != '"'; at++) {
        bool is_escaped = *at == '\\';
        at += is_escaped;
        if (is_escaped && strspn(at, "01234567") >= 3) {
            *name++ = (char)((at[0] - '0') * 64 + (at[1] - '0') * 8 + (at[2] - '0'));
            at += 2;
        } else {
            *name++ = (char)(is_escaped && *at == 'n'   ? '\n'
                             : is_escaped && *at == 't' ? '\t'
                                                        : *at);
        }
    }
    r->place.line = line - 1;
    r->place.is_system = at < end && memchr(at, '3', (size_t)(end - at));
}

static void add_token(reader *r, const char *start, const char *end)
{
    static const char openers[] = "([{";
    static const char closers[] = ")]}";
    outline *o = r->o;
    uint32_t index = (uint32_t)kp_array_count(o->tokens);
    size_t depth = kp_array_count(r->open);
    const char *closer = end > start ? strchr(closers, *start) : NULL;

    r->place.text = start;
    r->place.size = (uint32_t)(end - start);
    KP_PUSH(o->tokens, r->place);
    if (end > start && strchr(openers, *start))
        KP_PUSH(r->open, index);
    if (!closer)
        return;
    if (!depth || *o->tokens[r->open[depth - 1]].text != openers[closer - closers]) {
        o->is_balanced = false;
        return;
    }
    o->tokens[index].partner = r->open[depth - 1];
    o->tokens[r->open[depth - 1]].partner = index;
    kp_array_truncate(r->open, depth - 1);
}

void read_tokens(outline *o, const char *file, const char *text, size_t size)
{
    reader r = {.o = o, .end = text + size, .place = {.file = file, .line = 1}};

    o->is_balanced = true;
    add_token(&r, text, text);
    for (const char *at = text, *next; at < r.end; at = next) {
        if ((unsigned char)*at <= ' ') {
            next = at + 1;
        } else if (starts_with(at, "/*")) {
            next = after(&r, at + 2, "*/");
        } else if (*at == '#' || starts_with(at, "//")) {
            next = end_of_line(&r, at);
            read_line_marker(&r, at, next);
        } else {
            next = end_of_token(&r, at);
            add_token(&r, at, next);
        }
        for (; at < next; at++)
            r.place.line += is_line_end(at);
    }
    add_token(&r, r.end, r.end);
    o->is_balanced &= !kp_array_count(r.open);
    kp_array_free(r.open);
}

bool token_is(const outline *o, uint32_t index, const char *text)
{
    if (index >= kp_array_count(o->tokens))
        return false;

    const token *t = &o->tokens[index];
    return *t->text == *text && t->size == strlen(text) && memcmp(t->text, text, t->size) == 0;
}

bool token_is_one_of(const outline *o, uint32_t index, const char *words)
{
    const token *t = index < kp_array_count(o->tokens) ? &o->tokens[index] : o->tokens;

    for (const char *at = words; t->size && (at = strchr(at + 1, *t->text));) {
        if (at[-1] == ' ' && strncmp(at, t->text, t->size) == 0 && at[t->size] == ' ')
            return true;
    }
    return false;
}

uint32_t token_at(const outline *o, const char *place)
{
    uint32_t low = 0;

    for (uint32_t high = (uint32_t)kp_array_count(o->tokens); high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(o->tokens[middle].text <= place ? &low : &high) = middle;
    }
    return low;
}

char *spell_tokens(const outline *o, uint32_t first, uint32_t end)
{
    kp_text *text = kp_text_create();

    for (uint32_t i = first; i < end; i++) {
        const token *t = &o->tokens[i];
        if (i > first && t[-1].text + t[-1].size != t->text)
            kp_text_add(text, " ");
        kp_text_append(text, t->text, t->size);
    }
    char *spelling = kp_arena_copy(o->arena, kp_text_data(text), kp_text_size(text));
    kp_text_free(text);
    return spelling;
}
