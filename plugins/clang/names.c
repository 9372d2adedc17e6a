/* The names that functions and variables have in the source. */
#include "importer.h"

#include <stdlib.h>
#include <string.h>

#define ANONYMOUS "(anonymous namespace)::"

/* The C++ runtime's demangler, which has no C header. */
char *demangle(const char *name, char *buffer, size_t *size, int *status) __asm__("__cxa_demangle");

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Leaves out what users would not write: anonymous namespaces, and the "u" of <256u>. */
static void tidy(char *name)
{
    char *to = name;

    for (const char *from = name; *from;) {
        if (starts_with(from, ANONYMOUS)) {
            from += strlen(ANONYMOUS);
        } else if (to > name && strchr("< -", to[-1]) && is_digit(*from)) {
            while (is_digit(*from))
                *to++ = *from++;
            from += strspn(from, "ul");
        } else {
            *to++ = *from++;
        }
    }
    *to = '\0';
}

/* Where a function's last list in parentheses opens. */
static char *find_parameters(char *name)
{
    char *at = strrchr(name, ')');

    for (int depth = 0; at && at > name; at--) {
        depth += (*at == ')') - (*at == '(');
        if (depth == 0)
            return at;
    }
    return name + strlen(name);
}

/* Only a template's name starts with a result type. */
static char *skip_result_type(char *name, char *parameters)
{
    int depth = 0;

    if (parameters == name || parameters[-1] != '>')
        return name;
    for (char *at = parameters - 1; at > name; at--) {
        depth += (*at == '>' || *at == ')') - (*at == '<' || *at == '(');
        if (depth == 0 && *at == ' ')
            return at + 1;
    }
    return name;
}

/* Demanglers before GCC 13 know neither _Float16 nor __bf16, so both pass as the older "half". */
static char *demangle_with_halves(const char *symbol)
{
    int status;
    char *whole = demangle(symbol, NULL, NULL, &status);

    if (whole)
        return whole;
    char *older = kp_format("%s", symbol);
    for (char *at = older; (at = strstr(at, "DF16")) && at[4];) {
        at[1] = 'h';
        memmove(at + 2, at + 5, strlen(at + 5) + 1);
    }
    whole = demangle(older, NULL, NULL, &status);
    kp_free(older);
    return whole;
}

const char *source_name(importer *im, LLVMValueRef value, bool with_parameters)
{
    const char *symbol = value_name(value);
    char *whole = starts_with(symbol, "_Z") ? demangle_with_halves(symbol) : NULL;

    if (!whole)
        return *symbol ? kp_arena_copy(im->arena, symbol, strlen(symbol)) : "unnamed";
    tidy(whole);

    char *name = whole;
    char *parameters = find_parameters(whole);
    if (LLVMIsAFunction(value)) {
        name = skip_result_type(whole, parameters);
        if (!with_parameters)
            *parameters = '\0';
    } else if (*parameters) {
        /* A function's static variable: "void f<int>(int*)::tile" becomes "f<int>::tile". */
        const char *rest = strrchr(whole, ')') + 1;
        name = skip_result_type(whole, parameters);
        memmove(parameters, rest, strlen(rest) + 1);
    }
    name = kp_arena_copy(im->arena, name, strlen(name));
    free(whole);
    return name;
}

const char *unused_symbol(importer *im, const char *name)
{
    const char *symbol = name;

    for (unsigned number = 2; kp_ir_find(im->ir, symbol); number++) {
        char *numbered = kp_format("%s.%u", name, number);
        symbol = kp_arena_copy(im->arena, numbered, strlen(numbered));
        kp_free(numbered);
    }
    return symbol;
}
