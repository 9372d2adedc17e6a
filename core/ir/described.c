/* Keeps the descriptions of types, and answers for tensors. */
#include "ir/ir.h"

#include <inttypes.h>
#include <string.h>

void kp_description_print(const kp_description *d, kp_text *out)
{
    static const char *const families[] = {"tensor<", "memref<", "vector<"};

    if (d->family == KP_FAMILY_FOREIGN) {
        kp_text_add(out, d->text);
        return;
    }
    kp_text_add(out, families[d->family]);
    kp_text_add(out, d->rank == KP_UNRANKED ? "*x" : "");
    for (uint32_t i = 0; d->rank != KP_UNRANKED && i < d->rank; i++) {
        if (d->shape[i] == KP_DYNAMIC)
            kp_text_add(out, "?x");
        else
            kp_text_format(out, "%" PRId64 "x", d->shape[i]);
    }
    kp_text_add(out, d->is_unsigned ? "u" : "");
    kp_type_print(d->element, out);
    kp_text_format(out, "%s>", d->text ? d->text : "");
}

kp_type kp_type_describe(kp_ir *ir, const kp_description *description)
{
    kp_text *key = kp_text_create();

    if (!ir->types)
        ir->types = kp_map_create();
    kp_description_print(description, key);
    kp_description *kept = kp_map_find(ir->types, kp_text_data(key), kp_text_size(key));
    if (!kept) {
        const char *text = description->text ? description->text : "";
        size_t sizes = description->rank == KP_UNRANKED ? 0 : description->rank;
        kept = kp_arena_allocate(ir->arena, 1, sizeof *kept);
        *kept = *description;
        kept->shape = (void *)kp_arena_copy(ir->arena, description->shape, sizes * sizeof(int64_t));
        kept->text = kp_arena_copy(ir->arena, text, strlen(text));
        kp_map_insert(ir->types, kp_text_data(key), kp_text_size(key), kept);
    }
    kp_text_free(key);
    return (uintptr_t)kept;
}

kp_type kp_type_carry(kp_ir *to, kp_type type)
{
    if (!kp_type_description(type))
        return type;

    kp_description description = *kp_type_description(type);
    description.element = kp_type_carry(to, description.element);
    return kp_type_describe(to, &description);
}

kp_type kp_type_tensor(kp_ir *ir, kp_type element, bool is_unsigned, uint32_t rank,
                       const int64_t *shape)
{
    is_unsigned &= kp_type_is_int(element) && element != KP_I1;
    return kp_type_describe(
        ir, &(kp_description){KP_FAMILY_TENSOR, is_unsigned, rank, element, shape, ""});
}

bool kp_type_is_tensor(kp_type type)
{
    return kp_type_of_family(type, KP_FAMILY_TENSOR) != NULL;
}

static const kp_description *tensor(kp_type type)
{
    static const kp_description none = {0};
    return kp_type_is_tensor(type) ? kp_type_description(type) : &none;
}

kp_type kp_tensor_element(kp_type type)
{
    return tensor(type)->element;
}

bool kp_tensor_is_unsigned(kp_type type)
{
    return tensor(type)->is_unsigned;
}

uint32_t kp_tensor_rank(kp_type type)
{
    return tensor(type)->rank;
}

const int64_t *kp_tensor_shape(kp_type type)
{
    return tensor(type)->shape;
}

uint64_t kp_tensor_count(kp_type type)
{
    const kp_description *d = tensor(type);
    uint64_t count = 1;

    for (uint32_t i = 0; i < d->rank; i++) {
        if (__builtin_mul_overflow(count, (uint64_t)d->shape[i], &count))
            count = UINT64_MAX;
    }
    return count;
}
