/* Makes a lowered program ready on a device, so that a call compiles and allocates nothing. */
#include "program/program.h"
#include "runtime/compile.h"

#include <sched.h>

enum { MOST_COMPILERS = 16 };

typedef struct compilation {
    const kp_program *program;
    const kp_launch_site **sites; /* a growing array */
    kp_error **errors;            /* one for each */
    _Atomic size_t next;
} compilation;

static void *compile_sites(void *data)
{
    compilation *work = data;
    kp_device *device = work->program->device;

    for (size_t i; (i = work->next++) < kp_array_count((void *)work->sites);) {
        const kp_launch_site *site = work->sites[i];
        kp_specialization wanted = {.block = {site->block[0], site->block[1], site->block[2]}};
        const kp_variant *variant;
        if (kp_kernel_check_block(site->kernel, &device->platform, site->block, &work->errors[i]) ||
            kp_variant_obtain(site->kernel, device, &wanted, &variant, &work->errors[i]))
            work->next = kp_array_count((void *)work->sites);
    }
    return NULL;
}

/* Each once, or threads would wait for one another. */
static const kp_launch_site **distinct_sites(const kp_program *program)
{
    const kp_launch_site **sites = NULL;
    kp_map *seen = kp_map_create();

    for (size_t i = 0; i < kp_array_count(program->sites); i++) {
        kp_launch_site *site = &program->sites[i];
        size_t key_size = offsetof(kp_launch_site, block) + sizeof site->block;
        if (!site->block[0] || kp_map_find(seen, site, key_size))
            continue;
        kp_map_insert(seen, site, key_size, site);
        KP_PUSH(sites, site);
    }
    kp_map_free(seen);
    return sites;
}

static kp_status compile_kernels(const kp_program *program, kp_error **error)
{
    compilation work = {.program = program, .sites = distinct_sites(program)};
    size_t count = kp_array_count((void *)work.sites);
    pthread_t threads[MOST_COMPILERS];
    size_t started = 0;
    cpu_set_t allowed;
    size_t cores = sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : CPU_COUNT(&allowed);
    kp_status status = KP_OK;

    work.errors = (kp_error **)kp_allocate(count, sizeof(kp_error *));
    while (started + 1 < count && started + 1 < cores && started + 1 < MOST_COMPILERS &&
           pthread_create(&threads[started], NULL, compile_sites, &work) == 0)
        started++;
    compile_sites(&work);
    while (started)
        pthread_join(threads[--started], NULL);
    for (size_t i = 0; i < count; i++) {
        if (work.errors[i] && !status)
            status = kp_error_pass_on(work.errors[i], error);
        else
            kp_error_free(work.errors[i]);
    }
    kp_free((void *)work.errors);
    kp_array_free((void *)work.sites);
    return status;
}

static kp_status upload_global(kp_queue *queue, kp_program_global *global, kp_error **error)
{
    uint64_t size = kp_global_size(global->op);
    const char *data = kp_attribute_bytes(&global->op->attributes, "data", NULL);
    kp_status status = kp_buffer_create(kp_queue_device(queue), size, &global->buffer, error);

    if (status)
        return status;
    return data ? kp_queue_write(queue, global->buffer, 0, data, size, error)
                : kp_queue_fill(queue, global->buffer, 0, size, "", 1, error);
}

static kp_status upload_globals(kp_program *program, kp_error **error)
{
    kp_queue *queue;

    if (!program->globals)
        return KP_OK;

    /* A queue of its own, as every queue of the device will count on these bytes. */
    kp_status status = kp_queue_create(program->device, &queue, error);
    for (size_t i = 0; i < kp_array_count(program->globals) && !status; i++) {
        if (!kp_global_is_state(program->globals[i].op))
            status = upload_global(queue, &program->globals[i], error);
    }
    if (!status)
        status = kp_queue_finish(queue, KP_FOREVER, error);
    kp_queue_release(queue);
    return status;
}

kp_status kp_program_load(kp_program *program, kp_device *device, kp_error **error)
{
    kp_retain(&device->references);
    program->device = device;

    kp_status status = compile_kernels(program, error);
    return status ? status : upload_globals(program, error);
}
