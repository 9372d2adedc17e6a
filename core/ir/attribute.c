/* Named attributes, kept in a list sorted by name so that equal sets print and compare equal. */
#include "ir/ir.h"

#include <string.h>

static const kp_attribute *find(const kp_attributes *attributes, const char *name)
{
    const kp_attribute *attribute = attributes->first;
    while (attribute && strcmp(attribute->name, name) != 0)
        attribute = attribute->next;
    return attribute;
}

static kp_attribute **place_for(kp_attributes *attributes, const char *name)
{
    kp_attribute **link = &attributes->first;
    while (*link && strcmp((*link)->name, name) < 0)
        link = &(*link)->next;
    return link;
}

static size_t data_size(const kp_attribute *attribute)
{
    return attribute->count * (attribute->form == KP_ATTRIBUTE_INTS ? sizeof(int64_t) : 1);
}

/* Data never changes, so attributes can share it. */
static void set_sharing(kp_attributes *attributes, kp_attribute contents)
{
    kp_arena *arena = attributes->ir->arena;
    kp_attribute *attribute = kp_arena_allocate(arena, 1, sizeof *attribute);

    *attribute = contents;
    attribute->name = kp_arena_copy(arena, contents.name, strlen(contents.name));
    kp_attribute_remove(attributes, attribute->name);
    kp_attribute **link = place_for(attributes, attribute->name);
    attribute->next = *link;
    *link = attribute;
}

static void set(kp_attributes *attributes, kp_attribute contents)
{
    contents.data = kp_arena_copy(attributes->ir->arena, contents.data, data_size(&contents));
    set_sharing(attributes, contents);
}

static const void *data_of(const kp_attribute *attribute, uint32_t form, size_t *count)
{
    bool matches = attribute && attribute->form == form;
    if (count)
        *count = matches ? attribute->count : 0;
    return matches ? attribute->data : NULL;
}

const char *kp_attribute_name(const kp_attributes *attributes, uint32_t index)
{
    const kp_attribute *attribute = attributes->first;
    for (; attribute && index > 0; index--)
        attribute = attribute->next;
    return attribute ? attribute->name : NULL;
}

uint32_t kp_attribute_form(const kp_attributes *attributes, const char *name)
{
    const kp_attribute *attribute = find(attributes, name);
    return attribute ? attribute->form : KP_ATTRIBUTE_ABSENT;
}

bool kp_attribute_has(const kp_attributes *attributes, const char *name)
{
    return find(attributes, name) != NULL;
}

int64_t kp_attribute_int(const kp_attributes *attributes, const char *name, int64_t absent)
{
    const kp_attribute *attribute = find(attributes, name);
    return attribute && attribute->form == KP_ATTRIBUTE_INT ? attribute->number : absent;
}

const int64_t *kp_attribute_ints(const kp_attributes *attributes, const char *name, size_t *count)
{
    return data_of(find(attributes, name), KP_ATTRIBUTE_INTS, count);
}

const char *kp_attribute_bytes(const kp_attributes *attributes, const char *name, size_t *count)
{
    return data_of(find(attributes, name), KP_ATTRIBUTE_BYTES, count);
}

void kp_attribute_set_unit(kp_attributes *attributes, const char *name)
{
    set(attributes, (kp_attribute){.name = name, .form = KP_ATTRIBUTE_UNIT});
}

void kp_attribute_set_int(kp_attributes *attributes, const char *name, int64_t number)
{
    set(attributes, (kp_attribute){.name = name, .form = KP_ATTRIBUTE_INT, .number = number});
}

void kp_attribute_set_ints(kp_attributes *attributes, const char *name, const int64_t *numbers,
                           size_t count)
{
    set(attributes,
        (kp_attribute){.name = name, .form = KP_ATTRIBUTE_INTS, .data = numbers, .count = count});
}

void kp_attribute_set_bytes(kp_attributes *attributes, const char *name, const void *data,
                            size_t count)
{
    set(attributes,
        (kp_attribute){.name = name, .form = KP_ATTRIBUTE_BYTES, .data = data, .count = count});
}

void kp_attribute_set_string(kp_attributes *attributes, const char *name, const char *string)
{
    kp_attribute_set_bytes(attributes, name, string, strlen(string));
}

void kp_attribute_remove(kp_attributes *attributes, const char *name)
{
    kp_attribute **link = place_for(attributes, name);
    if (*link && strcmp((*link)->name, name) == 0)
        *link = (*link)->next;
}

void kp_attributes_copy(kp_attributes *to, const kp_attributes *from)
{
    bool may_share = to->ir == from->ir || to->ir->lender == from->ir;

    for (const kp_attribute *attribute = from->first; attribute; attribute = attribute->next)
        (may_share ? set_sharing : set)(to, *attribute);
}

void kp_attribute_share(kp_attributes *to, const char *name, const kp_attributes *from,
                        const char *source)
{
    kp_attribute contents = *find(from, source);

    contents.name = name;
    set_sharing(to, contents);
}

bool kp_attributes_equal(const kp_attributes *left, const kp_attributes *right)
{
    const kp_attribute *x = left->first;
    const kp_attribute *y = right->first;

    for (; x && y; x = x->next, y = y->next) {
        if (strcmp(x->name, y->name) != 0 || x->form != y->form || x->number != y->number ||
            x->count != y->count || memcmp(x->data, y->data, data_size(x)) != 0)
            return false;
    }
    return !x && !y;
}
