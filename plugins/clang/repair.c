/* One round of repairs. A device function with an error gets a body that refuses the kernels which
 * reach it. Host code and declarations with errors are cut out, so that what depends on them has an
 * error in the next round. Every line stays where it was. */
#include "repair.h"

#include <string.h>

void cut(cuts *c, uint32_t first, uint32_t end, const char *replacement)
{
    if (c->is_cut[first] || c->insertions[first] || (first == end && !replacement))
        return;
    c->insertions[first] = replacement;
    for (uint32_t i = first; i < end; i++) {
        c->is_cut[i] = true;
        c->insertions[i] = i == first ? replacement : NULL;
    }
    c->changed = true;
}

uint32_t find_token(const outline *o, uint32_t first, uint32_t end, const char *text)
{
    while (first < end && !token_is(o, first, text))
        first++;
    return first < end ? first : 0;
}

static bool is_emptied(const outline *o, const declaration *d)
{
    return d->last == d->body + 1 ||
           (token_is(o, d->body + 1, "__kp_refuse") && skip_token(o, d->body + 2) + 1 == d->last);
}

/* Host code gets this too: some of it, such as a lambda, may turn out to run on the device. */
void cut_and_refuse(cuts *c, uint32_t first, uint32_t end, const fault *why, const char *before,
                    bool is_value)
{
    kp_text *call = kp_text_create();

    kp_text_format(call, "%s%s__kp_refuse(", is_value ? "__kp_unknown((" : "", before);
    add_string_literal(call, why->message);
    kp_text_add(call, ",");
    add_string_literal(call, why->file);
    kp_text_format(call, ",%u,%u)%s", why->line, why->column, is_value ? ",0))" : ";");
    cut(c, first, end, kp_arena_copy(c->o.arena, kp_text_data(call), kp_text_size(call)));
    kp_text_free(call);
}

static void refuse_function(cuts *c, const declaration *d, const fault *why)
{
    cut_and_refuse(c, d->body + 1, d->last, why, "", false);
    c->r->remarks->has_device_errors |= d->is_device;
}

/* With an overload or a specialization gone, its users might quietly get another. */
static void refuse_users(cuts *c, const char *name, const fault *why)
{
    for (size_t i = 0; i < kp_array_count(c->o.declarations); i++) {
        const declaration *d = &c->o.declarations[i];
        if (d->is_device && d->body && !d->is_class && !c->o.tokens[d->first].is_system &&
            find_token(&c->o, d->first, d->last, name))
            refuse_function(c, d, why);
    }
}

static void lose_kernel(cuts *c, const char *name, const fault *why)
{
    KP_PUSH(c->r->remarks->lost_kernels, (lost_kernel){name, why});
    c->r->remarks->has_device_errors = true;
}

/* Whether a class without this member could have another layout, or be copied in another way. */
static bool shapes_its_class(const outline *o, const declaration *d)
{
    uint32_t head_end = d->parameters ? d->parameters : d->last;
    const char *name = spell_tokens(o, d->name, d->name + 1);

    if (find_token(o, d->first, head_end, "virtual"))
        return true;
    for (uint32_t i = d->first; i < head_end; i++) {
        if (token_is_one_of(o, i, " static typedef using friend template "))
            return false;
    }
    if (!d->parameters || token_is(o, d->parameters + 1, "*"))
        return true;
    return d->is_device && (token_is(o, o->declarations[d->parent - 1].name, name) ||
                            token_is(o, d->name + 1, "="));
}

static void cut_declaration(cuts *c, const declaration *d, uint32_t at, const fault *why)
{
    const outline *o = &c->o;

    while (d->parent && shapes_its_class(o, d))
        d = &o->declarations[d->parent - 1];
    if (c->is_cut[d->first])
        return;

    const char *name = spell_tokens(o, d->name, d->name + 1);
    bool in_parameters = at > d->parameters && at < o->tokens[d->parameters].partner;
    bool in_arguments = at > d->name && at < (d->parameters ? d->parameters : d->body);
    bool is_overload = d->is_device && d->parameters && !d->is_kernel;
    bool is_explicit = d->template_end && d->template_end == d->template_parameters + 1;

    cut(c, d->first, d->last + 1, NULL);
    if (!kp_map_find(c->r->causes, name, strlen(name)))
        kp_map_insert(c->r->causes, name, strlen(name), (void *)why);
    if (d->is_kernel && d->body)
        lose_kernel(c, qualified_name(o, d), why);
    if (d->body && (is_overload || d->is_specialization || is_explicit) &&
        (!in_parameters || d->is_kernel) && !in_arguments && !token_is(o, d->name, "operator") &&
        !o->tokens[d->first].is_system)
        refuse_users(c, name, why);
}

/* If the error arose within an instance of a kernel template, that instance is lost. */
static void note_lost_instance(cuts *c, const complaint *about, const fault *why)
{
    for (size_t i = 1; i < kp_array_count(about->places); i++) {
        const declaration *inner = declaration_at(&c->o, about->places[i - 1]);
        if (inner && inner->is_kernel && about->instances[i])
            lose_kernel(c, about->instances[i], why);
    }
}

