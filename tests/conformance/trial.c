/* Runs kernels for a case through the public interface, and keeps the verdict. */
#include "conformance.h"
#include "kernels/layout.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct mapping {
    void *start;
    size_t size;
};

static void collect(void *printed, const char *text, size_t size)
{
    kp_text_append(printed, text, size);
}

kp_status session_open(struct session *session, const char *backend, uint32_t device,
                       kp_error **error)
{
    session->printed = kp_text_create();

    /* With a cache, a second run would not test the compiler. */
    kp_context_options options = {.size = sizeof options,
                                  .flags = KP_CONTEXT_NO_CACHE,
                                  .print = collect,
                                  .print_data = session->printed};
    kp_status status = kp_context_create(&options, &session->context, error);

    session->modules = kp_map_create();
    if (status == KP_OK)
        status = kp_device_open(session->context, backend, device, &session->device, error);
    return status;
}

void session_close(struct session *session)
{
    for (size_t i = 0; i < kp_array_count(session->loaded); i++)
        kp_module_release(session->loaded[i]);
    kp_array_free(session->loaded);
    kp_map_free(session->modules);
    kp_device_release(session->device);
    kp_context_release(session->context);
    kp_text_free(session->printed);
}

struct trial trial_begin(struct session *session)
{
    struct trial trial = {.session = session, .arena = kp_arena_create()};
    kp_error *error = NULL;

    kp_text_truncate(session->printed, 0);
    kp_queue_create(session->device, &trial.queue, &error);
    trial_absorb(&trial, &error);
    return trial;
}

void trial_end(struct trial *trial)
{
    kp_queue_release(trial->queue);
    for (size_t i = 0; i < kp_array_count(trial->buffers); i++)
        kp_buffer_release(trial->buffers[i]);
    for (size_t i = 0; i < kp_array_count(trial->mappings); i++)
        munmap(trial->mappings[i].start, trial->mappings[i].size);
    kp_array_free(trial->buffers);
    kp_array_free(trial->mappings);
    kp_arena_free(trial->arena);
}

void trial_fail(struct trial *trial, const char *format, ...)
{
    va_list list;

    if (trial->verdict != VERDICT_PASSED)
        return;

    kp_text *text = kp_text_create();

    va_start(list, format);
    kp_text_format_list(text, format, list);
    va_end(list);
    trial->verdict = VERDICT_FAILED;
    trial->reason = kp_arena_copy(trial->arena, kp_text_data(text), kp_text_size(text));
    kp_text_free(text);
}

bool trial_absorb(struct trial *trial, kp_error **error)
{
    if (*error && trial->verdict == VERDICT_PASSED) {
        bool is_refusal = kp_error_status(*error) == KP_ERROR_UNSUPPORTED;
        const char *plugin = trial->session->plugins_may_refuse ? NULL : kp_error_plugin(*error);

        /* The core refuses what the target lacks, so a plugin sees only what it has to take. */
        if (is_refusal && plugin)
            trial_fail(trial, "%s\nnote: plugin '%s' refused what its target accepts",
                       kp_error_text(*error), plugin);
        else
            trial_fail(trial, "%s", kp_error_text(*error));
        if (is_refusal && !plugin)
            trial->verdict = VERDICT_UNSUPPORTED;
    }
    kp_error_free(*error);
    *error = NULL;
    return trial->verdict == VERDICT_PASSED;
}

void trial_allow_error(struct trial *trial, const char *text)
{
    if (trial->verdict == VERDICT_PASSED || !strstr(trial->reason, text))
        return;
    printf("# allowed: %.*s\n", (int)strcspn(trial->reason, "\n"), trial->reason);
    trial->verdict = VERDICT_PASSED;
}

