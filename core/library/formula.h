/* Formulas of whole numbers, as manifests have them: C's operators + - * / % < <= > >= == != ! &&
 * || and ?:, with the functions min, max, divide_up and power_of_two (the next, upwards). */
#ifndef KP_LIBRARY_FORMULA_H
#define KP_LIBRARY_FORMULA_H

#include <kernpipe/support.h>

/* False if it does not know the name, which is not followed by a zero byte. */
typedef bool kp_formula_names(void *data, const char *name, size_t length, int64_t *value);

/* Evaluates the formula at *text, and moves past it. Results saturate, and a division by zero
 * gives zero. False for bad syntax or an unknown name. */
bool kp_formula_evaluate(const char **text, kp_formula_names *names, void *data, int64_t *value);
/* Moves past the character, if that comes next. */
static inline bool kp_formula_skip(const char **text, char separator)
{
    bool is_there = **text == separator;

    *text += is_there;
    return is_there;
}
/* Adds the text to `out`, with a number in place of each name that is known. */
void kp_formula_substitute(const char *text, kp_formula_names *names, void *data, kp_text *out);

#endif
