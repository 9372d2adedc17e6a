/* What nvcc or hipcc takes and clang does not. Each remedy answers one of clang's errors. */
#include "repair.h"

#include <string.h>

typedef struct problem {
    cuts *c;
    const outline *o;
    const complaint *about;
    const declaration *d;
    uint32_t at;
} problem;

/* Frees the text. */
static bool replace(const problem *p, uint32_t first, uint32_t end, char *text)
{
    cut(p->c, first, end, kp_arena_copy(p->o->arena, text, strlen(text)));
    kp_free(text);
    return true;
}

static bool drop(const problem *p, uint32_t first, uint32_t count)
{
    if (first)
        cut(p->c, first, first + count, NULL);
    return first != 0;
}

static uint32_t start_of_statement(const problem *p)
{
    uint32_t first = p->at;

    while (first && !token_is_one_of(p->o, first - 1, " ; { } "))
        first--;
    return first;
}

/* An attribute such as __shared__ has these tokens: __attribute__ ( ( shared ) ) */
enum { ATTRIBUTE_NAME = 3, ATTRIBUTE_TOKENS = 6 };

static uint32_t find_attribute(const problem *p, const char *name)
{
    for (uint32_t at = start_of_statement(p);
         at + 1 < kp_array_count(p->o->tokens) && !token_is_one_of(p->o, at, " ; { "); at++) {
        if (token_is(p->o, at, "__attribute__") && token_is(p->o, at + ATTRIBUTE_NAME, name))
            return at;
    }
    return 0;
}

static uint32_t end_of_declarator(const outline *o, uint32_t name)
{
    for (name++; token_is(o, name, "[");)
        name = skip_token(o, name);
    return name;
}

/* nvcc leaves a shared variable's constructor out. Here each name becomes a view of plain bytes. */
static bool skip_constructor(const problem *p)
{
    const outline *o = p->o;
    uint32_t first = start_of_statement(p), shared = find_attribute(p, "shared");
    uint32_t name = p->at, end;
    bool is_dynamic = token_is(o, first, "extern");

    if (p->c->is_cut[first])
        return true;
    if (shared != first + token_is_one_of(o, first, " static extern ") ||
        token_is(o, name - 1, ","))
        return false;

    const char *type = spell_tokens(o, shared + ATTRIBUTE_TOKENS, name);
    kp_text *text = kp_text_create();
    do {
        end = end_of_declarator(o, name);
        kp_text_format(text, "using __kp_type_%u = %s %s; ", name, type,
                       spell_tokens(o, name + 1, end));
        kp_text_format(text,
                       "%s __attribute__((shared, aligned(alignof(%s) > 16 ? alignof(%s) : 16))) "
                       "char __kp_bytes_%u[",
                       is_dynamic ? "extern" : "", type, type, name);
        if (!is_dynamic)
            kp_text_format(text, "sizeof(__kp_type_%u)", name);
        kp_text_format(text, "]; auto &%s = *(__kp_type_%u *)__kp_bytes_%u;",
                       spell_tokens(o, name, name + 1), name, name);
        name = end + 1;
    } while (token_is(o, end, ","));

    bool is_plain =
        token_is(o, end, ";") && replace(p, first, end + 1, kp_format("%s", kp_text_data(text)));
    kp_text_free(text);
    return is_plain;
}

/* Writing a token anew drops the pragma before it. */
static bool drop_pragma(const problem *p)
{
    uint32_t next = p->at + p->about->is_in_pragma;

    if (next + 1 >= kp_array_count(p->o->tokens))
        return false;
    cut(p->c, next, next + 1, spell_tokens(p->o, next, next + 1));
    return true;
}

static bool widen_pointer_cast(const problem *p)
{
    uint32_t close = p->o->tokens[p->at].partner;
    return token_is(p->o, p->at, "(") &&
           replace(p, close, close + 1, kp_format(")(unsigned long)"));
}

static bool compare_with_null(const problem *p)
{
    uint32_t right = p->at + 1 + token_is(p->o, p->at + 1, "=");
    return token_is_one_of(p->o, right, " 0 __null ") &&
           replace(p, right, right + 1, kp_format("(void *)0"));
}

/* nvcc gives a function the places of all its declarations. */
static bool add_both_places(const problem *p)
{
    const declaration *d = p->d;
    uint32_t start = d->template_end ? d->template_end + 1 : d->first;

    return (d->is_device || token_is(p->o, d->name - 1, "::")) &&
           !find_token(p->o, d->first, d->parameters, "host") &&
           replace(p, start, start, kp_format("__attribute__((host)) __attribute__((device)) "));
}

static bool add_places_to_earlier(const problem *p)
{
    const uint32_t *earlier = p->about->related;
    problem other = *p;

    other.d = earlier && *earlier ? declaration_at(p->o, *earlier) : NULL;
    return other.d && !other.d->body && !p->o->tokens[*earlier].is_system &&
           add_both_places(&other);
}

/* The file has its own version of a function that our headers declare. */
static bool drop_static(const problem *p)
{
    return drop(p, find_token(p->o, p->d->first, p->d->parameters, "static"), 1);
}

/* The file supplies a built-in that older devices or toolkits lack. Ours takes its place. */
static bool drop_stand_in(const problem *p)
{
    const declaration *d = p->d;
    const uint32_t *earlier = p->about->related;

    if (!earlier || (*earlier && !p->o->tokens[*earlier].is_system) || !d->is_device ||
        d->is_kernel || !d->parameters || p->at != d->name)
        return false;
    p->c->dropped_stand_in = true;
    return drop(p, d->first, d->last + 1 - d->first);
}

