/* The device. A process has one space of addresses, in which one launch runs at a time. */
#include "runner.h"

#include "machine.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* A buffer keeps the alignment of its host memory up to this. */
enum { KEPT_ALIGNMENT = 128 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static check_objects objects;

static kp_status map(void *host, uint64_t size, uint64_t *address, kp_error **error)
{
    check_object fields = {.address = (uintptr_t)host % KEPT_ALIGNMENT,
                           .size = size,
                           .bytes = host,
                           .space = KP_SPACE_GLOBAL};
    check_object *object = NULL;

    pthread_mutex_lock(&lock);
    kp_status status = check_object_create(&objects, fields, &object, error);
    pthread_mutex_unlock(&lock);
    if (object)
        *address = object->address;
    return status;
}

static void unmap(uint64_t address)
{
    pthread_mutex_lock(&lock);
    check_object_destroy(&objects, objects.windows[address >> CHECK_WINDOW_BITS]);
    pthread_mutex_unlock(&lock);
}

static kp_status load(const void *binary, uint64_t size, kp_driver_program **program,
                      kp_error **error)
{
    pthread_mutex_lock(&lock);
    kp_status status = check_program_load(&objects, binary, size, program, error);
    pthread_mutex_unlock(&lock);
    return status;
}

static void unload(kp_driver_program *program)
{
    pthread_mutex_lock(&lock);
    check_program_destroy(&objects, program);
    pthread_mutex_unlock(&lock);
}

static kp_status read_checks(uint32_t *checks, kp_error **error)
{
    /* In the order of the bits. */
    static const char *const names[] = {"races", "uninitialised", "barriers", "alignment"};
    const char *list = secure_getenv("KERNPIPE_CHECK_SKIP");

    *checks = (1U << KP_COUNT_OF(names)) - 1;
    for (size_t length; list && *list; list += length + (list[length] == ',')) {
        size_t i = 0;
        length = strcspn(list, ",");
        while (i < KP_COUNT_OF(names) &&
               (strlen(names[i]) != length || memcmp(names[i], list, length) != 0))
            i++;
        if (i == KP_COUNT_OF(names))
            return kp_fail(error, KP_ERROR_INVALID,
                           "KERNPIPE_CHECK_SKIP has '%.*s', which is not races, uninitialised, "
                           "barriers or alignment",
                           (int)length, list);
        *checks &= ~(1U << i);
    }
    return KP_OK;
}

static kp_status run(const kp_dispatch *dispatch, kp_error **error)
{
    uint32_t checks;
    kp_status status = read_checks(&checks, error);

    if (status)
        return status;
    pthread_mutex_lock(&lock);
    status = check_launch(&objects, dispatch, checks, error);
    pthread_mutex_unlock(&lock);
    return status;
}

const kp_host_runner check_runner = {
    .size = sizeof check_runner,
    .rank = -1,
    .device_name = "checking interpreter",
    .load = load,
    .unload = unload,
    .run = run,
    .map = map,
    .unmap = unmap,
};
