/* Types that a handle cannot spell out. The handle is the address of a description, which its
 * module keeps once. Only tensors pass the verifier: the others last until imported ops are
 * converted. */
#ifndef KP_DESCRIBED_H
#define KP_DESCRIBED_H

#include <kernpipe/tensor.h>

/* A size, stride or offset that is known only at run time. */
#define KP_DYNAMIC INT64_MIN
#define KP_UNRANKED UINT32_MAX

typedef enum kp_family {
    KP_FAMILY_TENSOR,
    KP_FAMILY_MEMREF,
    KP_FAMILY_VECTOR,  /* of a rank other than 1 */
    KP_FAMILY_FOREIGN, /* anything else, known by its text */
} kp_family;

typedef struct kp_description {
    kp_family family;
    bool is_unsigned;
    uint32_t rank;
    kp_type element;
    const int64_t *shape;
    /* A foreign type's whole text; for the others, what follows the element, from its comma. */
    const char *text;
} kp_description;

kp_type kp_type_describe(kp_ir *ir, const kp_description *description);
/* The same type for another module. */
kp_type kp_type_carry(kp_ir *to, kp_type type);
void kp_description_print(const kp_description *description, kp_text *out);

static inline const kp_description *kp_type_description(kp_type type)
{
    return type & 1 ? NULL : (const kp_description *)(uintptr_t)type;
}

/* The description, if the type is of that family. */
static inline const kp_description *kp_type_of_family(kp_type type, kp_family family)
{
    const kp_description *description = kp_type_description(type);
    return description && description->family == family ? description : NULL;
}

#endif
