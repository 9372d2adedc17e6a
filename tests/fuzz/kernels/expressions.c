/* Random expressions. They have no side effects, and signed arithmetic in them cannot overflow. */
#include "generator.h"

/* A # stands for an operand of the same kind, any or uniform, and a $ for such a condition. */
static const char *const operations[] = {
    "((u32)# + (u32)#)",
    "((u32)# - (u32)#)",
    "((u32)# * (u32)#)",
    "((u32)# + @h)",
    "((u32)# * @n)",
    "((u64)# + (u64)#)",
    "((u64)# - (u64)#)",
    "((u64)# * (u64)#)",
    "(# & #)",
    "(# | #)",
    "(# ^ #)",
    "(# & @h)",
    "(~#)",
    "((@t)#)",
    "((@t)#)",
    "((@t)((u32)# + @h))",
    "((u32)# << (# & 31))",
    "((u32)# >> (# & 31))",
    "((int)# >> (# & 31))",
    "((u64)# << (# & 63))",
    "((i64)# >> (# & 63))",
    "((u32)# << @n)",
    "((@t)# >> @n)",
    "((@t)# / @n)",
    "((@t)# % @n)",
    "((int)# / -(1 + @n))",
    "((u32)# / ((u32)# | 1))",
    "((u32)# % ((u8)# + 1u))",
    "((int)# / ((i8)# * 4 + 2))",
    "((i64)# % ((i16)# * 4 + 2))",
    "((i16)# * (i8)# + (u8)#)",
    "((u8)# - (u16)#)",
    "((i64)(int)# * (int)#)",
    "min((int)#, (int)#)",
    "max((u32)#, (u32)#)",
    "($ ? # : #)",
    "($ ? # : @h)",
    "(int)($)",
    "__popc((u32)#)",
    "__clz((int)#)",
    "__umulhi((u32)#, (u32)#)",
    "(int)((float)(i8)# * (float)(u8)# + 0.5f)",
    "__float_as_uint((float)(@t)#)",
    "(i64)((double)(int)# * 0.25)",
    "in[(u32)# % 4093]",
    "((const i8 *)in)[(u16)#]",
    "(in + 200)[(i8)#]",
    NULL,
};

static const char *const conditions[] = {
    "(@t)# < (@t)#",
    "(int)# >= (int)#",
    "(u32)# % @n == 0",
    "(# & @n) != 0",
    "(u8)# > 100",
    "(# & 1) != 0",
    "(i8)# < 0",
    "($ && $)",
    "($ || $)",
    "!($)",
    NULL,
};

static const char *const thread_conditions[] = {
    "t < @n",      "t >= @T / 2",      "g < n",       "t % @n == 0",          "t == @T - 1",
    "t / 32 == 1", "threadIdx.x < @n", "t + @i < 20", "threadIdx.y % 2 == 1", NULL,
};

static const char *const uniform_leaves[] = {
    "n",          "u",
    "BLOCK",      "@h",
    "@n",         "in[BLOCK + 8 + @n]",
    "blockDim.x", "gridDim.y",
    "blockIdx.y", "in[t * in[AT_ZERO] + 8 + @n]",
    NULL,
};

static const char *const leaves[] = {
    "@v",
    "@v",
    "@v",
    "@v",
    "@v",
    "@v",
    "@i",
    "t",
    "g",
    "threadIdx.x",
    "threadIdx.y",
    "threadIdx.z",
    "IN(@n)",
    "EDGE(@n % 4)",
    "OUT(@n % 5)",
    "in[g + @i * @T]",
    "in[g * @n + @i]",
    "in[4000 - g + @i]",
    "in[(u8)(t + 230 + @i)]",
    "in[(u32)g - @n + 7u]",
    "in[threadIdx.y * 50 + @i]",
    "in[g % (n % 150 + 1) + g / (n % 150 + 1)]",
    "((g - @n * 32) / (n | 1) + (u64)g % (n + 40) / (@n + 20))",
    "((const u16 *)in)[g + @i]",
    "((const u64 *)in)[g + @n]",
    NULL,
};

uint32_t fuzz_below(fuzz_writer *w, uint32_t limit)
{
    return next_random(&w->state) % limit;
}

static const char *choose(fuzz_writer *w, const char *const *list)
{
    uint32_t count = 1;

    while (list[count])
        count++;
    return list[fuzz_below(w, count)];
}

const char *fuzz_type(fuzz_writer *w)
{
    return choose(w, LIST("i8", "u8", "i16", "u16", "int", "u32", "int", "u32", "i64", "u64"));
}

