/* Loads, stores and atomics, each checked against the object that its address names. */
#include "machine.h"

#include <string.h>

enum { NULL_PAGE_BYTES = 1 << 30 };

bool check_run_private(check_machine *m, const check_instruction *in, check_crew crew)
{
    uint64_t *cells = check_spread(check_row_of(m, in->results[0], 0));

    EACH_THREAD (thread, crew)
        cells[thread] = in->object->address + ((uint64_t)thread << CHECK_COPY_BITS);
    return true;
}

static bool is_in_space(uint32_t named, uint32_t actual)
{
    if (named == KP_SPACE_GLOBAL || named == KP_SPACE_CONSTANT)
        return actual == KP_SPACE_GLOBAL || actual == KP_SPACE_CONSTANT;
    return named == KP_SPACE_GENERIC || named == actual;
}

/* Passes do a narrow atomic on the word around it. */
static bool is_in_bounds(const check_machine *m, const check_touch *touch)
{
    const check_access *access = touch->in->access;
    uint64_t offset = (uint64_t)touch->offset;
    uint64_t slack = m->program->is_lowered ? 3 : 0;
    uint64_t size = (touch->object->size + slack) & ~slack;

    if (offset > size || access->bytes > size - offset)
        return false;
    if (access->variable_offset < 0 || m->program->is_lowered)
        return true;
    offset -= (uint64_t)access->variable_offset;
    return offset <= access->variable_bytes && access->bytes <= access->variable_bytes - offset;
}

/* The fault of an access whose object and offset are known, or NULL. */
static const char *find_fault(const check_machine *m, const check_touch *touch, uint64_t copy)
{
    const check_object *object = touch->object;

    if (!is_in_bounds(m, touch))
        return "out of bounds";
    if (object->is_per_thread && copy != touch->thread)
        return "another thread's private memory";
    if (!is_in_space(touch->in->access->space, object->space))
        return "pointer of another address space";
    if (object->is_read_only && (touch->kind == CHECK_WRITE || touch->kind == CHECK_ATOMIC_WRITE))
        return "write to constant memory";
    return NULL;
}

/* Fills in the object, the offset and the bytes. */
static bool locate(check_machine *m, check_touch *touch, uint64_t address, uint32_t alignment)
{
    uint64_t window = address >> CHECK_WINDOW_BITS;
    check_object *object = window < m->window_count ? m->objects->windows[window] : NULL;

    if (!object || !object->bytes) {
        bool is_null = address + NULL_PAGE_BYTES < 2ULL * NULL_PAGE_BYTES;
        touch->offset = (int64_t)address;
        check_fail_access(
            m, touch, is_null ? "null pointer" : "pointer to no memory, or to memory that is gone");
        return false;
    }

    uint64_t copy = object->is_per_thread ? (address >> CHECK_COPY_BITS) % CHECK_THREADS : 0;
    touch->object = object;
    touch->offset = (int64_t)(address - object->address - (copy << CHECK_COPY_BITS));
    const char *fault = find_fault(m, touch, copy);
    if (!fault && !(address & (alignment - 1) && m->checks & CHECK_ALIGNMENT)) {
        touch->bytes = object->bytes + copy * check_object_stride(object) + touch->offset;
        return true;
    }

    char *misaligned = kp_format("access not aligned to %u bytes", alignment);
    check_fail_access(m, touch, fault ? fault : misaligned);
    kp_free(misaligned);
    return false;
}

/* A copy of a struct takes its padding along. */
static bool is_initialized(const check_touch *touch)
{
    const check_access *access = touch->in->access;
    const uint8_t *written = touch->object->written + touch->offset;

    return access->is_copied ? memchr(written, true, access->bytes) != NULL
                             : memchr(written, false, access->bytes) == NULL;
}

static bool watch(check_machine *m, const check_touch *touch, bool reads)
{
    const check_object *object = touch->object;

    if (object->written && reads && !is_initialized(touch))
        return check_fail_access(m, touch, "uninitialised shared memory");
    return !m->clocks || object->is_read_only || object->space == KP_SPACE_PRIVATE ||
           check_for_race(m, touch);
}

/* The IR's memory is little-endian, as are the hosts that kernpipe runs on. */
static uint64_t fetch(const check_touch *touch)
{
    uint32_t word;
    uint64_t value = 0;

    if (touch->in->access->bytes == sizeof word) {
        memcpy(&word, touch->bytes, sizeof word);
        return word;
    }
    memcpy(&value, touch->bytes, touch->in->access->bytes);
    return value;
}

static void put(check_machine *m, const check_touch *touch, uint64_t value)
{
    uint32_t bytes = touch->in->access->bytes;

    if (!touch->keeps_value) {
        memcpy(touch->bytes, &value, bytes);
        m->changes++;
    }
    if (touch->object->written)
        memset(touch->object->written + touch->offset, true, bytes);
}

