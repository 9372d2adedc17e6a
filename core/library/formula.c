/* Evaluates a manifest's formulas, straight from their text. */
#include "library/formula.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 64 };

typedef struct reader {
    const char *at;
    kp_formula_names *names;
    void *data;
    int depth;
    int skips; /* in an operand that cannot matter, a name need not be known */
    bool has_failed;
} reader;

typedef enum operation {
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    MORE,
    PLUS,
    MINUS,
    TIMES,
    OVER,
    MODULO,
} operation;

static const struct {
    const char *sign;
    int precedence;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4}, {"<", 4},
                 {">", 4},  {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6}};

static size_t word_length(const char *text)
{
    return strspn(text, "abcdefghijklmnopqrstuvwxyz_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

static bool take(reader *r, const char *sign)
{
    r->at += strspn(r->at, " ");
    if (strncmp(r->at, sign, strlen(sign)) != 0)
        return false;
    r->at += strlen(sign);
    return true;
}

static void expect(reader *r, const char *sign)
{
    r->has_failed |= !take(r, sign);
}

static int64_t apply(operation what, int64_t x, int64_t y)
{
    int64_t result;

    switch (what) {
    case OR:
        return x || y;
    case AND:
        return x && y;
    case EQUAL:
    case UNEQUAL:
        return (x == y) == (what == EQUAL);
    case LESS:
    case AT_LEAST:
        return (x < y) == (what == LESS);
    case MORE:
    case AT_MOST:
        return (x > y) == (what == MORE);
    case PLUS:
        return __builtin_add_overflow(x, y, &result) ? x < 0 ? INT64_MIN : INT64_MAX : result;
    case MINUS:
        return __builtin_sub_overflow(x, y, &result) ? x < 0 ? INT64_MIN : INT64_MAX : result;
    case TIMES:
        return __builtin_mul_overflow(x, y, &result) ? (x ^ y) < 0 ? INT64_MIN : INT64_MAX : result;
    case OVER:
        return y == 0 || y == -1 ? apply(TIMES, x, y) : x / y;
    default:
        return y == 0 || y == -1 ? 0 : x % y;
    }
}

static int64_t read_formula(reader *r);

static int64_t read_call(reader *r, const char *name)
{
    int64_t x = read_formula(r);
    int64_t y = 1;

    if (strncmp(name, "power_of_two(", strlen("power_of_two(")) == 0) {
        while (y < x)
            y = apply(TIMES, y, 2);
        return y;
    }
    expect(r, ",");
    y = read_formula(r);
    if (strncmp(name, "min(", strlen("min(")) == 0)
        return x < y ? x : y;
    if (strncmp(name, "max(", strlen("max(")) == 0)
        return x > y ? x : y;
    r->has_failed |= strncmp(name, "divide_up(", strlen("divide_up(")) != 0;
    return apply(OVER, x, y) + (apply(MODULO, x, y) > 0);
}

static int64_t read_operand(reader *r)
{
    int64_t value = 0;
    bool is_negative = take(r, "-");
    bool is_inverted = take(r, "!");
    const char *word = r->at;
    size_t length = word_length(word);

    r->at += length;
    if (length && strspn(word, "0123456789") == length) {
        value = strtoll(word, NULL, 10);
    } else if (take(r, "(")) {
        value = length ? read_call(r, word) : read_formula(r);
        expect(r, ")");
    } else {
        r->has_failed |= !length || (!r->skips && !r->names(r->data, word, length, &value));
    }
    return apply(TIMES, is_inverted ? !value : value, is_negative ? -1 : 1);
}

static int64_t read_operators(reader *r, int lowest)
{
    int64_t value = read_operand(r);

    for (size_t i = 0; i < KP_COUNT_OF(operators);) {
        if (operators[i].precedence < lowest || !take(r, operators[i].sign)) {
            i++;
            continue;
        }
        bool is_decided = (i == OR && value) || (i == AND && !value);
        r->skips += is_decided;
        value = apply((operation)i, value, read_operators(r, operators[i].precedence + 1));
        r->skips -= is_decided;
        i = 0;
    }
    return value;
}

static int64_t read_formula(reader *r)
{
    r->has_failed |= r->depth == DEEPEST;
    if (r->has_failed)
        return 0;
    r->depth++;
    int64_t value = read_operators(r, 0);
    if (take(r, "?")) {
        int64_t yes = read_formula(r);
        expect(r, ":");
        int64_t no = read_formula(r);
        value = value ? yes : no;
    }
    r->depth--;
    return value;
}

bool kp_formula_evaluate(const char **text, kp_formula_names *names, void *data, int64_t *value)
{
    reader r = {*text, names, data, 0, 0, false};

    *value = read_formula(&r);
    *text = r.at;
    return !r.has_failed;
}

void kp_formula_substitute(const char *text, kp_formula_names *names, void *data, kp_text *out)
{
    while (*text) {
        size_t length = word_length(text);
        int64_t value;
        if (length && names(data, text, length, &value))
            kp_text_format(out, value < 0 ? "(%" PRId64 ")" : "%" PRId64, value);
        else
            kp_text_append(out, text, length ? length : 1);
        text += length ? length : 1;
    }
}
