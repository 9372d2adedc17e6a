/* Runs a grid: one group after another, and the waves of a group in turns. */
#include "isa.h"

#include <fenv.h>
#include <inttypes.h>
#include <stdio.h>

/* A wave's turn ends after this many instructions, so that one which spins cannot starve others. */
#define TURN 4096
/* What registers, LDS and scratch hold before a kernel writes them. As a float it is a NaN. */
#define GARBAGE 0x7fd5
#define GARBAGE_WORD (GARBAGE * 0x10001u)

/* Kept from one launch to the next, because they are large and mostly stay untouched. */
static wave *waves[MAX_BLOCK / 32];

void wave_fault(const wave *w, const char *format, ...)
{
    kp_text *message = kp_text_create();
    va_list list;

    va_start(list, format);
    kp_text_format_list(message, format, list);
    va_end(list);
    fault("%s\n  in %s, group %u,%u,%u, wave %u, near 0x%" PRIx64 ": %s", kp_text_data(message),
          w->launch->name, w->group[0], w->group[1], w->group[2], w->number, w->pc,
          w->current ? w->current->text : "its start");
}

static void fill_with_garbage(void *memory, size_t size)
{
    uint32_t *words = memory;

    for (size_t i = 0; i < (size + 3) / 4; i++)
        words[i] = GARBAGE_WORD;
}

static void count_registers(wave *w, const descriptor *kernel)
{
    uint32_t total = (bit_field(kernel->resources1, 0, 6) + 1) * 8;

    w->vector_count = total;
    w->accumulator_count = 0;
    w->scalar_count = VCC;
    if (w->generation == 9) {
        w->vector_count = (bit_field(kernel->resources3, 0, 6) + 1) * 4;
        w->accumulator_count = total - w->vector_count;
        w->scalar_count = (bit_field(kernel->resources1, 6, 4) + 1) * 8;
    }
    if (w->vector_count > total || w->vector_count > 256 || w->accumulator_count > 256)
        wave_fault(w, "the descriptor's register counts are impossible");
}

static unsigned set_user_registers(wave *w)
{
    const dispatch *launch = w->launch;
    const descriptor *kernel = &launch->descriptor;
    const struct {
        unsigned property;
        uint64_t value;
    } pairs[] = {{1, launch->packet}, {2, launch->queue}, {3, launch->arguments}, {4, 0}};
    uint32_t preloaded = bit_field(kernel->preload, 0, 7);
    uint64_t from = launch->arguments + 4ull * bit_field(kernel->preload, 7, 9);
    unsigned next = 0;

    if (has_bit(kernel->properties, 0) || has_bit(kernel->properties, 5))
        wave_fault(w, "the descriptor asks for scratch registers that this architecture lacks");
    for (size_t i = 0; i < KP_COUNT_OF(pairs); i++) {
        if (has_bit(kernel->properties, pairs[i].property)) {
            w->s[next++] = pairs[i].value;
            w->s[next++] = pairs[i].value >> 32;
        }
    }
    if (has_bit(kernel->properties, 6))
        w->s[next++] = launch->scratch_size;

    uint32_t count = bit_field(kernel->resources2, 1, 5);

    if (next + preloaded > count)
        wave_fault(w, "the descriptor enables more user registers than it counts");
    if (preloaded) {
        const region *arguments = region_at(from);

        if (!arguments || !region_holds(arguments, from, 4ull * preloaded))
            wave_fault(w, "the descriptor preloads more than the arguments");
        memcpy(&w->s[next], arguments->data + (from - arguments->address), 4ull * preloaded);
    }
    return count;
}

/* Both architectures pack the three thread numbers into v0. */
static void set_thread_numbers(wave *w, uint32_t threads)
{
    const uint32_t *block = w->launch->block;
    uint32_t dimensions = bit_field(w->launch->descriptor.resources2, 11, 2) + 1;
    uint32_t first = w->number * w->lanes;
    uint32_t count = threads - first < w->lanes ? threads - first : w->lanes;

    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t row = (first + lane) / block[0];
        uint32_t packed = (first + lane) % block[0] | row % block[1] << 10 | row / block[1] << 20;

        w->v[0][lane] = bit_field(packed, 0, 10 * dimensions);
    }
    w->s[EXEC + 1] = 0;
    write_mask(w, EXEC, low_bits(count));
}

static void start_wave(wave *w, uint32_t threads, uint32_t wave_count)
{
    const descriptor *kernel = &w->launch->descriptor;

    w->pc = w->launch->entry;
    w->current = NULL;
    w->state = WAVE_RUNNING;
    w->indexing = false;
    w->mode = bit_field(kernel->resources1, 12, 8) |
              bit_field(kernel->resources1, 21, 1) << MODE_DX10_CLAMP |
              bit_field(kernel->resources1, 23, 1) << MODE_IEEE;
    w->memory_counter.done = w->memory_counter.issued;
    w->lds_counter.done = w->lds_counter.issued;
    w->scalar_counter.done = w->scalar_counter.issued;
    fill_with_garbage(w->s, EXEC * sizeof *w->s);
    fill_with_garbage(w->v, w->vector_count * sizeof *w->v);
    fill_with_garbage(w->v + FIRST_ACCUMULATOR, w->accumulator_count * sizeof *w->v);
    fill_with_garbage(w->scratch, (size_t)w->launch->scratch_size * w->lanes);

    unsigned next = set_user_registers(w);

    for (unsigned axis = 0; axis < 3; axis++) {
        if (has_bit(kernel->resources2, 7 + axis))
            w->s[next++] = w->group[axis];
    }
    if (has_bit(kernel->resources2, 10))
        w->s[next] = (uint32_t)(w->number == 0) << 31 | wave_count;
    set_thread_numbers(w, threads);
}