static bool drop_device_beside_shared(const problem *p)
{
    return find_attribute(p, "shared") && drop(p, find_attribute(p, "device"), ATTRIBUTE_TOKENS);
}

/* With a size, nvcc takes it for a definition. */
static bool drop_extern(const problem *p)
{
    return drop(p, find_token(p->o, start_of_statement(p), p->at + 1, "extern"), 1);
}

static bool delay_templates(const problem *p)
{
    bool helps = !p->c->r->delays_templates || p->c->changed;

    p->c->r->delays_templates = true;
    p->c->changed |= helps;
    return helps;
}

static bool add_keyword(const problem *p)
{
    bool is_template = strstr(p->about->message, "'template' keyword");
    return replace(p, p->at, p->at, kp_format(is_template ? "template " : "typename "));
}

static bool drop_qualification(const problem *p)
{
    return token_is(p->o, p->at - 1, "::") && is_word_character(*p->o->tokens[p->at - 2].text) &&
           drop(p, p->at - 2, 2);
}

static bool drop_restrict(const problem *p)
{
    return token_is_one_of(p->o, p->at, " __restrict__ __restrict ") && drop(p, p->at, 1);
}

/* Unlike the standard's attributes, GNU's may stand among the specifiers. */
static bool respell_attribute(const problem *p)
{
    const outline *o = p->o;

    if (token_is(o, p->at, "["))
        return drop(p, p->at, skip_token(o, p->at) - p->at);
    if (!token_is(o, p->at, "alignas") || !token_is(o, p->at + 1, "("))
        return false;

    uint32_t end = skip_token(o, p->at + 1);
    return replace(p, p->at, end,
                   kp_format("__attribute__((aligned%s))", spell_tokens(o, p->at + 1, end)));
}

/* A jump may pass a variable that gets its value in a statement of its own. */
static bool split_initialization(const problem *p, uint32_t name)
{
    const outline *o = p->o;
    problem here = {.o = o, .at = name};
    uint32_t first = start_of_statement(&here), end = name;
    uint32_t star = find_token(o, first, name, "*");

    while (end + 1 < kp_array_count(o->tokens) && !token_is_one_of(o, end, " ; , "))
        end = skip_token(o, end);
    if (!name || !token_is(o, name + 1, "=") || !token_is(o, end, ";") ||
        find_token(o, first, name, ","))
        return false;
    drop(p, find_token(o, star ? star : first, name, "const"), 1);
    return replace(p, name + 1, name + 1, kp_format("; %s", spell_tokens(o, name, name + 1)));
}

static bool split_initializations(const problem *p)
{
    bool helps = false;

    for (size_t i = 0; i < kp_array_count(p->about->related); i++)
        helps |= split_initialization(p, p->about->related[i]);
    return helps;
}

/* kernpipe_cuda_lenient.h has these. */
static bool use_lenient_function(const problem *p)
{
    static const char names[] = " min max saturate any all ballot float2int float2uint int2float "
                                "uint2float atomicAdd atomicSub atomicExch atomicMin "
                                "atomicMax atomicAnd atomicOr atomicXor atomicCAS ";
    const outline *o = p->o;
    uint32_t first = p->at - token_is(o, p->at - 1, "::");
    uint32_t name = p->at + token_is(o, p->at, "::");
    bool is_qualified = first < p->at && is_word_character(*o->tokens[first - 1].text) &&
                        !token_is(o, first - 1, "return");

    /* A stand-in spoils calls of its name until it is gone. */
    return p->d->is_device && !p->c->dropped_stand_in && !is_qualified &&
           !token_is_one_of(o, first - 1, " . -> ") && token_is_one_of(o, name, names) &&
           token_is(o, name + 1, "(") &&
           replace(p, first, name + 1,
                   kp_format("__kp_lenient_%s", spell_tokens(o, name, name + 1)));
}

static const struct {
    const char *message;
    bool (*apply)(const problem *p);
} remedies[] = {
    {"initialization is not supported for __shared__", skip_constructor},
    {"loop to follow '#pragma", drop_pragma},
    {"cast from pointer to smaller type", widen_pointer_cast},
    {"ordered comparison between pointer and zero", compare_with_null},
    {"cannot overload __host__ __device__", add_both_places},
    {"__host__ __device__ function '", add_places_to_earlier},
    {"missing 'template' keyword", add_keyword},
    {"use 'template' keyword", add_keyword},
    {"missing 'typename'", add_keyword},
    {"extra qualification on member", drop_qualification},
    {"restrict requires a pointer", drop_restrict},
    {"an attribute list cannot appear here", respell_attribute},
    {"cannot jump from", split_initializations},
    {"static declaration of", drop_static},
    {"redefinition of", drop_stand_in},
    {"functions that differ only in their return type", drop_stand_in},
    {"are not allowed on non-static local variables", drop_device_beside_shared},
    {"cannot be 'extern'", drop_extern},
    {"neither visible in the template definition", delay_templates},
    {"' is ambiguous", use_lenient_function},
    {"no matching function for call to 'atomic", use_lenient_function},
    {"use of undeclared identifier", use_lenient_function},
};

bool put_right(cuts *c, const complaint *about)
{
    uint32_t at = about->places[0];
    problem p = {c, &c->o, about, declaration_at(&c->o, at), at};

    if (!at || !p.d || c->r->round >= CAREFUL_ROUNDS)
        return false;
    if (about->is_in_pragma)
        return drop_pragma(&p);
    for (size_t i = 0; i < KP_COUNT_OF(remedies); i++) {
        if (strstr(about->message, remedies[i].message) && remedies[i].apply(&p))
            return true;
    }
    return false;
}
