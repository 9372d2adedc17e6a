/* Host code that names a kernel template is what makes its instances, so where it has an error, as
 * little as possible goes. */
#include "repair.h"

#include <string.h>

static bool names_kernel_template(const cuts *c, uint32_t at)
{
    const remarks *known = c->r->remarks;

    for (size_t i = 0; i < kp_array_count(known->templates); i++) {
        const char *scope_end = strrchr(known->templates[i].name, ':');
        if (token_is(&c->o, at, scope_end ? scope_end + 1 : known->templates[i].name))
            return true;
    }
    return false;
}

/* Cuts the tokens, but still takes the address of each instance that they name without an error. */
static void cut_but_instances(cuts *c, uint32_t first, uint32_t end, uint32_t place,
                              const fault *why, bool is_value)
{
    const outline *o = &c->o;
    kp_text *kept = kp_text_create();
    bool failed_before = find_token(o, first, end, "__kp_keep");

    for (uint32_t at = first; at < end && !failed_before; at++) {
        if (!token_is(o, at + 1, "<") || !names_kernel_template(c, at))
            continue;
        uint32_t start = at, close = closing_angle(o, at + 1, end);
        while (start > first + 1 && token_is(o, start - 1, "::") &&
               is_word_character(*o->tokens[start - 2].text))
            start -= 2;
        if (close > at + 1 && (place < start || place > close))
            kp_text_format(kept, "__kp_keep(&%s),", spell_tokens(o, start, close + 1));
    }
    cut_and_refuse(c, first, end, why, kp_text_data(kept), is_value);
    kp_text_free(kept);
}

static bool opens_block(const outline *o, uint32_t statement, uint32_t at)
{
    return token_is(o, at, "{") &&
           (at == statement || token_is_one_of(o, at - 1, " ) : else do try "));
}

/* The body of a lambda among these tokens that holds the place, or 0. */
static uint32_t lambda_around(const outline *o, uint32_t first, uint32_t place)
{
    for (uint32_t at = first; at < place; at++) {
        uint32_t head = at - 1 - token_is(o, at - 1, "mutable");
        if (!token_is(o, at, "{") || o->tokens[at].partner <= place)
            continue;
        if (token_is(o, token_is(o, head, ")") ? o->tokens[head].partner - 1 : head, "]"))
            return at;
    }
    return 0;
}

static bool is_triple(const outline *o, uint32_t at, const char *sign)
{
    return token_is(o, at, sign) && token_is(o, at + 1, sign) && token_is(o, at + 2, sign);
}

/* Of an argument that is a cast, only the operand. The type may decide the instance. */
static void cut_argument(cuts *c, uint32_t first, uint32_t end, uint32_t place, const fault *why)
{
    const outline *o = &c->o;
    uint32_t group = token_is(o, end - 1, ")") ? o->tokens[end - 1].partner : end;

    if (token_is_one_of(o, first, " static_cast reinterpret_cast ") && group < place)
        cut_and_refuse(c, group + 1, end - 1, why, "", true);
    else if (token_is(o, first, "(") && token_is(o, o->tokens[first].partner - 1, "*") &&
             o->tokens[first].partner < place)
        cut_and_refuse(c, skip_token(o, first), end, why, "", true);
    else
        cut_and_refuse(c, first, end, why, "", true);
}

/* A launch loses its shape or the one argument, if the error is there. */
static bool cut_in_launch(cuts *c, uint32_t at, uint32_t end, uint32_t place, const fault *why)
{
    const outline *o = &c->o;

    while (at < place && !is_triple(o, at, "<"))
        at = skip_token(o, at);
    uint32_t shape = at + 3;
    while (at < end && !(is_triple(o, at, ">") && token_is(o, at + 3, "(")))
        at = skip_token(o, at);
    if (at >= end || place < shape || place >= o->tokens[at + 3].partner)
        return false;
    if (place < at) {
        cut(c, shape, at, "1,1");
        return true;
    }

    uint32_t first = at + 4, close = o->tokens[at + 3].partner;
    for (at = first; at < close && (at < place || !token_is(o, at, ",")); at = skip_token(o, at))
        first = token_is(o, at, ",") ? at + 1 : first;
    /* A comma may also part a template's arguments. */
    if (place < first || find_token(o, first, at, "__kp_unknown") ||
        !find_token(o, first, at, "<") != !find_token(o, first, at, ">"))
        return false;
    cut_argument(c, first, at, place, why);
    return true;
}

void cut_statement(cuts *c, uint32_t block, uint32_t place, const fault *why)
{
    const outline *o = &c->o;
    uint32_t first = block + 1, equals = 0, at = first;

    for (uint32_t end = o->tokens[block].partner; at < end; at = skip_token(o, at)) {
        bool is_block = opens_block(o, first, at);
        if (is_block && at < place && place < o->tokens[at].partner) {
            cut_statement(c, at, place, why);
            return;
        }
        if (!equals && token_is(o, at, "=") && is_word_character(*o->tokens[at - 1].text) &&
            !token_is(o, at + 1, "="))
            equals = at;
        if (!token_is(o, at, ";") && (!is_block || token_is_one_of(o, skip_token(o, at), " ; , ")))
            continue;
        if (skip_token(o, at) > place)
            break;
        first = skip_token(o, at);
        equals = 0;
    }
    if (lambda_around(o, first, place))
        cut_statement(c, lambda_around(o, first, place), place, why);
    else if (cut_in_launch(c, first, at, place, why))
        return;
    else if (equals && equals < place && token_is(o, at, ";") &&
             !token_is(o, equals + 1, "__kp_unknown"))
        cut_but_instances(c, equals + 1, at, place, why, true);
    else
        cut_but_instances(c, first, at < o->tokens[block].partner ? skip_token(o, at) : at, place,
                          why, false);
}

bool cut_parameter(cuts *c, const declaration *d, uint32_t place)
{
    const outline *o = &c->o;
    uint32_t close = o->tokens[d->parameters].partner, first = d->parameters + 1, end = first;

    if (!c->has_kernel_templates || d->is_device || !d->body || c->r->round >= CAREFUL_ROUNDS ||
        place < first || place >= close)
        return false;
    for (; end < close && (end < place || !token_is(o, end, ",")); end = skip_token(o, end))
        first = token_is(o, end, ",") ? end + 1 : first;
    if (token_is(o, first, "__kp_unknown") || end - 1 <= place ||
        !is_word_character(*o->tokens[end - 1].text))
        return false;
    cut(c, first, end - 1, "__kp_unknown");
    return true;
}