static void check_awaited(const wave *w, const instruction *in)
{
    for (unsigned i = in->first_awaited; i < in->operand_count; i++) {
        const operand *used = &in->operands[i];

        for (unsigned slot = used->index; slot < used->index + used->count; slot++) {
            bool in_flight = used->kind == OPERAND_SCALAR
                                 ? w->scalar_ticket[slot] > w->scalar_counter.done
                                 : w->memory_ticket[slot] > w->memory_counter.done ||
                                       w->lds_ticket[slot] > w->lds_counter.done;

            if (in_flight)
                wave_fault(w, "a loaded register is used before its s_waitcnt");
        }
    }
    if (in->partner)
        check_awaited(w, in->partner);
}

static bool has_loads_in_flight(const wave *w)
{
    return w->memory_counter.done != w->memory_counter.issued ||
           w->lds_counter.done != w->lds_counter.issued ||
           w->scalar_counter.done != w->scalar_counter.issued;
}

static void take_turn(wave *w)
{
    dispatch *launch = w->launch;
    const code *program = launch->code;
    unsigned executed = 0;

    for (; executed < TURN && w->state == WAVE_RUNNING; executed++) {
        if (w->pc < program->text_start || w->pc >= program->text_end || w->pc % 4)
            wave_fault(w, "control leaves the code");

        instruction **slot = &program->decoded[(w->pc - program->text_start) / 4];
        const instruction *in = *slot ? *slot : (*slot = decode(w));

        w->current = in;
        if (in->vector_top > w->vector_count || in->scalar_top > w->scalar_count ||
            in->accumulator_top > w->accumulator_count)
            wave_fault(w, "a register is beyond the descriptor's count");
        if (has_loads_in_flight(w))
            check_awaited(w, in);
        w->pc += in->size;
        in->opcode->run(w, in);
    }
    launch->instructions += executed;
    if (launch->instruction_limit && launch->instructions > launch->instruction_limit)
        wave_fault(w, "the launch ran past HIPSIM_INSTRUCTION_LIMIT");
    if (w->state == WAVE_YIELDED)
        w->state = WAVE_RUNNING;
}

/* A barrier opens when every wave has reached it or has ended. */
static void run_group(const dispatch *launch, uint32_t wave_count)
{
    for (bool alive = true; alive;) {
        bool running = false;

        for (uint32_t i = 0; i < wave_count; i++) {
            take_turn(waves[i]);
            if (launch->trapped)
                return;
            running |= waves[i]->state == WAVE_RUNNING;
        }
        alive = running;
        for (uint32_t i = 0; i < wave_count && !running; i++) {
            if (waves[i]->state == WAVE_AT_BARRIER) {
                waves[i]->state = WAVE_RUNNING;
                alive = true;
            }
        }
    }
}

static wave *enlist_wave(dispatch *launch, uint32_t number)
{
    if (!waves[number])
        waves[number] = kp_allocate(1, sizeof(wave));

    wave *w = waves[number];

    w->launch = launch;
    w->current = NULL;
    w->number = number;
    w->lanes = launch->code->architecture->lanes;
    w->generation = launch->code->architecture->generation;
    w->recent = (region){0};
    count_registers(w, &launch->descriptor);
    return w;
}

void dispatch_run(dispatch *launch)
{
    const uint32_t *grid = launch->grid;
    uint32_t lanes = launch->code->architecture->lanes;
    uint32_t threads = launch->block[0] * launch->block[1] * launch->block[2];
    uint32_t wave_count = (threads + lanes - 1) / lanes;
    size_t wave_scratch = (size_t)launch->scratch_size * lanes;
    uint8_t *lds = kp_allocate(launch->lds_size + 4, 1);
    uint8_t *scratch = kp_allocate(wave_scratch * wave_count + 4, 1);
    uint64_t groups = (uint64_t)grid[0] * grid[1] * grid[2];
    fenv_t host_environment;

    fegetenv(&host_environment);
    fesetenv(FE_DFL_ENV);
    for (uint32_t i = 0; i < wave_count; i++) {
        wave *w = enlist_wave(launch, i);

        w->lds = lds;
        w->scratch = scratch + i * wave_scratch;
    }
    for (uint64_t group = 0; group < groups && !launch->trapped; group++) {
        fill_with_garbage(lds, launch->lds_size);
        for (uint32_t i = 0; i < wave_count; i++) {
            waves[i]->group[0] = group % grid[0];
            waves[i]->group[1] = group / grid[0] % grid[1];
            waves[i]->group[2] = group / grid[0] / grid[1];
            start_wave(waves[i], threads, wave_count);
        }
        run_group(launch, wave_count);
        launch->waves += wave_count;
    }
    fesetenv(&host_environment);
    kp_free(lds);
    kp_free(scratch);
}
