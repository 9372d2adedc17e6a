/* Sets up the memory of a launch, and runs its blocks. */
#include "machine.h"

#include <stdlib.h>
#include <string.h>

static bool lasts_one_launch(const check_object *object)
{
    return object->space == KP_SPACE_SHARED || object->space == KP_SPACE_PRIVATE;
}

static kp_status open_objects(check_machine *m, const kp_dispatch *dispatch)
{
    const kp_driver_program *program = m->program;

    program->dynamic_shared->size = dispatch->dynamic_shared_bytes;
    program->arguments->size = dispatch->argument_bytes;
    program->arguments->bytes = (uint8_t *)dispatch->arguments;
    for (size_t i = 0; i < kp_array_count((void *)program->objects); i++) {
        check_object *object = program->objects[i];
        uint32_t copies = object->is_per_thread ? m->everyone.count : 1;
        if (lasts_one_launch(object) && check_object_allocate(object, copies, &m->error))
            return KP_ERROR_NO_MEMORY;
        if (object->space == KP_SPACE_SHARED && m->checks & CHECK_UNINITIALIZED)
            object->written = kp_allocate(object->size + 1, 1);
    }
    return KP_OK;
}

static void close_objects(const kp_driver_program *program)
{
    program->arguments->bytes = NULL;
    for (size_t i = 0; i < kp_array_count((void *)program->objects); i++) {
        check_object *object = program->objects[i];
        if (lasts_one_launch(object))
            check_object_free_bytes(object);
        kp_free(object->written);
        object->written = NULL;
    }
}

static bool run_block(check_machine *m)
{
    const kp_driver_program *program = m->program;
    check_crew crew = {m->everyone.threads, program->is_whole_block ? 1 : m->everyone.count};

    for (size_t i = 0; i < kp_array_count((void *)program->objects); i++) {
        if (program->objects[i]->written)
            memset(program->objects[i]->written, false, program->objects[i]->size);
    }
    memset(m->absences, 0, m->everyone.count * sizeof *m->absences);
    if (m->clocks)
        check_clocks_start_block(m->clocks);
    return check_run_region(m, &program->body, crew);
}

static void run_grid(check_machine *m)
{
    uint32_t *id = m->block_id;

    for (id[2] = 0; id[2] < m->grid[2]; id[2]++) {
        for (id[1] = 0; id[1] < m->grid[1]; id[1]++) {
            for (id[0] = 0; id[0] < m->grid[0]; id[0]++) {
                if (!run_block(m))
                    return;
            }
        }
    }
}

/* Passes may have given the kernel another block than the launch has, and merged blocks. */
static uint64_t read_shape(check_machine *m, const kp_dispatch *dispatch)
{
    const kp_op *kernel = m->program->kernel;
    int64_t merged = kp_attribute_int(kp_op_attributes(kernel), "kp.merged_blocks", 1);

    memcpy(m->grid, dispatch->grid, sizeof m->grid);
    if (merged > 1)
        m->grid[0] = (uint32_t)((m->grid[0] - 1) / merged + 1);
    if (!kp_kernel_fixed_block(kernel, m->shape))
        memcpy(m->shape, dispatch->block, sizeof m->shape);
    if (m->program->is_whole_block && !m->program->has_each_thread)
        return 1;
    return (uint64_t)m->shape[0] * m->shape[1] * m->shape[2];
}

static void run_threads(check_machine *m, const kp_dispatch *dispatch, uint32_t threads)
{
    const kp_driver_program *program = m->program;
    uint16_t *lists = kp_allocate((size_t)threads * (2 * program->depth + 1), sizeof *lists);
    uint64_t *cells = calloc((size_t)program->row_count + 1, threads * sizeof *cells);

    m->rows = kp_allocate(program->row_count, sizeof *m->rows);
    for (uint32_t row = 0; cells && row < program->row_count; row++)
        m->rows[row].cells = cells + (size_t)row * threads;
    for (uint32_t thread = 0; thread < threads; thread++)
        lists[thread] = (uint16_t)thread;
    m->everyone = (check_crew){lists, threads};
    m->lists = lists + threads;
    m->clocks = m->checks & CHECK_RACES ? check_clocks_create(threads) : NULL;
    if (!cells)
        kp_fail(&m->error, KP_ERROR_NO_MEMORY, "no memory for the values of %u threads", threads);
    else if (!open_objects(m, dispatch))
        run_grid(m);
    check_free_shadows(m);
    close_objects(program);
    check_clocks_free(m->clocks);
    kp_free(m->rows);
    kp_free(lists);
    free(cells);
}

kp_status check_launch(const check_objects *objects, const kp_dispatch *dispatch, uint32_t checks,
                       kp_error **error)
{
    check_machine *m = kp_allocate(1, sizeof *m);

    m->program = dispatch->program;
    m->objects = objects;
    m->window_count = kp_array_count((void *)objects->windows);
    m->checks = checks & ~(m->program->is_lowered ? CHECK_RACES | CHECK_UNINITIALIZED : 0U);

    uint64_t threads = read_shape(m, dispatch);
    if (threads && threads <= CHECK_THREADS)
        run_threads(m, dispatch, (uint32_t)threads);
    else
        kp_op_fail(m->program->kernel, &m->error, KP_ERROR_UNSUPPORTED,
                   "the check device takes blocks of at most %d threads", CHECK_THREADS);
    kp_status status = kp_error_pass_on(m->error, error);
    kp_free(m);
    return status;
}