static bool locate_lane(check_machine *m, check_touch *touch, uint32_t lane)
{
    const check_access *access = touch->in->access;
    uint64_t address = check_read(check_row_of(m, access->pointer, lane), touch->thread);

    if (access->pointer.lanes || lane == 0)
        return locate(m, touch, address, access->alignment);
    return locate(m, touch, address + (uint64_t)lane * access->bytes, 1);
}

static bool is_masked_off(const check_machine *m, const check_access *access, uint32_t lane,
                          uint32_t thread)
{
    return access->mask && !check_read(check_row_of(m, *access->mask, lane), thread);
}

static bool load(check_machine *m, const check_instruction *in, uint32_t lane, uint32_t thread,
                 uint64_t *value)
{
    check_touch touch = {.in = in, .thread = thread, .kind = in->access->kind};

    *value = 0;
    if (is_masked_off(m, in->access, lane, thread))
        return true;
    if (!locate_lane(m, &touch, lane) || !watch(m, &touch, true))
        return false;
    *value = fetch(&touch);
    return true;
}

bool check_run_load(check_machine *m, const check_instruction *in, check_crew crew)
{
    const check_access *access = in->access;

    for (uint32_t lane = 0; lane < check_row_count(access->value); lane++) {
        check_row *result = check_row_of(m, access->value, lane);
        uint64_t value;
        /* Where all read one place, the first and the last stand for those between. */
        if (!check_row_of(m, access->pointer, lane)->spread && !access->mask &&
            access->kind == CHECK_READ) {
            if (!load(m, in, lane, crew.threads[0], &value) ||
                !load(m, in, lane, crew.threads[crew.count - 1], &value))
                return false;
            check_fill(m, result, crew, value);
            continue;
        }
        uint64_t *cells = check_spread(result);
        EACH_THREAD (thread, crew) {
            if (!load(m, in, lane, thread, &cells[thread]))
                return false;
        }
    }
    return true;
}

static bool store(check_machine *m, const check_instruction *in, check_crew crew)
{
    const check_access *access = in->access;

    for (uint32_t lane = 0; lane < check_row_count(access->value); lane++) {
        const check_row *values = check_row_of(m, access->value, lane);
        EACH_THREAD (thread, crew) {
            check_touch touch = {.in = in, .thread = thread, .kind = access->kind};
            uint64_t value = check_read(values, thread);
            if (is_masked_off(m, access, lane, thread))
                continue;
            if (!locate_lane(m, &touch, lane))
                return false;
            touch.keeps_value = fetch(&touch) == value;
            if (!watch(m, &touch, false))
                return false;
            put(m, &touch, value);
        }
    }
    return true;
}

/* A volatile store that may be to shared memory has a warp barrier on each side. */
bool check_run_store(check_machine *m, const check_instruction *in, check_crew crew)
{
    if (!in->access->is_volatile || !is_in_space(in->access->space, KP_SPACE_SHARED))
        return store(m, in, crew);
    return check_run_warp_barrier(m, in, crew) && store(m, in, crew) &&
           check_run_warp_barrier(m, in, crew);
}

static uint64_t compute_update(check_machine *m, const check_region *update, uint16_t thread,
                               uint64_t old, uint64_t operand)
{
    check_crew alone = {&thread, 1};

    check_fill(m, check_row_of(m, update->arguments[0], 0), alone, old);
    check_fill(m, check_row_of(m, update->arguments[1], 0), alone, operand);
    check_run_region(m, update, alone);
    return check_read(check_row_of(m, update->yields[0], 0), thread);
}

bool check_run_atomic(check_machine *m, const check_instruction *in, check_crew crew)
{
    uint64_t *results = check_spread(check_row_of(m, in->results[0], 0));
    bool is_exchange = in->regions && in->immediate == KP_ATOMIC_EXCHANGE;

    EACH_THREAD (thread, crew) {
        check_touch touch = {.in = in, .thread = thread, .kind = in->access->kind};
        uint64_t operand = check_read(check_row_of(m, in->operands[1], 0), thread);
        if (!locate_lane(m, &touch, 0))
            return false;

        uint64_t old = fetch(&touch);
        uint64_t stored = old;
        if (in->regions)
            stored = compute_update(m, in->regions, (uint16_t)thread, old, operand);
        else if (old == operand)
            stored = check_read(check_row_of(m, in->operands[2], 0), thread);
        else
            touch.kind = CHECK_ATOMIC_READ;
        touch.keeps_value = stored == old;
        if (!watch(m, &touch, !is_exchange))
            return false;
        put(m, &touch, stored);
        results[thread] = old;
    }
    return true;
}
