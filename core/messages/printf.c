/* Reads printf's formats, and prints a kernel's records with them. */
#include "messages/messages.h"

#include "support/numerals.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { WIDEST_FIELD = 4096 };

static int read_number(const char **at)
{
    int number = 0;

    if (**at == '*') {
        ++*at;
        return KP_FROM_VALUE;
    }
    if (**at < '0' || **at > '9')
        return KP_ABSENT;
    for (; **at >= '0' && **at <= '9'; ++*at)
        number = number < WIDEST_FIELD ? 10 * number + (**at - '0') : number;
    return number;
}

static uint32_t read_length(const char **at)
{
    static const struct {
        const char *letters;
        uint32_t bits;
    } lengths[] = {{"hh", 8}, {"hl", 32}, {"h", 16}, {"ll", 64}, {"l", 64},
                   {"j", 64}, {"z", 64},  {"t", 64}, {"L", 64}};

    for (size_t i = 0; i < KP_COUNT_OF(lengths); i++) {
        size_t size = strlen(lengths[i].letters);
        if (strncmp(*at, lengths[i].letters, size) == 0) {
            *at += size;
            return lengths[i].bits;
        }
    }
    return 32;
}

bool kp_conversion_find(const char *format, kp_conversion *c)
{
    const char *at = strchr(format, '%');

    if (!at)
        return false;
    *c = (kp_conversion){.start = at++, .precision = KP_ABSENT, .lanes = 1};
    for (; *at && strchr("-+ #0", *at); at++) {
        if (!strchr(c->flags, *at))
            c->flags[strlen(c->flags)] = *at;
    }
    c->width = read_number(&at);
    if (*at == '.') {
        at++;
        c->precision = read_number(&at);
        c->precision = c->precision == KP_ABSENT ? 0 : c->precision;
    }
    int lanes = 1;
    if (*at == 'v') {
        at++;
        lanes = read_number(&at);
    }
    c->bits = read_length(&at);
    if (*at && strchr("diouxXcspfFeEgGaA%", *at) && lanes >= 1 && lanes <= 16) {
        c->lanes = (uint32_t)lanes;
        c->letter = *at++;
    }
    c->end = at;
    return true;
}

uint32_t kp_conversion_values(const kp_conversion *c)
{
    if (!c->letter || c->letter == '%')
        return 0;
    return (c->width == KP_FROM_VALUE) + (c->precision == KP_FROM_VALUE) + c->lanes;
}

/* The values of one record that are yet to be printed. */
typedef struct values {
    const char *types;
    const char *slots;
    const char *strings;
} values;

typedef struct value {
    char type;
    uint64_t bits;
    const char *string;
} value;

static value take_value(values *rest)
{
    value x = {.type = *rest->types++, .string = rest->strings};

    memcpy(&x.bits, rest->slots, sizeof x.bits);
    rest->slots += KP_MESSAGE_SLOT;
    if (x.type == 's')
        rest->strings += x.bits;
    return x;
}

static int bounded(int64_t number)
{
    return number < -WIDEST_FIELD ? -WIDEST_FIELD : number > WIDEST_FIELD ? WIDEST_FIELD : number;
}

/* The host's printf sees only a format that is built here, from checked parts. */
static void print_as(kp_text *out, const kp_conversion *c, const char *ending, ...)
{
    char format[32];
    va_list list;

    snprintf(format, sizeof format, "%%%s*.*%s", c->flags, ending);
    va_start(list, ending);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    kp_text_format_list(out, format, list);
#pragma GCC diagnostic pop
    va_end(list);
}

static void print_value(kp_text *out, const kp_conversion *c, int width, int precision, value x)
{
    char ending[] = {'j', c->letter, '\0'};

    if (c->letter == 's') {
        int length = x.type == 's' ? (int)x.bits : 0;
        print_as(out, c, "s", width, precision >= 0 && precision < length ? precision : length,
                 x.string);
    } else if (c->letter == 'c') {
        print_as(out, c, "c", width, -1, (int)(x.bits & UINT8_MAX));
    } else if (c->letter == 'p') {
        char address[24] = "(nil)";
        if (x.bits)
            snprintf(address, sizeof address, "0x%" PRIx64, x.bits);
        print_as(out, c, "s", width, -1, address);
    } else if (strchr("di", c->letter)) {
        print_as(out, c, ending, width, precision, (intmax_t)kp_sign_extend(x.bits, c->bits));
    } else if (strchr("ouxX", c->letter)) {
        print_as(out, c, ending, width, precision, (uintmax_t)(x.bits & kp_low_bits(c->bits)));
    } else {
        print_as(out, c, ending + 1, width, precision,
                 kp_float_from_bits(x.type == 'f' ? KP_F32 : KP_F64, x.bits));
    }
}

/* One that is not valid, or lacks its values, is printed as it stands. */
static void print_conversion(kp_text *out, const kp_conversion *c, values *rest)
{
    uint32_t count = kp_conversion_values(c);

    if (c->letter == '%') {
        kp_text_add(out, "%");
        return;
    }
    if (!count || strnlen(rest->types, count) < count) {
        kp_text_append(out, c->start, (size_t)(c->end - c->start));
        return;
    }
    int width = c->width == KP_ABSENT ? 0 : c->width;
    int precision = c->precision;
    if (c->width == KP_FROM_VALUE)
        width = (int32_t)take_value(rest).bits;
    if (c->precision == KP_FROM_VALUE)
        precision = (int32_t)take_value(rest).bits;
    for (uint32_t lane = 0; lane < c->lanes; lane++) {
        kp_text_add(out, lane ? "," : "");
        print_value(out, c, bounded(width), bounded(precision), take_value(rest));
    }
}

/* A kernel with a stray pointer may have written anything here. */
static bool measure_record(const char *types, kp_bytes records, size_t *size)
{
    *size = strlen(types) * KP_MESSAGE_SLOT;
    if (*size > records.size)
        return false;
    for (size_t i = 0; types[i]; i++) {
        uint64_t length;
        memcpy(&length, records.data + i * KP_MESSAGE_SLOT, sizeof length);
        if (types[i] == 's' && length > KP_LONGEST_PRINTED_STRING)
            return false;
        *size += types[i] == 's' ? length : 0;
    }
    *size = kp_round_up(*size, KP_MESSAGE_SLOT);
    return *size <= records.size;
}

bool kp_record_print(const kp_message *message, kp_bytes *records, kp_text *out)
{
    const char *format = message->text;
    size_t size;

    if (!measure_record(message->types, *records, &size))
        return false;

    values rest = {message->types, records->data,
                   records->data + strlen(message->types) * KP_MESSAGE_SLOT};
    kp_host_numerals host = kp_numerals_enter();
    for (kp_conversion c; kp_conversion_find(format, &c); format = c.end) {
        kp_text_append(out, format, (size_t)(c.start - format));
        print_conversion(out, &c, &rest);
    }
    kp_numerals_leave(host);
    kp_text_add(out, format);
    records->data += size;
    records->size -= size;
    return true;
}
