/* Adds casts to an OpenCL file, and rewrites the `local` and `constant` variables that clang takes
 * only in a kernel's outermost scope. A constant one becomes static. A local one becomes a pointer
 * to shared memory of its size, and until its block ends, a macro makes its name mean what that
 * points to. */
#include "frontend.h"

#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

typedef struct insertion {
    size_t offset;
    size_t order;
    char *text;
} insertion;

/* Up to a line's end that no backslash continues. */
static size_t line_length(const char *text)
{
    size_t length = 0;

    while (text[length] && text[length] != '\n') {
        bool continues = starts_with(text + length, "\\\n") || starts_with(text + length, "\\\r\n");
        length += continues ? strcspn(text + length, "\n") + 1 : 1;
    }
    return length;
}

/* Of the comment, directive or literal that starts the text, or 0. */
static size_t hidden_length(const char *text)
{
    size_t length = 1;

    if (*text == '#' || starts_with(text, "//"))
        return line_length(text);
    if (starts_with(text, "/*")) {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end - text) + 2 : strlen(text);
    }
    if (*text != '"' && *text != '\'')
        return 0;
    while (text[length] && text[length] != *text && text[length] != '\n')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == *text);
}

/* A copy in which all that could hide a brace is blank. */
static char *bare_code(const char *text)
{
    char *code = kp_format("%s", text);

    for (char *at = code; *at;) {
        size_t length = hidden_length(at);

        memset(at, ' ', length);
        at += length ? length : 1;
    }
    return code;
}

static size_t offset_of(const char *text, text_place place)
{
    size_t offset = 0;

    for (unsigned long line = 1; line < place.line && text[offset]; line++) {
        offset += strcspn(text + offset, "\n");
        offset += text[offset] == '\n';
    }
    return place.column ? offset + strnlen(text + offset, place.column - 1) : offset;
}

/* The first of `ends` from `offset` on that is in no brackets, or the end of the text. */
static size_t find_outside_brackets(const char *code, size_t offset, const char *ends)
{
    for (int depth = 0; code[offset] && (depth > 0 || !strchr(ends, code[offset])); offset++)
        depth += (strchr("([{", code[offset]) != NULL) - (strchr(")]}", code[offset]) != NULL);
    return offset;
}

static void insert(insertion **list, size_t offset, char *text)
{
    size_t order = kp_array_count(*list);
    KP_PUSH(*list, {offset, order, text});
}

static void plan_constant(const char *code, size_t offset, insertion **list)
{
    /* A brace before a comma ends the value of an earlier variable in the same declaration. */
    for (int depth = 0; offset > 0; offset--) {
        char before = code[offset - 1];

        if (before == '}' && (depth > 0 || code[offset + strspn(code + offset, SPACES)] == ','))
            depth++;
        else if (before == '{' && depth > 0)
            depth--;
        else if (strchr(";{}", before))
            break;
    }
    /* Past any directive, which may end a part that is not compiled. */
    offset += strspn(code + offset, SPACES);
    for (size_t i = 0; i < kp_array_count(*list); i++) {
        if ((*list)[i].offset == offset)
            return;
    }
    insert(list, offset, kp_format("static"));
}

/* The second macro is no declarator, so that an inner variable of the same name is an error. */
static void plan_local(const char *code, size_t offset, insertion **list)
{
    int length = (int)strspn(code + offset, NAME_CHARACTERS);
    size_t end = find_outside_brackets(code, offset, ",;=");
    char *name = kp_format("%.*s", length, code + offset);
    char *pointer = kp_format("__kp_local_%zu", offset);
    bool is_declarator = length > 0 && code[offset + length] != '(' && code[end] != '=';

    if (is_declarator) {
        insert(list, offset,
               kp_format("#pragma push_macro(\"%s\")\n#undef %s\n#define %s (*%s)", name, name,
                         name, pointer));
        insert(list, end,
               kp_format("#undef %s\n#define %s (*(%s + 0))\n"
                         "= __kp_local_variable(%zu, sizeof %s, __alignof__ %s > __alignof__ %s ? "
                         "__alignof__ %s : __alignof__ %s)",
                         name, name, pointer, offset, name, name, pointer, name, pointer));
        insert(list, find_outside_brackets(code, end, "}"),
               kp_format("#pragma pop_macro(\"%s\")", name));
    }
    kp_free(pointer);
    kp_free(name);
}

static int compare_insertions(const void *first, const void *second)
{
    const insertion *x = first, *y = second;

    if (x->offset != y->offset)
        return x->offset < y->offset ? -1 : 1;
    return x->order < y->order ? -1 : x->order > y->order;
}

/* Each insertion has lines of its own, after which the text goes on at its old line and column. */
void write_rewritten(const char *text, const inner_variable *variables, const missing_cast *casts,
                     kp_text *out)
{
    char *code = bare_code(text);
    insertion *list = NULL;
    size_t done = 0, line = 1, column = 0;

    for (size_t i = 0; i < kp_array_count(variables); i++)
        (variables[i].is_constant ? plan_constant
                                  : plan_local)(code, offset_of(text, variables[i].at), &list);
    for (size_t i = 0; i < kp_array_count(casts); i++) {
        insert(&list, offset_of(text, casts[i].start), kp_format("(%s)(", casts[i].type));
        insert(&list, offset_of(text, casts[i].end), kp_format(")"));
    }
    if (list)
        qsort(list, kp_array_count(list), sizeof *list, compare_insertions);
    for (size_t i = 0; i < kp_array_count(list); i++) {
        kp_text_append(out, text + done, list[i].offset - done);
        for (; done < list[i].offset; done++) {
            line += text[done] == '\n';
            column = text[done] == '\n' ? 0 : column + 1;
        }
        kp_text_format(out, "\n%s\n#line %zu\n%*s", list[i].text, line, (int)column, "");
        kp_free(list[i].text);
    }
    kp_text_add(out, text + done);
    kp_array_free(list);
    kp_free(code);
}
