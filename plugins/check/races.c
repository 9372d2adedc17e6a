/* Shadow memory. For each word it remembers two reads, two writes and two atomic writes: the
 * latest, and the one least likely to be ordered with it. A page turns to bytes once part of a word
 * is accessed. */
#include "machine.h"

#include <stdlib.h>

enum { PAGE_BYTES = 4096, WORD_BYTES = 4 };
enum { READS, WRITES, ATOMIC_WRITES, PLANES };

typedef struct pair {
    check_stamp latest;
    check_stamp other;
} pair;

typedef struct check_page {
    pair *planes[PLANES]; /* each is NULL until it is needed */
    uint32_t cell_bytes;  /* 0 for a page that is not in use */
} check_page;

static bool fail_for_memory(check_machine *m)
{
    kp_fail(&m->error, KP_ERROR_NO_MEMORY,
            "no memory to look for races; KERNPIPE_CHECK_SKIP=races does without");
    return false;
}

static bool split_words(check_page *page)
{
    for (int plane = 0; plane < PLANES; plane++) {
        pair *words = page->planes[plane];
        if (!words)
            continue;
        pair *bytes = malloc(PAGE_BYTES * sizeof *bytes);
        if (!bytes)
            return false;
        for (uint32_t i = 0; i < PAGE_BYTES; i++)
            bytes[i] = words[i / WORD_BYTES];
        free(words);
        page->planes[plane] = bytes;
    }
    page->cell_bytes = 1;
    return true;
}

/* With the plane that the access will go in. NULL if memory is short. */
static check_page *find_page(check_machine *m, const check_touch *touch, uint64_t offset, int plane)
{
    check_object *object = touch->object;
    bool is_words = (touch->offset | touch->in->access->bytes) % WORD_BYTES == 0;

    if (!object->pages) {
        object->pages = calloc(object->size / PAGE_BYTES + 1, sizeof *object->pages);
        if (!object->pages)
            return NULL;
        KP_PUSH(m->shadowed, object);
    }

    check_page *page = &object->pages[offset / PAGE_BYTES];
    if (!page->cell_bytes) {
        page->cell_bytes = WORD_BYTES;
        KP_PUSH(m->used_pages, page);
    }
    if (!is_words && page->cell_bytes == WORD_BYTES && !split_words(page))
        return NULL;
    if (!page->planes[plane])
        page->planes[plane] = calloc(PAGE_BYTES / page->cell_bytes, sizeof(pair));
    return page->planes[plane] ? page : NULL;
}

void check_free_shadows(check_machine *m)
{
    for (size_t i = 0; i < kp_array_count((void *)m->used_pages); i++) {
        for (int plane = 0; plane < PLANES; plane++)
            free(m->used_pages[i]->planes[plane]);
    }
    for (size_t i = 0; i < kp_array_count((void *)m->shadowed); i++) {
        free(m->shadowed[i]->pages);
        m->shadowed[i]->pages = NULL;
    }
    kp_array_free((void *)m->used_pages);
    kp_array_free((void *)m->shadowed);
}

/* Each block has shared memory of its own. */
static bool counts(const check_clocks *clocks, const check_touch *touch, check_stamp stamp)
{
    return stamp.time >= (touch->object->space == KP_SPACE_SHARED ? clocks->block_start : 1);
}

static bool compare(check_machine *m, const check_touch *touch, check_stamp earlier, int plane)
{
    if (!counts(m->clocks, touch, earlier))
        return true;

    const check_instruction *site = m->program->sites[earlier.site];
    check_access_kind kind = site->access->kind;
    if (plane == READS && kind != CHECK_READ)
        kind = CHECK_ATOMIC_READ;
    if ((kind >= CHECK_ATOMIC_READ && touch->kind >= CHECK_ATOMIC_READ) ||
        check_clocks_ordered(m->clocks, earlier, kind, touch->thread))
        return true;

    char *deed = kp_format("%s it here, and nothing orders the two", check_verb(site));
    check_fail_access(m, touch, "data race");
    check_add_note(m, site, check_clocks_block_at(m->clocks, earlier.time), earlier.thread, deed);
    kp_free(deed);
    return false;
}