/* Whole pages between two that trap, or NULL. */
static void *guarded_pages(struct trial *trial, size_t size)
{
    size_t page = sysconf(_SC_PAGESIZE);

    if (size % page != 0)
        return NULL;

    char *start = mmap(NULL, size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (start != MAP_FAILED) {
        KP_PUSH(trial->mappings, (struct mapping){start, size + 2 * page});
        if (mprotect(start + page, size, PROT_READ | PROT_WRITE) == 0)
            return start + page;
    }
    trial_fail(trial, "could not map %zu bytes", size);
    return NULL;
}

kp_buffer *trial_buffer(struct trial *trial, const void *data, size_t size)
{
    kp_device *device = trial->session->device;
    bool wraps = kp_device_describe(device)->flags & KP_DEVICE_WRAPS_HOST_MEMORY;
    void *pages = wraps && data ? guarded_pages(trial, size) : NULL;
    kp_buffer *buffer = NULL;
    kp_error *error = NULL;

    if (trial->verdict != VERDICT_PASSED)
        return NULL;
    if (pages)
        kp_buffer_wrap(device, memcpy(pages, data, size), size, &buffer, &error);
    else if (kp_buffer_create(device, size, &buffer, &error) == KP_OK && data)
        kp_queue_write(trial->queue, buffer, 0, kp_arena_copy(trial->arena, data, size), size,
                       &error);
    KP_PUSH(trial->buffers, buffer);
    trial_absorb(trial, &error);
    return buffer;
}

kp_module *find_module(struct session *session, const char *file, kp_error **error)
{
    kp_module *module = kp_map_find(session->modules, file, strlen(file));

    if (module)
        return module;

    char *path = kp_format("%s/%s%s", session->folder, file, session->suffix);
    kp_module_options options = {
        .size = sizeof options, .pipeline = session->passes, .raise = session->raise};

    if (kp_module_load_file(session->context, path, &options, &module, error) == KP_OK) {
        kp_map_insert(session->modules, file, strlen(file), module);
        KP_PUSH(session->loaded, module);
    }
    kp_free(path);
    return module;
}

void trial_launch(struct trial *trial, const char *file, const char *name, kp_launch launch)
{
    kp_kernel *kernel = NULL;
    kp_error *error = NULL;

    if (trial->verdict != VERDICT_PASSED)
        return;

    kp_module *module = find_module(trial->session, file, &error);

    launch.size = sizeof launch;
    if (!error && kp_kernel_find(module, name, &kernel, &error) == KP_OK)
        kp_queue_launch(trial->queue, kernel, &launch, &error);
    kp_kernel_release(kernel);
    trial_absorb(trial, &error);
}

void *trial_read(struct trial *trial, kp_buffer *buffer, uint64_t offset, size_t size)
{
    void *data = kp_arena_allocate(trial->arena, size, 1);
    kp_error *error = NULL;

    if (trial->verdict == VERDICT_PASSED &&
        kp_queue_read(trial->queue, buffer, offset, data, size, &error) == KP_OK)
        kp_queue_finish(trial->queue, KP_FOREVER, &error);
    trial_absorb(trial, &error);
    return data;
}

void trial_expect_words(struct trial *trial, kp_buffer *buffer, const uint32_t *expected,
                        size_t count)
{
    const uint32_t *words = trial_read(trial, buffer, 0, count * sizeof *words);
    size_t wrong = 0, first = 0;

    for (size_t i = 0; i < count; i++)
        if (words[i] != expected[i] && wrong++ == 0)
            first = i;
    if (wrong > 0)
        trial_fail(trial, "word %zu of slot %zu is 0x%x, not 0x%x; %zu words are wrong",
                   first % SLOT_WORDS, first / SLOT_WORDS, words[first], expected[first], wrong);
}

uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return *state >> 32;
}

const uint32_t *standard_input(void)
{
    static const uint32_t edges[] = {0,      1,      2,      0x7f,       0x80,       0xff,
                                     0x7fff, 0x8000, 0xffff, 0x7fffffff, 0x80000000, 0xffffffff,
                                     -2u,    -6u,    10,     0x1000001};
    static uint32_t words[WORDS] = {
        [AT_ZERO] = 0,
        [AT_MINUS_ONE] = -1u,
        [AT_100000] = 100000,
        [AT_MINUS_TWO_F32] = 0xc0000000,
        [AT_THREE_F32] = 0x40400000,
        [AT_100_F32] = 0x42c80000,
    };
    uint64_t state = 1;

    if (words[AT_100_F32 + 1] != 0)
        return words;
    for (size_t i = AT_100_F32 + 1; i < WORDS; i++) {
        bool is_edge = i >= EDGE_SLOT * SLOT_WORDS && i < (EDGE_SLOT + 4) * SLOT_WORDS;

        words[i] = next_random(&state);
        if (is_edge && words[i] % 4 != 0)
            words[i] = edges[next_random(&state) % KP_COUNT_OF(edges)];
    }
    return words;
}

uint32_t *untouched_output(struct trial *trial)
{
    uint32_t *words = kp_arena_allocate(trial->arena, WORDS, sizeof *words);

    for (size_t i = 0; i < WORDS; i++)
        words[i] = UNTOUCHED;
    return words;
}

void trial_standard(struct trial *trial, const char *file, const char *name,
                    const struct test_case *shapes, const kp_argument *n, uint64_t shared_bytes,
                    const uint32_t *expected)
{
    kp_buffer *in = trial_buffer(trial, standard_input(), WORDS * sizeof(uint32_t));
    kp_buffer *out = trial_buffer(trial, untouched_output(trial), WORDS * sizeof(uint32_t));

    trial_launch(trial, file, name,
                 (kp_launch){.dimensions = 3,
                             .grid = {shapes->grid.x, shapes->grid.y, shapes->grid.z},
                             .block = {shapes->block.x, shapes->block.y, shapes->block.z},
                             .arguments = ARGUMENTS(KP_BUFFER(in), KP_BUFFER(out), n),
                             .shared_bytes = shared_bytes});
    trial_expect_words(trial, out, expected, WORDS);
}