/* An error in one instance of a template is that of whoever asked for the instance. */
static uint32_t place_to_blame(const cuts *c, const complaint *about)
{
    uint32_t place = 0;

    for (size_t i = 0; i < kp_array_count(about->places); i++) {
        bool is_request = about->instances[i] && c->r->round < CAREFUL_ROUNDS;
        if (about->places[i] && (!place || is_request))
            place = about->places[i];
    }
    return place;
}

static void answer(cuts *c, const complaint *about, uint32_t at, const declaration *d)
{
    const outline *o = &c->o;
    const token *place = &o->tokens[at];
    const fault *why = fault_of(c->r, o, about);

    if (strcmp(place->file, REQUESTS_FILE) == 0) {
        lose_kernel(c, c->r->source->kernels[place->line - 1], why);
        cut(c, d->first, d->last + 1, NULL);
        return;
    }
    if (at != about->places[0])
        note_lost_instance(c, about, why);
    if (d->body && !d->is_class && at > d->body && !is_emptied(o, d)) {
        if (!d->is_device && c->r->round < CAREFUL_ROUNDS && at < d->last && !d->is_needed_whole)
            cut_statement(c, d->body, at, why);
        else
            refuse_function(c, d, why);
    } else if (!d->parent && starts_with(about->message, "static assertion failed") &&
               token_is(o, d->first, "static_assert") && !place->is_system) {
        c->r->fatal = why;
    } else if (!cut_parameter(c, d, at)) {
        cut_declaration(c, d, at, why);
    }
}

static void answer_complaints(cuts *c, const char *diagnostics)
{
    complaint *complaints = read_complaints(&c->o, diagnostics);
    bool in_instance = false;

    for (size_t i = 0; i < kp_array_count(complaints); i++)
        complaints[i].is_put_right = put_right(c, &complaints[i]);
    /* Other errors in device code may only follow from those, so they wait for the next round. */
    bool spares_device_code = c->changed;

    for (size_t i = 0; i < kp_array_count(complaints); i++) {
        uint32_t at = place_to_blame(c, &complaints[i]);
        const declaration *d = declaration_at(&c->o, at);
        bool is_direct = at == complaints[i].places[0];

        /* clang traces only the first error of each instance. */
        if (!d || (in_instance && is_direct && d->is_template))
            continue;
        in_instance = !is_direct;
        bool involves_device_code = d->is_device || !is_direct;
        if (!complaints[i].is_put_right && !(spares_device_code && involves_device_code))
            answer(c, &complaints[i], at, d);
    }
    free_complaints(complaints);
}

/* Where there is no kernel template to instantiate, no host function's body matters. */
static void cut_host_bodies(cuts *c)
{
    const outline *o = &c->o;

    for (size_t i = 0; i < kp_array_count(o->declarations); i++) {
        const declaration *d = &o->declarations[i];
        if (d->body && !d->is_class && !d->is_device && !d->is_needed_whole &&
            !o->tokens[d->first].is_system)
            cut(c, d->body + 1, d->last, "__kp_refuse(\"this is host code\");");
    }
}

/* Of the text between cut tokens, only line ends and line markers stay. */
static void add_lines(kp_text *out, const char *at, const char *end)
{
    bool is_marker = false;

    for (; at < end; at++) {
        is_marker |= starts_with(at, "\n# ");
        if (is_marker || *at == '\n')
            kp_text_append(out, at, 1);
        is_marker &= at[1] != '\n';
    }
}

static kp_text *apply(const cuts *c)
{
    kp_text *out = kp_text_create();
    const char *done = c->o.tokens[0].text;

    for (uint32_t i = 1; i < kp_array_count(c->o.tokens); i++) {
        const token *t = &c->o.tokens[i];
        if (c->is_cut[i] || c->is_cut[i - 1])
            add_lines(out, done, t->text);
        else
            kp_text_append(out, done, (size_t)(t->text - done));
        if (c->insertions[i] || c->is_cut[i] != c->is_cut[i - 1])
            kp_text_format(out, " %s", c->insertions[i] ? c->insertions[i] : "");
        done = t->text + t->size;
        if (c->is_cut[i])
            add_lines(out, t->text, done);
        else
            kp_text_append(out, t->text, t->size);
    }
    return out;
}

bool repair_text(repair *r, const char *diagnostics)
{
    cuts c = {.r = r,
              .o = read_outline(r->remarks->arena, r->source->name, kp_text_data(r->text),
                                kp_text_size(r->text))};

    c.is_cut = kp_allocate(kp_array_count(c.o.tokens), sizeof *c.is_cut);
    c.insertions = kp_allocate(kp_array_count(c.o.tokens), sizeof *c.insertions);
    for (size_t i = 0; i < kp_array_count(c.o.declarations); i++)
        c.has_kernel_templates |= c.o.declarations[i].is_kernel && c.o.declarations[i].is_template;
    if (c.o.is_balanced && diagnostics)
        answer_complaints(&c, diagnostics);
    else if (c.o.is_balanced && !c.has_kernel_templates)
        cut_host_bodies(&c);
    if (c.changed) {
        kp_text *next = apply(&c);
        kp_text_free(r->text);
        r->text = next;
    }
    r->round++;
    kp_free((void *)c.insertions);
    kp_free(c.is_cut);
    clear_outline(&c.o);
    return c.changed;
}