static bool compare_plane(check_machine *m, const check_touch *touch, const check_page *page,
                          uint32_t cell, int plane)
{
    const pair *pairs = page->planes[plane];
    return !pairs || (compare(m, touch, pairs[cell].other, plane) &&
                      compare(m, touch, pairs[cell].latest, plane));
}

/* How much it would take to order an earlier access before those of this thread. */
static int distance(const check_clocks *clocks, const check_touch *touch, check_stamp stamp)
{
    if (!counts(clocks, touch, stamp))
        return 0;
    if (stamp.time < clocks->block_start)
        return 3;
    if (stamp.thread == touch->thread || stamp.time < clocks->passed[touch->thread])
        return 0;
    return stamp.thread / KP_WARP_SIZE == touch->thread / KP_WARP_SIZE ? 1 : 2;
}

static void remember(const check_clocks *clocks, const check_touch *touch, pair *cell)
{
    if (distance(clocks, touch, cell->latest) > distance(clocks, touch, cell->other))
        cell->other = cell->latest;
    cell->latest = (check_stamp){clocks->now, touch->thread, touch->in->access->site};
}

static void acquire(check_clocks *clocks, const check_touch *touch, const pair *cell)
{
    if (counts(clocks, touch, cell->latest) &&
        cell->latest.time > clocks->acquired[touch->thread]) {
        clocks->acquired[touch->thread] = cell->latest.time;
        clocks->has_acquired = true;
    }
}

static bool visit_cell(check_machine *m, const check_touch *touch, check_page *page, uint32_t cell,
                       int own_plane)
{
    bool is_write = touch->kind == CHECK_WRITE;
    /* Threads that all store one value, as to a flag, get the same result in any order. */
    bool repeats_write = is_write && touch->keeps_value;

    if ((!repeats_write && !compare_plane(m, touch, page, cell, WRITES)) ||
        (own_plane != READS && !compare_plane(m, touch, page, cell, READS)) ||
        (touch->kind < CHECK_ATOMIC_READ && !compare_plane(m, touch, page, cell, ATOMIC_WRITES)))
        return false;
    if (touch->kind >= CHECK_ATOMIC_READ && touch->in->access->is_used &&
        page->planes[ATOMIC_WRITES])
        acquire(m->clocks, touch, &page->planes[ATOMIC_WRITES][cell]);
    for (int plane = 0; is_write && !repeats_write && plane < PLANES; plane++) {
        if (page->planes[plane])
            page->planes[plane][cell] = (pair){0};
    }
    remember(m->clocks, touch, &page->planes[own_plane][cell]);
    return true;
}

bool check_for_race(check_machine *m, const check_touch *touch)
{
    static const int planes[] = {[CHECK_READ] = READS,
                                 [CHECK_WRITE] = WRITES,
                                 [CHECK_ATOMIC_READ] = READS,
                                 [CHECK_ATOMIC_WRITE] = ATOMIC_WRITES};
    uint64_t end = (uint64_t)touch->offset + touch->in->access->bytes;
    int plane = planes[touch->kind];

    if (touch->kind == CHECK_ATOMIC_WRITE)
        check_clocks_release(m->clocks);
    if (m->clocks->now >> CHECK_TIME_BITS) {
        kp_fail(&m->error, KP_ERROR_UNSUPPORTED,
                "the launch is too long to look for races: it has over 2^%d barriers and atomics",
                CHECK_TIME_BITS);
        return false;
    }
    for (uint64_t offset = (uint64_t)touch->offset; offset < end;) {
        check_page *page = find_page(m, touch, offset, plane);
        if (!page)
            return fail_for_memory(m);
        uint32_t within = offset % PAGE_BYTES;
        if (!visit_cell(m, touch, page, page->cell_bytes > 1 ? within / WORD_BYTES : within, plane))
            return false;
        offset += page->cell_bytes;
    }
    return true;
}
