/* The string builder. */
#include "support/memory.h"

#include <stdio.h>
#include <string.h>

struct kp_text {
    char *data;
    size_t size;
    size_t capacity;
};

static void reserve(kp_text *text, size_t more)
{
    if (text->size + more < text->capacity)
        return;
    text->capacity = 2 * text->size + more + 64;
    text->data = kp_reallocate(text->data, text->capacity, 1);
}

kp_text *kp_text_create(void)
{
    kp_text *text = kp_allocate(1, sizeof *text);
    kp_text_append(text, NULL, 0);
    return text;
}

void kp_text_append(kp_text *text, const void *data, size_t size)
{
    reserve(text, size);
    if (size)
        memcpy(text->data + text->size, data, size);
    text->size += size;
    text->data[text->size] = '\0';
}

void kp_text_add(kp_text *text, const char *string)
{
    kp_text_append(text, string, strlen(string));
}

void kp_text_format_list(kp_text *text, const char *format, va_list list)
{
    va_list again;
    va_copy(again, list);
    size_t room = text->capacity - text->size;
    int length = vsnprintf(text->data + text->size, room, format, list);

    if (length > 0 && (size_t)length >= room) {
        reserve(text, (size_t)length);
        length = vsnprintf(text->data + text->size, (size_t)length + 1, format, again);
    }
    va_end(again);
    text->size += length > 0 ? (size_t)length : 0;
    text->data[text->size] = '\0';
}

void kp_text_format(kp_text *text, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    kp_text_format_list(text, format, list);
    va_end(list);
}

char *kp_format(const char *format, ...)
{
    kp_text text = {.data = kp_allocate(1, 1), .capacity = 1};
    va_list list;
    va_start(list, format);
    kp_text_format_list(&text, format, list);
    va_end(list);
    return text.data;
}

char *kp_text_data(const kp_text *text)
{
    return text->data;
}

size_t kp_text_size(const kp_text *text)
{
    return text->size;
}

void kp_text_truncate(kp_text *text, size_t size)
{
    if (size >= text->size)
        return;
    text->size = size;
    text->data[size] = '\0';
}

void kp_text_free(kp_text *text)
{
    if (!text)
        return;
    kp_free(text->data);
    kp_free(text);
}
