/* damage STEP FILE...: parses each file cut short, with a byte changed, and with a word exchanged,
 * at every STEP-th place. Each must either parse or give an error with a line and a column. */
#include <kernpipe/ir.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t refused;
static size_t failures;

static void try_text(const char *name, size_t place, const char *text, size_t size)
{
    kp_error *error = NULL;
    kp_ir *ir;

    if (kp_ir_parse(name, text, size, &ir, &error)) {
        refused++;
        if (!error || !kp_error_line(error) || !kp_error_column(error)) {
            printf("%s, byte %zu: %s\n", name, place, error ? kp_error_message(error) : "no error");
            failures++;
        }
    }
    kp_error_free(error);
    kp_ir_free(ir);
}

static size_t word_length(const char *at)
{
    size_t length = *at == '%';

    while (isalnum((unsigned char)at[length]) || at[length] == '_' || at[length] == '.')
        length++;
    return length;
}

/* The other word starts with the same byte, so that it often gets past the syntax. */
static void exchange_word(const char *name, const char *text, size_t size, size_t place)
{
    const char *other = memchr(text + place * 7919 % size, text[place], size - place * 7919 % size);

    if (!other || !word_length(text + place))
        return;
    char *changed = kp_format("%.*s%.*s%s", (int)place, text, (int)word_length(other), other,
                              text + place + word_length(text + place));
    try_text(name, place, changed, strlen(changed));
    kp_free(changed);
}

static void damage(const char *name, char *text, size_t size, size_t step)
{
    for (size_t place = 0; place < size; place += step) {
        char kept = text[place];
        try_text(name, place, text, place);
        exchange_word(name, text, size, place);
        if (!isdigit((unsigned char)kept))
            continue;
        text[place] = (char)('0' + place % 10);
        try_text(name, place, text, size);
        text[place] = kept;
    }
}

int main(int count, char **arguments)
{
    static char text[1 << 20];

    for (int i = 2; i < count; i++) {
        FILE *file = fopen(arguments[i], "rb");
        if (!file)
            return 2;
        size_t size = fread(text, 1, sizeof text - 1, file);
        text[size] = '\0';
        fclose(file);
        damage(arguments[i], text, size, strtoul(arguments[1], NULL, 10));
    }
    printf("%zu texts were refused, %zu of them with no place\n", refused, failures);
    return failures || !refused;
}