static void write_condition(fuzz_writer *w, const fuzz_scope *scope, int depth, bool is_uniform);
static void write_expression(fuzz_writer *w, const fuzz_scope *scope, int depth, bool is_uniform);

static void write_operation(fuzz_writer *w, const fuzz_scope *scope, int depth, bool is_uniform,
                            const char *template)
{
    for (const char *at = template; *at; at++) {
        if (*at == '#') {
            write_expression(w, scope, depth - 1, is_uniform);
        } else if (*at == '$') {
            write_condition(w, scope, depth - 1, is_uniform);
        } else if (*at == '@') {
            fuzz_write(w, scope, 0, (char[]){'@', *++at, '\0'});
        } else {
            kp_text_append(w->out, at, 1);
        }
    }
}

static void write_condition(fuzz_writer *w, const fuzz_scope *scope, int depth, bool is_uniform)
{
    enum { SIMPLE_CONDITIONS = 7 };

    if (!is_uniform && fuzz_below(w, 3) == 0)
        fuzz_write_any(w, scope, 0, thread_conditions);
    else
        write_operation(w, scope, depth, is_uniform,
                        depth > 0 ? choose(w, conditions)
                                  : conditions[fuzz_below(w, SIMPLE_CONDITIONS)]);
}

static void write_leaf(fuzz_writer *w, const fuzz_scope *scope, bool is_uniform)
{
    uint32_t loop = fuzz_below(w, 4);
    uint32_t dice = fuzz_below(w, 8);
    bool reads_shared = w->has_shared && scope->phase == READ_ANY;

    if ((int)loop < scope->loops && scope->uniform_loops >> loop & 1 && dice < 4)
        kp_text_format(w->out, "i%u", loop);
    else if (is_uniform && reads_shared && dice == 4)
        fuzz_write(w, scope, 0, "s[@n % @T]");
    else if (is_uniform || dice == 0)
        fuzz_write_any(w, scope, 0, uniform_leaves);
    else if (reads_shared && dice < 3)
        fuzz_write_any(w, scope, 0,
                       LIST("s[t]", "s[@T - 1 - t]", "s[(t + @i) % @T]", "s[(u32)@v % @T]",
                            "s[threadIdx.x]", "((u8 *)s)[t + @n % 4]", "s[t / 2]"));
    else if (w->has_private && dice == 3)
        fuzz_write_any(w, scope, 0, LIST("a[@n % 6]", "a[(u32)@v % 6]", "a[@i % 6]"));
    else
        fuzz_write_any(w, scope, 0, leaves);
}

static void write_expression(fuzz_writer *w, const fuzz_scope *scope, int depth, bool is_uniform)
{
    if (depth <= 0 || fuzz_below(w, 5) == 0)
        write_leaf(w, scope, is_uniform);
    else
        write_operation(w, scope, depth, is_uniform, choose(w, operations));
}

static void write_placeholder(fuzz_writer *w, const fuzz_scope *scope, int depth, char letter)
{
    if (letter == 'e' || letter == 'u')
        write_expression(w, scope, depth, letter == 'u');
    else if (letter == 'c' || letter == 'k')
        write_condition(w, scope, depth, letter == 'k');
    else if (letter == 'v')
        kp_text_format(w->out, "v%u", fuzz_below(w, FUZZ_VARIABLES));
    else if (letter == 't')
        kp_text_add(w->out, fuzz_type(w));
    else if (letter == 'h')
        kp_text_add(w->out, choose(w, LIST("0", "1", "31", "127", "128", "255", "0x7fff", "0xff00",
                                           "0x7fffffff", "0x80000000u", "0xffffffffu", "(-1)",
                                           "(-8)", "0xfffffff0u", "0x9e3779b9u", "0x100000000ll")));
    else if (letter == 'i' && scope->loops)
        kp_text_format(w->out, "i%u", fuzz_below(w, (uint32_t)scope->loops));
    else if (letter == 'T')
        kp_text_format(w->out, "%u", w->threads);
    else
        kp_text_format(w->out, "%u", 1 + fuzz_below(w, 7));
}

void fuzz_write(fuzz_writer *w, const fuzz_scope *scope, int depth, const char *template)
{
    for (const char *at = template; *at; at++) {
        if (*at == '@')
            write_placeholder(w, scope, depth, *++at);
        else
            kp_text_append(w->out, at, 1);
    }
}

void fuzz_write_any(fuzz_writer *w, const fuzz_scope *scope, int depth, const char *const *list)
{
    fuzz_write(w, scope, depth, choose(w, list));
}
