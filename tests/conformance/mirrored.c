/* Cases whose right result comes from the host's compiler, which builds the kernel's own text. */
#include "mirror.h"

struct mirrored {
    const char *path;
    const char *name;
    uint32_t needs;
    host_kernel *kernel;
    struct mirrored *next;
};

static struct mirrored *first_kernel, **kernels_end = &first_kernel;

#define KERNEL(name, needs)                                                  \
    static host_kernel name;                                                 \
    __attribute__((constructor)) static void register_##name(void)           \
    {                                                                        \
        static struct mirrored entry = {__FILE__, #name, needs, name, NULL}; \
        *kernels_end = &entry;                                               \
        kernels_end = &entry.next;                                           \
    }                                                                        \
    static void name(const u32 *in, u32 *out, int n, int t, int g)

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wparentheses"
#include "kernels/atomics.cu"
#include "kernels/barriers.cu"
#include "kernels/flow.cu"
#include "kernels/memory.cu"
#include "kernels/numbers.cu"
#include "kernels/warps.cu"
#pragma GCC diagnostic pop

/* Whole warps, parts of warps, and several rows. Each family ends with an empty shape. */
static const struct shape families[][11] = {
    {{32, 1, 1}, {64, 1, 1}, {96, 1, 1}, {128, 1, 1}, {256, 1, 1}, {384, 1, 1}, {1024, 1, 1}},
    {{1, 1, 1}, {3, 1, 1}, {16, 1, 1}, {33, 1, 1}, {50, 1, 1}, {100, 1, 1}, {250, 1, 1}},
    {{7, 5, 1},
     {8, 8, 1},
     {16, 16, 1},
     {6, 4, 1},
     {4, 4, 4},
     {1, 64, 1},
     {32, 8, 1},
     {24, 4, 1},
     {3, 5, 7},
     {64, 2, 2}},
};

enum { PLAIN_ARGUMENT, CONSTANT_ARGUMENT };

static void run_mirrored(struct trial *trial, const struct test_case *self)
{
    const struct mirrored *mirrored = self->data;
    uint32_t threads = shape_size(self->block), total = threads * shape_size(self->grid);
    int n = total - total / 5 - 1;
    uint32_t *expected = untouched_output(trial), *again = untouched_output(trial);
    struct emulation forwards = {mirrored->kernel, self->grid, self->block, standard_input(),
                                 expected,         n,          false};
    struct emulation backwards = forwards;
    kp_argument argument = *KP_VALUE(int, n);

    backwards.out = again;
    backwards.backwards = true;
    if (!emulate(&forwards) || !emulate(&backwards) ||
        memcmp(expected, again, WORDS * sizeof *expected) != 0)
        trial_fail(trial, "the case itself is at fault: on the host it hangs or has a race");
    argument.flags = self->variant == CONSTANT_ARGUMENT ? KP_ARGUMENT_CONSTANT : 0;
    trial_standard(trial, basename(mirrored->path), mirrored->name, self, &argument,
                   mirrored->needs & DYNAMIC_SHARED ? 8 * threads : 0, expected);
}

static bool suits(struct shape block, uint32_t needs)
{
    uint32_t threads = shape_size(block);

    return !((needs & POWER_OF_TWO && (threads & (threads - 1)) != 0) ||
             (needs & WHOLE_WARPS && threads % 32 != 0) ||
             (needs & ONE_DIMENSION && threads != block.x));
}

static void add_case(struct test_case **cases, const struct mirrored *mirrored, struct shape block,
                     uint32_t variant)
{
    const char *file = basename(mirrored->path);
    struct shape grid = {3, 1, 1};

    if (block.y > 1)
        grid = (struct shape){2, 2, block.z > 1 ? 2 : 1};
    KP_PUSH(*cases, (struct test_case){kp_format("%.*s/%s %ux%ux%u%s", (int)strcspn(file, "."),
                                                 file, mirrored->name, block.x, block.y, block.z,
                                                 variant == CONSTANT_ARGUMENT ? " constant" : ""),
                                       run_mirrored, mirrored, grid, block, variant});
}

/* Of the cases from `first` on, keeps the one that `choice` picks. */
static void keep_one(struct test_case *cases, size_t first, uint64_t choice)
{
    size_t count = kp_array_count(cases);

    if (count == first)
        return;
    size_t kept = first + choice % (count - first);
    for (size_t i = first; i < count; i++) {
        if (i != kept)
            kp_free((void *)cases[i].name);
    }
    cases[first] = cases[kept];
    kp_array_truncate(cases, first + 1);
}

/* A kernel's name picks its shape from each family, so a new kernel changes no other's cases. */
void add_mirrored_cases(struct test_case **cases, bool all_shapes, uint32_t turn)
{
    for (const struct mirrored *mirrored = first_kernel; mirrored; mirrored = mirrored->next) {
        size_t first = kp_array_count(*cases);
        uint64_t state = 0;

        for (const char *letter = mirrored->name; *letter; letter++)
            state = state * 31 + *letter;
        for (size_t family = 0; family < KP_COUNT_OF(families); family++) {
            struct shape suitable[KP_COUNT_OF(families[0])];
            uint32_t count = 0, choice = next_random(&state);

            for (const struct shape *block = families[family]; block->x; block++)
                if (suits(*block, mirrored->needs))
                    suitable[count++] = *block;
            for (uint32_t i = 0; i < count; i++)
                if (all_shapes || i == choice % count)
                    add_case(cases, mirrored, suitable[i], (choice / count + i) % 4 == 0);
        }
        if (turn && !all_shapes)
            keep_one(*cases, first, (uint64_t)next_random(&state) + turn);
    }
}
