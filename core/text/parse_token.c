/* The parser's tokens and errors. */
#include "text/parser.h"

#include <inttypes.h>
#include <string.h>

enum { SHOWN_BYTES = 40 };

static bool ends_line(const char *at)
{
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

void kp_parse_fail(kp_parser *p, const char *at, const char *format, ...)
{
    if (p->failed)
        return;

    /* A missing token is reported at the end of the last line that has any. */
    bool is_at_end = at == p->end;
    while (is_at_end && at > p->text && (unsigned char)at[-1] <= ' ')
        at--;

    kp_cursor place = {at, p->text, 1};
    for (const char *scan = p->text; scan < at; scan++) {
        if (ends_line(scan))
            place = (kp_cursor){at, scan + 1, place.line + 1};
    }

    kp_text *message = kp_text_create();
    va_list list;
    va_start(list, format);
    kp_text_format_list(message, format, list);
    va_end(list);
    kp_fail_at(p->error, KP_ERROR_INVALID, p->file, place.line,
               (uint32_t)(at - place.line_start) + 1, "%s", kp_text_data(message));
    kp_text_free(message);
    p->failed = true;
    p->cursor.at = p->end;
}

void kp_parse_expected(kp_parser *p, const char *what)
{
    const char *at = p->cursor.at;
    int length = 1;

    if (at == p->end) {
        kp_parse_fail(p, at, "expected %s, found the end of the text", what);
        return;
    }
    if (*at < ' ' || *at > '~') {
        kp_parse_fail(p, at, "expected %s, found the byte 0x%02x", what, (unsigned char)*at);
        return;
    }
    while (length < SHOWN_BYTES && kp_continues_word(at[length]))
        length++;
    kp_parse_fail(p, at, "expected %s, found '%.*s'", what, length, at);
}

void kp_parse_advance(kp_parser *p, size_t length)
{
    if (p->failed)
        return;

    const char *at = p->cursor.at + length;
    for (;; at++) {
        if (*at == ' ')
            continue;
        if (*at == '/' && at[1] == '/')
            at += strcspn(at, "\r\n");
        if (*at != '\n' && *at != '\r' && *at != '\t')
            break;
        if (ends_line(at)) {
            p->cursor.line++;
            p->cursor.line_start = at + 1;
        }
    }
    p->cursor.at = at;
}

bool kp_parse_accept(kp_parser *p, const char *token)
{
    const char *at = p->cursor.at;
    size_t length = 0;

    for (; token[length]; length++) {
        if (at[length] != token[length])
            return false;
    }
    if (kp_continues_word(token[length - 1]) && kp_continues_word(at[length]))
        return false;
    kp_parse_advance(p, length);
    return true;
}

void kp_parse_expect(kp_parser *p, const char *token)
{
    if (kp_parse_accept(p, token) || p->failed)
        return;

    char *quoted = kp_format("'%s'", token);
    kp_parse_expected(p, quoted);
    kp_free(quoted);
}

kp_span kp_parse_peek_word(const kp_parser *p)
{
    kp_span word = {p->cursor.at, 0};

    if (kp_starts_word(*word.start)) {
        while (kp_continues_word(word.start[word.length]))
            word.length++;
    }
    return word;
}

kp_span kp_parse_name(kp_parser *p, char sigil)
{
    kp_span name = {p->cursor.at, 1};

    while (*name.start == sigil &&
           (kp_continues_word(name.start[name.length]) || name.start[name.length] == '-'))
        name.length++;
    if (name.length == 1) {
        kp_parse_expected(p, sigil == '%' ? "a value's name" : "a name");
        return (kp_span){name.start, 0};
    }
    kp_parse_advance(p, name.length);
    return name;
}

static unsigned digit_value(char c)
{
    if (kp_is_digit(c))
        return (unsigned)(c - '0');
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (unsigned)((c | 0x20) - 'a' + 10) : 16;
}

uint64_t kp_parse_unsigned(kp_parser *p, uint64_t highest)
{
    const char *start = p->cursor.at;
    bool is_hex = start[0] == '0' && start[1] == 'x' && digit_value(start[2]) < 16;
    unsigned base = is_hex ? 16 : 10;
    const char *at = is_hex ? start + 2 : start;
    uint64_t number = 0;

    if (!kp_is_digit(*start))
        kp_parse_expected(p, "a number");
    for (; digit_value(*at) < base && !p->failed; at++) {
        if (__builtin_mul_overflow(number, base, &number) ||
            __builtin_add_overflow(number, digit_value(*at), &number) || number > highest)
            kp_parse_fail(p, start, "this number is out of range; the limit is %" PRIu64, highest);
    }
    if (*at == '.')
        kp_parse_fail(p, start, "expected an integer, found a float");
    kp_parse_advance(p, (size_t)(at - start));
    return p->failed ? 0 : number;
}

int64_t kp_parse_integer(kp_parser *p, uint32_t bits)
{
    if (kp_parse_accept(p, "-"))
        return (int64_t)-kp_parse_unsigned(p, UINT64_C(1) << (bits - 1));
    return kp_sign_extend(kp_parse_unsigned(p, kp_low_bits(bits)), bits);
}

/* Returns the length of the escape that starts at the backslash. */
static size_t read_escape(kp_parser *p, const char *at)
{
    if (digit_value(at[1]) < 16 && digit_value(at[2]) < 16) {
        kp_text_append(p->string, &(char){(char)(digit_value(at[1]) << 4 | digit_value(at[2]))}, 1);
        return 3;
    }
    if (at[1] == 'n' || at[1] == 't')
        kp_text_add(p->string, at[1] == 'n' ? "\n" : "\t");
    else if (at[1] == '"' || at[1] == '\\')
        kp_text_append(p->string, at + 1, 1);
    else
        kp_parse_fail(p, at, "unknown escape in a string");
    return 2;
}

const char *kp_parse_string(kp_parser *p)
{
    const char *start = p->cursor.at;
    const char *at = start + 1;

    kp_text_truncate(p->string, 0);
    if (*start != '"')
        kp_parse_expected(p, "a string");
    while (!p->failed && *at != '"') {
        if (*at == '\\') {
            at += read_escape(p, at);
            continue;
        }
        size_t plain = strcspn(at, "\"\\\r\n");
        if (!plain)
            kp_parse_fail(p, start, "this string does not end on its line");
        kp_text_append(p->string, at, plain);
        at += plain;
    }
    kp_parse_advance(p, (size_t)(at + 1 - start));
    return kp_text_data(p->string);
}

const char *kp_parse_word_or_string(kp_parser *p)
{
    kp_span word = kp_parse_peek_word(p);

    kp_text_truncate(p->string, 0);
    if (word.length) {
        kp_text_append(p->string, word.start, word.length);
        kp_parse_advance(p, word.length);
    } else if (*word.start != '"') {
        kp_parse_expected(p, "a name");
    } else {
        size_t length = strlen(kp_parse_string(p));
        if (!length || length != kp_text_size(p->string))
            kp_parse_fail(p, word.start, "a name cannot be empty or hold a zero byte");
    }
    return kp_text_data(p->string);
}

const char *kp_parse_symbol(kp_parser *p)
{
    kp_parse_expect(p, "@");
    return kp_parse_word_or_string(p);
}
